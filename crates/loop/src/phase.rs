//! The parts of a frame.

use std::fmt;
use std::time::Duration;

/// A part of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Gathering input.
    Input,
    /// The simulation's ticks.
    Tick,
    /// The once-a-frame update.
    Update,
    /// The game's drawing calls.
    Draw,
    /// Turning those into pixels.
    Raster,
    /// Handing the pixels to the display.
    Present,
    /// Waiting for the next frame.
    Wait,
}

impl Phase {
    /// Every phase, in the order of a frame.
    pub const ALL: &[Self] = &[
        Self::Input,
        Self::Tick,
        Self::Update,
        Self::Draw,
        Self::Raster,
        Self::Present,
        Self::Wait,
    ];

    /// Those that are work: all but the wait.
    pub const WORK: &[Self] = Self::ALL.split_at(Self::Wait as usize).0;

    /// The name in lower case, which is also that of its tracing span.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Tick => "tick",
            Self::Update => "update",
            Self::Draw => "draw",
            Self::Raster => "raster",
            Self::Present => "present",
            Self::Wait => "wait",
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How the time from the start of one frame to the start of the next was spent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PhaseTimes {
    // Times are in nanoseconds.
    pub(crate) phases: [u64; Phase::ALL.len()],
    pub(crate) length: u64,
    pub(crate) oversleep: u64,
    pub(crate) steps: u64,
}

impl PhaseTimes {
    /// The time in one phase.
    #[inline]
    pub fn get(&self, phase: Phase) -> Duration {
        Duration::from_nanos(self.phases[phase as usize])
    }

    /// The whole time.
    pub fn length(&self) -> Duration {
        Duration::from_nanos(self.length)
    }

    /// The part of the wait that came after its deadline.
    pub fn oversleep(&self) -> Duration {
        Duration::from_nanos(self.oversleep)
    }

    /// How many ticks ran, as told to [`Profiler::set_steps`](crate::Profiler::set_steps).
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The time in no phase.
    pub fn outside(&self) -> Duration {
        Duration::from_nanos(self.length - self.phases.iter().sum::<u64>())
    }

    /// The time in all phases but the wait.
    pub fn work(&self) -> Duration {
        Duration::from_nanos(self.phases[..Phase::WORK.len()].iter().sum())
    }
}
