//! What every suite shares: choosing scenes, taking turns, and collecting rows.
#![cfg_attr(not(feature = "peers"), allow(dead_code, reason = "not every suite uses every part"))]

use std::time::Instant;

use serde::Serialize;

/// One measured figure.
#[derive(Debug, Serialize)]
pub(crate) struct Row {
    pub(crate) scene: String,
    pub(crate) contender: String,
    pub(crate) metric: String,
    pub(crate) value: f64,
}

/// A contender's name, and a function that takes one turn and returns what it measured.
pub(crate) type Contender<'a> = (&'static str, Box<dyn FnMut() -> f64 + 'a>);

/// One run of a suite.
pub(crate) struct Bench {
    long: bool,
    only: Vec<String>,
    known_scenes: Vec<String>,
    rows: Vec<Row>,
}

impl Bench {
    pub(crate) fn new(long: bool, only: Vec<String>) -> Self {
        Self { long, only, known_scenes: Vec::new(), rows: Vec::new() }
    }

    /// Whether the suite may take more than its usual 50 s.
    pub(crate) fn is_long(&self) -> bool {
        self.long
    }

    /// Whether this scene is to be run. A suite asks about each of its scenes.
    pub(crate) fn wants(&mut self, scene: &str) -> bool {
        self.known_scenes.push(scene.to_owned());
        self.only.is_empty() || self.only.iter().any(|name| name == scene)
    }

    /// As `wants`, for a slow scene: it runs only if it is named, or the run is long.
    pub(crate) fn wants_slow(&mut self, scene: &str) -> bool {
        self.wants(scene) && (self.long || !self.only.is_empty())
    }

    pub(crate) fn record(&mut self, scene: &str, contender: &str, metric: &str, value: f64) {
        let (scene, contender, metric) = (scene.into(), contender.into(), metric.into());
        self.rows.push(Row { scene, contender, metric, value });
    }

    /// Lets the contenders take turns, so that a noisy moment hits them alike, and records each
    /// one's median.
    pub(crate) fn race(
        &mut self,
        scene: &str,
        metric: &str,
        rounds: usize,
        contenders: &mut [Contender<'_>],
    ) {
        let mut samples = vec![Vec::new(); contenders.len()];
        for _ in 0..if self.long { rounds * 4 } else { rounds } {
            for ((_, turn), samples) in contenders.iter_mut().zip(&mut samples) {
                samples.push(turn());
            }
        }
        for ((name, _), samples) in contenders.iter().zip(&mut samples) {
            self.record(scene, name, metric, quantile(samples, 0.5));
        }
    }

    /// The rows, or an error if a scene was asked for that the suite does not have.
    pub(crate) fn finish(self) -> Result<Vec<Row>, String> {
        match self.only.iter().find(|name| !self.known_scenes.contains(name)) {
            Some(name) => {
                Err(format!("no scene {name:?}; there are {}", self.known_scenes.join(", ")))
            }
            None => Ok(self.rows),
        }
    }
}

/// How long `work` takes, in milliseconds.
pub(crate) fn time_ms(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// The sample that `fraction` of the others lie below. Sorts `samples`; NaN if there are none.
pub(crate) fn quantile(samples: &mut [f64], fraction: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    let index = (samples.len().saturating_sub(1) as f64 * fraction).round() as usize;
    samples.get(index).copied().unwrap_or(f64::NAN)
}
