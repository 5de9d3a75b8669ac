//! Choosing and moving the standard keys.

use evenstep::game_loop::State;
use evenstep::prelude::*;
use evenstep::{ErrorKind, StandardKey, TestRun};

use crate::probe::*;

fn changes_the_picture(run: &mut TestRun<Probe>, key: Key) -> bool {
    let before = run.screenshot_at(640, 480).unwrap().to_rgba();
    run.tap(key).run_frames(1).screenshot_at(640, 480).unwrap().to_rgba() != before
}

#[test]
fn a_game_can_have_escape_and_keep_the_panel() {
    let one_less = app().with_standard_key(StandardKey::Quit, None);
    let only_one = App::new("Probe", 128, 16).with_standard_key(StandardKey::Panel, Key::F3);
    for (app, pauses) in [(one_less, true), (only_one, false)] {
        let mut run = app.test(Probe::new).unwrap();
        assert!(!run.tap(Key::Escape).run_frames(2).is_over());
        assert!(changes_the_picture(&mut run, Key::F3));
        assert_eq!(run.tap(Key::KeyP).run_frames(1).report().state == State::Paused, pauses);
    }
}

#[test]
fn a_moved_key_leaves_its_old_one_and_displaces_a_default() {
    let app = App::new("Probe", 128, 16).with_standard_key(StandardKey::Pause, Key::Escape);
    let mut run = app.with_standard_keys().test(Probe::new).unwrap();
    assert_eq!(run.tap(Key::KeyP).run_frames(1).report().state, State::Running);
    assert_eq!(run.tap(Key::Escape).run_frames(1).report().state, State::Paused);
    assert!(!run.is_over());
}

#[test]
fn one_key_cannot_have_two_jobs() {
    let app = app().with_standard_key(StandardKey::Pause, Key::F1);
    let error = app.with_standard_key(StandardKey::Step, Key::F1).test(Probe::new).unwrap_err();
    assert_eq!(error.to_string(), "the key F1 is chosen for both Pause and Step");
    assert_eq!(error.kind(), ErrorKind::Setting);
}

#[test]
fn the_rewind_keys_are_the_games_until_it_opts_in() {
    for (app, ticks) in [(app(), 42), (rewindable(), 39)] {
        let mut run = app.test(Probe::new).unwrap();
        run.run_ticks(40).tap(Key::F4).run_frames(1).tap(Key::Backspace).run_frames(1);
        assert!(run.report().ticks.abs_diff(ticks) <= 1, "{:?}", run.report());
    }
}
