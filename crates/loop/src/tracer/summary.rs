//! The timing of a whole run.

use std::fmt;

use evenstep_time::Summary;

use crate::nanos::to_millis;
use crate::{Hitch, Phase};

/// The timing of a run, from a [`Tracer`](crate::Tracer). It displays as a table.
///
/// With the feature `serde` it serialises as `frames`, `ticks`, `fps`, `frame_ms`, `work_ms`,
/// `hitch_count` and `hitches`, as in an evenstep game's report. `evenstep-report` reads that as JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunSummary {
    /// How many frames began.
    pub frames: u64,
    /// How many ticks ran.
    pub ticks: u64,
    /// The spread of the times from one frame to the next.
    pub frame_times: Option<Summary>,
    /// The spread of the work in a frame, once one has ended.
    pub work: Option<WorkSummary>,
    /// How many frames came well after they should have.
    pub hitch_count: u64,
    /// The worst of those, longest first.
    pub hitches: Vec<Hitch>,
}

/// The spread of the time that a frame spends in each of [`Phase::WORK`], and in all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorkSummary {
    pub(super) phases: [Summary; Phase::WORK.len()],
    pub(super) total: Summary,
}

impl WorkSummary {
    /// That of one phase. The wait has none.
    pub fn get(&self, phase: Phase) -> Option<Summary> {
        self.phases.get(phase as usize).copied()
    }

    /// That of their sum.
    pub fn total(&self) -> Summary {
        self.total
    }

    /// Each phase's name and summary, and then the total's.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (&'static str, Summary)> {
        let names = Phase::WORK.iter().map(|phase| phase.name());
        names.zip(self.phases).chain([("total", self.total)])
    }
}

impl fmt::Display for RunSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frames, ticks, hitch_count, .. } = self;
        write!(f, "frames: {frames}, ticks: {ticks}, hitches: {hitch_count}")?;
        if let Some(Hitch { frame, length, cause, .. }) = self.hitches.first() {
            write!(f, " (the worst: {length:.1?} in {cause}, before frame {frame})")?;
        }
        write!(f, "\n{:8}{:>9}{:>9}{:>9}{:>9}", "ms", "mean", "p50", "p99", "max")?;
        let work = self.work.iter().flat_map(WorkSummary::rows);
        let rows = work.chain(self.frame_times.map(|times| ("frame", times)));
        for (name, times) in rows.filter(|(_, times)| !times.max.is_zero()) {
            write!(f, "\n{name:8}")?;
            for time in [times.mean, times.p50, times.p99, times.max] {
                write!(f, "{:9.3}", to_millis(time))?;
            }
        }
        Ok(())
    }
}
