//! Turning a recorded frame into pixels, band by band.
//!
//! The routines work on blocks of eight pixels. They use only integer arithmetic and the floating
//! point operations that every processor rounds alike, so each SIMD level gives the same pixels.

mod affine;
mod band;
mod blit;
mod block;
mod circle;
mod destination;
mod mask;
mod q15;
mod rect;
mod rounded_box;
mod sampler;
mod scaled;
mod shader;
#[cfg(test)]
mod simd_levels;
mod texel_blender;
#[cfg_attr(any(not(feature = "threads"), target_family = "wasm"), path = "workers_none.rs")]
mod workers;

use std::sync::Mutex;

use fearless_simd::Level;

use crate::draw_list::{BAND_ROWS, DrawList};
use crate::{Color, Error, TRACING};
use band::Scratch;
#[cfg(feature = "text")]
pub(crate) use block::LANES;
pub(crate) use circle::MAX_CIRCLE_RADIUS;
use workers::Workers;

/// Full alpha, which is the top byte in every format.
const OPAQUE: u32 = 0xff00_0000;

/// The bytes of a target's pixels, lowest first. Colours and texels are put into this order as they
/// are drawn, so a finished frame needs no conversion.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PixelFormat {
    Rgba,
    OpaqueRgba,
    OpaqueBgra,
}

impl PixelFormat {
    /// A pixel with red in its low byte, in this order.
    #[inline(always)]
    fn swizzle(self, pixel: u32) -> u32 {
        if self == Self::OpaqueBgra { pixel.swap_bytes().rotate_right(8) } else { pixel }
    }

    /// A colour without its alpha, in this order.
    #[inline(always)]
    fn opaque(self, color: Color) -> u32 {
        self.swizzle(u32::from_le_bytes(color.to_rgba())) | OPAQUE
    }

    /// A pixel in this order, that replaces what is there. Blending keeps an opaque pixel opaque.
    fn clear_pixel(self, pixel: u32) -> u32 {
        if self == Self::Rgba { pixel } else { self.swizzle(pixel) | OPAQUE }
    }
}

/// All that the routines read.
#[derive(Clone, Copy)]
pub(crate) struct RasterInput<'a> {
    pub(crate) list: &'a DrawList,
    /// The glyph cache.
    pub(crate) glyph_masks: &'a [u8],
    pub(crate) format: PixelFormat,
}

pub(crate) struct Rasterizer {
    level: Level,
    workers: Workers<Scratch>,
}

impl Rasterizer {
    pub(crate) fn new() -> Self {
        Self { level: Level::new(), workers: Workers::default() }
    }

    pub(crate) fn threads(&self) -> usize {
        self.workers.count()
    }

    pub(crate) fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.workers.set_count(threads)
    }

    /// Draws the scene into pixels of its size.
    pub(crate) fn run(&mut self, input: RasterInput<'_>, pixels: &mut [u32]) {
        let RasterInput { list, .. } = input;
        let _span = tracing::trace_span!(
            target: TRACING,
            "bands",
            width = list.size.x,
            height = list.size.y,
            commands = list.bands.iter().map(Vec::len).sum::<usize>(),
            paths = list.paths.len(),
            threads = self.threads(),
        )
        .entered();
        if pixels.is_empty() {
            return;
        }
        let level = self.level;
        let bands = Mutex::new(pixels.chunks_mut(list.size.x as usize * BAND_ROWS).enumerate());
        // The caller works down from the top and the others up from the bottom, so that a band
        // tends to stay with the core whose cache holds it from the last frame.
        let next_band = |is_caller: bool| {
            let mut bands = bands.lock().ok()?;
            if is_caller { bands.next() } else { bands.next_back() }
        };
        self.workers.run(|scratch, is_caller| {
            while let Some((index, pixels)) = next_band(is_caller) {
                band::draw(level, &input, index, pixels, scratch);
            }
        });
    }
}
