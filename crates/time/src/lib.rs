//! Clocks, exact rates, a frame limiter, timestamp smoothing and frame statistics.

mod clock;
mod error;
mod moment;
mod nanos;
mod rate;
mod ratio;
mod speed;

pub use clock::{Clock, ManualClock, RealClock};
pub use error::Error;
pub use moment::Moment;
pub use rate::Rate;
pub use speed::Speed;
