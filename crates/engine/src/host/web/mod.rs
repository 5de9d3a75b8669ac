//! The browser: a game on a page's canvas. Only this module knows the DOM.

pub(crate) mod console;
mod events;
mod layout;
#[cfg(gamepads)]
mod pads;
mod page;
mod refresh;
mod scheduler;
mod surface;
mod translate;

use web_sys::js_sys::Math;

pub(crate) use events::run;
pub(crate) use page::{Page, browser_error, show_error};
pub(crate) use scheduler::PageScheduler;
pub(crate) use surface::CanvasSurface;

/// A seed under 2^53, as on the desktop. The standard library has no source of randomness here.
pub(crate) fn random_seed() -> u64 {
    (Math::random() * (1_u64 << 53) as f64) as u64
}
