//! Random frames that use every kind of drawing call.

use std::time::Duration;

use evenstep_render::{
    Blend, Camera, Canvas, Color, FillRule, Filter, Fit, Gradient, Image, LineCap, LineJoin, Paint,
    PathBuilder, Rect, Sprite, Stroke, Tile, TileLayer, Tileset, UVec2, Vec2, Viewport, vec2,
};
use proptest::prelude::*;

use crate::support::color;

/// Wide enough for commands to be cut, and neither a whole number of cells nor of strips.
pub(crate) const SIZE: UVec2 = UVec2::new(341, 125);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Call {
    pub(crate) kind: u8,
    at: Vec2,
    size: Vec2,
    color: Color,
    options: u8,
}

/// Kinds from this one on change the canvas's state.
pub(crate) const FIRST_STATE_KIND: u8 = 16;

pub(crate) fn call() -> impl Strategy<Value = Call> {
    let number = |range: std::ops::Range<f32>| {
        prop_oneof![range.clone(), range.prop_map(|number| (number / 2.0).round())]
    };
    let at = (number(-60.0..340.0), number(-40.0..130.0));
    let size =
        prop_oneof![(number(1.0..70.0), number(1.0..70.0)), (200.0f32..400.0, 20.0f32..140.0)];
    (0..FIRST_STATE_KIND + 8, at, size, color(), any::<u8>()).prop_map(
        |(kind, at, size, color, options)| Call {
            kind,
            at: at.into(),
            size: size.into(),
            color,
            options,
        },
    )
}

impl Call {
    /// The same call with one thing changed.
    pub(crate) fn nudged(mut self, what: u8) -> Self {
        match what % 12 {
            8 => self.at.x += 0.3,
            9 => self.size.y += 0.3,
            10 => self.color = self.color.lerp(Color::WHITE, 0.5),
            11 => self.at.y += 50.0,
            bit => self.options ^= 1 << bit,
        }
        self
    }
}

pub(crate) fn viewport() -> impl Strategy<Value = Viewport> {
    let fits = [
        (341, 125, Fit::Sharp),
        (200, 80, Fit::Sharp),
        (110, 41, Fit::PixelArt),
        (170, 60, Fit::LowRes),
    ];
    prop::sample::select(fits.to_vec()).prop_map(|(width, height, fit)| {
        Viewport::new(width, height)
            .unwrap()
            .with_fit(fit)
            .with_physical_size(SIZE.x, SIZE.y)
            .unwrap()
    })
}

pub(crate) struct Art {
    /// An opaque image, and one with opaque, clear and translucent runs of many lengths.
    pub(crate) images: [Image; 2],
    tiles: TileLayer,
}

impl Art {
    pub(crate) fn new() -> Self {
        let pattern =
            |x: u32, y: u32| Color::hex((x * 7919 + y * 104_729).wrapping_mul(2_654_435_761));
        let ridge = |x: u32, y: u32| match (x + 2 * y + x * x / 900) % 260 {
            0..110 => pattern(x, y),
            110..114 => pattern(x, y).with_alpha(0.5),
            _ => Color::TRANSPARENT,
        };
        let images =
            [Image::from_fn(300, 70, pattern).unwrap(), Image::from_fn(300, 70, ridge).unwrap()];
        let tile = |x: u32, y: u32| {
            ((x + y) % 4 != 1).then(|| {
                Tile::new((x * 3 + y) % 10).with_flip_x(x % 2 == 1).with_flip_diagonal(y == 2)
            })
        };
        let tileset = Tileset::new(&images[1], UVec2::new(56, 30)).unwrap();
        Self { images, tiles: TileLayer::from_fn(tileset, 7, 4, tile).unwrap() }
    }

    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        &Call { kind, at, size, color, options }: &Call,
    ) {
        let option = |bit: u8| options & (1 << bit) != 0;
        let rect = Rect::from_corners(at, at + size);
        let blend = if option(0) && option(1) { Blend::Add } else { Blend::Normal };
        let gradient =
            Gradient::linear(at, at + size * vec2(option(3).into(), 1.0), color, Color::WHITE);
        let paint = if option(2) { Paint::gradient(gradient) } else { Paint::solid(color) }
            .with_blend(blend);
        let stroke = Stroke::new(size.y / 10.0, paint)
            .with_dash(9.0, if option(4) { 4.0 } else { 0.0 })
            .with_cap(if option(5) { LineCap::Round } else { LineCap::Butt })
            .with_join(if option(6) { LineJoin::Round } else { LineJoin::Miter });
        let points = [at, at + size, at + size * Vec2::X, at + size * vec2(0.2, 0.7)];
        let oval = PathBuilder::from_oval(
            evenstep_render::tiny_skia::Rect::from_xywh(at.x, at.y, size.x + 1.0, size.y + 1.0)
                .unwrap(),
        )
        .unwrap();
        let rule = if option(7) { FillRule::EvenOdd } else { FillRule::Winding };
        let sprite = Sprite::new(&self.images[usize::from(option(2))])
            .with_flip_x(option(3))
            .with_flip_y(option(4))
            .with_filter(if option(5) { Filter::Nearest } else { Filter::Bilinear })
            .with_tint(if option(6) && option(7) { color } else { Color::WHITE })
            .with_blend(blend);
        match kind {
            0 | 1 => canvas.rect(rect, paint),
            2 => canvas.circle(at, size.y, paint),
            3 => canvas.rounded_rect(rect, 9.0, paint),
            4 => canvas.polygon(points, paint),
            5 => canvas.polyline(points, stroke),
            6 => canvas.stroke_path(&oval, stroke),
            7 | 8 => canvas.image(sprite, at),
            9 => canvas.image(sprite.with_region(Rect::from_corners(size / 4.0, size * 1.5)), at),
            10 | 11 => canvas.image(sprite.with_size(size * 2.0), at - size / 2.0),
            12 => canvas.image(sprite.with_rotation(size.y), at),
            13 => canvas.tiles(&self.tiles, at, Duration::ZERO),
            14 => canvas.full_resolution(|canvas| canvas.stroke_circle(at, size.y, stroke)),
            #[cfg(feature = "text")]
            15 => canvas.text(options, at, evenstep_render::TextStyle::new(size.y, color)),
            16 => canvas.clip_path(&oval, rule),
            17 => canvas.scoped(|canvas| {
                canvas.clip(rect);
                canvas.clear(color);
            }),
            18 => canvas.set_hard_edges(option(0)),
            19 => canvas.scale(vec2(1.3, if option(0) { 1.3 } else { 0.8 })),
            20 => canvas.camera(
                Camera::new(canvas.size() / 2.0 + at / 16.0, canvas.size())
                    .with_smooth_scrolling(true),
            ),
            21 => canvas.clip(rect),
            _ => canvas.reset_state(),
        }
    }
}
