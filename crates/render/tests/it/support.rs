//! Pictures to test, and the references that they are compared with.

use evenstep_render::{Affine2, Blend, Canvas, Color, Image, Rect, Vec2, vec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) const RED: Color = Color::hex(0xff0000);
pub(crate) const GREEN: Color = Color::hex(0x00ff00);
pub(crate) const BLUE: Color = Color::hex(0x0000ff);

/// The size of a [`Backdrop`]: not a whole number of blocks wide, and more than one band high.
pub(crate) const WIDTH: u32 = 45;
pub(crate) const HEIGHT: u32 = 70;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(4);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Draws on black.
pub(crate) fn picture(width: u32, height: u32, draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut canvas = Canvas::new(width, height).unwrap();
    canvas.clear(Color::BLACK);
    draw(&mut canvas);
    canvas.to_image()
}

pub(crate) fn red_at(image: &Image, x: u32, y: u32) -> u8 {
    image.pixel(x, y).unwrap().to_rgba()[0]
}

/// Each pixel's centre, and its red from 0 to 1.
pub(crate) fn red_pixels(image: &Image) -> impl Iterator<Item = (Vec2, f32)> {
    let red = |(x, y)| (vec2(x as f32, y as f32) + 0.5, f32::from(red_at(image, x, y)) / 255.0);
    (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y))).map(red)
}

/// How many pixels' worth of red there is.
pub(crate) fn total_red(image: &Image) -> f32 {
    red_pixels(image).map(|(_, red)| red).sum()
}

/// The largest difference in any premultiplied channel.
pub(crate) fn max_difference(a: &Image, b: &Image) -> u8 {
    assert_eq!(a.size(), b.size());
    let (a, b) = (a.pixmap().unwrap(), b.pixmap().unwrap());
    a.data().iter().zip(b.data()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

/// The coverage of the pixel around `center`, from 16x16 samples. `distance` is the shape's signed
/// distance, which is negative inside.
pub(crate) fn supersampled(center: Vec2, distance: impl Fn(Vec2) -> f32) -> f32 {
    if distance(center).abs() > 0.75 {
        return f32::from(distance(center) < 0.0);
    }
    let point = |index: u32| center + (vec2((index % 16) as f32, (index / 16) as f32) - 7.5) / 16.0;
    (0..256).filter(|&index| distance(point(index)) < 0.0).count() as f32 / 256.0
}

/// Red, green, blue and alpha from 0 to 255, premultiplied and not rounded.
pub(crate) type ExactPixel = [f32; 4];

pub(crate) fn exact_pixel(color: Color, coverage: f32) -> ExactPixel {
    let [red, green, blue, _] = color.to_rgba();
    [red, green, blue, 255].map(|channel| f32::from(channel) * color.alpha() * coverage)
}

pub(crate) fn lerp(a: ExactPixel, b: ExactPixel, t: f32) -> ExactPixel {
    std::array::from_fn(|index| a[index] + (b[index] - a[index]) * t)
}

/// The background colour, the clip and the blend mode that one shape is drawn with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Backdrop {
    pub(crate) color: Color,
    pub(crate) clip: Rect,
    pub(crate) blend: Blend,
}

impl Backdrop {
    pub(crate) fn draw(self, draw: impl FnOnce(&mut Canvas)) -> Image {
        picture(WIDTH, HEIGHT, |canvas| {
            canvas.clear(self.color);
            canvas.clip(self.clip);
            draw(canvas);
        })
    }

    /// The largest difference between a picture and the exact result of blending `source` onto this
    /// backdrop. `source` is called with each pixel's centre, and returns `None` where either of
    /// two answers is right. Panics if a pixel outside the clip has changed.
    pub(crate) fn error(self, image: &Image, source: impl Fn(Vec2) -> Option<ExactPixel>) -> f32 {
        let dest = exact_pixel(self.color, 1.0).map(f32::round);
        let pixmap = image.pixmap().unwrap();
        let mut worst: f32 = 0.0;
        for (index, actual) in (0..).zip(pixmap.data().as_chunks::<4>().0) {
            let center = vec2((index % WIDTH) as f32, (index / WIDTH) as f32) + 0.5;
            if !self.clip.contains(center) {
                assert_eq!(actual.map(f32::from), dest, "drew outside the clip at {center}");
            } else if let Some(source) = source(center) {
                let dest_factor =
                    if self.blend == Blend::Add { 1.0 } else { 1.0 - source[3] / 255.0 };
                for channel in 0..4 {
                    let expected = (source[channel] + dest[channel] * dest_factor).min(255.0);
                    worst = worst.max((f32::from(actual[channel]) - expected).abs());
                }
            }
        }
        worst
    }
}

pub(crate) fn backdrop() -> impl Strategy<Value = Backdrop> {
    let partial = (-5..25, -5..45, 1..60, 1..80)
        .prop_map(|(x, y, w, h)| Rect::new(x as f32, y as f32, w as f32, h as f32));
    let clip = prop_oneof![partial, Just(Rect::new(0.0, 0.0, WIDTH as f32, HEIGHT as f32))];
    let blend = prop_oneof![2 => Just(Blend::Normal), 1 => Just(Blend::Add)];
    (color(), clip, blend).prop_map(|(color, clip, blend)| Backdrop { color, clip, blend })
}

pub(crate) fn color() -> impl Strategy<Value = Color> {
    let alpha = prop_oneof![Just(255), any::<u8>()];
    (any::<[u8; 3]>(), alpha)
        .prop_map(|([red, green, blue], alpha)| Color::rgba(red, green, blue, alpha))
}

/// A point on a backdrop, or a little off any of its edges.
pub(crate) fn point() -> impl Strategy<Value = Vec2> {
    (-8.0..WIDTH as f32 + 8.0, -8.0..HEIGHT as f32 + 8.0).prop_map(|(x, y)| vec2(x, y))
}

/// A translation to a [`point`], with or without a rotation.
pub(crate) fn transform() -> impl Strategy<Value = Affine2> {
    (prop_oneof![Just(0.0), -3.2f32..3.2], point())
        .prop_map(|(angle, offset)| Affine2::from_angle_translation(angle, offset))
}
