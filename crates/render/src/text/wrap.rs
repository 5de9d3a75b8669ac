//! Choosing where a line ends.

use super::characters::{
    cannot_end_line, cannot_start_line, is_breaking_space, is_cjk, is_hyphen, is_invisible, is_mark,
};

const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// Whether a line may start at a place in the text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Break {
    /// Inside a cluster.
    Never,
    /// Inside a word, which is broken only if it is wider than a line.
    Emergency,
    Allowed,
}

/// A character or a cluster, as wrapping sees it.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    /// Its first byte in the paragraph.
    pub(super) start: usize,
    /// In ems.
    pub(super) advance: f32,
    pub(super) is_space: bool,
    pub(super) break_before: Break,
}

/// Its places are bytes of the paragraph.
#[derive(Clone, Copy)]
pub(super) struct LineEnd {
    /// Where the line ends, before any spaces that it was broken at.
    pub(super) end: usize,
    /// Where the next line starts. After the last line, it is the paragraph's length.
    pub(super) next: usize,
}

/// Fills a line greedily with `segments`, which run from `start` to the paragraph's end at
/// `length`. The line takes at least one, and reads none past the first that overflows `limit`, so
/// wrapping a paragraph takes linear time.
pub(super) fn fill_line(
    segments: impl Iterator<Item = Segment>,
    start: usize,
    length: usize,
    limit: f32,
) -> LineEnd {
    let mut width = 0.0;
    // Where the spaces that the line now ends with begin.
    let mut spaces = None;
    let mut last_allowed = None;
    let mut last_emergency = None;
    for segment in segments {
        width += segment.advance;
        if segment.is_space {
            // Spaces hang past the end of a line, so they never overflow it.
            spaces.get_or_insert(segment.start);
            continue;
        }
        let here = LineEnd { end: spaces.take().unwrap_or(segment.start), next: segment.start };
        match segment.break_before {
            Break::Allowed if here.end > start => last_allowed = Some(here),
            // An indent gets a line to itself only if not one character fits after it.
            Break::Allowed | Break::Emergency if segment.start > start => {
                last_emergency = Some(here)
            }
            _ => {}
        }
        if segment.advance > 0.0
            && width > limit
            && let Some(line_end) = last_allowed.or(last_emergency)
        {
            return line_end;
        }
    }
    LineEnd { end: spaces.filter(|_| width > limit).unwrap_or(length), next: length }
}

/// Finds the breaks of text that is not shaped, a character at a time. Its rules are the part of
/// Unicode's line breaking algorithm (UAX #14) that spaced scripts, Chinese and Japanese need.
#[derive(Default)]
pub(super) struct BreakFinder {
    /// The last two characters that were not marks, the latest first.
    before: [Option<char>; 2],
}

impl BreakFinder {
    pub(super) fn break_before(&mut self, next: char) -> Break {
        let is_significant = matches!(next, ZERO_WIDTH_SPACE | '\u{2060}') || next.is_whitespace();
        let follows_space = self.before[0].is_some_and(is_breaking_space);
        if (is_mark(next) || is_invisible(next)) && !is_significant && !follows_space {
            return Break::Never;
        }
        let [last, second_last] = self.before;
        self.before = [Some(next), last];
        let Some(last) = last else { return Break::Emergency };
        // A hyphen that starts a word, or comes before a digit, may be a minus sign.
        let ends_syllable = is_hyphen(last)
            && second_last.is_some_and(|character| !character.is_whitespace())
            && !next.is_ascii_digit();
        let is_allowed = follows_space
            || last == ZERO_WIDTH_SPACE
            || ((ends_syllable || is_cjk(last) || is_cjk(next))
                && !cannot_end_line(last)
                && !cannot_start_line(next));
        if is_allowed { Break::Allowed } else { Break::Emergency }
    }
}
