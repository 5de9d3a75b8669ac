//! A path's coverage in one band, from the exact areas beside its edges.
//!
//! A band is cut into strips of eight rows, and a strip's column is one vector with a lane for each
//! row. An edge adds to each column it crosses how much more of that pixel than of the last lies to
//! its right. A running sum along the strip then gives the coverage, for eight rows at once.
//!
//! ```text
//!  the edge     |  \ |    |    |     |    |    |    | /  |
//!  the columns  0  .3   .7    0    0     0    0   -.8  -.2
//!  their sum    0  .3    1    1    1     1    1    .2    0
//!               <- a touched tile -><- untouched -><- touched ->
//! ```
//!
//! Between the tiles of 8x8 that edges touch, the sum stays as it is and is not computed. The sums
//! are integers, so they are the same in any order. Where a path crosses or overlaps itself within
//! a pixel, that pixel gets the mean winding number and not the exact coverage.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u32x8};
use fearless_simd_macros::simd;

use super::columns::{Column, Layout};
use super::edge::{Edge, WINDING};
use super::scan::BandShape;
use super::strip_edge::StripEdge;
use crate::FillRule;
use crate::draw_list::RoundedBox;
use crate::pixel_rect::{PixelRect, TIE_BREAK, cells};
use crate::raster::bits::Bits;
use crate::raster::block::{Floats, LANES, STRIP_ROWS, pixel_centers};

/// How many pieces of edges are cut before they are added. They stay in the first-level cache.
const BATCH: usize = 32;

/// The coverage of the blocks in a strip that are side by side and alike.
#[derive(Clone, Copy)]
pub(super) struct CoverageRun {
    /// A byte for each pixel of a block, in each row.
    pub(super) rows: [[u8; LANES]; STRIP_ROWS],
    /// The strip's first row, which may be above the area.
    pub(super) top: u16,
    /// In blocks from the area's left.
    pub(super) first: u16,
    pub(super) count: u16,
}

/// A thread's working memory, and its result.
#[derive(Default)]
pub(in crate::raster) struct Coverage {
    /// One strip after another. They are all zero between paths.
    columns: Vec<Column>,
    /// A bit for each tile of `columns`.
    touched: Bits,
    pieces: [StripEdge; BATCH],
    pub(super) runs: Vec<CoverageRun>,
}

impl Coverage {
    /// Finds the runs of a shape in an area, which must have the path's own left and right.
    pub(in crate::raster) fn compute<S: Simd>(
        &mut self,
        simd: S,
        shape: BandShape<'_>,
        area: PixelRect,
    ) {
        let strips = cells(area.rows(), STRIP_ROWS);
        let layout = Layout { area, first_strip: strips.start, tiles: area.width() / LANES + 2 };
        let length = layout.first_column(strips.end);
        if self.columns.len() < length {
            self.columns.resize(length, Column::default());
        }
        self.touched.reset(length / LANES);
        self.runs.clear();
        match shape {
            BandShape::Edges { edges, rule, hard_edges } => {
                if hard_edges {
                    add_hard_edges(self, edges, layout);
                } else {
                    add_edges(simd, self, edges, layout);
                }
                match rule {
                    FillRule::Winding => sweep::<S, NON_ZERO>(simd, self, layout),
                    FillRule::EvenOdd => sweep::<S, EVEN_ODD>(simd, self, layout),
                }
            }
            BandShape::Union(boxes) => {
                add_boxes(simd, self, boxes, layout);
                sweep::<S, AS_THEY_ARE>(simd, self, layout);
            }
        }
    }
}

/// Edges are cut into pieces first, with no branch that depends on them, and added afterwards. In one
/// loop, each wrong guess at a piece's length would wait for all the arithmetic that finds it.
#[simd]
fn add_edges<S: Simd>(simd: S, coverage: &mut Coverage, edges: &[Edge], layout: Layout) {
    let Coverage { columns, touched, pieces, .. } = coverage;
    let (mut index, mut strips_done) = (0, 0);
    while index < edges.len() {
        let mut count = 0;
        while let (Some(edge), Some(piece)) = (edges.get(index), pieces.get_mut(count)) {
            let strips = layout.strips(edge.rows());
            let strip = strips.start + strips_done;
            *piece = StripEdge::new(simd, edge, strip, layout);
            count += usize::from(strip < strips.end);
            let is_last = strip + 1 >= strips.end;
            index += usize::from(is_last);
            strips_done = select_unpredictable(is_last, 0, strips_done + 1);
        }
        for piece in &pieces[..count] {
            piece.add(simd, columns, touched);
        }
    }
}

/// Without anti-aliasing, an edge starts a whole winding at the first pixel centre to its right.
fn add_hard_edges(coverage: &mut Coverage, edges: &[Edge], layout: Layout) {
    for edge in edges {
        let (rows, strips) = (edge.rows(), layout.strips(edge.rows()));
        for row in rows.start.max(strips.start * STRIP_ROWS)..rows.end.min(strips.end * STRIP_ROWS)
        {
            let y = row as f32 + 0.5;
            if edge.top < y && y <= edge.bottom {
                let x = edge.x + (y - edge.top) * edge.slope + (0.5 + TIE_BREAK);
                let column =
                    layout.first_column(row / STRIP_ROWS) + layout.area.width().min(x as usize);
                let sum = &mut coverage.columns[column].0[row % STRIP_ROWS];
                *sum = sum.wrapping_add(edge.winding as i32);
                coverage.touched.set(column / LANES);
            }
        }
    }
}

/// Here a column holds the greatest coverage so far, and is not summed.
#[simd]
fn add_boxes<S: Simd>(simd: S, coverage: &mut Coverage, boxes: &[RoundedBox], layout: Layout) {
    let Coverage { columns, touched, .. } = coverage;
    let area = layout.area;
    for shape in boxes {
        let half_bounds = shape.half_bounds();
        let Some(bounds) = area.touched_by(shape.center - half_bounds, shape.center + half_bounds)
        else {
            continue;
        };
        for strip in layout.strips(bounds.rows()) {
            let y = pixel_centers(simd, (strip * STRIP_ROWS) as i32 as f32);
            let (from, to) = shape.span(y);
            let is_in_row = from.simd_lt(to);
            let from = is_in_row.select(from, Floats::splat(simd, f32::MAX)).reduce_min();
            let to = is_in_row.select(to, Floats::splat(simd, f32::MIN)).reduce_max();
            let from = ((from + 0.5) as i32).clamp(bounds.left.into(), bounds.right.into());
            let to = ((to + 0.5) as i32).clamp(from, bounds.right.into());
            let first = layout.first_column(strip) + from as usize - usize::from(area.left);
            let range = first..first + (to - from) as usize;
            touched.fill(cells(range.clone(), LANES));
            let mut x = Floats::splat(simd, from as f32 + 0.5);
            for column in &mut columns[range] {
                let covered: i32x8<S> = (shape.outer_coverage(x, y) * WINDING as f32).to_int();
                covered.max(column.load(simd)).store_array(&mut column.0);
                x += 1.0;
            }
        }
    }
}

/// How [`sweep`] finds coverage from the columns.
const NON_ZERO: u8 = 0;
const EVEN_ODD: u8 = 1;
const AS_THEY_ARE: u8 = 2;

/// Turns the columns into runs, and sets them back to zero.
#[simd]
fn sweep<S: Simd, const RULE: u8>(simd: S, coverage: &mut Coverage, layout: Layout) {
    let Coverage { columns, touched, runs, .. } = coverage;
    let tiles = columns.as_chunks_mut::<LANES>().0;
    let blocks = layout.area.width().div_ceil(LANES);
    for strip in layout.strips(layout.area.rows()) {
        let top = (strip * STRIP_ROWS) as u16;
        let first_tile = layout.first_column(strip) / LANES;
        let mut sum = i32x8::splat(simd, 0);
        let mut next_block = 0;
        for tile in touched.ones(first_tile..first_tile + layout.tiles) {
            let block = tile - first_tile;
            let gap = next_block..block.min(blocks);
            if RULE != AS_THEY_ARE && !gap.is_empty() && sum.simd_ne(0).any_true() {
                let rows = transpose([fraction::<S, RULE>(sum); LANES]);
                runs.push(CoverageRun {
                    rows,
                    top,
                    first: gap.start as u16,
                    count: gap.len() as u16,
                });
            }
            let mut fractions = [sum.bitcast(); LANES];
            for (column, result) in tiles[tile].iter_mut().zip(&mut fractions) {
                sum = if RULE == AS_THEY_ARE { column.load(simd) } else { sum + column.load(simd) };
                *column = Column::default();
                *result = fraction::<S, RULE>(sum);
            }
            if block + 1 == blocks {
                // Rounding can leave a little coverage past the right edge.
                fractions[layout.area.width() - block * LANES..].fill(u32x8::splat(simd, 0));
            }
            if block < blocks {
                runs.push(CoverageRun {
                    rows: transpose(fractions),
                    top,
                    first: block as u16,
                    count: 1,
                });
            }
            next_block = block + 1;
        }
    }
}

/// The coverage for a sum, in 16 bits. By the even-odd rule it rises and falls with each winding.
#[inline(always)]
fn fraction<S: Simd, const RULE: u8>(sum: i32x8<S>) -> u32x8<S> {
    let sum = if RULE == EVEN_ODD { ((sum + WINDING) & (2 * WINDING - 1)) - WINDING } else { sum };
    sum.abs().bitcast::<u32x8<S>>().min(WINDING as u32 - 1)
}

/// From eight columns of 16-bit fractions to eight rows of their high bytes.
#[inline(always)]
fn transpose<S: Simd>(columns: [u32x8<S>; LANES]) -> [[u8; LANES]; STRIP_ROWS] {
    let [a, b, c, d, e, f, g, h] = columns;
    let (upper, lower) = high_bytes(a, b, c, d).interleave(high_bytes(e, f, g, h));
    bytemuck::cast([upper.to_array(), lower.to_array()])
}

#[inline(always)]
fn high_bytes<S: Simd>(a: u32x8<S>, b: u32x8<S>, c: u32x8<S>, d: u32x8<S>) -> u32x8<S> {
    (((a | (c << 16)) >> 8) & 0x00ff_00ff) | ((b | (d << 16)) & 0xff00_ff00)
}
