//! Dividing text into lines, and measuring them.

use std::fmt::Display;
use std::ops::Range;
use std::str::Chars;

use glam::{Vec2, vec2};

use super::characters::is_breaking_space;
use super::wrap::{BreakFinder, Segment, fill_line};
use super::{Glyph, StackId, TextContext};
use crate::TextStyle;

/// A line may be wider than the wrap width by this fraction of it. It allows for rounding errors,
/// so that text fits the width that it was measured to have.
const WRAP_TOLERANCE: f32 = 1e-5;

pub(crate) struct Line {
    /// Its bytes in the text.
    pub(super) range: Range<usize>,
    /// `None` if each character is one glyph, from left to right.
    #[cfg(feature = "shaping")]
    shaped: Option<std::sync::Arc<super::shaping::ShapedLine>>,
}

impl Line {
    fn plain(range: Range<usize>) -> Self {
        Self {
            range,
            #[cfg(feature = "shaping")]
            shaped: None,
        }
    }

    /// Its glyphs from left to right. `text` is all of the text that was laid out.
    pub(crate) fn glyphs<'a>(&'a self, text: &'a str, stack: StackId) -> LineGlyphs<'a> {
        #[cfg(feature = "shaping")]
        if let Some(shaped) = &self.shaped {
            return LineGlyphs::Shaped(shaped.glyphs.iter());
        }
        LineGlyphs::Plain(text[self.range.clone()].chars(), stack)
    }
}

/// Not an `Iterator`, because the context must be free between glyphs, to draw them.
pub(crate) enum LineGlyphs<'a> {
    Plain(Chars<'a>, StackId),
    #[cfg(feature = "shaping")]
    Shaped(std::slice::Iter<'a, super::shaping::ShapedGlyph>),
}

impl LineGlyphs<'_> {
    /// The next glyph, and if it was shaped, its offset from the pen in ems.
    #[inline(always)]
    pub(crate) fn next(&mut self, context: &mut TextContext) -> Option<(Glyph, Option<Vec2>)> {
        match self {
            Self::Plain(characters, stack) => {
                Some((context.glyphs.get(*stack, characters.next()?), None))
            }
            #[cfg(feature = "shaping")]
            Self::Shaped(glyphs) => glyphs.next().map(|shaped| (shaped.glyph, Some(shaped.offset))),
        }
    }
}

impl TextContext {
    /// Lists the lines of a text in [`Self::lines`], which the caller puts back.
    pub(crate) fn lay_out(
        &mut self,
        text: &str,
        stack: StackId,
        style: &TextStyle<'_>,
    ) -> Vec<Line> {
        let mut lines = std::mem::take(&mut self.lines);
        lines.clear();
        let limit = style.wrap_width / style.size * (1.0 + WRAP_TOLERANCE);
        let limit =
            if style.size > 0.0 && !limit.is_nan() { limit.max(0.0) } else { f32::INFINITY };
        let mut offset = 0;
        for with_return in text.split('\n') {
            let paragraph = with_return.strip_suffix('\r').unwrap_or(with_return);
            self.lay_out_paragraph(paragraph, offset, stack, limit, &mut lines);
            offset += with_return.len() + 1;
        }
        lines
    }

    /// Adds the lines of a paragraph that starts at byte `offset` of the text.
    fn lay_out_paragraph(
        &mut self,
        paragraph: &str,
        offset: usize,
        stack: StackId,
        limit: f32,
        lines: &mut Vec<Line>,
    ) {
        #[cfg(feature = "shaping")]
        if !super::shaping::is_plain(&mut self.glyphs, stack, paragraph) {
            let shaped = self.shaped.lines(&mut self.glyphs, stack, paragraph, limit);
            lines.extend(shaped.iter().map(|line| Line {
                range: offset + line.range.start..offset + line.range.end,
                shaped: Some(line.clone()),
            }));
            return;
        }
        if limit == f32::INFINITY || paragraph.is_empty() {
            lines.push(Line::plain(offset..offset + paragraph.len()));
            return;
        }
        let mut start = 0;
        while start < paragraph.len() {
            let mut finder = BreakFinder::default();
            let segments = paragraph[start..].char_indices().map(|(index, character)| Segment {
                start: start + index,
                advance: self.glyphs.get(stack, character).advance,
                is_space: is_breaking_space(character),
                break_before: finder.break_before(character),
            });
            let line_end = fill_line(segments, start, paragraph.len(), limit);
            lines.push(Line::plain(offset + start..offset + line_end.end));
            start = line_end.next;
        }
    }

    /// The width of a line of `text`, in ems.
    pub(crate) fn width(&mut self, text: &str, line: &Line, stack: StackId) -> f32 {
        #[cfg(feature = "shaping")]
        if let Some(shaped) = &line.shaped {
            return shaped.width;
        }
        let characters = text[line.range.clone()].chars();
        characters.map(|character| self.glyphs.get(stack, character).advance).sum()
    }

    /// The width of the longest line, and the height of all the lines.
    pub(crate) fn measure(&mut self, text: &dyn Display, style: &TextStyle<'_>) -> Vec2 {
        let text = self.format(text);
        let stack = self.glyphs.stack_for(style);
        let lines = self.lay_out(&text, stack, style);
        let ems = lines.iter().fold(Vec2::ZERO, |ems, line| {
            vec2(ems.x.max(self.width(&text, line, stack)), ems.y + style.line_height)
        });
        self.text = text;
        self.lines = lines;
        ems * style.size.max(0.0)
    }
}
