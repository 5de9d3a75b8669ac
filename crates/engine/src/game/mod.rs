//! The types that a game is written against.

mod checksum;
mod control;
mod error;
mod fields;
mod flag;
mod frame;
mod position;
mod rng;
mod setup;
mod status;
mod tick;
mod traits;
mod update;

pub use checksum::{Checksum, Checksummed};
pub use control::Control;
pub(crate) use control::{FrameCap, GameSettings, Request, WindowSettings};
pub(crate) use error::convert_setting;
pub use error::{Error, ErrorKind};
pub use fields::{FieldValue, Fields};
pub(crate) use flag::AnyFlag;
pub use flag::{Flag, FlagValue};
pub use frame::Frame;
pub(crate) use position::{Direction, Position};
pub use rng::Rng;
pub use setup::Setup;
pub(crate) use status::{LoopSettings, Status};
pub use tick::Tick;
pub use traits::{Game, IntoGame};
pub use update::Update;
pub(crate) use update::UpdateTiming;
