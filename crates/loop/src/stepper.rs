//! Cutting time into steps.

use std::time::Duration;

use evenstep_time::{Moment, Rate};

use crate::Error;
use crate::nanos::{to_duration, to_nanos};

/// One tick of the simulation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    number: u64,
    dt: Duration,
    span: Duration,
}

impl Step {
    /// A step that no stepper made, for a test or a replay. Its span is its duration.
    pub const fn new(number: u64, duration: Duration) -> Self {
        Self { number, dt: duration, span: duration }
    }

    /// The same step with another [`span`](Self::span).
    #[must_use]
    pub const fn with_span(self, span: Duration) -> Self {
        Self { span, ..self }
    }

    /// The tick's number, from 0.
    pub const fn number(self) -> u64 {
        self.number
    }

    /// The time to simulate. Every fixed step has the same.
    pub const fn duration(self) -> Duration {
        self.dt
    }

    /// [`duration`](Self::duration) in seconds.
    pub const fn dt(self) -> f32 {
        self.dt.as_secs_f32()
    }

    /// The game time that this step covers: its dt, or a nanosecond more where the rate's period
    /// was rounded. Sixty spans at 60 Hz make exactly a second, which sixty dts do not.
    pub const fn span(self) -> Duration {
        self.span
    }
}

/// Cuts time into steps. A [`Loop`](crate::Loop) has one inside; it also works alone, in a loop of
/// your own.
///
/// It runs whatever it is given, so clamp the time first, or [`discard`](Self::discard) the steps
/// that you cannot afford.
///
/// ```
/// # use std::time::Duration;
/// # use evenstep_loop::{Rate, Stepper};
/// let mut stepper = Stepper::fixed(Rate::from_period(Duration::from_millis(16))?);
/// stepper.advance(Duration::from_millis(40));
/// while let Some(step) = stepper.next_step() {
///     assert_eq!(step.duration(), Duration::from_millis(16));
/// }
/// assert_eq!((stepper.ticks(), stepper.alpha()), (2, 0.5));
/// # Ok::<(), evenstep_loop::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stepper {
    mode: StepMode,
    ticks: u64,
    /// The game time at the end of the last step.
    time: Duration,
    /// The pending time, in nanoseconds. It is below zero only after a step was taken early.
    accumulator: i128,
    /// How many nanoseconds early a fixed step may be taken.
    early_tolerance: i128,
}

#[derive(Clone, Copy, Debug)]
enum StepMode {
    Variable,
    Fixed(FixedSchedule),
    Capped(Duration),
}

/// Fixed steps end at `rate.time_of(n)`, so their spans differ by a nanosecond and never drift.
#[derive(Clone, Copy, Debug)]
struct FixedSchedule {
    rate: Rate,
    period: Duration,
    /// How many steps have run. Discarded ones do not count, so that a tick's span follows from its
    /// number alone, and timers fire in the same tick whatever was dropped.
    index: u64,
    /// The span of the next step.
    span: Duration,
}

impl FixedSchedule {
    fn new(rate: Rate) -> Self {
        Self { rate, period: rate.period(), index: 0, span: rate.period() }
    }

    /// Makes the next step the one numbered `index`.
    fn seek(&mut self, index: u64) {
        // After `numerator` steps a whole number of seconds has passed and the spans repeat.
        // Wrapping there keeps the index small. Past `time_of`'s range the schedule starts again.
        self.index = index % self.rate.numerator();
        self.span = self.rate.time_of(self.index + 1) - self.rate.time_of(self.index);
        if self.span < self.period {
            *self = Self::new(self.rate);
        }
    }

    /// The span of the whole steps in `time`.
    fn whole_steps_in(&self, time: Duration) -> Duration {
        let start = self.rate.time_of(self.index);
        let end_index = self.rate.count_in(start.saturating_add(time)).max(self.index);
        // What remains must be less than the next step, whose span may be a nanosecond shorter.
        let at_least = (time + Duration::from_nanos(1)).saturating_sub(self.span);
        (self.rate.time_of(end_index) - start).max(at_least)
    }
}

impl Stepper {
    /// One step a frame, as long as the frame. A frame of no length has no step.
    pub const fn variable() -> Self {
        Self::with_mode(StepMode::Variable)
    }

    /// Equal steps at `rate`. What is left over waits for the next frame, and gives the alpha.
    pub fn fixed(rate: Rate) -> Self {
        Self::with_mode(StepMode::Fixed(FixedSchedule::new(rate)))
    }

    /// The whole of each frame, in as few equal steps as keeps them within `max_step`.
    ///
    /// # Errors
    /// If `max_step` is under a microsecond or over an hour.
    pub fn capped(max_step: Duration) -> Result<Self, Error> {
        crate::error::convert::<Rate>("max step", max_step)?;
        Ok(Self::with_mode(StepMode::Capped(max_step)))
    }

    const fn with_mode(mode: StepMode) -> Self {
        Self { mode, ticks: 0, time: Duration::ZERO, accumulator: 0, early_tolerance: 0 }
    }

    /// Adds time to be stepped through.
    pub fn advance(&mut self, dt: Duration) {
        self.accumulator = self.accumulator.saturating_add(to_nanos(dt));
    }

    /// Whether [`next_step`](Self::next_step) would give a step.
    pub fn is_due(&self) -> bool {
        match self.mode {
            StepMode::Fixed(schedule) => {
                self.accumulator >= to_nanos(schedule.span) - self.early_tolerance
            }
            StepMode::Variable | StepMode::Capped(_) => self.accumulator > 0,
        }
    }

    /// Takes the next step, if one is due.
    pub fn next_step(&mut self) -> Option<Step> {
        if !self.is_due() {
            return None;
        }
        let length = match self.mode {
            // pending / ceil(pending / max): the fewest equal steps within the cap.
            StepMode::Capped(max) => {
                self.accumulator / ((self.accumulator - 1) / to_nanos(max) + 1)
            }
            StepMode::Variable | StepMode::Fixed(_) => self.accumulator,
        };
        let step = self.force_step(to_duration(length));
        self.accumulator -= to_nanos(step.span);
        Some(step)
    }

    /// Throws away the steps that are due, keeps the fraction of a step, and returns the time lost.
    pub fn discard(&mut self) -> Duration {
        let pending = self.pending();
        let lost = match self.mode {
            StepMode::Fixed(schedule) => schedule.whole_steps_in(pending),
            StepMode::Variable | StepMode::Capped(_) => pending,
        };
        self.accumulator -= to_nanos(lost);
        self.early_tolerance = 0;
        lost
    }

    /// The time that no step has covered yet.
    pub fn pending(&self) -> Duration {
        to_duration(self.accumulator)
    }

    /// How far to blend from the state before the last step to the state after it: from 0 to just
    /// under 1 for fixed steps, and always 1 for the others.
    pub fn alpha(&self) -> f32 {
        let StepMode::Fixed(schedule) = self.mode else { return 1.0 };
        (self.pending().div_duration_f64(schedule.span) as f32).min(1f32.next_down())
    }

    /// The last tick's number, with the alpha.
    pub fn moment(&self) -> Moment {
        match self.ticks.checked_sub(1) {
            Some(last) => Moment::new(last, self.alpha()),
            None => Moment::START.with_alpha(self.alpha()),
        }
    }

    /// How many steps have been taken, which is the number of the next.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The rate, if the steps are fixed.
    pub fn rate(&self) -> Option<Rate> {
        match self.mode {
            StepMode::Fixed(schedule) => Some(schedule.rate),
            StepMode::Variable | StepMode::Capped(_) => None,
        }
    }

    /// The longest step, if there is a limit: the fixed step, or the cap.
    pub fn max_step(&self) -> Option<Duration> {
        match self.mode {
            StepMode::Fixed(schedule) => Some(schedule.period),
            StepMode::Capped(max) => Some(max),
            StepMode::Variable => None,
        }
    }

    /// Switches to fixed steps at `rate`, keeping the count and the pending time.
    pub fn set_rate(&mut self, rate: Rate) {
        if self.rate() != Some(rate) {
            self.mode = StepMode::Fixed(FixedSchedule::new(rate));
            self.early_tolerance = 0;
        }
    }

    /// Switches to steps of the same kind as `other`'s, keeping the count and the pending time.
    pub(crate) fn set_kind(&mut self, other: &Self) {
        self.mode = other.mode;
    }

    /// Makes `tick` the number of the next step, keeping the pending time. A fixed step then has the
    /// span that it has in a run from 0 at this rate.
    pub fn seek(&mut self, tick: u64) {
        self.ticks = tick;
        if let StepMode::Fixed(schedule) = &mut self.mode {
            schedule.seek(tick);
            self.time = schedule.rate.time_of(tick);
        }
    }

    /// Goes back to tick 0, with nothing pending.
    pub fn reset(&mut self) {
        *self = self.rate().map_or(Self::with_mode(self.mode), Self::fixed);
    }

    /// Takes a step and leaves the accumulator as it is. The step's length is `wanted`, as far as
    /// the mode allows.
    pub(crate) fn force_step(&mut self, wanted: Duration) -> Step {
        let number = self.ticks;
        self.ticks = number.saturating_add(1);
        let step = match &mut self.mode {
            StepMode::Variable => Step::new(number, wanted),
            StepMode::Capped(max) => Step::new(number, wanted.min(*max)),
            StepMode::Fixed(schedule) => {
                let step = Step::new(number, schedule.period).with_span(schedule.span);
                schedule.seek(schedule.index + 1);
                step
            }
        };
        self.time = self.time.saturating_add(step.span);
        step
    }

    /// As `advance`, for a `dt` that may be off by `noise`.
    ///
    /// When frames are as long as steps and end near a step's end, noise would make them alternate
    /// between 0 and 2 steps. So if a frame is a whole number of steps long, to within the noise,
    /// its last step may be taken early by that much.
    pub(crate) fn advance_evenly(&mut self, dt: Duration, noise: Duration) {
        self.advance(dt);
        self.early_tolerance = 0;
        let StepMode::Fixed(schedule) = self.mode else { return };
        let (step, noise) = (to_nanos(schedule.period), to_nanos(noise.min(schedule.period / 16)));
        let steps = (to_nanos(dt) + step / 2) / step;
        let is_whole = steps > 0 && (to_nanos(dt) - steps * step).abs() <= noise * steps;
        if is_whole && self.accumulator < steps * step + step / 2 {
            self.early_tolerance = noise;
        }
    }

    /// The game time to add before `steps` more fixed steps are due.
    pub(crate) fn time_to_step(&self, steps: u64) -> Option<Duration> {
        let StepMode::Fixed(FixedSchedule { rate, index, span, .. }) = self.mode else {
            return None;
        };
        let spans = (rate.time_of(index + steps) - rate.time_of(index)).max(span);
        Some(to_duration(to_nanos(spans) - self.accumulator))
    }

    /// The game time at the end of the last step.
    pub(crate) fn time(&self) -> Duration {
        self.time
    }

    pub(crate) fn pending_ns(&self) -> i128 {
        self.accumulator
    }
}
