//! The transform, clip and opacity, and the stack that saves them.

use glam::{Affine2, DAffine2, Vec2};

use crate::bounds::Bounds;
use crate::pixel_rect::PixelRect;
use crate::{Canvas, Rect, Viewport};

/// How far from perpendicular and equally long a transform's axes may be, as a fraction of their
/// length, for it to count as a similarity. It allows for the rounding errors of repeated
/// rotations.
const SKEW_TOLERANCE: f32 = 1e-5;

#[derive(Clone, Copy)]
pub(super) struct DrawState {
    /// From the caller's coordinates to physical pixels.
    pub(super) transform: Affine2,
    /// The length of the transform's longer axis.
    pub(super) scale: f32,
    /// Whether horizontal stays horizontal and vertical stays vertical.
    pub(super) axis_aligned: bool,
    /// Whether the transform has no skew and one scale for both axes, so that circles stay circles.
    pub(super) is_similarity: bool,
    pub(super) clip: PixelRect,
    pub(super) opacity: f32,
    /// Whether all of this was made from finite numbers.
    pub(super) valid: bool,
}

impl DrawState {
    pub(super) fn new(viewport: &Viewport) -> Self {
        let area = viewport.area();
        Self {
            transform: viewport.transform(),
            scale: viewport.scale(),
            axis_aligned: true,
            is_similarity: true,
            clip: if area.height() > 0 { area } else { PixelRect::default() },
            opacity: 1.0,
            valid: true,
        }
    }

    pub(super) fn transform_f64(&self) -> DAffine2 {
        self.transform.as_daffine2()
    }

    /// The clip's bounding box in the caller's coordinates, with a pixel to spare. It is `None` if
    /// the transform is singular.
    pub(super) fn local_clip_bounds(&self) -> Option<Bounds> {
        let transform = self.transform_f64();
        (transform.matrix2.determinant() != 0.0)
            .then(|| Bounds::from(self.clip).outset(1.0).transformed(transform.inverse()))
    }
}

/// Transforms, clips and opacity. Each applies to what is drawn after it, on top of those before.
impl Canvas {
    /// Remembers the transform, clip and opacity for [`restore`](Self::restore).
    pub fn save(&mut self) {
        self.saved.push(self.state);
    }

    /// Goes back to the last [`save`](Self::save). It does nothing if there is none within the
    /// current [scope](Self::scoped).
    pub fn restore(&mut self) {
        if self.saved.len() > self.scope_depth
            && let Some(state) = self.saved.pop()
        {
            self.state = state;
        }
    }

    /// Runs `draw`, then undoes its changes to the transform, clip and opacity.
    pub fn scoped<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.save();
        let outer_depth = std::mem::replace(&mut self.scope_depth, self.saved.len());
        let result = draw(self);
        // If `draw` began a new frame, that ended every scope.
        if self.scope_depth > 0 {
            self.saved.truncate(self.scope_depth);
            self.scope_depth = outer_depth;
            self.restore();
        }
        result
    }

    /// Undoes every transform, clip, fade and save, and keeps what was drawn: for overlays.
    /// Within a [scope](Self::scoped), that lasts until the scope ends.
    pub fn reset_state(&mut self) {
        self.saved.truncate(self.scope_depth);
        self.state = DrawState::new(&self.viewport);
    }

    /// Moves the origin.
    pub fn translate(&mut self, offset: Vec2) {
        self.transform(Affine2::from_translation(offset));
    }

    /// Rotates clockwise about the origin.
    pub fn rotate(&mut self, radians: f32) {
        self.transform(Affine2::from_angle(radians));
    }

    /// Scales about the origin.
    pub fn scale(&mut self, factor: Vec2) {
        self.transform(Affine2::from_scale(factor));
    }

    /// Applies any affine transform, or a [`Camera`](crate::Camera).
    pub fn transform(&mut self, transform: impl Into<Affine2>) {
        let state = &mut self.state;
        state.transform *= transform.into();
        let (x_axis, y_axis) = (state.transform.matrix2.x_axis, state.transform.matrix2.y_axis);
        state.scale = x_axis.as_dvec2().length().max(y_axis.as_dvec2().length()) as f32;
        state.valid &= state.transform.is_finite() && state.scale.is_finite();
        state.axis_aligned = x_axis.y == 0.0 && y_axis.x == 0.0;
        let is_near = |axis: Vec2| axis.abs_diff_eq(y_axis, state.scale * SKEW_TOLERANCE);
        state.is_similarity =
            state.scale > 0.0 && (is_near(x_axis.perp()) || is_near(-x_axis.perp()));
    }

    /// Clips drawing to a rectangle, rounded to whole physical pixels. Under a rotation it clips to
    /// that rectangle's axis-aligned bounding box.
    pub fn clip(&mut self, rect: Rect) {
        let state = &mut self.state;
        state.valid &= rect.is_finite();
        let Bounds { min, max } = Bounds::from(rect).transformed(state.transform_f64());
        state.clip = state.clip.with_centers_in(min.as_vec2(), max.as_vec2()).unwrap_or_default();
    }

    /// Multiplies the opacity of each shape, image and text by a factor from 0 to 1.
    pub fn fade(&mut self, opacity: f32) {
        self.state.valid &= opacity.is_finite();
        self.state.opacity *= opacity.clamp(0.0, 1.0);
    }
}
