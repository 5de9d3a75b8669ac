//! The colour of a solid or gradient paint at any pixel.

use fearless_simd::prelude::*;

use super::blend::{Blender, source_over};
use super::block::{Floats, PixelBlock, Pixels, Unpacked, Weights, scale, weights};
use super::format::PixelFormat;
use super::input::RasterInput;
use crate::draw_list::{ResolvedGradient, ResolvedPaint};

#[derive(Clone, Copy)]
pub(super) struct Shader<'a, S: Simd> {
    /// The colour, or a gradient's first.
    color: Pixels<S>,
    gradient: Option<&'a ResolvedGradient>,
    format: PixelFormat,
    source_mask: u32,
    pub(super) blender: Blender<S>,
}

impl<'a, S: Simd> Shader<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, paint: ResolvedPaint, input: &RasterInput<'a>) -> Self {
        let (color, blend, gradient) = match paint {
            ResolvedPaint::Solid(solid) => (solid.color.to_premultiplied(), solid.blend, None),
            ResolvedPaint::Gradient { index } => {
                let gradient = &input.list.gradients[index as usize];
                (gradient.first_color, gradient.blend, Some(gradient))
            }
        };
        let (format, source_mask) = (input.format, input.format.source_mask(blend));
        let color = Pixels::splat(simd, format.swizzle(color) & source_mask);
        Self { color, gradient, format, source_mask, blender: Blender::new(simd, blend) }
    }

    #[inline(always)]
    pub(super) fn is_solid(&self) -> bool {
        self.gradient.is_none()
    }

    /// Whether the colour changes along a row.
    #[inline(always)]
    pub(super) fn varies_in_x(&self) -> bool {
        self.gradient
            .is_some_and(|gradient| gradient.radial || gradient.to_offset.matrix2.x_axis.x != 0.0)
    }

    /// The premultiplied colours at eight points of a row. For a gradient:
    ///
    /// ```text
    /// p      = to_offset * (x, y)
    /// offset = p.x if linear, |p| if radial
    /// color  = first_color
    /// for each interval:
    ///     t     = clamp((offset - start) / (end - start), 0, 1)
    ///     color = lerp(color, interval.color, t)
    /// ```
    #[inline(always)]
    pub(super) fn shade(&self, x: Floats<S>, y: f32) -> Pixels<S> {
        let Some(gradient) = self.gradient else { return self.color };
        let x_step = gradient.to_offset.matrix2.x_axis;
        let row_start = gradient.to_offset.matrix2.y_axis * y + gradient.to_offset.translation;
        let mut offset = x * x_step.x + row_start.x;
        if gradient.radial {
            let offset_y = x * x_step.y + row_start.y;
            offset = (offset * offset + offset_y * offset_y).sqrt();
        }
        // An interval that ends before the offset has t = 1 and replaces the colour. One that
        // starts after it has t = 0 and changes nothing. So no lane has to search for its interval.
        let mut colors = Unpacked::new(self.color);
        for interval in &gradient.intervals[..gradient.interval_count] {
            let end =
                Unpacked::splat(x.simd, self.format.swizzle(interval.color) & self.source_mask);
            colors = colors.lerp(end, weights((offset - interval.start) * interval.inverse_length));
        }
        colors.pack()
    }

    #[inline(always)]
    pub(super) fn source_block(&self, colors: Pixels<S>, coverage: Weights<S>) -> SourceBlock<S> {
        let source = scale(colors, coverage);
        SourceBlock { source, inverse_alpha: self.blender.inverse_alpha(source) }
    }

    /// Blends `shade(x, y) * coverage` onto a block.
    #[inline(always)]
    pub(super) fn draw_block(
        &self,
        block: &mut PixelBlock,
        x: Floats<S>,
        y: f32,
        coverage: Weights<S>,
    ) {
        self.blender.blend(block, scale(self.shade(x, y), coverage));
    }
}

/// `color * coverage` and its inverse alpha, computed once to be blended onto many blocks.
#[derive(Clone, Copy)]
pub(super) struct SourceBlock<S: Simd> {
    source: Pixels<S>,
    inverse_alpha: Weights<S>,
}

impl<S: Simd> SourceBlock<S> {
    #[inline(always)]
    pub(super) fn blend(self, block: &mut PixelBlock) {
        source_over(block, self.source, self.inverse_alpha);
    }

    /// Blends onto a span, or just fills it if the source is opaque. All eight source pixels must
    /// be the same.
    #[inline(always)]
    pub(super) fn blend_span(self, blocks: &mut [PixelBlock]) {
        if self.inverse_alpha[0] == 0 {
            blocks.fill(self.source.to_array());
        } else {
            let (groups, rest) = blocks.as_chunks_mut::<4>();
            for [a, b, c, d] in groups {
                self.blend(a);
                self.blend(b);
                self.blend(c);
                self.blend(d);
            }
            for block in rest {
                self.blend(block);
            }
        }
    }
}
