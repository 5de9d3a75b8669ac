//! Hosts: where a session's time and input come from, and where its pixels go.

mod progress;
pub(crate) mod realtime;
pub(crate) mod simulated;
pub(crate) mod test_run;
#[cfg(all(feature = "cli", feature = "window", target_family = "wasm"))]
pub(crate) mod web;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
mod window;

#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub(crate) use window::Display;

#[cfg(not(all(feature = "window", not(target_family = "wasm"))))]
pub(crate) use no_window::Display;

#[cfg(not(all(feature = "window", not(target_family = "wasm"))))]
mod no_window {
    use evenstep_time::RealClock;

    use crate::session::Session;
    use crate::{Error, ErrorKind};

    /// This build cannot open a window, so there is never one of these.
    pub(crate) enum Display {}

    impl Display {
        pub(crate) fn connect() -> Result<Self, Error> {
            let cause = "there is no display, as evenstep was built without its `window` feature";
            Err(Error::new(ErrorKind::NoDisplay, cause))
        }

        pub(crate) fn run(self, _: &mut Session, _: RealClock, _: (u32, u32)) {
            match self {}
        }
    }
}
