//! Which modifiers make a key a shortcut, which types nothing. winit gives its text all the same.

use winit::keyboard::ModifiersState;

/// The systems differ in what Alt does.
#[derive(Clone, Copy, Debug)]
pub(super) enum Platform {
    /// Control with Alt stands for AltGr.
    Windows,
    /// Alt is Option, which types.
    MacOs,
    /// AltGr is a modifier of its own, which winit does not report.
    Unix,
}

impl Platform {
    pub(super) const CURRENT: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::Unix
    };

    pub(super) fn is_shortcut(self, modifiers: ModifiersState) -> bool {
        let (control, alt) = (modifiers.control_key(), modifiers.alt_key());
        modifiers.super_key()
            || match self {
                Self::Windows => control != alt,
                Self::MacOs => control,
                Self::Unix => control || alt,
            }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shift_altgr_and_option_type_and_other_modifiers_do_not() {
        use ModifiersState as Held;
        let platforms = [Platform::Windows, Platform::MacOs, Platform::Unix];
        for (held, types) in [
            (Held::empty(), [true, true, true]),
            (Held::CONTROL, [false, false, false]),
            (Held::SUPER, [false, false, false]),
            (Held::ALT, [false, true, false]),
            (Held::CONTROL | Held::ALT, [true, false, false]),
            (Held::CONTROL | Held::ALT | Held::SUPER, [false, false, false]),
        ] {
            for held in [held, held | Held::SHIFT] {
                assert_eq!(platforms.map(|it| !it.is_shortcut(held)), types, "{held:?}");
            }
        }
    }
}
