//! Splitting frames by phase, and blaming the late ones.

use std::collections::VecDeque;
use std::time::Duration;

use crate::{Hitch, HitchCause, Phase, PhaseTimes};

/// A frame this many times its budget is nearer to the next refresh than to its own.
const BUDGET_FACTOR: f64 = 1.5;
/// With no budget, frame lengths vary more, so a hitch is this many times the average length.
const AVERAGE_FACTOR: f64 = 2.0;
/// A frame that is late by fewer seconds than this is not noticed, at any frame rate.
const MIN_EXCESS_SECONDS: f64 = 0.002;
/// With no budget, hitches are found only once the average covers this many frames.
const WARM_UP_FRAMES: u32 = 8;
/// The moving averages cover about this many frames.
const AVERAGE_WINDOW: u32 = 16;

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
    open: Option<FrameProfile>,
    history: VecDeque<PhaseTimes>,
    average_length: MovingAverage,
    average_by_cause: [MovingAverage; CAUSES.len()],
    hitch_count: u64,
    last_hitch: Option<Hitch>,
    worst: Vec<Hitch>,
}

#[derive(Clone, Debug, Default)]
struct FrameProfile {
    began: Duration,
    /// Also the latest time that the profiler was given.
    phase_began: Duration,
    phase: Option<Phase>,
    deadline: Option<Duration>,
    times: PhaseTimes,
}

impl FrameProfile {
    fn switch_phase(&mut self, phase: Option<Phase>, now: Duration) {
        let now = now.max(self.phase_began);
        if let Some(ended) = self.phase {
            self.times.phases[ended as usize] += now - self.phase_began;
            if let (Phase::Wait, Some(deadline)) = (ended, self.deadline) {
                self.times.oversleep += now.saturating_sub(deadline.max(self.phase_began));
            }
        }
        self.phase = phase;
        self.phase_began = now;
    }

    /// The seconds attributed to each of `CAUSES`. Waiting up to a deadline counts for none.
    fn time_by_cause(&self) -> [f64; CAUSES.len()] {
        let times = &self.times;
        let wait_without_deadline =
            if self.deadline.is_none() { times.get(Phase::Wait) } else { Duration::ZERO };
        [
            times.get(Phase::Tick),
            times.get(Phase::Update),
            times.get(Phase::Draw) + times.get(Phase::Raster),
            times.get(Phase::Present),
            times.oversleep,
            times.outside() + times.get(Phase::Input) + wait_without_deadline,
        ]
        .map(|time| time.as_secs_f64())
    }
}

/// The plain mean of the first `AVERAGE_WINDOW` samples, and then an exponential moving average.
#[derive(Clone, Copy, Debug, Default)]
struct MovingAverage {
    seconds: f64,
    samples: u32,
}

impl MovingAverage {
    fn add(&mut self, seconds: f64) {
        self.samples = (self.samples + 1).min(AVERAGE_WINDOW);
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
            average_length: MovingAverage::default(),
            average_by_cause: Default::default(),
            hitch_count: 0,
            last_hitch: None,
            worst: Vec::with_capacity(Self::WORST),
        }
    }

    /// Sets how long frames should be, the open one included: the period of the cap or the display.
    /// With `None`, frames are compared with the recent average.
    pub fn set_budget(&mut self, budget: impl Into<Option<Duration>>) {
        self.budget = budget.into();
    }

    /// The budget that was set, or else the mean length of recent frames, once that is known.
    pub fn budget(&self) -> Option<Duration> {
        let average = Some(self.average_length).filter(|average| average.samples >= WARM_UP_FRAMES);
        self.budget.or_else(|| Duration::try_from_secs_f64(average?.seconds).ok())
    }

    /// Begins frame `number`, in no phase. If it comes late, returns the hitch.
    pub fn begin_frame(&mut self, number: u64, now: Duration) -> Option<Hitch> {
        self.end_phase(now);
        let now = self.open.as_ref().map_or(now, |open| open.phase_began);
        let mut ended = self.open.replace(FrameProfile {
            began: now,
            phase_began: now,
            ..Default::default()
        })?;
        ended.times.length = now - ended.began;
        if self.history.len() == Self::HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(ended.times);

        let hitch = Hitch {
            frame: number,
            length: ended.times.length,
            cause: self.find_hitch_cause(&ended)?,
        };
        self.record_hitch(hitch);
        Some(hitch)
    }

    /// Ends the current phase and begins another. A phase may come several times in a frame.
    pub fn begin_phase(&mut self, phase: Phase, now: Duration) {
        if let Some(open) = &mut self.open {
            open.switch_phase(Some(phase), now);
        }
    }

    /// Begins [`Phase::Wait`], which should end at `deadline`. Any more is oversleep. A wait with
    /// no deadline counts as outside.
    pub fn begin_wait(&mut self, now: Duration, deadline: Option<Duration>) {
        if let Some(open) = &mut self.open {
            open.switch_phase(Some(Phase::Wait), now);
            open.deadline = deadline;
        }
    }

    /// Ends the current phase. The time until the next one counts as
    /// [`outside`](PhaseTimes::outside).
    pub fn end_phase(&mut self, now: Duration) {
        if let Some(open) = &mut self.open {
            open.switch_phase(None, now);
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

    /// Adds a frame to the averages, and returns the cause if it is a hitch.
    fn find_hitch_cause(&mut self, frame: &FrameProfile) -> Option<HitchCause> {
        let length = frame.times.length.as_secs_f64();
        let threshold = self.hitch_threshold(frame);
        // One stall must not raise the average much, but a lasting slowdown must in the end.
        self.average_length.add(length.min(threshold));

        let time_by_cause = frame.time_by_cause();
        if length <= threshold {
            self.average_by_cause
                .iter_mut()
                .zip(time_by_cause)
                .for_each(|(average, time)| average.add(time));
            return None;
        }
        let growth = |i: usize| time_by_cause[i] - self.average_by_cause[i].seconds;
        (0..CAUSES.len()).max_by(|&a, &b| growth(a).total_cmp(&growth(b))).map(|i| CAUSES[i])
    }

    /// The most seconds that `frame` may take without being a hitch.
    fn hitch_threshold(&self, frame: &FrameProfile) -> f64 {
        let (expected, factor) = match self.budget {
            Some(budget) => (budget.as_secs_f64(), BUDGET_FACTOR),
            None if self.average_length.samples >= WARM_UP_FRAMES => {
                (self.average_length.seconds, AVERAGE_FACTOR)
            }
            None => return f64::INFINITY,
        };
        let planned = frame.deadline.unwrap_or_default().saturating_sub(frame.began);
        let expected = expected.max(planned.as_secs_f64());
        (expected * factor).max(expected + MIN_EXCESS_SECONDS)
    }

    fn record_hitch(&mut self, hitch: Hitch) {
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
