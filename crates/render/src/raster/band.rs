//! Drawing one band's commands.

use std::ops::Range;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::block::{LANES, PixelBlock, STRIP_ROWS};
use super::clip::ClipStack;
use super::destination::Destination;
use super::input::RasterInput;
use super::level::with_simd;
use super::occlusion::{Occlusion, Piece, find_pieces};
use super::path::{Coverage, ScanBuffers};
use super::sampler::BlockSamples;
use super::stale::StaleColumns;
use super::{affine, blit, circle, glyph, path, rect, rounded_box, scaled};
use crate::draw_list::{BAND_ROWS, BandCommands, DrawCommand, Primitive, band_rows};
use crate::pixel_rect::PixelRect;

/// A thread's working memory.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) scan: ScanBuffers,
    /// A band of which only some columns go to the target.
    band_copy: Vec<u32>,
    occlusion: Occlusion,
    buffers: CommandBuffers,
}

#[derive(Default)]
struct CommandBuffers {
    /// The buffer for [`draw_overrunning_rows`].
    padded_row: Vec<u32>,
    clips: ClipStack,
    coverage: Coverage,
    samples: Vec<BlockSamples>,
    blocks: Vec<PixelBlock>,
}

/// The pixels of one band.
pub(super) struct Band<'a> {
    pub(super) pixels: &'a mut [u32],
    pub(super) stride: usize,
    pub(super) index: usize,
}

/// Draws the stale columns of a band.
pub(super) fn draw(
    input: &RasterInput<'_>,
    band: Band<'_>,
    stale: StaleColumns<'_>,
    Scratch { band_copy, occlusion, buffers, .. }: &mut Scratch,
) {
    let width = input.layer.size.x as usize;
    if !stale.is_any() {
        return;
    }
    let BandCommands { commands, large } = &input.layer.bands[band.index];
    occlusion.reset(width);
    stale.runs(false).for_each(|columns| occlusion.hide(columns));
    // In a band that is all stale, nothing hides the commands after the last large one.
    let after_large = large.last().map_or(0, |&last| last as usize + 1);
    let culled = if stale.is_all() { after_large } else { commands.len() };
    find_pieces(occlusion, input, band.index, culled);

    // Most commands can only be drawn whole, and so may spill over columns that must stay.
    let spills =
        !stale.is_all() && occlusion.pieces.iter().any(|piece| !stale.contains(piece.area));
    if spills {
        band_copy.resize(width * BAND_ROWS, 0);
    }
    let (pixels, stride) =
        if spills { (&mut band_copy[..], width) } else { (&mut *band.pixels, band.stride) };
    let drawn = &mut Band { pixels, stride, index: band.index };
    with_simd!(input.level, simd => draw_commands(simd, input, culled, drawn, occlusion, buffers));
    if spills {
        for (row, copy) in band.pixels.chunks_mut(band.stride).zip(band_copy.chunks(width)) {
            for columns in stale.runs(true) {
                row[columns.clone()].copy_from_slice(&copy[columns]);
            }
        }
    }
}

impl Band<'_> {
    #[inline(always)]
    fn fill_background(&mut self, input: &RasterInput<'_>, occlusion: &Occlusion) {
        let RasterInput { layer, format, .. } = input;
        let (bars, background) =
            (format.clear_pixel(layer.bars), format.clear_pixel(layer.background));
        let whole = PixelRect::from_size(layer.size).within_rows(band_rows(self.index));
        for (top, strip) in
            whole.rows().step_by(STRIP_ROWS).zip(self.pixels.chunks_mut(self.stride * STRIP_ROWS))
        {
            for Range { start, end } in occlusion.visible(top, whole.columns()) {
                for (y, row) in (top..whole.bottom.into()).zip(strip.chunks_mut(self.stride)) {
                    let content = if layer.content.rows().contains(&y) {
                        layer.content.columns()
                    } else {
                        0..0
                    };
                    let (left, right) =
                        (content.start.clamp(start, end), content.end.clamp(start, end));
                    row[start..left].fill(bars);
                    row[left..right].fill(background);
                    row[right..end].fill(bars);
                }
            }
        }
    }

    #[inline(always)]
    fn offset(&self, x: u16, y: u16) -> usize {
        (usize::from(y) - self.index * BAND_ROWS) * self.stride + usize::from(x)
    }

    #[inline(always)]
    fn destination(&mut self, area: PixelRect) -> Destination<'_> {
        let start = self.offset(area.left, area.top);
        Destination { pixels: &mut self.pixels[start..], stride: self.stride, area }
    }

    /// Whether a row of this area, in whole blocks, would run past the end of the band.
    #[inline(always)]
    fn overruns(&self, area: PixelRect, y: u16) -> bool {
        self.offset(area.left, y) + area.width().next_multiple_of(LANES) > self.pixels.len()
    }
}

/// Draws the pieces of the first `culled` commands, and all of the rest.
#[simd]
fn draw_commands<S: Simd>(
    simd: S,
    input: &RasterInput<'_>,
    culled: usize,
    band: &mut Band<'_>,
    occlusion: &Occlusion,
    buffers: &mut CommandBuffers,
) {
    band.fill_background(input, occlusion);
    let commands = &input.layer.bands[band.index].commands;
    let (width, rows) = (input.layer.size.x as usize, band_rows(band.index));
    let mut pieces = occlusion.pieces.iter().rev();
    let mut whole_commands = commands[culled..].iter();
    loop {
        let (command, mut area, is_opaque) =
            if let Some(&Piece { command, area, is_opaque }) = pieces.next() {
                (&commands[command as usize], area, is_opaque)
            } else if let Some(command) = whole_commands.next() {
                (command, command.area.within_rows(rows.clone()), false)
            } else {
                break;
            };
        if usize::from(area.right) + LANES > width {
            area.bottom = draw_overrunning_rows(simd, input, command, area, band, buffers);
            if area.height() == 0 {
                continue;
            }
        }
        draw_command(simd, input, command, band.destination(area), is_opaque, buffers);
    }
    while let Some((_, area)) = buffers.clips.innermost() {
        change_clip(simd, input, Primitive::EndClip, band.destination(area), buffers);
    }
}

#[cold]
#[inline(never)]
fn change_clip<S: Simd>(
    simd: S,
    input: &RasterInput<'_>,
    change: Primitive,
    dest: Destination<'_>,
    CommandBuffers { clips, coverage, .. }: &mut CommandBuffers,
) {
    if let Primitive::BeginClip { path } = change {
        clips.begin(path, &dest);
    } else if let Some((path, _)) = clips.innermost() {
        coverage.compute(simd, input.path_in(path, dest.area), dest.area);
        clips.end(simd, dest, coverage);
    }
}

/// Draws the rows whose last block would overrun the band, by way of a padded copy, and returns the
/// first of them. Because of this, no routine needs a scalar loop for the end of a row.
#[cold]
#[inline(never)]
fn draw_overrunning_rows<S: Simd>(
    simd: S,
    input: &RasterInput<'_>,
    command: &DrawCommand,
    mut area: PixelRect,
    band: &mut Band<'_>,
    buffers: &mut CommandBuffers,
) -> u16 {
    // A clip works on a copy of its own.
    while !command.primitive.is_clip() && area.height() > 0 && band.overruns(area, area.bottom - 1)
    {
        let last_row = PixelRect { top: area.bottom - 1, ..area };
        let row = &mut band.destination(last_row).pixels[..area.width()];
        let mut padded = std::mem::take(&mut buffers.padded_row);
        padded.resize(input.layer.size.x as usize + LANES, 0);
        padded[..row.len()].copy_from_slice(row);
        let dest = Destination { stride: padded.len(), pixels: &mut padded, area: last_row };
        draw_command(simd, input, command, dest, false, buffers);
        row.copy_from_slice(&padded[..row.len()]);
        buffers.padded_row = padded;
        area.bottom -= 1;
    }
    area.bottom
}

#[inline(always)]
fn draw_command<S: Simd>(
    simd: S,
    input: &RasterInput<'_>,
    command: &DrawCommand,
    dest: Destination<'_>,
    is_opaque: bool,
    buffers: &mut CommandBuffers,
) {
    let RasterInput { list, format, .. } = *input;
    match command.primitive {
        Primitive::Clear(pixel) => rect::clear(dest, format.clear_pixel(pixel)),
        Primitive::Circle { center, radius, solid } => {
            circle::draw(simd, dest, center, radius, solid, format)
        }
        Primitive::Rect { min, max, paint } => {
            rect::draw(simd, dest, command.area, [min, max], paint, input)
        }
        Primitive::RoundedBox { index, paint } => {
            rounded_box::draw(simd, dest, &list.rounded_boxes[index as usize], paint, input)
        }
        Primitive::Path { index, paint } => {
            path::draw(simd, dest, index, paint, input, &mut buffers.coverage);
        }
        Primitive::BeginClip { .. } | Primitive::EndClip => {
            change_clip(simd, input, command.primitive, dest, buffers)
        }
        Primitive::Glyph { start, stride, solid } => {
            let rows_above = usize::from(dest.area.top - command.area.top);
            let mask = &input.glyph_masks[start as usize + rows_above * usize::from(stride)..];
            glyph::draw(simd, dest, mask, stride.into(), solid, format);
        }
        Primitive::Blit { paint, ref blit } => {
            blit::draw(simd, dest, &list.image_paints[paint as usize], blit, is_opaque, input);
        }
        Primitive::TransformedImage { paint, index } => {
            let paint = &list.image_paints[paint as usize];
            let transform = &list.image_transforms[index as usize];
            if transform.is_axis_aligned() {
                let buffers = (&mut buffers.samples, &mut buffers.blocks);
                scaled::draw(simd, dest, paint, transform, is_opaque, input, buffers);
            } else {
                affine::draw(simd, dest, paint, transform, input, &mut buffers.samples);
            }
        }
    }
}
