//! A game loop with exact steppers, checked states and a ledger of every nanosecond, for any window
//! library or none. Times are [`Duration`](std::time::Duration)s, and rates are per second.
//!
//! | To | Use |
//! |---|---|
//! | Run a server, or anything else with no window | [`Runner`] |
//! | Put a loop inside a window library's callbacks | [`Loop`] |
//! | Follow a display's refreshes with the least latency | [`Loop::observe_refresh`] |
//! | Tick on time in an async task, or in a `select!` | [`Loop::next_tick_due`] |
//! | Keep step with a server or a sound card | [`Follower`], [`Loop::seek`] |
//! | Add fixed steps to a loop that you already have | [`Stepper`] |
//! | Pause, reconfigure or watch a loop from another thread | [`Handle`], [`Event`] |
//! | Do something later, or regularly, in game time | [`Timer`] |
//! | Trace frames, and see why one was late | [`Tracer`], [`RunSummary`] |
//! | See where the time went | [`Ledger`] |
//!
//! A *frame* is one pass through the loop, at the pace of the display or the frame cap. A *tick* is
//! one step of the simulation; a frame runs as many as are due, which may be none. Nothing
//! allocates during a frame.
//!
//! The types of `evenstep-time` and `crossbeam-channel` that this API uses are re-exported. The feature
//! `serde` makes summaries and hitches serialisable.

mod aligner;
mod builder;
mod error;
mod event;
mod follower;
mod frame;
mod game_loop;
mod handle;
mod hitch;
mod ledger;
mod nanos;
mod overload;
mod phase;
mod profiler;
mod runner;
#[cfg(feature = "serde")]
mod serialize;
mod settings;
mod state;
mod stepper;
mod subscriber;
mod time_filter;
mod timer;
mod tracer;

pub use crossbeam_channel::Receiver;
pub use evenstep_time::{
    Beat, Clock, DisplayStats, FrameStats, LateStart, Limiter, ManualClock, Moment, Pacing, Rate,
    RealClock, Speed, Summary, Timestamp, Wake,
};

pub use builder::LoopBuilder;
pub use error::Error;
pub use event::{DropCause, Event};
pub use follower::Follower;
pub use frame::Frame;
pub use game_loop::Loop;
pub use handle::Handle;
pub use hitch::{Hitch, HitchCause};
pub use ledger::Ledger;
pub use phase::{Phase, PhaseTimes};
pub use profiler::Profiler;
pub use runner::{Context, Runner};
pub use state::{Command, PauseReason, State};
pub use stepper::{Step, Stepper};
pub use timer::Timer;
pub use tracer::{PhaseGuard, RunSummary, TraceTarget, Tracer, WorkSummary};

/// For [`trace_target!`].
#[doc(hidden)]
pub mod __private {
    pub use tracing;

    pub use crate::tracer::target::Timing;
}

/// The target of this crate's tracing spans and events.
const TARGET: &str = "evenstep::loop";

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
