use evenstep_input::{
    Action, DeadZone, Event, Input, Key, MouseButton, Script, ScriptWriter, Vec2,
};
use proptest::{collection::vec, prelude::*, sample};

use crate::{EVENT_KINDS, after, any_pad_event, bindings, every_event, seeded};

/// What each of so many ticks sees of a script.
fn views(script: &str, ticks: usize) -> Vec<Input> {
    views_through(DeadZone::default(), script, ticks)
}

fn views_through(zone: DeadZone, script: &str, ticks: usize) -> Vec<Input> {
    let mut player = Script::parse(script.as_bytes()).unwrap().into_player();
    let mut input = Input::default();
    let view = |tick| {
        input.clear_edges();
        while let Some(action) = player.next_at_tick(tick) {
            match action {
                Action::Input(event) => input.apply(&zone.filter(event)),
                Action::Quietly(event) => input.apply_quietly(&zone.filter(event)),
                Action::Blur => input.apply(&Event::FocusLost),
                _ => {}
            }
        }
        input.clone()
    };
    (0..ticks as u64).map(view).collect()
}

/// Writes the views, and returns the script and whether it claims to be exact.
fn written(views: &[Input]) -> (String, bool) {
    let mut writer = ScriptWriter::default();
    let inexact = (0..).zip(views).filter(|(tick, view)| !writer.add(*tick, view)).count();
    (writer.text().to_owned(), inexact == 0)
}

#[test]
fn ordinary_play_is_written_as_it_would_be_typed() {
    let script = "0t down ArrowRight\n2t down Space\n2t up Space\n3t move 3 4.5\n3t press left\n\
        4t move 5 6\n4t release left\n4t text \"a \"\"#\"\" \"\n5t quietly up ArrowRight\n\
        6t touch start 7 1 2\n7t touch move 7 2 2\n8t touch end 7 3 2\n9t wheel 0 -1\n";
    assert_eq!(written(&views(script, 12)), (script.to_owned(), true));
}

#[test]
fn pads_are_written_as_they_would_be_typed() {
    let script = "0t pad 1 connect\n1t pad 1 down South\n1t pad 1 stick left -1 0.5\n\
        2t pad 1 trigger right 0.75\n3t quietly pad 1 up South\n4t pad 1 trigger right 0\n\
        5t pad 1 disconnect\n";
    assert_eq!(written(&views(script, 7)), (script.to_owned(), true));
}

#[test]
fn actions_are_ignored_and_messages_cannot_be_written() {
    let mut input = after("down Space");
    bindings().resolve(&mut input);
    assert!(ScriptWriter::default().add(0, &input));
    input.push_message(b"");
    assert!(!ScriptWriter::default().add(0, &input));
}

#[test]
fn a_drag_that_loses_the_focus_is_no_click() {
    let seen = views("0t press 3 4\n0t down A\n1t blur", 3);
    assert_eq!(views(&written(&seen).0, 3), seen);
}

#[test]
fn a_key_can_be_left_out() {
    let mut writer = ScriptWriter::default();
    writer.comment_out(Key::KeyP);
    writer.add(4, &after("tap P; down Q"));
    assert_eq!(writer.text(), "# 4t down KeyP\n# 4t up KeyP\n4t down KeyQ\n");
}

fn any_event() -> impl Strategy<Value = Event> {
    let keys = sample::select(&[Key::KeyA, Key::Space]);
    let buttons = sample::select(&[MouseButton::Left, MouseButton::Right]);
    let parts = (keys, buttons, 0..2_u64, -9.0_f32..9.0, any::<char>());
    (0..EVENT_KINDS, parts).prop_map(|(kind, (key, button, id, x, typed))| {
        every_event(key, button, id, Vec2::new(x, 1e-7 * x), typed)[kind]
    })
}

/// The views that these events make. Those marked come during a pause.
fn views_of(ticks: &[Vec<(Event, bool)>], keep: impl Fn(&Event) -> bool) -> Vec<Input> {
    let mut input = Input::default();
    let view = |events: &Vec<(Event, bool)>| {
        input.clear_edges();
        for (event, is_quiet) in events.iter().filter(|(event, _)| keep(event)) {
            if *is_quiet { input.apply_quietly(event) } else { input.apply(event) }
        }
        input.clone()
    };
    ticks.iter().map(view).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn pads_always_come_back_through_any_dead_zone(
        ticks in vec(
            vec(
                (prop_oneof![12 => any_pad_event(), 1 => Just(Event::FocusLost)], any::<bool>()),
                0..10,
            ),
            0..12,
        ),
        size in prop_oneof![Just(0.0), Just(0.5), 0.0_f32..0.5],
    ) {
        let (seen, zone) = (views_of(&ticks, |_| true), DeadZone::new(size).unwrap());
        let mut writer = ScriptWriter::default();
        writer.set_dead_zone(zone);
        for (tick, view) in (0..).zip(&seen) {
            prop_assert!(writer.add(tick, view), "{}{view:?}", writer.text());
        }
        prop_assert_eq!(views_through(zone, writer.text(), seen.len()), seen);
    }

    #[test]
    fn keys_always_come_back_and_the_rest_does_unless_the_writer_says_otherwise(
        ticks in vec(vec((any_event(), prop::bool::weighted(0.2)), 0..6), 0..12),
    ) {
        let is_key = |event: &Event| {
            matches!(event, Event::KeyDown(_) | Event::KeyUp(_) | Event::FocusLost)
        };
        prop_assert!(written(&views_of(&ticks, is_key)).1);
        for seen in [views_of(&ticks, is_key), views_of(&ticks, |_| true)] {
            let (script, is_exact) = written(&seen);
            prop_assert_eq!(views(&script, seen.len()) == seen, is_exact, "{}", script);
        }
    }
}
