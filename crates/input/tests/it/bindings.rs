use evenstep_input::{
    Binding, Bindings, Direction, Error, Key, KeyLabels, MouseButton, PadButton, Side, TouchArea,
    Vec2,
};
use proptest::prelude::*;

use crate::{bindings, seeded};

#[test]
fn the_first_mistake_is_reported_and_left_out() {
    let with = |action: (u8, &str)| bindings().with(action, Key::KeyQ);
    let flat = Binding::TouchButton(TouchArea::new(Vec2::ZERO, 0.0));
    let many = (0..65).fold(Bindings::new(), |all, n| all.with(&*format!("a{n}"), Key::KeyQ));
    assert_eq!(many.actions().count(), 64);
    let cases = [
        (with((0, "wall jump")).with("", Key::KeyQ), "`wall jump` must be 1 to 32 ASCII"),
        (with((0, "1up")), "start with a letter"),
        (with((8, "jump")), "players are from 0 to 7"),
        (with((0, "costarring")).with("liquid", Key::KeyQ), "same hash"),
        (bindings().with("jump", flat), "the radius above 0"),
        (many, "the limit is 64"),
    ];
    for (bindings, cause) in cases {
        let message = bindings.check().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(bindings().check(), Ok(()));
}

#[test]
fn rebinding_replaces_one_device() {
    let mut changed = bindings();
    changed.rebind("fire", Key::KeyA).unwrap();
    assert!(changed.of("fire").eq([Key::KeyA.into(), PadButton::RightTrigger.into()]));
    assert!(changed.actions_of(Key::KeyA).eq(["fire".into(), "left".into()]));
    changed.rebind("fire", MouseButton::Left).unwrap();
    assert_eq!(changed, bindings());

    let error = changed.rebind("jmup", Key::KeyA).unwrap_err();
    assert_eq!(error.to_string(), "unknown action `jmup`; did you mean `jump`?");
    assert!(changed.rebind((1, "jump"), Key::KeyA).unwrap_err().to_string().contains("player 1"));
    let has_touch = |bindings: &Bindings| {
        bindings
            .iter()
            .any(|(_, bound)| matches!(bound, Binding::TouchButton(_) | Binding::TouchStick(..)))
    };
    assert!(has_touch(&changed) && !has_touch(&changed.keys_and_mouse_only()));
}

#[test]
fn labels_follow_the_layout() {
    let azerty: KeyLabels = [(Key::KeyW, 'z')].into_iter().collect();
    let all = [
        Key::KeyW.into(),
        MouseButton::Right.into(),
        PadButton::South.into(),
        Binding::Stick(Side::Left, Direction::Up),
    ];
    assert_eq!(all.map(|it| it.label(&azerty)), ["Z", "Right mouse", "Pad South", "Left stick up"]);
}

const SAVED: &str = "jump key KeyZ\njump mouse back\njump touch button 1.5 -2 30\nfire none\n\
    left touch stick 5 6 7 up\n1 jump pad DPadUp\n1 jump stick right down\n";

#[test]
fn saved_text_comes_back_however_it_is_typed() {
    let defaults = bindings().with((1, "jump"), Key::Enter);
    assert_eq!(defaults.to_text(&defaults), "");
    let typed = format!("\u{feff}# mine\r\n\r\ngone key A\r\n{}", SAVED.to_uppercase());
    for text in [SAVED, &typed, &SAVED.replace(' ', "\t ").repeat(2)] {
        let read = defaults.with_saved(text.as_bytes()).unwrap();
        assert_eq!(read.to_text(&defaults), SAVED);
        assert!(read.of("right").eq(defaults.of("right")));
    }
}

#[test]
fn an_error_in_saved_text_names_the_line() {
    let cases = [
        ("jump", "the kind of binding is missing"),
        ("jump kye A", "did you mean `key`?"),
        ("gone key Spcae", "did you mean `Space`?"),
        ("jump pad A", "did you mean `South`?"),
        ("jump stick left", "the direction is missing"),
        ("jump key A B", "unexpected `B`: a line holds one binding"),
        ("8 jump key A", "from 0 to 7"),
        ("jump,key,A", "ASCII letters"),
        ("jump touch button 1 1 -3", "the radius above 0"),
    ];
    for (line, cause) in cases {
        let message =
            bindings().with_saved(format!("\n{line}").as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with("line 2: ") && message.contains(cause), "{line}: {message}");
    }
    let huge = vec![b'\n'; Bindings::MAX_SAVED_BYTES + 1];
    assert!(bindings().with_saved(&huge).unwrap_err().to_string().contains("the limit is"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_saved_line_is_read_or_named_in_the_error(
        line in "([0-9] )?(jump|é) (key|pad|stick left|touch button)( [0-9a#é.-]{1,2}){0,3}",
    ) {
        let defaults = bindings();
        match defaults.with_saved(line.as_bytes()) {
            Ok(read) => {
                prop_assert_eq!(defaults.with_saved(read.to_text(&defaults).as_bytes()), Ok(read));
            }
            Err(error) => prop_assert!(matches!(error, Error::Script { line: 1, .. }), "{error}"),
        }
    }
}
