//! The `engine` suite: what a frame costs when the game does nothing and no subscriber listens, and
//! what history and the flight recorder cost.

pub(crate) mod flight;
mod history;

use evenstep::prelude::*;

use crate::harness::{Bench, time_ms};

/// Enough to make the cost of starting and finishing the run negligible.
const FRAMES: u64 = 100_000;
const ROUNDS: usize = 9;

struct IdleGame(u64);

impl Game for IdleGame {
    fn tick(&mut self, tick: &mut Tick) {
        self.0 = tick.number();
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.0);
    }
}

/// Microseconds a frame on the real clock, with no cap and one tick in every frame.
fn frame_us(options: Options) -> f64 {
    let options = options.with_realtime().with_uncapped_fps().with_frames(FRAMES);
    let app = App::new("Idle", 8, 8).with_variable_step().with_standard_keys();
    let run = || _ = app.run_with(options, |_| IdleGame(0)).expect("the run is valid");
    time_ms(run) * 1e3 / FRAMES as f64
}

pub(crate) fn run(bench: &mut Bench) {
    if bench.wants("frame") {
        let turn = Box::new(|| frame_us(Options::new()));
        bench.race("frame", "us", ROUNDS, &mut [("evenstep", turn)]);
    }
    if bench.wants("frame-recorded") {
        let file = tempfile::NamedTempFile::new().expect("the temp folder can be written to");
        let turn = Box::new(|| frame_us(Options::new().with_record(file.path())));
        bench.race("frame-recorded", "us", ROUNDS, &mut [("evenstep", turn)]);
    }
    if bench.wants("flight") {
        flight::run(bench, "flight");
    }
    history::run(bench);
}
