//! The contenders of the `latency` suite. Each runs ticks at 60 Hz.

use evenstep_loop::{Clock, Loop, ManualClock};

use super::scenes::Trial;
use super::{Picture, latency_ms};

const TICK_HERTZ: u32 = 60;
/// How many phases of its accumulator `vsync` tries.
const ACCUMULATOR_PHASES: u32 = 6;

type Play = fn(Trial) -> Vec<Picture>;

pub(super) const ALL: [(&str, Play); 3] = [
    ("evenstep", |trial| our_loop(trial, true)),
    ("vsync", vsync_in_its_best_phase),
    ("timer", |trial| our_loop(trial, false)),
];

/// A loop with its default settings, capped at the display's nominal rate.
fn our_loop(mut trial: Trial, sees_refreshes: bool) -> Vec<Picture> {
    let builder = Loop::builder().tick_rate(TICK_HERTZ).frame_cap(trial.nominal);
    let mut game_loop = builder.build().expect("the settings are valid");
    game_loop.start().expect("a new loop is idle");
    let clock = ManualClock::new();
    clock.set(trial.span.start);
    let (mut pictures, mut next_refresh) = (Vec::new(), 1);
    while clock.now() < trial.span.end {
        while sees_refreshes && trial.display.time_of(next_refresh) <= clock.now() {
            game_loop.observe_refresh(trial.display.time_of(next_refresh));
            next_refresh += 1;
        }
        let wake = game_loop.wait(&clock).expect("nothing sends commands");
        let began = clock.now();
        game_loop.begin_frame(wake);
        while game_loop.next_tick(began).is_some() {}
        let alpha = game_loop.end_frame().alpha().into();
        clock.advance(trial.work(began));
        game_loop.finish_picture(clock.now());
        pictures.push(Picture { began, done: clock.now(), ticks: game_loop.ticks(), alpha });
    }
    pictures
}

fn vsync_in_its_best_phase(trial: Trial) -> Vec<Picture> {
    let runs = (1..=ACCUMULATOR_PHASES).map(|phase| {
        let pictures =
            vsync(trial.clone(), f64::from(phase) / f64::from(ACCUMULATOR_PHASES) - 1e-6);
        (latency_ms(trial.display, &pictures), pictures)
    });
    runs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are phases").1
}

/// A frame begins at each refresh. Its accumulator starts with `phase` of a tick in it.
fn vsync(mut trial: Trial, phase: f64) -> Vec<Picture> {
    let (mut pictures, mut now) = (Vec::new(), trial.span.start);
    while now < trial.span.end {
        let began = trial.display.time_of(trial.display.count_in(now) + 1);
        let ticks = phase + began.as_secs_f64() * f64::from(TICK_HERTZ);
        now = began + trial.work(began);
        pictures.push(Picture { began, done: now, ticks: ticks as u64, alpha: ticks.fract() });
    }
    pictures
}
