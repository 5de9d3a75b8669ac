//! Games that break the rules, and the self-check that finds them.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Instant;

use evenstep::prelude::*;
use evenstep::{Error, ErrorKind, Report};

use crate::probe::*;

const GUILTY_TICK: u64 = 37;

/// Calls `in_tick` in one tick, and `in_update` in the update after it.
#[derive(Clone)]
struct Planted {
    honest: u64,
    value: u64,
    shared: Rc<Cell<u64>>,
    in_tick: fn(&mut Self),
    in_update: fn(&mut Self),
}

impl Game for Planted {
    fn tick(&mut self, tick: &mut Tick) {
        self.honest += tick.number();
        if tick.number() == GUILTY_TICK {
            (self.in_tick)(self);
        }
    }

    fn update(&mut self, update: &mut Update) {
        if update.ticks() == GUILTY_TICK + 1 {
            (self.in_update)(self);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.label("honest").add(self.honest).label("value").add(self.value);
        sum.label("shared").add(self.shared.get());
    }
}

fn check(in_tick: fn(&mut Planted), in_update: fn(&mut Planted)) -> Result<Report, Error> {
    let game = Planted { honest: 0, value: 0, shared: Rc::default(), in_tick, in_update };
    let app = App::new("Planted", 8, 8).with_rewind::<Planted>();
    let mut run = app.test_with(Options::new().with_self_check(), |_| game)?;
    run.run_ticks(100);
    run.finish()
}

#[track_caller]
fn assert_caught(in_tick: fn(&mut Planted), part: &str, hint: &str) {
    let error = check(in_tick, |_| {}).unwrap_err();
    let start = format!("the self-check failed at tick {GUILTY_TICK}, in `{part}`: ");
    assert!(error.to_string().starts_with(&start) && error.to_string().contains(hint), "{error}");
    assert_eq!((error.kind(), error.exit_status()), (ErrorKind::Diverged, 1));
}

fn read_a_clock(game: &mut Planted) {
    thread_local!(static START: Instant = Instant::now());
    let elapsed = || START.with(Instant::elapsed).as_nanos() as u64;
    // However coarse the clock is, no two calls get the same reading.
    let first = elapsed();
    while game.value <= first {
        game.value = elapsed();
    }
}

#[test]
fn a_clock_is_caught() {
    assert_caught(read_a_clock, "value", "read a clock");
}

#[test]
fn the_order_of_a_new_hash_map_is_caught() {
    let walk_a_map = |game: &mut Planted| {
        let map: HashMap<u64, ()> = (0..64).map(|key| (key, ())).collect();
        game.value = map.keys().fold(0, |sum: u64, key| sum.wrapping_mul(67).wrapping_add(*key));
    };
    assert_caught(walk_a_map, "value", "`HashMap`");
}

#[test]
fn state_behind_an_rc_is_caught_even_if_a_second_run_would_agree() {
    assert_caught(|game| game.shared.set(game.shared.get() + 1), "shared", "`Rc`");
    assert_caught(|game| game.shared.set(7), "shared", "`Rc`");
}

#[test]
fn an_update_is_checked_too() {
    let error = check(|_| {}, read_a_clock).unwrap_err().to_string();
    assert!(error.starts_with("the self-check failed in an update before tick 38, in `value`"));
}

#[test]
fn an_honest_game_runs_as_it_does_unchecked() {
    let script = || scripted("0t down ArrowRight\n1s tap P\n2s tap P\n3s rewind 50\n4s tap F8");
    let run = |options| rewindable().run_with(options, Probe::new).unwrap();
    assert_eq!(run(script().with_self_check()), run(script()));
}

#[test]
fn a_game_with_no_checksum_cannot_pass() {
    #[derive(Clone)]
    struct Silent;
    impl Game for Silent {
        fn tick(&mut self, _: &mut Tick) {}
    }
    let app = App::new("Silent", 8, 8).with_rewind::<Silent>();
    let error = app.run_with(headless().with_self_check(), |_| Silent).unwrap_err();
    assert!(error.to_string().ends_with("`Game::checksum` adds nothing"), "{error}");
}
