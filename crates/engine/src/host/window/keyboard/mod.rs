//! The keyboard: its modifiers, its layout, and its events as ours.

#[cfg_attr(all(unix, not(target_vendor = "apple")), path = "layout/x11.rs")]
#[cfg_attr(windows, path = "layout/windows.rs")]
#[cfg_attr(not(any(windows, all(unix, not(target_vendor = "apple")))), path = "layout/other.rs")]
mod layout;
mod shortcut;
mod stroke;

use evenstep_input::Action;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::ModifiersState;
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::keys::key;
use crate::session::Session;

use layout::LayoutWatcher;
use shortcut::Platform;
use stroke::KeyStroke;

pub(super) struct Keyboard {
    modifiers: ModifiersState,
    /// `None` where the system does not tell the layout, which is then learnt from presses.
    layout: Option<LayoutWatcher>,
}

impl Keyboard {
    pub(super) fn new(event_loop: &ActiveEventLoop) -> Self {
        Self { modifiers: ModifiersState::empty(), layout: LayoutWatcher::new(event_loop) }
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
                if self.layout.is_none() {
                    learn_label(session, event);
                }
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

    /// Looks for a change of layout, which no event of winit's tells.
    pub(super) fn follow_layout(&mut self, session: &mut Session) {
        if let Some(labels) = self.layout.as_mut().and_then(LayoutWatcher::poll) {
            *session.key_labels() = labels;
        }
    }
}

fn learn_label(session: &mut Session, event: &KeyEvent) {
    let character = event.key_without_modifiers().to_text().and_then(|text| text.parse().ok());
    if let Some((key, character)) = key(event.physical_key).zip(character) {
        session.key_labels().learn(key, character);
    }
}
