//! What it costs to keep a real game's history, and to go back through it.

use evenstep::TestRun;
use evenstep::prelude::*;
use pile::Pile;
use shooter::Shooter;

use crate::harness::{Bench, quantile, time_ms};
use crate::memory;

const SECOND: u64 = 60;
const MINUTE: u64 = 60 * SECOND;
const SEEKS: usize = 100;
/// Each frame is timed this often, in runs of its own, so that the machine's noise can be left out.
const FRAME_ROUNDS: usize = 5;

/// Flies `shooter` for one frame: always firing, weaving at random, and starting again when it is over.
fn fly(run: &mut TestRun<Shooter>, rng: &mut Rng, frame: u64) {
    if frame.is_multiple_of(10) {
        let key =
            [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight][rng.below(4) as usize];
        if rng.chance(0.5) {
            run.press(key)
        } else {
            run.release(key)
        };
    }
    if frame.is_multiple_of(SECOND) {
        run.press(Key::Space).tap(Key::Enter);
    }
    run.run_frames(1);
}

fn shooter(app: App) -> TestRun<Shooter> {
    app.test(Shooter::new).expect("the demo is valid")
}

fn megabytes(bytes: usize) -> f64 {
    bytes as f64 / 1e6
}

/// The slowest of many jumps from the present, to a random one of the last `reach` ticks.
fn worst_seek_ms<G: Game>(run: &mut TestRun<G>, reach: u64, seeks: usize) -> f64 {
    let (present, mut rng) = (run.report(), Rng::new(1));
    let seek = |_| {
        let tick = present.ticks - 1 - u64::from(rng.below(reach as u32));
        let ms = time_ms(|| _ = run.seek(tick).expect("the tick has run"));
        let back = run.seek(present.ticks).expect("the future is kept").report();
        assert_eq!(back.checksum, present.checksum);
        ms
    };
    (0..seeks).map(seek).fold(0.0, f64::max)
}

fn hour_of_shooter(bench: &mut Bench, scene: &str) {
    let (mut run, bytes) = memory::peak(|| {
        let (mut run, mut rng) = (shooter(shooter::app()), Rng::new(0));
        (0..60 * MINUTE).for_each(|frame| fly(&mut run, &mut rng, frame));
        run
    });
    assert!(run.report().game.number("flights") > Some(30.0), "it is played throughout");
    bench.record(scene, "evenstep", "memory_mb", megabytes(bytes));
    bench.record(scene, "evenstep", "seek_10s_ms", worst_seek_ms(&mut run, 10 * SECOND, SEEKS));
    bench.record(scene, "evenstep", "seek_any_ms", worst_seek_ms(&mut run, 60 * MINUTE, SEEKS));
}

fn ten_minutes_of_pile(bench: &mut Bench, scene: &str) {
    let (mut run, bytes) = memory::peak(|| {
        let mut run = pile::app().test(Pile::new).expect("the demo is valid");
        for _ in 0..5 {
            run.click(vec2(400.0, 450.0)).run_ticks(2 * MINUTE);
        }
        run
    });
    bench.record(scene, "evenstep", "memory_mb", megabytes(bytes));
    bench.record(scene, "evenstep", "seek_any_ms", worst_seek_ms(&mut run, 10 * MINUTE, 10));
}

/// Five minutes of `shooter` with and without the opt-in, in turn. A frame's time is its least.
fn frames_of_shooter(bench: &mut Bench, scene: &str) {
    let without =
        || App::new("Afterglow", 960, 540).with_standard_keys().with_bindings(shooter::bindings());
    let contenders: [(_, fn() -> App); 2] = [("evenstep", shooter::app), ("no-history", without)];
    let mut least = contenders.map(|_| vec![f64::INFINITY; 5 * MINUTE as usize]);
    for _ in 0..FRAME_ROUNDS {
        for ((_, app), least) in contenders.iter().zip(&mut least) {
            let (mut run, mut rng) = (shooter(app()), Rng::new(0));
            for (frame, least) in (0..).zip(least) {
                *least = least.min(1e3 * time_ms(|| fly(&mut run, &mut rng, frame)));
            }
        }
    }
    for ((name, _), times) in contenders.iter().zip(&mut least) {
        bench.record(scene, name, "us", times.iter().sum::<f64>() / times.len() as f64);
        bench.record(scene, name, "worst_us", quantile(times, 1.0));
    }
}

pub(super) fn run(bench: &mut Bench) {
    type Scene = (&'static str, fn(&mut Bench, &str));
    let scenes: [Scene; 3] = [
        ("history-frame", frames_of_shooter),
        ("history-shooter", hour_of_shooter),
        ("history-pile", ten_minutes_of_pile),
    ];
    for (scene, measure) in scenes {
        if bench.wants(scene) {
            measure(bench, scene);
        }
    }
}
