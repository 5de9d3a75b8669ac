use evenstep_input::{Bindings, Event, Input, Key, MouseButton, PadButton, ScriptWriter, Vec2};
use proptest::{collection::vec, prelude::*, sample};

use crate::{EVENT_KINDS, after, any_pad_event, bindings, every_event, seeded};

fn encoded(input: &Input) -> Vec<u8> {
    let mut bytes = Vec::new();
    input.encode(&mut bytes);
    bytes
}

fn any_event() -> impl Strategy<Value = Event> {
    let keys = sample::select(Key::ALL);
    let buttons = sample::select(&[MouseButton::Left, MouseButton::Forward]);
    let ids = sample::select(&[0, 1, 300, u64::MAX]);
    let coordinate = || prop_oneof![9 => -900.0_f32..900.0, 1 => proptest::num::f32::ANY];
    let parts = (keys, buttons, ids, coordinate(), coordinate(), any::<char>());
    (0..EVENT_KINDS, parts).prop_map(|(kind, (key, button, id, x, y, typed))| {
        every_event(key, button, id, Vec2::new(x, y), typed)[kind]
    })
}

fn any_input() -> impl Strategy<Value = Input> {
    let event = prop_oneof![2 => any_event(), 1 => any_pad_event()];
    vec((event, 0..14), 0..80).prop_map(|steps| {
        let (bindings, mut input) = (bindings(), Input::default());
        for (event, how) in steps {
            match how {
                0 => input.clear_edges(),
                1 | 2 => input.apply_quietly(&event),
                3 => bindings.resolve(&mut input),
                4 => input.push_message(&[7; 200][..input.text().len() * 50 % 200]),
                _ => input.apply(&event),
            }
        }
        input
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_snapshot_restores_the_whole_view(input in any_input()) {
        let mut bytes = vec![0xAA];
        input.encode(&mut bytes);
        prop_assert_eq!(Input::decode(&bytes[1..]), Ok(input));
    }

    #[test]
    fn damage_gives_an_error_or_a_valid_view(
        input in any_input(),
        changes in vec(any::<(sample::Index, u8)>(), 0..4),
        cut in any::<Option<sample::Index>>(),
    ) {
        let mut bytes = encoded(&input);
        prop_assume!(!bytes.is_empty());
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        let mut result = Ok(Input::default());
        let allocations = allocation_counter::measure(|| result = Input::decode(&bytes));
        if let Ok(read) = result {
            prop_assert!(allocations.count_total == 0 || read.messages().next().is_some());
            // It must end, whatever it makes of the view.
            ScriptWriter::default().add(0, &read);
            prop_assert_eq!(Input::decode(&encoded(&read)), Ok(read));
        }
    }

    #[test]
    fn any_section_gives_an_error_or_a_valid_view(
        tag in 1..12_u8,
        body in vec(prop_oneof![4 => 0..3_u8, 1 => any::<u8>()], 0..24),
    ) {
        if let Ok(read) = Input::decode(&[&[tag, body.len() as u8], &body[..]].concat()) {
            prop_assert_eq!(Input::decode(&encoded(&read)), Ok(read));
        }
    }
}

#[test]
fn the_layout_never_changes() {
    let input = after("down Space; tap ShiftLeft; click 1 2; wheel 1; text é; touch start 5 2 1");
    let (zero, one, two) = ([0; 4], [0, 0, 0x80, 0x3F], [0, 0, 0, 0x40]);
    let sections: [&[&[u8]]; 7] = [
        &[&[1, 9], &[0x2C, 1, 1, 0], &[0xE1, 0x01, 0, 1, 1]],
        &[&[2, 4], &[0, 0, 1, 1]],
        &[&[3, 8], &one, &two],
        &[&[4, 8], &zero, &one],
        &[&[5, 2], &[0xC3, 0xA9]],
        &[&[6, 18], &[5, 1], &two, &one, &two, &one],
        &[&[7, 37], &[1, 2, 1], &[7, 5], &two, &one, &two, &one, &one, &two, &one, &two],
    ];
    let bytes = sections.concat().concat();
    assert_eq!(encoded(&input), bytes);
    assert_eq!(Input::decode(&bytes), Ok(input));
    assert_eq!(encoded(&Input::default()), []);
}

#[test]
fn the_layout_of_pads_actions_and_messages_never_changes() {
    let mut input = after("pad 2 down South; pad 2 stick right -1 0.5; pad 2 trigger right 0.5");
    Bindings::new().with((2, "a"), PadButton::RightTrigger).resolve(&mut input);
    input.push_message(b"");
    input.push_message(b"hi");
    let sticks = [0, 0, 0, 0, 0, 0xFF, 0x80, 0];
    let sections: [&[&[u8]]; 3] = [
        &[&[8, 26], &[2, 1, 1, 0, 5], &sticks, &[0, 0, 0x80, 0], &[8, 0, 1, 1, 0, 7, 1, 1, 0]],
        &[&[9, 11], &[2, 0x2C, 0x29, 0x0C, 0xE4], &[5, 0], &[0x80, 0], &[0x80, 4]],
        &[&[10, 4], &[0], &[2, b'h', b'i']],
    ];
    let bytes = sections.concat().concat();
    assert_eq!(encoded(&input), bytes);
    assert!(Input::decode(&bytes).unwrap().messages().eq([&b""[..], b"hi"]));
}

#[test]
fn keys_and_sections_of_later_versions_are_skipped() {
    let bytes = [1, 9, 0x2C, 1, 1, 0, 0x80, 0x04, 1, 1, 0, 99, 2, 0xAB, 0xCD];
    assert_eq!(Input::decode(&bytes), Ok(after("down Space")));
}

#[test]
fn each_broken_rule_is_named() {
    let cases: [(&[u8], &str); 13] = [
        (&[1, 4, 0x2C, 1], "cut short"),
        (&[1, 0xFF, 0xFF, 0xFF, 0xFF, 0x7F], "cut short"),
        (&[0xFF; 12], "does not end"),
        (&[5, 1, b'a', 5, 1, b'b'], "out of order"),
        (&[1, 4, 0x2C, 2, 0, 0], "neither up nor down"),
        (&[3, 8, 0, 0, 0xC0, 0x7F, 0, 0, 0, 0], "not finite"),
        (&[3, 9, 0, 0, 0, 0, 0, 0, 0, 0, 0], "longer than"),
        (&[5, 1, 0xFF], "UTF-8"),
        (&[8, 10, 0, 0, 0, 0, 0, 4, 0, 1, 0, 0], "not at rest"),
        (&[8, 10, 0, 1, 0, 0, 0, 4, 6, 1, 0, 0], "disagrees with its button"),
        (&[8, 10, 0, 1, 0, 0, 4, 1, 1, 0, 0, 0], "axis is out of range"),
        (&[9, 10, 0, 0, 0, 0, 0, 4, 255, 0, 0, 0], "age is out of range"),
        (&[10, 2, 5, 0], "cut short"),
    ];
    for (bytes, cause) in cases {
        let message = Input::decode(bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{bytes:?}: {message}");
    }
}
