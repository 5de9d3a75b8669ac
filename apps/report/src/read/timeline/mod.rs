//! Trace Event JSON, as `--trace` and the flight recorder write it. Its entries may be in any order.
//!
//! It is too large to hold, so [`scan`] reads it through for the frames, and [`collect`] goes back
//! for the spans of the slow ones and of a sample of the rest.

mod collect;
mod entry;
mod frames;
mod scan;
mod self_time;
mod slowest;
mod threads;
mod track;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};

use super::json::JsonReader;
use crate::run::{LISTED_HITCHES, Run, SlowFrame, Source, count_causes};
use crate::series::Series;
use crate::text::counted;
use collect::Window;
use entry::to_ms;
use frames::Frames;
use scan::{HitchEvent, Scan};
use slowest::Profiles;

const BUSIEST_FRAMES: usize = 5;
/// What is usual comes from this many stretches of the run, each of this many frames.
const SAMPLE_STRETCHES: usize = 50;
const STRETCH_FRAMES: usize = 20;

pub(super) fn read(mut reader: JsonReader) -> Result<Run> {
    let scan = Scan::read(&mut reader)?;
    match scan.panic.as_ref().map(|text| format!("it ends in a panic: {text}")) {
        // One at the very start leaves no frame to show.
        Some(panic) => run_of(reader, scan, vec![panic.clone()]).context(panic),
        None => run_of(reader, scan, Vec::new()),
    }
}

fn run_of(mut reader: JsonReader, mut scan: Scan, mut notices: Vec<String>) -> Result<Run> {
    let (track, own_threads) = track::choose(&mut scan, &mut notices)?;
    note_what_is_missing(&scan, &mut notices);
    if let Some(flag) = &scan.replay_flag {
        notices.push(format!(
            "to run it again, give the game --replay, the .rec file of this name, and {flag}"
        ));
    }
    scan.hitches.retain(|hitch| own_threads.contains(&hitch.thread));
    scan.hitches.sort_by(|a, b| b.args.ms.total_cmp(&a.args.ms));
    let frames = Frames::new(track, &scan.hitches, &mut notices);

    let events = scan.hitches.iter().zip(&frames.slow).take(LISTED_HITCHES);
    let mut hitches = Vec::from_iter(events.map(|(event, &index)| hitch(event, index, &frames)));
    let slow = BTreeSet::from_iter(frames.slow.iter().flatten().copied());
    let mut busiest = busiest(&frames, &slow);

    let samples = samples(&frames, &slow);
    let window =
        |index: usize, is_listed| (index, Window::new(frames.intervals[index].clone(), is_listed));
    let mut windows = BTreeMap::from_iter(samples.iter().map(|&index| window(index, false)));
    windows
        .extend(hitches.iter().chain(&busiest).filter_map(|slow| Some(window(slow.index?, true))));
    collect::fill(&mut reader, &mut scan, &mut windows)?;
    let overfull = windows.values().filter(|window| window.is_listed && window.is_overfull).count();
    if overfull > 0 {
        let frames = counted(overfull as u64, "slow frame has", "slow frames have");
        notices.push(format!("{frames} too many spans to list"));
    }

    let profiles = Profiles::new(&windows, samples, &scan.threads, &own_threads);
    let Frames { mut frames, whole, .. } = frames;
    for slow in hitches.iter_mut().chain(&mut busiest) {
        slow.spans = slow.index.map(|index| profiles.slowest(index)).unwrap_or_default();
        slow.index =
            slow.index.filter(|index| whole.contains(index)).map(|index| index - whole.start);
    }
    frames.truncate(whole.end);
    frames.drain(..whole.start);
    let series = Series::new(frames).context("the timeline is too short: it has no whole frame")?;
    Ok(Run {
        application: scan.process,
        notices,
        hitch_count: scan.hitches.len() as u64,
        causes: count_causes(scan.hitches.into_iter().map(|hitch| hitch.args.cause)),
        hitches,
        busiest,
        ..Run::from_series(Source::Timeline, series)
    })
}

fn note_what_is_missing(scan: &Scan, notices: &mut Vec<String>) {
    if scan.is_cut_off {
        notices.push("it is cut off, and is read as far as it goes".to_owned());
    }
    if scan.has_pairs {
        notices.push("its spans that are pairs of B and E entries are left out".to_owned());
    }
    if scan.unread_hitches > 0 {
        let events = counted(scan.unread_hitches, "event named hitch is", "events named hitch are");
        notices.push(format!("{events} left out, for lack of a whole frame number, ms or a cause"));
    }
}

fn hitch(event: &HitchEvent, index: Option<usize>, frames: &Frames) -> SlowFrame {
    SlowFrame {
        number: event.args.frame,
        ms: event.args.ms,
        cause: Some(event.args.cause.clone()),
        at_s: Some(to_ms(event.at) / 1e3),
        unix_ms: event.args.unix_ms,
        index,
        phases: index.map(|index| frames.frames[index].named_phases()).unwrap_or_default(),
        spans: Vec::new(),
    }
}

/// The frames with the most work, but for hitches. One that is not whole may be among them, since
/// its work is at least what is shown.
fn busiest(frames: &Frames, hitches: &BTreeSet<usize>) -> Vec<SlowFrame> {
    let Frames { frames, busy_ms, .. } = frames;
    let others = busy_ms.iter().copied().zip(0..).filter(|(_, index)| !hitches.contains(index));
    let mut others = Vec::from_iter(others);
    others.sort_by(|a, b| b.0.total_cmp(&a.0));
    let slow_frame = |&(ms, index): &(f64, usize)| SlowFrame {
        number: frames[index].number,
        ms,
        at_s: Some(frames[index].start_s),
        index: Some(index),
        phases: frames[index].named_phases(),
        ..SlowFrame::default()
    };
    others.iter().take(BUSIEST_FRAMES).map(slow_frame).collect()
}

/// Whole frames that are no hitches, from all over the run. In a short run, they all are taken.
fn samples(frames: &Frames, hitches: &BTreeSet<usize>) -> Vec<usize> {
    let period = frames.whole.len().div_ceil(SAMPLE_STRETCHES).max(1);
    frames.whole.clone().filter(|i| i % period < STRETCH_FRAMES && !hitches.contains(i)).collect()
}
