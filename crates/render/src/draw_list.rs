//! The recorded frame: commands in physical pixels, sorted into horizontal bands.

use std::sync::Arc;

use glam::{Affine2, BVec2, IVec2, UVec2, Vec2};

use crate::image::Texture;
use crate::pixel_rect::PixelRect;
use crate::{Blend, Color, FillRule, Filter, Gradient, Path, Rect};

/// The height of a band, which is the unit of work for a thread. A band stays in a core's cache
/// while all its commands are drawn. tiny-skia's pixels depend on where a path is cut, so this must
/// never depend on the thread count.
pub(crate) const BAND_ROWS: usize = 40;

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

/// What a command draws. An `index` points into the [`DrawList`] table for that kind of primitive,
/// and an image's `paint` into [`DrawList::image_paints`].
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
    /// The union of consecutive [`RoundedBox`]es.
    Polyline {
        first: u32,
        count: u32,
        paint: ResolvedPaint,
    },
    Path {
        index: u32,
        rule: FillRule,
        paint: ResolvedPaint,
    },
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
#[derive(PartialEq)]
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
#[derive(Clone, Copy)]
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
}

#[derive(Default)]
pub(crate) struct DrawList {
    pub(crate) size: UVec2,
    /// The area between the bars.
    pub(crate) content: PixelRect,
    /// The premultiplied pixels that the content and the bars start as.
    pub(crate) background: u32,
    pub(crate) bars: u32,
    pub(crate) bands: Vec<Vec<DrawCommand>>,
    pub(crate) gradients: Vec<ResolvedGradient>,
    pub(crate) rounded_boxes: Vec<RoundedBox>,
    pub(crate) paths: Vec<Path>,
    pub(crate) image_paints: Vec<ImagePaint>,
    pub(crate) image_transforms: Vec<ImageTransform>,
    pub(crate) textures: Vec<Arc<Texture>>,
}

impl DrawList {
    /// Forgets the commands, and keeps their memory.
    pub(crate) fn clear(&mut self) {
        self.bands.resize_with((self.size.y as usize).div_ceil(BAND_ROWS), Vec::new);
        self.bands.iter_mut().for_each(Vec::clear);
        self.gradients.clear();
        self.rounded_boxes.clear();
        self.paths.clear();
        self.image_paints.clear();
        self.image_transforms.clear();
        self.textures.clear();
    }

    #[inline]
    pub(crate) fn push(&mut self, area: PixelRect, primitive: Primitive) {
        let first = usize::from(area.top) / BAND_ROWS;
        let last = usize::from(area.bottom - 1) / BAND_ROWS;
        self.bands[first].push(DrawCommand { area, primitive });
        for band in first + 1..last + 1 {
            self.bands[band].push(DrawCommand { area, primitive });
        }
    }

    /// Returns the paint's index. Consecutive sprites with the same paint share an entry.
    #[inline]
    pub(crate) fn add_image_paint(&mut self, paint: ImagePaint) -> u32 {
        if self.image_paints.last() != Some(&paint) {
            self.image_paints.push(paint);
        }
        self.image_paints.len() as u32 - 1
    }

    /// Keeps a texture alive for this frame, and returns its index. Consecutive sprites from one
    /// atlas share an entry.
    #[inline]
    pub(crate) fn add_texture(&mut self, texture: &Arc<Texture>) -> u32 {
        if !self.textures.last().is_some_and(|last| Arc::ptr_eq(last, texture)) {
            self.textures.push(Arc::clone(texture));
        }
        self.textures.len() as u32 - 1
    }
}

/// Adds an entry to one of a list's tables, and returns its index.
pub(crate) fn push_indexed<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    table.len() as u32 - 1
}
