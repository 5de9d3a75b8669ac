//! Splitting one frame by phase. Times are in nanoseconds.

use crate::{Phase, PhaseTimes};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FrameProfile {
    pub(super) began: u64,
    /// Also the latest time that it was given.
    phase_began: u64,
    phase: Option<Phase>,
    pub(super) deadline: Option<u64>,
    /// How long a picture stayed on the display, if that was longer than it should have been.
    pub(super) repeated_for: Option<u64>,
    pub(crate) times: PhaseTimes,
}

impl FrameProfile {
    pub(crate) fn new(now: u64) -> Self {
        Self { began: now, phase_began: now, ..Self::default() }
    }

    pub(crate) fn switch_phase(&mut self, phase: Option<Phase>, now: u64) {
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

    /// Completes its times, and returns when it ended. A clock that ran back counts as standing still.
    pub(crate) fn end(&mut self, now: u64) -> u64 {
        self.switch_phase(None, now);
        self.times.length = self.phase_began - self.began;
        self.phase_began
    }
}
