//! What `--report` writes, or the summary of `evenstep-loop`, which has some of the same fields.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::json::JsonReader;
use crate::run::{LISTED_HITCHES, Run, SlowFrame, Source, Spread, count_causes};
use crate::series::phase_order;
use crate::text::{count, label, ms};

/// About 30 years. It keeps every sum and product finite.
const MAX_MS: f64 = 1e12;
const MAX_PHASES: usize = 64;
/// How many of the game's own fields are shown.
const GAME_FIELDS: usize = 40;

#[derive(Deserialize)]
pub(crate) struct Report {
    pub(crate) frames: u64,
    pub(crate) ticks: u64,
    pub(crate) checksum: Option<String>,
    work_ms: Option<BTreeMap<String, Spread>>,
    fps: Option<f64>,
    frame_ms: Option<Spread>,
    hitch_count: Option<u64>,
    #[serde(default)]
    hitches: Vec<Hitch>,
    elapsed_ns: Option<f64>,
    dropped_ns: Option<f64>,
    seed: Option<u64>,
    pacing: Option<String>,
    missed_refreshes: Option<u64>,
    latency_ms: Option<f64>,
    #[serde(default)]
    steps_per_frame: BTreeMap<u64, u64>,
    #[serde(default)]
    game: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
#[serde(expecting = "a hitch: an object with frame, ms and cause")]
struct Hitch {
    frame: u64,
    ms: f64,
    cause: String,
    at_s: Option<f64>,
    unix_ms: Option<u64>,
    phases_ms: Option<BTreeMap<String, f64>>,
}

/// Enough to tell a damaged report from JSON of another kind.
#[derive(Deserialize)]
struct Probe {
    frames: Option<IgnoredAny>,
}

impl Report {
    pub(super) fn read(mut reader: JsonReader) -> Result<Self> {
        if reader.value::<Probe>()?.is_some_and(|probe| probe.frames.is_none()) {
            bail!(
                "it is JSON, but has neither a report's \"frames\" nor a timeline's \"traceEvents\""
            );
        }
        reader.rewind()?;
        let Some(report) = reader.value::<Self>()? else {
            bail!("it is cut off before the report's closing brace");
        };
        if reader.peek()?.is_some() {
            return Err(
                reader.error("there is more after the report's end; give one report a file")
            );
        }
        report.check()?;
        Ok(report)
    }

    /// The work in each phase, in the order of a frame. It is empty if work was not timed.
    pub(crate) fn work(&self) -> Vec<(String, Spread)> {
        in_order(self.work_ms.iter().flatten())
    }

    fn check(&self) -> Result<()> {
        let check = |field: &str, value: f64| {
            ensure!((0.0..=MAX_MS).contains(&value), "{field} has {value:?}, which is not a time");
            Ok(())
        };
        let phases = self.work_ms.iter().flatten();
        ensure!(phases.clone().count() <= MAX_PHASES, "work_ms has over {MAX_PHASES} phases");
        let phases = phases.map(|(name, spread)| (format!("work_ms.{}", label(name)), spread));
        for (field, spread) in phases.chain(self.frame_ms.iter().map(|s| ("frame_ms".into(), s))) {
            for value in [spread.mean, spread.p50, spread.p99, spread.max] {
                check(&field, value)?;
            }
        }
        for hitch in &self.hitches {
            let field = format!("the hitch of frame {}", hitch.frame);
            let phases = hitch.phases_ms.iter().flat_map(BTreeMap::values);
            ensure!(phases.clone().count() <= MAX_PHASES, "{field} has over {MAX_PHASES} phases");
            for &value in phases.chain(&hitch.at_s).chain([&hitch.ms]) {
                check(&field, value)?;
            }
        }
        Ok(())
    }

    pub(super) fn into_run(mut self) -> Run {
        self.hitches.sort_by(|a, b| b.ms.total_cmp(&a.ms));
        let hitches = self.hitches.iter().take(LISTED_HITCHES).map(|hitch| SlowFrame {
            number: hitch.frame,
            ms: hitch.ms,
            cause: Some(label(&hitch.cause)),
            at_s: hitch.at_s,
            unix_ms: hitch.unix_ms,
            phases: in_order(hitch.phases_ms.iter().flatten().filter(|&(_, &ms)| ms > 0.0)),
            ..SlowFrame::default()
        });
        Run {
            facts: self.facts(),
            frames: self.frames,
            seconds: self.elapsed_ns.map(|ns| ns / 1e9),
            fps: self.fps,
            frame_ms: self.frame_ms,
            work: self.work(),
            hitch_count: self.hitch_count.unwrap_or(0).max(self.hitches.len() as u64),
            causes: count_causes(self.hitches.iter().map(|hitch| label(&hitch.cause))),
            hitches: hitches.collect(),
            ..Run::new(Source::Report)
        }
    }

    fn facts(&self) -> Vec<(String, String)> {
        let steps = self.steps_per_frame.iter();
        let steps = Vec::from_iter(steps.map(|(ticks, &n)| format!("{ticks} in {}", count(n))));
        let known = [
            ("Ticks", Some(count(self.ticks))),
            ("Ticks a frame", (!steps.is_empty()).then(|| steps.join("; ") + " frames")),
            ("Time dropped", self.dropped_ns.map(|ns| ms(ns / 1e6))),
            ("Paced by", self.pacing.clone()),
            ("Missed refreshes", self.missed_refreshes.map(count)),
            ("Latency", self.latency_ms.map(ms)),
            ("Seed", self.seed.map(|seed| seed.to_string())),
            ("Checksum", self.checksum.clone()),
        ];
        let known = known.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        let game = self.game.iter().take(GAME_FIELDS);
        let game = game.map(|(name, value)| (format!("game.{name}"), value.to_string()));
        known.chain(game).map(|(name, value)| (label(&name), label(&value))).collect()
    }
}

fn in_order<'a, T: Copy + 'a>(
    phases: impl Iterator<Item = (&'a String, &'a T)>,
) -> Vec<(String, T)> {
    let mut phases = Vec::from_iter(phases.map(|(name, &value)| (label(name), value)));
    phases.sort_by_key(|(name, _)| phase_order(name));
    phases
}
