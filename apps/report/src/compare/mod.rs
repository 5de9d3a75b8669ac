//! `compare`: whether a phase does more work in one run than in another.

mod noise;
mod side;
mod table;

use std::path::Path;

use anyhow::{Result, ensure};

use crate::series::TOTAL;
use noise::{Figure, MIN_NOISE_MS, Sample};
use side::Side;

/// It displays as a table and a verdict.
pub(crate) struct Comparison {
    pub(crate) notices: Vec<String>,
    rows: Vec<Row>,
    max_slower: f64,
}

/// One figure of one phase, in milliseconds.
struct Row {
    phase: String,
    figure: Figure,
    old: f64,
    new: f64,
    noise: f64,
    verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    WithinLimit,
    WithinNoise,
    Faster,
    Slower,
}

pub(crate) fn compare(old_path: &Path, new_path: &Path, max_slower: f64) -> Result<Comparison> {
    let (old, new) = (Side::open(old_path)?, Side::open(new_path)?);
    let mut notices = Vec::from_iter(old.different_run(&new));
    if old.len() > 1 || new.len() > 1 {
        let (old, new) = (old.len(), new.len());
        notices.push(format!("each figure is the least of {old} old or {new} new reports"));
    }
    let has_one_new = new.len() == 1;
    let (old, mut new, mut rows) = (old.phases(), new.phases(), Vec::new());
    // Each phase adds its own small noise to the total.
    let total_floor = old.iter().filter(|(name, _)| name != TOTAL).count() as f64 * MIN_NOISE_MS;
    for (phase, old_runs) in old {
        let Some(index) = new.iter().position(|(name, _)| *name == phase) else {
            notices.push(format!("only the old run has the phase {phase}"));
            continue;
        };
        let old = Sample::least(&old_runs);
        let new = Sample::least(&new.remove(index).1);
        let floor = if phase == TOTAL { total_floor } else { 0.0 };
        for figure in Figure::for_phase(old, new) {
            let noise = figure.noise(old, new).max(figure.scatter(&old_runs)).max(floor);
            let (old, new) = (figure.of(old), figure.of(new));
            let verdict = judge(old, new, noise, max_slower);
            rows.push(Row { phase: phase.clone(), figure, old, new, noise, verdict });
        }
    }
    notices.extend(new.iter().map(|(phase, _)| format!("only the new run has the phase {phase}")));
    let (old_path, new_path) = (old_path.display(), new_path.display());
    ensure!(!rows.is_empty(), "{old_path} and {new_path} have no phase in common");
    if has_one_new && is_slower_throughout(&rows) {
        let notice = "every phase grew, as on a busy machine; to rule that out, compare folders of \
                      several runs";
        notices.push(notice.to_owned());
    }
    Ok(Comparison { notices, rows, max_slower })
}

/// Whether a median is slower, and those of all other phases that do work are over the limit too.
fn is_slower_throughout(rows: &[Row]) -> bool {
    let is_median = |row: &&Row| row.figure == Figure::P50 && row.old > 0.0 && row.phase != TOTAL;
    let medians = Vec::from_iter(rows.iter().filter(is_median));
    medians.len() > 1
        && medians.iter().any(|row| row.verdict == Verdict::Slower)
        && medians.iter().all(|row| row.new > row.old && row.verdict != Verdict::WithinLimit)
}

fn judge(old: f64, new: f64, noise: f64, max_slower: f64) -> Verdict {
    let change = (new - old).abs();
    // A little over, so that growth of exactly the limit passes however it was rounded.
    if change <= old * (max_slower / 100.0 + 1e-9) {
        Verdict::WithinLimit
    } else if change <= noise {
        Verdict::WithinNoise
    } else if new < old {
        Verdict::Faster
    } else {
        Verdict::Slower
    }
}

impl Comparison {
    pub(crate) fn is_slower(&self) -> bool {
        self.rows.iter().any(|row| row.verdict == Verdict::Slower)
    }
}
