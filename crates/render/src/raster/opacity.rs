//! Where an image is opaque and where it is clear: in its texels, and in the pixels it is drawn on.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::{Affine2, Vec2};

use super::bits::{Bits, WORD_BITS, mask};
use super::block::{LANES, array_at, load};
use super::input::RasterInput;
use super::level::with_simd;
use super::texture_axis::{FIXED_ONE, TextureAxis};
use crate::draw_list::{Blit, ImagePaint, ImageTransform, Primitive};
use crate::image::{OpacityWord, Texture};
use crate::pixel_rect::{PixelRect, cells};
use crate::{Blend, Filter};

/// An image that is shrunk more than this has too many texels under a pixel to look at them all.
const MAX_TEXELS_PER_PIXEL: f32 = 4.0;

/// A shorter run, in pixels, is blended like its neighbours, as a piece of its own would cost more.
const MIN_RUN: usize = 64;

/// The same in texels, for an enlarged image, whose short runs are cheap to draw.
const MIN_RUN_TEXELS: usize = 24;

/// Some columns of pixels in which an image shows.
#[derive(Clone)]
pub(super) struct Span {
    pub(super) columns: Range<usize>,
    /// Whether it replaces all of them, whatever is under it.
    pub(super) is_opaque: bool,
}

/// A thread's working memory.
#[derive(Default)]
pub(super) struct OpacityBuffers {
    opaque: Bits,
    clear: Bits,
    /// Columns of pixels that are all opaque (true) or all clear.
    runs: Vec<(Range<usize>, bool)>,
}

/// An axis-aligned image, as it lies on the pixels.
pub(super) struct Placement<'a> {
    words: &'a [OpacityWord],
    row_words: usize,
    region: PixelRect,
    axes: [Footprint; 2],
    /// The columns of pixels, and the columns of the texture that they sample.
    columns: Range<usize>,
    texels: Range<usize>,
    /// The columns in which it is opaque if its texels are.
    solid_columns: Range<usize>,
}

impl<'a> Placement<'a> {
    /// `None` for any other command.
    #[inline]
    pub(super) fn new(
        primitive: &Primitive,
        area: PixelRect,
        input: &RasterInput<'a>,
    ) -> Option<Self> {
        let list = input.list;
        let (paint, transform) = match *primitive {
            Primitive::Blit { paint, blit } => {
                let paint = &list.image_paints[paint as usize];
                (paint, blit_transform(blit, paint))
            }
            Primitive::TransformedImage { paint, index } => {
                (&list.image_paints[paint as usize], list.image_transforms[index as usize])
            }
            _ => return None,
        };
        let shrinkage = transform.to_texel.matrix2.diagonal().abs().max_element();
        if !transform.is_axis_aligned() || shrinkage > MAX_TEXELS_PER_PIXEL {
            return None;
        }
        let texture = &*list.textures[paint.texture as usize];
        let [u, v] = TextureAxis::both(paint, &transform);
        let filter = transform.filter;
        let axes = [
            Footprint { axis: u, step: u.step.x, filter },
            Footprint { axis: v, step: v.step.y, filter },
        ];
        let can_hide = paint.blend == Blend::Normal && paint.tint >> 24 == 0xff;
        let columns = area.columns();
        let solid_columns = trim(columns.clone(), |x| axes[0].covers(x));
        Some(Self {
            words: texture
                .opacity(|words| with_simd!(input.level, simd => classify(simd, texture, words))),
            row_words: (texture.size().x as usize).div_ceil(WORD_BITS),
            region: paint.region,
            axes,
            texels: shift(axes[0].texels(columns.clone()), paint.region.left.into()),
            columns,
            solid_columns: if can_hide { solid_columns } else { 0..0 },
        })
    }

    /// What all the texels of a word's columns have in common, under some rows of pixels.
    #[inline]
    fn common(&self, word: usize, texel_rows: Range<usize>) -> OpacityWord {
        texel_rows
            .fold(OpacityWord::ALL, |common, row| common & self.words[row * self.row_words + word])
    }

    #[inline]
    fn texel_rows(&self, rows: Range<usize>) -> Range<usize> {
        shift(self.axes[1].texels(rows), self.region.top.into())
    }

    /// The pixels that it replaces in some rows, if all its texels there are opaque.
    #[inline]
    pub(super) fn opaque_interior(&self, rows: Range<usize>) -> Option<PixelRect> {
        let texel_rows = self.texel_rows(rows.clone());
        let is_opaque = cells(self.texels.clone(), WORD_BITS).all(|word| {
            !self.common(word, texel_rows.clone()).opaque & mask(word, &self.texels) == 0
        });
        is_opaque.then(|| {
            PixelRect::from_ranges(
                self.solid_columns.clone(),
                trim(rows, |y| self.axes[1].covers(y)),
            )
        })
    }

    /// Adds the spans in which it shows in some rows of pixels, from left to right.
    #[inline]
    pub(super) fn add_spans(
        &self,
        rows: Range<usize>,
        buffers: &mut OpacityBuffers,
        spans: &mut Vec<Span>,
    ) {
        let OpacityBuffers { opaque, clear, runs } = buffers;
        let texel_rows = self.texel_rows(rows.clone());
        let words = cells(self.texels.clone(), WORD_BITS);
        opaque.words.clear();
        clear.words.clear();
        for word in words.clone() {
            let common = self.common(word, texel_rows.clone());
            opaque.words.push(common.opaque);
            clear.words.push(common.clear);
        }

        runs.clear();
        let first_bit = words.start * WORD_BITS;
        let bits = self.texels.start - first_bit..self.texels.end - first_bit;
        let covers_rows = self.axes[1].covers(rows.start) && self.axes[1].covers(rows.end - 1);
        let solid_columns = if covers_rows { self.solid_columns.clone() } else { 0..0 };
        let min_texels =
            MIN_RUN_TEXELS.max((MIN_RUN as f32 * self.axes[0].texels_per_pixel()) as usize);
        for (class, limit, is_opaque) in
            [(opaque, solid_columns, true), (clear, self.columns.clone(), false)]
        {
            for run in class.runs(true, bits.clone()) {
                if run == bits {
                    runs.push((limit.clone(), is_opaque));
                } else if run.len() >= min_texels {
                    let left = usize::from(self.region.left);
                    let texels = run.start + first_bit - left..run.end + first_bit - left;
                    runs.push((self.axes[0].pixels_within(texels, limit.clone()), is_opaque));
                }
            }
        }
        runs.retain(|(columns, _)| !columns.is_empty());
        runs.sort_unstable_by_key(|(columns, _)| columns.start);

        let mut next = self.columns.start;
        for (columns, is_opaque) in runs.drain(..) {
            if next < columns.start {
                spans.push(Span { columns: next..columns.start, is_opaque: false });
            }
            next = columns.end;
            if is_opaque {
                spans.push(Span { columns, is_opaque });
            }
        }
        if next < self.columns.end {
            spans.push(Span { columns: next..self.columns.end, is_opaque: false });
        }
    }
}

/// Which texels the pixels along one axis sample. It computes just what the samplers do, so that it
/// agrees with them to the last bit.
#[derive(Clone, Copy)]
struct Footprint {
    axis: TextureAxis,
    step: f32,
    filter: Filter,
}

impl Footprint {
    #[inline]
    fn position(self, pixel: usize) -> f32 {
        (pixel as i32 as f32 + 0.5) * self.step + self.axis.row_start(0.0)
    }

    #[inline]
    fn texels_per_pixel(self) -> f32 {
        self.step.abs() / FIXED_ONE
    }

    /// Whether a pixel is wholly within the image's edges.
    #[inline]
    fn covers(self, pixel: usize) -> bool {
        self.filter == Filter::Nearest || self.axis.is_fully_covered(self.position(pixel))
    }

    #[inline]
    fn texels_at(self, pixel: usize) -> Range<usize> {
        self.axis.texels_at(self.position(pixel), self.filter)
    }

    /// The texels of the region that have any weight in some pixels.
    #[inline]
    fn texels(self, pixels: Range<usize>) -> Range<usize> {
        let (a, b) = (self.texels_at(pixels.start), self.texels_at(pixels.end - 1));
        a.start.min(b.start)..a.end.max(b.end)
    }

    /// The pixels within `limit` that sample only these texels.
    #[inline]
    fn pixels_within(self, texels: Range<usize>, limit: Range<usize>) -> Range<usize> {
        let pixel_at = |edge: usize| {
            let position = (edge as i32 as f32 - 0.5) * FIXED_ONE;
            ((position - self.axis.row_start(0.0)) / self.step) as i32
        };
        let (a, b) = (pixel_at(texels.start), pixel_at(texels.end));
        let clamp = |pixel: i32| (pixel.max(0) as usize).min(limit.end).max(limit.start);
        trim(clamp(a.min(b))..clamp(a.max(b).saturating_add(1)), |pixel| {
            let sampled = self.texels_at(pixel);
            texels.start <= sampled.start && sampled.end <= texels.end
        })
    }
}

/// Shortens a range from both ends, until they pass a test.
#[inline]
fn trim(mut range: Range<usize>, passes: impl Fn(usize) -> bool) -> Range<usize> {
    while !range.is_empty() && !passes(range.start) {
        range.start += 1;
    }
    while !range.is_empty() && !passes(range.end - 1) {
        range.end -= 1;
    }
    range
}

#[inline]
fn shift(range: Range<usize>, by: usize) -> Range<usize> {
    range.start + by..range.end + by
}

/// The transform that samples the same texels as a blit. All its numbers are exact.
#[inline]
fn blit_transform(blit: Blit, paint: &ImagePaint) -> ImageTransform {
    let corner =
        blit.corner.as_vec2() + Vec2::new(blit.fraction[0].into(), blit.fraction[1].into()) / 256.0;
    let step = Vec2::select(blit.flip, Vec2::NEG_ONE, Vec2::ONE);
    let origin = Vec2::select(blit.flip, paint.region.size().as_vec2() + corner, -corner);
    let to_texel = Affine2::from_cols(Vec2::X * step.x, Vec2::Y * step.y, origin);
    ImageTransform { to_texel, filter: Filter::Bilinear, hard_edges: false }
}

/// Fills in a texture's [opacity](Texture::opacity).
#[simd]
fn classify<S: Simd>(simd: S, texture: &Texture, words: &mut Vec<OpacityWord>) {
    let [width, height] = texture.size().to_array().map(|side| side as usize);
    words.clear();
    words.reserve_exact(width.div_ceil(WORD_BITS) * height);
    for y in 0..height {
        let row = &texture.padded()[texture.index(0, y as i32)..];
        for left in (0..width).step_by(WORD_BITS) {
            let (mut opaque, mut clear) = (0, 0);
            for x in (0..WORD_BITS.min(width - left)).step_by(LANES) {
                let texels = load(simd, array_at(row, left + x));
                opaque |= (texels >> 24).simd_eq(0xff).to_bitmask() << x;
                clear |= texels.simd_eq(0).to_bitmask() << x;
            }
            words.push(OpacityWord { opaque, clear });
        }
    }
}
