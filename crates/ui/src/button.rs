//! A push button.

use std::borrow::Cow;

use evenstep_input::{Input, Key, KeyLabels};
use evenstep_render::{Canvas, Rect};

use crate::hit_area::{HitArea, Interaction};
use crate::label::draw_label;
use crate::{Focusable, Theme};

/// Faint enough to read as unavailable, and strong enough still to be read.
const DISABLED_OPACITY: f32 = 0.3;

/// A push button. It fires when a click or touch both begins and ends on it, or its key goes down.
///
/// ```
/// use evenstep_input::{Event, Input, Vec2};
/// use evenstep_render::Rect;
/// use evenstep_ui::Button;
///
/// let mut play = Button::new(Rect::new(10.0, 10.0, 100.0, 36.0), "Play");
/// let (mut input, id, position) = (Input::default(), 0, Vec2::new(50.0, 30.0));
/// input.apply(&Event::TouchStart { id, position });
/// assert!(!play.update(&input));
/// input.apply(&Event::TouchEnd { id, position });
/// assert!(play.update(&input));
/// ```
#[derive(Clone, Debug)]
pub struct Button {
    hit_area: HitArea,
    label: Cow<'static, str>,
    key_hint: Option<Key>,
    theme: Theme,
    enabled: bool,
    interaction: Interaction,
    presses: u32,
    is_accepted: bool,
}

impl Button {
    /// An enabled button that fills `rect`.
    pub fn new(rect: Rect, label: impl Into<Cow<'static, str>>) -> Self {
        Self {
            hit_area: HitArea { rect, key: None },
            label: label.into(),
            key_hint: None,
            theme: Theme::new(),
            enabled: true,
            interaction: Interaction::Idle,
            presses: 0,
            is_accepted: false,
        }
    }

    /// Lets this key fire the button, and shows it.
    #[must_use]
    pub fn with_key(mut self, key: Key) -> Self {
        self.hit_area.key = Some(key);
        self.with_key_hint(key)
    }

    /// Shows a key that something else handles, such as the engine's P for pause.
    #[must_use]
    pub fn with_key_hint(self, key: Key) -> Self {
        Self { key_hint: Some(key), ..self }
    }

    /// Sets how it looks.
    #[must_use]
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Reads this frame's input, and returns whether the button fired.
    pub fn update(&mut self, input: &Input) -> bool {
        let is_accepted = std::mem::take(&mut self.is_accepted);
        if self.enabled {
            // Its own key may be one that accepts.
            self.presses = self.hit_area.presses(input).max(is_accepted.into());
            self.interaction = self.hit_area.interaction(input);
        } else {
            self.presses = 0;
            self.interaction = Interaction::Idle;
        }
        self.presses > 0
    }

    /// How often it fired in the last [`update`](Self::update). A slow frame can hold several.
    pub fn presses(&self) -> u32 {
        self.presses
    }

    /// Changes the text.
    pub fn set_label(&mut self, label: impl Into<Cow<'static, str>>) {
        self.label = label.into();
    }

    /// A disabled button is drawn faintly, and never fires.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.enabled = enabled;
    }

    /// Whether it can fire.
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    /// Where it is.
    pub fn rect(&self) -> Rect {
        self.hit_area.rect
    }

    /// Draws it. Hit testing ignores the canvas's transform, so draw with no transform set.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_with_labels(canvas, &KeyLabels::new());
    }

    /// As [`draw`](Self::draw), with keycaps in this layout and not the US one.
    pub fn draw_with_labels(&self, canvas: &mut Canvas, labels: &KeyLabels) {
        let (rect, theme) = (self.rect(), &self.theme);
        canvas.scoped(|canvas| {
            canvas.fade(if self.enabled { 1.0 } else { DISABLED_OPACITY });
            canvas.rounded_rect(rect, theme.corner_radius, self.interaction.shade(theme.accent));
            let key = self.key_hint.map(|key| labels.get(key));
            draw_label(canvas, rect, &self.label, key, theme, theme.on_accent);
        });
    }
}

impl Focusable for Button {
    fn focus_rect(&self) -> Option<Rect> {
        self.enabled.then(|| self.rect())
    }

    fn accept(&mut self) {
        self.is_accepted = true;
    }
}
