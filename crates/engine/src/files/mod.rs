//! Everything that a run reads from files or writes to them.

mod background;
pub(crate) mod export;
pub(crate) mod frame_times;
pub(crate) mod paths;
pub(crate) mod recording;

pub(crate) use background::Background;
