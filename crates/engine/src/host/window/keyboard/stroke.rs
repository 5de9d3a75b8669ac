//! What a key's press or release means to a game.

use evenstep_input::Event;
use winit::event::ElementState;
use winit::keyboard::PhysicalKey;

use crate::host::window::keys::key;

/// What we use of winit's key event, which a test cannot build.
#[derive(Clone, Copy)]
pub(super) struct KeyStroke<'a> {
    pub(super) key: PhysicalKey,
    pub(super) state: ElementState,
    pub(super) repeat: bool,
    /// Made up by winit for a key that was down when the focus came or went.
    pub(super) synthetic: bool,
    pub(super) text: &'a str,
}

impl KeyStroke<'_> {
    /// A repeat types but does not press. A synthetic press does neither: it was meant for
    /// another window, as the Tab of Alt-Tab is.
    pub(super) fn events(self) -> impl Iterator<Item = Event> {
        let key = key(self.key);
        let (edge, text) = match self.state {
            ElementState::Released => (key.map(Event::KeyUp), ""),
            ElementState::Pressed if self.synthetic => (None, ""),
            ElementState::Pressed if self.repeat => (None, self.text),
            ElementState::Pressed => (key.map(Event::KeyDown), self.text),
        };
        edge.into_iter().chain(text.chars().map(Event::Text))
    }
}

#[cfg(test)]
mod tests {
    use evenstep_input::Key;
    use winit::keyboard::KeyCode;

    use super::*;

    #[test]
    fn only_a_real_first_press_is_a_key_down() {
        let (key, state) = (KeyCode::KeyQ.into(), ElementState::Pressed);
        let press = KeyStroke { key, state, repeat: false, synthetic: false, text: "a" };
        let events = |stroke: KeyStroke| stroke.events().collect::<Vec<_>>();
        assert_eq!(events(press), [Event::KeyDown(Key::KeyQ), Event::Text('a')]);
        assert_eq!(events(KeyStroke { repeat: true, ..press }), [Event::Text('a')]);
        assert_eq!(events(KeyStroke { synthetic: true, ..press }), []);
        let release = KeyStroke { state: ElementState::Released, synthetic: true, ..press };
        assert_eq!(events(release), [Event::KeyUp(Key::KeyQ)]);
    }
}
