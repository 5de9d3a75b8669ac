//! The area beside an edge, in eight rows at once.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, i32x4, i32x8};

use super::columns::{Column, Layout};
use super::edge::Edge;
use crate::raster::bits::Bits;
use crate::raster::block::{Floats, LANES, STRIP_ROWS, pixel_centers};

/// How many columns an edge is given at a time. Most edges need no more, so the loop over them is
/// predictable.
const GROUP: usize = 3;

/// A vertical edge is given this width, in pixels, to divide by. It is too small to change an area.
const MIN_WIDTH: f32 = 1e-9;

/// An edge's part of one strip. In each row, it goes from `left` to `left + width`, and has a
/// `height`. The area to its right, in the pixel that ends `u` past `left`, is:
///
/// ```text
/// ramp(u) = clamp(u, 0, width)² / (2 * width)
/// area(u) = height * (ramp(u) - ramp(u - 1) + clamp(u - width, 0, 1))
/// ```
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct StripEdge {
    /// At the start of its first column.
    u: [f32; STRIP_ROWS],
    width: [f32; STRIP_ROWS],
    height: [f32; STRIP_ROWS],
    /// `height / (2 * width)`.
    ramp_scale: [f32; STRIP_ROWS],
    /// Its first and its last.
    columns: [usize; 2],
}

impl StripEdge {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, edge: &Edge, strip: usize, layout: Layout) -> Self {
        let tops = pixel_centers(simd, (strip * STRIP_ROWS) as i32 as f32 - 0.5);
        let depth = |y: Floats<S>| y.max(edge.top).min(edge.bottom) - edge.top;
        let (upper, lower) = (depth(tops), depth(tops + 1.0));
        let height = (lower - upper) * edge.winding;
        let (from, to) = (upper * edge.slope + edge.x, lower * edge.slope + edge.x);
        let left = from.min(to);
        let width = (from.max(to) - left).max(MIN_WIDTH);

        // The edge's ends in this strip are those of its first and last rows.
        let (start, end) = (f32x4::splat(simd, from[0]), to[STRIP_ROWS - 1]);
        let ends = start.min(end).zip_low(start.max(end));
        let ends: i32x4<S> = ends.max(0.0).min(layout.area.width() as f32).to_int();
        Self {
            u: (-left + ends[0] as f32).to_array(),
            width: width.to_array(),
            height: height.to_array(),
            ramp_scale: (height / (width + width)).to_array(),
            columns: [ends[0], ends[1]].map(|end| layout.first_column(strip) + end as usize),
        }
    }

    #[inline(always)]
    pub(super) fn add<S: Simd>(&self, simd: S, columns: &mut [Column], touched: &mut Bits) {
        let load = |values| Floats::load_array_ref(simd, values);
        let (width, height) = (load(&self.width), load(&self.height));
        let (mut u, [mut column, last]) = (load(&self.u), self.columns);
        let (mut ramp, mut area) = (Floats::splat(simd, 0.0), i32x8::splat(simd, 0));
        touched.set(column / LANES);
        loop {
            for column in &mut columns[column..column + GROUP] {
                u += 1.0;
                let inside = u.max(0.0).min(width);
                let next_ramp = inside * inside * load(&self.ramp_scale);
                let beyond = (u - width).max(0.0).min(1.0);
                let next_area: i32x8<S> = (next_ramp - ramp + beyond * height).to_int();
                column.add(next_area - area);
                ramp = next_ramp;
                area = next_area;
            }
            column += GROUP;
            touched.set(column / LANES);
            if column > last {
                break;
            }
        }
        columns[column].add(height.to_int::<i32x8<S>>() - area);
    }
}
