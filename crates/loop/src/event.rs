//! What a loop tells its subscribers and the log.

use std::fmt;
use std::time::Duration;

use evenstep_time::{Rate, Speed};

use crate::hitch::log_hitch;
use crate::nanos::to_millis;
use crate::{Command, Hitch, State, TARGET};

/// Something that happened in a loop. See [`Handle::subscribe`](crate::Handle::subscribe).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The loop went from one state to another.
    StateChanged {
        /// The old state.
        from: State,
        /// The new state.
        to: State,
    },
    /// The speed is now this.
    SpeedChanged(Speed),
    /// The tick rate is now this.
    TickRateChanged(Rate),
    /// The frame cap is now this.
    FrameCapChanged(Option<Rate>),
    /// Time was given up, so the game has fallen behind the clock.
    TimeDropped {
        /// How much.
        amount: Duration,
        /// Why.
        cause: DropCause,
    },
    /// The loop became overloaded (true), or recovered (false).
    OverloadChanged(bool),
    /// A frame came well after it should have.
    Hitch(Hitch),
    /// A command from a [`Handle`](crate::Handle) was not allowed, and changed nothing.
    Refused {
        /// The state that the loop was in.
        state: State,
        /// What it was told to do.
        command: Command,
    },
    /// The time scale is now this.
    TimeScaleChanged(Speed),
}

/// Why time was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DropCause {
    /// The frame was longer than the clamp.
    Clamp,
    /// More steps were due than `max_steps` allows.
    MaxSteps,
    /// The frame's ticks had already taken as long as the tick budget.
    SlowTicks,
    /// The host ended the frame while ticks were due.
    FrameEnded,
}

impl fmt::Display for DropCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Clamp => "clamp",
            Self::MaxSteps => "max_steps",
            Self::SlowTicks => "slow_ticks",
            Self::FrameEnded => "frame_ended",
        })
    }
}

impl Event {
    pub(crate) fn log(&self) {
        use tracing::debug;
        match *self {
            Self::StateChanged { from, to } => debug!(target: TARGET, %from, %to, "state changed"),
            Self::SpeedChanged(speed) => debug!(target: TARGET, %speed, "speed changed"),
            Self::TimeScaleChanged(scale) => debug!(target: TARGET, %scale, "time scale changed"),
            Self::TickRateChanged(rate) => debug!(target: TARGET, %rate, "tick rate changed"),
            Self::FrameCapChanged(cap) => {
                debug!(target: TARGET, cap = cap.map(tracing::field::display), "frame cap changed");
            }
            Self::TimeDropped { amount, cause } => {
                debug!(target: TARGET, ms = to_millis(amount), %cause, "time dropped");
            }
            Self::OverloadChanged(overloaded) => {
                debug!(target: TARGET, overloaded, "overload changed");
            }
            Self::Hitch(hitch) => log_hitch!(tracing::Level::DEBUG, hitch, "hitch"),
            Self::Refused { state, command } => {
                debug!(target: TARGET, %state, %command, "command refused");
            }
        }
    }
}
