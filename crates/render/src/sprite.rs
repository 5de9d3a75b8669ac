//! How an image is drawn.

use glam::{BVec2, UVec2, Vec2, uvec2};

use crate::{Blend, Color, Image, Rect};

/// How an image is sampled where its pixels do not line up with the target's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// Hard pixels and hard edges: for pixel art, and for tiles, which then meet with no seam.
    Nearest,
    /// Smooth, so that motion of less than a pixel shows. Detail shimmers below half size, and
    /// tiles that meet inside a pixel show a faint seam.
    Bilinear,
}

/// An image, or a region of one, and the way to draw it. [`Canvas::image`](crate::Canvas::image)
/// takes this or a plain `&Image`.
///
/// ```
/// use evenstep_render::{Canvas, Image, Rect, Sprite, Vec2, vec2};
///
/// let atlas = Image::new(64, 16)?;
/// let ship = Sprite::new(&atlas)
///     .with_region(Rect::new(16.0, 0.0, 16.0, 16.0))
///     .with_anchor(Vec2::splat(0.5))
///     .with_rotation(0.3);
/// Canvas::new(320, 180)?.image(ship, vec2(160.0, 90.0));
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sprite<'a> {
    pub(crate) image: &'a Image,
    pub(crate) region: Option<Rect>,
    pub(crate) size: Option<Vec2>,
    pub(crate) scale: Vec2,
    pub(crate) anchor: Vec2,
    pub(crate) rotation: f32,
    pub(crate) flip: BVec2,
    pub(crate) tint: Color,
    pub(crate) opacity: f32,
    pub(crate) blend: Blend,
    pub(crate) filter: Option<Filter>,
}

impl<'a> Sprite<'a> {
    /// The whole image as it is, placed by its top left corner.
    #[inline]
    pub const fn new(image: &'a Image) -> Self {
        Self {
            image,
            region: None,
            size: None,
            scale: Vec2::ONE,
            anchor: Vec2::ZERO,
            rotation: 0.0,
            flip: BVec2::FALSE,
            tint: Color::WHITE,
            opacity: 1.0,
            blend: Blend::Normal,
            filter: None,
        }
    }

    /// Draws only this part of the image, rounded to whole pixels and clipped to the image. No
    /// colour from outside it ever shows, so an atlas needs no gutters.
    #[inline]
    #[must_use]
    pub const fn with_region(mut self, region: Rect) -> Self {
        self.region = Some(region);
        self
    }

    /// Draws one cell of a sheet of cells of this size, counted from 0 row after row. The count
    /// wraps, so `with_cell(size, (seconds * rate) as u32)` plays the sheet in a loop.
    #[must_use]
    pub fn with_cell(self, size: Vec2, index: u32) -> Self {
        let sheet = self.image.size();
        let cells = (sheet.as_vec2() / size).as_uvec2().min(sheet).max(UVec2::ONE);
        let corner = uvec2(index % cells.x, index / cells.x % cells.y).as_vec2() * size;
        self.with_region(Rect::from_corners(corner, corner + size))
    }

    /// Stretches it to this size. The default is the size of its region.
    #[inline]
    #[must_use]
    pub const fn with_size(mut self, size: Vec2) -> Self {
        self.size = Some(size);
        self
    }

    /// Multiplies its size, about the anchor.
    #[inline]
    #[must_use]
    pub const fn with_scale(mut self, scale: Vec2) -> Self {
        self.scale = scale;
        self
    }

    /// Sets the point that is put at the position, and that it rotates and scales about: (0, 0) is
    /// the top left corner and (1, 1) the bottom right.
    #[inline]
    #[must_use]
    pub const fn with_anchor(mut self, anchor: Vec2) -> Self {
        self.anchor = anchor;
        self
    }

    /// Rotates it clockwise about the anchor.
    #[inline]
    #[must_use]
    pub const fn with_rotation(mut self, radians: f32) -> Self {
        self.rotation = radians;
        self
    }

    /// Mirrors it from left to right, in place.
    #[inline]
    #[must_use]
    pub const fn with_flip_x(mut self, flip: bool) -> Self {
        self.flip.x = flip;
        self
    }

    /// Mirrors it from top to bottom, in place.
    #[inline]
    #[must_use]
    pub const fn with_flip_y(mut self, flip: bool) -> Self {
        self.flip.y = flip;
        self
    }

    /// Multiplies every pixel by a colour. The default, white, changes nothing.
    #[inline]
    #[must_use]
    pub const fn with_tint(mut self, tint: Color) -> Self {
        self.tint = tint;
        self
    }

    /// Sets what alpha is multiplied by, from 0 to 1. The default is 1.
    #[inline]
    #[must_use]
    pub const fn with_opacity(mut self, opacity: f32) -> Self {
        self.opacity = opacity;
        self
    }

    /// Sets how it blends. The default is [`Blend::Normal`].
    #[inline]
    #[must_use]
    pub const fn with_blend(mut self, blend: Blend) -> Self {
        self.blend = blend;
        self
    }

    /// Sets how it is sampled. The default is [`Filter::Bilinear`], or [`Filter::Nearest`] in a
    /// [pixel-art viewport](crate::Fit::PixelArt).
    #[inline]
    #[must_use]
    pub const fn with_filter(mut self, filter: Filter) -> Self {
        self.filter = Some(filter);
        self
    }

    /// Whether it is neither rotated nor scaled.
    #[inline]
    pub(crate) fn is_translation_only(&self) -> bool {
        self.size.is_none() && self.scale == Vec2::ONE && self.rotation == 0.0
    }

    #[inline]
    pub(crate) fn is_valid(&self) -> bool {
        self.region.is_none_or(Rect::is_finite)
            && self.size.is_none_or(Vec2::is_finite)
            && self.scale.is_finite()
            && self.anchor.is_finite()
            && self.rotation.is_finite()
            && self.opacity.is_finite()
            && self.tint.is_finite()
    }
}

impl<'a> From<&'a Image> for Sprite<'a> {
    #[inline]
    fn from(image: &'a Image) -> Self {
        Self::new(image)
    }
}
