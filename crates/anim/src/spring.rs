//! A value that follows a moving target.

use std::time::Duration;

use crate::Lerp;

/// A value that follows a target on a critically damped spring, as a camera follows a player. It sets
/// off and arrives gently, and never overshoots a target that it set off for from rest.
///
/// Each step is solved exactly, so the way to a target that stands still is the same at any tick rate.
///
/// ```
/// use std::time::Duration;
/// use evenstep_anim::Spring;
///
/// let mut x = Spring::new(0.0_f32, Duration::from_millis(200));
/// assert_eq!(x.advance(100.0, Duration::from_millis(200)).round(), 59.0);
/// assert_eq!(x.advance(100.0, Duration::from_millis(400)).round(), 98.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Spring<T> {
    /// The spring is two lags in a row: `lead` decays towards the target, and `value` towards `lead`.
    /// That needs only blends, where a velocity would need subtraction.
    lead: T,
    value: T,
    lag: Duration,
}

impl<T: Lerp> Spring<T> {
    /// At rest at `value`. It will trail a target of steady speed by `lag`.
    pub fn new(value: T, lag: Duration) -> Self {
        Self { lead: value.clone(), value, lag }
    }

    /// Moves towards `target` for `dt`, and returns the new value.
    pub fn advance(&mut self, target: T, dt: Duration) -> T {
        if self.lag.is_zero() {
            self.teleport(target);
        } else if !dt.is_zero() {
            // As offsets from the target, with s = 2 dt / lag:
            //     lead' = lead e^-s        value' = (value + lead s) e^-s
            let s = 2.0 * dt.div_duration_f64(self.lag);
            let gone = -libm::expm1(-s);
            let aim = target.blend(&self.lead, (s * libm::exp(-s) / gone) as f32);
            self.value = self.value.blend(&aim, gone as f32);
            self.lead = self.lead.blend(&target, gone as f32);
        }
        self.value()
    }

    /// Where it is.
    pub fn value(&self) -> T {
        self.value.clone()
    }

    /// Jumps to `value`, and rests there.
    pub fn teleport(&mut self, value: T) {
        *self = Self::new(value, self.lag);
    }
}
