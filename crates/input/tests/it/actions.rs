use evenstep_input::{
    ActionState, Binding, Bindings, Direction, Input, Key, MouseButton, PadButton, Side, TouchArea,
    Vec2,
};

use crate::{MOVE, after, after_tick, bindings, events, play};

/// One reader, as the engine drives it.
struct Reader(Bindings, Input);

impl Reader {
    fn new() -> Reader {
        Reader(bindings(), Input::default())
    }

    /// What the next tick sees after these lines.
    fn tick(&mut self, lines: &str) -> &Input {
        self.1.clear_edges();
        if !lines.is_empty() {
            play(&mut self.1, lines);
        }
        self.0.resolve(&mut self.1);
        &self.1
    }

    /// Each tick's lines, and the action's state in it: `h`eld, `p`ressed and `r`eleased.
    #[track_caller]
    fn expect(&mut self, action: &str, ticks: &[(&str, &str)]) {
        for (lines, expected) in ticks {
            assert_eq!(letters(self.tick(lines).action(action)), *expected, "after `{lines}`");
        }
    }
}

fn letters(state: ActionState) -> String {
    let all = [('h', state.held()), ('p', state.pressed()), ('r', state.released())];
    all.into_iter().filter_map(|(letter, is_set)| is_set.then_some(letter)).collect()
}

#[test]
fn any_source_presses_and_the_last_one_releases() {
    let ticks = [
        ("tap Space", "pr"),
        ("down Space", "hp"),
        ("pad 3 down South", "hp"),
        ("up Space", "h"),
        ("tap Space", "hp"),
        ("pad 3 up South; pad 3 down South", "hpr"),
        ("pad 3 disconnect", "r"),
        ("", ""),
    ];
    Reader::new().expect("jump", &ticks);
}

#[test]
fn an_analog_source_does_not_chatter_at_its_threshold() {
    for (action, line) in [("down", "pad 0 stick left 0"), ("fire", "pad 0 trigger right")] {
        let mut reader = Reader::new();
        for (value, state) in [(0.48, ""), (0.5, "hp"), (0.48, "h"), (0.52, "h"), (0.4, "r")] {
            reader.expect(action, &[(&format!("{line} {value}"), state)]);
        }
        assert_eq!(reader.1.action(action).value(), 102.0 / 256.0);
    }
    Reader::new().expect("fire", &[("pad 0 tap RightTrigger", "pr")]);
    Reader::new().expect("right", &[("down D", "hp"), ("pad 0 stick left 1 0", "hp"), ("", "h")]);
}

#[test]
fn axes_and_vectors_take_the_largest_source_and_are_never_too_long() {
    let mut reader = Reader::new();
    assert_eq!(reader.tick("pad 0 stick left -0.25 0").action_axis("left", "right"), -0.25);
    assert_eq!(reader.tick("down A").action_vector(MOVE), Vec2::NEG_X);
    for step in 0..=256 {
        let input = reader.tick(&format!("pad 0 stick left 0 {}", f64::from(step) / 256.0));
        assert!((0.9999..=1.0).contains(&input.action_vector(MOVE).length()));
    }
}

#[test]
fn a_press_ages_by_clearing_alone_and_then_takes_no_room() {
    let mut reader = Reader::new();
    let mut cleared = reader.tick("tap Space").clone();
    for age in 0..255 {
        let jump = cleared.action("jump");
        assert_eq!(jump.ticks_since_press(), Some(age));
        assert!(jump.pressed_within(age + 1) && !jump.pressed_within(age));
        cleared.clear_edges();
        assert_eq!(*reader.tick(""), cleared);
    }
    assert_eq!(cleared, Input::default());

    reader.1.apply(&evenstep_input::Event::KeyDown(Key::Space));
    reader.1.forget_press(Key::Space.into());
    reader.0.resolve(&mut reader.1);
    assert!(!reader.1.action("jump").pressed_within(255) && reader.1.action("jump").held());
}

#[test]
fn what_a_pause_leaves_held_is_not_pressed() {
    let mut reader = Reader::new();
    for event in events("pad 0 stick left 1 0; touch start 1 280 140") {
        reader.1.apply_quietly(&event);
        reader.0.resolve_quietly(&mut reader.1);
    }
    reader.0.resolve(&mut reader.1);
    assert_eq!(["right", "jump"].map(|name| letters(reader.1.action(name))), ["h", "h"]);
}

#[test]
fn with_several_players_each_has_one_pad() {
    let mut reader = Reader(bindings().with((1, "jump"), PadButton::South), Input::default());
    let input = reader.tick("pad 1 down South; pad 2 down South");
    assert!(input.action((1, "jump")).held() && !input.action("jump").held());
}

#[test]
fn a_touch_button_takes_taps_and_sliding_fingers() {
    let ticks = [
        ("touch start 1 280 140; touch end 1 280 140", "pr"),
        ("touch start 1 200 140", ""),
        ("touch move 1 270 140", "hp"),
        ("touch start 2 280 150", "hp"),
        ("touch move 1 200 140; touch cancel 2", "r"),
    ];
    Reader::new().expect("jump", &ticks);
}

#[test]
fn a_touch_stick_keeps_its_finger() {
    let mut reader = Reader::new();
    assert_eq!(reader.tick("touch start 1 52 130").action_vector(MOVE), Vec2::ZERO);
    assert_eq!(reader.tick("touch move 1 50 115").action_vector(MOVE), Vec2::new(0.0, -0.5));
    let input = reader.tick("touch move 1 280 130");
    assert!(input.action("right").pressed() && !input.action("jump").held());
    assert!(reader.tick("touch move 1 3e38 -3e38").action_vector(MOVE).is_finite());
    let ticks = [
        ("touch cancel 1; touch start 1 150 130; touch move 1 30 130", ""),
        ("touch start 2 10 130", "hp"),
    ];
    reader.expect("left", &ticks);
}

#[test]
fn the_margin_of_a_stick_gives_way_to_a_button() {
    let button = Binding::TouchButton(TouchArea::new(Vec2::new(95.0, 130.0), 12.0));
    let mut reader = Reader(bindings().with("fire", button), Input::default());
    let input = reader.tick("touch start 1 90 130");
    assert!(input.action("fire").held() && !input.action("right").held());
}

#[test]
fn rebinding_leaves_nothing_stuck() {
    let mut reader = Reader::new();
    reader.tick("down Z");
    reader.0.rebind("jump", Key::KeyZ).unwrap();
    reader.expect("jump", &[("", "h"), ("up Z", "r"), ("down Z", "hp")]);
    reader.0.rebind("jump", Key::KeyX).unwrap();
    reader.expect("jump", &[("", "r"), ("down X", "hp")]);
    reader.0 = Bindings::new();
    reader.expect("jump", &[("", "")]);
}

#[test]
fn actions_can_be_carried_to_a_view_that_has_none() {
    let mut reader = Reader::new();
    reader.tick("tap Space");
    let mut next = after("down A");
    next.carry_actions(reader.tick(""));
    reader.0.resolve(&mut next);
    assert_eq!(next.action("jump").ticks_since_press(), Some(1));
}

#[test]
fn a_menu_sees_only_what_is_new() {
    let seen = |lines| Binding::pressed_in(&after(lines));
    assert_eq!(seen("click right"), Some(MouseButton::Right.into()));
    assert_eq!(seen("pad 4 trigger left 0.7"), Some(PadButton::LeftTrigger.into()));
    assert_eq!(
        seen("pad 0 stick right 0.6 -0.8"),
        Some(Binding::Stick(Side::Right, Direction::Up))
    );
    assert_eq!(seen("pad 0 stick left 0.3 0; touch start 1 1 1"), None);
    assert_eq!(Binding::pressed_in(&after_tick("down A; pad 0 stick left 1 0")), None);
}

#[test]
fn nothing_allocates_once_messages_have_their_room() {
    let (bindings, mut input, mut copy) = (bindings(), Input::default(), Input::default());
    let all = events("tap Space; pad 0 stick left 1 1; pad 7 tap South; touch start 1 50 130");
    let mut tick = || {
        all.iter().for_each(|event| input.apply(event));
        input.push_message(b"hello");
        bindings.resolve(&mut input);
        copy.clone_from(&input);
        assert!(copy == input);
        input.clear_edges();
    };
    tick();
    assert_eq!(allocation_counter::measure(tick).count_total, 0);
}
