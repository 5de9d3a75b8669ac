//! Round-cornered boxes at any angle, with coverage from the distance to the edge.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec2;

use super::Scene;
use super::brush::Brush;
use super::circle::within;
use super::lanes::{FULL, Floats, LANES, Weights, centers, weights};
use super::patch::Patch;
use crate::list::{Ink, Profile, Rounded};

/// A corner of a smaller radius, in pixels, is drawn square.
const SQUARE_RADIUS: f32 = 0.5;

#[simd]
pub(super) fn draw<S: Simd>(
    simd: S,
    mut patch: Patch<'_>,
    shape: &Rounded,
    ink: Ink,
    scene: &Scene<'_>,
) {
    let brush = Brush::new(simd, ink, scene);
    let Rounded { center, axis, outer, hole } = *shape;
    for row in 0..patch.rows() {
        let y = patch.middle(row);
        let dy = y - center.y;
        let (from, to) = shape.span(dy);
        let core = shape.core_columns(dy, &patch);
        for column in patch.columns_between(center.x + from, center.x + to) {
            let in_core = core.contains(&column);
            if in_core && hole.is_some() {
                continue;
            }
            let x = centers(simd, patch.left(column));
            let coverage = if in_core {
                Weights::splat(simd, FULL)
            } else {
                let dx = x - center.x;
                let (along, aside) = (dx * axis.x + dy * axis.y, dx * -axis.y + dy * axis.x);
                let mut share = outer.coverage(along, aside);
                if let Some(hole) = hole {
                    share -= hole.coverage(along, aside);
                }
                weights(share)
            };
            let coverage = coverage & patch.inside(simd, column).bitcast::<Weights<S>>();
            brush.paint(patch.block(column, row), x, y, coverage);
        }
    }
}

impl Profile {
    /// The share of each pixel that is covered, from its centre in the shape's own axes.
    #[inline(always)]
    fn coverage<S: Simd>(self, along: Floats<S>, aside: Floats<S>) -> Floats<S> {
        let Self { half_size, radius } = self;
        let square = within(along, half_size.x) * within(aside, half_size.y);
        if radius < SQUARE_RADIUS {
            return square;
        }
        let past_x = (along.abs() - (half_size.x - radius)).max(0.0);
        let past_y = (aside.abs() - (half_size.y - radius)).max(0.0);
        let distance = (past_x * past_x + past_y * past_y).sqrt();
        square.min((-distance + (radius + 0.5)).max(0.0))
    }

    /// Half the width of the upright shape, grown by `margin`, at `dy` from its centre.
    #[inline(always)]
    fn half_width(self, dy: f32, margin: f32) -> f32 {
        let (half_size, radius) = (self.half_size + margin, (self.radius + margin).max(0.0));
        if dy.abs() > half_size.y {
            return 0.0;
        }
        let past = (dy.abs() - (half_size.y - radius)).max(0.0);
        half_size.x - radius + (radius * radius - past * past).max(0.0).sqrt()
    }
}

impl Rounded {
    /// Whether it looks the same with its axes upright, as a circle always does.
    #[inline(always)]
    fn is_upright(&self) -> bool {
        self.axis.y == 0.0 || self.outer.half_size == Vec2::splat(self.outer.radius)
    }

    /// The offsets from the centre between which a row's pixels may be covered.
    #[inline(always)]
    fn span(&self, dy: f32) -> (f32, f32) {
        if self.is_upright() {
            let half_width = self.outer.half_width(dy, 1.0);
            return (-half_width, half_width);
        }
        let reach = self.outer.half_size + 0.5;
        let along = slab(self.axis.x, dy * self.axis.y, reach.x);
        let aside = slab(-self.axis.y, dy * self.axis.x, reach.y);
        (along.0.max(aside.0), along.1.min(aside.1))
    }

    /// The columns of a row that lie wholly in the hole or, with none, wholly in the shape.
    #[inline(always)]
    fn core_columns(&self, dy: f32, patch: &Patch<'_>) -> Range<usize> {
        if !self.is_upright() {
            return 0..0;
        }
        let half_width = self.hole.unwrap_or(self.outer).half_width(dy, -0.5);
        let margin = LANES as f32;
        patch.columns_between(
            self.center.x - half_width + margin,
            self.center.x + half_width - margin,
        )
    }
}

/// The range of x in which `rate * x + offset` is within `reach` of 0.
#[inline(always)]
fn slab(rate: f32, offset: f32, reach: f32) -> (f32, f32) {
    if rate == 0.0 {
        return (f32::MIN, f32::MAX);
    }
    let (a, b) = ((-reach - offset) / rate, (reach - offset) / rate);
    if a < b { (a, b) } else { (b, a) }
}
