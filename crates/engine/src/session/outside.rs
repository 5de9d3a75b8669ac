//! The game's dealings with the world: messages in; sounds, saves, rumble and bindings out.
//!
//! Every side effect passes through here, and only from a tick or an update that runs for the first time.

use std::mem;

use evenstep_audio::Soundtrack;
use evenstep_input::{Binding, Bindings};

use super::Session;
use super::controls::Controls;
use crate::game::{Error, ErrorKind, SideEffect};
use crate::sink::Effect;

impl Session {
    /// Gives the next tick a message. A replay has its own.
    pub(crate) fn push_message(&mut self, message: &[u8]) {
        self.source.live_mut().into_iter().for_each(|live| live.push_message(message));
    }

    /// The messages that no tick has seen yet.
    pub(crate) fn waiting_messages(&mut self) -> impl Iterator<Item = &[u8]> {
        self.source.live_mut().into_iter().flat_map(|live| live.waiting_messages())
    }

    pub(crate) fn soundtrack(&self) -> &Soundtrack {
        &self.sim.soundtrack
    }

    #[cold]
    pub(super) fn apply_side_effects(&mut self) {
        for side_effect in mem::take(&mut self.sim.control.side_effects) {
            match side_effect {
                SideEffect::Store(name, bytes) => self.emit(Effect::Store(name, bytes)),
                SideEffect::Rumble(rumble) => self.emit(Effect::Rumble(rumble)),
                SideEffect::Dump => self.emit(Effect::Dump),
                SideEffect::Rebind { player, action, binding, swaps } => {
                    let rebind = if swaps { Bindings::rebind_swapping } else { Bindings::rebind };
                    match rebind(&mut self.controls.bindings, (player, action.as_str()), binding) {
                        Ok(()) => self.keep_bindings(Some(binding)),
                        Err(cause) => {
                            self.fail(Error::new(
                                ErrorKind::Game,
                                format!("cannot rebind: {cause}"),
                            ));
                        }
                    }
                }
                SideEffect::ResetBindings => {
                    self.controls.bindings.clone_from(&self.controls.defaults);
                    self.keep_bindings(None);
                }
            }
        }
    }

    fn keep_bindings(&mut self, chosen: Option<Binding>) {
        let Controls { defaults, bindings, .. } = &self.controls;
        self.source.live_mut().into_iter().for_each(|live| live.rebind(bindings, chosen));
        let text = (bindings != defaults).then(|| bindings.to_text(defaults).into_bytes());
        self.emit(Effect::Store(Controls::SAVE.to_owned(), text));
    }

    fn emit(&mut self, effect: Effect) {
        if self.source.is_live() && self.run_up_to.is_none() {
            self.effects.push(effect);
        }
    }
}
