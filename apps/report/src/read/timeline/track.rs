//! Chooses whose frames to show, where a timeline has several loops.

use std::collections::BTreeMap;
use std::mem;

use anyhow::{Result, bail};

use super::scan::{Scan, Track};
use super::threads::ThreadId;
use crate::text::{counted, label};

/// The track with the most frames, and the threads that they ran on.
pub(super) fn choose(scan: &mut Scan, notices: &mut Vec<String>) -> Result<(Track, Vec<ThreadId>)> {
    let mut candidates = Vec::new();
    for (cat, mut tracks) in mem::take(&mut scan.tracks) {
        tracks.retain(|_, track| !track.frames.is_empty());
        if tracks.len() > 1 && is_one_task(&tracks) {
            let threads = Vec::from_iter(tracks.keys().copied());
            candidates.push((cat, threads, join(tracks)));
        } else {
            candidates.extend(tracks.into_iter().map(|(id, track)| (cat.clone(), vec![id], track)));
        }
    }
    let count = candidates.len();
    // A game may have a span of its own called `frame`, but that has no phases.
    let best = candidates.into_iter().max_by_key(|(.., t)| (!t.phases.is_empty(), t.frames.len()));
    let Some((cat, threads, track)) = best else {
        bail!("the timeline has no frames: {}", why_no_frames(scan));
    };
    if count > 1 {
        notices.push(format!(
            "{count} threads or targets have frames; the one with the most is used: {} on {}, {}",
            label(&cat),
            scan.threads.name(threads[0]),
            counted(track.frames.len() as u64, "frame", "frames"),
        ));
    }
    Ok((track, threads))
}

/// An async task moves from thread to thread, and numbers its frames straight through.
fn is_one_task(tracks: &BTreeMap<ThreadId, Track>) -> bool {
    let mut frames = Vec::from_iter(tracks.values().flat_map(|track| &track.frames));
    frames.sort_by_key(|frame| frame.interval.start);
    frames.windows(2).all(|pair| {
        let follows = pair[0].number.is_some() && pair[0].number < pair[1].number;
        follows && pair[0].interval.end <= pair[1].interval.start
    })
}

fn join(tracks: BTreeMap<ThreadId, Track>) -> Track {
    let mut whole = Track::default();
    for track in tracks.into_values() {
        whole.frames.extend(track.frames);
        whole.phases.extend(track.phases);
    }
    whole
}

fn why_no_frames(scan: &Scan) -> &'static str {
    if scan.has_pairs {
        "its spans are pairs of B and E entries, and only X entries are read"
    } else if scan.is_cut_off {
        "it is cut off before any span named \"frame\""
    } else {
        "no span is named \"frame\"; record it with --trace or --flight, or time the loop with a Tracer"
    }
}
