//! Hashes of everything that a command's pixels depend on. An index into a table differs from frame
//! to frame, so the entry is hashed in its place.
//!
//! Every struct is taken apart field by field, so that a new field cannot be forgotten here.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::{FixedState, FoldHasher};

use crate::bounds::Bounds;
use crate::draw_list::{
    BoxExtent, DrawCommand, DrawList, GradientInterval, ImagePaint, ImageTransform, PathShape,
    PathStyle, Primitive, ResolvedGradient, ResolvedPaint, RoundedBox, SolidPaint, StrokeMethod,
    StrokeStyle,
};
use crate::outline::{DashPattern, Pen};

pub(crate) type CellHasher = FoldHasher<'static>;

#[inline(always)]
pub(super) fn hash_with(write: impl FnOnce(&mut CellHasher)) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    write(&mut hasher);
    hasher.finish()
}

pub(super) struct Fingerprints<'a> {
    list: &'a DrawList,
    glyph_cache_id: u64,
    /// A path is hashed once, however many bands it crosses.
    paths: &'a [u64],
}

impl<'a> Fingerprints<'a> {
    pub(super) fn new(list: &'a DrawList, glyph_cache_id: u64, paths: &'a mut Vec<u64>) -> Self {
        paths.clear();
        paths.extend(
            list.paths.iter().map(|path| hash_with(|hasher| hash_path(path, list, hasher))),
        );
        Self { list, glyph_cache_id, paths }
    }

    #[inline]
    pub(super) fn of(&self, &DrawCommand { area, primitive }: &DrawCommand) -> u64 {
        hash_with(|hasher| {
            area.hash(hasher);
            // A byte for the kind leaves the commonest commands few enough bits for two rounds.
            let mut kind = |kind: u8| kind.hash(hasher);
            match primitive {
                Primitive::Clear(pixel) => {
                    kind(0);
                    pixel.hash(hasher);
                }
                Primitive::Circle { center, radius, solid } => {
                    kind(1);
                    hash_solid(solid, hasher);
                    hash_floats([center.x, center.y, radius], hasher);
                }
                Primitive::Rect { min, max, paint } => {
                    kind(2);
                    self.hash_paint(paint, hasher);
                    hash_floats([min.x, min.y, max.x, max.y], hasher);
                }
                Primitive::RoundedBox { index, paint } => {
                    kind(3);
                    self.hash_paint(paint, hasher);
                    hash_box(&self.list.rounded_boxes[index as usize], hasher);
                }
                Primitive::Path { index, paint } => {
                    kind(4);
                    self.hash_paint(paint, hasher);
                    self.paths[index as usize].hash(hasher);
                }
                Primitive::BeginClip { path } => {
                    kind(5);
                    self.paths[path as usize].hash(hasher);
                }
                Primitive::EndClip => kind(6),
                Primitive::Blit { paint, blit } => {
                    kind(7);
                    self.hash_image(paint, hasher);
                    blit.hash(hasher);
                }
                Primitive::TransformedImage { paint, index } => {
                    kind(8);
                    self.hash_image(paint, hasher);
                    let ImageTransform { to_texel, filter, hard_edges } =
                        self.list.image_transforms[index as usize];
                    (filter, hard_edges).hash(hasher);
                    hash_floats(to_texel.to_cols_array(), hasher);
                }
                Primitive::Glyph { start, stride, solid } => {
                    kind(9);
                    hash_solid(solid, hasher);
                    (self.glyph_cache_id, start, stride).hash(hasher);
                }
            }
        })
    }

    #[inline(always)]
    fn hash_paint(&self, paint: ResolvedPaint, hasher: &mut CellHasher) {
        match paint {
            ResolvedPaint::Solid(solid) => hash_solid(solid, hasher),
            ResolvedPaint::Gradient { index } => {
                hash_with(|hasher| hash_gradient(&self.list.gradients[index as usize], hasher))
                    .hash(hasher);
            }
        }
    }

    #[inline(always)]
    fn hash_image(&self, paint: u32, hasher: &mut CellHasher) {
        let ImagePaint { texture, region, tint, blend } = self.list.image_paints[paint as usize];
        (blend as u8, tint, self.list.textures[texture as usize].version(), region).hash(hasher);
    }
}

#[inline(always)]
fn hash_solid(SolidPaint { color, blend }: SolidPaint, hasher: &mut CellHasher) {
    (blend as u8, u32::from_le_bytes(color.to_rgba())).hash(hasher);
}

#[inline(always)]
fn hash_floats<const N: usize>(numbers: [f32; N], hasher: &mut CellHasher) {
    numbers.into_iter().for_each(|number| hasher.write_u32(number.to_bits()));
}

fn hash_doubles(numbers: &[f64], hasher: &mut CellHasher) {
    numbers.iter().for_each(|number| hasher.write_u64(number.to_bits()));
}

fn hash_gradient(gradient: &ResolvedGradient, hasher: &mut CellHasher) {
    let ResolvedGradient { to_offset, radial, first_color, intervals, interval_count, blend } =
        gradient;
    (radial, first_color, interval_count, blend).hash(hasher);
    hash_floats(to_offset.to_cols_array(), hasher);
    for &GradientInterval { start, inverse_length, color } in &intervals[..*interval_count] {
        color.hash(hasher);
        hash_floats([start, inverse_length], hasher);
    }
}

fn hash_box(&RoundedBox { center, axis, outer, hole }: &RoundedBox, hasher: &mut CellHasher) {
    hole.is_some().hash(hasher);
    hash_floats([center.x, center.y, axis.x, axis.y], hasher);
    for BoxExtent { half_size, radius } in [outer].into_iter().chain(hole) {
        hash_floats([half_size.x, half_size.y, radius], hasher);
    }
}

fn hash_path(path: &PathShape, list: &DrawList, hasher: &mut CellHasher) {
    let PathShape { outline, area, style, hard_edges } = path;
    (area, hard_edges, std::mem::discriminant(style)).hash(hasher);
    match *style {
        PathStyle::Fill(rule) => (rule as u8).hash(hasher),
        PathStyle::Stroke(StrokeStyle { pen, dashes, view: Bounds { min, max }, method }) => {
            let Pen { radius, cap, join } = pen;
            (cap as u8, join as u8, dashes.is_some(), std::mem::discriminant(&method)).hash(hasher);
            hash_doubles(&[radius, min.x, min.y, max.x, max.y], hasher);
            if let Some(DashPattern { dash, gap, offset }) = dashes {
                hash_doubles(&[dash, gap, offset], hasher);
            }
            match method {
                StrokeMethod::Skewed(to_pixel) | StrokeMethod::Hairline(to_pixel) => {
                    hash_doubles(&to_pixel.to_cols_array(), hasher);
                }
                StrokeMethod::Union | StrokeMethod::Outline | StrokeMethod::Pixels => {}
            }
        }
    }
    list.outlines.get(outline).hash(hasher);
}
