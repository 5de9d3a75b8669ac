//! A bounded set of snapshots: dense where the game is, and sparse far from there.

use super::SECTIONS;
use super::log::Cursor;
use crate::sim::{Cloner, Sim, Snapshot};

/// The gaps stop shrinking this near to the game, in records: about four frames.
const NEAR: f64 = 12.0;
/// Gaps grow with the distance up to `1 / FAR_GAPS²` of the history's length. From there they grow
/// with its square root, which makes the last gap about `1 / FAR_GAPS` of that length. With plain
/// proportion it would be a quarter, and seeking into it four times as slow.
const FAR_GAPS: f64 = 16.0;

/// The game as it was at a place in the log.
pub(super) struct Keyframe {
    pub(super) cursor: Cursor,
    pub(super) snapshot: Snapshot,
    /// Whether it must stay, because running on from an earlier one cannot stand in for it.
    is_pinned: bool,
}

impl Keyframe {
    pub(super) fn ticks(&self) -> u64 {
        self.snapshot.position().ticks()
    }
}

/// In the log's order. There is always one at its start.
pub(super) struct Keyframes {
    all: Vec<Keyframe>,
    limit: usize,
    pub(super) cloner: Cloner,
}

impl Keyframes {
    pub(super) fn new(cloner: Cloner, limit: usize, cursor: Cursor, sim: &Sim) -> Self {
        let first = Keyframe { cursor, snapshot: sim.snapshot(&cloner, None), is_pinned: true };
        Self { all: vec![first], limit, cloner }
    }

    pub(super) fn first(&self) -> &Keyframe {
        &self.all[0]
    }

    pub(super) fn last(&self) -> &Keyframe {
        self.all.last().expect("there is always a keyframe")
    }

    /// The last of those from the start that pass the test, or else the first.
    pub(super) fn last_where(&self, test: impl FnMut(&Keyframe) -> bool) -> &Keyframe {
        &self.all[self.all.partition_point(test).saturating_sub(1)]
    }

    /// Keeps the game as it is at `cursor`, in a log that ends at `end`. At the limit, this takes the
    /// place of the keyframe that is missed least. If all are pinned, the first goes, and the
    /// history then starts later.
    pub(super) fn add(&mut self, cursor: &Cursor, end: u64, sim: &Sim, mut is_pinned: bool) {
        let place =
            |all: &[Keyframe]| all.binary_search_by_key(&cursor.index, |it| it.cursor.index);
        let replaced = match place(&self.all) {
            Ok(same) => Some(same),
            Err(_) if self.all.len() < self.limit => None,
            Err(_) => match self.least_missed(cursor.index, end) {
                None if !is_pinned => return,
                found => found,
            },
        };
        let spare = replaced.map(|index| self.all.remove(index));
        is_pinned |= spare.as_ref().is_some_and(|it| it.is_pinned);
        let snapshot = sim.snapshot(&self.cloner, spare.map(|it| it.snapshot));
        let (Ok(index) | Err(index)) = place(&self.all);
        self.all.insert(index, Keyframe { cursor: cursor.clone(), snapshot, is_pinned });
        // Each section of the log starts with a pinned one, so those alone never shorten the history.
        if self.all.len() > self.limit.max(SECTIONS as usize + 1) && index > 0 {
            self.all.remove(0);
        }
    }

    /// The one whose loss leaves the smallest gap, for its distance from `here` or from the end.
    fn least_missed(&self, here: u64, end: u64) -> Option<usize> {
        let length = (end - self.first().cursor.index) as f64;
        let loss = |at: usize| {
            let next = self.all.get(at + 1).map_or(end, |next| next.cursor.index);
            let index = self.all[at].cursor.index;
            let distance = index.abs_diff(here).min(end - index) as f64 + NEAR;
            let fair_gap = distance.min((distance * length).sqrt() / FAR_GAPS);
            (next - self.all[at - 1].cursor.index) as f64 / fair_gap
        };
        let spare = (1..self.all.len()).filter(|&at| !self.all[at].is_pinned);
        spare.map(|at| (loss(at), at)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
    }

    pub(super) fn retain(&mut self, keep: impl Fn(&Cursor) -> bool) {
        self.all.retain(|keyframe| keep(&keyframe.cursor));
    }
}
