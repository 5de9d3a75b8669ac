//! A late frame, and what it is blamed on.

use std::fmt;
use std::time::{Duration, SystemTime};

use crate::{Phase, PhaseTimes};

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
    /// The clock's reading when the late frame began.
    pub at: Duration,
    /// The date and time then, if a [`Tracer`](crate::Tracer) on a real clock found it.
    pub wall_time: Option<SystemTime>,
    /// The number of the frame that was slow: the one before, or for a missed refresh up to four
    /// before. `None` for the time before the first.
    pub slow_frame: Option<u64>,
    /// How the slow frame was spent.
    pub phases: PhaseTimes,
}

impl Hitch {
    /// The wall time in milliseconds since 1970.
    pub(crate) fn unix_ms(&self) -> Option<u64> {
        let since = self.wall_time?.duration_since(SystemTime::UNIX_EPOCH).ok()?;
        since.as_millis().try_into().ok()
    }
}

/// Emits an event with a hitch's fields, and then any others and the message.
macro_rules! log_hitch {
    ($level:expr, $hitch:expr, $($rest:tt)*) => {{
        use $crate::Phase::*;
        use $crate::nanos::to_millis;
        let $crate::Hitch { frame, length, cause, slow_frame, phases, .. } = $hitch;
        tracing::event!(
            target: $crate::TARGET,
            $level,
            frame,
            ms = to_millis(length),
            %cause,
            unix_ms = $hitch.unix_ms(),
            slow_frame,
            input_ms = to_millis(phases.get(Input)),
            tick_ms = to_millis(phases.get(Tick)),
            update_ms = to_millis(phases.get(Update)),
            draw_ms = to_millis(phases.get(Draw)),
            raster_ms = to_millis(phases.get(Raster)),
            present_ms = to_millis(phases.get(Present)),
            wait_ms = to_millis(phases.get(Wait)),
            outside_ms = to_millis(phases.outside()),
            $($rest)*
        )
    }};
}
pub(crate) use log_hitch;
