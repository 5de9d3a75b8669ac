//! The channel order of a target.

use crate::Blend;
use crate::draw_list::SolidPaint;

/// Full alpha, which is the top byte in every format.
const OPAQUE: u32 = 0xff00_0000;

/// The channel order of a target's pixels, lowest byte first. Colours and texels are swizzled into
/// it as they are drawn, so a finished frame needs no conversion.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PixelFormat {
    Rgba,
    /// RGBA that will be drawn over other pixels. Additive blending leaves its alpha alone, so that
    /// what was added to it is added to them.
    Overlay,
    OpaqueRgba,
    OpaqueBgra,
}

impl PixelFormat {
    /// Converts an RGBA pixel to this channel order.
    #[inline(always)]
    pub(super) fn swizzle(self, pixel: u32) -> u32 {
        if self == Self::OpaqueBgra { pixel.swap_bytes().rotate_right(8) } else { pixel }
    }

    /// The channels of a source pixel that count.
    #[inline(always)]
    pub(super) fn source_mask(self, blend: Blend) -> u32 {
        if self == Self::Overlay && blend == Blend::Add { !OPAQUE } else { u32::MAX }
    }

    /// A paint's colour with its alpha set to 255, in this channel order.
    #[inline(always)]
    pub(super) fn opaque(self, SolidPaint { color, blend }: SolidPaint) -> u32 {
        (self.swizzle(u32::from_le_bytes(color.to_rgba())) | OPAQUE) & self.source_mask(blend)
    }

    /// What clearing to a premultiplied RGBA pixel stores. An opaque format sets its alpha to 255,
    /// and blending keeps it there.
    pub(super) fn clear_pixel(self, pixel: u32) -> u32 {
        if matches!(self, Self::Rgba | Self::Overlay) {
            pixel
        } else {
            self.swizzle(pixel) | OPAQUE
        }
    }
}
