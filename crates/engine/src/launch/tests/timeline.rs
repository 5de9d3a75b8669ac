//! Any mix of play, pause, rewind, seek and take-over.

use std::sync::Arc;
use std::time::Duration;

use evenstep_input::{Action, Event, Key};
use glam::UVec2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::fake_host::FakeHost;
use super::trail::{self, Trail, assert_replays, on_track, replaying};
use crate::launch::{App, Options};
use crate::session::Report;

#[derive(Debug, Clone)]
enum Move {
    Frames(u64),
    Stall(u64),
    Tap(Key),
    Hold(Key, u64),
    Click(f32),
    Rewind(u64),
    /// To this fraction of the ticks that are known.
    Seek(f64),
    Hide,
}

fn moves(keys: &'static [Key]) -> impl Strategy<Value = Vec<Move>> {
    let any_move = prop_oneof![
        5 => (1..40_u64).prop_map(Move::Frames),
        1 => (20..400_u64).prop_map(Move::Stall),
        6 => prop::sample::select(keys).prop_map(Move::Tap),
        2 => (prop::sample::select(&[Key::Space, Key::Backspace]), 1..9_u64)
            .prop_map(|(key, frames)| Move::Hold(key, frames)),
        2 => (-0.2..0.8_f32).prop_map(Move::Click),
        1 => (0..30_u64).prop_map(Move::Rewind),
        3 => (0.0..=1.0).prop_map(Move::Seek),
        1 => Just(Move::Hide),
    ];
    prop::collection::vec(any_move, 0..30)
}

const PLAYER_KEYS: &[Key] = &[Key::KeyP, Key::F4, Key::F6, Key::F7, Key::F8];
const ALL_KEYS: &[Key] = &[
    Key::KeyP,
    Key::KeyP,
    Key::F4,
    Key::F6,
    Key::F7,
    Key::F8,
    Key::KeyR,
    Key::KeyU,
    Key::KeyS,
    Key::KeyH,
];

fn app(steps: u8, keyframes: usize) -> App {
    let app = trail::app().with_keyframes(keyframes);
    match steps {
        0 => app,
        1 => app.with_variable_step(),
        _ => app.with_capped_step(Duration::from_millis(10)),
    }
}

fn open(hertz: u64, app: App, options: Options) -> FakeHost {
    let mut host = FakeHost::of_trail(hertz, app, options);
    // Nothing is drawn from here on, which is most of a frame's work.
    host.surface.size = UVec2::ZERO;
    host
}

fn seek(host: &mut FakeHost, tick: u64) {
    host.driver.session.seek(tick).unwrap();
    host.driver.finish_seek();
    assert_eq!(host.ticks(), tick);
}

/// Makes each move, and checks the ledger. A seek must find each tick as it was when it first ran.
fn play(host: &mut FakeHost, moves: &[Move]) {
    for step in moves {
        let before = host.report().ledger;
        match *step {
            Move::Frames(count) => _ = host.frames(count),
            Move::Stall(millis) => host.clock.advance(Duration::from_millis(millis)),
            Move::Tap(key) => _ = host.tap(key),
            Move::Hold(key, frames) => {
                host.send(Event::KeyDown(key)).frames(frames).send(Event::KeyUp(key));
            }
            Move::Click(fraction) => _ = host.click(on_track(fraction)),
            Move::Rewind(ticks) => host.driver.session.act(Action::Rewind(ticks)),
            Move::Seek(_) if host.driver.session.is_over() => {}
            Move::Seek(fraction) => {
                let found = host.trail().found.clone();
                let Some(last) = found.len().checked_sub(1) else { continue };
                for tick in [(last as f64 * fraction) as usize, last, last / 3] {
                    seek(host, tick as u64);
                    let Trail { state, found: trail, .. } = host.trail();
                    assert_eq!((*state, &trail[..]), (found[tick], &found[..tick]));
                }
            }
            Move::Hide => {
                host.set_hidden(true);
                host.frames(2).set_hidden(false);
            }
        }
        let ledger = host.report().ledger;
        assert!(ledger.is_balanced(), "{ledger:?}");
        assert!(ledger.elapsed >= before.elapsed && ledger.simulated >= before.simulated);
    }
}

/// Plays to the end of the recording, however the moves left the player.
fn play_to_the_end(host: &mut FakeHost) {
    for _ in 0..400 {
        host.handle.set_speed(64).unwrap();
        host.handle.resume().unwrap();
        host.frames(1);
    }
}

fn record(hertz: u64, app: App, moves: &[Move]) -> (Report, Arc<[u8]>) {
    let mut host = open(hertz, app, Options::new());
    play(host.frames(20), moves);
    host.end()
}

#[test]
fn a_take_over_between_a_tick_and_its_rewind_does_not_inherit_the_amendment() {
    let (_, recording) = record(60, app(0, 64), &[Move::Tap(Key::KeyR), Move::Frames(20)]);
    for from in 19..=21 {
        let mut host = open(60, app(0, 64), replaying(&recording).with_from(from).with_paused());
        seek(&mut host, 5);
        host.frames(1).tap(Key::KeyT).tap(Key::KeyP).frames(5);
        let (report, recording) = host.end();
        assert_replays(&recording, &report);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_live_run_replays_to_the_same_end_however_it_moved(
        steps in 0..3_u8, hertz in 20..150_u64, keyframes in 2..12_usize, live in moves(ALL_KEYS),
    ) {
        let (report, recording) = record(hertz, app(steps, keyframes), &live);
        assert_replays(&recording, &report);
    }

    #[test]
    fn no_way_of_watching_a_replay_changes_what_it_comes_to(
        steps in 0..3_u8, hertz in 20..150_u64, keyframes in 2..12_usize,
        live in moves(ALL_KEYS), watched in moves(PLAYER_KEYS),
    ) {
        let (report, recording) = record(hertz, app(steps, 64), &live);
        let mut host = open(60, app(steps, keyframes), replaying(&recording).with_paused());
        play(host.tap(Key::KeyP), &watched);
        let saved = replaying(&host.driver.recording_bytes().unwrap().into()).with_headless();
        prop_assert_eq!(app(steps, 64).run_with(saved, |_| Trail::default()).err(), None);
        play_to_the_end(host.frames(1));
        let (replayed, _) = host.end();
        prop_assert_eq!(
            (replayed.checksum, replayed.ticks, replayed.rewound_ticks, replayed.ledger),
            (report.checksum, report.ticks, report.rewound_ticks, report.ledger),
        );
    }

    #[test]
    fn a_run_that_is_taken_over_anywhere_is_recorded_whole(
        steps in 0..3_u8, hertz in 20..150_u64, keyframes in 2..12_usize,
        first in moves(ALL_KEYS), watched in moves(PLAYER_KEYS), second in moves(ALL_KEYS),
        by_flag in prop::option::of(0.0..=1.0_f64),
    ) {
        let mut host = open(hertz, app(steps, 64), Options::new());
        play(host.frames(20), &first);
        let Trail { found, state, .. } = host.trail().clone();
        let (report, recording) = host.end();
        let mut options = replaying(&recording).with_paused();
        options.take_over = by_flag.map(|fraction| (report.ticks as f64 * fraction) as u64);
        let tick = options.take_over;
        let mut host = open(60, app(steps, keyframes), options);
        if tick.is_some() {
            prop_assert_eq!(Some(host.ticks()), tick);
            let survivor = found.get(host.ticks() as usize).unwrap_or(&state);
            prop_assert_eq!(host.trail().state, *survivor);
            host.tap(Key::KeyP);
        } else {
            play(host.tap(Key::KeyP), &watched);
            host.frames(1).tap(Key::KeyT);
        }
        prop_assert!(host.driver.session.is_live());
        play(&mut host, &second);
        let (report, recording) = host.end();
        assert_replays(&recording, &report);
    }
}
