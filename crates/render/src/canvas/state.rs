//! The transform, clip and opacity, and the stack that saves them.

use glam::{Affine2, DAffine2, DVec2, Mat2, Vec2};

use super::layers::LayerKey;
use crate::bounds::Bounds;
use crate::pixel_rect::{PixelRect, TIE_BREAK};
use crate::{Camera, Canvas, Rect};

/// How far from perpendicular and equally long a transform's axes may be, as a fraction of their
/// length, for it to count as a similarity. It allows for the rounding errors of repeated
/// rotations.
const SKEW_TOLERANCE: f32 = 1e-5;

/// The error, as a fraction of its length, that an offset has after three roundings to `f32`.
const OFFSET_ERROR: f64 = 1.5 * f32::EPSILON as f64;

/// The most that [`DrawState::tie_break`] grows to.
const MAX_TIE_BREAK: f64 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct DrawState {
    /// From the caller's coordinates to the pixels of the layer.
    pub(super) transform: Affine2,
    /// The transform's translation, unrounded. Far from the origin it nearly cancels a position.
    pub(super) translation: DVec2,
    /// [`TIE_BREAK`] for sprites, and more where the caller's own rounding errors exceed that.
    pub(super) tie_break: f64,
    /// The length of the transform's longer axis.
    pub(super) scale: f32,
    /// Whether horizontal stays horizontal and vertical stays vertical.
    pub(super) axis_aligned: bool,
    /// Whether the transform has no skew and one scale for both axes, so that circles stay circles.
    pub(super) is_similarity: bool,
    /// With a clip path, this is within its bounds.
    pub(super) clip: PixelRect,
    /// The innermost clip path, as an index of the canvas's list of them.
    pub(super) clip_path: Option<u32>,
    pub(super) opacity: f32,
    pub(super) hard_edges: bool,
    pub(super) snaps: bool,
    pub(super) layer: LayerKey,
    /// Whether all of this was made from finite numbers.
    pub(super) valid: bool,
}

impl DrawState {
    /// Fills an area of a layer, at a scale.
    pub(super) fn new(layer: LayerKey, area: PixelRect, scale: f32) -> Self {
        Self {
            transform: Affine2::from_cols(Vec2::X * scale, Vec2::Y * scale, area.min()),
            translation: area.min().as_dvec2(),
            tie_break: TIE_BREAK.into(),
            scale,
            axis_aligned: true,
            is_similarity: true,
            clip: if area.height() > 0 { area } else { PixelRect::default() },
            clip_path: None,
            opacity: 1.0,
            hard_edges: false,
            snaps: layer != LayerKey::Full,
            layer,
            valid: true,
        }
    }

    #[inline]
    pub(super) fn transform_f64(&self) -> DAffine2 {
        DAffine2 { matrix2: self.transform.matrix2.as_dmat2(), translation: self.translation }
    }

    /// Whether the routines for circles and rounded boxes apply. They always anti-alias.
    #[inline]
    pub(super) fn has_round_routines(&self) -> bool {
        self.is_similarity & !self.hard_edges
    }

    /// The clip's bounding box in the caller's coordinates, with a pixel to spare. It is `None` if
    /// the transform is singular.
    pub(super) fn local_clip_bounds(&self) -> Option<Bounds> {
        let transform = self.transform_f64();
        (transform.matrix2.determinant() != 0.0)
            .then(|| Bounds::from(self.clip).outset(1.0).transformed(transform.inverse()))
    }

    /// An offset in the caller's coordinates as one in pixels, snapped if that is on.
    #[inline]
    pub(super) fn offset_in_pixels(&self, offset: DVec2) -> DVec2 {
        let pixels = self.transform.matrix2.as_dmat2() * offset;
        if self.snaps && self.axis_aligned { snap(pixels) } else { pixels }
    }

    /// Returns how far that is in pixels.
    fn translate(&mut self, offset: Vec2) -> DVec2 {
        let pixels = self.offset_in_pixels(offset.as_dvec2());
        self.set_translation(self.translation + pixels);
        pixels
    }

    pub(super) fn set_translation(&mut self, translation: DVec2) {
        self.translation = translation;
        self.transform.translation = translation.as_vec2();
        self.valid &= self.transform.translation.is_finite();
    }

    pub(super) fn set_matrix(&mut self, matrix: Mat2) {
        self.transform.matrix2 = matrix;
        let (x_axis, y_axis) = (matrix.x_axis, matrix.y_axis);
        self.scale = x_axis.as_dvec2().length().max(y_axis.as_dvec2().length()) as f32;
        self.valid &= matrix.is_finite() && self.scale.is_finite();
        self.axis_aligned = x_axis.y == 0.0 && y_axis.x == 0.0;
        let is_near = |axis: Vec2| axis.abs_diff_eq(y_axis, self.scale * SKEW_TOLERANCE);
        self.is_similarity =
            self.scale > 0.0 && (is_near(x_axis.perp()) || is_near(-x_axis.perp()));
    }
}

/// Rounds to whole pixels, halves away from zero. So a camera's offset and the position of the
/// sprite that it follows cancel exactly.
#[inline]
pub(super) fn snap(pixels: DVec2) -> DVec2 {
    /// Adding and subtracting 1.5 * 2^52 rounds to the nearest, and is far faster than `round`.
    const ROUNDING_BIAS: f64 = (3u64 << 51) as f64;
    (pixels + DVec2::splat(TIE_BREAK.into()).copysign(pixels) + ROUNDING_BIAS) - ROUNDING_BIAS
}

/// Transforms, clips and opacity. Each applies to what is drawn after it, on top of those before.
impl Canvas {
    /// Remembers the transform, clip, opacity and other settings for [`restore`](Self::restore).
    pub fn save(&mut self) {
        self.saved.push(self.state);
    }

    /// Goes back to the last [`save`](Self::save). It does nothing if there is none within the
    /// current [scope](Self::scoped).
    pub fn restore(&mut self) {
        if self.saved.len() > self.scope_depth
            && let Some(state) = self.saved.pop()
        {
            self.set_state(state);
        }
    }

    /// Runs `draw`, then undoes its changes to the transform, clip, opacity and other settings.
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
        self.set_state(self.initial_state());
    }

    /// Replaces the state, and makes the draw list follow it to its layer and its clip paths.
    pub(super) fn set_state(&mut self, state: DrawState) {
        if state.layer != self.state.layer {
            self.layers.select(state.layer, &mut self.list);
        }
        if state.clip_path != self.list.layer.clip_path {
            self.change_clip_path(self.list.layer.clip_path, state.clip_path);
            self.list.layer.clip_path = state.clip_path;
        }
        self.state = state;
    }

    /// Moves the origin.
    pub fn translate(&mut self, offset: Vec2) {
        let state = &mut self.state;
        let pixels = state.translate(offset);
        state.tie_break =
            (state.tie_break + pixels.abs().max_element() * OFFSET_ERROR).min(MAX_TIE_BREAK);
    }

    /// Rotates clockwise about the origin.
    pub fn rotate(&mut self, radians: f32) {
        self.transform(Affine2::from_angle(radians));
    }

    /// Scales about the origin.
    pub fn scale(&mut self, factor: Vec2) {
        self.transform(Affine2::from_scale(factor));
    }

    /// Applies any affine transform. It takes a [`Camera`] too, but [`camera`](Self::camera) is more
    /// exact.
    pub fn transform(&mut self, transform: impl Into<Affine2>) {
        let Affine2 { matrix2, translation } = transform.into();
        self.translate(translation);
        self.state.set_matrix(self.state.transform.matrix2 * matrix2);
    }

    /// Looks through a camera. However far it is from the origin, what is drawn at its centre stays
    /// still, unless it [scrolls smoothly](Camera::with_smooth_scrolling).
    pub fn camera(&mut self, camera: Camera) {
        self.transform(camera.projection());
        if camera.scrolls_smoothly() && self.state.layer != LayerKey::Full {
            self.scroll_smoothly(-camera.center());
        } else {
            self.state.translate(-camera.center());
        }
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

    /// Sets whether shapes and text have hard edges, with no anti-aliasing: a pixel is covered if
    /// its centre is. A solid stroke of up to one pixel is then a thin chain of pixels, both ends
    /// included. It is off by default, and does not affect images.
    pub fn set_hard_edges(&mut self, enabled: bool) {
        self.state.hard_edges = enabled;
    }

    /// Sets whether offsets are rounded to whole pixels of the frame buffer, each on its own: every
    /// translation, a camera's centre, a sprite's position and the offset of its anchor. Things then
    /// keep their distances as the camera pans. Nothing is rounded under a rotation.
    ///
    /// It is on by default in [`Fit::LowRes`](crate::Fit::LowRes), and otherwise off.
    pub fn set_snapping(&mut self, enabled: bool) {
        self.state.snaps = enabled;
    }
}
