//! Keys as a layout labels them.

use evenstep_input::{Key, KeyLabels};

#[test]
fn an_unknown_layout_has_us_labels() {
    let labels = KeyLabels::new();
    let keys = [Key::KeyW, Key::Digit0, Key::Semicolon, Key::ArrowUp, Key::Space, Key::F6];
    assert_eq!(keys.map(|key| labels.get(key)), ["W", "0", ";", "↑", "Space", "F6"]);
}

#[test]
fn a_label_is_what_the_keycap_would_show() {
    for (key, character, expected) in [
        (Key::KeyQ, 'a', "A"),
        (Key::KeyQ, 'A', "A"),
        (Key::KeyZ, ';', ";"),
        (Key::Semicolon, 'ö', "Ö"),
        (Key::KeyP, 'з', "З"),
        (Key::IntlBackslash, '<', "<"),
        (Key::Minus, 'ß', "ß"),
        (Key::KeyW, 'ς', "ς"),
        (Key::Digit2, 'é', "2"),
        (Key::Digit7, 'p', "P"),
        (Key::KeyA, '\0', "A"),
        (Key::KeyA, '\u{a0}', "A"),
        (Key::Space, '_', "Space"),
        (Key::Numpad1, '1', "Numpad1"),
    ] {
        assert_eq!(KeyLabels::from_iter([(key, character)]).get(key), expected);
    }
}

#[test]
fn a_press_that_contradicts_an_earlier_one_starts_a_new_layout() {
    let mut labels = KeyLabels::new();
    for (key, character) in [(Key::KeyP, 'l'), (Key::KeyS, 'o'), (Key::KeyS, 'O')] {
        labels.learn(key, character);
    }
    assert_eq!([labels.get(Key::KeyP), labels.get(Key::KeyS)], ["L", "O"]);
    labels.learn(Key::KeyS, 'r');
    assert_eq!([labels.get(Key::KeyP), labels.get(Key::KeyS)], ["P", "R"]);
}
