//! Circles in one colour. There are three ways to find coverage, and each size gets the cheapest
//! that stays within 16/255 of the exact area.
//!
//! In the formulas, `r` is the radius, and `(dx, dy)` and `d` are the offset and the distance from
//! the circle's centre to a pixel's centre. Coverage is a ramp about one pixel wide:
//!
//! ```text
//! coverage
//!     1 ---------.
//!                 \
//!   1/2            +
//!                  |\
//!     0            | '--------- d
//!                  r
//! ```

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u16x16;
use fearless_simd_macros::simd;
use glam::Vec2;

use super::blend::blend_solid;
use super::block::{
    Floats, LANES, Pixels, Unpacked, Weights, byte_weight, duplicate_low_half, pixel_centers,
};
use super::coverage::centered_coverage;
use super::destination::Destination;
use super::format::PixelFormat;
use crate::Blend;
use crate::draw_list::{BAND_ROWS, SolidPaint};

/// The largest radius at which the 16-bit terms of [`large`] still give coverage with 8 bits of
/// precision.
pub(crate) const MAX_CIRCLE_RADIUS: f32 = 480.0;

/// The smallest radii at which [`small`] and [`large`] are accurate enough.
const SMALL_RADIUS: f32 = 2.2;
const LARGE_RADIUS: f32 = 4.0;

/// Above this radius, skipping the corners of the bounding box saves more than it costs.
const TRIM_RADIUS: f32 = 12.0;

/// [`large`] rounds full coverage down to whole units. Above this radius, that could make an opaque
/// circle 1/255 transparent. So larger circles use a unit that divides the full weight almost
/// exactly: 126 * 260 = 32760.
const COARSE_RADIUS: f32 = 240.0;
const COARSE_UNIT: u16 = 126;

/// An edge that fades over slightly less than a pixel has the least error over all directions.
const EDGE_SLOPE: f32 = 1.025;

/// A unit circle as a stack of boxes, each as its half height and half width. A slice is the part
/// of a box that lies above and below the previous one. Its width gives it the same area as the
/// circle has between those heights.
///
/// ```text
///       +---+         slice 2
///    +--+---+--+      slice 1
///  +-+---------+-+
///  |      +      |    slice 0
///  +-+---------+-+
///    +--+---+--+      slice 1
///       +---+         slice 2
/// ```
const SLICES: [(f32, f32); 6] = [
    (0.3584, 0.9782),
    (0.5736, 0.8820),
    (0.7314, 0.7554),
    (0.8572, 0.6046),
    (0.9563, 0.4159),
    (1.0, 0.1958),
];

#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    dest: Destination<'_>,
    center: Vec2,
    radius: f32,
    solid: SolidPaint,
    format: PixelFormat,
) {
    let [.., alpha] = solid.color.to_rgba();
    let circle = Circle {
        corner: dest.area.min() - center,
        radius,
        color: format.opaque(solid),
        full_weight: byte_weight(alpha).into(),
    };
    match solid.blend {
        Blend::Normal => by_size::<S, false>(simd, dest, circle),
        Blend::Add => by_size::<S, true>(simd, dest, circle),
    }
}

#[derive(Clone, Copy)]
struct Circle {
    /// The destination's top left corner, relative to the centre.
    corner: Vec2,
    radius: f32,
    /// Opaque, in the target's channel order.
    color: u32,
    /// The weight of a fully covered pixel: the paint's alpha in Q15.
    full_weight: f32,
}

#[simd]
fn by_size<S: Simd, const ADD: bool>(simd: S, dest: Destination<'_>, circle: Circle) {
    if circle.radius >= LARGE_RADIUS {
        large::<S, ADD>(simd, dest, circle);
    } else if circle.radius >= SMALL_RADIUS {
        small::<S, ADD>(simd, dest, circle);
    } else {
        tiny::<S, ADD>(simd, dest, circle);
    }
}

/// Near the edge, `r - d` is about `(r² - d²) / (2r)`. That keeps the area exact and needs no square
/// root:
///
/// ```text
/// coverage = clamp(1/2 + EDGE_SLOPE * (r² - dx² - dy²) / (2r), 0, 1)
///          = clamp(column_term - row_term, 0, 1)
///
/// column_term = 1/2 + EDGE_SLOPE * (r² - dx²) / (2r)
/// row_term    =       EDGE_SLOPE * dy² / (2r)
/// ```
///
/// The terms are computed once for each column and row. A block's coverage then takes one
/// saturating subtraction and one minimum.
#[inline(always)]
fn large<S: Simd, const ADD: bool>(simd: S, mut dest: Destination<'_>, circle: Circle) {
    let Circle { corner, radius, color, full_weight } = circle;
    // The terms reach about r/2 times full coverage, which would overflow 16 bits. So they are
    // divided by `unit`, and the result is multiplied by it.
    let unit = if radius <= TRIM_RADIUS {
        4
    } else if radius <= COARSE_RADIUS {
        (radius * EDGE_SLOPE / 4.0) as u16 + 2
    } else {
        COARSE_UNIT
    };
    let full = full_weight / f32::from(unit);
    let slope = full * EDGE_SLOPE / (2.0 * radius);
    let peak = slope * radius * radius + full / 2.0;
    let color = Unpacked::splat(simd, color);
    let full = u16x16::splat(simd, full as u16);

    let mut row_terms = [[0; LANES]; BAND_ROWS.div_ceil(LANES)];
    for (group, terms) in row_terms.iter_mut().enumerate() {
        // Always computing two groups is cheaper than a mispredicted branch after the first.
        if group >= 2 && group * LANES >= dest.rows() {
            break;
        }
        let dy = pixel_centers(simd, corner.y + (group * LANES) as f32);
        duplicate_low_half((dy * dy * slope).to_int()).bitcast::<Pixels<S>>().store_array(terms);
    }
    let row_terms = &row_terms.as_flattened()[..dest.rows()];

    let mut left = corner.x;
    for column in 0..dest.columns() {
        let dx = pixel_centers(simd, left);
        let column_terms = duplicate_low_half((dx * dx * -slope + peak).max(0.0).to_int());
        let column_terms: u16x16<S> =
            (column_terms & dest.lane_mask(simd, column).bitcast::<Weights<S>>()).bitcast();
        let rows = if radius > TRIM_RADIUS { circle.rows_touched(left) } else { 0..usize::MAX };
        let end = rows.end.min(row_terms.len());
        let start = rows.start.min(end);
        for (row, &row_term) in (start..).zip(&row_terms[start..end]) {
            let row_term: u16x16<S> = Pixels::splat(simd, row_term).bitcast();
            let coverage = column_terms.saturating_sub(row_term).min(full) * unit;
            blend_solid::<S, ADD>(dest.block(column, row), color, coverage.bitcast());
        }
        left += LANES as f32;
    }
}

impl Circle {
    /// The rows in which the circle touches a column of blocks. `left` is the column's left edge,
    /// relative to the centre.
    #[inline(always)]
    fn rows_touched(self, left: f32) -> Range<usize> {
        let nearest = left.max(-left - LANES as f32).max(0.0);
        let half_chord = (self.radius * self.radius - nearest * nearest).max(0.0).sqrt();
        let row = |dy: f32| usize::from((dy - self.corner.y) as u16);
        row(-half_chord)..row(half_chord + 1.0)
    }
}

/// Coverage from the true distance. A ramp one pixel wide adds π/12 to the area, so the radius
/// shrinks by `1 / (24r)` to make up for it:
///
/// ```text
/// coverage = clamp(1/2 + EDGE_SLOPE * (r - 1 / (24r) - d), 0, 1)
/// ```
#[inline(always)]
fn small<S: Simd, const ADD: bool>(simd: S, mut dest: Destination<'_>, circle: Circle) {
    let Circle { corner, radius, color, full_weight } = circle;
    let color = Unpacked::splat(simd, color);
    // Lengths are scaled by the slope, so that their difference is already a weight.
    let slope = full_weight * EDGE_SLOPE;
    let outer_radius =
        Floats::splat(simd, (radius - 1.0 / (24.0 * radius)) * slope + full_weight / 2.0);
    for column in 0..dest.columns() {
        let dx = pixel_centers(simd, corner.x + (column * LANES) as i32 as f32) * slope;
        let max_weight: Floats<S> =
            (dest.lane_mask(simd, column) & full_weight.to_bits()).bitcast();
        let mut dy = Floats::splat(simd, (corner.y + 0.5) * slope);
        for row in 0..dest.rows() {
            let coverage = (outer_radius - (dx * dx + dy * dy).sqrt()).max(0.0).min(max_weight);
            let weights = duplicate_low_half(coverage.to_int());
            blend_solid::<S, ADD>(dest.block(column, row), color, weights);
            dy += slope;
        }
    }
}

/// Sums the exact coverage of the [`SLICES`], so that brightness follows area however small the
/// circle is. It fits in 8x8 pixels. With `c` for [`centered_coverage`], `(h, w)` for a slice, and
/// `h'` for the previous slice's `h` (0 for the first):
///
/// ```text
/// coverage = sum of c(dx, w * r) * (c(dy, h * r) - c(dy, h' * r))
/// ```
#[inline(always)]
fn tiny<S: Simd, const ADD: bool>(simd: S, mut dest: Destination<'_>, circle: Circle) {
    let Circle { corner, radius, color, full_weight } = circle;
    let (dx, dy) = (pixel_centers(simd, corner.x), pixel_centers(simd, corner.y));
    let mut x_coverage = [Floats::splat(simd, 0.0); SLICES.len()];
    let mut y_coverage = [[0.0; LANES]; SLICES.len()];
    let mut inner_coverage = Floats::splat(simd, 0.0);
    for (slice, (half_height, half_width)) in SLICES.into_iter().enumerate() {
        x_coverage[slice] = centered_coverage(dx, half_width * radius) * full_weight;
        let coverage = centered_coverage(dy, half_height * radius);
        y_coverage[slice] = (coverage - inner_coverage).to_array();
        inner_coverage = coverage;
    }
    let color = Unpacked::splat(simd, color);
    let inside = dest.lane_mask(simd, 0).bitcast::<Weights<S>>();
    for row in 0..dest.rows().min(LANES) {
        let mut coverage = Floats::splat(simd, 0.0);
        for (&x_coverage, y_coverage) in x_coverage.iter().zip(&y_coverage) {
            coverage += x_coverage * y_coverage[row];
        }
        let weights = duplicate_low_half(coverage.to_int()) & inside;
        blend_solid::<S, ADD>(dest.block(0, row), color, weights);
    }
}
