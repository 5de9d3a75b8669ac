//! Blending.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u8x32};

use super::block::{
    PixelBlock, Pixels, Unpacked, Weights, byte_weights, load, pixel_shuffle, scale, shuffle,
};
use crate::Blend;

/// Lays an opaque colour on a block, as strongly as the weights say.
#[inline(always)]
pub(super) fn blend_solid<S: Simd, const ADD: bool>(
    block: &mut PixelBlock,
    color: Unpacked<S>,
    weights: Weights<S>,
) {
    let dest = load(weights.simd, block);
    let result = if ADD {
        saturating_add(dest, color.scale(weights).pack())
    } else {
        // A negative step borrows from the byte above it, and adding it gives that back.
        let delta = Unpacked::new(dest).delta(color, weights).pack();
        (dest.bitcast::<i16x16<S>>() + delta.bitcast::<i16x16<S>>()).bitcast()
    };
    result.store_array(block);
}

/// Lays premultiplied pixels on a block.
#[derive(Clone, Copy)]
pub(super) struct Blender<S: Simd> {
    /// Which bits of a pixel's alpha hide what is below: all, or for added light none.
    alpha_mask: Pixels<S>,
}

impl<S: Simd> Blender<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, blend: Blend) -> Self {
        Self { alpha_mask: Pixels::splat(simd, if blend == Blend::Add { 0 } else { u32::MAX }) }
    }

    /// How much of what is below shows through these pixels.
    #[inline(always)]
    pub(super) fn inverse_alpha(self, source: Pixels<S>) -> Weights<S> {
        let alpha = shuffle(source, pixel_shuffle(source.simd, [3; 4]));
        byte_weights((alpha & self.alpha_mask) ^ u32::MAX)
    }

    #[inline(always)]
    pub(super) fn blend(self, block: &mut PixelBlock, source: Pixels<S>) {
        source_over(block, source, self.inverse_alpha(source));
    }
}

#[inline(always)]
pub(super) fn source_over<S: Simd>(
    block: &mut PixelBlock,
    source: Pixels<S>,
    inverse_alpha: Weights<S>,
) {
    saturating_add(scale(load(source.simd, block), inverse_alpha), source).store_array(block);
}

#[inline(always)]
fn saturating_add<S: Simd>(a: Pixels<S>, b: Pixels<S>) -> Pixels<S> {
    a.bitcast::<u8x32<S>>().saturating_add(b.bitcast::<u8x32<S>>()).bitcast()
}
