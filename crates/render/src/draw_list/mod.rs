//! The recorded frame: layers of commands, and the tables that the commands point into.

mod command;
mod layer;
mod path;

use std::sync::Arc;

use crate::image::Texture;
use crate::outline::Outline;
use crate::pixel_rect::PixelRect;
pub(crate) use command::*;
pub(crate) use layer::{BAND_ROWS, BandCommands, Layer, band_rows};
pub(crate) use path::{PathShape, PathStyle, StrokeMethod, StrokeStyle};

#[derive(Default)]
pub(crate) struct DrawList {
    /// The layer that is being recorded. Only [`Fit::LowRes`](crate::Fit::LowRes) has others.
    pub(crate) layer: Layer,
    pub(crate) gradients: Vec<ResolvedGradient>,
    pub(crate) rounded_boxes: Vec<RoundedBox>,
    pub(crate) paths: Vec<PathShape>,
    /// The outlines of all the paths, one after another.
    pub(crate) outlines: Outline,
    pub(crate) image_paints: Vec<ImagePaint>,
    pub(crate) image_transforms: Vec<ImageTransform>,
    pub(crate) textures: Vec<Arc<Texture>>,
}

impl DrawList {
    /// Empties the tables, and keeps their memory.
    pub(crate) fn clear_tables(&mut self) {
        self.gradients.clear();
        self.rounded_boxes.clear();
        self.paths.clear();
        self.outlines.clear();
        self.clear_images();
    }

    pub(crate) fn clear_images(&mut self) {
        self.image_paints.clear();
        self.image_transforms.clear();
        self.textures.clear();
    }

    #[inline]
    pub(crate) fn push(&mut self, area: PixelRect, primitive: Primitive) {
        self.layer.push(DrawCommand { area, primitive });
    }

    /// Returns the paint's index. Consecutive sprites with the same paint share an entry.
    #[inline]
    pub(crate) fn add_image_paint(&mut self, paint: ImagePaint) -> u32 {
        if self.image_paints.last() != Some(&paint) {
            self.image_paints.push(paint);
        }
        self.image_paints.len() as u32 - 1
    }
}

/// Adds an entry to one of a list's tables, and returns its index.
pub(crate) fn push_indexed<T>(table: &mut Vec<T>, entry: T) -> u32 {
    table.push(entry);
    table.len() as u32 - 1
}
