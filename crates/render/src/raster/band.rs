//! Drawing one band's commands.

use fearless_simd::{Level, Simd};
use fearless_simd_macros::simd;

use super::lanes::{Block, LANES};
use super::patch::Patch;
use super::sample::Sample;
use super::{Scene, blit, circle, mask, rect, rounded, stretch, warp};
use crate::area::Area;
use crate::list::{BAND_ROWS, Command, Shape};

/// A thread's working memory.
#[derive(Default)]
pub(super) struct Scratch {
    /// A copy of a row that ends too near the end of its band.
    spill: Vec<u32>,
    tools: Tools,
}

#[derive(Default)]
struct Tools {
    mask: Vec<u8>,
    samples: Vec<Sample>,
    lines: Vec<Block>,
}

/// Draws band number `index`, whose pixels these are.
pub(super) fn draw(
    level: Level,
    scene: &Scene<'_>,
    index: usize,
    pixels: &mut [u32],
    scratch: &mut Scratch,
) {
    let mut band = Band { pixels, width: scene.list.size.x as usize, top: index * BAND_ROWS };

    let commands = &scene.list.bands[index];
    // A block fills an AVX2 register, so a copy of the routines for AVX-512 would only add to the
    // build.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = level.as_avx2() {
        draw_commands(avx2, scene, commands, &mut band, scratch);
    } else if let Some(sse4) = level.as_sse4_2() {
        draw_commands(sse4, scene, commands, &mut band, scratch);
    } else if let Some(sse2) = level.as_sse2() {
        draw_commands(sse2, scene, commands, &mut band, scratch);
    }
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    fearless_simd::dispatch!(level, simd => draw_commands(simd, scene, commands, &mut band, scratch));
}

struct Band<'a> {
    pixels: &'a mut [u32],
    width: usize,
    top: usize,
}

impl Band<'_> {
    #[inline(always)]
    fn fill_backdrop(&mut self, scene: &Scene<'_>) {
        let Scene { list, format, .. } = scene;
        let (bars, background) = (format.backdrop(list.bars), format.backdrop(list.background));
        let Area { left, top, right, bottom } = list.content;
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
    fn overhangs(&self, area: Area, y: u16) -> bool {
        self.index(area.left, y) + area.width().next_multiple_of(LANES) > self.pixels.len()
    }
}

#[simd]
fn draw_commands<S: Simd>(
    simd: S,
    scene: &Scene<'_>,
    commands: &[Command],
    band: &mut Band<'_>,
    scratch: &mut Scratch,
) {
    band.fill_backdrop(scene);
    let (top, bottom) = (band.top as u16, (band.top + BAND_ROWS) as u16);
    for command in commands {
        let whole = command.area;
        let mut area = Area { top: whole.top.max(top), bottom: whole.bottom.min(bottom), ..whole };
        while area.height() > 0 && band.overhangs(area, area.bottom - 1) {
            let last_row = Area { top: area.bottom - 1, ..area };
            draw_on_copy(simd, scene, command, last_row, band, scratch);
            area.bottom -= 1;
        }
        if area.height() > 0 {
            let start = band.index(area.left, area.top);
            let patch = Patch { pixels: &mut band.pixels[start..], stride: band.width, area };
            draw_command(simd, scene, command, patch, &mut scratch.tools);
        }
    }
}

/// Draws one row on a copy that has room for its last block, which spares every routine a tail.
#[cold]
#[inline(never)]
fn draw_on_copy<S: Simd>(
    simd: S,
    scene: &Scene<'_>,
    command: &Command,
    area: Area,
    band: &mut Band<'_>,
    Scratch { spill, tools }: &mut Scratch,
) {
    let start = band.index(area.left, area.top);
    let row = &mut band.pixels[start..][..area.width()];
    spill.resize(band.width + LANES, 0);
    spill[..row.len()].copy_from_slice(row);
    draw_command(simd, scene, command, Patch { pixels: spill, stride: band.width, area }, tools);
    row.copy_from_slice(&spill[..row.len()]);
}

#[inline(always)]
fn draw_command<S: Simd>(
    simd: S,
    scene: &Scene<'_>,
    command: &Command,
    patch: Patch<'_>,
    tools: &mut Tools,
) {
    let Scene { list, format, .. } = *scene;
    match command.shape {
        Shape::Clear(pixel) => rect::clear(patch, format.backdrop(pixel)),
        Shape::Circle { center, radius, solid } => {
            circle::draw(simd, patch, center, radius, solid, format)
        }
        Shape::Rect { min, max, ink } => rect::draw(simd, patch, min, max, ink, scene),
        Shape::Rounded { index, ink } => {
            rounded::draw(simd, patch, &list.rounded[index as usize], ink, scene)
        }
        Shape::Chain { first, count, ink } => {
            let links = &list.rounded[first as usize..][..count as usize];
            rounded::draw_chain(simd, patch, links, ink, scene, &mut tools.lines);
        }
        Shape::Path { index, rule, ink } => {
            mask::cover(&mut tools.mask, &list.paths[index as usize], rule, patch.area);
            mask::draw_path(simd, patch, &tools.mask, ink, scene);
        }
        Shape::Glyph { start, stride, solid } => {
            let rows_above = usize::from(patch.area.top - command.area.top);
            let mask = &scene.masks[start as usize + rows_above * usize::from(stride)..];
            mask::draw_glyph(simd, patch, mask, stride.into(), solid, format);
        }
        Shape::Shifted { placement, ref shift } => {
            blit::draw(simd, patch, &list.placements[placement as usize], shift, scene);
        }
        Shape::Warped { placement, index } => {
            let (placement, warp) =
                (&list.placements[placement as usize], &list.warps[index as usize]);
            if stretch::suits(warp) {
                stretch::draw(
                    simd,
                    patch,
                    placement,
                    warp,
                    scene,
                    (&mut tools.samples, &mut tools.lines),
                );
            } else {
                warp::draw(simd, patch, placement, warp, scene, &mut tools.samples);
            }
        }
    }
}
