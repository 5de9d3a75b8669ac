use evenstep_input::{
    DeadZone, Event, Input, Pad,
    PadButton::{self, LeftTrigger, RightTrigger, South},
    PadEvent,
    Side::{Left, Right},
    Vec2,
};

use crate::{after, after_tick, events, play};

fn on_pad(event: PadEvent) -> Event {
    Event::Pad { pad: 0, event }
}

#[test]
fn a_tap_connects_its_pad_and_is_seen_once() {
    let mut input = after("pad 5 connect; pad 2 tap South; pad 2 tap South");
    let pad = input.pad(2);
    assert!(pad.just_connected() && pad.released(South) && !pad.held(South));
    assert_eq!(pad.press_count(South), 2);
    assert!(pad.pressed_buttons().eq([South]));
    assert!(input.pads().map(Pad::number).eq([2, 5]));
    input.clear_edges();
    assert_eq!(input, after_tick("pad 2 connect; pad 5 connect"));
    assert_eq!(input.pad(7).number(), 7);
    assert!(!input.pad(7).is_connected() && !input.pad(255).is_connected());
}

#[test]
fn axes_are_clamped_and_quantised() {
    let mut input = Input::default();
    input.apply(&on_pad(PadEvent::Stick(Right, Vec2::new(-7.0, 0.3))));
    input.apply(&on_pad(PadEvent::Trigger(Left, -1.0)));
    assert_eq!(input.pad(0).stick(Right), Vec2::new(-1.0, 77.0 / 256.0));
    assert_eq!(input.pad(0).trigger(Left), 0.0);
}

#[test]
fn a_trigger_and_its_button_follow_each_other() {
    let input = after("pad 0 trigger left 0.49; pad 0 trigger right 0.5");
    assert!(input.pad(0).pressed_buttons().eq([RightTrigger]));
    let input = after("pad 0 down LeftTrigger; pad 0 trigger right 0.3; pad 0 up RightTrigger");
    assert_eq!([Left, Right].map(|side| input.pad(0).trigger(side)), [1.0, 0.0]);
}

#[test]
fn unplugging_and_losing_the_focus_release_everything() {
    for (line, stays) in [("pad 0 disconnect", false), ("blur", true)] {
        let mut input = after_tick("pad 0 down South; pad 0 trigger left 1; pad 0 stick left 1 0");
        play(&mut input, line);
        let pad = input.pad(0);
        assert!(pad.released(South) && pad.released(LeftTrigger));
        assert_eq!((pad.stick(Left), pad.trigger(Left)), (Vec2::ZERO, 0.0));
        assert_eq!((pad.is_connected(), pad.just_disconnected()), (stays, !stays));
        input.clear_edges();
        assert_eq!(input == Input::default(), !stays);
    }
}

#[test]
fn quiet_events_add_no_edge() {
    let lines = "pad 0 down South; pad 0 trigger left 1; pad 0 stick left 1 0; pad 1 disconnect";
    let mut input = Input::default();
    events(lines).iter().for_each(|event| input.apply_quietly(event));
    assert_eq!(input, after_tick(lines));
}

#[test]
fn impossible_events_are_ignored_with_or_without_a_dead_zone() {
    let mut input = Input::default();
    for event in [
        Event::Pad { pad: 8, event: PadEvent::Connected },
        on_pad(PadEvent::Stick(Left, Vec2::new(0.0, f32::NAN))),
        on_pad(PadEvent::Trigger(Left, f32::NEG_INFINITY)),
    ] {
        input.apply(&event);
        input.apply(&DeadZone::default().filter(event));
    }
    assert_eq!(input, Input::default());
}

#[test]
fn a_dead_zone_is_round_and_ramps_up_to_meet_the_stick() {
    let zone = DeadZone::new(0.25).unwrap();
    let stick = |x, y| on_pad(PadEvent::Stick(Left, Vec2::new(x, y)));
    assert_eq!(zone.filter(stick(0.17, -0.17)), stick(0.0, 0.0));
    assert_eq!(zone.filter(stick(0.0, -0.375)), stick(0.0, -0.25));
    for same in [stick(0.0, 0.0), stick(0.5, 0.0), stick(0.1, 0.9), stick(f32::MAX, 1.0)] {
        assert_eq!(zone.filter(same), same);
        assert_eq!(DeadZone::new(0.0).unwrap().filter(same), same);
    }
    for size in [-0.1, 0.51, f32::NAN] {
        assert!(DeadZone::new(size).unwrap_err().to_string().contains("from 0 to 0.5"));
    }
}

#[test]
fn buttons_keep_their_names_and_the_standard_order() {
    for button in PadButton::ALL {
        assert_eq!(button.to_string().to_uppercase().parse(), Ok(*button));
    }
    let pinned = [South, RightTrigger, PadButton::DPadUp, PadButton::Mode];
    assert_eq!([0, 7, 12, 16].map(|index| PadButton::ALL[index]), pinned);
}
