//! Turning a run into glyphs, with harfrust.

use std::ops::Range;

use glam::{Vec2, vec2};
use harfrust::font::Blob;
use harfrust::{
    Buffer, BufferFlags, Direction, Language, Script, ShapeOptions, ShapePlan, ShaperFont,
};
use rustc_hash::FxHashMap;
use skrifa::GlyphId;
use unicode_segmentation::UnicodeSegmentation;

use super::ShapedGlyph;
use super::runs::Run;
use crate::text::GlyphKind;
use crate::text::characters::is_blank;
use crate::text::face::Face;
use crate::text::glyphs::GlyphLookup;
use crate::text::outline_face::{has_outline, has_pictures};
use crate::text::{Glyph, StackId};

#[derive(Default)]
pub(super) struct Shaper {
    buffer: Buffer,
    /// By instance. Each caches its layout tables.
    fonts: FxHashMap<u32, Option<harfrust::Font>>,
    /// A plan takes longer to make than a line does to shape. The stack stands for its language.
    plans: FxHashMap<(StackId, u32, Script, Direction), ShapePlan>,
}

impl Shaper {
    /// Adds the glyphs of a run from left to right. Letters join to those of other runs, but not
    /// beyond `line`.
    pub(super) fn shape(
        &mut self,
        glyphs: &mut GlyphLookup,
        stack: StackId,
        paragraph: &str,
        run: &Run,
        line: Range<usize>,
        shaped: &mut Vec<ShapedGlyph>,
    ) {
        let length = shaped.len();
        if self.try_shape(glyphs, stack, paragraph, run, line, shaped).is_none() {
            shaped.truncate(length);
            look_up(glyphs, stack, paragraph, run, shaped);
        }
    }

    /// As [`Self::shape`], but `None` if the run has no outline font or the font fails it.
    pub(super) fn try_shape(
        &mut self,
        glyphs: &GlyphLookup,
        stack: StackId,
        paragraph: &str,
        run: &Run,
        line: Range<usize>,
        shaped: &mut Vec<ShapedGlyph>,
    ) -> Option<()> {
        let index = run.font?;
        let instance = glyphs.instance(index);
        let Face::Outline(face) = &instance.face else { return None };
        let font = self.fonts.entry(index).or_insert_with(|| {
            let font = harfrust::Font::new(Blob::Shared(face.file.clone()), face.index)?;
            let coords = instance.location.coords().iter().copied();
            Some(font.instance_builder().normalized_coords(coords).build())
        });
        let font = font.as_ref()?;
        let direction =
            if run.level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight };
        let script = Some(run.script);
        let language = Language::new(&glyphs.stack(stack).language);
        let plan = (self.plans.entry((stack, index, run.script, direction)))
            .or_insert_with(|| ShapePlan::new(font, direction, script, language.as_ref(), &[]));

        let buffer = &mut self.buffer;
        buffer.clear();
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        buffer.push_str(&paragraph[run.range.clone()]);
        buffer.set_pre_context(&paragraph[line.start..run.range.start]);
        buffer.set_post_context(&paragraph[run.range.end..line.end]);
        buffer.set_direction(direction);
        buffer.set_script(script);
        buffer.set_language(language);
        harfrust::shape(&ShaperFont::new(font), buffer, ShapeOptions::new().plan(Some(plan)))
            .ok()?;

        let tables = face.tables()?;
        let has_pictures = has_pictures(&tables);
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let id = GlyphId::new(info.glyph_id);
            let cluster = run.range.start + info.cluster as usize;
            // A colour font may join characters that have outlines into a glyph that has none.
            let is_lost = has_pictures
                && !paragraph.get(cluster..)?.starts_with(is_blank)
                && !has_outline(&tables, id);
            if id == GlyphId::NOTDEF || is_lost {
                return None;
            }
            let advance = position.x_advance as f32 / face.units_per_em;
            shaped.push(ShapedGlyph {
                glyph: Glyph { font: index, id, advance, kind: GlyphKind::Outline },
                offset: vec2(position.x_offset as f32, -(position.y_offset as f32))
                    / face.units_per_em,
                cluster,
            });
        }
        Some(())
    }
}

/// Adds a glyph for each character of a run, from left to right.
fn look_up(
    glyphs: &mut GlyphLookup,
    stack: StackId,
    paragraph: &str,
    run: &Run,
    shaped: &mut Vec<ShapedGlyph>,
) {
    let is_rtl = run.level.is_rtl();
    let mut add = |(index, cluster): (usize, &str)| {
        shaped.extend(cluster.chars().map(|character| {
            let character = if is_rtl { mirrored(character) } else { character };
            let glyph = glyphs.get(stack, character);
            ShapedGlyph { glyph, offset: Vec2::ZERO, cluster: run.range.start + index }
        }));
    };
    let clusters = paragraph[run.range.clone()].grapheme_indices(true);
    if is_rtl { clusters.rev().for_each(&mut add) } else { clusters.for_each(&mut add) }
}

/// The character that stands for a bracket in right-to-left text. harfrust mirrors what it shapes,
/// but does not share its table, so this has the pairs that a bitmap font is likely to.
fn mirrored(character: char) -> char {
    const PAIRS: [char; 12] = ['(', ')', '[', ']', '{', '}', '<', '>', '«', '»', '‹', '›'];
    PAIRS
        .iter()
        .position(|&bracket| bracket == character)
        .map_or(character, |index| PAIRS[index ^ 1])
}
