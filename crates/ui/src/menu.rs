//! A list of items, as a game's menus are.

use std::borrow::Cow;
use std::time::Duration;

use evenstep_input::{Binding, Input, Key, MouseButton, PadButton};
use evenstep_render::{Align, Canvas, Color, Rect, TextStyle, VerticalAlign, vec2};

use crate::hit_area::HitArea;
use crate::{Focus, Focusable};

/// The bar behind the focused row is a faint tint of its text's colour, so that it suits any background.
const BAR_OPACITY: f32 = 0.18;
/// The space at each end of a row, in multiples of its height.
const PADDING: f32 = 0.4;

/// What the player did in a [`Menu`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum MenuEvent<T> {
    /// Did something that only the menu acts on, such as moving the focus: the moment for a click sound.
    Moved,
    /// Chose this item.
    Chosen(T),
    /// Stepped this setting down (-1) or up (1). Choosing a setting steps it up.
    Adjusted(T, i32),
    /// Chose this row, and then pressed this for it.
    Bound(T, Binding),
    /// Asked to go back.
    Back,
}

/// A column of rows of text, worked by mouse, by touch, and by the keys and buttons of a [`Focus`]. Each
/// row has a value of yours, such as a variant of an enum.
///
/// A menu holds no settings. It says what the player did, and asks what to show as it is drawn, so a row
/// can show what only drawing may know, such as a key's label.
///
/// ```
/// use std::time::Duration;
/// use evenstep_input::{Event, Input, Key};
/// use evenstep_render::{Canvas, Color, Rect, TextStyle};
/// use evenstep_ui::{Menu, MenuEvent};
///
/// let mut menu = Menu::new(Rect::new(80.0, 60.0, 160.0, 16.0))
///     .with_setting("volume", "Volume")
///     .with_item("back", "Back");
/// let (mut input, mut volume) = (Input::default(), 7);
/// input.apply(&Event::KeyDown(Key::ArrowLeft));
/// if let Some(MenuEvent::Adjusted("volume", by)) = menu.update(&input, Duration::from_millis(16)) {
///     volume += by;
/// }
/// assert_eq!(volume, 6);
///
/// let (mut canvas, style) = (Canvas::new(320, 180)?, TextStyle::new(10.0, Color::WHITE));
/// menu.draw(&mut canvas, style, Color::hex(0xf0a500), |row| {
///     (row == "volume").then(|| volume.to_string())
/// });
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Menu<T> {
    next_row: Rect,
    rows: Vec<Row<T>>,
    focus: Focus,
    /// Whether the focused row waits for a binding.
    is_listening: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum RowKind {
    Item,
    Setting,
    Binding,
}

#[derive(Clone, Debug)]
struct Row<T> {
    id: T,
    label: Cow<'static, str>,
    rect: Rect,
    kind: RowKind,
    event: Option<MenuEvent<T>>,
}

impl<T: Copy> Menu<T> {
    /// An empty menu. Its first row will fill `first_row`, and each other lie under the one before.
    pub fn new(first_row: Rect) -> Self {
        Self { next_row: first_row, rows: Vec::new(), focus: Focus::new(), is_listening: false }
    }

    /// Adds a row that can be chosen.
    #[must_use]
    pub fn with_item(self, id: T, label: impl Into<Cow<'static, str>>) -> Self {
        self.with_row(id, label.into(), RowKind::Item)
    }

    /// Adds a row that is stepped with left and right, or with a click on the arrows beside its value.
    #[must_use]
    pub fn with_setting(self, id: T, label: impl Into<Cow<'static, str>>) -> Self {
        self.with_row(id, label.into(), RowKind::Setting)
    }

    /// Adds a row that, once chosen, waits for a key, a button or a stick. Escape, Start, a click or a tap
    /// cancels that.
    #[must_use]
    pub fn with_binding(self, id: T, label: impl Into<Cow<'static, str>>) -> Self {
        self.with_row(id, label.into(), RowKind::Binding)
    }

    /// Reads this frame's input, `dt` of real time after the last.
    pub fn update(&mut self, input: &Input, dt: Duration) -> Option<MenuEvent<T>> {
        if self.is_listening {
            return self.listen(input);
        }
        let before = self.focus.index();
        let mut rows: Vec<_> = self.rows.iter_mut().map(|row| row as &mut dyn Focusable).collect();
        let goes_back = self.focus.update(input, dt, &mut rows);
        let event =
            self.rows.iter_mut().filter_map(|row| row.update(input)).reduce(|first, _| first);
        if let Some(MenuEvent::Chosen(_)) = event {
            // Another menu may open over this one.
            self.focus.rest();
            self.is_listening = self.rows[self.focus.index()].kind == RowKind::Binding;
        }
        if self.is_listening {
            return Some(MenuEvent::Moved);
        }
        let moved = (self.focus.index() != before).then_some(MenuEvent::Moved);
        goes_back.then_some(MenuEvent::Back).or(event).or(moved)
    }

    /// The row that has the focus.
    pub fn focused(&self) -> Option<T> {
        Some(self.rows.get(self.focus.index())?.id)
    }

    /// Draws it in `style`, with the focused row in `accent`. `value_of` gives what a row shows on its
    /// right; one that shows nothing there is centred. Draw with no transform set.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        style: TextStyle<'_>,
        accent: Color,
        mut value_of: impl FnMut(T) -> Option<String>,
    ) {
        for (index, row) in self.rows.iter().enumerate() {
            let mut style = style.with_vertical_align(VerticalAlign::Middle);
            if index == self.focus.index() {
                canvas.rect(row.rect, accent.with_alpha(BAR_OPACITY));
                style = style.with_color(accent);
            }
            let mut put = |text: &str, x: f32, align| {
                canvas.text(text, vec2(x, row.rect.center().y), style.with_align(align));
            };
            let (padding, middle) = (PADDING * row.rect.height(), row.rect.center().x);
            let (left, right) = (row.rect.left() + padding, row.rect.right() - padding);
            let is_listening = self.is_listening && index == self.focus.index();
            let Some(value) = is_listening.then(|| "...".into()).or_else(|| value_of(row.id))
            else {
                put(&row.label, middle, Align::Center);
                continue;
            };
            put(&row.label, left, Align::Left);
            if row.kind == RowKind::Setting {
                put("<", middle + padding, Align::Left);
                put(&value, row.value_center(), Align::Center);
                put(">", right, Align::Right);
            } else {
                put(&value, right, Align::Right);
            }
        }
    }

    fn listen(&mut self, input: &Input) -> Option<MenuEvent<T>> {
        // A click cancels as it ends, or its end would choose a row.
        let event = match Binding::pressed_in(input) {
            _ if input.pointer().released() => MenuEvent::Moved,
            Some(Binding::Key(Key::Escape) | Binding::Pad(PadButton::Start)) => MenuEvent::Moved,
            Some(Binding::Mouse(MouseButton::Left)) | None => return None,
            Some(binding) => MenuEvent::Bound(self.focused()?, binding),
        };
        self.is_listening = false;
        Some(event)
    }

    fn with_row(mut self, id: T, label: Cow<'static, str>, kind: RowKind) -> Self {
        let rect = self.next_row;
        self.rows.push(Row { id, label, rect, kind, event: None });
        self.next_row = rect.translate(vec2(0.0, rect.height()));
        self
    }
}

impl<T: Copy> Row<T> {
    fn update(&mut self, input: &Input) -> Option<MenuEvent<T>> {
        let area = HitArea { rect: self.rect, key: None };
        if let Some(click) = input.pointer().clicks().iter().rfind(|click| area.is_hit_by(click)) {
            let x = click.released_at.x;
            if self.kind != RowKind::Setting {
                self.accept();
            } else if x >= self.rect.center().x {
                self.adjust(if x < self.value_center() { -1 } else { 1 });
            }
        }
        self.event.take()
    }

    /// A setting's value and arrows take the right half of its row.
    fn value_center(&self) -> f32 {
        self.rect.right() - self.rect.width() / 4.0
    }
}

impl<T: Copy> Focusable for Row<T> {
    fn focus_rect(&self) -> Option<Rect> {
        Some(self.rect)
    }

    fn accept(&mut self) {
        if !self.adjust(1) {
            self.event = Some(MenuEvent::Chosen(self.id));
        }
    }

    fn adjust(&mut self, by: i32) -> bool {
        let is_setting = self.kind == RowKind::Setting;
        if is_setting {
            self.event = Some(MenuEvent::Adjusted(self.id, by));
        }
        is_setting
    }
}
