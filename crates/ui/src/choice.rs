//! A row of options, of which one is selected.

use std::borrow::Cow;

use evenstep_input::{Input, Key, KeyLabels};
use evenstep_render::{Canvas, Rect, Stroke};

use crate::hit_area::{HitArea, Interaction};
use crate::label::draw_label;
use crate::{Focusable, Theme};

// In multiples of the theme's text size: 4 pixels and 1 by default.
const SPACING: f32 = 2.0 / 7.0;
const OUTLINE: f32 = 1.0 / 14.0;

/// The tint of an option that is not selected, while the pointer is on it.
const HOVER_OPACITY: f32 = 0.2;

/// A row of equally wide options, each with a value, of which at most one is selected.
///
/// ```
/// use evenstep_input::{Event, Input, Key};
/// use evenstep_render::Rect;
/// use evenstep_ui::Choice;
///
/// let mut lives = Choice::new(Rect::new(10.0, 10.0, 200.0, 32.0), [("Easy", 9), ("Hard", 1)])
///     .with_keys([Key::KeyE, Key::KeyH]);
/// assert_eq!(lives.value(), Some(&9));
///
/// let mut input = Input::default();
/// input.apply(&Event::KeyDown(Key::KeyH));
/// assert_eq!(lives.update(&input), Some(&1));
/// ```
#[derive(Clone, Debug)]
pub struct Choice<T> {
    rect: Rect,
    options: Vec<ChoiceOption<T>>,
    selected: Option<usize>,
    picked_by_focus: Option<usize>,
    theme: Theme,
}

#[derive(Clone, Debug)]
struct ChoiceOption<T> {
    label: Cow<'static, str>,
    value: T,
    key: Option<Key>,
    interaction: Interaction,
}

impl<T> Choice<T> {
    /// Labels and their values, side by side in `rect`. The first is selected.
    pub fn new<L>(rect: Rect, options: impl IntoIterator<Item = (L, T)>) -> Self
    where
        L: Into<Cow<'static, str>>,
    {
        let to_option = |(label, value): (L, T)| ChoiceOption {
            label: label.into(),
            value,
            key: None,
            interaction: Interaction::Idle,
        };
        let options = options.into_iter().map(to_option).collect();
        Self { rect, options, selected: Some(0), picked_by_focus: None, theme: Theme::new() }
    }

    /// Gives the options these keys, in order, and shows them.
    #[must_use]
    pub fn with_keys(mut self, keys: impl IntoIterator<Item = Key>) -> Self {
        for (option, key) in self.options.iter_mut().zip(keys) {
            option.key = Some(key);
        }
        self
    }

    /// Starts with this value selected, as [`set_value`](Self::set_value).
    #[must_use]
    pub fn with_value(mut self, value: &T) -> Self
    where
        T: PartialEq,
    {
        self.set_value(value);
        self
    }

    /// Sets how it looks.
    #[must_use]
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Reads this frame's input. If the user picked an option, even the selected one, it returns
    /// that option's value. Of several clicks in one frame the last counts.
    pub fn update(&mut self, input: &Input) -> Option<&T> {
        let indices = 0..self.options.len();
        for index in indices.clone() {
            self.options[index].interaction = self.hit_area(index).interaction(input);
        }
        let clicked =
            input.pointer().clicks().iter().rev().find_map(|click| {
                indices.clone().find(|&index| self.hit_area(index).is_hit_by(click))
            });
        let picked_by_key =
            || indices.clone().find(|&index| self.hit_area(index).presses(input) > 0);
        let picked = clicked.or_else(picked_by_key);
        self.selected = Some(picked.or(self.picked_by_focus.take())?);
        self.value()
    }

    /// The selected option's value.
    pub fn value(&self) -> Option<&T> {
        Some(&self.options.get(self.selected?)?.value)
    }

    /// Selects the option with this value, or none if there is no such option: for a setting that
    /// can also change elsewhere.
    pub fn set_value(&mut self, value: &T)
    where
        T: PartialEq,
    {
        self.selected = self.options.iter().position(|option| option.value == *value);
    }

    /// Where it is.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Draws it. Hit testing ignores the canvas's transform, so draw with no transform set.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_with_labels(canvas, &KeyLabels::new());
    }

    /// As [`draw`](Self::draw), with keycaps in this layout and not the US one.
    pub fn draw_with_labels(&self, canvas: &mut Canvas, labels: &KeyLabels) {
        let Theme { accent, corner_radius, .. } = self.theme;
        let outline = OUTLINE * self.theme.text_size;
        for (index, option) in self.options.iter().enumerate() {
            let rect = self.hit_area(index).rect;
            let text_color = if self.selected == Some(index) {
                canvas.rounded_rect(rect, corner_radius, option.interaction.shade(accent));
                self.theme.on_accent
            } else {
                if option.interaction != Interaction::Idle {
                    canvas.rounded_rect(rect, corner_radius, accent.with_alpha(HOVER_OPACITY));
                }
                let stroke = Stroke::new(outline, accent);
                canvas.stroke_rounded_rect(rect.inset(outline / 2.0), corner_radius, stroke);
                self.theme.text
            };
            let key = option.key.map(|key| labels.get(key));
            draw_label(canvas, rect, &option.label, key, &self.theme, text_color);
        }
    }

    fn hit_area(&self, index: usize) -> HitArea {
        let spacing = (SPACING * self.theme.text_size).round();
        let pitch = (self.rect.width() + spacing) / self.options.len() as f32;
        let edge = |index: usize| (pitch * index as f32).round();
        let (left, width) = (edge(index), edge(index + 1) - edge(index) - spacing);
        let rect = Rect::new(self.rect.left() + left, self.rect.top(), width, self.rect.height());
        HitArea { rect, key: self.options[index].key }
    }
}

/// Left and right select the next option that way. Accepting goes round them.
impl<T> Focusable for Choice<T> {
    fn focus_rect(&self) -> Option<Rect> {
        Some(self.rect)
    }

    fn accept(&mut self) {
        self.picked_by_focus = self.selected.map_or(0, |it| it + 1).checked_rem(self.options.len());
    }

    fn adjust(&mut self, by: i32) -> bool {
        let next = self.selected.map_or(Some(0), |it| it.checked_add_signed(by as isize));
        self.picked_by_focus = next.filter(|&index| index < self.options.len());
        true
    }
}
