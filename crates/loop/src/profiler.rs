//! Splitting frames by phase, and blaming the late ones.

use std::collections::VecDeque;
use std::time::Duration;

use crate::{Hitch, HitchCause, Phase, PhaseTimes};

/// A frame this many times its budget is nearer to the next refresh than to its own.
const OVER_BUDGET: f64 = 1.5;
/// With no budget, frames vary by nature, so it takes this many times the usual length.
const OVER_USUAL: f64 = 2.0;
/// A frame that is late by fewer seconds than this is not seen, at any rate.
const LEAST_EXCESS: f64 = 0.002;
/// With no budget, this many frames must show what is usual before any is judged.
const WARM_UP: u32 = 8;
/// What is usual is a running mean over about this many frames.
const MEMORY: u32 = 16;

/// In a tie the last wins, so that a phase is blamed only if it stands out.
const CAUSES: [HitchCause; 6] = [
    HitchCause::Tick,
    HitchCause::Update,
    HitchCause::Draw,
    HitchCause::Present,
    HitchCause::Oversleep,
    HitchCause::Outside,
];

/// Splits each frame's time by [`Phase`], finds the hitches, and names their causes.
///
/// It reads no clock: tell it when each frame and phase begins. A hitch is a frame over 1.5 times
/// its budget, or with no budget over twice the recent mean, and at least 2 ms over. The blame goes
/// to what grew most beyond its usual time, which need not be what takes longest.
///
/// ```
/// # use std::time::Duration;
/// # use evenstep_loop::{HitchCause, Phase, Profiler};
/// let ms = Duration::from_millis;
/// let mut profiler = Profiler::new();
/// profiler.set_budget(ms(16));
/// profiler.begin_frame(0, ms(0));
/// profiler.begin_phase(Phase::Tick, ms(0));
/// profiler.begin_phase(Phase::Draw, ms(40));
/// profiler.end_phase(ms(45));
/// assert_eq!(profiler.begin_frame(1, ms(45)).unwrap().cause, HitchCause::Tick);
/// ```
#[derive(Clone, Debug)]
pub struct Profiler {
    budget: Option<Duration>,
    open: Option<OpenFrame>,
    history: VecDeque<PhaseTimes>,
    usual_length: Usual,
    usual_by_cause: [Usual; CAUSES.len()],
    hitch_count: u64,
    last_hitch: Option<Hitch>,
    worst: Vec<Hitch>,
}

#[derive(Clone, Debug, Default)]
struct OpenFrame {
    began: Duration,
    /// The latest time told, at which the current phase began.
    mark: Duration,
    phase: Option<Phase>,
    deadline: Option<Duration>,
    times: PhaseTimes,
}

impl OpenFrame {
    fn switch(&mut self, phase: Option<Phase>, now: Duration) {
        let now = now.max(self.mark);
        if let Some(ended) = self.phase {
            self.times.phases[ended as usize] += now - self.mark;
            if let (Phase::Wait, Some(deadline)) = (ended, self.deadline) {
                self.times.oversleep += now.saturating_sub(deadline.max(self.mark));
            }
        }
        (self.phase, self.mark) = (phase, now);
    }

    /// The seconds that each of `CAUSES` answers for. A wait up to its deadline is nobody's fault.
    fn shares(&self) -> [f64; CAUSES.len()] {
        let times = &self.times;
        let aimless_wait =
            if self.deadline.is_none() { times.get(Phase::Wait) } else { Duration::ZERO };
        [
            times.get(Phase::Tick),
            times.get(Phase::Update),
            times.get(Phase::Draw) + times.get(Phase::Raster),
            times.get(Phase::Present),
            times.oversleep,
            times.outside() + times.get(Phase::Input) + aimless_wait,
        ]
        .map(|share| share.as_secs_f64())
    }
}

/// A running mean of seconds.
#[derive(Clone, Copy, Debug, Default)]
struct Usual {
    seconds: f64,
    samples: u32,
}

impl Usual {
    fn learn(&mut self, seconds: f64) {
        self.samples = (self.samples + 1).min(MEMORY);
        self.seconds += (seconds - self.seconds) / f64::from(self.samples);
    }
}

impl Profiler {
    /// How many frames [`history`](Self::history) covers.
    pub const HISTORY: usize = 120;
    /// How many hitches [`worst_hitches`](Self::worst_hitches) keeps.
    pub const WORST: usize = 100;

    /// A profiler with no budget. Nothing allocates after this.
    pub fn new() -> Self {
        Self {
            budget: None,
            open: None,
            history: VecDeque::with_capacity(Self::HISTORY),
            usual_length: Usual::default(),
            usual_by_cause: Default::default(),
            hitch_count: 0,
            last_hitch: None,
            worst: Vec::with_capacity(Self::WORST),
        }
    }

    /// Sets how long frames should be, the open one included: the period of the cap or the display.
    /// With `None`, recent frames set the standard.
    pub fn set_budget(&mut self, budget: impl Into<Option<Duration>>) {
        self.budget = budget.into();
    }

    /// The budget that was set, or else the usual length of recent frames, once that is known.
    pub fn budget(&self) -> Option<Duration> {
        let usual = Some(self.usual_length).filter(|usual| usual.samples >= WARM_UP);
        self.budget.or_else(|| Duration::try_from_secs_f64(usual?.seconds).ok())
    }

    /// Begins frame `number`, in no phase. If it comes late, returns the hitch.
    pub fn begin_frame(&mut self, number: u64, now: Duration) -> Option<Hitch> {
        self.end_phase(now);
        let now = self.open.as_ref().map_or(now, |open| open.mark);
        let mut ended =
            self.open.replace(OpenFrame { began: now, mark: now, ..Default::default() })?;
        ended.times.length = now - ended.began;
        if self.history.len() == Self::HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(ended.times);

        let hitch = Hitch { frame: number, length: ended.times.length, cause: self.judge(&ended)? };
        self.keep(hitch);
        Some(hitch)
    }

    /// Ends the current phase and begins another. A phase may come several times in a frame.
    pub fn begin_phase(&mut self, phase: Phase, now: Duration) {
        if let Some(open) = &mut self.open {
            open.switch(Some(phase), now);
        }
    }

    /// Begins [`Phase::Wait`], which should end at `deadline`. Any more is oversleep. A wait with
    /// no deadline counts as outside.
    pub fn begin_wait(&mut self, now: Duration, deadline: Option<Duration>) {
        if let Some(open) = &mut self.open {
            open.switch(Some(Phase::Wait), now);
            open.deadline = deadline;
        }
    }

    /// Ends the current phase. The time until the next is outside.
    pub fn end_phase(&mut self, now: Duration) {
        if let Some(open) = &mut self.open {
            open.switch(None, now);
        }
    }

    /// Notes how many ticks the open frame ran, for a panel to show.
    pub fn set_steps(&mut self, steps: u64) {
        if let Some(open) = &mut self.open {
            open.times.steps = steps;
        }
    }

    /// Forgets the open frame, because the next will be late on purpose, as in a hidden window.
    pub fn abandon_frame(&mut self) {
        self.open = None;
    }

    /// The latest whole frames, oldest first.
    pub fn history(
        &self,
    ) -> impl DoubleEndedIterator<Item = &PhaseTimes> + ExactSizeIterator + Clone {
        self.history.iter()
    }

    /// How many hitches there have been.
    pub fn hitch_count(&self) -> u64 {
        self.hitch_count
    }

    /// The latest hitch.
    pub fn last_hitch(&self) -> Option<Hitch> {
        self.last_hitch
    }

    /// The longest hitches, longest first.
    pub fn worst_hitches(&self) -> &[Hitch] {
        &self.worst
    }

    /// Learns from a frame, and returns the cause if it is a hitch.
    fn judge(&mut self, frame: &OpenFrame) -> Option<HitchCause> {
        let length = frame.times.length.as_secs_f64();
        let limit = self.limit(frame);
        // A stall must not raise the standard much, but a lasting slowdown must in the end.
        self.usual_length.learn(length.min(limit));

        let shares = frame.shares();
        if length <= limit {
            self.usual_by_cause
                .iter_mut()
                .zip(shares)
                .for_each(|(usual, share)| usual.learn(share));
            return None;
        }
        let growth = |i: usize| shares[i] - self.usual_by_cause[i].seconds;
        (0..CAUSES.len()).max_by(|&a, &b| growth(a).total_cmp(&growth(b))).map(|i| CAUSES[i])
    }

    /// The most seconds that `frame` may take without being a hitch.
    fn limit(&self, frame: &OpenFrame) -> f64 {
        let (expected, factor) = match self.budget {
            Some(budget) => (budget.as_secs_f64(), OVER_BUDGET),
            None if self.usual_length.samples >= WARM_UP => (self.usual_length.seconds, OVER_USUAL),
            None => return f64::INFINITY,
        };
        let planned = frame.deadline.unwrap_or_default().saturating_sub(frame.began);
        let expected = expected.max(planned.as_secs_f64());
        (expected * factor).max(expected + LEAST_EXCESS)
    }

    fn keep(&mut self, hitch: Hitch) {
        self.hitch_count += 1;
        self.last_hitch = Some(hitch);
        let rank = self.worst.partition_point(|other| other.length >= hitch.length);
        if rank < Self::WORST {
            self.worst.truncate(Self::WORST - 1);
            self.worst.insert(rank, hitch);
        }
    }
}

impl Default for Profiler {
    fn default() -> Self {
        Self::new()
    }
}
