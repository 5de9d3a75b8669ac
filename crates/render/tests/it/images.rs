//! Images against an exact sampler.

use evenstep_render::{Affine2, Canvas, Color, Filter, Image, Rect, Sprite, Target, Vec2, vec2};
use proptest::prelude::*;

use crate::support::*;

/// The error from rounding in two filter passes, the edge, the tint and the blend, out of 255.
const ROUNDING_TOLERANCE: f32 = 4.0;

fn noise() -> Image {
    let pixel = |x: u32, y: u32| {
        let [red, green, blue, alpha] =
            (x * 31 + y * 1009 + 7).pow(2).wrapping_mul(0x9e37_79b1).to_be_bytes();
        Color::rgba(red, green, blue, if y % 5 < 3 { 255 } else { alpha })
    };
    Image::from_fn(30, 50, pixel).unwrap()
}

/// The exact sample of a region at a position in texels, where a texel spans `scale` pixels. It is
/// `None` where the nearest filter could pick either of two texels.
fn sample(
    image: &Image,
    region: Rect,
    at: Vec2,
    scale: Vec2,
    filter: Filter,
) -> Option<ExactPixel> {
    let texel = |at: Vec2| {
        let at = region.min() + at.clamp(Vec2::ZERO, region.size() - 1.0);
        let pixel = image.pixmap().unwrap().pixel(at.x as u32, at.y as u32).unwrap();
        [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()].map(f32::from)
    };
    let inset = at.min(region.size() - at) * scale;
    if inset.min_element() < -0.5 {
        return Some([0.0; 4]);
    }
    if filter == Filter::Nearest {
        let is_unambiguous = ((at - at.round()).abs() * scale).min_element() > 2e-3;
        return is_unambiguous
            .then(|| if inset.min_element() > 0.0 { texel(at) } else { [0.0; 4] });
    }
    let coverage = (inset + 0.5).clamp(Vec2::ZERO, (region.size() * scale).min(Vec2::ONE));
    let (corner, fraction) = ((at - 0.5).floor(), (at - 0.5).fract_gl());
    let row = |corner| lerp(texel(corner), texel(corner + Vec2::X), fraction.x);
    Some(lerp(
        [0.0; 4],
        lerp(row(corner), row(corner + Vec2::Y), fraction.y),
        coverage.element_product(),
    ))
}

fn region() -> impl Strategy<Value = Rect> {
    let part = (0..29u8, 0..49u8, 1..30u8, 1..50u8).prop_map(|(x, y, w, h)| {
        Rect::new(x.into(), y.into(), w.min(30 - x).into(), h.min(50 - y).into())
    });
    prop_oneof![2 => part, 1 => Just(Rect::new(0.0, 0.0, 30.0, 50.0))]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_sprite_is_sampled_exactly(
        (backdrop, region) in (backdrop(), region()),
        position in prop_oneof![point(), point().prop_map(Vec2::round)],
        (scale, angle) in prop_oneof![
            Just(([1.0f32; 2], 0.0f32)),
            (prop::array::uniform2(0.3f32..5.0), Just(0.0)),
            (prop::array::uniform2(0.3f32..5.0), -3.2f32..3.2),
        ],
        (flip_x, flip_y, smooth) in any::<(bool, bool, bool)>(),
        tint in prop_oneof![Just(Color::WHITE), color()],
    ) {
        let atlas = noise();
        let scale = Vec2::from(scale);
        let filter = if smooth { Filter::Bilinear } else { Filter::Nearest };
        let sprite = Sprite::new(&atlas).with_region(region).with_anchor(Vec2::splat(0.5)).with_scale(scale);
        let sprite = sprite.with_rotation(angle).with_flip_x(flip_x).with_flip_y(flip_y);
        let sprite = sprite.with_filter(filter).with_tint(tint).with_blend(backdrop.blend);
        let image = backdrop.draw(|canvas| canvas.image(sprite, position));

        let mirror = vec2(if flip_x { -1.0 } else { 1.0 }, if flip_y { -1.0 } else { 1.0 });
        let inverse = Affine2::from_scale_angle_translation(scale * mirror, angle, position).inverse();
        let error = backdrop.error(&image, |pixel| {
            let at = inverse.transform_point2(pixel) + region.size() / 2.0;
            let texel = sample(&atlas, region, at, scale, filter)?;
            let tint = exact_pixel(tint, 1.0);
            Some(std::array::from_fn(|channel| texel[channel] * tint[channel] / 255.0))
        });
        prop_assert!(error <= ROUNDING_TOLERANCE, "off by {error}");
    }

    #[test]
    fn a_bilinear_sprite_takes_no_colour_from_its_neighbours(
        transform in transform(),
        scale in prop_oneof![Just(1.0), 0.3f32..6.0],
    ) {
        let cell = Rect::new(4.0, 4.0, 9.0, 9.0);
        let color = |x, y| if cell.contains(vec2(x as f32, y as f32)) { GREEN } else { RED };
        let atlas = Image::from_fn(20, 20, color).unwrap();
        let image = picture(WIDTH, HEIGHT, |canvas| {
            canvas.transform(transform);
            canvas.image(Sprite::new(&atlas).with_region(cell).with_scale(Vec2::splat(scale)), Vec2::ZERO);
        });
        prop_assert_eq!(total_red(&image), 0.0);
    }

    #[test]
    fn nearest_tiles_meet_with_no_seam_or_overlap(offset in point(), zoom in prop_oneof![Just(1.0), 0.7f32..3.0]) {
        let tile = Image::from_fn(16, 16, |_, _| RED.with_alpha(0.5)).unwrap();
        let image = picture(24, 24, |canvas| {
            canvas.translate(-offset - 8.0);
            canvas.scale(Vec2::splat(zoom));
            for index in 0..121 {
                let corner = 16.0 * vec2((index % 11) as f32, (index / 11) as f32);
                canvas.image(Sprite::new(&tile).with_filter(Filter::Nearest), corner);
            }
        });
        prop_assert!(red_pixels(&image).all(|(_, red)| red == 128.0 / 255.0));
    }
}

#[test]
fn a_sprite_moves_smoothly_in_tenths_of_a_pixel() {
    let dot = Image::from_fn(3, 3, |_, _| RED).unwrap();
    for step in 0..=20 {
        let corner = vec2(2.0, 6.0) + vec2(0.1, -0.1) * step as f32;
        let image = picture(12, 12, |canvas| canvas.image(&dot, corner));
        let middle =
            red_pixels(&image).map(|(pixel, red)| pixel * red).sum::<Vec2>() / total_red(&image);
        assert!(middle.abs_diff_eq(corner + 1.5, 0.01), "at {corner} its middle is {middle}");
        assert!((total_red(&image) - 9.0).abs() < 0.05);
    }
}

#[test]
fn an_image_is_drawn_as_it_was_when_asked_for() {
    let mut buffer = Image::from_fn(1, 1, |_, _| RED).unwrap();
    let image = picture(3, 1, |canvas| {
        for (x, next) in [GREEN, BLUE, Color::WHITE].into_iter().enumerate() {
            canvas.image(&buffer, vec2(x as f32, 0.0));
            buffer.set_pixel(0, 0, next);
        }
    });
    assert_eq!([0, 1, 2].map(|x| image.pixel(x, 0).unwrap()), [RED, GREEN, BLUE]);
}

#[test]
fn a_canvas_can_draw_an_image_into_itself() {
    let mut trail = Image::new(4, 1).unwrap();
    let mut canvas = Canvas::new(4, 1).unwrap();
    for _ in 0..3 {
        canvas.clear(Color::TRANSPARENT);
        canvas.image(&trail, vec2(1.0, 0.0));
        canvas.rect(Rect::new(0.0, 0.0, 1.0, 1.0), RED);
        canvas.render(Target::image(&mut trail)).unwrap();
    }
    assert_eq!(
        [0, 1, 2, 3].map(|x| trail.pixel(x, 0).unwrap()),
        [RED, RED, RED, Color::TRANSPARENT]
    );
}

#[test]
fn rgba_bytes_go_in_and_out_and_must_fit() {
    let bytes = [1, 2, 3, 255, 255, 0, 0, 128];
    let mut image = Image::from_rgba(2, 1, &bytes).unwrap();
    let error = image.set_rgba(&[0; 7]).unwrap_err();
    assert_eq!(error.to_string(), "the RGBA data has 7 bytes, but 2x1 pixels take 4 bytes each");
    assert_eq!((image.to_rgba(), image.pixel(2, 0)), (bytes.to_vec(), None));
    assert_eq!(Image::from_pixmap(image.pixmap().unwrap()).unwrap(), image);
}

#[test]
fn a_sheet_is_read_from_text_and_played_cell_by_cell() {
    let legend = |letter| if letter == 'r' { RED } else { GREEN };
    let sheet = Image::from_text("rré\r\nér\n", legend).unwrap();
    let cell = |index| {
        let sprite = Sprite::new(&sheet).with_cell(Vec2::ONE, index);
        picture(1, 1, |canvas| canvas.image(sprite, Vec2::ZERO)).pixel(0, 0).unwrap()
    };
    assert_eq!([1, 2, 3, 4, 5, 6].map(cell), [RED, GREEN, GREEN, RED, Color::BLACK, RED]);
    assert_eq!(Image::from_text("", legend).unwrap(), Image::default());
    let empty = Sprite::new(&sheet).with_cell(Vec2::ZERO, u32::MAX);
    assert_eq!(total_red(&picture(3, 2, |canvas| canvas.image(empty, Vec2::ZERO))), 0.0);
}

#[test]
fn enlarged_texels_are_equally_wide_at_half_a_pixel() {
    let stripes = Image::from_fn(15, 1, |x, _| if x % 2 == 0 { RED } else { BLUE }).unwrap();
    for scale in [2.0, 3.0, 5.0, 6.0, 7.0] {
        for (x, flip) in [(0.5, false), (333.5, true), (3700.5, false)] {
            let sprite = Sprite::new(&stripes).with_filter(Filter::Nearest).with_flip_x(flip);
            let sprite = sprite.with_scale(Vec2::splat(scale));
            let row = |x| picture(3840, 1, |canvas| canvas.image(sprite, vec2(x, 0.0)));
            assert_eq!(max_difference(&row(x), &row(x + 0.5)), 0, "{scale} times at {x}");
        }
    }
}

#[test]
fn tiles_in_quarter_turns_meet_at_half_a_pixel() {
    let tile = Image::from_fn(16, 16, |_, _| RED.with_alpha(0.5)).unwrap();
    let tile = Sprite::new(&tile).with_filter(Filter::Nearest).with_anchor(Vec2::splat(0.5));
    for zoom in [1.0, 1.5, 3.0] {
        let image = picture(100, 100, |canvas| {
            canvas.translate(Vec2::splat(0.5));
            canvas.scale(Vec2::splat(zoom));
            for index in 0..81 {
                let rotated = tile.with_rotation((index % 4) as f32 * std::f32::consts::FRAC_PI_2);
                canvas.image(rotated, 16.0 * vec2((index % 9) as f32, (index / 9) as f32));
            }
        });
        assert!(red_pixels(&image).all(|(_, red)| red == 128.0 / 255.0), "at zoom {zoom}");
    }
}
