//! Hosts give a session its time and input, and take its pixels. Clocks and I/O begin here.

mod background;
#[cfg(any(display, test))]
pub(crate) mod display;
mod driver;
#[cfg(not(desktop_window))]
mod no_window;
pub(crate) mod notices;
mod pacer;
pub(crate) mod realtime;
mod recording;
pub(crate) mod run_up;
pub(crate) mod simulated;
mod watchdog;
#[cfg(browser)]
pub(crate) mod web;
#[cfg(desktop_window)]
mod window;

pub(crate) use background::Background;
pub(crate) use driver::Driver;
#[cfg(not(desktop_window))]
pub(crate) use no_window::Desktop;
pub(crate) use notices::Notices;
#[cfg(test)]
pub(crate) use pacer::Pacer;
pub(crate) use recording::Recording;
#[cfg(desktop_window)]
pub(crate) use window::Desktop;
