//! Drawing one band's commands.

use fearless_simd::{Level, Simd};
use fearless_simd_macros::simd;

use super::block::{LANES, PixelBlock};
use super::destination::Destination;
use super::input::RasterInput;
use super::sampler::BlockSamples;
use super::{affine, blit, circle, mask, rect, rounded_box, scaled};
use crate::draw_list::{BAND_ROWS, DrawCommand, Primitive};
use crate::pixel_rect::PixelRect;

/// A thread's working memory.
#[derive(Default)]
pub(super) struct Scratch {
    /// The buffer for [`draw_padded_row`].
    padded_row: Vec<u32>,
    buffers: PrimitiveBuffers,
}

#[derive(Default)]
struct PrimitiveBuffers {
    mask: Vec<u8>,
    samples: Vec<BlockSamples>,
    blocks: Vec<PixelBlock>,
}

/// Draws band number `index` into `pixels`, which holds only that band.
pub(super) fn draw(
    level: Level,
    input: &RasterInput<'_>,
    index: usize,
    pixels: &mut [u32],
    scratch: &mut Scratch,
) {
    let mut band = Band { pixels, width: input.list.size.x as usize, top: index * BAND_ROWS };

    let commands = &input.list.bands[index];
    // A block fills an AVX2 register, so a copy of the routines for AVX-512 would only add to the
    // build.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = level.as_avx2() {
        draw_commands(avx2, input, commands, &mut band, scratch);
    } else if let Some(sse4) = level.as_sse4_2() {
        draw_commands(sse4, input, commands, &mut band, scratch);
    } else if let Some(sse2) = level.as_sse2() {
        draw_commands(sse2, input, commands, &mut band, scratch);
    }
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    fearless_simd::dispatch!(level, simd => draw_commands(simd, input, commands, &mut band, scratch));
}

struct Band<'a> {
    pixels: &'a mut [u32],
    width: usize,
    top: usize,
}

impl Band<'_> {
    #[inline(always)]
    fn fill_background(&mut self, input: &RasterInput<'_>) {
        let RasterInput { list, format, .. } = input;
        let (bars, background) =
            (format.clear_pixel(list.bars), format.clear_pixel(list.background));
        let PixelRect { left, top, right, bottom } = list.content;
        for (y, row) in (self.top as u16..).zip(self.pixels.chunks_exact_mut(self.width)) {
            if (top..bottom).contains(&y) {
                row[..left.into()].fill(bars);
                row[left.into()..right.into()].fill(background);
                row[right.into()..].fill(bars);
            } else {
                row.fill(bars);
            }
        }
    }

    #[inline(always)]
    fn index(&self, x: u16, y: u16) -> usize {
        (usize::from(y) - self.top) * self.width + usize::from(x)
    }

    /// Whether a row of this area, in whole blocks, would run past the end of the band.
    #[inline(always)]
    fn overruns(&self, area: PixelRect, y: u16) -> bool {
        self.index(area.left, y) + area.width().next_multiple_of(LANES) > self.pixels.len()
    }
}

#[simd]
fn draw_commands<S: Simd>(
    simd: S,
    input: &RasterInput<'_>,
    commands: &[DrawCommand],
    band: &mut Band<'_>,
    scratch: &mut Scratch,
) {
    band.fill_background(input);
    let (top, bottom) = (band.top as u16, (band.top + BAND_ROWS) as u16);
    for command in commands {
        let whole = command.area;
        let mut area =
            PixelRect { top: whole.top.max(top), bottom: whole.bottom.min(bottom), ..whole };
        while area.height() > 0 && band.overruns(area, area.bottom - 1) {
            let last_row = PixelRect { top: area.bottom - 1, ..area };
            draw_padded_row(simd, input, command, last_row, band, scratch);
            area.bottom -= 1;
        }
        if area.height() > 0 {
            let start = band.index(area.left, area.top);
            let dest = Destination { pixels: &mut band.pixels[start..], stride: band.width, area };
            draw_command(simd, input, command, dest, &mut scratch.buffers);
        }
    }
}

/// Draws a row whose last block would overrun the band, by way of a padded copy. Because of this,
/// no routine needs a scalar loop for the end of a row.
#[cold]
#[inline(never)]
fn draw_padded_row<S: Simd>(
    simd: S,
    input: &RasterInput<'_>,
    command: &DrawCommand,
    area: PixelRect,
    band: &mut Band<'_>,
    Scratch { padded_row, buffers }: &mut Scratch,
) {
    let start = band.index(area.left, area.top);
    let row = &mut band.pixels[start..][..area.width()];
    padded_row.resize(band.width + LANES, 0);
    padded_row[..row.len()].copy_from_slice(row);
    let dest = Destination { pixels: padded_row, stride: band.width, area };
    draw_command(simd, input, command, dest, buffers);
    row.copy_from_slice(&padded_row[..row.len()]);
}

#[inline(always)]
fn draw_command<S: Simd>(
    simd: S,
    input: &RasterInput<'_>,
    command: &DrawCommand,
    dest: Destination<'_>,
    buffers: &mut PrimitiveBuffers,
) {
    let RasterInput { list, format, .. } = *input;
    match command.primitive {
        Primitive::Clear(pixel) => rect::clear(dest, format.clear_pixel(pixel)),
        Primitive::Circle { center, radius, solid } => {
            circle::draw(simd, dest, center, radius, solid, format)
        }
        Primitive::Rect { min, max, paint } => rect::draw(simd, dest, min, max, paint, input),
        Primitive::RoundedBox { index, paint } => {
            rounded_box::draw(simd, dest, &list.rounded_boxes[index as usize], paint, input)
        }
        Primitive::Polyline { first, count, paint } => {
            let boxes = &list.rounded_boxes[first as usize..][..count as usize];
            rounded_box::draw_polyline(simd, dest, boxes, paint, input, &mut buffers.blocks);
        }
        Primitive::Path { index, rule, paint } => {
            mask::rasterize_path(&mut buffers.mask, &list.paths[index as usize], rule, dest.area);
            mask::draw_path(simd, dest, &buffers.mask, paint, input);
        }
        Primitive::Glyph { start, stride, solid } => {
            let rows_above = usize::from(dest.area.top - command.area.top);
            let mask = &input.glyph_masks[start as usize + rows_above * usize::from(stride)..];
            mask::draw_glyph(simd, dest, mask, stride.into(), solid, format);
        }
        Primitive::Blit { paint, ref blit } => {
            blit::draw(simd, dest, &list.image_paints[paint as usize], blit, input);
        }
        Primitive::TransformedImage { paint, index } => {
            let paint = &list.image_paints[paint as usize];
            let transform = &list.image_transforms[index as usize];
            if scaled::supports(transform) {
                let buffers = (&mut buffers.samples, &mut buffers.blocks);
                scaled::draw(simd, dest, paint, transform, input, buffers);
            } else {
                affine::draw(simd, dest, paint, transform, input, &mut buffers.samples);
            }
        }
    }
}
