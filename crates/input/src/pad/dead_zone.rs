use glam::Vec2;

use crate::{Error, Event, PadEvent};

/// How far a stick or a trigger may move and still count as at rest. The default is 0.15.
///
/// | Distance from rest | Becomes |
/// |---|---|
/// | Up to the dead zone | 0 |
/// | From there to twice as far | `2 * (distance - dead zone)`, so that there is no jump |
/// | Beyond | Unchanged |
///
/// A stick keeps its direction. [`Input::apply`](crate::Input::apply) does not filter: do it first.
///
/// ```
/// use evenstep_input::{DeadZone, Event, PadEvent, Side};
///
/// let pull = |value| Event::Pad { pad: 0, event: PadEvent::Trigger(Side::Left, value) };
/// assert_eq!(DeadZone::default().filter(pull(0.1)), pull(0.0));
/// assert_eq!(DeadZone::default().filter(pull(0.5)), pull(0.5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeadZone(pub(crate) f32);

/// A worn stick rests up to about this far from its centre.
const DEFAULT: f32 = 0.15;
/// With more, the ramp would not have ended at full tilt.
const MAX: f32 = 0.5;

impl Default for DeadZone {
    fn default() -> DeadZone {
        DeadZone(DEFAULT)
    }
}

impl DeadZone {
    /// A dead zone of this share of full tilt.
    ///
    /// # Errors
    /// Unless `size` is from 0 to 0.5.
    pub fn new(size: f32) -> Result<DeadZone, Error> {
        let is_valid = (0.0..=MAX).contains(&size);
        is_valid.then_some(DeadZone(size)).ok_or_else(|| Error::DeadZone { size: size.to_string() })
    }

    /// Its share of full tilt.
    pub fn size(self) -> f32 {
        self.0
    }

    /// Filters the event of a stick or a trigger, and returns any other as it is.
    #[must_use]
    pub fn filter(self, event: Event) -> Event {
        let Event::Pad { pad, event } = event else { return event };
        let event = match event {
            _ if !event.is_finite() => event,
            PadEvent::Stick(side, tilt) => PadEvent::Stick(side, self.apply_radially(tilt)),
            PadEvent::Trigger(side, pull) => PadEvent::Trigger(side, self.apply(pull)),
            _ => event,
        };
        Event::Pad { pad, event }
    }

    fn apply(self, distance: f32) -> f32 {
        (2.0 * (distance - self.0)).min(distance).max(0.0)
    }

    pub(crate) fn apply_radially(self, tilt: Vec2) -> Vec2 {
        with_length(tilt, |length| self.apply(length))
    }

    /// The distance that the filter turns into this one.
    pub(crate) fn invert(self, distance: f32) -> f32 {
        if distance == 0.0 { 0.0 } else { (distance / 2.0 + self.0).max(distance) }
    }

    pub(crate) fn invert_radially(self, tilt: Vec2) -> Vec2 {
        with_length(tilt, |length| self.invert(length))
    }
}

fn with_length(vector: Vec2, change: impl Fn(f32) -> f32) -> Vec2 {
    let length = vector.length();
    let changed = change(length);
    if changed == length { vector } else { vector * (changed / length) }
}
