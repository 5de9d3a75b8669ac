//! Hosts give a session its time and input, and take its pixels. Clocks and I/O begin here.

mod background;
#[cfg(any(display, test))]
pub(crate) mod display;
mod driver;
#[cfg_attr(not(command_line), path = "no_flight.rs")]
pub(crate) mod flight;
mod inbox;
#[cfg(not(desktop_window))]
mod no_window;
pub(crate) mod notices;
mod pacer;
pub(crate) mod realtime;
mod recording;
pub(crate) mod run_up;
pub(crate) mod saves;
pub(crate) mod simulated;
#[cfg_attr(not(feature = "sound"), path = "no_sound.rs")]
mod sound;
mod watchdog;
#[cfg(browser)]
pub(crate) mod web;
#[cfg(desktop_window)]
mod window;

pub(crate) use background::Background;
pub(crate) use driver::{Destinations, Driver};
pub use inbox::{Inbox, SendError};
#[cfg(not(desktop_window))]
pub(crate) use no_window::Desktop;
pub(crate) use notices::Notices;
#[cfg(test)]
pub(crate) use pacer::Pacer;
pub(crate) use recording::Recording;
pub(crate) use sound::SoundOutputs;
#[cfg(desktop_window)]
pub(crate) use window::Desktop;
