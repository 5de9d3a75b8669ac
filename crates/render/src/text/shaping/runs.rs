//! Dividing a paragraph into runs of one face, direction and script.

use std::ops::Range;

use harfrust::Script;
use skrifa::GlyphId;
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_segmentation::UnicodeSegmentation;

use super::shaper::Shaper;
use crate::text::characters::is_invisible;
use crate::text::glyphs::GlyphLookup;
use crate::text::{GlyphKind, StackId};

#[derive(Clone)]
pub(super) struct Run {
    /// Its bytes in the paragraph.
    pub(super) range: Range<usize>,
    /// The instance to shape it with. `None` means that each character is looked up alone: it is a
    /// control character, a bitmap or a box, or no face has all of its cluster.
    pub(super) font: Option<u32>,
    /// Its embedding level (UAX #9), which is odd if it reads from right to left.
    pub(super) level: Level,
    pub(super) script: Script,
}

/// The runs of a paragraph, in the order of its text. Its first letter sets its direction.
pub(super) fn runs(
    shaper: &mut Shaper,
    glyphs: &mut GlyphLookup,
    stack: StackId,
    paragraph: &str,
) -> Vec<Run> {
    let levels = ParagraphBidiInfo::new(paragraph, None).reordered_levels(0..paragraph.len());
    // Spaces, digits and punctuation have no script of their own, and join the text before them.
    let mut script = script_of(paragraph).unwrap_or(Script::LATIN);
    let mut runs: Vec<Run> = Vec::new();
    for (start, cluster) in paragraph.grapheme_indices(true) {
        script = script_of(cluster).unwrap_or(script);
        let font = font_for(shaper, glyphs, stack, cluster, script);
        let (level, end) = (levels[start], start + cluster.len());
        match runs.last_mut() {
            Some(run) if (run.font, run.level, run.script) == (font, level, script) => {
                run.range.end = end;
            }
            _ => runs.push(Run { range: start..end, font, level, script }),
        }
    }
    runs
}

fn script_of(text: &str) -> Option<Script> {
    let mut scripts = text.chars().map(|character| harfrust::unicode::script(character.into()));
    scripts.find(|script| ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(script))
}

/// The instance that has all of a cluster, since a mark can only be placed on a base of its face.
fn font_for(
    shaper: &mut Shaper,
    glyphs: &mut GlyphLookup,
    stack: StackId,
    cluster: &str,
    script: Script,
) -> Option<u32> {
    let mut visible = cluster.chars().filter(|&character| !is_invisible(character));
    let base = glyphs.get(stack, visible.next()?);
    if base.kind == GlyphKind::Bitmap || base.id == GlyphId::NOTDEF {
        return None;
    }
    let face = &glyphs.instance(base.font).face;
    if visible.all(|mark| face.glyph_for(mark).is_some()) {
        return Some(base.font);
    }
    // A face that lacks a mark may still have the accented letter, which the shaper finds.
    let run = Run { range: 0..cluster.len(), font: Some(base.font), level: Level::ltr(), script };
    let mut shaped = Vec::new();
    if shaper.try_shape(glyphs, stack, cluster, &run, run.range.clone(), &mut shaped).is_some() {
        return Some(base.font);
    }
    let visible: Vec<_> = cluster.chars().filter(|&character| !is_invisible(character)).collect();
    glyphs.instance_with(stack, &visible)
}
