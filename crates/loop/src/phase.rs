//! The parts of a frame, and what a late frame is blamed on.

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
    pub(crate) phases: [Duration; Phase::ALL.len()],
    pub(crate) length: Duration,
    pub(crate) oversleep: Duration,
    pub(crate) steps: u64,
}

impl PhaseTimes {
    /// The time in one phase.
    pub fn get(&self, phase: Phase) -> Duration {
        self.phases[phase as usize]
    }

    /// The whole time.
    pub fn length(&self) -> Duration {
        self.length
    }

    /// The part of the wait that came after its deadline.
    pub fn oversleep(&self) -> Duration {
        self.oversleep
    }

    /// How many ticks ran, as told to [`Profiler::set_steps`](crate::Profiler::set_steps).
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The time in no phase.
    pub fn outside(&self) -> Duration {
        self.phases.iter().fold(self.length, |rest, &phase| rest.saturating_sub(phase))
    }
}

/// What made a frame late.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HitchCause {
    /// The simulation's ticks.
    Tick,
    /// The once-a-frame update.
    Update,
    /// Drawing or rasterizing.
    Draw,
    /// Handing the pixels to the display.
    Present,
    /// The system woke the thread after its deadline.
    Oversleep,
    /// Anything else, such as the event loop or a suspended process.
    Outside,
}

impl HitchCause {
    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Tick => Phase::Tick.name(),
            Self::Update => Phase::Update.name(),
            Self::Draw => Phase::Draw.name(),
            Self::Present => Phase::Present.name(),
            Self::Oversleep => "oversleep",
            Self::Outside => "outside",
        }
    }
}

impl fmt::Display for HitchCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A frame that came well after it should have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hitch {
    /// The number of the frame that came late. The slow work was done just before it began.
    pub frame: u64,
    /// The time since the frame before, or for a missed refresh, how long one picture was shown.
    pub length: Duration,
    /// What took longer than it usually does.
    pub cause: HitchCause,
}
