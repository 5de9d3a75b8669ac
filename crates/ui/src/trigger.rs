//! An area and a key that either can set off: the input half of every control.

use evenstep_input::{Click, Input, Key};
use evenstep_render::{Color, Rect, Vec2};

/// How far a hovered control's colour moves towards white, and a held one's towards black.
const HOVER_LIGHTENING: f32 = 0.15;
const HELD_DARKENING: f32 = 0.2;

/// What the user is doing to a control, as far as it shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Look {
    #[default]
    Idle,
    Hovered,
    Held,
}

impl Look {
    pub(crate) fn shade(self, color: Color) -> Color {
        match self {
            Self::Idle => color,
            Self::Hovered => color.lerp(Color::WHITE, HOVER_LIGHTENING),
            Self::Held => color.lerp(Color::BLACK, HELD_DARKENING),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Trigger {
    pub(crate) rect: Rect,
    pub(crate) key: Option<Key>,
}

impl Trigger {
    /// How often it was set off, by key or by click.
    pub(crate) fn presses(self, input: &Input) -> u32 {
        let clicks = input.pointer().clicks().iter().filter(|click| self.is_hit_by(click));
        clicks.count() as u32 + self.key.map_or(0, |key| input.press_count(key))
    }

    /// Whether a click both began and ended inside.
    pub(crate) fn is_hit_by(self, click: &Click) -> bool {
        self.has(click.pressed_at) && self.has(click.released_at)
    }

    /// Whether the pointer is held, wherever it is now, after going down inside.
    pub(crate) fn is_grabbed(self, input: &Input) -> bool {
        input.pointer().held() && input.pointer().pressed_at().is_some_and(|at| self.has(at))
    }

    pub(crate) fn look(self, input: &Input) -> Look {
        let pointer = input.pointer();
        let is_over = pointer.position().is_some_and(|at| self.has(at));
        if is_over && self.is_grabbed(input) || self.key.is_some_and(|key| input.held(key)) {
            Look::Held
        } else if is_over && !pointer.held() && !pointer.is_touch() {
            Look::Hovered
        } else {
            Look::Idle
        }
    }

    fn has(self, point: Vec2) -> bool {
        self.rect.contains(point)
    }
}
