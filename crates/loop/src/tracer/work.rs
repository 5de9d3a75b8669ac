//! The spread of each phase's work over a run.

use std::{array, fmt};

use evenstep_time::{Clock, Distribution};

use super::WorkSummary;
use crate::nanos::to_u64_nanos;
use crate::profiler::FrameProfile;
use crate::{Phase, PhaseTimes};

pub(super) struct WorkStats {
    phases: [Distribution; Phase::WORK.len()],
    total: Distribution,
    /// If work has a clock of its own: that, and the open frame as it times it.
    own_timer: Option<(Box<dyn Clock + Send + Sync>, FrameProfile)>,
}

impl WorkStats {
    pub(super) fn new() -> Self {
        let phases = array::from_fn(|_| Distribution::new());
        Self { phases, total: Distribution::new(), own_timer: None }
    }

    pub(super) fn set_clock(&mut self, clock: Box<dyn Clock + Send + Sync>) {
        self.own_timer = Some((clock, FrameProfile::default()));
    }

    pub(super) fn reset(&mut self) {
        *self = Self { own_timer: self.own_timer.take(), ..Self::new() };
    }

    pub(super) fn begin_frame(&mut self) {
        if let Some((_, frame)) = &mut self.own_timer {
            *frame = FrameProfile::default();
        }
    }

    pub(super) fn switch_phase(&mut self, phase: Option<Phase>) {
        if let Some((clock, frame)) = &mut self.own_timer {
            frame.switch_phase(phase, to_u64_nanos(clock.now()));
        }
    }

    /// `times` are by the clock that the frames follow.
    pub(super) fn add_frame(&mut self, times: &PhaseTimes) {
        let times = self.own_timer.as_ref().map_or(times, |(_, frame)| &frame.times);
        for (distribution, &phase) in self.phases.iter_mut().zip(Phase::WORK) {
            distribution.record(times.get(phase));
        }
        self.total.record(times.work());
    }

    pub(super) fn summary(&self) -> Option<WorkSummary> {
        let total = self.total.summary()?;
        let phases = self.phases.each_ref().map(|phase| phase.summary().unwrap_or(total));
        Some(WorkSummary { phases, total })
    }
}

impl fmt::Debug for WorkStats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WorkStats").field("total", &self.total).finish_non_exhaustive()
    }
}
