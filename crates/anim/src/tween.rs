//! A value that moves along an easing curve over time.

use std::time::Duration;

use crate::{Easing, Lerp};

/// How many passes a [`Tween`] or a [`Clip`](crate::Clip) makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Repeat {
    /// This many in all, counting the first. With none, the tween ends where it starts.
    Times(u32),
    /// The tween never ends.
    Forever,
}

/// Moves a value from one end to another over a duration, and then stays exactly there.
///
/// It counts whole nanoseconds, so its value depends only on the total time given to it, not on
/// how that was cut into steps, and a repeating one never drifts.
///
/// ```
/// use std::time::Duration;
/// use evenstep_anim::{Repeat, Tween};
///
/// let mut flash = Tween::new(0.0, 1.0, Duration::from_millis(100))
///     .with_repeat(Repeat::Times(2))
///     .with_alternate(true);
/// flash.advance(Duration::from_millis(175));
/// assert_eq!(flash.value(), 0.25); // on its way back
///
/// let left_over = flash.advance(Duration::from_millis(30));
/// assert_eq!((left_over, flash.value()), (Some(Duration::from_millis(5)), 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tween<T> {
    from: T,
    to: T,
    duration: Duration,
    delay: Duration,
    easing: Easing,
    repeat: Repeat,
    alternate: bool,
    elapsed: Duration,
    /// What `elapsed` was before the last advance.
    previous: Duration,
    end_reported: bool,
}

impl<T: Lerp> Tween<T> {
    /// One linear pass that takes `duration`. With a duration of zero, it is at its end at once.
    pub fn new(from: T, to: T, duration: Duration) -> Self {
        Self {
            from,
            to,
            duration,
            delay: Duration::ZERO,
            easing: Easing::Linear,
            repeat: Repeat::Times(1),
            alternate: false,
            elapsed: Duration::ZERO,
            previous: Duration::ZERO,
            end_reported: false,
        }
    }

    /// Follows this curve in each pass.
    #[must_use]
    pub fn with_easing(self, easing: impl Into<Easing>) -> Self {
        Self { easing: easing.into(), ..self }
    }

    /// Waits at the start for this long, before the first pass only.
    #[must_use]
    pub fn with_delay(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    /// Makes this many passes.
    #[must_use]
    pub fn with_repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// Plays every second pass backwards, as CSS's `animation-direction: alternate` does.
    #[must_use]
    pub fn with_alternate(self, alternate: bool) -> Self {
        Self { alternate, ..self }
    }

    /// Lets `dt` pass. Once, on reaching the end, it returns the part of `dt` that was left over:
    /// give that to whatever comes next, and a chain of tweens loses no time.
    pub fn advance(&mut self, dt: Duration) -> Option<Duration> {
        let unclamped = self.elapsed.saturating_add(dt);
        self.previous = self.elapsed;
        self.elapsed = self.clamp_to_end(unclamped);
        let just_ended = self.is_finished() && !std::mem::replace(&mut self.end_reported, true);
        just_ended.then(|| unclamped - self.elapsed)
    }

    /// Jumps to this time from the start, which includes the delay.
    pub fn seek(&mut self, elapsed: Duration) {
        self.elapsed = self.clamp_to_end(elapsed);
        self.previous = self.elapsed;
        self.end_reported = false;
    }

    /// Goes back to the start.
    pub fn reset(&mut self) {
        self.seek(Duration::ZERO);
    }

    /// Starts again from the present value, towards a new end, so the value does not jump.
    pub fn retarget(&mut self, to: T) {
        self.from = self.value();
        self.to = to;
        self.reset();
    }

    /// The value now.
    pub fn value(&self) -> T {
        self.value_at(self.elapsed)
    }

    /// The value to draw, `alpha` of the way through the last [`advance`](Self::advance). Advance
    /// it in every tick, also once it has finished, and it is smooth at any frame rate. An `alpha`
    /// outside 0 to 1 is brought into that range, and NaN counts as 1.
    pub fn value_between(&self, alpha: f32) -> T {
        let alpha = if alpha.is_nan() { 1.0 } else { f64::from(alpha.clamp(0.0, 1.0)) };
        let advance = self.elapsed.saturating_sub(self.previous).as_nanos() as f64;
        let remaining = Duration::from_nanos((advance * (1.0 - alpha)) as u64);
        self.value_at(self.elapsed.saturating_sub(remaining))
    }

    /// The value at any time from the start.
    pub fn value_at(&self, elapsed: Duration) -> T {
        self.from.blend(&self.to, self.easing.at(self.progress_at(elapsed)))
    }

    /// The position in the present pass, before easing: 0 at the start value, and 1 at the end one.
    pub fn progress(&self) -> f32 {
        self.progress_at(self.elapsed)
    }

    /// The time since the start, which stops at the end.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The length of one pass.
    pub fn duration(&self) -> Duration {
        self.duration
    }

    /// Whether the last pass is over.
    pub fn is_finished(&self) -> bool {
        self.end().is_some_and(|end| self.elapsed >= end)
    }

    fn end(&self) -> Option<Duration> {
        let Repeat::Times(passes) = self.repeat else { return None };
        Some(self.duration.saturating_mul(passes).saturating_add(self.delay))
    }

    fn clamp_to_end(&self, elapsed: Duration) -> Duration {
        self.end().map_or(elapsed, |end| elapsed.min(end))
    }

    fn progress_at(&self, elapsed: Duration) -> f32 {
        let Some(playing) = elapsed.checked_sub(self.delay) else { return 0.0 };
        let (playing, length) = (playing.as_nanos(), self.duration.as_nanos());
        let (pass, fraction) = match (self.repeat, playing.checked_div(length)) {
            (Repeat::Times(0), _) => (0, 0.0),
            (Repeat::Times(passes), pass) if pass.is_none_or(|pass| pass >= passes.into()) => {
                (u128::from(passes - 1), 1.0)
            }
            (_, Some(pass)) => (pass, (playing % length) as f64 / length as f64),
            (_, None) => (0, 1.0),
        };
        (if self.alternate && pass % 2 == 1 { 1.0 - fraction } else { fraction }) as f32
    }
}
