//! Clocks, exact rates, a frame limiter, timestamp smoothing and frame statistics, for any window
//! library or none. Times are [`Duration`](std::time::Duration)s, rates are per second, and a
//! timestamp is the time since a [`Clock`]'s origin.
//!
//! | To | Use |
//! |---|---|
//! | Read the time, or fake it in a test | [`RealClock`], [`ManualClock`], [`Stopwatch`] |
//! | Name a frequency or a time scale that does not drift | [`Rate`], [`Speed`] |
//! | Cap the frame rate | [`Limiter`] |
//! | Follow a display's refreshes, and begin frames as late as is safe | [`Limiter`], or its parts [`Beat`] and [`LateStart`] |
//! | Get a safe dt | [`DeltaTimer`] |
//! | Take the noise out of timestamps | [`Smoother`] |
//! | Show FPS, percentiles and a graph | [`FrameStats`], [`Distribution`] |
//! | Say which point between two ticks a frame shows | [`Moment`] |
//!
//! Only [`RealClock`] reads the system's time. Everything else is handed a timestamp or a clock,
//! and nothing allocates after it is built.

mod beat;
mod beat_lock;
mod clock;
mod delta;
mod distribution;
mod error;
mod histogram;
mod late_start;
mod limiter;
mod moment;
mod nanos;
mod pacing;
mod rate;
mod ratio;
mod sleeper;
mod smoother;
mod speed;
mod stats;
mod stopwatch;
#[cfg(target_os = "linux")]
mod timer_slack;
mod timestamp;

pub use beat::Beat;
pub use beat_lock::DisplayStats;
pub use clock::{Clock, ManualClock, RealClock};
pub use delta::DeltaTimer;
pub use distribution::Distribution;
pub use error::Error;
pub use late_start::LateStart;
pub use limiter::Limiter;
pub use moment::Moment;
pub use pacing::Pacing;
pub use rate::Rate;
pub use smoother::Smoother;
pub use speed::Speed;
pub use stats::{FrameStats, Summary};
pub use stopwatch::Stopwatch;
pub use timestamp::{Timestamp, Wake};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
