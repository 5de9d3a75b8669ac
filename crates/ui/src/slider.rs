//! A slider.

use std::borrow::Cow;

use evenstep_input::{Input, Key, KeyLabels};
use evenstep_render::{Canvas, Rect, Vec2, VerticalAlign, vec2};

use crate::hit_area::{HitArea, Interaction};
use crate::label::{GAP, draw_keycap, standard_keycap_width};
use crate::{Focusable, Scale, Theme};

/// How many key presses cross the track: fine enough to aim, and few enough to tap through.
const KEY_STEPS: u16 = 40;

// In multiples of the theme's text size.
const KNOB_RADIUS: f32 = 0.5;
const TRACK_THICKNESS: f32 = 2.0 / 7.0;
const CAPTION_MIDDLE: f32 = 0.6;

/// The part of the track beyond the knob is a faint tint of the text's colour.
const TRACK_OPACITY: f32 = 0.25;

/// A slider, with its label and value above its track. Give it a height of about 2.5 times the
/// text size. A press grabs the knob, and a drag may then leave it. A click on a keycap does what
/// its key does.
///
/// ```
/// use evenstep_input::{Event, Input, Key};
/// use evenstep_render::Rect;
/// use evenstep_ui::{Scale, Slider};
///
/// let scale = Scale::linear(0.0, 100.0)?.with_step(5.0)?;
/// let mut volume = Slider::new(Rect::new(10.0, 10.0, 200.0, 36.0), "Volume", scale)
///     .with_value(80.0)
///     .with_keys(Key::Minus, Key::Equal);
///
/// let mut input = Input::default();
/// input.apply(&Event::KeyDown(Key::Equal));
/// assert_eq!(volume.update(&input), Some(85.0));
/// # Ok::<(), evenstep_ui::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Slider {
    rect: Rect,
    label: Cow<'static, str>,
    scale: Scale,
    value: f32,
    keys: Option<[Key; 2]>,
    nudge_by_focus: Option<f32>,
    theme: Theme,
    interaction: Interaction,
}

impl Slider {
    /// A slider that fills `rect`, at the low end of its scale.
    pub fn new(rect: Rect, label: impl Into<Cow<'static, str>>, scale: Scale) -> Self {
        let (label, value) = (label.into(), scale.value_at(0.0));
        Self {
            rect,
            label,
            scale,
            value,
            keys: None,
            nudge_by_focus: None,
            theme: Theme::new(),
            interaction: Interaction::Idle,
        }
    }

    /// Starts at this value, as [`set_value`](Self::set_value).
    #[must_use]
    pub fn with_value(mut self, value: f32) -> Self {
        self.set_value(value);
        self
    }

    /// Lets these keys move the knob, and shows them. A press moves it a fortieth of the track, or
    /// to the next stop if that is further.
    #[must_use]
    pub fn with_keys(self, less: Key, more: Key) -> Self {
        Self { keys: Some([less, more]), ..self }
    }

    /// Sets how it looks.
    #[must_use]
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Reads this frame's input, and returns the value if that changed it.
    pub fn update(&mut self, input: &Input) -> Option<f32> {
        let (before, pointer) = (self.value, input.pointer());
        let hit_area = HitArea { rect: self.rect, key: None };
        let keycaps = self.keycaps();
        let is_on_keycap = |at| keycaps.iter().flatten().any(|keycap| keycap.rect.contains(at));
        let grabs = |at: Vec2| self.rect.contains(at) && !is_on_keycap(at);
        let grabbed = pointer.held() && pointer.pressed_at().is_some_and(grabs);
        let released = pointer.clicks().iter().rfind(|click| grabs(click.pressed_at));
        self.interaction = if grabbed { Interaction::Held } else { hit_area.interaction(input) };

        let dragged_to = pointer.position().filter(|_| grabbed);
        if let Some(point) = dragged_to.or(released.map(|click| click.released_at)) {
            let track = self.track();
            self.value = self.scale.value_at((point.x - track.left()) / track.width());
        }
        let by_focus = self.nudge_by_focus.take();
        for (side, direction) in [-1.0, 1.0].into_iter().enumerate() {
            let presses = keycaps.map_or(0, |keycaps| keycaps[side].presses(input));
            // Its own keys may be those that adjust.
            for _ in 0..presses.max((by_focus == Some(direction)).into()) {
                self.nudge(direction);
            }
        }
        (self.value != before).then_some(self.value)
    }

    /// The value.
    pub fn value(&self) -> f32 {
        self.value
    }

    /// Sets the value. It is kept and shown as given, even between stops or beyond the scale, until
    /// the user moves the knob. One that is not finite is ignored.
    pub fn set_value(&mut self, value: f32) {
        if value.is_finite() {
            self.value = value;
        }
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
        let Self { label, value, theme, rect, .. } = self;
        let middle = rect.top() + CAPTION_MIDDLE * theme.text_size;
        let style = theme.style(theme.text).with_vertical_align(VerticalAlign::Middle);
        let decimals = self.scale.decimals(*value);
        canvas.text(format_args!("{label}: {value:.decimals$}"), vec2(rect.left(), middle), style);
        let mut right = rect.right();
        for key in self.keys.into_iter().flatten().rev() {
            right -= draw_keycap(canvas, vec2(right, middle), labels.get(key), theme, theme.text);
            right -= GAP * theme.text_size / 2.0;
        }

        let track = self.track();
        let travelled = track.width() * self.scale.position_of(*value);
        let filled = Rect::new(track.left(), track.top(), travelled, track.height());
        canvas.rounded_rect(track, track.height(), theme.text.with_alpha(TRACK_OPACITY));
        canvas.rounded_rect(filled, track.height(), theme.accent);
        let knob = vec2(filled.right(), track.center().y);
        canvas.circle(knob, KNOB_RADIUS * theme.text_size, self.interaction.shade(theme.accent));
    }

    /// Where a click counts for each of its keys, if it has any: the lower first.
    fn keycaps(&self) -> Option<[HitArea; 2]> {
        let (Self { rect, theme, .. }, size) = (self, self.theme.text_size);
        let keys = self.keys?;
        let [less, more] = keys.map(|key| standard_keycap_width(key, theme) + GAP * size / 2.0);
        let keycap = |key, left, width| HitArea {
            rect: Rect::new(left, rect.top(), width, 2.0 * CAPTION_MIDDLE * size),
            key: Some(key),
        };
        let right = rect.right();
        Some([keycap(keys[0], right - more - less, less), keycap(keys[1], right - more, more)])
    }

    /// Where the knob's centre travels.
    fn track(&self) -> Rect {
        let radius = KNOB_RADIUS * self.theme.text_size;
        let size = vec2(self.rect.width() - 2.0 * radius, TRACK_THICKNESS * self.theme.text_size);
        Rect::from_center(vec2(self.rect.center().x, self.rect.bottom() - radius), size)
    }

    /// Moves by as many key steps as it takes to change the value: one may not reach the next stop.
    fn nudge(&mut self, direction: f32) {
        let start = self.scale.position_of(self.value);
        let moved = (1..=KEY_STEPS)
            .map(|step| start + direction * f32::from(step) / f32::from(KEY_STEPS))
            .map(|position| self.scale.value_at(position))
            .find(|value| (value - self.value) * direction > 0.0);
        self.value = moved.unwrap_or(self.value);
    }
}

impl Focusable for Slider {
    fn focus_rect(&self) -> Option<Rect> {
        Some(self.rect)
    }

    fn adjust(&mut self, by: i32) -> bool {
        self.nudge_by_focus = Some(by.signum() as f32);
        true
    }
}
