//! The commands of a recorded frame, in physical pixels.

use glam::{Affine2, BVec2, IVec2, Vec2};

use crate::pixel_rect::PixelRect;
use crate::{Blend, Color, Filter, Gradient, Rect};

/// Spare bytes after each glyph mask, so that its last row can be read in whole blocks.
pub(crate) const GLYPH_PADDING: usize = 8;

/// The largest half size of a [`RoundedBox`], in physical pixels. Up to here, single precision
/// places its edge to a hundredth of a pixel. A larger one is drawn as a path.
pub(crate) const MAX_BOX_HALF_SIZE: f32 = 32_768.0;

/// The tint that changes nothing.
pub(crate) const UNTINTED: u32 = u32::MAX;

/// One thing to draw. Each band holds its own copy, so that it reads its commands sequentially.
#[derive(Clone, Copy)]
pub(crate) struct DrawCommand {
    /// The pixels that it may change: its bounds, clipped.
    pub(crate) area: PixelRect,
    pub(crate) primitive: Primitive,
}

/// What a command draws. An `index` points into the draw list's table for that kind of primitive,
/// and an image's `paint` into its table of image paints.
#[derive(Clone, Copy)]
pub(crate) enum Primitive {
    /// Replaces the area with a premultiplied pixel.
    Clear(u32),
    Circle {
        center: Vec2,
        radius: f32,
        solid: SolidPaint,
    },
    Rect {
        min: Vec2,
        max: Vec2,
        paint: ResolvedPaint,
    },
    RoundedBox {
        index: u32,
        paint: ResolvedPaint,
    },
    Path {
        index: u32,
        paint: ResolvedPaint,
    },
    /// Up to the matching [`EndClip`](Self::EndClip), commands show only inside a path.
    BeginClip {
        path: u32,
    },
    EndClip,
    Blit {
        paint: u32,
        blit: Blit,
    },
    TransformedImage {
        paint: u32,
        index: u32,
    },
    /// A mask in the glyph cache. `start` is the index of the coverage of the area's top left
    /// pixel.
    #[cfg_attr(not(feature = "text"), expect(dead_code))]
    Glyph {
        start: u32,
        stride: u16,
        solid: SolidPaint,
    },
}

impl Primitive {
    pub(crate) fn is_clip(&self) -> bool {
        matches!(self, Self::BeginClip { .. } | Self::EndClip)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct SolidPaint {
    pub(crate) color: Color,
    pub(crate) blend: Blend,
}

/// A paint with its opacity and transform applied.
#[derive(Clone, Copy)]
pub(crate) enum ResolvedPaint {
    Solid(SolidPaint),
    Gradient { index: u32 },
}

/// A gradient in physical pixels.
pub(crate) struct ResolvedGradient {
    /// Maps a physical position to a point `p`. The gradient's offset there is `p.x`, or `|p|` if
    /// it is `radial`.
    pub(crate) to_offset: Affine2,
    pub(crate) radial: bool,
    /// The premultiplied colour at the start.
    pub(crate) first_color: u32,
    pub(crate) intervals: [GradientInterval; Gradient::MAX_STOPS - 1],
    pub(crate) interval_count: usize,
    pub(crate) blend: Blend,
}

/// The part of a gradient between two stops.
#[derive(Clone, Copy, Default)]
pub(crate) struct GradientInterval {
    pub(crate) start: f32,
    /// `1 / (end - start)`.
    pub(crate) inverse_length: f32,
    /// The premultiplied colour at its end.
    pub(crate) color: u32,
}

/// A rounded rectangle at any angle, which may have another cut out of it. Lines, rings, rotated
/// rectangles and the outlines of rectangles are all drawn as one of these.
#[derive(Clone, Copy)]
pub(crate) struct RoundedBox {
    pub(crate) center: Vec2,
    /// The unit vector along its local x axis.
    pub(crate) axis: Vec2,
    pub(crate) outer: BoxExtent,
    pub(crate) hole: Option<BoxExtent>,
}

impl RoundedBox {
    pub(crate) fn filled(center: Vec2, outer: BoxExtent) -> Self {
        Self { center, axis: Vec2::X, outer, hole: None }
    }

    /// Half the size of its axis-aligned bounding box.
    #[inline]
    pub(crate) fn half_bounds(&self) -> Vec2 {
        let Vec2 { x: half_width, y: half_height } = self.outer.half_size;
        // The anti-aliased edge of a rotated shape extends a little past its corners.
        (self.axis * half_width).abs() + (self.axis.perp() * half_height).abs() + 0.5
    }
}

/// The size and corner radius of a rounded rectangle that is centred on the origin.
#[derive(Clone, Copy)]
pub(crate) struct BoxExtent {
    pub(crate) half_size: Vec2,
    pub(crate) radius: f32,
}

impl BoxExtent {
    pub(crate) fn from_rect(rect: Rect, radius: f32) -> Self {
        let half_size = rect.size() / 2.0;
        Self { half_size, radius: radius.max(0.0).min(half_size.min_element()) }
    }
}

/// A region of an image, and how it is tinted and blended.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ImagePaint {
    pub(crate) texture: u32,
    pub(crate) region: PixelRect,
    /// Premultiplied.
    pub(crate) tint: u32,
    pub(crate) blend: Blend,
}

impl ImagePaint {
    /// Whether it needs no tint and blends normally, as most sprites do.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        self.tint == UNTINTED && self.blend == Blend::Normal
    }
}

/// An image that is only translated or flipped, so that a texel is as large as a pixel.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Blit {
    /// The pixel in which the top left corner lies.
    pub(crate) corner: IVec2,
    /// The corner's offset within that pixel, in 256ths.
    pub(crate) fraction: [u8; 2],
    pub(crate) flip: BVec2,
}

/// The mapping of an image that is scaled, rotated or skewed.
#[derive(Clone, Copy)]
pub(crate) struct ImageTransform {
    /// From a physical position to texels, counted from the region's corner.
    pub(crate) to_texel: Affine2,
    pub(crate) filter: Filter,
    /// Whether a pixel is either in the image or out of it, so that neighbours meet with no seam.
    /// With the nearest filter that is always so.
    pub(crate) hard_edges: bool,
}

impl ImageTransform {
    /// Whether the image is only scaled.
    #[inline(always)]
    pub(crate) fn is_axis_aligned(&self) -> bool {
        self.to_texel.matrix2.x_axis.y == 0.0 && self.to_texel.matrix2.y_axis.x == 0.0
    }
}
