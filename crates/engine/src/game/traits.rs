//! What a game implements.

use std::any::Any;
use std::fmt::Display;

use evenstep_render::Canvas;

use super::{Checksum, Error, ErrorKind, Fields, Frame, Tick, Update};

/// A game: its rules and its drawing, and nothing about loops, clocks or windows.
///
/// Each frame calls [`tick`](Self::tick) any number of times, then [`update`](Self::update) once,
/// then [`draw`](Self::draw) if anything uses the pixels.
///
/// ```
/// use evenstep::prelude::*;
///
/// #[derive(Default)]
/// struct Drift {
///     x: Interpolated<f32>,
/// }
///
/// impl Game for Drift {
///     fn tick(&mut self, tick: &mut Tick) {
///         self.x.set(tick.number(), self.x.get() + 60.0 * tick.dt());
///     }
///
///     fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
///         canvas.circle(vec2(self.x.at(frame.moment()), 90.0), 8.0, Color::WHITE);
///     }
///
///     fn checksum(&self, sum: &mut Checksum) {
///         sum.add(self.x.get());
///     }
/// }
/// ```
#[allow(unused_variables, reason = "the names show in the docs")]
pub trait Game: Any {
    /// One step of the simulation. It sees its number, its dt and its own input, and no clock, so
    /// with a fixed step the same input gives the same ticks on every machine.
    ///
    /// The standard library's `sin`, `cos`, `atan2` and `powf` differ between platforms, so keep
    /// them out of it. `sqrt` is safe, and so is all of `Vec2`: `Vec2::from_angle(a)` is the cosine
    /// and sine of `a`, and `to_angle` is the way back.
    ///
    /// If a step can fail, as one of physics can, see [`Control::fail`](crate::Control::fail).
    fn tick(&mut self, tick: &mut Tick<'_>);

    /// Runs once a frame, also while paused: the place for buttons and menus. What it changes is
    /// recorded, but follows the frame rate, and so can differ between machines.
    fn update(&mut self, update: &mut Update<'_>) {}

    /// Draws the game, in logical pixels, on a canvas that starts out black.
    fn draw(&self, canvas: &mut Canvas, frame: &Frame<'_>) {}

    /// Adds the state that matters to `sum`. A replay then names the first tick that differs, and
    /// the report has the last checksum. A game that adds nothing has no checksum.
    fn checksum(&self, sum: &mut Checksum) {}

    /// Adds the game's own fields to the report.
    fn report(&self, fields: &mut Fields) {}
}

/// What a function that builds a game may return: the game, or a `Result` of it.
pub trait IntoGame: sealed::Sealed {
    /// The game's type.
    type Game: Game;

    #[doc(hidden)]
    fn into_game(self) -> Result<Self::Game, Error>;
}

impl<G: Game> IntoGame for G {
    type Game = G;

    fn into_game(self) -> Result<G, Error> {
        Ok(self)
    }
}

impl<G: Game, E: Display> IntoGame for Result<G, E> {
    type Game = G;

    fn into_game(self) -> Result<G, Error> {
        self.map_err(|error| Error::new(ErrorKind::Game, format!("cannot build the game: {error}")))
    }
}

mod sealed {
    pub trait Sealed {}
    impl<G: super::Game> Sealed for G {}
    impl<G: super::Game, E> Sealed for Result<G, E> {}
}
