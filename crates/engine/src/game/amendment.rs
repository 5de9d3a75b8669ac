//! What a game carries into its own past.

use std::any::{self, Any, TypeId};
use std::fmt;
use std::panic::AssertUnwindSafe;

use super::{Game, Tick};

type Change = dyn Fn(&mut dyn Any) + Send + Sync;

/// A change that a tick has asked for, to the game as it was. It is not recorded: in a replay, the same
/// tick asks again.
pub(crate) struct Amendment(AssertUnwindSafe<Box<Change>>);

impl Amendment {
    pub(crate) fn apply(&self, game: &mut dyn Game) {
        (self.0)(game);
    }
}

impl fmt::Debug for Amendment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Amendment")
    }
}

impl Tick<'_> {
    /// [Rewinds](crate::Control::rewind), and then changes the game as it was: for what time does not
    /// touch, such as a key that stays in the hand, a rewind meter or the player's options.
    ///
    /// `change` runs again whenever the game passes that point, so it must depend only on what it has
    /// captured; the self-check does not test that. A later rewind past that point undoes it, unless that
    /// one makes the change again. Calls in one tick add their ticks, and only the last `change` is made.
    /// With 0 ticks nothing happens, and if `G` is not the game's type the run fails.
    ///
    /// ```
    /// use evenstep::prelude::*;
    ///
    /// #[derive(Clone)]
    /// struct Hourglass {
    ///     sand: u32,
    /// }
    ///
    /// impl Game for Hourglass {
    ///     fn tick(&mut self, tick: &mut Tick) {
    ///         if tick.input().held(Key::KeyR) && self.sand > 0 {
    ///             let sand = self.sand - 1;
    ///             tick.rewind_then(2, move |past: &mut Self| past.sand = sand);
    ///         }
    ///     }
    /// }
    ///
    /// let mut run = App::new("Sand", 8, 8).with_rewind::<Hourglass>().test(|_| Hourglass { sand: 30 })?;
    /// run.run_frames(100).press(Key::KeyR).run_frames(30);
    /// assert_eq!((run.report().ticks, run.game().sand), (70, 0));
    /// # Ok::<(), evenstep::Error>(())
    /// ```
    pub fn rewind_then<G: Game>(
        &mut self,
        ticks: u64,
        change: impl Fn(&mut G) + Send + Sync + 'static,
    ) {
        if self.game_type != TypeId::of::<G>() {
            let name = any::type_name::<G>();
            self.control
                .fail(format_args!("`rewind_then` changes a `{name}`, which is not the game"));
        } else if ticks > 0 {
            self.control.rewind(ticks);
            let erased =
                move |game: &mut dyn Any| game.downcast_mut().into_iter().for_each(&change);
            *self.amendment = Some(Amendment(AssertUnwindSafe(Box::new(erased))));
        }
    }
}
