//! What the image routines share: laying sampled texels on the target.

use fearless_simd::prelude::*;

use super::blend::Blender;
use super::block::{PixelBlock, Pixels, Unpacked, byte_weights, pixel_shuffle, shuffle};
use super::format::PixelFormat;
use super::q15::mul_q15;
use crate::Blend;
use crate::draw_list::{ImagePaint, UNTINTED};

/// Tints texels, puts them in the target's order and blends them.
#[derive(Clone, Copy)]
pub(super) struct TexelBlender<S: Simd> {
    /// A weight for each channel.
    tint: Option<Unpacked<S>>,
    /// The shuffle into the target's order.
    swizzle: Pixels<S>,
    blender: Blender<S>,
}

impl<S: Simd> TexelBlender<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, paint: &ImagePaint, format: PixelFormat) -> Self {
        let channels = Pixels::splat(simd, paint.tint);
        let tint = Unpacked {
            even: byte_weights(shuffle(channels, pixel_shuffle(simd, [0, 0, 2, 2]))),
            odd: byte_weights(shuffle(channels, pixel_shuffle(simd, [1, 1, 3, 3]))),
        };
        Self {
            tint: (paint.tint != UNTINTED).then_some(tint),
            blender: Blender::new(simd, paint.blend),
            ..Self::plain(simd, format)
        }
    }

    /// For a placement that [is plain](Placement::is_plain). A loop that is given this one is
    /// compiled without the other cases.
    #[inline(always)]
    pub(super) fn plain(simd: S, format: PixelFormat) -> Self {
        let swizzle =
            pixel_shuffle(simd, format.swizzle(u32::from_le_bytes([0, 1, 2, 3])).to_le_bytes());
        Self { tint: None, swizzle, blender: Blender::new(simd, Blend::Normal) }
    }

    /// Texels as they will be laid.
    #[inline(always)]
    pub(super) fn prepare(self, mut texels: Pixels<S>) -> Pixels<S> {
        if let Some(tint) = self.tint {
            let Unpacked { even, odd } = Unpacked::new(texels);
            texels =
                Unpacked { even: mul_q15(even, tint.even), odd: mul_q15(odd, tint.odd) }.pack();
        }
        shuffle(texels, self.swizzle)
    }

    #[inline(always)]
    pub(super) fn blend_prepared(self, block: &mut PixelBlock, source: Pixels<S>) {
        self.blender.blend(block, source);
    }

    #[inline(always)]
    pub(super) fn blend(self, block: &mut PixelBlock, texels: Pixels<S>) {
        self.blend_prepared(block, self.prepare(texels));
    }
}
