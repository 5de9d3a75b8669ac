//! Axes with round, labelled ticks.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::text::count;

/// The foot of a logarithmic axis of milliseconds. Anything shorter is drawn there.
const MIN_LOG_MS: f64 = 0.001;

#[derive(Clone)]
pub(super) struct Axis {
    pub(super) range: Range<f64>,
    pub(super) is_log: bool,
    ticks: Vec<(f64, String)>,
}

impl Axis {
    pub(super) fn new(
        range: Range<f64>,
        is_log: bool,
        ticks: impl Iterator<Item = (f64, String)>,
    ) -> Self {
        let ticks = ticks.filter(|(value, _)| (range.start..=range.end).contains(value)).collect();
        Self { range, is_log, ticks }
    }

    /// With about so many ticks.
    pub(super) fn linear(range: Range<f64>, ticks: f64, unit: &str) -> Self {
        let range = not_empty(range);
        let step = round_step((range.end - range.start) / ticks);
        Self::new(range.clone(), false, multiples(&range, step).map(|v| (v, number(v) + unit)))
    }

    /// From zero to a little over `max`.
    pub(super) fn ms(max: f64) -> Self {
        Self::linear(0.0..max * 1.08, 5.0, " ms")
    }

    pub(super) fn log(range: Range<f64>, unit: &str) -> Self {
        let steps: &[f64] = match range.end / range.start {
            ..8.0 => &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0],
            ..100.0 => &[1.0, 2.0, 5.0],
            ..2000.0 => &[1.0, 3.0],
            _ => &[1.0],
        };
        let powers = range.start.log10().floor() as i32..=range.end.log10().ceil() as i32;
        let values =
            powers.flat_map(|power| steps.iter().map(move |step| step * 10_f64.powi(power)));
        Self::new(range, true, values.map(|value| (value, number(value) + unit)))
    }

    /// For frame lengths. It is logarithmic where the longest would flatten the usual ones.
    pub(super) fn for_lengths(min: f64, median: f64, max: f64) -> Self {
        if max > median.max(MIN_LOG_MS) * 6.0 {
            Self::log(min.max(MIN_LOG_MS) / 1.5..max * 1.5, " ms")
        } else {
            Self::ms(max)
        }
    }

    /// Seconds, or for a long run minutes and seconds.
    pub(super) fn run_time(range: Range<f64>) -> Self {
        let least_step = (range.end - range.start) / 12.0;
        if least_step < 10.0 {
            return Self::linear(range, 10.0, " s");
        }
        let steps = [15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 900.0, 1800.0];
        let step = steps.into_iter().find(|&step| step >= least_step);
        let step = step.unwrap_or_else(|| round_step(least_step / 3600.0).max(1.0) * 3600.0);
        let label = |seconds: f64| match (seconds as i64 / 60, seconds as i64 % 60) {
            (minutes, _) if step >= 60.0 => format!("{minutes} min"),
            (minutes, seconds) => format!("{minutes}:{seconds:02}"),
        };
        Self::new(range.clone(), false, multiples(&range, step).map(|value| (value, label(value))))
    }

    /// The value so far along the axis, from 0 to 1.
    pub(super) fn value_at(&self, share: f64) -> f64 {
        let Range { start, end } = self.range;
        if self.is_log { start * (end / start).powf(share) } else { start + (end - start) * share }
    }

    /// The reverse of [`value_at`](Self::value_at), held to the axis.
    pub(super) fn share_of(&self, value: f64) -> f64 {
        let Range { start, end } = self.range;
        let value = value.max(start).min(end);
        if self.is_log {
            (value / start).ln() / (end / start).ln()
        } else {
            (value - start) / (end - start)
        }
    }
}

fn not_empty(range: Range<f64>) -> Range<f64> {
    if range.end > range.start { range } else { range.start..range.start + 1.0 }
}

/// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|step| step * power)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(power * 10.0)
}

fn multiples(range: &Range<f64>, step: f64) -> impl Iterator<Item = f64> + use<> {
    const MOST: u32 = 20;
    let first = (range.start / step).ceil();
    (0..MOST).map(move |index| (first + f64::from(index)) * step)
}

fn number(value: f64) -> String {
    if value >= 1000.0 && value.fract() == 0.0 {
        return count(value as u64);
    }
    format!("{value:.6}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (self.share_of(*value) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let ticks = self.ticks.iter().map(|&(value, _)| value);
        if hint.weight().allow_light_points() { Vec::new() } else { ticks.collect() }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks
            .iter()
            .find(|(at, _)| at == value)
            .map(|(_, label)| label.clone())
            .unwrap_or_default()
    }
}
