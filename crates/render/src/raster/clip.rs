//! Clipping to a path. The pixels under it are saved, commands draw over all of its area, and then
//! the saved pixels come back where the path does not cover.

use fearless_simd::prelude::*;

use super::block::LANES;
use super::destination::Destination;
use super::path::{Coverage, lerp_through};
use crate::pixel_rect::PixelRect;

/// The clip paths that are in force in a band, outermost first.
#[derive(Default)]
pub(super) struct ClipStack {
    clips: Vec<(u32, PixelRect)>,
    /// A copy of each one's area, with its rows padded to whole blocks.
    saved: Vec<u32>,
}

impl ClipStack {
    /// The innermost path and its area.
    pub(super) fn innermost(&self) -> Option<(u32, PixelRect)> {
        self.clips.last().copied()
    }

    pub(super) fn begin(&mut self, path: u32, dest: &Destination<'_>) {
        self.clips.push((path, dest.area));
        self.save(dest);
    }

    /// Ends the innermost clip, whose area `dest` must be.
    #[inline(always)]
    pub(super) fn end<S: Simd>(&mut self, simd: S, dest: Destination<'_>, coverage: &Coverage) {
        self.clips.pop();
        self.save(&dest);
        let area = dest.area;
        let stride = area.width().next_multiple_of(LANES);
        let start = self.saved.len() - 2 * stride * area.height();
        let (before, after) = self.saved[start..].split_at_mut(stride * area.height());
        let [result, drawn] =
            [&mut *before, after].map(|pixels| Destination { pixels, stride, area });
        lerp_through(simd, result, drawn, coverage);
        for (row, result) in dest.pixels.chunks_mut(dest.stride).zip(before.chunks(stride)) {
            row[..area.width()].copy_from_slice(&result[..area.width()]);
        }
        self.saved.truncate(start);
    }

    fn save(&mut self, dest: &Destination<'_>) {
        for row in dest.pixels.chunks(dest.stride).take(dest.rows()) {
            self.saved.extend_from_slice(&row[..dest.area.width()]);
            self.saved.resize(self.saved.len().next_multiple_of(LANES), 0);
        }
    }
}
