//! A value that is set by ticks and drawn between them.

use evenstep_time::Moment;

use crate::Lerp;

/// A value that ticks set and frames draw. It remembers the tick that last set it, and its value
/// before that tick. So you need no "previous" copy, and a value that is no longer set is drawn at
/// rest.
///
/// ```
/// use evenstep_anim::{Interpolated, Moment};
///
/// let mut x = Interpolated::new(10.0);
/// x.set(7, 20.0);
/// assert_eq!(x.at(Moment::new(7, 0.25)), 12.5);
/// assert_eq!(x.at(Moment::new(8, 0.25)), 20.0); // tick 8 left it alone
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Interpolated<T> {
    before: T,
    latest: T,
    set_in: Option<u64>,
}

impl<T: Lerp> Interpolated<T> {
    /// A value at rest.
    pub fn new(value: T) -> Self {
        Self { before: value.clone(), latest: value, set_in: None }
    }

    /// The latest value: the one for the simulation to use.
    pub fn get(&self) -> T {
        self.latest.clone()
    }

    /// Moves to `value` over the tick numbered `tick`. A second call in a tick replaces the first.
    pub fn set(&mut self, tick: u64, value: T) {
        let replaced = std::mem::replace(&mut self.latest, value);
        if self.set_in.replace(tick) != Some(tick) {
            self.before = replaced;
        }
    }

    /// Jumps to `value`, with nothing drawn on the way. A `set` later in the tick starts from here.
    pub fn teleport(&mut self, value: T) {
        *self = Self::new(value);
    }

    /// The value to draw at this moment.
    pub fn at(&self, moment: Moment) -> T {
        self.blend(moment, moment.alpha())
    }

    /// The value a tick after this moment, if it goes on as it went in the last tick. That takes a
    /// tick off the latency, and overshoots wherever the motion stops or turns.
    ///
    /// ```
    /// # use evenstep_anim::{Interpolated, Moment};
    /// let mut x = Interpolated::new(10.0);
    /// x.set(7, 20.0);
    /// assert_eq!(x.extrapolated(Moment::new(7, 0.25)), 22.5);
    /// assert_eq!(x.extrapolated(Moment::new(7, 1.0)), 20.0); // a step that is not fixed
    /// assert_eq!(x.extrapolated(Moment::new(8, 0.25)), 20.0);
    /// ```
    pub fn extrapolated(&self, moment: Moment) -> T {
        self.blend(moment, moment.extrapolated_alpha())
    }

    fn blend(&self, moment: Moment, t: f32) -> T {
        if self.set_in.is_some() && self.set_in == moment.tick() {
            self.before.blend(&self.latest, t)
        } else {
            self.get()
        }
    }
}

impl<T: Lerp> From<T> for Interpolated<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}
