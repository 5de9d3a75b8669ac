//! Gradients.

use glam::{Vec2, vec2};

use crate::{Color, Rect};

/// Colours that change along a line or away from a point. The first and last colours extend beyond
/// its ends.
///
/// Its points are in the same coordinates as the shape that it fills. Colours are interpolated
/// premultiplied, as in CSS, so a fade to [`Color::TRANSPARENT`] does not darken on the way.
///
/// ```
/// use evenstep_render::{Canvas, Color, Gradient, Rect};
///
/// let sky = Rect::new(0.0, 0.0, 320.0, 180.0);
/// let dusk = Gradient::vertical(sky, Color::hex(0x0a0a1a), Color::hex(0xf0a500))
///     .with_stop(0.7, Color::hex(0x533483));
/// Canvas::new(320, 180)?.rect(sky, dusk);
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gradient {
    pub(crate) kind: GradientKind,
    /// Offsets and colours, in order of offset.
    stops: [(f32, Color); Self::MAX_STOPS],
    /// How many stops were asked for, which may be more than there is room for.
    count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GradientKind {
    Linear { start: Vec2, end: Vec2 },
    Radial { center: Vec2, radius: f32 },
}

impl Gradient {
    /// The most colours in a gradient, counting its two ends. A fixed number keeps it `Copy` and
    /// free of allocation. What is drawn with more is [skipped](crate::Canvas::skipped).
    pub const MAX_STOPS: usize = 16;

    /// Runs from `from` at the point `start` to `to` at the point `end`.
    pub const fn linear(start: Vec2, end: Vec2, from: Color, to: Color) -> Self {
        Self::new(GradientKind::Linear { start, end }, from, to)
    }

    /// Runs from the top edge of `rect` to its bottom edge.
    pub const fn vertical(rect: Rect, top: Color, bottom: Color) -> Self {
        Self::linear(rect.min(), vec2(rect.left(), rect.bottom()), top, bottom)
    }

    /// Runs from `inner` at the centre to `outer` at the radius.
    pub const fn radial(center: Vec2, radius: f32, inner: Color, outer: Color) -> Self {
        Self::new(GradientKind::Radial { center, radius }, inner, outer)
    }

    const fn new(kind: GradientKind, first: Color, last: Color) -> Self {
        let mut stops = [(1.0, last); Self::MAX_STOPS];
        stops[0] = (0.0, first);
        Self { kind, stops, count: 2 }
    }

    /// Adds a colour at an offset between 0 (the start) and 1 (the end). Two at one offset make a
    /// hard edge, in the order in which they were added.
    #[must_use]
    pub const fn with_stop(mut self, offset: f32, color: Color) -> Self {
        if self.count < Self::MAX_STOPS {
            let offset = if offset.is_finite() { offset.clamp(0.0, 1.0) } else { f32::NAN };
            // Every unused slot already holds the last stop, so that one need not be moved.
            let mut index = self.count - 1;
            while self.stops[index - 1].0 > offset {
                self.stops[index] = self.stops[index - 1];
                index -= 1;
            }
            self.stops[index] = (offset, color);
        }
        self.count = self.count.saturating_add(1);
        self
    }

    pub(crate) fn stops(&self) -> &[(f32, Color)] {
        &self.stops[..self.count.min(Self::MAX_STOPS)]
    }

    pub(crate) fn is_valid(&self) -> bool {
        let kind_is_finite = match self.kind {
            GradientKind::Linear { start, end } => start.is_finite() && end.is_finite(),
            GradientKind::Radial { center, radius } => center.is_finite() && radius.is_finite(),
        };
        kind_is_finite
            && self.count <= Self::MAX_STOPS
            && self.stops().iter().all(|(offset, color)| offset.is_finite() && color.is_finite())
    }
}
