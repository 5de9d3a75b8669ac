//! The keys and the timeline bar on a display, live and in a replay.

use std::sync::Arc;

use evenstep_input::{Event, Key};
use evenstep_loop::State;
use glam::vec2;

use super::fake_host::{FakeHost, SECOND};
use super::trail::{self, *};
use crate::launch::{App, Options};
use crate::session::{Report, StandardKey};

fn live(ticks: u64) -> FakeHost {
    let mut host = FakeHost::of_trail(60, app(), Options::new());
    while host.ticks() < ticks {
        host.frame();
    }
    host
}

fn recorded() -> (Report, Arc<[u8]>, Vec<u64>) {
    let mut host = live(100);
    host.press(Key::Space);
    let found = host.frames(200).trail().found.clone();
    let (report, recording) = host.end();
    (report, recording, found)
}

#[test]
fn the_rewind_key_runs_time_backwards_at_the_users_speed_and_then_plays_on() {
    for hertz in [30, 60, 144] {
        let mut host = FakeHost::of_trail(hertz, app(), Options::new());
        let start = host.frames(5 * hertz).ticks();
        let back = start - host.send(Event::KeyDown(Key::Backspace)).frames(hertz).ticks();
        assert!(back.abs_diff(60) <= 2, "{back} at {hertz} Hz");
        let back = start - host.tap(Key::F8).frames(hertz - 1).ticks();
        assert!(back.abs_diff(180) <= 2, "{back} at {hertz} Hz");
        assert_eq!(host.frames(3 * hertz).ticks(), 0);

        let on = host.send(Event::KeyUp(Key::Backspace)).frames(hertz + 1).ticks();
        assert!(on.abs_diff(120) <= 2, "{on} at {hertz} Hz");
        let (report, recording) = host.end();
        assert!(report.rewound_ticks >= start);
        assert_replays(&recording, &report);
    }
}

#[test]
fn steps_back_and_forth_keep_the_future_until_play_goes_on() {
    let mut host = live(50);
    let found = host.tap(Key::F4).frames(30).trail().found.clone();
    assert_eq!((host.ticks(), host.report().state), (50, State::Paused));
    assert_eq!(host.tap(Key::F4).tap(Key::F4).click(STEP_BACK).ticks(), 47);
    assert_eq!(host.trail().state, found[47]);
    assert_eq!(host.tap(Key::F6).click(STEP).frames(9).trail().state, found[49]);

    host.tap(Key::F4).press(Key::Space);
    let trail = host.click(PAUSE).frames(5).trail();
    assert_eq!(trail.found[..49], found[..49]);
    assert_ne!(trail.found[49], found[49]);
    let (report, recording) = host.end();
    assert_replays(&recording, &report);
}

#[test]
fn the_bar_scrubs_by_mouse_or_finger_and_its_clicks_are_not_the_games() {
    let mut host = live(200);
    assert_eq!(host.click(on_track(0.5)).trail().clicks, 1, "there is no bar during play");
    let last = host.tap(Key::KeyP).ticks();
    let found = host.trail().found.clone();
    assert_eq!(host.grab(on_track(0.25)).ticks(), (last as f32 / 4.0).round() as u64);
    assert_eq!(host.trail().state, found[host.ticks() as usize]);
    assert_eq!(host.send(Event::PointerMove(vec2(-50.0, 0.0))).frames(1).ticks(), 0);
    host.let_go();

    let (id, position) = (3, on_track(0.5));
    assert!(
        host.send(Event::TouchStart { id, position }).frames(1).ticks().abs_diff(last / 2) <= 1
    );
    let position = vec2(900.0, 95.0);
    assert_eq!(host.send(Event::TouchEnd { id, position }).frames(2).ticks(), last);
    assert_eq!((host.trail().clicks, host.report().state), (1, State::Paused));
    assert_eq!(host.click(vec2(300.0, 20.0)).trail().clicks, 2, "back in the present, updates run");
}

#[test]
fn a_run_that_ends_in_its_past_replays_to_there() {
    let mut host = live(100);
    host.tap(Key::KeyP).click(on_track(0.3));
    let (report, recording) = host.end();
    assert_eq!((report.ticks, report.rewound_ticks), (30, 71));
    assert_replays(&recording, &report);
}

#[test]
fn a_replay_of_any_game_pauses_steps_and_changes_speed() {
    let (report, recording, _) = recorded();
    let mut host = FakeHost::of_trail(60, App::new("Trail", 640, 120), replaying(&recording));
    let paused_at = host.frames(20).tap(Key::KeyP).ticks();
    assert_eq!(host.frames(30).tap(Key::F4).frames(2).ticks(), paused_at, "it cannot go back");
    assert_eq!(host.tap(Key::F6).frames(2).click(STEP).frames(2).ticks(), paused_at + 2);
    let played = host.tap(Key::F8).tap(Key::KeyP).frames(30).ticks() - paused_at - 2;
    assert!(played.abs_diff(60) <= 3, "{played}");
    host.tap(Key::F11);
    assert_eq!(host.surface.changes, ["fullscreen true"]);

    assert_eq!(host.frames(300).report().state, State::Paused, "it waits at the end");
    assert!(!host.driver.session.is_over());
    assert_eq!(host.tap(Key::Escape).report().checksum, report.checksum);
    assert!(host.driver.session.is_over());
}

#[test]
fn a_replay_that_nobody_touches_ends_with_its_recording() {
    let (report, recording, _) = recorded();
    let mut host = FakeHost::of_trail(60, app(), replaying(&recording));
    host.run_for(10 * SECOND);
    assert!(host.driver.session.is_over());
    assert_eq!(host.report().checksum, report.checksum);
}

#[test]
fn a_replay_scrubs_both_ways_and_plays_its_past_at_the_recorded_pace() {
    let (report, recording, found) = recorded();
    let mut host = FakeHost::of_trail(60, app(), replaying(&recording).with_from(40).with_paused());
    assert_eq!((host.frames(9).ticks(), host.trail().state), (40, found[40]));
    for fraction in [0.7, 0.1, 0.6, 0.2] {
        let tick = host.click(on_track(fraction)).ticks();
        assert!(tick.abs_diff((fraction * 350.0) as u64) < 8, "{tick}");
        assert_eq!(host.trail().state, found[tick as usize]);
    }
    let start = host.tap(Key::KeyP).ticks();
    assert!((host.frames(100).ticks() - start).abs_diff(100) <= 1);
    let replayed = host.frames(300).report();
    assert_eq!(
        (replayed.checksum, replayed.frames, replayed.ledger.elapsed),
        (report.checksum, report.frames, report.ledger.elapsed)
    );
}

#[test]
fn a_key_or_the_bar_takes_over_and_the_new_run_is_recorded_whole() {
    let (_, recording, found) = recorded();
    for by_key in [true, false] {
        let mut host = FakeHost::of_trail(60, app(), replaying(&recording));
        let tick = host.frames(250).tap(Key::KeyP).click(on_track(0.45)).ticks() as usize;
        let held = host.trail().space_ticks;
        if by_key {
            host.tap(Key::KeyT)
        } else {
            host.click(TAKE_OVER)
        };
        assert!(host.driver.session.is_live());

        let trail = host.tap(Key::KeyP).frames(400).trail();
        assert_eq!((&trail.found[..tick], trail.space_ticks), (&found[..tick], held));
        assert_eq!((trail.found.len().abs_diff(tick + 400) <= 1, trail.clicks), (true, 0));
        let (report, recording) = host.end();
        assert_replays(&recording, &report);
    }
}

#[test]
fn a_limit_counts_the_time_that_a_replay_is_paused() {
    let (_, recording, _) = recorded();
    let options = replaying(&recording).with_from(200).with_paused().with_seconds(SECOND);
    let mut host = FakeHost::of_trail(60, app(), options);
    assert!(!host.frames(55).driver.session.is_over());
    assert!(host.frames(10).driver.session.is_over());
    assert_eq!(host.ticks(), 200);
}

#[test]
fn a_recording_in_memory_can_be_saved_while_the_run_goes_on() {
    let mut host = live(100);
    for _ in 0..2 {
        let (report, recording) = (host.report(), host.driver.recording_bytes().unwrap());
        assert_replays(&recording.into(), &report);
        host.tap(Key::KeyR).frames(7);
    }
}

#[test]
fn a_game_that_turned_the_pause_key_off_can_still_play_on_from_its_past() {
    let app = App::new("Trail", 640, 120).with_rewind::<Trail>();
    let mut host = FakeHost::of_trail(60, app, Options::new());
    assert_eq!(host.frames(30).tap(Key::KeyP).report().state, State::Running);
    assert_eq!(host.tap(Key::F4).report().state, State::Paused);
    assert_eq!(host.tap(Key::KeyP).report().state, State::Running);
    let present = host.tap(Key::F4).ticks() + 1;
    assert_eq!(host.tap(Key::F6).tap(Key::F6).tap(Key::F6).frames(2).ticks(), present + 2);
    assert_eq!(host.tap(Key::KeyP).report().state, State::Running, "also back in the present");

    let keys = [StandardKey::Rewind, StandardKey::StepBack];
    let app = keys.into_iter().fold(trail::app(), |app, key| app.with_standard_key(key, None));
    let mut host = FakeHost::of_trail(60, app, Options::new());
    let paused_at = host.frames(30).tap(Key::KeyP).ticks();
    assert_eq!(host.tap(Key::F4).click(on_track(0.0)).ticks(), paused_at, "there is no bar");
}
