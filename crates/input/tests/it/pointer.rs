use evenstep_input::{Input, Vec2};

use crate::{after, after_tick, play};

/// The x of both ends of each click.
fn clicks(input: &Input) -> Vec<(f32, f32)> {
    input.pointer().clicks().iter().map(|c| (c.pressed_at.x, c.released_at.x)).collect()
}

#[test]
fn mouse_and_finger_click_alike_even_within_one_frame() {
    let input = after("press 1 0; release 2 0; touch start 9 3 0; touch end 9 4 0; move 5 0");
    assert_eq!(clicks(&input), [(1.0, 2.0), (3.0, 4.0)]);
    assert_eq!(input.pointer().position(), Some(Vec2::new(5.0, 0.0)));
}

#[test]
fn a_release_keeps_its_own_press_when_another_follows_at_once() {
    let mut input = after_tick("press 1 0");
    play(&mut input, "release 2 0; press 3 0");
    assert_eq!(clicks(&input), [(1.0, 2.0)]);
    assert_eq!(input.pointer().pressed_at(), Some(Vec2::new(3.0, 0.0)));
}

#[test]
fn the_first_finger_keeps_the_pointer() {
    let mut input = after("touch start 1 1 0; touch start 2 2 0; touch move 2 3 0; click 4 0");
    assert_eq!(input.pointer().position(), Some(Vec2::X));
    assert!(input.pointer().held() && input.pointer().is_touch() && clicks(&input).is_empty());

    play(&mut input, "touch end 1 5 0; touch start 3 6 0");
    assert_eq!(clicks(&input), [(1.0, 5.0)]);
    input.clear_edges();
    assert_eq!((input.pointer().held(), input.pointer().position()), (false, None));
    let fingers: Vec<_> = input.touches().iter().map(|t| (t.id(), t.position().x)).collect();
    assert_eq!(fingers, [(2, 3.0), (3, 6.0)]);
}

#[test]
fn a_reused_id_is_a_new_touch() {
    let input = after("touch start 0 1 0; touch end 0 1 0; touch start 0 2 0; touch move 0 3 0");
    let seen: Vec<_> = input.touches().iter().map(|t| (t.held(), t.pressed_at().x)).collect();
    assert_eq!(seen, [(false, 1.0), (true, 2.0)]);
}

#[test]
fn a_cancelled_touch_is_no_click() {
    let input = after("touch start 1 1 1; touch cancel 1");
    assert!(input.pointer().released() && input.touches()[0].cancelled());
    assert_eq!(clicks(&input), []);
}

#[test]
fn leaving_the_window_ends_a_hover_but_not_a_drag() {
    assert_eq!(after("move 1 1; leave").pointer().position(), None);
    assert_eq!(clicks(&after("press 1 1; move -5 1; leave; release")), [(1.0, -5.0)]);
}
