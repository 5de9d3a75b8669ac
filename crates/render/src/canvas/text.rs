//! Laying out and drawing text.

use std::fmt::{Display, Write};

use glam::{DAffine2, DVec2, Vec2, ivec2, vec2};

use crate::bounds::Bounds;
use crate::draw_list::{Primitive, SolidPaint};
use crate::text::{Glyph, SUBPIXEL_POSITIONS};
use crate::{Align, Canvas, FillRule, Font, MAX_SIDE, Paint, TextStyle, VerticalAlign};

/// The largest text, in physical pixels, whose glyphs are cached. Larger text is drawn as paths.
const MAX_CACHED_SIZE: f32 = 256.0;

/// How far a glyph is assumed to extend from its pen position, in ems, for culling.
const MAX_GLYPH_EXTENT: f32 = 4.0;

/// Text.
impl Canvas {
    /// Draws a `&str`, a number, or anything else that can be displayed; `format_args!` formats
    /// with no allocation. A newline starts a new line, and a tab is as wide as four spaces.
    ///
    /// Each character gets one glyph, from left to right: there is no kerning or shaping. A
    /// character that the style's font lacks comes from the [fallback
    /// fonts](Self::add_fallback_font), the built-in font or the system's fonts. If none has it, a
    /// box is drawn. Unrotated text puts its baseline on a whole physical pixel, to stay crisp.
    pub fn text(&mut self, text: impl Display, position: Vec2, style: TextStyle<'_>) {
        let text = self.format(&text);
        if self.accepts("text", position.is_finite() && style.is_valid()) && style.size > 0.0 {
            self.draw_lines(&text, position, &style);
        }
        self.text_context.text = text;
    }

    /// The width of the longest line, and the height of all the lines, as [`text`](Self::text)
    /// would draw them.
    pub fn measure_text(&mut self, text: impl Display, style: TextStyle<'_>) -> Vec2 {
        let text = self.format(&text);
        let glyphs = &mut self.text_context.glyphs;
        let font = glyphs.font_index(style.font);
        let ems = text.split('\n').fold(Vec2::ZERO, |ems, line| {
            vec2(ems.x.max(glyphs.width(font, line)), ems.y + style.line_height)
        });
        self.text_context.text = text;
        ems * style.size.max(0.0)
    }

    /// Adds a font to try, after those added before, for characters that a style's font lacks.
    pub fn add_fallback_font(&mut self, font: Font) {
        self.text_context.glyphs.add_fallback(font);
    }

    /// Sets whether installed fonts are searched for missing characters, as they are by default
    /// outside a browser. The first such character stalls its frame while they are scanned, and
    /// each canvas scans for itself. With this off, text looks the same on every computer.
    #[cfg(feature = "system-fonts")]
    pub fn set_system_fonts(&mut self, enabled: bool) {
        self.text_context.glyphs.set_system_fonts(enabled);
    }

    /// Formats into the text context's buffer, which the caller puts back.
    fn format(&mut self, text: &dyn Display) -> String {
        let mut buffer = std::mem::take(&mut self.text_context.text);
        buffer.clear();
        // If a `Display` fails, what it wrote until then is still drawn.
        _ = write!(buffer, "{text}");
        buffer
    }

    fn draw_lines(&mut self, text: &str, position: Vec2, style: &TextStyle<'_>) {
        let Some(view) = self.state.local_clip_bounds() else { return };
        let Bounds { min, max } = view.outset(f64::from(style.size) * f64::from(MAX_GLYPH_EXTENT));
        let (min, max) = (min.as_vec2(), max.as_vec2());
        let font = self.text_context.glyphs.font_index(style.font);
        let baseline = style.line_height / 2.0 + self.text_context.glyphs.font(font).baseline();
        let height = || text.split('\n').count() as f32 * style.line_height;
        let first_baseline = match style.vertical_align {
            VerticalAlign::Top => baseline,
            VerticalAlign::Middle => baseline - height() / 2.0,
            VerticalAlign::Baseline => 0.0,
            VerticalAlign::Bottom => baseline - height(),
        };
        let pixel_size = style.size * self.state.scale;
        let is_unflipped = self.state.transform.matrix2.diagonal().min_element() > 0.0;
        let cacheable = self.state.axis_aligned
            && self.state.is_similarity
            && is_unflipped
            && pixel_size <= MAX_CACHED_SIZE;
        let solid = SolidPaint { color: style.color.faded(self.state.opacity), blend: style.blend };

        for (index, line) in text.split('\n').enumerate() {
            let y = position.y + (first_baseline + index as f32 * style.line_height) * style.size;
            if !(min.y..max.y).contains(&y) {
                continue;
            }
            let mut ems = match style.align {
                Align::Left => 0.0,
                Align::Center => -self.text_context.glyphs.width(font, line) / 2.0,
                Align::Right => -self.text_context.glyphs.width(font, line),
            };
            for character in line.chars() {
                let glyph = self.text_context.glyphs.get(font, character);
                let pen = vec2(position.x + ems * style.size, y);
                ems += glyph.advance;
                if (min.x..max.x).contains(&pen.x)
                    && !(cacheable && self.push_glyph(glyph, pen, pixel_size, solid))
                {
                    self.fill_glyph(glyph, pen, style);
                }
            }
        }
    }

    /// Records a glyph from the cache. Returns false if the cache has no room for it.
    #[inline]
    fn push_glyph(&mut self, glyph: Glyph, pen: Vec2, pixel_size: f32, solid: SolidPaint) -> bool {
        // A cast truncates towards 0. The bias makes positions positive, so that they all round the
        // same way.
        const BIAS: i32 = MAX_SIDE as i32;
        let pen = self.state.transform.transform_point2(pen) + BIAS as f32;
        let Vec2 { x: subpixels, y } =
            (pen * vec2(SUBPIXEL_POSITIONS as f32, 1.0) + 0.5).min(Vec2::splat(1e6));
        let (subpixels, y) = (subpixels as u32 as i32, y as u32 as i32);
        let text_context = &mut self.text_context;
        let Some(mask) = text_context.masks.get(
            &text_context.glyphs,
            glyph,
            pixel_size,
            subpixels % SUBPIXEL_POSITIONS,
        ) else {
            return false;
        };
        let corner = ivec2(subpixels / SUBPIXEL_POSITIONS, y) - BIAS + mask.offset;
        if let Some(area) = self.state.clip.intersect(corner, corner + mask.size) {
            let clipped = ivec2(area.left.into(), area.top.into()) - corner;
            let start = mask.start + (clipped.y * mask.size.x + clipped.x) as u32;
            self.list.push(area, Primitive::Glyph { start, stride: mask.size.x as u16, solid });
        }
        true
    }

    #[inline(never)]
    fn fill_glyph(&mut self, glyph: Glyph, pen: Vec2, style: &TextStyle<'_>) {
        let size = f64::from(style.size);
        self.text_context.glyphs.load_outline(glyph, &mut self.outline);
        self.outline.transform(DAffine2::from_cols(
            DVec2::X * size,
            DVec2::Y * size,
            pen.as_dvec2(),
        ));
        self.fill_outline(FillRule::Winding, &Paint::solid(style.color).with_blend(style.blend));
    }
}
