//! Splitting frames by phase, and blaming the late ones.

mod blame;
mod frame_profile;

use std::collections::VecDeque;
use std::time::Duration;

use crate::nanos::to_u64_nanos;
use crate::{Hitch, Phase, PhaseTimes};
use blame::HitchFinder;
pub(crate) use frame_profile::FrameProfile;

/// Splits each frame's time by [`Phase`], finds the hitches, and names their causes.
///
/// A [`Tracer`](crate::Tracer) has one, and adds spans, the log and a summary.
///
/// It reads no clock: tell it when each frame and phase begins. A hitch is a frame over 1.5 times
/// its budget, and at least 2 ms over. With no budget, steady frames set their own, and the limit for
/// others is twice the recent mean; the first eight frames only show what is usual. The blame goes to
/// what grew most beyond its usual time, which need not be what takes longest, and is never the wait for
/// the next refresh after slow work.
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
    finder: HitchFinder,
    hitch_count: u64,
    last_hitch: Option<Hitch>,
    worst: Vec<Hitch>,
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
            finder: HitchFinder::default(),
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
        self.budget.or_else(|| self.finder.average_length())
    }

    /// Begins frame `number`, in no phase. If it comes late, returns the hitch.
    pub fn begin_frame(&mut self, number: u64, now: Duration) -> Option<Hitch> {
        let hitch = self.next_frame(number, now)?;
        self.record_hitch(hitch);
        Some(hitch)
    }

    /// The same, but leaves it to the caller to record the hitch.
    pub(crate) fn next_frame(&mut self, number: u64, now: Duration) -> Option<Hitch> {
        let Some(ended) = &mut self.open else {
            self.open = Some(FrameProfile::new(to_u64_nanos(now)));
            return None;
        };
        let began = ended.end(to_u64_nanos(now));
        if self.history.len() == Self::HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(ended.times);

        let (length, repeated_for) = (ended.times.length, ended.repeated_for);
        let cause = self.finder.judge(ended, self.budget);
        *ended = FrameProfile::new(began);
        let (length, (cause, frames_ago)) = match cause {
            Some(cause) => (length, (cause, 0)),
            None => (length.max(repeated_for?), self.finder.blame_missed_refresh()?),
        };
        Some(Hitch {
            frame: number,
            length: Duration::from_nanos(length),
            cause,
            at: Duration::from_nanos(began),
            wall_time: None,
            slow_frame: number.checked_sub(1 + frames_ago as u64),
            phases: *self.history().nth_back(frames_ago)?,
        })
    }

    /// The frame that has begun and not ended.
    pub(crate) fn open_frame(&self) -> Option<&FrameProfile> {
        self.open.as_ref()
    }

    /// Ends the current phase and begins another. A phase may come several times in a frame.
    pub fn begin_phase(&mut self, phase: Phase, now: Duration) {
        if let Some(open) = &mut self.open {
            open.switch_phase(Some(phase), to_u64_nanos(now));
        }
    }

    /// Begins [`Phase::Wait`], which should end at `deadline`. Any more is oversleep. A wait with
    /// no deadline counts as outside.
    pub fn begin_wait(&mut self, now: Duration, deadline: Option<Duration>) {
        if let Some(open) = &mut self.open {
            open.switch_phase(Some(Phase::Wait), to_u64_nanos(now));
            open.deadline = deadline.map(to_u64_nanos);
        }
    }

    /// Ends the current phase. The time until the next one counts as
    /// [`outside`](PhaseTimes::outside).
    pub fn end_phase(&mut self, now: Duration) {
        if let Some(open) = &mut self.open {
            open.switch_phase(None, to_u64_nanos(now));
        }
    }

    /// Notes how many ticks the open frame ran, for a panel to show.
    pub fn set_steps(&mut self, steps: u64) {
        if let Some(open) = &mut self.open {
            open.times.steps = steps;
        }
    }

    /// Notes that the display missed a refresh, and showed one picture for `shown_for`. The next frame
    /// is then a hitch of that length, however punctually it begins, unless one of the last four
    /// already was.
    pub fn miss_refresh(&mut self, shown_for: Duration) {
        if let Some(open) = &mut self.open {
            open.repeated_for = open.repeated_for.max(Some(to_u64_nanos(shown_for)));
        }
    }

    /// Forgets the open frame, because the next will be late on purpose, as in a hidden window.
    pub fn abandon_frame(&mut self) {
        self.open = None;
    }

    /// Forgets all but the budget.
    pub(crate) fn reset(&mut self) {
        *self = Self { budget: self.budget, ..Self::new() };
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

    pub(crate) fn record_hitch(&mut self, hitch: Hitch) {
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
