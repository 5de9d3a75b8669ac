//! What a game can ask of the loop and the window.

use std::fmt::Display;

use evenstep_time::{Rate, Speed};

use super::error::{Error, ErrorKind, convert_setting};
use super::side_effect::SideEffect;
use super::window::WindowRequests;

/// What a game can ask of the loop, the window, its saves and its pads, from a tick or an update.
///
/// Requests take effect when that call returns. One that makes no sense then, such as a pause
/// while paused, does nothing; a rate or speed out of range is ignored, with one warning. A replay
/// ignores those for the loop, since their effects are in the recording.
///
/// ```
/// use evenstep::prelude::*;
///
/// fn fast_forward(update: &mut Update) {
///     let speed = if update.input().held(Key::Tab) { 4 } else { 1 };
///     update.control().set_speed(speed);
/// }
/// ```
#[derive(Debug)]
pub struct Control {
    pub(crate) requests: Vec<Request>,
    /// The ticks to go back by, once the requests have been applied.
    pub(crate) rewind: Option<u64>,
    pub(crate) side_effects: Vec<SideEffect>,
    pub(crate) window: WindowSettings,
    pub(crate) window_requests: WindowRequests,
    pub(crate) failure: Option<Error>,
    /// The first rate or speed that was out of range. Only that one gets a warning.
    first_invalid: Option<Error>,
}

/// Something asked of the loop.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Request {
    Pause,
    Resume,
    TogglePause,
    Step,
    Stop,
    Speed(Speed),
    TimeScale(Speed),
    TickRate(Rate),
    FrameCap(FrameCap),
}

/// The last of each setting that the game has asked for. These go back in time with it, whereas the
/// speed and the pause are the user's.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct GameSettings {
    pub(crate) time_scale: Option<Speed>,
    pub(crate) tick_rate: Option<Rate>,
    pub(crate) frame_cap: Option<FrameCap>,
}

impl GameSettings {
    pub(crate) fn note(&mut self, request: Request) {
        match request {
            Request::TimeScale(scale) => self.time_scale = Some(scale),
            Request::TickRate(rate) => self.tick_rate = Some(rate),
            Request::FrameCap(cap) => self.frame_cap = Some(cap),
            _ => {}
        }
    }
}

/// What limits the frame rate.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum FrameCap {
    Display,
    At(Rate),
    Uncapped,
}

impl FrameCap {
    pub(crate) fn rate(self, display: Rate) -> Option<Rate> {
        match self {
            Self::Display => Some(display),
            Self::At(rate) => Some(rate),
            Self::Uncapped => None,
        }
    }
}

/// How the game wants its window. A host compares it with what it last applied.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct WindowSettings {
    pub(crate) title: String,
    pub(crate) fullscreen: bool,
    pub(crate) cursor_visible: bool,
}

impl Control {
    pub(crate) fn new(window: WindowSettings) -> Self {
        Self {
            requests: Vec::new(),
            rewind: None,
            side_effects: Vec::new(),
            window,
            window_requests: WindowRequests::default(),
            failure: None,
            first_invalid: None,
        }
    }

    /// Pauses on the user's behalf. No further tick runs, not even in this frame.
    pub fn pause(&mut self) {
        self.requests.push(Request::Pause);
    }

    /// Ends the user's pause. A hidden window can still keep the loop paused.
    pub fn resume(&mut self) {
        self.requests.push(Request::Resume);
    }

    /// Ends the user's pause if there is one, and otherwise starts one.
    pub fn toggle_pause(&mut self) {
        self.requests.push(Request::TogglePause);
    }

    /// While paused, runs one tick in the next frame.
    pub fn step(&mut self) {
        self.requests.push(Request::Step);
    }

    /// Takes the game back by this many ticks, or as far as its history goes, and plays on from there.
    /// It needs [`App::with_rewind`](crate::App::with_rewind), and without that fails the run.
    ///
    /// The whole game goes back, with the time scale, the rates and the title that it had asked for.
    /// From a tick, that tick counts too: `rewind(2)` in each tick runs time backwards at its usual
    /// speed, whatever the frame rate.
    pub fn rewind(&mut self, ticks: u64) {
        self.rewind = Some(self.rewind.unwrap_or(0).saturating_add(ticks));
    }

    /// Ends the run after this frame. No further tick runs.
    pub fn stop(&mut self) {
        self.requests.push(Request::Stop);
    }

    /// Ends the run as [`stop`](Self::stop) does, but with an error of the kind
    /// [`ErrorKind::Game`]. Put a tick's work in a method that returns a `Result`, and hand its
    /// error over here.
    pub fn fail(&mut self, error: impl Display) {
        let error = Error::new(ErrorKind::Game, format_args!("the game failed: {error}"));
        self.failure.get_or_insert(error);
        self.stop();
    }

    /// Sets the game seconds per real second, such as `4` or `0.25`. Fixed ticks keep their dt.
    ///
    /// This is the user's speed, which `--speed` and the standard keys set too. For an effect of the
    /// game's own, use [`set_time_scale`](Self::set_time_scale).
    pub fn set_speed(&mut self, speed: impl TryInto<Speed, Error: Into<evenstep_time::Error>>) {
        self.request("speed", speed, Request::Speed);
    }

    /// Slows the game down or speeds it up, as for slow motion. The scale multiplies the user's speed,
    /// so going back to 1 restores that. At 0 no tick runs, so only an update can end it.
    pub fn set_time_scale(
        &mut self,
        scale: impl TryInto<Speed, Error: Into<evenstep_time::Error>>,
    ) {
        self.request("time scale", scale, Request::TimeScale);
    }

    /// Runs fixed ticks at this rate from now on.
    pub fn set_tick_rate(&mut self, rate: impl TryInto<Rate, Error: Into<evenstep_time::Error>>) {
        self.request("tick rate", rate, Request::TickRate);
    }

    /// Caps the frames a second.
    pub fn set_frame_cap(&mut self, rate: impl TryInto<Rate, Error: Into<evenstep_time::Error>>) {
        self.request("frame cap", rate, |rate| Request::FrameCap(FrameCap::At(rate)));
    }

    /// Draws frames as fast as the machine can. A simulated clock goes back to its first rate.
    pub fn lift_frame_cap(&mut self) {
        self.requests.push(Request::FrameCap(FrameCap::Uncapped));
    }

    /// Caps the frames at the display's rate, as they are by default.
    pub fn follow_display(&mut self) {
        self.requests.push(Request::FrameCap(FrameCap::Display));
    }

    /// Sets the window's title.
    pub fn set_title(&mut self, title: &str) {
        title.clone_into(&mut self.window.title);
    }

    /// Fills the screen, or goes back to a window.
    ///
    /// That is the player's setting, so a rewind does not undo it. To ask for the same in every tick
    /// or update counts once, and leaves the player free to change it.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.window_requests.fullscreen = Some(fullscreen);
        self.window_requests.toggles_fullscreen = false;
    }

    /// Leaves fullscreen if the window is in it, and otherwise enters it. This suits a menu, since only
    /// drawing knows [which it is](crate::Frame::is_fullscreen).
    pub fn toggle_fullscreen(&mut self) {
        self.window_requests.toggles_fullscreen ^= true;
    }

    /// Makes the window this multiple of the logical size, or the largest that fits its monitor, and at
    /// least 1. In fullscreen it waits until that is left. It does nothing on a web page.
    ///
    /// It is the player's setting, as [fullscreen](Self::set_fullscreen) is.
    /// [`Frame::window_scale`](crate::Frame::window_scale) tells what came of it.
    pub fn set_window_scale(&mut self, scale: u32) {
        self.window_requests.scale = Some(scale);
    }

    /// Shows or hides the mouse cursor while it is over the window.
    pub fn set_cursor_visible(&mut self, visible: bool) {
        self.window.cursor_visible = visible;
    }

    fn request<T>(
        &mut self,
        setting: &str,
        value: impl TryInto<T, Error: Into<evenstep_time::Error>>,
        request: impl FnOnce(T) -> Request,
    ) {
        let is_first = self.first_invalid.is_none();
        self.requests.extend(convert_setting(setting, value, &mut self.first_invalid).map(request));
        if let Some(error) = self.first_invalid.as_ref().filter(|_| is_first) {
            tracing::warn!(target: crate::TARGET, %error, "request ignored");
        }
    }
}
