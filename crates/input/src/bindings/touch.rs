//! Which finger works which control on the screen.

use glam::Vec2;

use super::{Binding, Bindings};
use crate::Touch;

/// How far from a stick's centre a finger may land and still take it, in radii. A player looks at
/// the game, and not at the thumb.
const STICK_REACH: f32 = 1.5;

/// A disc on the screen, in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TouchArea {
    center: Vec2,
    radius: f32,
}

impl TouchArea {
    /// A disc. [`Bindings`] takes it only if it is finite, with a radius above 0.
    pub const fn new(center: Vec2, radius: f32) -> TouchArea {
        TouchArea { center, radius }
    }

    /// Its centre.
    pub const fn center(self) -> Vec2 {
        self.center
    }

    /// Its radius. A stick is at full tilt this far from the centre.
    pub const fn radius(self) -> f32 {
        self.radius
    }

    pub(super) fn check(self) -> Result<(), String> {
        let TouchArea { center, radius } = self;
        if center.is_finite() && radius.is_finite() && radius > 0.0 {
            return Ok(());
        }
        Err(format!(
            "a touch area has the centre {center} and the radius {radius}: both must be finite, \
             and the radius above 0"
        ))
    }

    /// From the centre to `point`, in radii.
    fn offset(self, point: Vec2) -> Vec2 {
        (point - self.center) / self.radius
    }

    fn contains(self, point: Vec2) -> bool {
        self.offset(point).length() <= 1.0
    }
}

impl Bindings {
    /// Whether a finger holds the touch button with this area. For drawing it.
    pub fn touch_button_held(&self, area: TouchArea, touches: &[Touch]) -> bool {
        let is_inside = |touch: &&Touch| touch.held() && area.contains(touch.position);
        touches.iter().filter(is_inside).any(|touch| self.stick_of(touch).is_none())
    }

    /// The tilt of the touch stick with this area, with a length of up to 1 and no dead zone, or
    /// `None` if no finger has it. For drawing it.
    pub fn touch_stick_tilt(&self, area: TouchArea, touches: &[Touch]) -> Option<Vec2> {
        let touch = touches.iter().find(|it| it.held() && self.stick_of(it) == Some(area))?;
        let offset = area.offset(touch.position);
        Some(if offset.is_finite() { offset / offset.length().max(1.0) } else { Vec2::ZERO })
    }

    /// Whether a finger came down on the button since the edges were cleared.
    pub(super) fn touch_button_pressed(&self, area: TouchArea, touches: &[Touch]) -> bool {
        let landed_inside = |touch: &&Touch| touch.pressed && area.contains(touch.pressed_at);
        touches.iter().filter(landed_inside).any(|touch| self.stick_of(touch).is_none())
    }

    /// The stick that a finger belongs to: the nearest to where it came down. The margin around a
    /// stick gives way to a button.
    fn stick_of(&self, touch: &Touch) -> Option<TouchArea> {
        let start = touch.pressed_at;
        let sticks = self.iter().filter_map(|(_, binding)| match binding {
            Binding::TouchStick(area, _) => Some((area, area.offset(start).length())),
            _ => None,
        });
        let (area, distance) = sticks.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let is_on_button = || {
            self.iter().any(|(_, it)| matches!(it, Binding::TouchButton(on) if on.contains(start)))
        };
        (distance <= 1.0 || distance <= STICK_REACH && !is_on_button()).then_some(area)
    }
}
