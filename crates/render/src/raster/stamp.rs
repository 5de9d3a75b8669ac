//! What the image routines share: laying sampled texels on the target.

use fearless_simd::prelude::*;

use super::Format;
use super::lanes::{Blender, Block, Pixels, Planes, byte_weights, per_pixel, shuffle};
use super::multiply::multiply;
use crate::Blend;
use crate::list::Placement;

/// The tint that changes nothing.
const UNTINTED: u32 = u32::MAX;

impl Placement {
    /// Whether it needs no tint and blends normally, as most sprites do.
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        self.tint == UNTINTED && self.blend == Blend::Normal
    }
}

/// Tints texels, puts them in the target's order and blends them.
#[derive(Clone, Copy)]
pub(super) struct Stamp<S: Simd> {
    /// A weight for each channel.
    tint: Option<Planes<S>>,
    /// The shuffle into the target's order.
    order: Pixels<S>,
    blender: Blender<S>,
}

impl<S: Simd> Stamp<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, placement: &Placement, format: Format) -> Self {
        let channels = Pixels::splat(simd, placement.tint);
        let tint = Planes {
            even: byte_weights(shuffle(channels, per_pixel(simd, [0, 0, 2, 2]))),
            odd: byte_weights(shuffle(channels, per_pixel(simd, [1, 1, 3, 3]))),
        };
        Self {
            tint: (placement.tint != UNTINTED).then_some(tint),
            blender: Blender::new(simd, placement.blend),
            ..Self::plain(simd, format)
        }
    }

    /// For a placement that [is plain](Placement::is_plain). A loop that is given this one is
    /// compiled without the other cases.
    #[inline(always)]
    pub(super) fn plain(simd: S, format: Format) -> Self {
        let order = per_pixel(simd, format.order(u32::from_le_bytes([0, 1, 2, 3])).to_le_bytes());
        Self { tint: None, order, blender: Blender::new(simd, Blend::Normal) }
    }

    /// Texels as they will be laid.
    #[inline(always)]
    pub(super) fn prepare(self, mut texels: Pixels<S>) -> Pixels<S> {
        if let Some(tint) = self.tint {
            let Planes { even, odd } = Planes::of(texels);
            texels =
                Planes { even: multiply(even, tint.even), odd: multiply(odd, tint.odd) }.pack();
        }
        shuffle(texels, self.order)
    }

    #[inline(always)]
    pub(super) fn lay_prepared(self, block: &mut Block, source: Pixels<S>) {
        self.blender.lay(block, source);
    }

    #[inline(always)]
    pub(super) fn lay(self, block: &mut Block, texels: Pixels<S>) {
        self.lay_prepared(block, self.prepare(texels));
    }
}
