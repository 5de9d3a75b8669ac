//! Wrapping a shaped paragraph, and putting each line in visual order.

use std::ops::Range;

use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;

use super::ShapedLine;
use super::runs::{Run, runs};
use super::shaper::Shaper;
use crate::text::StackId;
use crate::text::characters::is_breaking_space;
use crate::text::glyphs::GlyphLookup;
use crate::text::wrap::{Break, Segment, fill_line};

/// How often a line is shortened because it came out too wide. Once is nearly always enough; the
/// limit keeps the time linear with any font.
const MAX_REFITS: usize = 4;

const SOFT_HYPHEN: char = '\u{ad}';

/// The lines of a paragraph that is wrapped to `limit` ems. There is at least one.
pub(super) fn shape_paragraph(
    shaper: &mut Shaper,
    glyphs: &mut GlyphLookup,
    stack: StackId,
    text: &str,
    limit: f32,
) -> Vec<ShapedLine> {
    let runs = runs(shaper, glyphs, stack, text);
    let mut paragraph = Paragraph { shaper, glyphs, stack, text, runs };
    let whole = paragraph.shape_line(0..text.len());
    if whole.width <= limit { vec![whole] } else { paragraph.wrap(&segments(text, &whole), limit) }
}

struct Paragraph<'a> {
    shaper: &'a mut Shaper,
    glyphs: &'a mut GlyphLookup,
    stack: StackId,
    text: &'a str,
    runs: Vec<Run>,
}

impl Paragraph<'_> {
    fn wrap(&mut self, mut segments: &[Segment], limit: f32) -> Vec<ShapedLine> {
        let mut lines = Vec::new();
        while let Some(&Segment { start, .. }) = segments.first() {
            let length = self.text.len();
            let fill = |limit| fill_line(segments.iter().copied(), start, length, limit);
            let count_before = |end| segments.partition_point(|segment| segment.start < end);
            let mut line_end = fill(limit);
            let mut line = self.shape_line(start..line_end.end);
            // A line is shaped alone, and may be wider than it was within the paragraph: its last
            // letter loses its kerning with the next, or takes its final form.
            for _ in 0..MAX_REFITS {
                if line.width <= limit {
                    break;
                }
                let taken = &segments[..count_before(line_end.end)];
                let estimate: f32 = taken.iter().map(|segment| segment.advance).sum();
                let shorter = fill(estimate.next_down());
                if shorter.end >= line_end.end {
                    break;
                }
                line_end = shorter;
                line = self.shape_line(start..line_end.end);
            }
            lines.push(line);
            segments = &segments[count_before(line_end.next)..];
        }
        lines
    }

    fn shape_line(&mut self, range: Range<usize>) -> ShapedLine {
        let first = self.runs.partition_point(|run| run.range.end <= range.start);
        let end = self.runs.partition_point(|run| run.range.start < range.end);
        let runs = &self.runs[first..end];
        let levels: Vec<_> = runs.iter().map(|run| run.level).collect();
        let mut shaped = Vec::new();
        for index in ParagraphBidiInfo::reorder_visual(&levels) {
            let run = &runs[index];
            let within_line = run.range.start.max(range.start)..run.range.end.min(range.end);
            let run = Run { range: within_line, ..*run };
            self.shaper.shape(self.glyphs, self.stack, self.text, &run, range.clone(), &mut shaped);
        }
        let width = shaped.iter().map(|shaped| shaped.glyph.advance).sum();
        ShapedLine { range, width, glyphs: shaped.into() }
    }
}

/// The clusters of a paragraph in the order of its text, with their advances in `whole` and their
/// breaks by UAX #14.
fn segments(text: &str, whole: &ShapedLine) -> Vec<Segment> {
    let mut advances = vec![0.0; text.len()];
    for shaped in &whole.glyphs {
        advances[shaped.cluster] += shaped.glyph.advance;
    }
    let mut breaks = unicode_linebreak::linebreaks(text).map(|(index, _)| index).peekable();
    let segment = |(start, cluster): (usize, &str)| {
        while breaks.next_if(|&index| index < start).is_some() {}
        // No hyphen is drawn for a soft one, so a break there would look like the end of a word.
        let is_allowed = breaks.peek() == Some(&start) && !text[..start].ends_with(SOFT_HYPHEN);
        Segment {
            start,
            advance: advances[start..start + cluster.len()].iter().sum(),
            is_space: cluster.chars().all(is_breaking_space),
            break_before: if is_allowed { Break::Allowed } else { Break::Emergency },
        }
    };
    text.grapheme_indices(true).map(segment).collect()
}
