//! The keyboard layout under X11, from the XKB extension. winit keeps its own copy private, and
//! takes all the events of its connection, so this has another.

use std::{iter, mem};

use evenstep_input::KeyLabels;
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::PhysicalKey;
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::platform::x11::ActiveEventLoopExtX11;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::xkb::{
    self, ConnectionExt, EventType, GetMapRequest, KeySymMap, MapPart, SelectEventsAux,
    SelectEventsAuxStateNotify, StatePart,
};
use x11rb::rust_connection::RustConnection;

use crate::host::window::keys::key;

/// An X keycode is the kernel's scancode plus this.
const KEYCODE_OFFSET: u32 = 8;
/// The keysym `dead_grave`, and the accents of it and the dead keys that follow it.
const FIRST_DEAD_KEYSYM: u32 = 0xfe50;
const ACCENTS: [char; 13] = ['`', '´', '^', '~', '¯', '˘', '˙', '¨', '˚', '˝', 'ˇ', '¸', '˛'];

pub(super) struct LayoutWatcher {
    connection: RustConnection,
    is_first_poll: bool,
}

impl LayoutWatcher {
    /// `None` under Wayland, and if the server refuses.
    pub(super) fn new(event_loop: &ActiveEventLoop) -> Option<Self> {
        if !event_loop.is_x11() {
            return None;
        }
        let (connection, _screen) = RustConnection::connect(None).ok()?;
        connection.xkb_use_extension(1, 0).ok()?.reply().ok().filter(|reply| reply.supported)?;
        // A keymap holds up to four layouts, which XKB calls groups.
        let group = StatePart::GROUP_STATE;
        let state = SelectEventsAuxStateNotify { affect_state: group, state_details: group };
        let details = SelectEventsAux::new().state_notify(state);
        let (events, map) =
            (EventType::NEW_KEYBOARD_NOTIFY | EventType::MAP_NOTIFY, MapPart::KEY_SYMS);
        let none = EventType::default();
        connection
            .xkb_select_events(keyboard(), none, events, map, map, &details)
            .ok()?
            .check()
            .ok()?;
        Some(Self { connection, is_first_poll: true })
    }

    /// The labels, the first time and after each change. Only then does it wait for the server.
    pub(super) fn poll(&mut self) -> Option<KeyLabels> {
        let changes = iter::from_fn(|| self.connection.poll_for_event().ok()?).count();
        if mem::take(&mut self.is_first_poll) || changes > 0 { self.read() } else { None }
    }

    fn read(&self) -> Option<KeyLabels> {
        let request = GetMapRequest {
            device_spec: keyboard(),
            full: MapPart::KEY_SYMS,
            ..Default::default()
        };
        let map = self.connection.send_trait_request_with_reply(request).ok()?;
        let group = self.connection.xkb_get_state(keyboard()).ok()?.reply().ok()?.group.into();
        let map = map.reply().ok()?;
        let entry = |(keycode, keysyms): (u32, KeySymMap)| {
            let key = key(PhysicalKey::from_scancode(keycode.checked_sub(KEYCODE_OFFSET)?))?;
            Some((key, character(unshifted(&keysyms, group)?)?))
        };
        Some((map.first_key_sym.into()..).zip(map.map.syms_rtrn?).filter_map(entry).collect())
    }
}

fn keyboard() -> xkb::DeviceSpec {
    xkb::ID::USE_CORE_KBD.into()
}

/// A key has a row of keysyms for each of its groups. If it has too few, they wrap around.
fn unshifted(key: &KeySymMap, group: u8) -> Option<u32> {
    let row = group.checked_rem(key.group_info & 0x0f)?;
    key.syms.get(usize::from(row) * usize::from(key.width)).copied()
}

/// NUL if the keysym is not a character.
#[allow(unsafe_code, reason = "a call into libxkbcommon")]
fn character(keysym: u32) -> Option<char> {
    if let Some(&accent) = ACCENTS.get(keysym.wrapping_sub(FIRST_DEAD_KEYSYM) as usize) {
        return Some(accent);
    }
    let library = xkbcommon_dl::xkbcommon_option()?;
    // SAFETY: it looks up a number in a table, and any number is allowed.
    char::from_u32(unsafe { (library.xkb_keysym_to_utf32)(keysym) })
}
