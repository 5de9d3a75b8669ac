//! What shapes are filled with.

use crate::{Color, Gradient};

/// How drawing combines with what is already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// Source-over: covers it in proportion to alpha.
    #[default]
    Normal,
    /// Additive: brightens it, for sparks, fire and glows.
    Add,
}

/// A colour or a gradient, with an opacity and a way to blend.
///
/// Every call that takes a paint also takes a plain [`Color`] or [`Gradient`].
///
/// ```
/// use evenstep_render::{Blend, Canvas, Color, Paint, vec2};
///
/// let spark = Paint::solid(Color::hex(0xf0a500)).with_opacity(0.5).with_blend(Blend::Add);
/// Canvas::new(64, 64)?.circle(vec2(32.0, 32.0), 4.0, spark);
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub(crate) source: PaintSource,
    pub(crate) opacity: f32,
    pub(crate) blend: Blend,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a box would allocate, and could not be `Copy`")]
pub(crate) enum PaintSource {
    Solid(Color),
    Gradient(Gradient),
}

impl Paint {
    /// Paints in one colour.
    #[inline]
    pub const fn solid(color: Color) -> Self {
        Self { source: PaintSource::Solid(color), opacity: 1.0, blend: Blend::Normal }
    }

    /// Paints with a gradient.
    #[inline]
    pub const fn gradient(gradient: Gradient) -> Self {
        Self { source: PaintSource::Gradient(gradient), opacity: 1.0, blend: Blend::Normal }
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

    /// This paint with its opacity multiplied by a factor from 0 to 1.
    pub(crate) fn faded(self, factor: f32) -> Self {
        self.with_opacity(self.opacity.clamp(0.0, 1.0) * factor)
    }

    /// Whether it hides what is under it.
    pub(crate) fn is_opaque(&self) -> bool {
        self.opacity >= 1.0
            && self.blend == Blend::Normal
            && match &self.source {
                PaintSource::Solid(color) => color.alpha() == 1.0,
                PaintSource::Gradient(gradient) => {
                    gradient.stops().iter().all(|(_, color)| color.alpha() == 1.0)
                }
            }
    }

    #[inline]
    pub(crate) fn is_valid(&self) -> bool {
        self.opacity.is_finite()
            && match &self.source {
                PaintSource::Solid(color) => color.is_finite(),
                PaintSource::Gradient(gradient) => gradient.is_valid(),
            }
    }
}

impl From<Color> for Paint {
    #[inline]
    fn from(color: Color) -> Self {
        Self::solid(color)
    }
}

impl From<Gradient> for Paint {
    #[inline]
    fn from(gradient: Gradient) -> Self {
        Self::gradient(gradient)
    }
}
