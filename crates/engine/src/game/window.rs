//! The part of the window that is the player's: its size, and whether it fills the screen.

/// What one tick or update has asked for.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct WindowRequests {
    pub(crate) fullscreen: Option<bool>,
    /// Applies after `fullscreen`.
    pub(crate) toggles_fullscreen: bool,
    pub(crate) scale: Option<u32>,
}

/// How the window really is. Only drawing may see it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct WindowState {
    pub(crate) scale: u32,
    pub(crate) is_fullscreen: bool,
}

impl WindowState {
    pub(crate) const HEADLESS: Self = Self { scale: 1, is_fullscreen: false };
}
