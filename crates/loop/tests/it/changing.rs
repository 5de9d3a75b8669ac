//! Cloning a loop, and changing its settings as a whole.

use std::time::Duration;

use evenstep_loop::{Loop, State, Step, Stepper, Timestamp};

fn frame(game_loop: &mut Loop, millis: u64) -> Vec<Step> {
    game_loop.begin_frame(Timestamp::exact(Duration::from_millis(millis)));
    let steps = std::iter::from_fn(|| game_loop.next_tick(Duration::ZERO)).collect();
    game_loop.end_frame();
    steps
}

fn running() -> Loop {
    let mut game_loop = Loop::builder().tick_rate(100).build().unwrap();
    game_loop.start().unwrap();
    frame(&mut game_loop, 0);
    assert_eq!(frame(&mut game_loop, 25).len(), 2);
    game_loop
}

#[test]
fn a_clone_goes_on_as_the_original_would_and_has_handles_of_its_own() {
    let mut original = running();
    let mut clone = original.clone();
    assert_eq!(clone.handle().state(), State::Running);
    assert_eq!(frame(&mut clone, 50), frame(&mut original, 50));
    assert_eq!(clone.ledger(), original.ledger());

    original.handle().pause().unwrap();
    assert_eq!((frame(&mut clone, 60).len(), frame(&mut original, 60).len()), (1, 0));
    drop(clone);
    assert_eq!(original.handle().state(), State::Paused);
}

#[test]
fn a_loop_can_go_back_to_variable_steps() {
    let mut game_loop = running();
    game_loop.set_steps_like(&Stepper::variable());
    assert_eq!(frame(&mut game_loop, 58), [Step::new(2, Duration::from_millis(38))]);
    assert!(game_loop.ledger().is_balanced());
}

#[test]
fn a_rebuilt_loop_keeps_its_state_and_its_handles() {
    let mut game_loop = running();
    let handle = game_loop.handle();
    assert!(game_loop.rebuild(Loop::builder().max_steps(0)).is_err());
    assert_eq!(game_loop.ticks(), 2);

    game_loop.rebuild(Loop::builder().tick_rate(10)).unwrap();
    frame(&mut game_loop, 1000);
    assert_eq!(frame(&mut game_loop, 1100), [Step::new(0, Duration::from_millis(100))]);
    assert_eq!(game_loop.ledger().elapsed, Duration::from_millis(100));
    handle.pause().unwrap();
    assert_eq!(frame(&mut game_loop, 1200), []);
}
