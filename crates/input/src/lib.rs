//! Keys, pointer, touch and gamepads, latched per tick; actions that a player can rebind; and input
//! scripts. Positions are logical pixels, and y points down.
//!
//! A frame may run no tick or several, so "pressed this frame" either loses a press or repeats
//! it. An [`Input`] instead collects [`Event`]s until someone has looked: feed it with
//! [`Input::apply`], let one tick read it, then call [`Input::clear_edges`]. Keep one `Input` for
//! each reader, such as one for ticks and one for menus.
//!
//! ```
//! use evenstep_input::{Event, Input, Key};
//!
//! let mut input = Input::default();
//! input.apply(&Event::KeyDown(Key::Space));
//! input.apply(&Event::KeyUp(Key::Space));
//!
//! // The tap was shorter than a tick, and the next tick sees it all the same.
//! assert!(input.pressed(Key::Space) && !input.held(Key::Space));
//! input.clear_edges();
//! assert!(!input.pressed(Key::Space));
//! ```
//!
//! [`Input::pointer`] treats the left button and a finger alike, [`Input::encode`] stores a view
//! for replay or the network, and a [`Script`] plays events from a text file. [`KeyLabels`] names
//! the keys as the user's layout does.
//!
//! [`Input::pad`] reads a gamepad, whose events should pass a [`DeadZone`] first. [`Bindings`] turn
//! every device into named actions, which [`Input::action`] reads. [`Input::push_message`] lets a
//! program's own events travel with the rest.

mod action;
mod axis;
mod bindings;
mod button_state;
mod error;
mod event;
mod input;
mod key;
mod labels;
mod message;
mod pad;
mod pointer;
mod script;
mod snapshot;
mod suggest;
mod text_file;
mod touch;
mod varint;

pub use action::{ActionId, ActionName, ActionState};
pub use bindings::{Binding, Bindings, Direction, TouchArea};
pub use error::Error;
pub use event::{Event, MouseButton};
pub use glam::{self, Vec2};
pub use input::Input;
pub use key::Key;
pub use labels::KeyLabels;
pub use pad::{DeadZone, Pad, PadButton, PadEvent, Side};
pub use pointer::{Click, Pointer};
pub use script::{Action, Script, ScriptPlayer, ScriptWriter};
#[doc(hidden)]
pub use text_file::decode_text;
pub use touch::Touch;
