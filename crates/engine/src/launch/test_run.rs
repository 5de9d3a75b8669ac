//! A game that a test steps through.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::time::Duration;

use evenstep_input::{Action, Event, Key, MouseButton, PadEvent};
use evenstep_render::Image;
use evenstep_time::{Clock, ManualClock};
use glam::Vec2;

use super::{Build, HeadlessRun, Launch, Outputs};
use crate::game::{Error, Game, Rumble};
use crate::session::Report;

/// A game under test, from [`App::test`](crate::App::test): the real loop on a simulated clock, with
/// no window and no sleep. Time moves only in the `run_` methods, at 60 FPS unless the app or the
/// options chose another rate.
///
/// ```
/// use evenstep::prelude::*;
///
/// #[derive(Default)]
/// struct Walk {
///     x: f32,
/// }
///
/// impl Game for Walk {
///     fn tick(&mut self, tick: &mut Tick) {
///         self.x += tick.input().axis(Key::ArrowLeft, Key::ArrowRight);
///     }
///
///     fn draw(&self, canvas: &mut Canvas, _: &Frame) {
///         canvas.circle(vec2(self.x, 50.0), 4.0, Color::WHITE);
///     }
/// }
///
/// let mut run = App::new("Walk", 100, 100).test(|_| Walk::default())?;
/// run.press(Key::ArrowRight).run_for(Duration::from_secs(1));
/// assert_eq!(run.game().x, 60.0);
/// assert_eq!(run.screenshot().pixel(60, 50), Some(Color::WHITE));
/// # Ok::<(), evenstep::Error>(())
/// ```
pub struct TestRun<G> {
    run: HeadlessRun,
    outputs: Outputs,
    game: PhantomData<G>,
}

impl<G: Game> TestRun<G> {
    pub(super) fn new(launch: Launch, build: Build<'_>) -> Result<Self, Error> {
        if launch.options.realtime {
            return Err(Error::setting("a test runs on a simulated clock, so not in real time"));
        }
        let (run, outputs) = launch.simulate(build)?;
        Ok(Self { run, outputs, game: PhantomData })
    }

    /// The game.
    pub fn game(&self) -> &G {
        (self.run.driver.session.game() as &dyn Any)
            .downcast_ref()
            .expect("the game was built as a `G`")
    }

    /// The game, to set up a situation. Its history keeps the change, in a keyframe, and a
    /// recording does not. To change a replay after going back in it, take it over.
    pub fn game_mut(&mut self) -> &mut G {
        let game: &mut dyn Any = self.run.driver.session.game_mut();
        game.downcast_mut().expect("the game was built as a `G`")
    }

    /// Holds a key down, until it is released.
    pub fn press(&mut self, key: Key) -> &mut Self {
        self.send(Event::KeyDown(key))
    }

    /// Lets a key go.
    pub fn release(&mut self, key: Key) -> &mut Self {
        self.send(Event::KeyUp(key))
    }

    /// Presses a key and lets it go at once.
    pub fn tap(&mut self, key: Key) -> &mut Self {
        self.press(key).release(key)
    }

    /// Moves the mouse to a logical position, and clicks the left button.
    pub fn click(&mut self, position: Vec2) -> &mut Self {
        self.send(Event::PointerMove(position));
        self.send(Event::ButtonDown(MouseButton::Left)).send(Event::ButtonUp(MouseButton::Left))
    }

    /// Has a pad do something. That connects it too.
    pub fn pad(&mut self, pad: u8, event: PadEvent) -> &mut Self {
        self.send(Event::Pad { pad, event })
    }

    /// Sends the next tick a message, as [`Inbox::send`](crate::Inbox::send) does.
    ///
    /// # Panics
    /// If that would fail.
    #[track_caller]
    pub fn message(&mut self, message: &[u8]) -> &mut Self {
        self.run.driver.inbox.send(message).expect("the message was not taken");
        self
    }

    /// Sends any input. The next tick and the next update see it.
    pub fn send(&mut self, event: Event) -> &mut Self {
        self.act(Action::Input(event))
    }

    /// Does what a script's line can, such as hiding the window.
    pub fn act(&mut self, action: Action) -> &mut Self {
        self.run.driver.session.act(action);
        self
    }

    /// Runs this many frames, or fewer if the run ends.
    pub fn run_frames(&mut self, frames: u64) -> &mut Self {
        let mut left = 0..frames;
        self.run_while(|_| left.next().is_some())
    }

    /// Runs frames until this much more real time has passed.
    pub fn run_for(&mut self, time: Duration) -> &mut Self {
        let end = self.clock().now().saturating_add(time);
        // A nanosecond short is the rounding of frames, not another frame.
        self.run_while(|run| run.clock().now() + Duration::from_nanos(1) < end)
    }

    /// Runs whole frames until at least this many more ticks have run, whether or not the game rewinds
    /// them. It gives up after 5 s of pause.
    pub fn run_ticks(&mut self, ticks: u64) -> &mut Self {
        let end = self.run.driver.session.ticks_played().saturating_add(ticks);
        self.run.host.reset_stuck_timer();
        self.run_while(|Self { run, .. }| {
            run.driver.session.ticks_played() < end && run.host.why_stuck(&run.driver).is_none()
        })
    }

    /// Runs frames until `done` is true of the game, but for no longer than `limit`. Returns whether
    /// it does.
    #[must_use]
    pub fn run_until(&mut self, limit: Duration, mut done: impl FnMut(&G) -> bool) -> bool {
        let end = self.clock().now().saturating_add(limit);
        self.run_while(|run| !done(run.game()) && run.clock().now() < end);
        done(self.game())
    }

    /// Runs one frame of just this length, such as a stall.
    pub fn run_frame_of(&mut self, length: Duration) -> &mut Self {
        self.run.frame_of(length);
        self
    }

    /// Takes the game back by this many ticks, or as far as its history goes.
    ///
    /// # Errors
    /// As [`seek`](Self::seek).
    pub fn rewind(&mut self, ticks: u64) -> Result<&mut Self, Error> {
        let session = &self.run.driver.session;
        self.seek(session.ticks().saturating_sub(ticks).max(session.first_tick()))
    }

    /// Makes the game as it was, or will be, just before the tick of this number. No time passes.
    ///
    /// In a replay that can be any tick of the recording. In a live run it can be any that has run; the
    /// later ones stay within reach until the next frame starts a new future.
    ///
    /// # Errors
    /// If the tick is out of reach, the run has ended or fails on the way, or the game would have to go
    /// back without [`App::with_rewind`](crate::App::with_rewind).
    pub fn seek(&mut self, tick: u64) -> Result<&mut Self, Error> {
        self.run.driver.session.seek(tick)?;
        self.run.driver.finish_seek();
        self.run.driver.session.result().map(|()| self)
    }

    /// Ends a replay where it is, and goes on with the test's own input. A live run stays as it is.
    pub fn take_over(&mut self) -> &mut Self {
        let session = &mut self.run.driver.session;
        session.take_over().unwrap_or_else(|error| session.fail(error));
        self
    }

    fn run_while(&mut self, mut condition: impl FnMut(&Self) -> bool) -> &mut Self {
        while !self.is_over() && condition(self) {
            self.run.frame();
        }
        self
    }

    /// The simulated clock. Give the game a clone and advance it there, to stand for slow work.
    pub fn clock(&self) -> &ManualClock {
        self.run.host.clock()
    }

    /// Whether the run has ended: by a stop, a limit, the end of a recording or an error.
    pub fn is_over(&self) -> bool {
        self.run.driver.session.is_over()
    }

    /// Draws the game as it is now, at its logical size, or at the scale that the options give.
    pub fn screenshot(&mut self) -> Image {
        self.run.driver.render_image(self.outputs.viewport)
    }

    /// Draws the game as a window of this many physical pixels would show it: scaled, with bars.
    ///
    /// # Errors
    /// If a side is over 16,384.
    pub fn screenshot_at(&mut self, width: u32, height: u32) -> Result<Image, Error> {
        let viewport = self.run.driver.session.viewport().with_physical_size(width, height);
        Ok(self.run.driver.render_image(viewport.map_err(Error::setting)?))
    }

    /// The sounds that have been started, in order. Ticks that were skipped over or run again start none.
    #[cfg(feature = "sound")]
    pub fn sounds(&self) -> &[evenstep_audio::StartedSound] {
        self.run.driver.session.soundtrack().log()
    }

    /// The rumbles that have been asked for, in order.
    pub fn rumbles(&self) -> &[Rumble] {
        self.run.driver.destinations.rumbles.as_deref().unwrap_or_default()
    }

    /// What this run has last stored under that name. A test writes no file.
    pub fn stored(&self, name: &str) -> Option<&[u8]> {
        self.run.driver.destinations.saves.memory.as_ref()?.get(name).map(Vec::as_slice)
    }

    /// The report so far.
    pub fn report(&self) -> Report {
        self.run.driver.session.report()
    }

    /// Ends the run, and completes the files that the options asked for.
    ///
    /// # Errors
    /// If a replay diverged, a self-check failed, or a file could not be read or written.
    pub fn finish(mut self) -> Result<Report, Error> {
        self.run.finish_export();
        self.outputs.save_screenshot(&mut self.run.driver);
        self.outputs.finish(&mut self.run.driver, None)
    }
}

impl<G> fmt::Debug for TestRun<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let session = &self.run.driver.session;
        f.debug_struct("TestRun")
            .field("ticks", &session.ticks())
            .field("status", session.status())
            .finish_non_exhaustive()
    }
}
