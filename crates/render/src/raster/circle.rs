//! Circles in one colour.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec2;

use super::Format;
use super::lanes::{
    Floats, LANES, Pixels, Planes, Weights, byte_weight, centers, round_weights, tinge,
};
use super::patch::Patch;
use crate::Blend;
use crate::list::{BAND_ROWS, Solid};

/// The largest radius whose terms fit the 16-bit lanes of [`disc`].
pub(crate) const MAX_CIRCLE_RADIUS: f32 = 500.0;

/// Below this radius an edge bends too much within a pixel for [`disc`].
const SMALL_RADIUS: f32 = 2.0;

/// Above this radius, skipping the corners of the bounding box saves more than it costs.
const TRIM_RADIUS: f32 = 12.0;

/// A unit circle as nested boxes: the half height that each reaches, and the half width that gives
/// its slice the circle's own area there.
const SLICES: [(f32, f32); 6] = [
    (0.358, 0.9782),
    (0.574, 0.8820),
    (0.731, 0.7554),
    (0.857, 0.6049),
    (0.956, 0.4165),
    (1.000, 0.1965),
];

#[inline(always)]
pub(super) fn draw<S: Simd>(
    simd: S,
    patch: Patch<'_>,
    center: Vec2,
    radius: f32,
    solid: Solid,
    format: Format,
) {
    let [red, green, blue, alpha] = solid.color.to_rgba();
    let color = format.order(u32::from_le_bytes([red, green, blue, 255]));
    let circle = Circle { center, radius, color, strength: byte_weight(alpha) };
    match (radius < SMALL_RADIUS, solid.blend) {
        (false, Blend::Normal) => disc::<S, false>(simd, patch, circle),
        (false, Blend::Add) => disc::<S, true>(simd, patch, circle),
        (true, Blend::Normal) => dot::<S, false>(simd, patch, circle),
        (true, Blend::Add) => dot::<S, true>(simd, patch, circle),
    }
}

#[derive(Clone, Copy)]
struct Circle {
    center: Vec2,
    radius: f32,
    /// Opaque, in the target's order.
    color: u32,
    /// The weight of a pixel that is wholly covered.
    strength: u16,
}

/// Near the edge, coverage is `1/2 + (r² - dx² - dy²) / 2r`. That keeps the area exact, needs no
/// square root, and splits into a term for the column less a term for the row, so that a block's
/// coverage takes one saturating subtraction and one minimum.
#[simd]
fn disc<S: Simd, const ADD: bool>(simd: S, mut patch: Patch<'_>, circle: Circle) {
    let Circle { center, radius, color, strength } = circle;
    let slope = f32::from(strength) / (2.0 * radius);
    let peak = slope * radius * radius + f32::from(strength) / 2.0;
    let color = Planes::splat(simd, color);

    let mut row_terms = [[0; LANES]; BAND_ROWS.div_ceil(LANES)];
    let top = patch.middle(0) - 0.5 - center.y;
    for (group, terms) in row_terms.iter_mut().enumerate() {
        // Doing two groups for every small circle is cheaper than guessing wrongly at one.
        if group >= 2 && group * LANES >= patch.rows() {
            break;
        }
        let dy = centers(simd, top + (group * LANES) as f32);
        round_weights(dy * dy * slope).bitcast::<Pixels<S>>().store_array(terms);
    }
    let row_terms = &row_terms.as_flattened()[..patch.rows()];

    for column in 0..patch.columns() {
        let left = patch.left(column) - center.x;
        let dx = centers(simd, left);
        let column_terms = round_weights((dx * dx * -slope + peak).max(0.0));
        let column_terms = column_terms & patch.inside(simd, column).bitcast::<Weights<S>>();
        let mut rows = 0..row_terms.len();
        if radius > TRIM_RADIUS {
            let nearest = left.max(-left - LANES as f32).max(0.0);
            let half_chord = (radius * radius - nearest * nearest).max(0.0).sqrt();
            rows.start = usize::from((-half_chord - top) as u16);
            rows.end = rows.end.min(usize::from((half_chord - top + 1.0) as u16));
        }
        for row in rows {
            let row_term: Weights<S> = Pixels::splat(simd, row_terms[row]).bitcast();
            let coverage = column_terms.saturating_sub(row_term).min(strength);
            tinge::<S, ADD>(patch.block(column, row), color, coverage);
        }
    }
}

/// A circle that fits one block each way, as the sum of [`SLICES`], whose coverage is exact.
#[simd]
fn dot<S: Simd, const ADD: bool>(simd: S, mut patch: Patch<'_>, circle: Circle) {
    let Circle { center, radius, color, strength } = circle;
    let dx = centers(simd, patch.left(0) - center.x);
    let dy = centers(simd, patch.middle(0) - 0.5 - center.y);
    let mut across = [Floats::splat(simd, 0.0); SLICES.len()];
    let mut down = [[0.0; LANES]; SLICES.len()];
    let mut reached = Floats::splat(simd, 0.0);
    for (slice, (half_height, half_width)) in SLICES.into_iter().enumerate() {
        across[slice] = within(dx, half_width * radius) * f32::from(strength);
        let reach = within(dy, half_height * radius);
        down[slice] = (reach - reached).to_array();
        reached = reach;
    }
    let (color, inside) =
        (Planes::splat(simd, color), patch.inside(simd, 0).bitcast::<Weights<S>>());
    for row in 0..patch.rows().min(LANES) {
        let mut coverage = Floats::splat(simd, 0.0);
        for (&across, down) in across.iter().zip(&down) {
            coverage += across * down[row];
        }
        tinge::<S, ADD>(patch.block(0, row), color, round_weights(coverage) & inside);
    }
}

/// How much of each pixel, given by its centre, lies within `reach` of 0.
#[inline(always)]
pub(super) fn within<S: Simd>(centers: Floats<S>, reach: f32) -> Floats<S> {
    (-centers.abs() + (reach + 0.5)).max(0.0).min((2.0 * reach).min(1.0))
}
