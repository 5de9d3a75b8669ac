//! Blending onto premultiplied pixels. In the formulas, a channel runs from 0 to 255 and a weight
//! from 0 to 1.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u8x32};

use super::block::{
    PixelBlock, Pixels, Unpacked, Weights, byte_weights, load, pixel_shuffle, scale, shuffle,
};
use crate::Blend;

/// Blends one opaque colour onto a block. Each weight is a pixel's coverage times the paint's
/// alpha. For every channel:
///
/// ```text
/// source-over:  dest = dest + (color - dest) * weight
/// ADD:          dest = min(dest + color * weight, 255)
/// ```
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
        // Packing a negative delta borrows from the byte above it. The 16-bit addition carries into
        // that byte, which cancels the borrow.
        let delta = Unpacked::new(dest).delta(color, weights).pack();
        (dest.bitcast::<i16x16<S>>() + delta.bitcast::<i16x16<S>>()).bitcast()
    };
    result.store_array(block);
}

/// Blends premultiplied pixels onto a block. Additive blending is source-over with the source's
/// alpha taken as 0, so both modes run the same code. For every channel:
///
/// ```text
/// source-over:  dest = source + dest * (255 - source.alpha) / 255
/// additive:     dest = min(source + dest, 255)
/// ```
#[derive(Clone, Copy)]
pub(super) struct Blender<S: Simd> {
    /// The mask for the source's alpha: all ones for source-over, and zero for additive blending.
    alpha_mask: Pixels<S>,
}

impl<S: Simd> Blender<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, blend: Blend) -> Self {
        Self { alpha_mask: Pixels::splat(simd, if blend == Blend::Add { 0 } else { u32::MAX }) }
    }

    /// The destination's weight: `(255 - alpha) / 255`, or 1 for additive blending.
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

/// `dest = min(source + dest * inverse_alpha, 255)`.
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
