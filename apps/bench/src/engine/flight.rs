//! What the flight recorder adds to a frame of a real game.
//!
//! A program's subscriber is global, so each run is a process of its own: this program, started again.

use std::fmt::Write;
use std::process::{Command, Stdio};
use std::{env, fs};

use evenstep::prelude::*;
use shooter::Shooter;

use crate::harness::{Bench, quantile, time_ms};

/// If this variable is set, the program is the game, with the shared flags.
const PLAY: &str = "EVENSTEP_BENCH_PLAY";
const FRAMES: u64 = 1800;
const ROUNDS: usize = 25;

/// `shooter`, drawn into so few pixels that rasterizing them does not drown what is measured.
pub(crate) fn play_if_asked() -> Option<ExitCode> {
    env::var_os(PLAY)?;
    let app = App::new("Afterglow", 16, 9).with_standard_keys().with_rewind::<Shooter>();
    Some(app.with_bindings(shooter::bindings()).main(Shooter::new))
}

/// Always firing, weaving at random, and starting again when it is over.
fn script() -> String {
    let (mut text, mut rng) = ("0t down Space\n".to_owned(), Rng::new(0));
    for tick in (0..FRAMES).step_by(10) {
        let verb = if rng.chance(0.5) { "down" } else { "up" };
        let arrow = ["Up", "Down", "Left", "Right"][rng.below(4) as usize];
        _ = writeln!(text, "{tick}t {verb} Arrow{arrow}\n{tick}t tap Enter");
    }
    text
}

pub(super) fn run(bench: &mut Bench, scene: &str) {
    let folder = tempfile::TempDir::new().expect("the temp folder can be written to");
    fs::write(folder.path().join("play.txt"), script()).expect("and so can a file in it");
    let frame_us = |flags: &[&str]| {
        let mut game = Command::new(env::current_exe().expect("this program has a path"));
        game.current_dir(&folder).env(PLAY, "1").env_remove("RUST_LOG").stdin(Stdio::null());
        game.args("--headless --profile --threads 1 --input play.txt --frames".split(' '));
        game.arg(FRAMES.to_string()).args(flags);
        time_ms(|| assert!(game.status().is_ok_and(|it| it.success()))) * 1e3 / FRAMES as f64
    };
    // The machine's speed changes by more than the difference, so that is taken within each round.
    let rounds = if bench.is_long() { 4 * ROUNDS } else { ROUNDS };
    let mut samples = [const { Vec::new() }; 3];
    for _ in 0..rounds {
        let (off, on) = (frame_us(&[]), frame_us(&["--flight", "dumps"]));
        samples.iter_mut().zip([off, on, on - off]).for_each(|(samples, us)| samples.push(us));
    }
    let [off, on, added] = samples.map(|mut samples| quantile(&mut samples, 0.5));
    bench.record(scene, "evenstep", "us", on);
    bench.record(scene, "no-flight", "us", off);
    bench.record(scene, "evenstep", "added_us", added);
}
