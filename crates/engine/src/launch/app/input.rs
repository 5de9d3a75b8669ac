//! An app's settings for what its game takes in.

use evenstep_input::{Bindings, DeadZone};

use super::App;
use crate::game::Error;
use crate::host::Inbox;

/// Actions, pads and messages.
impl App {
    /// Names the game's actions, and says what they are bound to until the player
    /// [rebinds](crate::Control::rebind) them. Touch controls are drawn once a finger is used.
    ///
    /// ```
    /// use evenstep::input::{Bindings, PadButton, PadEvent};
    /// use evenstep::prelude::*;
    ///
    /// struct Jumps(u32);
    ///
    /// impl Game for Jumps {
    ///     fn tick(&mut self, tick: &mut Tick) {
    ///         self.0 += u32::from(tick.input().action("jump").pressed());
    ///     }
    /// }
    ///
    /// let bindings = Bindings::new().with("jump", Key::Space).with("jump", PadButton::South);
    /// let mut run = App::new("Jumps", 8, 8).with_bindings(bindings).test(|_| Jumps(0))?;
    /// run.tap(Key::Space).run_ticks(1).pad(0, PadEvent::Down(PadButton::South)).run_ticks(9);
    /// assert_eq!(run.game().0, 2);
    /// # Ok::<(), evenstep::Error>(())
    /// ```
    pub fn with_bindings(mut self, bindings: Bindings) -> Self {
        if let Err(error) = bindings.check() {
            self.first_error.get_or_insert(Error::setting(error));
        }
        Self { bindings, ..self }
    }

    /// How far a stick or a trigger moves before it counts, from 0 to 0.5. The default is 0.15.
    pub fn with_dead_zone(mut self, size: f32) -> Self {
        match DeadZone::new(size) {
            Ok(dead_zone) => self.dead_zone = dead_zone,
            Err(error) => _ = self.first_error.get_or_insert(Error::setting(error)),
        }
        self
    }

    /// A way to send the game's ticks events of the program's own, from any thread.
    pub fn inbox(&self) -> Inbox {
        self.inbox.clone()
    }
}
