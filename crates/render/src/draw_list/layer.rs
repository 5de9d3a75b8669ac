//! The commands for one buffer of pixels, sorted into horizontal bands.

use std::ops::Range;

use glam::UVec2;

use super::DrawCommand;
use crate::pixel_rect::{PixelRect, cells};

/// The height of a band, which is the unit of work for a thread. A band stays in a core's cache
/// while all its commands are drawn.
pub(crate) const BAND_ROWS: usize = 40;

/// A narrower or lower command is drawn in less time than it takes to find what it hides.
const MIN_LARGE_WIDTH: usize = 48;
const MIN_LARGE_HEIGHT: usize = 16;

#[derive(Default)]
pub(crate) struct Layer {
    pub(crate) size: UVec2,
    /// The area between the bars.
    pub(crate) content: PixelRect,
    /// The premultiplied pixels that the content and the bars start as.
    pub(crate) background: u32,
    pub(crate) bars: u32,
    pub(crate) bands: Vec<BandCommands>,
    /// The innermost clip path that has begun and not ended, by the canvas's own number for it. Under
    /// one, nothing is sure to hide anything.
    pub(crate) clip_path: Option<u32>,
}

#[derive(Default)]
pub(crate) struct BandCommands {
    pub(crate) commands: Vec<DrawCommand>,
    /// The indices, in order, of the large images and rectangles, which may hide what is under them.
    pub(crate) large: Vec<u32>,
}

impl Layer {
    /// Makes it empty and transparent, and keeps its memory.
    pub(crate) fn reset(&mut self, size: UVec2, content: PixelRect) {
        let mut bands = std::mem::take(&mut self.bands);
        bands.resize_with((size.y as usize).div_ceil(BAND_ROWS), BandCommands::default);
        for band in &mut bands {
            band.commands.clear();
            band.large.clear();
        }
        *self = Self { size, content, bands, ..Self::default() };
    }

    pub(crate) fn command_count(&self) -> usize {
        self.bands.iter().map(|band| band.commands.len()).sum()
    }

    /// Whether nothing is drawn on its background.
    pub(crate) fn is_blank(&self) -> bool {
        self.bands.iter().flat_map(|band| &band.commands).all(|command| command.primitive.is_clip())
    }

    #[inline]
    pub(crate) fn push(&mut self, command: DrawCommand) {
        let first = usize::from(command.area.top) / BAND_ROWS;
        let last = usize::from(command.area.bottom - 1) / BAND_ROWS;
        self.bands[first].commands.push(command);
        for band in first + 1..last + 1 {
            self.bands[band].commands.push(command);
        }
    }

    /// [`push`](Self::push) for an image, or an opaque rectangle.
    #[inline]
    pub(crate) fn push_occluder(&mut self, command: DrawCommand) {
        if command.area.width() >= MIN_LARGE_WIDTH {
            self.mark_next_as_large(command.area);
        }
        self.push(command);
    }

    #[inline(never)]
    fn mark_next_as_large(&mut self, area: PixelRect) {
        if area.height() >= MIN_LARGE_HEIGHT && self.clip_path.is_none() {
            for band in &mut self.bands[cells(area.rows(), BAND_ROWS)] {
                band.large.push(band.commands.len() as u32);
            }
        }
    }

    /// Sets these commands to those of `below` and then those of `above`.
    pub(crate) fn set_stacked(&mut self, below: impl Iterator<Item = DrawCommand>, above: &Self) {
        self.reset(above.size, above.content);
        self.background = above.background;
        self.bars = above.bars;
        below.for_each(|command| self.push_occluder(command));
        for (band, above) in self.bands.iter_mut().zip(&above.bands) {
            let first = band.commands.len() as u32;
            band.large.extend(above.large.iter().map(|index| first + index));
            band.commands.extend_from_slice(&above.commands);
        }
    }
}

/// The rows of a band. The last band of a layer may have fewer.
#[inline]
pub(crate) fn band_rows(index: usize) -> Range<usize> {
    index * BAND_ROWS..(index + 1) * BAND_ROWS
}
