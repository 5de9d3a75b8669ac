//! Which parts of a target are out of date.

use std::ops::Range;

use crate::pixel_rect::{PixelRect, cells};

/// The width of a cell, which is the least that is redrawn. It is one band high.
pub(crate) const CELL_COLUMNS: usize = 64;

/// A flag for each cell of a band, or none if they are all stale.
#[derive(Clone, Copy)]
pub(super) struct StaleColumns<'a> {
    cells: Option<&'a [bool]>,
    width: usize,
}

impl<'a> StaleColumns<'a> {
    /// `cells` has a flag for each cell of the target, row after row.
    pub(super) fn new(cells: Option<&'a [bool]>, width: usize, band: usize) -> Self {
        let count = width.div_ceil(CELL_COLUMNS);
        let cells = cells.map(|cells| &cells[band * count..][..count]);
        // Part of a band may have to be drawn aside and copied, which pays only if it is the lesser part.
        let is_few =
            |cells: &&[bool]| 2 * cells.iter().filter(|&&is_stale| is_stale).count() <= count;
        Self { cells: cells.filter(is_few), width }
    }

    pub(super) fn is_all(self) -> bool {
        self.cells.is_none()
    }

    pub(super) fn is_any(self) -> bool {
        self.cells.is_none_or(|cells| cells.contains(&true))
    }

    pub(super) fn overlaps(self, area: PixelRect) -> bool {
        self.cells.is_none_or(|stale| stale[cells(area.columns(), CELL_COLUMNS)].contains(&true))
    }

    pub(super) fn contains(self, area: PixelRect) -> bool {
        self.cells.is_none_or(|stale| !stale[cells(area.columns(), CELL_COLUMNS)].contains(&false))
    }

    /// The runs of columns that are stale, or that are not. There are none if it [is
    /// all](Self::is_all).
    pub(super) fn runs(self, is_stale: bool) -> impl Iterator<Item = Range<usize>> {
        cell_runs(self.cells.unwrap_or_default(), self.width, move |&cell| cell == is_stale)
    }
}

/// The columns of each run of a band's cells that pass a test.
pub(crate) fn cell_runs<T>(
    cells: &[T],
    width: usize,
    passes: impl Fn(&T) -> bool + Copy,
) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    cells.chunk_by(move |a, b| passes(a) == passes(b)).filter_map(move |run| {
        let start = end;
        end = width.min(start + run.len() * CELL_COLUMNS);
        passes(&run[0]).then_some(start..end)
    })
}
