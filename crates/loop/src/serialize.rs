//! Summaries and hitches as data. Times are in milliseconds, and each name says so.

use std::time::Duration;

use evenstep_time::Summary;
use serde::{Serialize, Serializer};

use crate::{Hitch, Phase, PhaseTimes, RunSummary, WorkSummary};

fn ms(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

#[derive(Serialize)]
struct Spread {
    mean: f64,
    p50: f64,
    p99: f64,
    max: f64,
}

#[derive(Serialize)]
struct FrameSpread {
    min: f64,
    mean: f64,
    p50: f64,
    p99: f64,
    max: f64,
}

impl From<Summary> for Spread {
    fn from(times: Summary) -> Self {
        Self { mean: ms(times.mean), p50: ms(times.p50), p99: ms(times.p99), max: ms(times.max) }
    }
}

impl From<Summary> for FrameSpread {
    fn from(times: Summary) -> Self {
        let Spread { mean, p50, p99, max } = times.into();
        Self { min: ms(times.min), mean, p50, p99, max }
    }
}

impl Serialize for RunSummary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct RunSummary<'a> {
            frames: u64,
            ticks: u64,
            fps: Option<f64>,
            frame_ms: Option<FrameSpread>,
            work_ms: &'a Option<WorkSummary>,
            hitch_count: u64,
            hitches: &'a [Hitch],
        }
        let summary = RunSummary {
            frames: self.frames,
            ticks: self.ticks,
            fps: self.frame_times.and_then(|times| times.fps()),
            frame_ms: self.frame_times.map(FrameSpread::from),
            work_ms: &self.work,
            hitch_count: self.hitch_count,
            hitches: &self.hitches,
        };
        summary.serialize(serializer)
    }
}

/// A map from each phase's name, and `total`, to its `mean`, `p50`, `p99` and `max`.
impl Serialize for WorkSummary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.rows().map(|(name, times)| (name, Spread::from(times))))
    }
}

/// A map from each phase's name, and `outside`, to its time.
impl Serialize for PhaseTimes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let phases = Phase::ALL.iter().map(|&phase| (phase.name(), ms(self.get(phase))));
        serializer.collect_map(phases.chain([("outside", ms(self.outside()))]))
    }
}

/// As `frame`, `ms`, `cause`, `at_s`, `unix_ms` and `phases_ms`.
impl Serialize for Hitch {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Hitch<'a> {
            frame: u64,
            ms: f64,
            cause: &'a str,
            at_s: f64,
            unix_ms: Option<u64>,
            phases_ms: &'a PhaseTimes,
        }
        let hitch = Hitch {
            frame: self.frame,
            ms: ms(self.length),
            cause: self.cause.name(),
            at_s: self.at.as_nanos() as f64 / 1e9,
            unix_ms: self.unix_ms(),
            phases_ms: &self.phases,
        };
        hitch.serialize(serializer)
    }
}
