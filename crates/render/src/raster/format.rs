//! The channel order of a target.

use crate::Color;

/// Full alpha, which is the top byte in every format.
const OPAQUE: u32 = 0xff00_0000;

/// The channel order of a target's pixels, lowest byte first. Colours and texels are swizzled into
/// it as they are drawn, so a finished frame needs no conversion.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PixelFormat {
    Rgba,
    OpaqueRgba,
    OpaqueBgra,
}

impl PixelFormat {
    /// Converts an RGBA pixel to this channel order.
    #[inline(always)]
    pub(super) fn swizzle(self, pixel: u32) -> u32 {
        if self == Self::OpaqueBgra { pixel.swap_bytes().rotate_right(8) } else { pixel }
    }

    /// A colour with its alpha set to 255, in this channel order.
    #[inline(always)]
    pub(super) fn opaque(self, color: Color) -> u32 {
        self.swizzle(u32::from_le_bytes(color.to_rgba())) | OPAQUE
    }

    /// What clearing to a premultiplied RGBA pixel stores. An opaque format sets its alpha to 255,
    /// and blending keeps it there.
    pub(super) fn clear_pixel(self, pixel: u32) -> u32 {
        if self == Self::Rgba { pixel } else { self.swizzle(pixel) | OPAQUE }
    }
}
