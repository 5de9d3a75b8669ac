use evenstep_input::Key;
use winit::keyboard::{KeyCode, PhysicalKey};

/// Our key for winit's, if we have one. Both use the W3C names, but for `Meta`.
pub(super) fn key(physical: PhysicalKey) -> Option<Key> {
    let PhysicalKey::Code(code) = physical else { return None };
    macro_rules! same_names {
        ($($name:ident)*) => {
            match code {
                $(KeyCode::$name => Some(Key::$name),)*
                KeyCode::SuperLeft => Some(Key::MetaLeft),
                KeyCode::SuperRight => Some(Key::MetaRight),
                _ => None,
            }
        };
    }
    same_names! {
        KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR
        KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7
        Digit8 Digit9 Digit0 Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight
        Backslash Semicolon Quote Backquote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9
        F10 F11 F12 PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown ArrowRight
        ArrowLeft ArrowDown ArrowUp NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd
        NumpadEnter Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 Numpad0
        NumpadDecimal IntlBackslash ContextMenu NumpadEqual F13 F14 F15 F16 F17 F18 F19 F20 F21 F22
        F23 F24 NumpadComma IntlRo KanaMode IntlYen Convert NonConvert Lang1 Lang2 ControlLeft
        ShiftLeft AltLeft ControlRight ShiftRight AltRight
    }
}
