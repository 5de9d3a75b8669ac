//! Drawing images.

use glam::{BVec2, DAffine2, DMat2, DVec2, IVec2, Mat2, Vec2, dvec2};

use crate::area::{Area, Bounds, TIE_BREAK};
use crate::list::{Placement, Shape, Shift, Warp, append};
use crate::{Canvas, Filter, Fit, Sprite};

/// How far, in pixels, an image's far corner may be from where a plain copy would put it for the
/// copy to be used. It is less than the filter's finest step.
const COPY_TOLERANCE: f64 = 1.0 / 512.0;

/// An image thinner than this, in pixels, cannot change one.
const THINNEST: f64 = 1.0 / 512.0;

/// The most pixels that a texel may span and still be placed in single precision.
const LARGEST_TEXEL: f64 = 1e15;

/// Images.
impl Canvas {
    /// Draws an `&Image` with its top left corner at a position, or a [`Sprite`] with its anchor
    /// there.
    #[inline]
    pub fn image<'a>(&mut self, sprite: impl Into<Sprite<'a>>, position: Vec2) {
        // Checked here, where most of a sprite's fields are usually constants.
        let sprite = sprite.into();
        if self.accepts("image", position.is_finite() && sprite.is_valid()) {
            let filter = sprite.filter.unwrap_or(match self.viewport.fit() {
                Fit::Sharp => Filter::Bilinear,
                Fit::PixelArt => Filter::Nearest,
            });
            if sprite.is_unchanged_in_shape() && self.state.transform.matrix2 == Mat2::IDENTITY {
                self.copy_sprite(&sprite, position, filter);
            } else {
                self.transform_sprite(&sprite, position, filter);
            }
        }
    }

    /// Records a sprite that is only moved. They come by the thousand, and recording is not shared
    /// among threads, so this is kept short.
    #[inline]
    fn copy_sprite(&mut self, sprite: &Sprite<'_>, position: Vec2, filter: Filter) {
        let Some(region) = region_of(sprite) else { return };
        let corner = position.as_dvec2() - sprite.anchor.as_dvec2() * region.size().as_dvec2();
        let corner = corner + self.state.transform.translation.as_dvec2();
        self.push_shifted(sprite, region, corner, sprite.flip, filter);
    }

    fn transform_sprite(&mut self, sprite: &Sprite<'_>, position: Vec2, filter: Filter) {
        let Some(region) = region_of(sprite) else { return };
        let texels = region.size().as_dvec2();
        let to_pixel = self.state.precise_transform() * to_caller(sprite, position, texels);
        let DMat2 { x_axis: across, y_axis: down } = to_pixel.matrix2;
        let drift =
            (across.abs() - DVec2::X).abs() * texels.x + (down.abs() - DVec2::Y).abs() * texels.y;
        if drift.max_element() < COPY_TOLERANCE {
            let flip = BVec2::new(across.x < 0.0, down.y < 0.0);
            let corner = to_pixel.translation - DVec2::select(flip, texels, DVec2::ZERO);
            self.push_shifted(sprite, region, corner, flip, filter);
        } else if let Some((area, warp)) = warp(to_pixel, texels, filter, self.state.clip) {
            let (placement, index) =
                (self.place(sprite, region), append(&mut self.list.warps, warp));
            self.list.push(area, Shape::Warped { placement, index });
        }
    }

    #[inline(always)]
    fn push_shifted(
        &mut self,
        sprite: &Sprite<'_>,
        region: Area,
        corner: DVec2,
        flip: BVec2,
        filter: Filter,
    ) {
        let fine = match filter {
            Filter::Nearest => rounded(corner + f64::from(TIE_BREAK)) * 256,
            Filter::Bilinear => rounded(corner * 256.0),
        };
        let (corner, fraction) = (fine >> 8, fine & 0xff);
        let far_corner = corner + region.size() + fraction.min(IVec2::ONE);
        if let Some(area) = self.state.clip.within(corner, far_corner) {
            let shift = Shift { corner, fraction: [fraction.x as u8, fraction.y as u8], flip };
            let placement = self.place(sprite, region);
            self.list.push(area, Shape::Shifted { placement, shift });
        }
    }

    #[inline(always)]
    fn place(&mut self, sprite: &Sprite<'_>, region: Area) -> u32 {
        let placement = Placement {
            texture: self.list.hold(sprite.image.texture()),
            region,
            tint: sprite.tint.faded(sprite.opacity.clamp(0.0, 1.0) * self.state.opacity).to_pixel(),
            blend: sprite.blend,
        };
        self.list.place(placement)
    }
}

/// The texels that a sprite shows, if any.
#[inline(always)]
fn region_of(sprite: &Sprite<'_>) -> Option<Area> {
    let whole = Area::of_size(sprite.image.size());
    match sprite.region {
        Some(region) => whole.centered_in(region.min(), region.max()),
        None => Some(whole).filter(|whole| whole.width() * whole.height() > 0),
    }
}

/// The nearest whole numbers, or for huge ones some that are still far off any canvas.
#[inline(always)]
fn rounded(values: DVec2) -> IVec2 {
    /// Well over the longest side in 256ths of a pixel, and in range when multiplied by 256.
    const FARTHEST: f64 = 8_000_000.0;
    /// Adding this rounds a number and leaves it in the low bits, far faster than a cast.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let sums = values.clamp(DVec2::splat(-FARTHEST), DVec2::splat(FARTHEST)) + ROUNDER;
    IVec2::new(sums.x.to_bits() as i32, sums.y.to_bits() as i32)
}

/// The transform from the texels of a sprite's region to the caller's coordinates.
fn to_caller(sprite: &Sprite<'_>, position: Vec2, texels: DVec2) -> DAffine2 {
    let stretch = sprite.size.map_or(DVec2::ONE, |size| size.as_dvec2() / texels);
    let stretch = stretch * sprite.scale.as_dvec2();
    let step = DVec2::select(sprite.flip, -stretch, stretch);
    let first_corner = DVec2::select(sprite.flip, DVec2::ONE, DVec2::ZERO);
    let offset = (first_corner - sprite.anchor.as_dvec2()) * texels * stretch;
    let turn =
        if sprite.rotation == 0.0 { DVec2::X } else { DVec2::from_angle(sprite.rotation.into()) };
    let origin = position.as_dvec2() + turn.rotate(offset);
    DAffine2::from_cols(turn * step.x, turn.perp() * step.y, origin)
}

fn warp(mut to_pixel: DAffine2, texels: DVec2, filter: Filter, clip: Area) -> Option<(Area, Warp)> {
    let Bounds { min, max } = Bounds { min: DVec2::ZERO, max: texels }.transformed(to_pixel);
    let area = match filter {
        Filter::Nearest => clip.centered_in(min.as_vec2(), max.as_vec2()),
        Filter::Bilinear => clip.touched_by(min.as_vec2(), max.as_vec2()),
    }?;
    if filter == Filter::Nearest {
        // The borders between texels must fall the same way as those of the area.
        to_pixel.translation += f64::from(TIE_BREAK);
    }
    let DMat2 { x_axis: across, y_axis: down } = to_pixel.matrix2;
    let texel_size = across.perp_dot(down).abs() / dvec2(down.length(), across.length());
    let drawable = (texel_size * texels).cmpge(DVec2::splat(THINNEST)).all()
        && texel_size.max_element() < LARGEST_TEXEL;
    drawable.then(|| (area, Warp { to_texel: to_pixel.inverse().as_affine2(), filter }))
}
