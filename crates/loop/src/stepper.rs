//! Cutting time into steps.

use std::time::Duration;

use evenstep_time::{Moment, Rate};

use crate::Error;
use crate::ledger::{signed, unsigned};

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
    kind: Kind,
    ticks: u64,
    /// In nanoseconds. Below zero only after a step was taken early, within the slack.
    pending: i128,
    /// How many nanoseconds early a fixed step may be taken.
    slack: i128,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Variable,
    Fixed(Grid),
    Capped(Duration),
}

/// Fixed steps end at `rate.time_of(n)`, so their spans differ by a nanosecond and never drift.
#[derive(Clone, Copy, Debug)]
struct Grid {
    rate: Rate,
    period: Duration,
    /// How many steps have run. Discarded ones do not count, so that a tick's span follows from its
    /// number alone, and timers fire in the same tick whatever was dropped.
    index: u64,
    /// The span of the next.
    span: Duration,
}

impl Grid {
    fn new(rate: Rate) -> Self {
        Self { rate, period: rate.period(), index: 0, span: rate.period() }
    }

    fn advance(&mut self) {
        // After `numerator` steps a whole number of seconds has passed and the spans repeat.
        // Wrapping there keeps the index small. Past `time_of`'s range the grid just starts again.
        self.index = (self.index + 1) % self.rate.numerator();
        self.span = self.rate.time_of(self.index + 1) - self.rate.time_of(self.index);
        if self.span < self.period {
            *self = Self::new(self.rate);
        }
    }

    /// The span of the whole steps in `time`.
    fn whole_steps_in(&self, time: Duration) -> Duration {
        let start = self.rate.time_of(self.index);
        let end_index = self.rate.count_in(start.saturating_add(time)).max(self.index);
        // What is left must be under the next step, which may be the shorter by a nanosecond.
        let least = (time + Duration::from_nanos(1)).saturating_sub(self.span);
        (self.rate.time_of(end_index) - start).max(least)
    }
}

impl Stepper {
    /// One step a frame, as long as the frame. A frame of no length has no step.
    pub const fn variable() -> Self {
        Self::of(Kind::Variable)
    }

    /// Equal steps at `rate`. What is left over waits for the next frame, and gives the alpha.
    pub fn fixed(rate: Rate) -> Self {
        Self::of(Kind::Fixed(Grid::new(rate)))
    }

    /// The whole of each frame, in as few equal steps as keeps them within `max_step`.
    ///
    /// # Errors
    /// If `max_step` is under a microsecond or over an hour.
    pub fn capped(max_step: Duration) -> Result<Self, Error> {
        crate::error::convert::<Rate>("max step", max_step)?;
        Ok(Self::of(Kind::Capped(max_step)))
    }

    const fn of(kind: Kind) -> Self {
        Self { kind, ticks: 0, pending: 0, slack: 0 }
    }

    /// Adds time to be stepped through.
    pub fn advance(&mut self, dt: Duration) {
        self.pending = self.pending.saturating_add(signed(dt));
    }

    /// Whether [`next_step`](Self::next_step) would give a step.
    pub fn is_due(&self) -> bool {
        match self.kind {
            Kind::Fixed(grid) => self.pending >= signed(grid.span) - self.slack,
            Kind::Variable | Kind::Capped(_) => self.pending > 0,
        }
    }

    /// Takes the next step, if one is due.
    pub fn next_step(&mut self) -> Option<Step> {
        if !self.is_due() {
            return None;
        }
        let length = match self.kind {
            Kind::Capped(max) => self.pending / ((self.pending - 1) / signed(max) + 1),
            Kind::Variable | Kind::Fixed(_) => self.pending,
        };
        let step = self.force_step(unsigned(length));
        self.pending -= signed(step.span);
        Some(step)
    }

    /// Throws away the steps that are due, keeps the fraction of a step, and returns the time lost.
    pub fn discard(&mut self) -> Duration {
        let pending = self.pending();
        let lost = match self.kind {
            Kind::Fixed(grid) => grid.whole_steps_in(pending),
            Kind::Variable | Kind::Capped(_) => pending,
        };
        self.pending -= signed(lost);
        self.slack = 0;
        lost
    }

    /// The time that no step has covered yet.
    pub fn pending(&self) -> Duration {
        unsigned(self.pending)
    }

    /// How far to blend from the state before the last step to the state after it: from 0 to just
    /// under 1 for fixed steps, and always 1 for the others.
    pub fn alpha(&self) -> f32 {
        let Kind::Fixed(grid) = self.kind else { return 1.0 };
        (self.pending().div_duration_f64(grid.span) as f32).min(1f32.next_down())
    }

    /// The last tick's number, with the alpha.
    pub fn moment(&self) -> Moment {
        match self.ticks.checked_sub(1) {
            Some(last) => Moment::new(last, self.alpha()),
            None => Moment::START.with_alpha(self.alpha()),
        }
    }

    /// How many steps have been taken.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The rate, if the steps are fixed.
    pub fn rate(&self) -> Option<Rate> {
        match self.kind {
            Kind::Fixed(grid) => Some(grid.rate),
            Kind::Variable | Kind::Capped(_) => None,
        }
    }

    /// The longest step, if there is a limit: the fixed step, or the cap.
    pub fn max_step(&self) -> Option<Duration> {
        match self.kind {
            Kind::Fixed(grid) => Some(grid.period),
            Kind::Capped(max) => Some(max),
            Kind::Variable => None,
        }
    }

    /// Goes on in fixed steps at `rate`, keeping the count and the pending time.
    pub fn set_rate(&mut self, rate: Rate) {
        if self.rate() != Some(rate) {
            (self.kind, self.slack) = (Kind::Fixed(Grid::new(rate)), 0);
        }
    }

    /// Goes back to tick 0, with nothing pending.
    pub fn reset(&mut self) {
        *self = self.rate().map_or(Self::of(self.kind), Self::fixed);
    }

    /// Takes a step without paying for it. Its length is `wanted`, as far as the kind allows.
    pub(crate) fn force_step(&mut self, wanted: Duration) -> Step {
        let number = self.ticks;
        self.ticks += 1;
        match &mut self.kind {
            Kind::Variable => Step::new(number, wanted),
            Kind::Capped(max) => Step::new(number, wanted.min(*max)),
            Kind::Fixed(grid) => {
                let step = Step::new(number, grid.period).with_span(grid.span);
                grid.advance();
                step
            }
        }
    }

    /// As `advance`, for a `dt` that may be off by `noise`.
    ///
    /// When frames are as long as steps and end near a step's edge, noise would make them run 0 or
    /// 2 steps by turns. So a frame that is a whole number of steps long, give or take the noise,
    /// may take its last step that much early rather than run one too few.
    pub(crate) fn advance_evenly(&mut self, dt: Duration, noise: Duration) {
        self.advance(dt);
        self.slack = 0;
        let Kind::Fixed(grid) = self.kind else { return };
        let (step, noise) = (signed(grid.period), signed(noise.min(grid.period / 16)));
        let steps = (signed(dt) + step / 2) / step;
        let is_whole = steps > 0 && (signed(dt) - steps * step).abs() <= noise * steps;
        if is_whole && self.pending < steps * step + step / 2 {
            self.slack = noise;
        }
    }

    pub(crate) fn pending_ns(&self) -> i128 {
        self.pending
    }
}
