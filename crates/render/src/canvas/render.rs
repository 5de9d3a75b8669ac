//! From the recorded layers to a target's pixels.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::{Affine2, BVec2, IVec2, Vec2};

use super::layers::SmallLayer;
use crate::damage::Tracking;
use crate::draw_list::{
    Blit, DrawCommand, DrawList, ImagePaint, ImageTransform, Primitive, UNTINTED, push_indexed,
};
use crate::pixel_rect::PixelRect;
use crate::raster::{PixelFormat, RasterJob, Surface};
use crate::target::TargetBuffer;
use crate::{Blend, Canvas, Error, Filter, Image, Target, Viewport};

impl Canvas {
    /// Rasterizes the frame into a target. The frame stays, and can be rendered again.
    ///
    /// # Errors
    /// If a slice does not match the viewport's physical size. It is then untouched.
    pub fn render(&mut self, target: Target<'_>) -> Result<(), Error> {
        let size = self.viewport.physical_size();
        let (stride, length) = target.layout(size)?;
        let Target { buffer, tracking, .. } = target;
        match buffer {
            TargetBuffer::Argb(pixels) => {
                self.rasterize(&mut pixels[..length], stride, PixelFormat::OpaqueBgra, tracking);
            }
            TargetBuffer::Rgba(bytes) => {
                let bytes = &mut bytes[..length * 4];
                if let Ok(pixels) = bytemuck::try_cast_slice_mut(bytes) {
                    self.rasterize(pixels, stride, PixelFormat::OpaqueRgba, tracking);
                } else {
                    // Bytes that are not aligned to 4 cannot be cast to pixels.
                    let mut aligned = vec![0; length];
                    bytemuck::cast_slice_mut(&mut aligned).copy_from_slice(bytes);
                    self.rasterize(&mut aligned, stride, PixelFormat::OpaqueRgba, tracking);
                    bytes.copy_from_slice(bytemuck::cast_slice(&aligned));
                }
            }
            TargetBuffer::Image(image) => {
                self.rasterize(image.resized(size), stride, PixelFormat::Rgba, tracking);
            }
        }
        Ok(())
    }

    /// Rasterizes the frame into a new image, to save it or to draw it on another canvas.
    pub fn to_image(&mut self) -> Image {
        let mut image = Image::default();
        let size = self.viewport.physical_size();
        self.rasterize(image.resized(size), size.x as usize, PixelFormat::Rgba, None);
        image
    }

    fn rasterize(
        &mut self,
        pixels: &mut [u32],
        stride: usize,
        format: PixelFormat,
        tracking: Option<Tracking<'_>>,
    ) {
        self.layers.swap_with(&mut self.list);
        let Self { list, layers, rasterizer, viewport, .. } = self;
        let glyph_masks = self.text_context.glyph_masks();
        let glyph_cache_id = self.glyph_cache_id;
        let small = &mut layers.small[..layers.small_count];
        let small = without_empty_top(small);

        for (index, SmallLayer { layer, image, damage, .. }) in small.iter_mut().enumerate() {
            let job = RasterJob { list, layer, glyph_masks, format: layer_format(index) };
            let stale = if tracking.is_some() {
                damage.compare(job, glyph_cache_id, rasterizer, |_, _| {});
                Some(damage.stale_cells(1))
            } else {
                damage.reset();
                None
            };
            let pixels = image.resized(layer.size);
            rasterizer.run(job, Surface { pixels, stride: layer.size.x as usize, stale });
        }

        let stale = tracking.map(|Tracking { damage, age }| {
            let job = RasterJob { list, layer: &layers.full, glyph_masks, format };
            damage.compare(job, glyph_cache_id, rasterizer, |cell, hasher| {
                stride.hash(hasher);
                small.iter().for_each(|small| small.hash_under(cell, viewport, hasher));
            });
            damage.stale_cells(age)
        });
        let texture_count = list.textures.len();
        let layer = if small.is_empty() {
            &layers.full
        } else {
            let enlarged = small.iter().filter_map(|small| small.enlarged(viewport, list));
            layers.stacked.set_stacked(enlarged, &layers.full);
            &layers.stacked
        };
        rasterizer
            .run(RasterJob { list, layer, glyph_masks, format }, Surface { pixels, stride, stale });
        // If the list kept them, the small layers' images would be copied for the next render.
        list.textures.truncate(texture_count);
        self.layers.swap_with(&mut self.list);
    }

    /// Replaces each layer's commands with a picture of them, and lets go of the images that they
    /// draw.
    #[cold]
    pub(super) fn flatten(&mut self) {
        self.layers.swap_with(&mut self.list);
        let Self { list, layers, rasterizer, .. } = self;
        let glyph_masks = self.text_context.glyph_masks();
        let small = layers.small[..layers.small_count].iter_mut().map(|small| &mut small.layer);
        let mut all: Vec<_> =
            small.chain([&mut layers.full]).map(|layer| (layer, Image::default())).collect();
        for (index, (layer, image)) in all.iter_mut().enumerate() {
            let surface = Surface {
                pixels: image.resized(layer.size),
                stride: layer.size.x as usize,
                stale: None,
            };
            rasterizer
                .run(RasterJob { list, layer, glyph_masks, format: layer_format(index) }, surface);
        }
        list.clear_images();
        for (layer, image) in all {
            let (size, area, bars) = (layer.size, layer.content, layer.bars);
            layer.reset(size, area);
            layer.bars = bars;
            if area.width() * area.height() > 0 {
                let blit = Blit { corner: IVec2::ZERO, fraction: [0; 2], flip: BVec2::FALSE };
                let primitive = Primitive::Blit { paint: add_whole_image(list, &image), blit };
                layer.push_occluder(DrawCommand { area, primitive });
            }
        }
        self.layers.swap_with(&mut self.list);
        self.set_state(self.state);
        self.new_image_bytes = 0;
    }
}

/// Only the last small layer can be empty, and the first has the background.
fn without_empty_top(small: &mut [SmallLayer]) -> &mut [SmallLayer] {
    let is_empty = matches!(small, [_, .., top] if top.layer.is_blank());
    let count = small.len() - usize::from(is_empty);
    &mut small[..count]
}

/// The format of a layer's own image, by its index from the bottom.
fn layer_format(index: usize) -> PixelFormat {
    if index == 0 { PixelFormat::Rgba } else { PixelFormat::Overlay }
}

/// Returns the index of a paint that shows an image as it is.
fn add_whole_image(list: &mut DrawList, image: &Image) -> u32 {
    let texture = push_indexed(&mut list.textures, Arc::clone(image.texture()));
    let region = PixelRect::from_size(image.size());
    list.add_image_paint(ImagePaint { texture, region, tint: UNTINTED, blend: Blend::Normal })
}

impl SmallLayer {
    /// From a physical position to this layer's pixels.
    fn to_texel(&self, viewport: &Viewport) -> Affine2 {
        let origin = self.scroll.offset.as_vec2() - viewport.area().min();
        Affine2::from_scale(Vec2::splat(viewport.scale().recip()))
            * Affine2::from_translation(origin)
    }

    /// The command that draws it on the target, unless none of it shows.
    fn enlarged(&self, viewport: &Viewport, list: &mut DrawList) -> Option<DrawCommand> {
        let area = self.scroll.clip.unwrap_or(viewport.area());
        if area.width() * area.height() == 0 {
            return None;
        };
        let transform = ImageTransform {
            to_texel: self.to_texel(viewport),
            filter: Filter::Nearest,
            hard_edges: true,
        };
        let index = push_indexed(&mut list.image_transforms, transform);
        let paint = add_whole_image(list, &self.image);
        Some(DrawCommand { area, primitive: Primitive::TransformedImage { paint, index } })
    }

    /// Hashes what it shows in a cell of the target.
    fn hash_under(&self, cell: PixelRect, viewport: &Viewport, hasher: &mut impl Hasher) {
        let to_texel = self.to_texel(viewport);
        (to_texel.to_cols_array().map(f32::to_bits), self.scroll.clip).hash(hasher);
        let [min, max] = [cell.min(), cell.max()].map(|corner| to_texel.transform_point2(corner));
        if let Some(area) = self.layer.content.touched_by(min - 1.0, max + 1.0) {
            self.damage.hash_cells_in(area, hasher);
        }
    }
}
