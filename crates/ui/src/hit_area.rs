//! Hit testing: the area and the optional shortcut key that activate a control.

use evenstep_input::{Click, Input, Key};
use evenstep_render::{Color, Rect, Vec2};

/// How far a hovered control's colour moves towards white, and a held one's towards black.
const HOVER_LIGHTENING: f32 = 0.15;
const HELD_DARKENING: f32 = 0.2;

/// The state that decides a control's shade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Interaction {
    #[default]
    Idle,
    Hovered,
    Held,
}

impl Interaction {
    pub(crate) fn shade(self, color: Color) -> Color {
        match self {
            Self::Idle => color,
            Self::Hovered => color.lerp(Color::WHITE, HOVER_LIGHTENING),
            Self::Held => color.lerp(Color::BLACK, HELD_DARKENING),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct HitArea {
    pub(crate) rect: Rect,
    pub(crate) key: Option<Key>,
}

impl HitArea {
    /// How often it was activated, by key or by click.
    pub(crate) fn presses(self, input: &Input) -> u32 {
        let clicks = input.pointer().clicks().iter().filter(|click| self.is_hit_by(click));
        clicks.count() as u32 + self.key.map_or(0, |key| input.press_count(key))
    }

    /// Whether a click both began and ended inside.
    pub(crate) fn is_hit_by(self, click: &Click) -> bool {
        self.contains(click.pressed_at) && self.contains(click.released_at)
    }

    /// Whether the pointer is held, wherever it is now, after going down inside.
    pub(crate) fn is_grabbed(self, input: &Input) -> bool {
        input.pointer().held() && input.pointer().pressed_at().is_some_and(|at| self.contains(at))
    }

    pub(crate) fn interaction(self, input: &Input) -> Interaction {
        let pointer = input.pointer();
        let is_over = pointer.position().is_some_and(|at| self.contains(at));
        if is_over && self.is_grabbed(input) || self.key.is_some_and(|key| input.held(key)) {
            Interaction::Held
        } else if is_over && !pointer.held() && !pointer.is_touch() {
            Interaction::Hovered
        } else {
            Interaction::Idle
        }
    }

    fn contains(self, point: Vec2) -> bool {
        self.rect.contains(point)
    }
}
