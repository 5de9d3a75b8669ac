use std::{iter, time::Duration};

use evenstep_input::{Action, Error, Event, Key, MouseButton, Script, Vec2};
use proptest::prelude::*;

use crate::{after, events, seeded};

const SAMPLE: &str = "# café\n0t down ArrowRight\n30t tap Space # jump\n1.5s up d\n2000ms hide\n\
    7t quietly pad 1 stick left 1 -0.5\n8t pad 0 tap DPadUp\n";

fn parse(text: &str) -> Script {
    Script::parse(text.as_bytes()).unwrap()
}

#[test]
fn lines_fall_due_by_time_then_in_file_order() {
    let mut player = parse("2s quit\n5t show\n100ms blur\n0.1s focus\n3t hide").into_player();
    let tenth = Duration::from_millis(100);
    assert_eq!((player.due_tick(), player.due_time()), (Some(3), Some(tenth)));
    assert_eq!(player.next_at_time(tenth - Duration::from_nanos(1)), None);
    let due: Vec<_> = iter::from_fn(|| player.next_at_time(tenth)).collect();
    assert_eq!(due, [Action::Blur, Action::Focus]);
    assert_eq!(player.next_at_tick(2), None);
    let due: Vec<_> = iter::from_fn(|| player.next_at_tick(9)).collect();
    assert_eq!(due, [Action::Hide, Action::Show]);
    assert_eq!(player.next_at_time(Duration::MAX), Some(Action::Quit));
    assert_eq!((player.due_tick(), player.due_time()), (None, None));
}

#[test]
fn words_become_their_events() {
    let (position, middle) = (Vec2::new(3.0, -4.5), MouseButton::Middle);
    assert_eq!(events("tap 7"), [Event::KeyDown(Key::Digit7), Event::KeyUp(Key::Digit7)]);
    assert_eq!(
        events("click 3 -4.5 middle"),
        [Event::PointerMove(position), Event::ButtonDown(middle), Event::ButtonUp(middle)]
    );
    assert_eq!(events("press"), [Event::ButtonDown(MouseButton::Left)]);
    assert_eq!(events("touch move 2 3 -4.5"), [Event::TouchMove { id: 2, position }]);
    assert_eq!(after("text Hi there # comment").text(), "Hi there");
    assert_eq!(after(r#"text " #1 ""A"" " # comment"#).text(), r#" #1 "A" "#);
}

#[test]
fn the_way_a_file_was_typed_or_saved_makes_no_difference() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    };
    let with_bom = format!("\u{feff}{SAMPLE}");
    let variants = [
        SAMPLE.to_uppercase().into_bytes(),
        SAMPLE.replace(' ', "\t").into_bytes(),
        SAMPLE.replace(' ', "\u{a0} ").into_bytes(),
        SAMPLE.replace('\n', " \r\n\r\n  ").into_bytes(),
        SAMPLE.replace('\n', "\r").into_bytes(),
        SAMPLE.replace("1.5s", "1500.0 ms").into_bytes(),
        SAMPLE.lines().rev().collect::<Vec<_>>().join("\n").into_bytes(),
        SAMPLE.chars().map(|latin1| latin1 as u8).collect(),
        utf16(&with_bom, u16::to_le_bytes),
        utf16(&with_bom, u16::to_be_bytes),
        utf16(SAMPLE, u16::to_le_bytes),
        utf16(SAMPLE, u16::to_be_bytes),
        with_bom.into_bytes(),
    ];
    for (number, bytes) in variants.iter().enumerate() {
        assert_eq!(Script::parse(bytes), Ok(parse(SAMPLE)), "variant {number}");
    }
}

#[test]
fn an_error_names_the_line_the_word_and_the_fix() {
    let cases = [
        ("1t dwon A", "unknown event `dwon`; did you mean `down`?"),
        ("1t rewind", "the count of ticks is missing"),
        ("1t rewind -5", "the count of ticks is `-5`, and must be a whole number"),
        ("1t rewind 2s", "the count of ticks is `2s`, and must be a whole number"),
        ("1t quietly quit", "`quietly` goes before a key, the mouse or a touch"),
        ("1t quietly quietly up A", "`quietly` goes before a key, the mouse or a touch"),
        ("1t tap Spcae", "unknown key `Spcae`; did you mean `Space`?"),
        ("1t tap Left", "did you mean `ArrowLeft`?"),
        ("1t tap esc", "did you mean `Escape`?"),
        ("1t tap shift", "did you mean `ShiftLeft`?"),
        ("1t click 1 2 rihgt", "did you mean `right`?"),
        ("1t press Space", "`Space` is a key"),
        ("1t pad 8 connect", "the pad's number is `8`, and must be a whole number from 0 to 7"),
        ("1t pad down South", "the pad's number is `down`"),
        ("1t pad 0 conect", "did you mean `connect`?"),
        ("1t pad 0 tap Suoth", "unknown pad button `Suoth`; did you mean `South`?"),
        ("1t pad 0 tap LB", "did you mean `LeftShoulder`?"),
        ("1t pad 0 stick left 0 1.5", "Y is `1.5`, and must be a number from -1 to 1"),
        ("1t pad 0 stick lfet 0 0", "did you mean `left`?"),
        ("1t pad 0 trigger left NaN", "must be a number from 0 to 1"),
        ("1t tap", "the key is missing"),
        ("1t tap A B", "unexpected `B`"),
        ("1t click 300", "Y is missing"),
        ("1t move 1 inf", "Y is `inf`"),
        ("1t touch start x 1 1", "ID is `x`"),
        ("1t text \"open", "no closing quote"),
        ("1t text C#", "put the text in quotes"),
        ("1t", "the event is missing"),
        ("30 tap A", "`30` must end in t"),
        ("tap A", "`tap` must be a number and a unit"),
        ("1.5t tap A", "whole number of ticks"),
        ("-1s tap A", "negative"),
        ("1,500s tap A", "has a comma"),
        ("99999999999999s quit", "too large"),
    ];
    for (line, cause) in cases {
        let message =
            Script::parse(format!("# a\r\n\r\n{line}").as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with("line 3: ") && message.contains(cause), "{line}: {message}");
    }
}

#[test]
fn files_that_are_no_script_are_refused() {
    assert_eq!(Script::parse(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), Err(Error::NotText));
    for stray_nul in ["# a comm\0nt\n0t tap Space\n", "# a comm\0nt\n0t tap Space"] {
        assert_eq!(Script::parse(stray_nul.as_bytes()), Err(Error::NotText));
    }
    assert!(Script::parse(b"0t text caf\xE9").unwrap_err().to_string().contains("UTF-8"));
    let huge = vec![b'\n'; Script::MAX_BYTES + 1];
    assert!(matches!(Script::parse(&huge), Err(Error::TooLarge { .. })));
    assert!(Script::parse(&vec![b'x'; 100_000]).unwrap_err().to_string().len() < 200);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_line_is_read_or_named_in_the_error(
        line in "[0-9.]{0,3}(t|s|ms|é)? (tap|click|text|wheel|touch end) [ 0-9a\"#é.-]{0,9}",
    ) {
        let result = Script::parse(line.as_bytes());
        prop_assert!(matches!(result, Ok(_) | Err(Error::Script { line: 1, .. })), "{result:?}");
    }
}
