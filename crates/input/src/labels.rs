//! What is printed on the keys.

use std::collections::BTreeMap;

use crate::Key;

/// The label of each [`Key`] in a keyboard layout, for hints and menus. A key that it knows nothing
/// about has its label on a US keyboard.
///
/// Labels differ between machines, so use them only to draw.
///
/// ```
/// use evenstep_input::{Key, KeyLabels};
///
/// let mut dvorak = KeyLabels::new();
/// dvorak.set(Key::KeyP, 'l');
/// assert_eq!(dvorak.get(Key::KeyP), "L");
/// assert_eq!(dvorak.get(Key::Escape), "Esc");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyLabels(BTreeMap<Key, String>);

impl KeyLabels {
    /// The labels of a US keyboard.
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// The key's label, such as `"W"`, `";"`, `"←"` or `"Space"`.
    pub fn get(&self, key: Key) -> &str {
        self.0.get(&key).map_or(us_label(key), String::as_str)
    }

    /// Labels a key with the character that it types with no modifier, as a capital.
    ///
    /// Only the keys of letters, digits and punctuation change, and not to a blank. A digit changes
    /// only to an ASCII letter or digit, since layouts such as AZERTY type their digits with Shift.
    pub fn set(&mut self, key: Key, character: char) {
        if let Some(label) = label(key, character) {
            self.0.insert(key, label);
        }
    }

    /// As [`set`](Self::set), for a layout that is known only from key presses. If the key has typed
    /// something else before, the layout has changed, and the other keys are forgotten.
    pub fn learn(&mut self, key: Key, character: char) {
        let Some(label) = label(key, character) else { return };
        if self.0.get(&key).is_some_and(|known| *known != label) {
            self.0.clear();
        }
        self.0.insert(key, label);
    }
}

/// Takes each key and its character, as [`KeyLabels::set`] does.
impl FromIterator<(Key, char)> for KeyLabels {
    fn from_iter<I: IntoIterator<Item = (Key, char)>>(keys: I) -> Self {
        let mut labels = Self::new();
        keys.into_iter().for_each(|(key, character)| labels.set(key, character));
        labels
    }
}

fn label(key: Key, character: char) -> Option<String> {
    let is_label = if (Key::Digit1..=Key::Digit0).contains(&key) {
        character.is_ascii_alphanumeric()
    } else {
        follows_layout(key) && !character.is_control() && !character.is_whitespace()
    };
    is_label.then(|| capital(character))
}

/// Whether it is a key of a letter or of punctuation.
fn follows_layout(key: Key) -> bool {
    (Key::KeyA..=Key::KeyZ).contains(&key)
        || (Key::Minus..=Key::Slash).contains(&key)
        || matches!(key, Key::IntlBackslash | Key::IntlRo | Key::IntlYen)
}

/// A letter with no capital of its own stays: that of `ß` is `SS`, and that of `ς` is another key's.
fn capital(character: char) -> String {
    let capital = character.to_uppercase().to_string();
    let is_its_own = capital.chars().flat_map(char::to_lowercase).eq([character]);
    if is_its_own { capital } else { character.into() }
}

fn us_label(key: Key) -> &'static str {
    let name = key.name();
    match key {
        Key::ArrowLeft => "←",
        Key::ArrowRight => "→",
        Key::ArrowUp => "↑",
        Key::ArrowDown => "↓",
        Key::Backquote => "`",
        Key::Backslash => "\\",
        Key::BracketLeft => "[",
        Key::BracketRight => "]",
        Key::Comma => ",",
        Key::Equal => "=",
        Key::Escape => "Esc",
        Key::Minus => "-",
        Key::Period => ".",
        Key::Quote => "'",
        Key::Semicolon => ";",
        Key::Slash => "/",
        _ => name.strip_prefix("Key").or(name.strip_prefix("Digit")).unwrap_or(name),
    }
}
