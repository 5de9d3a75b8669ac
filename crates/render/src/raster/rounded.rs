//! Round-cornered boxes at any angle, with coverage from the distance to the edge.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::Vec2;

use super::Scene;
use super::brush::Brush;
use super::circle::within;
use super::lanes::{FULL, Floats, LANES, Pixels, Weights, centers, first_lanes, load, weights};
use super::patch::{Patch, Spans};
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
    let (brush, shape) = (Brush::new(simd, ink, scene), *shape);
    let (mut spans, mut cores) = (Spans::default(), Spans::default());
    for row in 0..patch.rows() {
        let y = patch.middle(row);
        if row % LANES == 0 {
            let rows = centers(simd, y - 0.5);
            (spans, cores) = (patch.block_spans(shape.span(rows)), patch.spans(shape.core(rows)));
        }
        let (mut first, end) = spans.of(row);
        let (core_start, core_end) = cores.of(row);
        while first < end {
            if first >= core_start && first + LANES <= core_end {
                let length = (core_end - first) / LANES * LANES;
                if shape.hole.is_none() {
                    fill(simd, &mut patch, &brush, row, first..first + length);
                }
                first += length;
                continue;
            }
            let x = centers(simd, patch.x(first));
            let inside: Weights<S> = first_lanes(simd, (end - first) as i32).bitcast();
            brush.paint(
                patch.block_at(row * patch.stride + first),
                x,
                y,
                shape.coverage(x, y) & inside,
            );
            first += LANES;
        }
    }
}

/// Paints whole blocks of a row that are wholly covered.
#[inline(always)]
fn fill<S: Simd>(
    simd: S,
    patch: &mut Patch<'_>,
    brush: &Brush<'_, S>,
    row: usize,
    pixels: std::ops::Range<usize>,
) {
    let (mut x, y) = (centers(simd, patch.x(pixels.start)), patch.middle(row));
    let blocks = patch.pixels[row * patch.stride..][pixels].as_chunks_mut().0;
    if brush.varies_across() {
        for block in blocks {
            brush.blender.lay(block, brush.colors(x, y));
            x += LANES as f32;
        }
    } else {
        brush.wash(brush.colors(x, y), Weights::splat(simd, FULL)).lay_on_all(blocks);
    }
}

/// Draws several shapes as one, so that a pixel which they share is painted once: a polyline.
#[simd]
pub(super) fn draw_chain<S: Simd>(
    simd: S,
    mut patch: Patch<'_>,
    links: &[Rounded],
    ink: Ink,
    scene: &Scene<'_>,
    scratch: &mut Vec<[u32; LANES]>,
) {
    scratch.clear();
    scratch.resize(patch.columns() * patch.rows(), [0; LANES]);
    let stride = patch.columns() * LANES;
    let mut covered = Patch { pixels: scratch.as_flattened_mut(), stride, area: patch.area };
    for link in links {
        let (middle, reach) = (link.center.y - patch.area.min().y, link.reach().y);
        let top = usize::from((middle - reach) as u16);
        let mut spans = Spans::default();
        for row in top..patch.rows().min(usize::from((middle + reach + 1.0) as u16)) {
            let y = patch.middle(row);
            if (row - top) % LANES == 0 {
                spans = patch.block_spans(link.span(centers(simd, y - 0.5)));
            }
            let (start, end) = spans.of(row - top);
            for first in (start..end).step_by(LANES) {
                let block = covered.block_at(row * stride + first);
                let coverage = link.coverage(centers(simd, patch.x(first)), y);
                let most = coverage.max(load(simd, block).bitcast::<Weights<S>>());
                most.bitcast::<Pixels<S>>().store_array(block);
            }
        }
    }

    let brush = Brush::new(simd, ink, scene);
    for (row, blocks) in scratch.chunks_exact(patch.columns()).enumerate() {
        for (column, block) in blocks.iter().enumerate() {
            if load(simd, block).simd_ne(0).any_true() {
                let coverage = (load(simd, block) & patch.inside(simd, column)).bitcast();
                let (x, y) = (centers(simd, patch.left(column)), patch.middle(row));
                brush.paint(patch.block(column, row), x, y, coverage);
            }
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

    /// Half the width of the upright shape, grown by `margin`, at each `dy` from its centre.
    #[inline(always)]
    fn half_width<S: Simd>(self, dy: Floats<S>, margin: f32) -> Floats<S> {
        let (half_size, radius) = (self.half_size + margin, (self.radius + margin).max(0.0));
        let past = (dy.abs() - (half_size.y - radius)).max(0.0);
        let half_width = (-past * past + radius * radius).max(0.0).sqrt() + (half_size.x - radius);
        dy.abs().simd_gt(half_size.y).select(Floats::splat(dy.simd, 0.0), half_width)
    }
}

impl Rounded {
    #[inline(always)]
    fn coverage<S: Simd>(&self, x: Floats<S>, y: f32) -> Weights<S> {
        let (dx, dy, axis) = (x - self.center.x, y - self.center.y, self.axis);
        let (along, aside) = (dx * axis.x + dy * axis.y, dx * -axis.y + dy * axis.x);
        let mut share = self.outer.coverage(along, aside);
        if let Some(hole) = self.hole {
            share -= hole.coverage(along, aside);
        }
        weights(share)
    }

    /// Whether it looks the same with its axes upright, as a circle always does.
    #[inline(always)]
    fn is_upright(&self) -> bool {
        self.axis.y == 0.0 || self.outer.half_size == Vec2::splat(self.outer.radius)
    }

    /// For each of eight rows, the least and the greatest x that may be covered.
    #[inline(always)]
    fn span<S: Simd>(&self, y: Floats<S>) -> (Floats<S>, Floats<S>) {
        let dy = y - self.center.y;
        if self.is_upright() {
            let half_width = self.outer.half_width(dy, 1.0);
            return (-half_width + self.center.x, half_width + self.center.x);
        }
        let reach = self.outer.half_size + 0.5;
        let along = slab(self.axis.x, dy * self.axis.y, reach.x);
        let aside = slab(-self.axis.y, dy * self.axis.x, reach.y);
        (along.0.max(aside.0) + self.center.x, along.1.min(aside.1) + self.center.x)
    }

    /// The same for pixels that lie wholly in the hole or, with none, wholly in the shape. A turned
    /// shape's are not worked out.
    #[inline(always)]
    fn core<S: Simd>(&self, y: Floats<S>) -> (Floats<S>, Floats<S>) {
        let half_width = if self.is_upright() {
            self.hole.unwrap_or(self.outer).half_width(y - self.center.y, -0.5)
        } else {
            Floats::splat(y.simd, 0.0)
        };
        (-half_width + self.center.x, half_width + self.center.x)
    }
}

/// For each offset, the range of x in which `rate * x + offset` is within `reach` of 0.
#[inline(always)]
fn slab<S: Simd>(rate: f32, offset: Floats<S>, reach: f32) -> (Floats<S>, Floats<S>) {
    // A smaller rate changes nothing along any row, and dividing by it could overflow.
    const SLOWEST: f32 = 1e-9;
    let run = rate.abs().max(SLOWEST).copysign(rate).recip();
    let (middle, half_length) = (offset * -run, reach * run.abs());
    (middle - half_length, middle + half_length)
}
