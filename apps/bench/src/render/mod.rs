//! The `render` suite: milliseconds from the first draw call to finished pixels.

mod check;
#[cfg(feature = "render-peers")]
mod font;
mod idle;
mod level;
mod ours;
mod scenes;
#[cfg(feature = "render-peers")]
mod skia;
#[cfg(feature = "render-peers")]
mod vello;

use std::thread;

use crate::harness::{Bench, Contender, quantile, time_ms};
use check::Reference;
use ours::Ours;
use scenes::{HEIGHT, Scene, WIDTH};

const ROUNDS: usize = 9;

/// A turn is the median of as many frames as fit in this time, so that a fast contender is timed
/// in its stride, as in a game, and not with the caches that a slow one left.
const TURN_MS: f64 = 25.0;

/// Draws a scene into RGBA bytes.
trait Painter {
    fn paint(&mut self, scene: &Scene, pixels: &mut [u8]);
}

pub(crate) fn run(bench: &mut Bench) {
    for (name, build) in scenes::ALL {
        if bench.wants(name) {
            compare(bench, name, &build());
        }
    }
    for (name, build, count) in scenes::SCALED {
        if bench.wants(name) {
            scale_up(bench, name, &build(count), &build(10 * count));
        }
    }
    if bench.wants("chart-widths") {
        compare_widths(bench);
    }
    level::run(bench);
    idle::run(bench);
}

fn compare(bench: &mut Bench, name: &str, scene: &Scene) {
    let painters: Vec<(_, Box<dyn Painter>)> = vec![
        ("evenstep", Box::new(Ours::new(1))),
        ("evenstep-2t", Box::new(Ours::new(2))),
        #[cfg(feature = "render-peers")]
        ("tiny-skia", Box::new(skia::Skia::new())),
        #[cfg(feature = "render-peers")]
        ("vello_cpu", Box::new(vello::Vello::new(scene, 0))),
        #[cfg(feature = "render-peers")]
        ("vello_cpu-2t", Box::new(vello::Vello::new(scene, 2))),
    ];
    let reference = Reference::new(name, scene, "evenstep", &mut Ours::new(1))
        .unwrap_or_else(|error| panic!("{error}"));
    let mut contenders: Vec<Contender<'_>> = Vec::new();
    for (contender, mut painter) in painters {
        let mut pixels = blank();
        painter.paint(scene, &mut pixels);
        reference.check(contender, &pixels).unwrap_or_else(|error| panic!("{error}"));
        contenders.push((contender, Box::new(move || turn(|| painter.paint(scene, &mut pixels)))));
    }
    contenders.insert(2, ("evenstep-pair", pair(scene)));
    bench.race(name, "ms", ROUNDS, &mut contenders);
}

/// Two canvases that share nothing, on a thread each, and the time for a frame between them. No
/// sharing of one frame could be faster, so this shows what the machine's second core is worth.
fn pair(scene: &Scene) -> Box<dyn FnMut() -> f64 + '_> {
    let mut both = [(); 2].map(|()| (Ours::new(1), blank()));
    Box::new(move || {
        let [mut own, other] =
            both.each_mut().map(|(painter, pixels)| || turn(|| painter.paint(scene, pixels)));
        thread::scope(|scope| {
            let other = scope.spawn(other);
            1.0 / (1.0 / own() + 1.0 / other.join().expect("drawing does not panic"))
        })
    })
}

/// Times a chart with lines of several widths. Up to 2 px they are drawn another way.
fn compare_widths(bench: &mut Bench) {
    let widths = [("1px", 1.0), ("2px", 2.0), ("2.1px", 2.1), ("3px", 3.0), ("8px", 8.0)];
    let mut contenders = widths.map(|(name, width)| -> Contender<'_> {
        let (scene, mut painter, mut pixels) = (scenes::chart(width, 0), Ours::new(1), blank());
        (name, Box::new(move || turn(|| painter.paint(&scene, &mut pixels))))
    });
    bench.race("chart-widths", "ms", ROUNDS, &mut contenders);
}

/// Times a scene against itself with ten times the shapes.
fn scale_up(bench: &mut Bench, name: &str, usual: &Scene, tenfold: &Scene) {
    let (mut painter, mut pixels) = (Ours::new(1), blank());
    painter.paint(tenfold, &mut pixels);
    let (mut times, mut ratios) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let [usual, tenfold] =
            [usual, tenfold].map(|scene| turn(|| painter.paint(scene, &mut pixels)));
        times.push(tenfold);
        ratios.push(tenfold / usual);
    }
    bench.record(name, "evenstep", "ms", quantile(&mut times, 0.5));
    bench.record(name, "evenstep", "times_as_long", quantile(&mut ratios, 0.5));
}

fn turn(mut frame: impl FnMut()) -> f64 {
    let mut frames = Vec::new();
    while frames.iter().sum::<f64>() < TURN_MS {
        frames.push(time_ms(&mut frame));
    }
    quantile(&mut frames, 0.5)
}

fn blank() -> Vec<u8> {
    vec![0; usize::from(WIDTH) * usize::from(HEIGHT) * 4]
}
