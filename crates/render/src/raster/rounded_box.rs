//! Rounded rectangles at any angle, with coverage from the distance to the edge.
//!
//! Each row is drawn over its span. Whole blocks in the interior need no coverage: they are filled,
//! or skipped if the shape has a hole.
//!
//! ```text
//!      .--------------------.
//!     /                      \
//!    |                        |
//!   [..][====================][..]    one row: . coverage is computed
//!   <------------ span ---------->             = filled
//!       <------ interior ---->
//! ```

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec2;

use super::block::{FULL_WEIGHT, Floats, LANES, Weights, first_lanes, pixel_centers, weights};
use super::coverage::centered_coverage;
use super::destination::{Destination, Spans};
use super::input::RasterInput;
use super::shader::Shader;
use crate::draw_list::{BoxExtent, ResolvedPaint, RoundedBox};

/// A corner of a smaller radius, in pixels, is drawn square.
const MIN_CORNER_RADIUS: f32 = 0.5;

#[simd]
pub(super) fn draw<S: Simd>(
    simd: S,
    mut dest: Destination<'_>,
    shape: &RoundedBox,
    paint: ResolvedPaint,
    input: &RasterInput<'_>,
) {
    let shader = Shader::new(simd, paint, input);
    let shape = *shape;
    let mut spans = Spans::default();
    let mut interiors = Spans::default();
    for row in 0..dest.rows() {
        let y = dest.center_y(row);
        if row % LANES == 0 {
            let rows = pixel_centers(simd, y - 0.5);
            spans = dest.block_spans(shape.span(rows));
            interiors = dest.spans(shape.interior(rows));
        }
        let (mut first, end) = spans.row(row);
        let (interior_start, interior_end) = interiors.row(row);
        while first < end {
            if first >= interior_start && first + LANES <= interior_end {
                let length = (interior_end - first) / LANES * LANES;
                if shape.hole.is_none() {
                    fill_span(simd, &mut dest, &shader, row, first..first + length);
                }
                first += length;
                continue;
            }
            let x = pixel_centers(simd, dest.pixel_x(first));
            let inside: Weights<S> = first_lanes(simd, (end - first) as i32).bitcast();
            shader.draw_block(
                dest.block_at(row * dest.stride + first),
                x,
                y,
                shape.coverage(x, y) & inside,
            );
            first += LANES;
        }
    }
}

/// Fills a fully covered span, which must be a whole number of blocks.
#[inline(always)]
fn fill_span<S: Simd>(
    simd: S,
    dest: &mut Destination<'_>,
    shader: &Shader<'_, S>,
    row: usize,
    pixels: std::ops::Range<usize>,
) {
    let (mut x, y) = (pixel_centers(simd, dest.pixel_x(pixels.start)), dest.center_y(row));
    let blocks = dest.pixels[row * dest.stride..][pixels].as_chunks_mut().0;
    if shader.varies_in_x() {
        for block in blocks {
            shader.blender.blend(block, shader.shade(x, y));
            x += LANES as f32;
        }
    } else {
        shader
            .source_block(shader.shade(x, y), Weights::splat(simd, FULL_WEIGHT))
            .blend_span(blocks);
    }
}

impl BoxExtent {
    /// Each pixel's coverage, from its centre in the shape's local axes. It is that of the box with
    /// sharp corners, limited by the distance from the centre of the nearest corner's arc:
    ///
    /// ```text
    /// -------+--.         corner   = max(|local| - (half_size - radius), 0)
    ///        |   \        sharp    = centered_coverage(local.x, half_size.x)
    ///        o----+                * centered_coverage(local.y, half_size.y)
    ///             |       coverage = min(sharp, max(radius + 1/2 - |corner|, 0))
    ///
    /// o is at half_size - radius, where corner starts to grow from (0, 0)
    /// ```
    #[inline(always)]
    fn coverage<S: Simd>(self, local_x: Floats<S>, local_y: Floats<S>) -> Floats<S> {
        let Self { half_size, radius } = self;
        let sharp =
            centered_coverage(local_x, half_size.x) * centered_coverage(local_y, half_size.y);
        if radius < MIN_CORNER_RADIUS {
            return sharp;
        }
        let corner_x = (local_x.abs() - (half_size.x - radius)).max(0.0);
        let corner_y = (local_y.abs() - (half_size.y - radius)).max(0.0);
        let distance = (corner_x * corner_x + corner_y * corner_y).sqrt();
        sharp.min((-distance + (radius + 0.5)).max(0.0))
    }

    /// Half the width of the axis-aligned shape, grown by `margin`, at each `dy` from its centre.
    /// It is 0 above and below the shape, and otherwise:
    ///
    /// ```text
    /// corner_y   = max(|dy| - (half_size.y - radius), 0)
    /// half_width = half_size.x - radius + sqrt(radius² - corner_y²)
    /// ```
    #[inline(always)]
    fn half_width<S: Simd>(self, dy: Floats<S>, margin: f32) -> Floats<S> {
        let half_size = self.half_size + margin;
        let radius = (self.radius + margin).max(0.0);
        let corner_y = (dy.abs() - (half_size.y - radius)).max(0.0);
        let half_width =
            (-corner_y * corner_y + radius * radius).max(0.0).sqrt() + (half_size.x - radius);
        dy.abs().simd_gt(half_size.y).select(Floats::splat(dy.simd, 0.0), half_width)
    }
}

impl RoundedBox {
    /// The outer shape's coverage minus the hole's, for eight pixels of a row.
    #[inline(always)]
    fn coverage<S: Simd>(&self, x: Floats<S>, y: f32) -> Weights<S> {
        let dx = x - self.center.x;
        let dy = y - self.center.y;
        let axis = self.axis;
        let (local_x, local_y) = (dx * axis.x + dy * axis.y, dx * -axis.y + dy * axis.x);
        let mut coverage = self.outer.coverage(local_x, local_y);
        if let Some(hole) = self.hole {
            coverage -= hole.coverage(local_x, local_y);
        }
        weights(coverage)
    }

    /// The outer shape's coverage at any eight points.
    #[inline(always)]
    pub(super) fn outer_coverage<S: Simd>(&self, x: Floats<S>, y: Floats<S>) -> Floats<S> {
        let (dx, dy, axis) = (x - self.center.x, y - self.center.y, self.axis);
        self.outer.coverage(dx * axis.x + dy * axis.y, dx * -axis.y + dy * axis.x)
    }

    /// Whether its rotation can be ignored, as a circle's always can.
    #[inline(always)]
    fn is_axis_aligned(&self) -> bool {
        self.axis.y == 0.0 || self.outer.half_size == Vec2::splat(self.outer.radius)
    }

    /// For each of eight rows, the least and the greatest x that may be covered.
    #[inline(always)]
    pub(super) fn span<S: Simd>(&self, y: Floats<S>) -> (Floats<S>, Floats<S>) {
        let dy = y - self.center.y;
        if self.is_axis_aligned() {
            let half_width = self.outer.half_width(dy, 1.0);
            return (-half_width + self.center.x, half_width + self.center.x);
        }
        let half_size = self.outer.half_size + 0.5;
        let x_slab = slab(self.axis.x, dy * self.axis.y, half_size.x);
        let y_slab = slab(-self.axis.y, dy * self.axis.x, half_size.y);
        (x_slab.0.max(y_slab.0) + self.center.x, x_slab.1.min(y_slab.1) + self.center.x)
    }

    /// For each of eight rows, the range of x in which pixels are fully inside the hole, or inside
    /// the shape if it has no hole. The range is left empty for a rotated shape.
    #[inline(always)]
    fn interior<S: Simd>(&self, y: Floats<S>) -> (Floats<S>, Floats<S>) {
        let half_width = if self.is_axis_aligned() {
            self.hole.unwrap_or(self.outer).half_width(y - self.center.y, -0.5)
        } else {
            Floats::splat(y.simd, 0.0)
        };
        (-half_width + self.center.x, half_width + self.center.x)
    }
}

/// For each offset, the range of x in which `|slope * x + offset| <= half_size`. A rotated box is
/// the intersection of two such slabs.
///
/// ```text
/// x = -offset / slope ± half_size / |slope|
/// ```
#[inline(always)]
fn slab<S: Simd>(slope: f32, offset: Floats<S>, half_size: f32) -> (Floats<S>, Floats<S>) {
    // A smaller slope changes nothing along any row, and dividing by it could overflow.
    const MIN_SLOPE: f32 = 1e-9;
    let inverse_slope = slope.abs().max(MIN_SLOPE).copysign(slope).recip();
    let middle = offset * -inverse_slope;
    let half_length = half_size * inverse_slope.abs();
    (middle - half_length, middle + half_length)
}
