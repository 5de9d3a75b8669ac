//! Finding what has changed from one frame to the next.
//!
//! A target is divided into cells, and each cell gets a hash of the commands that touch it. Where
//! the hash is as it was, so are the pixels.

mod fingerprint;

use std::fmt;
use std::hash::{Hash, Hasher};

use glam::UVec2;

use crate::draw_list::{BAND_ROWS, band_rows};
use crate::pixel_rect::{PixelRect, cells};
use crate::raster::{CELL_COLUMNS, RasterJob, Rasterizer, cell_runs};
use fingerprint::{CellHasher, Fingerprints, hash_with};

/// With fewer commands than this, hashing them takes less time than waking the other threads.
const MIN_SHARED_COMMANDS: usize = 8192;

/// What earlier frames looked like, so that only what changes is redrawn and presented. Keep one for
/// each window or buffer, and give it to [`Target::with_damage`](crate::Target::with_damage). The
/// drawing code stays as it is, and draws the whole frame every time.
///
/// Changes are found in cells of 64x40 pixels, by a 64-bit hash of the calls that touch each. An
/// image counts as changed whenever it has been written to.
///
/// ```
/// use evenstep_render::{Canvas, Color, Damage, Target, vec2};
///
/// let mut canvas = Canvas::new(640, 360)?;
/// let (mut pixels, mut damage) = (vec![0; 640 * 360], Damage::new());
/// for color in [Color::WHITE, Color::hex(0xff0000)] {
///     canvas.clear(Color::BLACK);
///     canvas.circle(vec2(20.0, 20.0), 8.0, color);
///     canvas.render(Target::argb(&mut pixels).with_damage(&mut damage, 1))?;
/// }
/// let [changed] = damage.rects() else { panic!("one cell has changed") };
/// assert_eq!((changed.x, changed.y, changed.width, changed.height), (0, 0, 64, 40));
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Damage {
    size: UVec2,
    /// How many renders there have been.
    renders: u64,
    /// Row after row. There are none until the first render.
    cells: Vec<Cell>,
    rects: Vec<DamageRect>,
    /// Whether a frame in which nothing changed is neither drawn nor counted, whatever its buffer
    /// holds. Its owner must then not show that buffer.
    pub(crate) drops_repeats: bool,
    /// Set by each render, so that its owner can tell whether there has been one.
    pub(crate) compared_size: Option<UVec2>,
    stale: Vec<bool>,
    path_hashes: Vec<u64>,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    hash: u64,
    /// The hash for the frame that is being compared.
    next_hash: u64,
    /// The number of the render in which it last changed.
    changed_in: u64,
}

/// A rectangle of physical pixels that has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DamageRect {
    /// Its leftmost column.
    pub x: u32,
    /// Its top row.
    pub y: u32,
    /// Its count of columns, which is never 0.
    pub width: u32,
    /// Its count of rows, which is never 0.
    pub height: u32,
}

/// A target's damage, and how many renders ago its memory was drawn.
pub(crate) struct Tracking<'a> {
    pub(crate) damage: &'a mut Damage,
    pub(crate) age: u32,
}

impl Damage {
    /// It knows of no frame, so the first is drawn whole.
    pub fn new() -> Self {
        Self::default()
    }

    /// Where the last frame may differ from the one before it: what to present. They do not overlap.
    /// After the first frame or a change of size, they cover everything.
    pub fn rects(&self) -> &[DamageRect] {
        &self.rects
    }

    /// Forgets the earlier frames, as when something else has written to the buffers.
    pub fn reset(&mut self) {
        self.cells.clear();
    }

    /// Takes a layer as the next frame. `hash_more` adds whatever else a cell's pixels depend on.
    pub(crate) fn compare(
        &mut self,
        job: RasterJob<'_>,
        glyph_cache_id: u64,
        rasterizer: &mut Rasterizer,
        hash_more: impl Fn(PixelRect, &mut CellHasher) + Sync,
    ) {
        let RasterJob { list, layer, format, .. } = job;
        let render = self.renders + 1;
        self.compared_size = Some(layer.size);
        if self.size != layer.size || self.cells.is_empty() {
            self.size = layer.size;
            self.cells.clear();
            let cell = Cell { changed_in: render, ..Cell::default() };
            self.cells.resize(self.columns() * layer.bands.len(), cell);
        }
        let columns = self.columns().max(1);
        let fingerprints = Fingerprints::new(list, glyph_cache_id, &mut self.path_hashes);
        let seed =
            hash_with(|hasher| (layer.content, layer.background, layer.bars, format).hash(hasher));
        let bands = self.cells.chunks_mut(columns).zip(&layer.bands).enumerate();
        let is_worth_sharing = layer.command_count() >= MIN_SHARED_COMMANDS;
        rasterizer.for_each(bands, is_worth_sharing, |(index, (row, band))| {
            for (left, cell) in (0..).step_by(CELL_COLUMNS).zip(&mut *row) {
                cell.next_hash = hash_with(|hasher| {
                    seed.hash(hasher);
                    hash_more(
                        PixelRect::from_ranges(left..left + CELL_COLUMNS, band_rows(index)),
                        hasher,
                    );
                });
            }
            for command in &band.commands {
                let fingerprint = fingerprints.of(command);
                for cell in &mut row[cells(command.area.columns(), CELL_COLUMNS)] {
                    cell.next_hash = hash_with(|hasher| (cell.next_hash, fingerprint).hash(hasher));
                }
            }
            for cell in row.iter_mut().filter(|cell| cell.hash != cell.next_hash) {
                cell.hash = cell.next_hash;
                cell.changed_in = render;
            }
        });
        self.find_rects(render);
        self.renders += u64::from(!self.is_dropped());
    }

    /// For each cell, whether it is out of date in memory of this age.
    pub(crate) fn stale_cells(&mut self, age: u32) -> &[bool] {
        let drawn_in = match age {
            _ if self.is_dropped() => self.renders,
            0 => 0,
            _ => self.renders.saturating_sub(age.into()),
        };
        self.stale.clear();
        self.stale.extend(self.cells.iter().map(|cell| cell.changed_in > drawn_in));
        &self.stale
    }

    /// Hashes what the cells that touch an area show.
    pub(crate) fn hash_cells_in(&self, area: PixelRect, hasher: &mut impl Hasher) {
        for row in cells(area.rows(), BAND_ROWS) {
            let row = &self.cells[row * self.columns()..][cells(area.columns(), CELL_COLUMNS)];
            row.iter().for_each(|cell| cell.hash.hash(hasher));
        }
    }

    /// Whether the last frame was [dropped](Self::drops_repeats).
    pub(crate) fn is_dropped(&self) -> bool {
        self.drops_repeats && self.rects.is_empty()
    }

    fn columns(&self) -> usize {
        (self.size.x as usize).div_ceil(CELL_COLUMNS)
    }

    /// Makes a rectangle of each run of changed cells, or adds the run to the one above it.
    fn find_rects(&mut self, render: u64) {
        self.rects.clear();
        for (y, row) in (0..).step_by(BAND_ROWS).zip(self.cells.chunks(self.columns().max(1))) {
            let height = (self.size.y - y).min(BAND_ROWS as u32);
            for columns in cell_runs(row, self.size.x as usize, |cell| cell.changed_in == render) {
                let (x, width) = (columns.start as u32, columns.len() as u32);
                let is_above = |rect: &&mut DamageRect| {
                    (rect.x, rect.width, rect.y + rect.height) == (x, width, y)
                };
                match self.rects.iter_mut().rev().take(row.len()).find(is_above) {
                    Some(above) => above.height += height,
                    None => self.rects.push(DamageRect { x, y, width, height }),
                }
            }
        }
    }
}

impl fmt::Debug for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Damage")
            .field("size", &self.size)
            .field("rects", &self.rects)
            .finish_non_exhaustive()
    }
}
