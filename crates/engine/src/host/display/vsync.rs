//! How a display's refreshes limit frames, and so how long a frame should be.

use std::time::Duration;

use evenstep_time::Rate;

/// How frames are tied to the display's refreshes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Vsync {
    /// Not at all: a picture is taken at any time, as on X11.
    #[cfg(any(desktop_window, test))]
    Off,
    /// At most one picture is taken for each refresh, as on Wayland.
    #[cfg(any(desktop_window, test))]
    Throttled,
    /// Frames start only at refreshes, as in a browser.
    #[cfg(any(browser, test))]
    Callback,
}

impl Vsync {
    pub(super) fn starts_frames(self) -> bool {
        match self {
            #[cfg(any(desktop_window, test))]
            Self::Off | Self::Throttled => false,
            #[cfg(any(browser, test))]
            Self::Callback => true,
        }
    }

    pub(super) fn throttles(self) -> bool {
        match self {
            #[cfg(any(desktop_window, test))]
            Self::Off => false,
            #[cfg(any(desktop_window, test))]
            Self::Throttled => true,
            #[cfg(any(browser, test))]
            Self::Callback => true,
        }
    }

    /// The longest that a punctual frame takes, where that is not the period of `cap`.
    pub(super) fn budget(self, display: Rate, cap: Option<Rate>) -> Option<Duration> {
        match self {
            #[cfg(any(desktop_window, test))]
            Self::Off => None,
            #[cfg(any(desktop_window, test))]
            Self::Throttled => (refreshes_per_frame(display, cap) == 1).then(|| display.period()),
            #[cfg(any(browser, test))]
            Self::Callback => Some(display.time_of(refreshes_per_frame(display, cap))),
        }
    }
}

/// The most refreshes from one frame to the next under `cap`.
pub(super) fn refreshes_per_frame(display: Rate, cap: Option<Rate>) -> u64 {
    cap.map_or(1.0, |cap| (display.as_f64() / cap.as_f64()).ceil()) as u64
}
