//! How lines and outlines are drawn.

use crate::{LineCap, LineJoin, Paint};

/// The width, paint, ends and dashes of a line. It is centred on its path.
///
/// ```
/// use evenstep_render::{Canvas, Color, Stroke, vec2};
///
/// let budget = Stroke::new(1.0, Color::WHITE).with_dash(4.0, 4.0);
/// Canvas::new(320, 180)?.line(vec2(0.0, 90.5), vec2(320.0, 90.5), budget);
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub(crate) width: f32,
    /// Whether it was given a width of 0, which the canvas replaces with one physical pixel.
    pub(crate) hairline: bool,
    pub(crate) paint: Paint,
    pub(crate) cap: LineCap,
    pub(crate) join: LineJoin,
    pub(crate) dash: f32,
    pub(crate) gap: f32,
    pub(crate) dash_offset: f32,
}

impl Stroke {
    /// A solid line. A width of 0 is one physical pixel at any scale, and a negative width draws
    /// nothing.
    pub fn new(width: f32, paint: impl Into<Paint>) -> Self {
        let cap = LineCap::Butt;
        let join = LineJoin::Miter;
        Self {
            width,
            hairline: width == 0.0,
            paint: paint.into(),
            cap,
            join,
            dash: 0.0,
            gap: 0.0,
            dash_offset: 0.0,
        }
    }

    /// Sets the shape of the ends, and of each dash's ends. The default is [`LineCap::Butt`].
    #[must_use]
    pub const fn with_cap(mut self, cap: LineCap) -> Self {
        self.cap = cap;
        self
    }

    /// Sets the shape of corners. The default is [`LineJoin::Miter`], which bevels a corner whose
    /// mitre would be longer than four widths. A polyline or polygon outline that is at most two
    /// physical pixels wide may get round corners instead, as the difference hardly shows.
    #[must_use]
    pub const fn with_join(mut self, join: LineJoin) -> Self {
        self.join = join;
        self
    }

    /// Breaks the line into dashes and gaps of these lengths. With no gap it is solid; with no
    /// dash and round caps it is dotted.
    #[must_use]
    pub const fn with_dash(mut self, dash: f32, gap: f32) -> Self {
        self.dash = dash;
        self.gap = gap;
        self
    }

    /// Starts this far into the dash pattern. Changing it every frame makes the dashes march.
    #[must_use]
    pub const fn with_dash_offset(mut self, offset: f32) -> Self {
        self.dash_offset = offset;
        self
    }

    pub(crate) fn is_dashed(&self) -> bool {
        self.gap > 0.0
    }

    pub(crate) fn is_valid(&self) -> bool {
        let numbers = [self.width, self.dash, self.gap, self.dash_offset];
        numbers.iter().all(|number| number.is_finite()) && self.paint.is_valid()
    }
}
