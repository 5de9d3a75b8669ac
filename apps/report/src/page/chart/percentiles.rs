//! Frame time against percentile, with the tail spread out: p90, p99 and p99.9 are evenly spaced.

use anyhow::Result;
use maud::Markup;

use super::axis::Axis;
use super::plot::{FULL_WIDTH, HALF_WIDTH, Plot, Point};
use crate::page::color::Color;
use crate::run::Run;
use crate::series::Sorted;
use crate::text::{count, ms};

const TICKS: [(f64, &str); 7] = [
    (2.0, "p50"),
    (1e1, "p90"),
    (1e2, "p99"),
    (1e3, "p99.9"),
    (1e4, "p99.99"),
    (1e5, "p99.999"),
    (1e6, "p99.9999"),
];
const CURVE_POINTS: u32 = 200;

pub(crate) enum Width {
    Half,
    Full,
}

/// A curve for each run with a series, and for a report, dots at the figures that it has. A point
/// `(n, ms)` says that one frame in `n` takes at least about `ms`.
pub(crate) fn percentiles(runs: &[(&Run, Color)], width: Width) -> Result<Option<Markup>> {
    let curves = Vec::from_iter(runs.iter().map(|&(run, color)| (run, points(run), color)));
    let all = curves.iter().flat_map(|(_, points, _)| points);
    let Some(lengths) = Sorted::new(all.clone().map(|&(_, ms)| ms)) else { return Ok(None) };
    let rarest = all.map(|&(one_in, _)| one_in).fold(10.0, f64::max);
    let x = Axis::new(
        1.0..rarest * 1.1,
        true,
        TICKS.into_iter().map(|(at, name)| (at, name.to_owned())),
    );
    let median =
        runs.iter().filter_map(|(run, _)| run.frame_ms).map(|ms| ms.p50).fold(f64::MAX, f64::min);
    let y = Axis::for_lengths(lengths.min(), median, lengths.max());
    let size = match width {
        Width::Half => (HALF_WIDTH, 220),
        Width::Full => (FULL_WIDTH, 260),
    };
    let mut plot = Plot::new(size, x, y);
    for (run, points, color) in curves {
        if run.series.is_some() {
            plot.line(points, 2, color);
        } else {
            points.into_iter().for_each(|point| plot.dot(point, color));
        }
    }
    for (one_in, name) in TICKS.into_iter().filter(|&(one_in, _)| one_in <= rarest) {
        let line = |(run, _): &(&Run, Color)| {
            let series = run.series.as_ref().filter(|_| run.frames as f64 >= one_in)?;
            Some(format!("\n{}: {}", run.name, ms(at(series.lengths(), one_in))))
        };
        let lines = String::from_iter(runs.iter().filter_map(line));
        plot.tooltip(
            one_in / 2.0,
            one_in * 2.0,
            &format!("{name}, or 1 frame in {}{lines}", count(one_in as u64)),
        );
    }
    plot.render("Frame times by percentile").map(Some)
}

fn points(run: &Run) -> Vec<Point> {
    let frames = run.frames as f64;
    match (&run.series, run.frame_ms) {
        (Some(series), _) => {
            let one_in =
                (0..CURVE_POINTS).map(|i| frames.powf(f64::from(i) / f64::from(CURVE_POINTS)));
            let curve = one_in.map(|one_in| (one_in, at(series.lengths(), one_in)));
            curve.chain([(frames, series.lengths().max())]).collect()
        }
        (None, Some(ms)) => {
            let percentiles =
                [(2.0, ms.p50), (100.0, ms.p99)].into_iter().filter(|&(n, _)| n < frames);
            percentiles.chain([(frames, ms.max)]).collect()
        }
        (None, None) => Vec::new(),
    }
}

fn at(lengths: &Sorted, one_in: f64) -> f64 {
    lengths.percentile(100.0 - 100.0 / one_in)
}
