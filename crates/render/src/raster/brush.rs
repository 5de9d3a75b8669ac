//! The colours of a solid or gradient ink, at any pixel.

use fearless_simd::prelude::*;

use super::lanes::{Blender, Block, Floats, Pixels, Planes, Weights, lay_through, scale, weights};
use super::{Format, Scene};
use crate::list::{Ink, Ramp};

#[derive(Clone, Copy)]
pub(super) struct Brush<'a, S: Simd> {
    /// The colour, or a gradient's first.
    color: Pixels<S>,
    ramp: Option<&'a Ramp>,
    format: Format,
    pub(super) blender: Blender<S>,
}

impl<'a, S: Simd> Brush<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, ink: Ink, scene: &Scene<'a>) -> Self {
        let (color, blend, ramp) = match ink {
            Ink::Solid(solid) => (solid.color.to_pixel(), solid.blend, None),
            Ink::Ramp { index } => {
                let ramp = &scene.list.ramps[index as usize];
                (ramp.first, ramp.blend, Some(ramp))
            }
        };
        let color = Pixels::splat(simd, scene.format.order(color));
        Self { color, ramp, format: scene.format, blender: Blender::new(simd, blend) }
    }

    #[inline(always)]
    pub(super) fn is_solid(&self) -> bool {
        self.ramp.is_none()
    }

    /// Whether the colour changes along a row.
    #[inline(always)]
    pub(super) fn varies_across(&self) -> bool {
        self.ramp.is_some_and(|ramp| ramp.radial || ramp.to_offset.matrix2.x_axis.x != 0.0)
    }

    /// The premultiplied colours at some points of a row.
    #[inline(always)]
    pub(super) fn colors(&self, x: Floats<S>, y: f32) -> Pixels<S> {
        let Some(ramp) = self.ramp else { return self.color };
        let across = ramp.to_offset.matrix2.x_axis;
        let row_start = ramp.to_offset.matrix2.y_axis * y + ramp.to_offset.translation;
        let mut offset = x * across.x + row_start.x;
        if ramp.radial {
            let aside = x * across.y + row_start.y;
            offset = (offset * offset + aside * aside).sqrt();
        }
        // A leg that is behind a pixel replaces its colour, and one that is ahead leaves it.
        let mut colors = Planes::of(self.color);
        for leg in &ramp.legs[..ramp.leg_count] {
            let end = Planes::splat(x.simd, self.format.order(leg.color));
            colors = colors.lerp(end, weights((offset - leg.start) * leg.rate));
        }
        colors.pack()
    }

    #[inline(always)]
    pub(super) fn wash(&self, colors: Pixels<S>, coverage: Weights<S>) -> Wash<S> {
        let source = scale(colors, coverage);
        Wash { source, see_through: self.blender.see_through(source) }
    }

    #[inline(always)]
    pub(super) fn paint(&self, block: &mut Block, x: Floats<S>, y: f32, coverage: Weights<S>) {
        self.blender.lay(block, scale(self.colors(x, y), coverage));
    }
}

/// A block of colour that is ready to be laid on many others.
#[derive(Clone, Copy)]
pub(super) struct Wash<S: Simd> {
    source: Pixels<S>,
    see_through: Weights<S>,
}

impl<S: Simd> Wash<S> {
    #[inline(always)]
    pub(super) fn lay(self, block: &mut Block) {
        lay_through(block, self.source, self.see_through);
    }

    /// For a wash whose pixels are all alike.
    #[inline(always)]
    pub(super) fn lay_on_all(self, blocks: &mut [Block]) {
        if self.see_through[0] == 0 {
            blocks.fill(self.source.to_array());
        } else {
            for block in blocks {
                self.lay(block);
            }
        }
    }
}
