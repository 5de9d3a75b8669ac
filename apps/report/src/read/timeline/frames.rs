//! Makes frames of a track's spans: each from its start to the next one's, split by phase.

use std::cmp::Reverse;
use std::ops::Range;

use super::entry::{Interval, to_ms};
use super::scan::{FrameSpan, HitchEvent, PhaseSpan, Track};
use crate::series::{Frame, OUTSIDE, WAIT};

/// Every frame of a track, whole or not. There is at least one.
pub(super) struct Frames {
    pub(super) frames: Vec<Frame>,
    pub(super) intervals: Vec<Interval>,
    /// Each frame's own span less its wait: its work, whether or not that is in a phase.
    pub(super) busy_ms: Vec<f64>,
    /// Those that count in the figures: all but perhaps the first and the last.
    pub(super) whole: Range<usize>,
    /// For each hitch, the frame with the slow work.
    pub(super) slow: Vec<Option<usize>>,
}

impl Frames {
    pub(super) fn new(mut track: Track, hitches: &[HitchEvent], notices: &mut Vec<String>) -> Self {
        track.frames.sort_by_key(|frame| frame.interval.start);
        // Of two that start together, the outer comes first.
        track
            .phases
            .sort_unstable_by_key(|span| (span.start, Reverse(span.end), Reverse(span.phase)));
        let spans = &track.frames;
        let is_numbered = spans.is_sorted_by(|a, b| a.number.is_some() && a.number < b.number)
            && spans[0].number.is_some();
        let slow =
            Vec::from_iter(hitches.iter().map(|hitch| slow_frame(spans, is_numbered, hitch)));
        let mut intervals = intervals(spans, notices);

        // A hitch marks the start of the next frame, as does a phase after the last frame's span.
        let last = spans.len() - 1;
        let last_hitch = slow.iter().position(|&index| index == Some(last));
        if let Some(hitch) = last_hitch {
            intervals[last].end = intervals[last].end.max(hitches[hitch].at);
        }
        let has_next = last_hitch.is_some()
            || track.phases.last().is_some_and(|span| span.start >= intervals[last].end);
        // A flight recorder has dropped the early spans of its oldest frame.
        let may_be_cut = last > 0 && spans[0].number.is_some_and(|number| number > 0);
        let is_first_slow = slow.contains(&Some(0));
        if may_be_cut && is_first_slow {
            notices.push("its first frame is a hitch, whose early spans may be missing".to_owned());
        }
        let whole = usize::from(may_be_cut && !is_first_slow)..last + usize::from(has_next);

        let frames = (0..).zip(spans).zip(&intervals).map(|((index, span), interval)| Frame {
            number: span.number.unwrap_or(index),
            start_s: to_ms(interval.start) / 1e3,
            ms: to_ms(interval.end - interval.start),
            phases: Default::default(),
        });
        let mut frames = Vec::from_iter(frames);
        if !track.phases.is_empty() {
            add_phases(&mut frames, &intervals, &track.phases);
        }
        let busy_ms = spans.iter().zip(&frames).map(|(span, frame)| {
            let in_span = to_ms(span.interval.end - span.interval.start).min(frame.ms);
            (in_span - f64::from(frame.phases[WAIT])).max(frame.work_ms())
        });
        let busy_ms = busy_ms.collect();
        Self { frames, intervals, busy_ms, whole, slow }
    }
}

/// Where frames are missing, the one before ends with its own span, and not with the gap.
fn intervals(spans: &[FrameSpan], notices: &mut Vec<String>) -> Vec<Interval> {
    let mut intervals = Vec::from_iter(spans.iter().map(|span| span.interval.clone()));
    let mut gaps = Vec::new();
    for (interval, pair) in intervals.iter_mut().zip(spans.windows(2)) {
        let next_start = pair[1].interval.start;
        match pair[0].number.zip(pair[1].number) {
            Some((number, next)) if next.checked_sub(number) != Some(1) => {
                gaps.push(number);
                interval.end = interval.end.min(next_start);
            }
            _ => interval.end = next_start,
        }
    }
    if let Some(first) = gaps.first() {
        let others =
            if gaps.len() > 1 { format!(" and {} others", gaps.len() - 1) } else { String::new() };
        notices
            .push(format!("frames are missing after frame {first}{others}; that time is left out"));
    }
    intervals
}

/// The frame that the hitch names as slow, or else the one before that which came late.
fn slow_frame(spans: &[FrameSpan], is_numbered: bool, hitch: &HitchEvent) -> Option<usize> {
    if is_numbered {
        let number = hitch.args.slow_frame.or(hitch.args.frame.checked_sub(1))?;
        return spans.binary_search_by_key(&Some(number), |span| span.number).ok();
    }
    spans.partition_point(|span| span.interval.end <= hitch.at).checked_sub(1)
}

/// Adds up the outermost phases. The rest of each frame is `outside`.
fn add_phases(frames: &mut [Frame], intervals: &[Interval], phases: &[PhaseSpan]) {
    let mut phases = phases.iter().copied().peekable();
    for (frame, interval) in frames.iter_mut().zip(intervals) {
        let (mut counted_until, mut outside) = (interval.start, interval.end - interval.start);
        while let Some(span) = phases.next_if(|span| span.start < interval.end) {
            let end = span.end.min(interval.end);
            if span.start >= interval.start && end > counted_until {
                let length = end - span.start.max(counted_until);
                frame.phases[usize::from(span.phase)] += to_ms(length) as f32;
                outside -= length;
                counted_until = end;
            }
        }
        frame.phases[OUTSIDE] = to_ms(outside) as f32;
    }
}
