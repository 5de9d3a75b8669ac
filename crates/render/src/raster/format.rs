//! The channel order of a target.

use crate::Color;

/// Full alpha, which is the top byte in every format.
const OPAQUE: u32 = 0xff00_0000;

/// The bytes of a target's pixels, lowest first. Colours and texels are put into this order as they
/// are drawn, so a finished frame needs no conversion.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PixelFormat {
    Rgba,
    OpaqueRgba,
    OpaqueBgra,
}

impl PixelFormat {
    /// A pixel with red in its low byte, in this order.
    #[inline(always)]
    pub(super) fn swizzle(self, pixel: u32) -> u32 {
        if self == Self::OpaqueBgra { pixel.swap_bytes().rotate_right(8) } else { pixel }
    }

    /// A colour without its alpha, in this order.
    #[inline(always)]
    pub(super) fn opaque(self, color: Color) -> u32 {
        self.swizzle(u32::from_le_bytes(color.to_rgba())) | OPAQUE
    }

    /// A pixel in this order, that replaces what is there. Blending keeps an opaque pixel opaque.
    pub(super) fn clear_pixel(self, pixel: u32) -> u32 {
        if self == Self::Rgba { pixel } else { self.swizzle(pixel) | OPAQUE }
    }
}
