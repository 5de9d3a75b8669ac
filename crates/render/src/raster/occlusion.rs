//! Finding what need not be drawn in a band: what later opaque pixels hide, and images' clear runs.
//!
//! The commands are walked from the last to the first, with a bit for each column of each strip of
//! eight rows. It is set once something covers all of that. What remains of a command is a few
//! rectangles, which are then drawn in the usual order.
//!
//! ```text
//!  a sky, and two tiles over it       the pieces of the sky
//! +----------------------------+     +----------------------------+
//! |                            |     +------+-------------+-------+
//! |      +------+------+       |     |      |             |       |
//! |      |      |      |       |     |      |             |       |
//! +------+------+------+-------+     +------+             +-------+
//! ```

use std::ops::Range;

use super::bits::Bits;
use super::block::STRIP_ROWS;
use super::input::RasterInput;
use super::opacity::{OpacityBuffers, Placement, Span};
use crate::draw_list::{
    BAND_ROWS, BandCommands, DrawCommand, DrawList, ImagePaint, Layer, Primitive, band_rows,
};
use crate::pixel_rect::{PixelRect, cells};

const STRIPS: usize = BAND_ROWS / STRIP_ROWS;

/// A narrower command is drawn whole or not at all, as its pieces would cost more than they save.
pub(super) const MIN_CUT_WIDTH: usize = 200;

/// How many of the latest pieces are looked at for one to join, so that the work stays linear.
const MAX_JOIN_SEARCH: usize = 32;

/// A part of a command that is to be drawn.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) command: u32,
    pub(super) area: PixelRect,
    /// Whether it replaces every pixel of its area, so that they need not be read.
    pub(super) is_opaque: bool,
}

/// A thread's working memory, and its result.
#[derive(Default)]
pub(super) struct Occlusion {
    hidden: [Bits; STRIPS],
    buffers: OpacityBuffers,
    spans: Vec<Span>,
    /// From the last command to the first.
    pub(super) pieces: Vec<Piece>,
}

impl Occlusion {
    /// Starts a band with nothing hidden.
    pub(super) fn reset(&mut self, width: usize) {
        self.hidden.iter_mut().for_each(|hidden| hidden.reset(width));
        self.pieces.clear();
    }

    /// Leaves out some columns, in every row.
    pub(super) fn hide(&mut self, columns: Range<usize>) {
        self.hidden.iter_mut().for_each(|hidden| hidden.fill(columns.clone()));
    }

    /// The columns of a row that nothing hides.
    #[inline]
    pub(super) fn visible(
        &self,
        y: usize,
        columns: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> {
        self.hidden[y / STRIP_ROWS % STRIPS].runs(false, columns)
    }

    #[inline]
    fn is_hidden(&self, area: PixelRect) -> bool {
        cells(area.rows(), STRIP_ROWS).all(|strip| {
            self.hidden[strip % STRIPS].find(false, area.columns()) == usize::from(area.right)
        })
    }

    /// Hides the strips that an area fills from top to bottom.
    #[inline]
    fn hide_area(&mut self, area: PixelRect, layer: &Layer) {
        let Range { start, end } = area.rows();
        let end = if end == layer.size.y as usize { end.next_multiple_of(STRIP_ROWS) } else { end };
        for strip in start.div_ceil(STRIP_ROWS)..end / STRIP_ROWS {
            self.hidden[strip % STRIPS].fill(area.columns());
        }
    }

    /// Adds the visible parts of a span in one strip. Each is joined to the piece above it, if that
    /// is just as wide and comes from `first_piece` on.
    #[inline]
    fn add_visible(&mut self, command: u32, span: &Span, rows: Range<usize>, first_piece: usize) {
        let is_opaque = span.is_opaque;
        for columns in
            self.hidden[rows.start / STRIP_ROWS % STRIPS].runs(false, span.columns.clone())
        {
            let area = PixelRect::from_ranges(columns, rows.clone());
            let is_above = |piece: &&mut Piece| {
                let other = piece.area;
                (other.left == area.left)
                    & (other.right == area.right)
                    & (other.bottom == area.top)
                    & (piece.is_opaque == is_opaque)
            };
            match self.pieces[first_piece..].iter_mut().rev().take(MAX_JOIN_SEARCH).find(is_above) {
                Some(above) => above.area.bottom = area.bottom,
                None => self.pieces.push(Piece { command, area, is_opaque }),
            }
        }
    }
}

/// Finds the pieces of a band's first `count` commands.
pub(super) fn find_pieces(
    occlusion: &mut Occlusion,
    input: &RasterInput<'_>,
    band: usize,
    count: usize,
) {
    let BandCommands { commands, large } = &input.layer.bands[band];
    let mut large = large.iter().rev().peekable();
    for (index, command) in (0..count as u32).zip(commands).rev() {
        let is_large = large.next_if_eq(&&index).is_some();
        let area = command.area.within_rows(band_rows(band));
        if occlusion.is_hidden(area) {
            continue;
        }
        if area.width() >= MIN_CUT_WIDTH && can_be_cut(command, input.list) {
            cut(occlusion, input, index, command, area, is_large);
            continue;
        }
        let interior = if is_large { opaque_interior(command, area, input) } else { None };
        occlusion.pieces.push(Piece { command: index, area, is_opaque: interior == Some(area) });
        if let Some(interior) = interior {
            occlusion.hide_area(interior, input.layer);
        }
    }
}

/// Adds the pieces of a wide command, strip by strip.
fn cut(
    occlusion: &mut Occlusion,
    input: &RasterInput<'_>,
    index: u32,
    command: &DrawCommand,
    area: PixelRect,
    is_large: bool,
) {
    let image = Placement::new(&command.primitive, area, input);
    let first_piece = occlusion.pieces.len();
    for strip in cells(area.rows(), STRIP_ROWS) {
        let part = area.within_rows(strip * STRIP_ROWS..(strip + 1) * STRIP_ROWS);
        if occlusion.is_hidden(part) {
            continue;
        }
        let mut spans = std::mem::take(&mut occlusion.spans);
        spans.clear();
        match &image {
            Some(image) => image.add_spans(part.rows(), &mut occlusion.buffers, &mut spans),
            None => spans.push(Span { columns: area.columns(), is_opaque: false }),
        }
        for span in &spans {
            occlusion.add_visible(index, span, part.rows(), first_piece);
            if span.is_opaque && is_large {
                occlusion.hide_area(
                    PixelRect::from_ranges(span.columns.clone(), part.rows()),
                    input.layer,
                );
            }
        }
        occlusion.spans = spans;
    }
    if is_large
        && image.is_none()
        && let Some(interior) = opaque_interior(command, area, input)
    {
        occlusion.hide_area(interior, input.layer);
    }
}

/// Whether a command's routine gives the same pixels in any part of its area as in the whole.
#[inline]
fn can_be_cut(command: &DrawCommand, list: &DrawList) -> bool {
    match command.primitive {
        Primitive::Clear(_) | Primitive::Rect { .. } | Primitive::Blit { .. } => true,
        Primitive::TransformedImage { index, .. } => {
            list.image_transforms[index as usize].is_axis_aligned()
        }
        _ => false,
    }
}

/// The pixels of an area that a large command covers wholly, if it is opaque all over. A rectangle
/// is marked as large only if it is.
#[inline]
fn opaque_interior(
    command: &DrawCommand,
    area: PixelRect,
    input: &RasterInput<'_>,
) -> Option<PixelRect> {
    match command.primitive {
        Primitive::Clear(_) => Some(area),
        Primitive::Rect { min, max, .. } => {
            area.intersect(min.ceil().as_ivec2(), max.floor().as_ivec2())
        }
        Primitive::Blit { paint, .. } | Primitive::TransformedImage { paint, .. }
            if has_opaque_corner(paint, input.list) =>
        {
            Placement::new(&command.primitive, area, input)?.opaque_interior(area.rows())
        }
        _ => None,
    }
}

/// A quick test that most sprites fail, and most tiles pass.
#[inline]
fn has_opaque_corner(paint: u32, list: &DrawList) -> bool {
    let ImagePaint { texture, region, .. } = list.image_paints[paint as usize];
    let texture = &list.textures[texture as usize];
    texture.padded()[texture.index(region.left.into(), region.top.into())] >> 24 == 0xff
}
