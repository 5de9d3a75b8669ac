//! The keyboard layout on Windows, where each thread has its own.

#![allow(unsafe_code, reason = "calls into Windows")]

use std::ops::RangeInclusive;

use evenstep_input::KeyLabels;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetKeyboardLayout, HKL, MAPVK_VSC_TO_VK, MapVirtualKeyExW, ToUnicodeEx,
};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::PhysicalKey;
use winit::platform::scancode::PhysicalKeyExtScancode;

use crate::host::window::keys::key;

/// Those with no prefix, which include every key that a layout can change.
const SCANCODES: RangeInclusive<u32> = 0x01..=0x7f;
/// Has `ToUnicodeEx` leave a pending dead key as it is. Since Windows 10, version 1607.
const KEEP_KEYBOARD_STATE: u32 = 1 << 2;

pub(super) struct LayoutWatcher {
    last: Option<HKL>,
}

impl LayoutWatcher {
    pub(super) fn new(_: &ActiveEventLoop) -> Option<Self> {
        Some(Self { last: None })
    }

    /// The labels, the first time and after each change.
    pub(super) fn poll(&mut self) -> Option<KeyLabels> {
        // SAFETY: it takes no pointer, and 0 is this thread.
        let layout = unsafe { GetKeyboardLayout(0) };
        let entry = |scancode| {
            Some((key(PhysicalKey::from_scancode(scancode))?, character(scancode, layout)?))
        };
        (self.last.replace(layout) != Some(layout)).then(|| SCANCODES.filter_map(entry).collect())
    }
}

/// What a key types with no modifier, or a dead key's accent. `MAPVK_VK_TO_CHAR` would give a Latin
/// letter for the letter keys of every script.
fn character(scancode: u32, layout: HKL) -> Option<char> {
    let (no_keys, mut text) = ([0; 256], [0; 8]);
    // SAFETY: the layout is the system's, the state has the 256 bytes that are read, and the length
    // is that of `text`.
    let length = unsafe {
        let virtual_key = MapVirtualKeyExW(scancode, MAPVK_VSC_TO_VK, layout);
        let (state, out, capacity) = (no_keys.as_ptr(), text.as_mut_ptr(), text.len() as i32);
        ToUnicodeEx(virtual_key, scancode, state, out, capacity, KEEP_KEYBOARD_STATE, layout)
    };
    // A dead key gives -1.
    char::from_u32(text[0].into()).filter(|_| matches!(length, 1 | -1))
}
