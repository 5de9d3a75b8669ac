//! What a game can ask of the world outside it.

use std::time::Duration;

use evenstep_input::{ActionName, Binding};

use super::{Control, Error, Saves};

/// Something that going back in time does not undo, and that running a tick again must not repeat.
#[derive(Debug)]
pub(crate) enum SideEffect {
    /// With no bytes, the save is removed.
    Store(String, Option<Vec<u8>>),
    Rumble(Rumble),
    Dump,
    Rebind {
        player: u8,
        action: String,
        binding: Binding,
        swaps: bool,
    },
    ResetBindings,
}

/// What [`Control::rumble`] asked for.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Rumble {
    /// The pad's number.
    pub pad: u8,
    /// The strength of the heavy, slow motor, from 0 to 1.
    pub strong: f32,
    /// That of the light, fast one.
    pub weak: f32,
    /// How long it lasts.
    pub duration: Duration,
}

/// The longest that a browser allows.
const MAX_RUMBLE: Duration = Duration::from_secs(5);

/// Side effects. A rewind does not undo them, and a tick that is run again does not repeat them.
impl Control {
    /// Keeps these bytes for the next run's [`Setup::load`](crate::Setup::load). They are written on
    /// another thread, whole or not at all; [`Frame::save_error`](crate::Frame::save_error) tells of a
    /// failure. Replays and tests write nothing.
    ///
    /// # Errors
    /// Unless the name is 1 to 64 of `a` to `z`, `0` to `9`, `-`, `_` and `.`, and there are at most
    /// 4 MiB. That is the same in every run.
    pub fn store(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<(), Error> {
        let bytes = bytes.into();
        Saves::check(name, bytes.len())?;
        self.side_effects.push(SideEffect::Store(name.to_owned(), Some(bytes)));
        Ok(())
    }

    /// Removes a save, if there is one.
    ///
    /// # Errors
    /// As [`store`](Self::store).
    pub fn remove_save(&mut self, name: &str) -> Result<(), Error> {
        Saves::check(name, 0)?;
        self.side_effects.push(SideEffect::Store(name.to_owned(), None));
        Ok(())
    }

    /// Runs a pad's two motors at these strengths, from 0 to 1, for up to 5 s of real time. It replaces
    /// that pad's last rumble. A replay does not rumble.
    pub fn rumble(&mut self, pad: u8, strong: f32, weak: f32, duration: Duration) {
        let [strong, weak] = [strong, weak].map(|it| if it > 0.0 { it.min(1.0) } else { 0.0 });
        let duration = duration.min(MAX_RUMBLE);
        self.side_effects.push(SideEffect::Rumble(Rumble { pad, strong, weak, duration }));
    }

    /// Has the [flight recorder](crate::App::with_flight_recorder) write a dump, as its key does, if it
    /// is on. It takes one such request a second.
    pub fn request_dump(&mut self) {
        self.side_effects.push(SideEffect::Dump);
    }

    /// Binds an action to this, in place of its other bindings on the same device. The player's choices
    /// are kept in the save `bindings`. An action that the app does not have fails the run.
    pub fn rebind<'a>(&mut self, action: impl Into<ActionName<'a>>, binding: impl Into<Binding>) {
        self.request_binding(action.into(), binding.into(), false);
    }

    /// The same, but an action that had this binding gets the one that it replaces, so that no key does
    /// two jobs.
    pub fn rebind_swapping<'a>(
        &mut self,
        action: impl Into<ActionName<'a>>,
        binding: impl Into<Binding>,
    ) {
        self.request_binding(action.into(), binding.into(), true);
    }

    fn request_binding(&mut self, action: ActionName<'_>, binding: Binding, swaps: bool) {
        let (player, action) = (action.player(), action.name().to_owned());
        self.side_effects.push(SideEffect::Rebind { player, action, binding, swaps });
    }

    /// Goes back to the bindings that the app was given.
    pub fn reset_bindings(&mut self) {
        self.side_effects.push(SideEffect::ResetBindings);
    }
}
