//! What drawing sees.

use std::time::Duration;

use evenstep_input::{ActionName, Bindings, Key, KeyLabels};
use evenstep_loop::Ledger;
use evenstep_time::{FrameStats, Moment, Rate, Speed};
use glam::Vec2;

use super::Error;
use super::position::Position;
use super::status::Status;
use super::window::WindowState;

/// What [`Game::draw`](crate::Game::draw) sees. Timing statistics, key labels, bindings and the window's
/// state are here and nowhere else, so they cannot leak into the simulation.
#[derive(Debug)]
pub struct Frame<'a> {
    pub(crate) position: &'a Position,
    pub(crate) status: &'a Status,
    pub(crate) stats: &'a FrameStats,
    pub(crate) key_labels: &'a KeyLabels,
    pub(crate) bindings: &'a Bindings,
    pub(crate) save_error: Option<&'a Error>,
    pub(crate) window: WindowState,
    pub(crate) size: Vec2,
    pub(crate) pointer: Option<Vec2>,
}

impl Frame<'_> {
    /// The point in game time to draw: give it to `Interpolated::at`, or to `extrapolated`.
    pub fn moment(&self) -> Moment {
        let moment = self.position.moment();
        if self.tick_rate().is_some() { moment } else { moment.at_present() }
    }

    /// How far to blend from the state before the last tick (0) to the state after it (1).
    pub fn alpha(&self) -> f32 {
        self.moment().alpha()
    }

    /// The game time of the [`moment`](Self::moment), since the run began. It follows pauses and
    /// speed, moves between ticks too, and goes back only in a rewind. Use it for animation that needs no
    /// state, such as a sprite's frames or a blinking prompt.
    pub fn time(&self) -> Duration {
        self.position.time()
    }

    /// How many ticks have run, less those that rewinds undid.
    pub fn ticks(&self) -> u64 {
        self.position.ticks()
    }

    /// Whether time has just gone back. The game's own state cannot tell, since it goes back too, so
    /// use this to draw an effect.
    pub fn is_rewinding(&self) -> bool {
        self.position.is_rewinding()
    }

    /// The app's logical size, in pixels.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// How many whole times the logical size fits in the window or the page's canvas as it is now, and
    /// at least 1. Like [`Control::set_window_scale`](crate::Control::set_window_scale), it counts in
    /// the desktop's pixels, of which a dense monitor has fewer than its own. With no window it is 1.
    pub fn window_scale(&self) -> u32 {
        self.window.scale
    }

    /// Whether the window fills the screen now, whoever made it so.
    pub fn is_fullscreen(&self) -> bool {
        self.window.is_fullscreen
    }

    /// Where the mouse or the first finger is, in logical pixels, as of this frame. That is up to a
    /// tick newer than any tick has seen, so draw a cursor or a dragged thing here.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }

    /// Whether the loop is paused, for any reason.
    pub fn is_paused(&self) -> bool {
        self.status.settings.paused
    }

    /// Game seconds per real second.
    pub fn speed(&self) -> Speed {
        self.status.settings.speed
    }

    /// The rate of fixed ticks, or `None` if the step is not fixed.
    pub fn tick_rate(&self) -> Option<Rate> {
        self.status.settings.tick_rate
    }

    /// The most frames a second, or `None` if there is no cap.
    pub fn frame_cap(&self) -> Option<Rate> {
        self.status.settings.frame_cap
    }

    /// Where all the time so far has gone. Its pending time is the accumulator.
    pub fn ledger(&self) -> &Ledger {
        &self.status.ledger
    }

    /// Frames per second, frame times and their history.
    pub fn stats(&self) -> &FrameStats {
        self.stats
    }

    /// What is printed on a key in the user's layout: on a Dvorak keyboard, `KeyP` is `"L"`. It is
    /// the US label where the layout is not known, as in a headless run.
    pub fn key_label(&self, key: Key) -> &str {
        self.key_labels.get(key)
    }

    /// Every [`key_label`](Self::key_label), for the keycaps of buttons and other controls.
    pub fn key_labels(&self) -> &KeyLabels {
        self.key_labels
    }

    /// What the actions are bound to now, for hints and an options menu.
    pub fn bindings(&self) -> &Bindings {
        self.bindings
    }

    /// What does an action, for a hint or a menu, such as `"Space / Pad South"`: its
    /// [`Bindings::label`] in the user's layout.
    pub fn action_label<'a>(&self, action: impl Into<ActionName<'a>>) -> String {
        self.bindings.label(action, self.key_labels)
    }

    /// Why a [store](crate::Control::store) failed, until one of the same name succeeds. Show it to the
    /// player.
    pub fn save_error(&self) -> Option<&Error> {
        self.save_error
    }
}
