//! Turning a paint into what the rasterizer needs.

use glam::{Affine2, DAffine2, DVec2, Vec2};

use crate::gradient::Course;
use crate::list::{Ink, Leg, Ramp, Solid, append};
use crate::paint::Source;
use crate::{Blend, Canvas, Gradient, Paint};

/// The shortest leg of a gradient, as a share of it. Stops at one offset are this far apart.
const HARD_EDGE: f32 = 1e-6;

/// The largest number in a gradient's mapping whose square, at any pixel, is still finite.
const STEEPEST: f32 = 1e12;

impl Canvas {
    #[inline]
    pub(super) fn ink(&mut self, paint: &Paint) -> Ink {
        let (opacity, blend) = (paint.opacity.clamp(0.0, 1.0) * self.state.opacity, paint.blend);
        match &paint.source {
            Source::Solid(color) => Ink::Solid(Solid { color: color.faded(opacity), blend }),
            Source::Gradient(gradient) => self.ramp(gradient, opacity, blend),
        }
    }

    fn ramp(&mut self, gradient: &Gradient, opacity: f32, blend: Blend) -> Ink {
        let (origin, reach, radial) = match gradient.course {
            Course::Linear { start, end } => (start, end.as_dvec2() - start.as_dvec2(), false),
            Course::Radial { center, radius } => (center, DVec2::X * f64::from(radius), true),
        };
        let from_offset = DAffine2::from_cols(reach, reach.perp(), origin.as_dvec2());
        let from_offset = self.state.precise_transform() * from_offset;
        // A gradient of no length is past its end everywhere.
        let to_offset = (from_offset.matrix2.determinant() != 0.0)
            .then(|| from_offset.inverse().as_affine2())
            .filter(|map| map.to_cols_array().iter().all(|number| number.abs() < STEEPEST))
            .unwrap_or(Affine2::from_cols(Vec2::ZERO, Vec2::ZERO, Vec2::splat(2.0)));

        let stops = gradient.stops();
        let mut legs = [Leg::default(); Gradient::MAX_STOPS - 1];
        for (leg, pair) in legs.iter_mut().zip(stops.windows(2)) {
            let ((start, _), (end, color)) = (pair[0], pair[1]);
            let rate = (end - start).max(HARD_EDGE).recip();
            *leg = Leg { start, rate, color: color.faded(opacity).to_pixel() };
        }
        let first = stops[0].1.faded(opacity).to_pixel();
        let ramp = Ramp { to_offset, radial, first, legs, leg_count: stops.len() - 1, blend };
        Ink::Ramp { index: append(&mut self.list.ramps, ramp) }
    }
}
