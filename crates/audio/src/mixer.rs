//! Mixing in real time: a jitter buffer between the game's frames and the device's blocks.
//!
//! ```text
//! game time  ──────────────┬───────────────┬─────────┬────────▶
//!                      playhead          shown    horizon
//!                          └ a frame and a ┘└ under a┘
//!                             margin           tick
//! ```
//!
//! The next frame's ticks begin no earlier than the time that this one shows, so the playhead should
//! reach that just after the next frame has come. If a frame is late, the playhead goes back for its
//! cues and later hurries on. Voices that are sounding play on evenly through both.

use std::fmt;

use crate::renderer::Renderer;
use crate::{Batch, Error, Sample, millis};

/// How long before it is needed a frame should come.
const MARGIN: f64 = millis(3);
/// More slack than the margin and this is skipped. Less is trimmed away.
const MAX_EXCESS: f64 = millis(6);
/// The most by which the playhead is trimmed: 2 cents, and ten times the drift of a sound card.
const MAX_TRIM: f64 = 0.001;
/// Voices play on for this long past the last tick while a frame is slow. It is over the loop's clamp.
const GRACE: f64 = millis(300);
/// The slack is watched for this long before it is given up. Jitter that recurs lengthens that.
const MIN_WINDOW: f64 = millis(250);
const MAX_WINDOW: f64 = millis(8000);
/// A frame that is later than this is a stall, and not worth delaying every sound for.
const MAX_JITTER: f64 = millis(20);
/// A batch of more game time than this means that the device has stood still.
const MAX_BACKLOG: f64 = millis(1000);

/// Mixes a soundtrack in real time, for a device of your own: give it each frame's [`Batch`], and have
/// it fill the device's buffers. It finds the least delay at which every cue comes in time.
pub struct Mixer {
    renderer: Renderer,
    /// Of the last batch.
    horizon: f64,
    shown: f64,
    speed: f64,
    is_running: bool,
    /// Where the playhead stops, unless another batch comes.
    limit: f64,
    trim: f64,
    /// Whether the playhead waits for the next tick.
    is_held: bool,
    /// How many more samples it waits, now that the tick has come.
    to_wait: usize,
    /// How much game time is still to be skipped.
    to_skip: f64,
    /// Whether the playhead is known to be where it should.
    is_settled: bool,
    window: Window,
    /// In our samples: how long windows are, and how long ago a frame was late.
    window_length: f64,
    since_late: f64,
}

/// What has been seen since the delay was last adjusted, in our samples.
struct Window {
    age: f64,
    frames: u32,
    least_slack: f64,
}

impl Window {
    const NEW: Self = Self { age: 0.0, frames: 0, least_slack: f64::INFINITY };
}

impl Default for Mixer {
    fn default() -> Self {
        Self::new()
    }
}

impl Mixer {
    /// One that is silent until the first tick.
    pub fn new() -> Self {
        Self {
            renderer: Renderer::new(),
            horizon: 0.0,
            shown: 0.0,
            speed: 1.0,
            is_running: false,
            limit: 0.0,
            trim: 0.0,
            is_held: true,
            to_wait: 0,
            to_skip: 0.0,
            is_settled: false,
            window: Window::NEW,
            window_length: MIN_WINDOW,
            since_late: f64::INFINITY,
        }
    }

    /// Takes a frame's cues. Call it as soon as the frame has run, or just before the next
    /// [`mix`](Self::mix).
    pub fn receive(&mut self, batch: Batch) {
        let (horizon, shown) = (batch.horizon as f64, batch.shown);
        self.limit = if batch.is_running {
            horizon + GRACE * batch.speed
        } else {
            batch.last_tick_end().max(shown)
        };
        self.speed = batch.speed;
        self.renderer.set_speed(self.speed * (1.0 + self.trim));
        batch.cues.into_iter().for_each(|cue| self.renderer.receive(cue));

        let has_ticks = horizon > self.horizon;
        let moves = has_ticks || (batch.is_running && shown > self.shown);
        if (moves && self.is_held) || (has_ticks && self.renderer.playhead > self.horizon) {
            self.go_back();
        } else if self.is_running && shown > self.shown {
            let slack = (self.shown - self.renderer.playhead) / self.speed + self.to_wait as f64;
            self.window.least_slack = self.window.least_slack.min(slack);
            self.window.frames += 1;
        }
        self.horizon = horizon;
        self.shown = shown;
        self.is_running = batch.is_running;
        if shown - self.renderer.playhead > MAX_BACKLOG * self.speed {
            self.drop_backlog();
        }
    }

    /// Fills `out` with the next samples, at [`SAMPLE_RATE`](crate::SAMPLE_RATE).
    pub fn mix(&mut self, out: &mut [Sample]) {
        let (waiting, out) = out.split_at_mut(self.to_wait.min(out.len()));
        self.renderer.render(waiting, true);
        self.to_wait -= waiting.len();

        let length = out.len() as f64;
        let room = if self.is_held { 0 } else { self.renderer.samples_until(self.limit) };
        let (playing, held) = out.split_at_mut(room.min(out.len()));
        self.renderer.render(playing, false);
        self.renderer.render(held, true);
        self.is_held |= !held.is_empty();
        if !self.is_held {
            self.adjust(length);
        }
    }

    /// The damage that a streamed sound has met since the last call, if any.
    pub fn take_error(&mut self) -> Option<Error> {
        self.renderer.error.take()
    }

    /// Skips all that has been received and not mixed.
    pub(crate) fn drop_backlog(&mut self) {
        self.renderer.seek(self.shown.max(self.renderer.playhead));
        self.renderer.drop_menu_sounds();
        self.is_held = true;
    }

    /// Puts the playhead before the ticks that have just come.
    fn go_back(&mut self) {
        let goal = self.shown - MARGIN * self.speed;
        if self.is_running {
            let is_jitter = self.renderer.playhead - self.horizon <= MAX_JITTER * self.speed;
            let recurs = is_jitter && self.since_late < 2.0 * MAX_WINDOW;
            self.window_length =
                if recurs { (2.0 * self.window_length).min(MAX_WINDOW) } else { MIN_WINDOW };
            self.since_late = if self.horizon > 0.0 { 0.0 } else { f64::INFINITY };
        }
        if self.is_held && self.renderer.playhead < self.horizon + self.speed {
            // After a pause all is in its place, and only has to start at the right time.
            self.to_wait = ((self.renderer.playhead - goal) / self.speed) as usize;
        } else {
            self.renderer.playhead = goal;
        }
        self.is_settled = false;
        self.is_held = false;
        self.to_skip = 0.0;
        self.window = Window::NEW;
    }

    /// Lowers the delay, after `length` more samples.
    fn adjust(&mut self, length: f64) {
        self.since_late += length;
        if self.to_skip > 0.0 {
            // At twice the speed, cues are closer together, and do not come in a burst.
            let skip = self.to_skip.min(length * self.speed);
            self.renderer.playhead += skip;
            self.to_skip -= skip;
            self.window = Window::NEW;
            return;
        }
        self.renderer.align(self.is_settled);
        self.window.age += length;
        if self.window.age < self.window_length || self.window.frames < 3 {
            return;
        }
        let excess = self.window.least_slack - MARGIN;
        self.is_settled = excess <= MAX_EXCESS;
        if !self.is_settled {
            self.to_skip = excess * self.speed;
        } else {
            self.trim = (excess / self.window.age).clamp(-MAX_TRIM, MAX_TRIM);
        }
        if self.since_late > 2.0 * MAX_WINDOW {
            self.window_length = MIN_WINDOW;
        }
        self.window = Window::NEW;
    }
}

impl fmt::Debug for Mixer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mixer")
            .field("playhead", &self.renderer.playhead)
            .field("horizon", &self.horizon)
            .field("is_held", &self.is_held)
            .finish_non_exhaustive()
    }
}
