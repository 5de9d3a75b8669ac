//! Turning a recorded frame into pixels, band by band.
//!
//! The routines work on blocks of eight pixels. They use only integer arithmetic and the floating
//! point operations that every processor rounds alike, so each SIMD level gives the same pixels.
//!
//! A shape's routine finds each pixel's coverage, takes its colour from a [`shader`], and
//! [`blend`]s the two onto the [`destination`]. An image's routine samples texels instead.

mod affine;
mod band;
mod blend;
mod blit;
mod block;
mod circle;
mod coverage;
mod destination;
mod format;
mod input;
mod mask;
mod q15;
mod rect;
mod rounded_box;
mod sampler;
mod scaled;
mod shader;
mod texel_blender;
#[cfg_attr(any(not(feature = "threads"), target_family = "wasm"), path = "workers_none.rs")]
mod workers;

use std::sync::Mutex;

use fearless_simd::Level;

use crate::draw_list::BAND_ROWS;
use crate::{Error, TRACING};
use band::Scratch;
pub(crate) use circle::MAX_CIRCLE_RADIUS;
pub(crate) use format::PixelFormat;
pub(crate) use input::RasterInput;
use workers::Workers;

pub(crate) struct Rasterizer {
    level: Level,
    workers: Workers<Scratch>,
}

impl Rasterizer {
    pub(crate) fn new() -> Self {
        Self { level: Level::new(), workers: Workers::default() }
    }

    #[cfg(test)]
    pub(crate) fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    pub(crate) fn threads(&self) -> usize {
        self.workers.count()
    }

    pub(crate) fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        self.workers.set_count(threads)
    }

    /// Draws the frame. `pixels` must have the draw list's size.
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
