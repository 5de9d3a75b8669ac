//! Drawing images.

use glam::{BVec2, DAffine2, DMat2, DVec2, IVec2, Mat2, Vec2, dvec2};

use super::state::State;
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

enum Mapping {
    Shift(Shift),
    Warp(Warp),
}

/// Images.
impl Canvas {
    /// Draws an `&Image` with its top left corner at a position, or a [`Sprite`] with its anchor
    /// there.
    #[inline]
    pub fn image<'a>(&mut self, sprite: impl Into<Sprite<'a>>, position: Vec2) {
        // Checked here, where most of a sprite's fields are usually constants.
        let sprite = sprite.into();
        if self.accepts("image", position.is_finite() && sprite.is_valid()) {
            self.draw_sprite(&sprite, position);
        }
    }

    fn draw_sprite(&mut self, sprite: &Sprite<'_>, position: Vec2) {
        let whole = Area::of_size(sprite.image.size());
        let region = match sprite.region {
            Some(region) => whole.centered_in(region.min(), region.max()),
            None => Some(whole).filter(|whole| whole.width() * whole.height() > 0),
        };
        let Some(region) = region else { return };
        let texels = (region.max() - region.min()).as_dvec2();
        let filter = sprite.filter.unwrap_or(match self.viewport.fit() {
            Fit::Sharp => Filter::Bilinear,
            Fit::PixelArt => Filter::Nearest,
        });

        let State { transform, clip, .. } = self.state;
        let mapped = if sprite.is_unchanged_in_shape() && transform.matrix2 == Mat2::IDENTITY {
            let corner = position.as_dvec2() - sprite.anchor.as_dvec2() * texels;
            shift(corner + transform.translation.as_dvec2(), sprite.flip, texels, filter, clip)
        } else {
            let to_pixel = self.state.precise_transform() * place(sprite, position, texels);
            shift_or_warp(to_pixel, texels, filter, clip)
        };
        let Some((area, mapping)) = mapped else { return };
        let placement = Placement {
            texture: self.list.hold(sprite.image.texture()),
            region,
            tint: sprite.tint.faded(sprite.opacity.clamp(0.0, 1.0) * self.state.opacity).to_pixel(),
            blend: sprite.blend,
        };
        let placement = self.list.place(placement);
        let shape = match mapping {
            Mapping::Shift(shift) => Shape::Shifted { placement, shift },
            Mapping::Warp(warp) => {
                Shape::Warped { placement, index: append(&mut self.list.warps, warp) }
            }
        };
        self.list.push(area, shape);
    }
}

/// The transform from the texels of a sprite's region to the caller's coordinates.
fn place(sprite: &Sprite<'_>, position: Vec2, texels: DVec2) -> DAffine2 {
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

fn shift_or_warp(
    to_pixel: DAffine2,
    texels: DVec2,
    filter: Filter,
    clip: Area,
) -> Option<(Area, Mapping)> {
    let DMat2 { x_axis: across, y_axis: down } = to_pixel.matrix2;
    let drift =
        (across.abs() - DVec2::X).abs() * texels.x + (down.abs() - DVec2::Y).abs() * texels.y;
    if drift.max_element() < COPY_TOLERANCE {
        let flip = BVec2::new(across.x < 0.0, down.y < 0.0);
        let corner = to_pixel.translation - DVec2::select(flip, texels, DVec2::ZERO);
        shift(corner, flip, texels, filter, clip)
    } else {
        warp(to_pixel, texels, filter, clip)
    }
}

#[inline(always)]
fn shift(
    corner: DVec2,
    flip: BVec2,
    texels: DVec2,
    filter: Filter,
    clip: Area,
) -> Option<(Area, Mapping)> {
    // In 256ths of a pixel, made positive so that a cast rounds the same way on both sides of 0.
    const BIAS: i32 = 1 << 16;
    let corner = corner.clamp(DVec2::splat((-BIAS).into()), DVec2::splat(BIAS.into()));
    let corner = corner + f64::from(BIAS);
    let fine = match filter {
        Filter::Nearest => (corner + f64::from(0.5 + TIE_BREAK)).as_ivec2() * 256,
        Filter::Bilinear => (corner * 256.0 + 0.5).as_ivec2(),
    };
    let (corner, fraction) = ((fine >> 8) - BIAS, fine & 0xff);
    let far_corner = corner + texels.as_ivec2() + fraction.min(IVec2::ONE);
    let area = clip.within(corner, far_corner)?;
    let fraction = [fraction.x as u8, fraction.y as u8];
    Some((area, Mapping::Shift(Shift { corner, fraction, flip })))
}

fn warp(
    mut to_pixel: DAffine2,
    texels: DVec2,
    filter: Filter,
    clip: Area,
) -> Option<(Area, Mapping)> {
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
    drawable
        .then(|| (area, Mapping::Warp(Warp { to_texel: to_pixel.inverse().as_affine2(), filter })))
}
