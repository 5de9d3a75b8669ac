//! Placing lines of text, and recording their glyphs.

use std::ops::Range;

use glam::{Affine2, DAffine2, DVec2, Vec2, ivec2, vec2};

use crate::bounds::Bounds;
use crate::canvas::state::DrawState;
use crate::draw_list::{Primitive, SolidPaint};
use crate::pixel_rect::TIE_BREAK;
use crate::text::{Glyph, GlyphKind, SUBPIXEL_POSITIONS};
use crate::{Align, Canvas, FillRule, Fit, Paint, TextStyle, VerticalAlign};

/// The largest text, in physical pixels, whose glyphs are cached. Larger text is drawn as paths.
const MAX_CACHED_SIZE: f32 = 256.0;

/// How far a glyph is assumed to extend from its pen position, in ems, for culling.
const MAX_GLYPH_EXTENT: f32 = 4.0;

/// Where and how the glyphs of a line are drawn.
struct Pen {
    /// The point that [`Self::ems`] counts from, on the baseline.
    anchor: Vec2,
    /// How far along the line the next glyph is.
    ems: f32,
    /// From the pen's coordinates to the caller's. It is zero unless the line is snapped.
    shift: DVec2,
    /// From the pen's coordinates to physical pixels.
    to_pixel: Affine2,
    /// The pen's x where a glyph may show.
    visible: Range<f32>,
    /// The size in physical pixels, if the glyphs can come from the cache.
    cached_size: Option<f32>,
    solid: SolidPaint,
}

impl Pen {
    /// Moves the start of the line, which is `offset` from the text's position, to the nearest corner
    /// of a physical pixel. The pen then counts from there, so it is as exact far from the origin
    /// as near it.
    fn snapped(self, position: Vec2, offset: Vec2, state: &DrawState, view: Bounds) -> Self {
        // It is rounded as an image is, so that a label keeps its place on a sprite.
        let start =
            state.offset_in_pixels(position.as_dvec2()) + state.offset_in_pixels(offset.as_dvec2());
        let pixel = (start + state.translation + 0.5 + state.tie_break).floor();
        let shift = state.transform_f64().inverse().transform_point2(pixel);
        Self {
            anchor: Vec2::ZERO,
            ems: 0.0,
            shift,
            to_pixel: Affine2 { translation: pixel.as_vec2(), ..self.to_pixel },
            visible: (view.min.x - shift.x) as f32..(view.max.x - shift.x) as f32,
            ..self
        }
    }
}

impl Canvas {
    pub(super) fn draw_lines(&mut self, text: &str, position: Vec2, style: &TextStyle<'_>) {
        let Some(view) = self.state.local_clip_bounds() else { return };
        let view = view.outset(f64::from(style.size) * f64::from(MAX_GLYPH_EXTENT));
        let (min, max) = (view.min.as_vec2(), view.max.as_vec2());
        let stack = self.text_context.glyphs.stack_for(style);
        let lines = self.text_context.lay_out(text, stack, style);
        let baseline = style.line_height / 2.0 + self.text_context.glyphs.baseline(stack);
        let height = lines.len() as f32 * style.line_height;
        let first_baseline = match style.vertical_align {
            VerticalAlign::Top => baseline,
            VerticalAlign::Middle => baseline - height / 2.0,
            VerticalAlign::Baseline => 0.0,
            VerticalAlign::Bottom => baseline - height,
        };
        let cached_size = self.cached_size(style.size);
        let solid = SolidPaint { color: style.color.faded(self.state.opacity), blend: style.blend };
        let snaps =
            self.state.axis_aligned && (self.state.snaps || self.viewport.fit() != Fit::Sharp);

        for (index, line) in lines.iter().enumerate() {
            let down = (first_baseline + index as f32 * style.line_height) * style.size;
            let anchor = vec2(position.x, position.y + down);
            if !(min.y..max.y).contains(&anchor.y) {
                continue;
            }
            let ems = match style.align {
                Align::Left => 0.0,
                Align::Center => -self.text_context.width(text, line, stack) / 2.0,
                Align::Right => -self.text_context.width(text, line, stack),
            };
            let mut pen = Pen {
                anchor,
                ems,
                shift: DVec2::ZERO,
                to_pixel: self.state.transform,
                visible: min.x..max.x,
                cached_size,
                solid,
            };
            if snaps {
                pen = pen.snapped(position, vec2(ems * style.size, down), &self.state, view);
            }
            let mut glyphs = line.glyphs(text, stack);
            while let Some((glyph, offset)) = glyphs.next(&mut self.text_context) {
                self.draw_glyph(glyph, offset, &mut pen, style);
            }
        }
        self.text_context.lines = lines;
    }

    /// A size in physical pixels, if glyphs of that size can come from the cache of masks.
    fn cached_size(&self, size: f32) -> Option<f32> {
        let pixel_size = size * self.state.scale;
        let is_unflipped = self.state.transform.matrix2.diagonal().min_element() > 0.0;
        let is_upright = self.state.axis_aligned && self.state.is_similarity && is_unflipped;
        (is_upright && pixel_size <= MAX_CACHED_SIZE).then_some(pixel_size)
    }

    /// Draws a glyph at the pen, or `offset` ems from it, and moves the pen on.
    #[inline(always)]
    fn draw_glyph(
        &mut self,
        glyph: Glyph,
        offset: Option<Vec2>,
        pen: &mut Pen,
        style: &TextStyle<'_>,
    ) {
        let at = vec2(pen.anchor.x + pen.ems * style.size, pen.anchor.y);
        let at = offset.map_or(at, |offset| at + offset * style.size);
        pen.ems += glyph.advance;
        // A sheet's cell may be any number of ems wide, so it is left to be clipped as an image.
        if glyph.kind == GlyphKind::Bitmap {
            return self.draw_bitmap_glyph(glyph, pen.shift + at.as_dvec2(), style);
        }
        if glyph.kind == GlyphKind::Blank || !pen.visible.contains(&at.x) {
            return;
        }
        if let Some(size) = pen.cached_size
            && self.push_glyph(glyph, pen.to_pixel.transform_point2(at), size, pen.solid)
        {
            return;
        }
        self.fill_glyph(glyph, pen.shift + at.as_dvec2(), style);
    }

    /// Records a glyph from the cache. Its pen is in physical pixels. Returns false if
    /// the cache has no room for it.
    #[inline(always)]
    fn push_glyph(&mut self, glyph: Glyph, pen: Vec2, pixel_size: f32, solid: SolidPaint) -> bool {
        let (subpixels, y) = (round(pen.x * SUBPIXEL_POSITIONS as f32), round(pen.y));
        let text_context = &mut self.text_context;
        let Some(mask) = text_context.masks.get(
            &text_context.glyphs,
            glyph,
            pixel_size,
            subpixels.rem_euclid(SUBPIXEL_POSITIONS),
            self.state.hard_edges,
        ) else {
            return false;
        };
        let corner = ivec2(subpixels.div_euclid(SUBPIXEL_POSITIONS), y) + mask.offset;
        if let Some(area) = self.state.clip.intersect(corner, corner + mask.size) {
            let clipped = ivec2(area.left.into(), area.top.into()) - corner;
            let start = mask.start + (clipped.y * mask.size.x + clipped.x) as u32;
            self.list.push(area, Primitive::Glyph { start, stride: mask.size.x as u16, solid });
        }
        true
    }

    #[inline(never)]
    fn fill_glyph(&mut self, glyph: Glyph, pen: DVec2, style: &TextStyle<'_>) {
        let size = f64::from(style.size);
        self.text_context.glyphs.load_outline(glyph, &mut self.outline);
        self.outline.transform(DAffine2::from_cols(DVec2::X * size, DVec2::Y * size, pen));
        self.fill_outline(FillRule::Winding, &Paint::solid(style.color).with_blend(style.blend));
    }

    #[inline(never)]
    fn draw_bitmap_glyph(&mut self, glyph: Glyph, pen: DVec2, style: &TextStyle<'_>) {
        let bitmap = self.text_context.glyphs.bitmap(glyph);
        if let Some(sprite) = bitmap.sprite(style.size) {
            self.image(sprite.with_tint(style.color).with_blend(style.blend), pen.as_vec2());
        }
    }
}

/// Rounds a position that is near the canvas to the nearest integer, and a half up.
#[inline(always)]
fn round(value: f32) -> i32 {
    /// Adding 1.5 * 2^23 rounds a float and leaves that in its low bits. It is far faster than a cast.
    const ROUNDING_BIAS: f32 = (3 << 22) as f32;
    ((value + TIE_BREAK + ROUNDING_BIAS).to_bits() & ((1 << 23) - 1)) as i32 - (1 << 22)
}
