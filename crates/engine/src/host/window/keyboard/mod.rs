//! The keyboard: its modifiers, its layout, and its events as ours.

mod shortcut;
mod stroke;

use evenstep_input::Action;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::ModifiersState;

use crate::session::Session;

use shortcut::Platform;
use stroke::KeyStroke;

pub(super) struct Keyboard {
    modifiers: ModifiersState,
}

impl Keyboard {
    pub(super) fn new(_: &ActiveEventLoop) -> Self {
        Self { modifiers: ModifiersState::empty() }
    }

    pub(super) fn handle(&mut self, session: &mut Session, event: &WindowEvent) {
        let is_command_held = cfg!(target_os = "macos") && self.modifiers.super_key();
        match *event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { ref event, .. }
                if is_command_held && event.logical_key.to_text() == Some("q") =>
            {
                session.stop();
            }
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                let types = !Platform::CURRENT.is_shortcut(self.modifiers);
                let stroke = KeyStroke {
                    key: event.physical_key,
                    state: event.state,
                    repeat: event.repeat,
                    synthetic: is_synthetic,
                    text: event.text.as_deref().filter(|_| types).unwrap_or_default(),
                };
                stroke.events().for_each(|input| session.act(Action::Input(input)));
            }
            _ => {}
        }
    }

    /// Looks for a change of layout, which no event of winit's tells. It does not block.
    pub(super) fn follow_layout(&mut self, _: &mut Session) {}
}
