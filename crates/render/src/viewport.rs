//! Fitting a game's fixed size to any window.

use glam::{UVec2, Vec2, uvec2};

use crate::error::check_size;
use crate::pixel_rect::PixelRect;
use crate::{Color, Error, Filter, Rect};

/// How a logical size is scaled to a physical one. Each way keeps its proportions and centres it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fit {
    /// As large as fits. Shapes and text are drawn at the physical resolution.
    #[default]
    Sharp,
    /// By the largest whole multiple that fits, and images default to
    /// [`Filter::Nearest`]. If the target is smaller than the logical size,
    /// it scales down to fit.
    PixelArt,
    /// Drawn in a frame buffer of the logical size, which is enlarged as by
    /// [`PixelArt`](Self::PixelArt). So every shape, rotation and position lies on the grid of big
    /// pixels, and a frame costs little more on a large target than filling it.
    ///
    /// | For | Use |
    /// |---|---|
    /// | Shapes with no anti-aliasing | [`Canvas::set_hard_edges`](crate::Canvas::set_hard_edges) |
    /// | Scrolling by less than a big pixel | [`Camera::with_smooth_scrolling`](crate::Camera::with_smooth_scrolling) |
    /// | Sharp text on top | [`Canvas::full_resolution`](crate::Canvas::full_resolution) |
    LowRes,
}

impl Fit {
    #[inline]
    pub(crate) fn default_filter(self) -> Filter {
        if self == Self::Sharp { Filter::Bilinear } else { Filter::Nearest }
    }
}

/// The logical size that a game draws in, fitted to the physical size of its target, with bars
/// where the proportions differ.
///
/// ```
/// use evenstep_render::{Fit, Viewport, vec2};
///
/// let viewport = Viewport::new(160, 144)?.with_fit(Fit::PixelArt).with_physical_size(800, 600)?;
/// assert_eq!(viewport.scale(), 4.0);
/// assert_eq!(viewport.to_logical(vec2(400.0, 300.0)), vec2(80.0, 72.0));
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    logical: UVec2,
    physical: UVec2,
    fit: Fit,
    bar_color: Color,
}

impl Viewport {
    /// A logical size, shown at the same physical size.
    ///
    /// # Errors
    /// If a side is over [`MAX_SIDE`](crate::MAX_SIDE).
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        check_size("the canvas", width, height)?;
        let size = uvec2(width, height);
        Ok(Self { logical: size, physical: size, fit: Fit::Sharp, bar_color: Color::BLACK })
    }

    /// Sets the size of the target, in its own pixels.
    ///
    /// # Errors
    /// If a side is over [`MAX_SIDE`](crate::MAX_SIDE).
    pub fn with_physical_size(mut self, width: u32, height: u32) -> Result<Self, Error> {
        check_size("the physical size", width, height)?;
        self.physical = uvec2(width, height);
        Ok(self)
    }

    /// Sets how it scales. The default is [`Fit::Sharp`].
    #[must_use]
    pub const fn with_fit(mut self, fit: Fit) -> Self {
        self.fit = fit;
        self
    }

    /// Sets the colour of the bars. The default is black.
    #[must_use]
    pub const fn with_bar_color(mut self, color: Color) -> Self {
        self.bar_color = color;
        self
    }

    /// The size that the game draws in.
    pub const fn logical_size(&self) -> UVec2 {
        self.logical
    }

    /// The size of the target.
    pub const fn physical_size(&self) -> UVec2 {
        self.physical
    }

    /// How it scales.
    pub const fn fit(&self) -> Fit {
        self.fit
    }

    /// The colour of the bars.
    pub const fn bar_color(&self) -> Color {
        self.bar_color
    }

    /// Physical pixels per logical pixel. It is 1 while either size is empty.
    pub fn scale(&self) -> f32 {
        if self.logical.min(self.physical).min_element() == 0 {
            return 1.0;
        }
        let largest = (self.physical.as_vec2() / self.logical.as_vec2()).min_element();
        if self.fit != Fit::Sharp && largest >= 1.0 { largest.floor() } else { largest }
    }

    /// The physical pixels between the bars.
    pub fn content(&self) -> Rect {
        let area = self.area();
        Rect::from_corners(area.min(), area.max())
    }

    /// The logical position of a physical one, such as the pointer's. On a bar it lies outside the
    /// logical size.
    pub fn to_logical(&self, physical: Vec2) -> Vec2 {
        (physical - self.area().min()) / self.scale()
    }

    /// The physical position of a logical one.
    pub fn to_physical(&self, logical: Vec2) -> Vec2 {
        logical * self.scale() + self.area().min()
    }

    pub(crate) fn area(&self) -> PixelRect {
        // Rounding down leaves no half-covered pixel beside a bar; the epsilon allows for the
        // rounding error in the scale.
        const EPSILON: f32 = 0.01;
        let size = (self.logical.as_vec2() * self.scale() + EPSILON).as_uvec2().min(self.physical);
        let min = (self.physical - size) / 2;
        PixelRect { left: min.x as u16, top: min.y as u16, ..PixelRect::from_size(min + size) }
    }
}
