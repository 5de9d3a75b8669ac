use evenstep_input::{Event, Input, Key, MouseButton, Vec2};

use crate::{after, after_tick, events, play};

#[test]
fn a_press_before_frames_of_no_and_two_ticks_is_seen_by_one_tick() {
    let mut input = after("down Space");
    let mut seen = Vec::new();
    for ticks_in_frame in [0, 2] {
        for _ in 0..ticks_in_frame {
            seen.push((input.pressed(Key::Space), input.held(Key::Space)));
            input.clear_edges();
        }
    }
    assert_eq!(seen, [(true, true), (false, true)]);
}

#[test]
fn taps_between_two_ticks_show_both_edges_and_are_counted() {
    let input = after("tap Space; tap Space; click right; click right; press right");
    assert!(input.pressed(Key::Space) && input.released(Key::Space) && !input.held(Key::Space));
    assert_eq!((input.press_count(Key::Space), input.release_count(Key::Space)), (2, 2));
    let right = MouseButton::Right;
    assert_eq!((input.button_press_count(right), input.button_release_count(right)), (3, 2));
    assert!(input.button_held(right) && !input.button_pressed(MouseButton::Left));
}

#[test]
fn key_repeat_is_no_edge() {
    let mut input = after("down P; down P");
    assert_eq!(input.press_count(Key::KeyP), 1);
    input.clear_edges();
    play(&mut input, "down P; up Q");
    assert!(!input.pressed(Key::KeyP) && !input.released(Key::KeyQ));
}

#[test]
fn a_pause_buffers_nothing_and_leaves_nothing_stuck() {
    let mut input = after_tick("down ArrowLeft");
    let paused = "tap Space; up ArrowLeft; down D; wheel 3; text hi; touch start 1 5 5; \
                  touch end 1 5 5; click 9 9";
    events(paused).iter().for_each(|event| input.apply_quietly(event));
    assert_eq!(input.held_keys().collect::<Vec<_>>(), [Key::KeyD]);
    assert_eq!(input.pressed_keys().count(), 0);
    assert!(!input.released(Key::ArrowLeft) && !input.pointer().pressed());
    assert!(input.touches().is_empty() && input.pointer().clicks().is_empty());
    assert_eq!((input.wheel(), input.text()), (Vec2::ZERO, ""));
    assert_eq!(input.mouse_position(), Some(Vec2::splat(9.0)));
}

#[test]
fn losing_focus_releases_everything_without_a_click() {
    let mut input = after_tick("down A; down ShiftLeft; press 5 5; touch start 1 2 3");
    input.apply(&Event::FocusLost);
    assert!(input.released(Key::KeyA) && input.released(Key::ShiftLeft));
    assert!(input.button_released(MouseButton::Left) && input.touches()[0].cancelled());
    assert!(input.pointer().released() && input.pointer().clicks().is_empty());
    input.clear_edges();
    assert_eq!(input, after("move 5 5"));
}

#[test]
fn opposite_keys_cancel_on_an_axis() {
    let axis = |lines| after(lines).axis(Key::KeyA, Key::KeyD);
    assert_eq!([axis("down A"), axis("down D"), axis("down A; down D")], [-1.0, 1.0, 0.0]);
}

#[test]
fn wheel_and_text_add_up_until_they_are_seen() {
    let mut input = after("wheel 1; wheel -2 0.5; text a; text 暂停");
    input.apply(&Event::Text('\u{8}'));
    assert_eq!((input.wheel(), input.text()), (Vec2::new(-2.0, 1.5), "a暂停"));
    input.clear_edges();
    assert_eq!(input, Input::default());
}

#[test]
fn numbers_that_are_not_finite_are_ignored() {
    let before = after("move 1 2; wheel 3e38; touch start 1 4 4");
    let mut input = before.clone();
    for position in [Vec2::NAN, Vec2::new(0.0, f32::INFINITY)] {
        input.apply(&Event::PointerMove(position));
        input.apply(&Event::Wheel(position));
        input.apply(&Event::TouchStart { id: 2, position });
        input.apply(&Event::TouchMove { id: 1, position });
    }
    play(&mut input, "wheel 3e38");
    assert_eq!(input, before);

    input.apply(&Event::TouchEnd { id: 1, position: Vec2::NAN });
    assert_eq!(input.pointer().released_at(), Some(Vec2::splat(4.0)));
}

#[test]
fn a_flood_of_events_stops_at_the_limits_and_allocates_nothing() {
    let flood = events("tap A; click 1 1; text x");
    let (mut input, mut bytes) = (Input::default(), Vec::with_capacity(4096));
    let allocations = allocation_counter::measure(|| {
        for id in 0..1000 {
            flood.iter().for_each(|event| input.apply(event));
            input.apply(&Event::TouchStart { id, position: Vec2::ONE });
            input.apply(&Event::TouchEnd { id, position: Vec2::ONE });
        }
        input.encode(&mut bytes);
        Input::decode(&bytes).unwrap().clear_edges();
    });
    assert_eq!(allocations.count_total, 0);
    assert_eq!(input.press_count(Key::KeyA), 255);
    assert_eq!(input.text().len(), Input::MAX_TEXT_BYTES);
    assert_eq!(input.touches().len(), Input::MAX_TOUCHES);
    assert_eq!(input.pointer().clicks().len(), Input::MAX_CLICKS);
    assert_eq!(Input::decode(&bytes), Ok(input));
}

#[test]
fn keys_come_back_from_their_names_and_codes() {
    for &key in Key::ALL {
        assert_eq!((key.name().parse(), Key::from_code(key.code())), (Ok(key), Some(key)));
    }
    assert!(Key::ALL.is_sorted());
    let pinned = [Key::KeyA, Key::Digit0, Key::Space, Key::ArrowUp, Key::MetaRight];
    assert_eq!(pinned.map(Key::code), [0x04, 0x27, 0x2C, 0x52, 0xE7]);
}
