use std::fmt;

use arrayvec::ArrayString;
use glam::Vec2;

use crate::{
    Event, Key, MouseButton, Pointer, Touch,
    action::ActionStates,
    button_state::{ButtonState, EdgeMode},
    pad::Pads,
    pointer::MAX_CLICKS,
    touch::{MAX_TOUCHES, Touches},
};

/// One reader's view of the input: what is held now, and what has happened since
/// [`clear_edges`](Self::clear_edges). It allocates only for messages.
///
/// ```
/// use evenstep_input::{Event, Input, Key};
///
/// let mut input = Input::default();
/// input.apply(&Event::KeyDown(Key::ArrowLeft));
/// assert_eq!(input.axis(Key::ArrowLeft, Key::ArrowRight), -1.0);
/// ```
#[derive(PartialEq)]
pub struct Input {
    pub(crate) keys: [ButtonState; Key::TABLE_LEN],
    pub(crate) buttons: [ButtonState; MouseButton::TABLE_LEN],
    pub(crate) mouse: Option<Vec2>,
    pub(crate) wheel: Vec2,
    pub(crate) text: ArrayString<{ Input::MAX_TEXT_BYTES }>,
    pub(crate) touches: Touches,
    pub(crate) pointer: Pointer,
    pub(crate) pads: Pads,
    pub(crate) actions: ActionStates,
    /// Each message's length as a varint, and then its bytes.
    pub(crate) messages: Vec<u8>,
}

impl Clone for Input {
    fn clone(&self) -> Input {
        Input {
            touches: self.touches.clone(),
            pointer: self.pointer.clone(),
            pads: self.pads.clone(),
            actions: self.actions.clone(),
            messages: self.messages.clone(),
            ..*self
        }
    }

    /// Reuses the messages' memory, and copies only the used part of each list.
    fn clone_from(&mut self, source: &Input) {
        let Input { keys, buttons, mouse, wheel, text, touches, pointer, pads, actions, messages } =
            source;
        self.keys = *keys;
        self.buttons = *buttons;
        self.mouse = *mouse;
        self.wheel = *wheel;
        self.text.clone_from(text);
        self.touches.0.clone_from(&touches.0);
        self.pointer.clone_from(pointer);
        self.pads.0.clone_from(&pads.0);
        self.actions.0.clone_from(&actions.0);
        self.messages.clone_from(messages);
    }
}

impl Default for Input {
    fn default() -> Input {
        Input {
            keys: [ButtonState::default(); Key::TABLE_LEN],
            buttons: Default::default(),
            mouse: None,
            wheel: Vec2::ZERO,
            text: ArrayString::new(),
            touches: Touches::default(),
            pointer: Pointer::default(),
            pads: Pads::default(),
            actions: ActionStates::default(),
            messages: Vec::new(),
        }
    }
}

impl Input {
    /// The most text that one view holds, in bytes: a sentence from an input method, with room to
    /// spare. What is typed beyond it is dropped.
    pub const MAX_TEXT_BYTES: usize = 256;
    /// The most touches that one view holds, 16: two hands, and some that have just lifted.
    pub const MAX_TOUCHES: usize = MAX_TOUCHES;
    /// The most [clicks](Pointer::clicks) that one view holds, 8: a second of fast clicking.
    pub const MAX_CLICKS: usize = MAX_CLICKS;

    /// Applies an event.
    pub fn apply(&mut self, event: &Event) {
        self.apply_with(event, EdgeMode::Record);
    }

    /// Tracks what is held and where things are, but adds no edge, click, text or wheel. Use it
    /// while the reader is paused: a tap is then not buffered, and a released key does not stick.
    pub fn apply_quietly(&mut self, event: &Event) {
        self.apply_with(event, EdgeMode::Ignore);
    }

    /// Forgets the edges, clicks, text, wheel and messages, once the reader has seen them. Each
    /// action's last press becomes one tick older, so call it after every look.
    pub fn clear_edges(&mut self) {
        self.keys.iter_mut().for_each(ButtonState::clear_edges);
        self.buttons.iter_mut().for_each(ButtonState::clear_edges);
        self.wheel = Vec2::ZERO;
        self.text.clear();
        self.touches.clear_edges();
        self.pointer.clear_edges();
        self.pads.clear_edges();
        self.actions.clear_edges();
        self.messages.clear();
    }

    /// Whether the key is down now.
    pub fn held(&self, key: Key) -> bool {
        self.keys[key as usize].held
    }

    /// Whether the key went down since the edges were cleared, even if it is up again.
    pub fn pressed(&self, key: Key) -> bool {
        self.press_count(key) > 0
    }

    /// Whether the key came up since the edges were cleared, even if it is down again.
    pub fn released(&self, key: Key) -> bool {
        self.release_count(key) > 0
    }

    /// How often the key went down since the edges were cleared, up to 255.
    pub fn press_count(&self, key: Key) -> u32 {
        self.keys[key as usize].presses.into()
    }

    /// How often the key came up since the edges were cleared, up to 255.
    pub fn release_count(&self, key: Key) -> u32 {
        self.keys[key as usize].releases.into()
    }

    /// -1 while only `negative` is held, 1 while only `positive` is, and otherwise 0.
    pub fn axis(&self, negative: Key, positive: Key) -> f32 {
        f32::from(i8::from(self.held(positive)) - i8::from(self.held(negative)))
    }

    /// The keys that are down now.
    pub fn held_keys(&self) -> impl Iterator<Item = Key> {
        Key::ALL.iter().copied().filter(|&key| self.held(key))
    }

    /// The keys that went down since the edges were cleared: for "press any key", and rebinding.
    pub fn pressed_keys(&self) -> impl Iterator<Item = Key> {
        Key::ALL.iter().copied().filter(|&key| self.pressed(key))
    }

    /// Whether the button is down now.
    pub fn button_held(&self, button: MouseButton) -> bool {
        self.buttons[button as usize].held
    }

    /// Whether the button went down since the edges were cleared.
    pub fn button_pressed(&self, button: MouseButton) -> bool {
        self.button_press_count(button) > 0
    }

    /// Whether the button came up since the edges were cleared.
    pub fn button_released(&self, button: MouseButton) -> bool {
        self.button_release_count(button) > 0
    }

    /// How often the button went down since the edges were cleared, up to 255.
    pub fn button_press_count(&self, button: MouseButton) -> u32 {
        self.buttons[button as usize].presses.into()
    }

    /// How often the button came up since the edges were cleared, up to 255.
    pub fn button_release_count(&self, button: MouseButton) -> u32 {
        self.buttons[button as usize].releases.into()
    }

    /// Where the mouse is, if it is over the window or dragging. It may lie outside the scene.
    pub fn mouse_position(&self) -> Option<Vec2> {
        self.mouse
    }

    /// The notches scrolled since the edges were cleared; positive is right and down.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// What was typed since the edges were cleared, in the user's layout and with repeats.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The fingers that are down or have just lifted, oldest first.
    pub fn touches(&self) -> &[Touch] {
        &self.touches.0
    }

    /// The left button and the first finger, as one.
    pub fn pointer(&self) -> &Pointer {
        &self.pointer
    }

    fn apply_with(&mut self, event: &Event, edges: EdgeMode) {
        match *event {
            Event::KeyDown(key) => _ = self.keys[key as usize].set(true, edges),
            Event::KeyUp(key) => _ = self.keys[key as usize].set(false, edges),
            Event::PointerMove(position) if position.is_finite() => self.move_mouse(Some(position)),
            Event::PointerLeave if !self.buttons.iter().any(|b| b.held) => self.move_mouse(None),
            Event::ButtonDown(button) => {
                if self.buttons[button as usize].set(true, edges) && button == MouseButton::Left {
                    self.pointer.press(None, self.mouse, edges);
                }
            }
            Event::ButtonUp(button) => {
                if self.buttons[button as usize].set(false, edges) && button == MouseButton::Left {
                    self.pointer.release(None, edges);
                }
            }
            Event::Wheel(notches)
                if edges == EdgeMode::Record && (self.wheel + notches).is_finite() =>
            {
                self.wheel += notches;
            }
            Event::Text(typed) if edges == EdgeMode::Record && !typed.is_control() => {
                _ = self.text.try_push(typed);
            }
            Event::TouchStart { id, position } if position.is_finite() => {
                if self.touches.start(id, position, edges) {
                    self.pointer.press(Some(id), Some(position), edges);
                }
            }
            Event::TouchMove { id, position } => self.move_touch(id, position),
            Event::TouchEnd { id, position } => {
                self.move_touch(id, position);
                self.touches.end(|finger| finger == id, false, edges);
                self.pointer.release(Some(id), edges);
            }
            Event::TouchCancel { id } => {
                self.touches.end(|finger| finger == id, true, edges);
                self.pointer.cancel(Some(id), edges);
            }
            Event::FocusLost => {
                for state in self.keys.iter_mut().chain(&mut self.buttons) {
                    state.set(false, edges);
                }
                self.touches.end(|_| true, true, edges);
                self.pointer.cancel(self.pointer.finger, edges);
                self.pads.release_all(edges);
            }
            Event::Pad { pad, event } => self.pads.apply(pad, event, edges),
            // These failed their guards above.
            Event::PointerMove(_)
            | Event::PointerLeave
            | Event::Wheel(_)
            | Event::Text(_)
            | Event::TouchStart { .. } => {}
        }
    }

    fn move_mouse(&mut self, position: Option<Vec2>) {
        self.mouse = position;
        self.pointer.move_to(None, position);
    }

    fn move_touch(&mut self, id: u64, position: Vec2) {
        if position.is_finite() {
            self.touches.move_to(id, position);
            self.pointer.move_to(Some(id), Some(position));
        }
    }
}

/// Lists only the keys that are in use.
impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys = Key::ALL.iter().map(|&key| (key, self.keys[key as usize]));
        let keys: Vec<_> = keys.filter(|(_, state)| !state.is_idle()).collect();
        f.debug_struct("Input")
            .field("keys", &keys)
            .field("buttons", &self.buttons)
            .field("mouse", &self.mouse)
            .field("wheel", &self.wheel)
            .field("text", &self.text)
            .field("touches", &self.touches())
            .field("pointer", &self.pointer)
            .field("pads", &self.pads.0)
            .field("actions", &self.actions.0)
            .field("messages", &self.messages().collect::<Vec<_>>())
            .finish()
    }
}
