//! The results of a run.

use std::collections::BTreeMap;
use std::time::Duration;

use evenstep_loop::{Hitch, Ledger, State, WorkSummary};
use evenstep_time::{Pacing, Summary};
use serde::Serialize;

use crate::game::Fields;

/// The results of a run. [`to_json`](Self::to_json) gives what `--report` writes.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// How many frames ran.
    pub frames: u64,
    /// How many ticks ran, less those that rewinds undid: the position on the timeline.
    pub ticks: u64,
    /// The ticks that rewinds undid.
    pub rewound_ticks: u64,
    /// The seed that was used.
    pub seed: u64,
    /// Running or paused: the loop's state just before the run ended.
    pub state: State,
    /// Where the time went.
    pub ledger: Ledger,
    /// The spread of the unclamped frame lengths, but for those of a hidden window.
    pub frame_times: Option<Summary>,
    /// How many frames ran each number of ticks.
    pub steps_per_frame: BTreeMap<u64, u64>,
    /// The spread of each phase's work in a frame. On a simulated clock it needs
    /// [`Options::with_profile`](crate::Options::with_profile).
    pub work: Option<WorkSummary>,
    /// How many frames came well after they should have.
    pub hitch_count: u64,
    /// The worst 100 of those, longest first.
    pub hitches: Vec<Hitch>,
    /// What paced the frames at the end.
    pub pacing: Pacing,
    /// Refreshes that showed no new picture when one was due, if the display told.
    pub missed_refreshes: Option<u64>,
    /// The mean time from a frame's reading of its input to the refresh that showed it, likewise.
    pub latency: Option<Duration>,
    /// How many sounds were started, but for those of ticks that were skipped over or run again.
    pub sounds: u64,
    /// The game's checksum after the last frame, if it has one.
    pub checksum: Option<u64>,
    /// The game's own fields.
    pub game: Fields,
}

#[derive(Serialize)]
struct Json<'a> {
    frames: u64,
    ticks: u64,
    rewound_ticks: u64,
    seed: u64,
    state: String,
    elapsed_ns: u128,
    gained_ns: i128,
    simulated_ns: u128,
    pending_ns: i128,
    paused_ns: u128,
    dropped_ns: u128,
    fps: Option<f64>,
    frame_ms: Option<FrameMs>,
    steps_per_frame: &'a BTreeMap<u64, u64>,
    work_ms: &'a Option<WorkSummary>,
    hitch_count: u64,
    hitches: &'a [Hitch],
    pacing: String,
    missed_refreshes: Option<u64>,
    latency_ms: Option<f64>,
    sounds: u64,
    checksum: Option<String>,
    game: &'a BTreeMap<String, serde_json::Value>,
}

#[derive(Serialize)]
struct FrameMs {
    min: f64,
    mean: f64,
    p50: f64,
    p99: f64,
    max: f64,
}

impl Report {
    /// Frames over elapsed time, unless none has elapsed.
    pub fn fps(&self) -> Option<f64> {
        let elapsed = self.ledger.elapsed;
        (!elapsed.is_zero()).then(|| self.frames as f64 / elapsed.as_secs_f64())
    }

    /// The report as one JSON object.
    pub fn to_json(&self) -> String {
        let ms = |time: Duration| time.as_nanos() as f64 / 1e6;
        let json = Json {
            frames: self.frames,
            ticks: self.ticks,
            rewound_ticks: self.rewound_ticks,
            seed: self.seed,
            state: self.state.to_string(),
            elapsed_ns: self.ledger.elapsed.as_nanos(),
            gained_ns: self.ledger.gained_ns,
            simulated_ns: self.ledger.simulated.as_nanos(),
            pending_ns: self.ledger.pending_ns,
            paused_ns: self.ledger.paused.as_nanos(),
            dropped_ns: self.ledger.dropped.as_nanos(),
            fps: self.fps(),
            frame_ms: self.frame_times.map(|times| FrameMs {
                min: ms(times.min),
                mean: ms(times.mean),
                p50: ms(times.p50),
                p99: ms(times.p99),
                max: ms(times.max),
            }),
            steps_per_frame: &self.steps_per_frame,
            work_ms: &self.work,
            hitch_count: self.hitch_count,
            hitches: &self.hitches,
            pacing: self.pacing.to_string(),
            missed_refreshes: self.missed_refreshes,
            latency_ms: self.latency.map(ms),
            sounds: self.sounds,
            checksum: self.checksum.map(|checksum| format!("{checksum:016x}")),
            game: &self.game.0,
        };
        serde_json::to_string_pretty(&json).expect("a report is plain data")
    }
}
