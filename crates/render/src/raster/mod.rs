//! Turning a recorded frame into pixels, band by band.
//!
//! The routines work on blocks of eight pixels. They use only integer arithmetic and the floating
//! point operations that every processor rounds alike, so each SIMD level gives the same pixels.
//!
//! A shape's routine finds each pixel's coverage, takes its colour from a [`shader`], and
//! [`blend`]s the two onto the [`destination`]. An image's routine samples texels instead. Before
//! any of that, [`occlusion`] finds what is hidden.

mod affine;
mod band;
mod bits;
mod blend;
mod blit;
mod block;
mod circle;
mod clip;
mod coverage;
mod destination;
mod format;
mod glyph;
mod input;
mod level;
#[cfg(feature = "text")]
mod mask;
mod occlusion;
mod opacity;
mod path;
mod prefetch;
mod q15;
mod rect;
mod rounded_box;
mod sampler;
mod scaled;
mod shader;
mod stale;
mod texel_blender;
mod texture_axis;
#[cfg_attr(any(not(feature = "threads"), target_family = "wasm"), path = "workers_none.rs")]
mod workers;

use std::sync::Mutex;

use fearless_simd::Level;

use crate::draw_list::{BAND_ROWS, Primitive};
use crate::{Error, TRACING};
use band::{Band, Scratch};
pub(crate) use circle::MAX_CIRCLE_RADIUS;
pub(crate) use format::PixelFormat;
use input::RasterInput;
pub(crate) use input::RasterJob;
#[cfg(feature = "text")]
pub(crate) use mask::MaskRasterizer;
use path::ScannedPaths;
use stale::StaleColumns;
pub(crate) use stale::{CELL_COLUMNS, cell_runs};
use workers::Workers;

/// Paths differ in cost, so each thread gets several batches of them.
const BATCHES_PER_THREAD: usize = 8;

/// The memory to draw a layer in.
pub(crate) struct Surface<'a> {
    /// From the first pixel to the last.
    pub(crate) pixels: &'a mut [u32],
    pub(crate) stride: usize,
    /// Which cells to draw, row after row. `None` is all of them.
    pub(crate) stale: Option<&'a [bool]>,
}

pub(crate) struct Rasterizer {
    level: Level,
    workers: Workers<Scratch>,
    paths: ScannedPaths,
    /// For each path of the draw list, whether it will be drawn.
    is_needed: Vec<bool>,
}

impl Rasterizer {
    pub(crate) fn new() -> Self {
        Self {
            level: Level::new(),
            workers: Workers::default(),
            paths: ScannedPaths::default(),
            is_needed: Vec::new(),
        }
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

    /// Draws a layer.
    pub(crate) fn run(&mut self, job: RasterJob<'_>, surface: Surface<'_>) {
        let RasterJob { list, layer, glyph_masks, format } = job;
        let _span = tracing::trace_span!(
            target: TRACING,
            "bands",
            width = layer.size.x,
            height = layer.size.y,
            commands = layer.command_count(),
            paths = list.paths.len(),
            threads = self.threads(),
        )
        .entered();
        let Surface { pixels, stride, stale } = surface;
        if pixels.is_empty() {
            return;
        }
        let stale_in = |band| StaleColumns::new(stale, layer.size.x as usize, band);
        self.scan_paths(job, stale_in);
        let input =
            RasterInput { list, layer, glyph_masks, format, paths: &self.paths, level: self.level };
        let stale_bands = (0..layer.bands.len()).filter(|&band| stale_in(band).is_any()).count();
        let bands = pixels.chunks_mut(stride.saturating_mul(BAND_ROWS)).enumerate();
        share(&mut self.workers, bands, stale_bands > 1, |(index, pixels), scratch| {
            band::draw(&input, Band { pixels, stride, index }, stale_in(index), scratch);
        });
    }

    /// Calls `work` with each item: on all the threads if it `is_worth_sharing`, or else on this one.
    pub(crate) fn for_each<T>(
        &mut self,
        items: impl DoubleEndedIterator<Item = T> + Send,
        is_worth_sharing: bool,
        work: impl Fn(T) + Sync,
    ) {
        share(&mut self.workers, items, is_worth_sharing, |item, _| work(item));
    }

    /// Scans the paths that are in stale cells.
    fn scan_paths<'a>(&mut self, job: RasterJob<'_>, stale_in: impl Fn(usize) -> StaleColumns<'a>) {
        let RasterJob { list, layer, .. } = job;
        if list.paths.is_empty() {
            return;
        }
        let is_needed = &mut self.is_needed;
        is_needed.clear();
        is_needed.resize(list.paths.len(), false);
        for (index, band) in layer.bands.iter().enumerate() {
            let stale = stale_in(index);
            for command in if stale.is_any() { &band.commands[..] } else { &[] } {
                if let Primitive::Path { index: path, .. } | Primitive::BeginClip { path } =
                    command.primitive
                {
                    is_needed[path as usize] |= stale.overlaps(command.area);
                }
            }
        }
        let is_worth_sharing = is_needed.iter().filter(|&&is_needed| is_needed).count() > 1;
        let max_batches = 1 + (self.workers.count() - 1) * BATCHES_PER_THREAD;
        let batches = self.paths.divide(list.paths.len(), max_batches);
        share(&mut self.workers, batches, is_worth_sharing, |(indices, batch), scratch| {
            batch.clear();
            for (path, &is_needed) in list.paths[indices.clone()].iter().zip(&is_needed[indices]) {
                if is_needed {
                    batch.scan(path, list.outlines.get(&path.outline), &mut scratch.scan);
                } else {
                    batch.skip();
                }
            }
        });
    }
}

/// The caller takes items from the front and the other threads from the back, so that a band tends
/// to stay with the core whose cache holds it from the last frame.
fn share<T>(
    workers: &mut Workers<Scratch>,
    items: impl DoubleEndedIterator<Item = T> + Send,
    is_worth_sharing: bool,
    work: impl Fn(T, &mut Scratch) + Sync,
) {
    let items = Mutex::new(items);
    let next = |is_caller: bool| {
        let mut items = items.lock().ok()?;
        if is_caller { items.next() } else { items.next_back() }
    };
    workers.run(is_worth_sharing, &|scratch, is_caller| {
        while let Some(item) = next(is_caller) {
            work(item, scratch);
        }
    });
}
