//! What the image routines share: blending sampled texels onto the target.

use fearless_simd::prelude::*;

use super::blend::Blender;
use super::block::{PixelBlock, Pixels, Unpacked, byte_weights, pixel_shuffle, shuffle};
use super::format::PixelFormat;
use super::q15::mul_q15;
use crate::Blend;
use crate::draw_list::{ImagePaint, UNTINTED};

/// Tints texels, swizzles them into the target's channel order and blends them.
#[derive(Clone, Copy)]
pub(super) struct TexelBlender<S: Simd> {
    /// A weight for each channel.
    tint: Option<Unpacked<S>>,
    /// The shuffle pattern for the target's channel order.
    swizzle: Pixels<S>,
    blender: Blender<S>,
}

impl<S: Simd> TexelBlender<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, paint: &ImagePaint, format: PixelFormat) -> Self {
        let tint_pixel = paint.tint & format.source_mask(paint.blend);
        let channels = Pixels::splat(simd, tint_pixel);
        let tint = Unpacked {
            even: byte_weights(shuffle(channels, pixel_shuffle(simd, [0, 0, 2, 2]))),
            odd: byte_weights(shuffle(channels, pixel_shuffle(simd, [1, 1, 3, 3]))),
        };
        Self {
            tint: (tint_pixel != UNTINTED).then_some(tint),
            blender: Blender::new(simd, paint.blend),
            ..Self::plain(simd, format)
        }
    }

    /// For a paint that [is plain](ImagePaint::is_plain). A loop that is given this one is compiled
    /// without the other cases.
    #[inline(always)]
    pub(super) fn plain(simd: S, format: PixelFormat) -> Self {
        let swizzle =
            pixel_shuffle(simd, format.swizzle(u32::from_le_bytes([0, 1, 2, 3])).to_le_bytes());
        Self { tint: None, swizzle, blender: Blender::new(simd, Blend::Normal) }
    }

    /// Tints and swizzles texels. For every channel, `source = texel * tint / 255`.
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
