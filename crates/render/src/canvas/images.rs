//! Drawing images.

use std::sync::Arc;

use glam::{BVec2, DAffine2, DMat2, DVec2, IVec2, Mat2, Vec2, dvec2};

use super::state::{DrawState, snap};
use crate::bounds::Bounds;
use crate::draw_list::{Blit, DrawCommand, ImagePaint, ImageTransform, Primitive, push_indexed};
use crate::image::Texture;
use crate::pixel_rect::{PixelRect, TIE_BREAK};
use crate::{Canvas, Filter, Sprite};

/// A frame keeps the pixels of every image as they were when it was drawn. Once it has this many
/// bytes of them that are new, as when an image is changed and drawn over and over, it is rasterized
/// so far and lets them go.
const MAX_NEW_IMAGE_BYTES: usize = 64 << 20;

/// An image is blitted if that puts its far corner within this many pixels of the right place. It
/// is less than the filter's finest step.
const BLIT_TOLERANCE: f64 = 1.0 / 512.0;

/// An image thinner than this, in pixels, cannot change a pixel.
const MIN_THICKNESS: f64 = 1.0 / 512.0;

/// The most pixels that a texel may span and still be placed in single precision.
const MAX_TEXEL_SIZE: f64 = 1e15;

/// Images.
impl Canvas {
    /// Draws an `&Image` with its top left corner at a position, or a [`Sprite`] with its anchor
    /// there.
    #[inline]
    pub fn image<'a>(&mut self, sprite: impl Into<Sprite<'a>>, position: Vec2) {
        // This is inlined into the caller, where most of a sprite's fields are usually constant and
        // these checks fold away.
        let sprite = sprite.into();
        if self.accepts("image", position.is_finite() && sprite.is_valid()) {
            let filter = sprite.filter.unwrap_or(self.viewport.fit().default_filter());
            if sprite.is_translation_only() && self.state.transform.matrix2 == Mat2::IDENTITY {
                self.blit_sprite(&sprite, position, filter);
            } else {
                self.transform_sprite(&sprite, position, filter);
            }
        }
    }

    /// Records a sprite that is only translated. They come by the thousand, and recording runs on
    /// one thread, so this is kept short.
    #[inline]
    fn blit_sprite(&mut self, sprite: &Sprite<'_>, position: Vec2, filter: Filter) {
        let Some(region) = region_of(sprite) else { return };
        let (position, anchor) =
            (position.as_dvec2(), sprite.anchor.as_dvec2() * region.size().as_dvec2());
        let corner =
            if self.state.snaps { snap(position) - snap(anchor) } else { position - anchor };
        self.push_blit(sprite, region, corner + self.state.translation, sprite.flip, filter);
    }

    fn transform_sprite(&mut self, sprite: &Sprite<'_>, position: Vec2, filter: Filter) {
        let Some(region) = region_of(sprite) else { return };
        let texels = region.size().as_dvec2();
        let to_pixel = texel_to_pixel(sprite, position, texels, &self.state);
        let DMat2 { x_axis, y_axis } = to_pixel.matrix2;
        let error =
            (x_axis.abs() - DVec2::X).abs() * texels.x + (y_axis.abs() - DVec2::Y).abs() * texels.y;
        if error.max_element() < BLIT_TOLERANCE {
            let flip = BVec2::new(x_axis.x < 0.0, y_axis.y < 0.0);
            let corner = to_pixel.translation - DVec2::select(flip, texels, DVec2::ZERO);
            self.push_blit(sprite, region, corner, flip, filter);
        } else if let Some((area, transform)) =
            image_transform(to_pixel, texels, filter, &self.state)
        {
            self.push_transformed(sprite, region, area, transform);
        }
    }

    #[inline]
    pub(super) fn push_transformed(
        &mut self,
        sprite: &Sprite<'_>,
        region: PixelRect,
        area: PixelRect,
        transform: ImageTransform,
    ) {
        let paint = self.sprite_paint(sprite, region);
        let index = push_indexed(&mut self.list.image_transforms, transform);
        let command = DrawCommand { area, primitive: Primitive::TransformedImage { paint, index } };
        if transform.is_axis_aligned() {
            self.list.layer.push_occluder(command);
        } else {
            self.list.layer.push(command);
        }
    }

    #[inline(always)]
    pub(super) fn push_blit(
        &mut self,
        sprite: &Sprite<'_>,
        region: PixelRect,
        corner: DVec2,
        flip: BVec2,
        filter: Filter,
    ) {
        // The corner in 24.8 fixed point.
        let fixed = match filter {
            Filter::Nearest => round_to_int(corner + self.state.tie_break) * 256,
            Filter::Bilinear => round_to_int(corner * 256.0),
        };
        let (corner, fraction) = (fixed >> 8, fixed & 0xff);
        let far_corner = corner + region.size() + fraction.min(IVec2::ONE);
        if let Some(area) = self.state.clip.intersect(corner, far_corner) {
            let blit = Blit { corner, fraction: [fraction.x as u8, fraction.y as u8], flip };
            let paint = self.sprite_paint(sprite, region);
            self.list
                .layer
                .push_occluder(DrawCommand { area, primitive: Primitive::Blit { paint, blit } });
        }
    }

    #[inline(always)]
    fn sprite_paint(&mut self, sprite: &Sprite<'_>, region: PixelRect) -> u32 {
        // Consecutive sprites from one atlas share an entry.
        let texture = sprite.image.texture();
        if !self.list.textures.last().is_some_and(|last| Arc::ptr_eq(last, texture)) {
            self.add_texture(texture);
        }
        let paint = ImagePaint {
            texture: self.list.textures.len() as u32 - 1,
            region,
            tint: sprite
                .tint
                .faded(sprite.opacity.clamp(0.0, 1.0) * self.state.opacity)
                .to_premultiplied(),
            blend: sprite.blend,
        };
        self.list.add_image_paint(paint)
    }

    /// Keeps a texture alive for this frame.
    fn add_texture(&mut self, texture: &Arc<Texture>) {
        if Some(texture.version()) > self.latest_version {
            self.latest_version = Some(texture.version());
            if self.new_image_bytes > MAX_NEW_IMAGE_BYTES {
                self.flatten();
            }
            self.new_image_bytes += size_of_val(texture.padded());
        }
        self.list.textures.push(Arc::clone(texture));
    }
}

/// The texels that a sprite shows, if any.
#[inline(always)]
fn region_of(sprite: &Sprite<'_>) -> Option<PixelRect> {
    let whole = PixelRect::from_size(sprite.image.size());
    match sprite.region {
        Some(region) => whole.with_centers_in(region.min(), region.max()),
        None => Some(whole).filter(|whole| whole.width() * whole.height() > 0),
    }
}

/// Rounds to the nearest integers. Huge values are clamped, and stay far off any canvas.
#[inline(always)]
fn round_to_int(values: DVec2) -> IVec2 {
    /// Well over the longest side in 256ths of a pixel, and still an `i32` when multiplied by 256.
    const LIMIT: f64 = 8_000_000.0;
    /// Adding 1.5 * 2^52 rounds a float to an integer and leaves that in its low bits. It is far
    /// faster than a cast.
    const ROUNDING_BIAS: f64 = (3u64 << 51) as f64;
    let sums = values.clamp(DVec2::splat(-LIMIT), DVec2::splat(LIMIT)) + ROUNDING_BIAS;
    IVec2::new(sums.x.to_bits() as i32, sums.y.to_bits() as i32)
}

/// The transform from the texels of a sprite's region to pixels.
fn texel_to_pixel(
    sprite: &Sprite<'_>,
    position: Vec2,
    texels: DVec2,
    state: &DrawState,
) -> DAffine2 {
    let scale = sprite.size.map_or(DVec2::ONE, |size| size.as_dvec2() / texels);
    let scale = scale * sprite.scale.as_dvec2();
    let step = DVec2::select(sprite.flip, -scale, scale);
    let first_corner = DVec2::select(sprite.flip, DVec2::ONE, DVec2::ZERO);
    let offset = (first_corner - sprite.anchor.as_dvec2()) * texels * scale;
    let rotation =
        if sprite.rotation == 0.0 { DVec2::X } else { DVec2::from_angle(sprite.rotation.into()) };
    let DAffine2 { matrix2, translation } = state.transform_f64();
    let offset = if sprite.rotation == 0.0 {
        state.offset_in_pixels(offset)
    } else {
        matrix2 * rotation.rotate(offset)
    };
    DAffine2 {
        matrix2: matrix2 * DMat2::from_cols(rotation * step.x, rotation.perp() * step.y),
        translation: translation + state.offset_in_pixels(position.as_dvec2()) + offset,
    }
}

/// The pixels that a transformed image may cover, and the mapping from them to its texels. It is
/// `None` if the image is clipped away, too thin to see, or too large for single precision.
pub(super) fn image_transform(
    mut to_pixel: DAffine2,
    texels: DVec2,
    filter: Filter,
    &DrawState { clip, tie_break, .. }: &DrawState,
) -> Option<(PixelRect, ImageTransform)> {
    if filter == Filter::Nearest {
        // The area gets the usual bias as it is rounded.
        to_pixel.translation += tie_break - f64::from(TIE_BREAK);
    }
    let Bounds { min, max } = Bounds { min: DVec2::ZERO, max: texels }.transformed(to_pixel);
    let area = match filter {
        Filter::Nearest => clip.with_centers_in(min.as_vec2(), max.as_vec2()),
        Filter::Bilinear => clip.touched_by(min.as_vec2(), max.as_vec2()),
    }?;
    if filter == Filter::Nearest {
        // Edges between texels need the same bias as the edges of the area.
        to_pixel.translation += f64::from(TIE_BREAK);
    }
    let DMat2 { x_axis, y_axis } = to_pixel.matrix2;
    let texel_size = x_axis.perp_dot(y_axis).abs() / dvec2(y_axis.length(), x_axis.length());
    let drawable = (texel_size * texels).cmpge(DVec2::splat(MIN_THICKNESS)).all()
        && texel_size.max_element() < MAX_TEXEL_SIZE;
    drawable.then(|| {
        (
            area,
            ImageTransform { to_texel: to_pixel.inverse().as_affine2(), filter, hard_edges: false },
        )
    })
}
