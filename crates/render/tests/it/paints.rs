//! Colours and gradients.

use evenstep_render::{Color, Gradient, Paint, Rect, Vec2, vec2};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn colours_are_read_from_hex_and_hsl() {
    let read = |text: &str| text.parse::<Color>().ok();
    assert_eq!(read(" #E94560 "), Some(Color::rgb(0xe9, 0x45, 0x60)));
    assert_eq!(read("f008"), Some(Color::rgba(255, 0, 0, 0x88)));
    assert_eq!(read("#01020304"), Some(Color::rgba(1, 2, 3, 4)));
    assert_eq!(["", "#12345", "+12", "#ééé", "red"].map(read), [None; 5]);
    assert_eq!(Color::hsl(200.0, 0.8, 0.6), Color::rgb(71, 180, 235));
    assert_eq!(Color::hsl(-60.0, 1.0, 0.25), Color::rgb(128, 0, 128));
}

#[test]
fn two_stops_at_one_offset_make_a_hard_edge() {
    let flag = Gradient::linear(Vec2::ZERO, vec2(4.0, 0.0), RED, BLUE)
        .with_stop(0.5, RED)
        .with_stop(0.5, BLUE);
    let image = picture(4, 1, |canvas| canvas.rect(canvas.bounds(), flag));
    assert_eq!([0, 1, 2, 3].map(|x| image.pixel(x, 0).unwrap()), [RED, RED, BLUE, BLUE]);
}

#[test]
fn a_gradient_of_no_length_is_its_last_colour() {
    for gradient in [
        Gradient::linear(Vec2::ONE, Vec2::ONE, RED, BLUE),
        Gradient::radial(Vec2::ONE, 0.0, RED, BLUE),
    ] {
        assert_eq!(
            picture(2, 2, |canvas| canvas.rect(canvas.bounds(), gradient)).pixel(0, 0),
            Some(BLUE)
        );
    }
}

#[test]
fn a_gradient_with_too_many_stops_is_skipped() {
    picture(2, 2, |canvas| {
        let start = Gradient::vertical(canvas.bounds(), RED, BLUE);
        let full =
            (2..Gradient::MAX_STOPS).fold(start, |gradient, _| gradient.with_stop(0.5, GREEN));
        canvas.rect(canvas.bounds(), full);
        assert_eq!(canvas.skipped(), 0);
        canvas.rect(canvas.bounds(), full.with_stop(0.7, GREEN));
        assert_eq!(canvas.skipped(), 1);
    });
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_gradient_is_exact_in_every_kind_of_shape(
        (backdrop, transform, colors) in (backdrop(), transform(), prop::array::uniform4(color())),
        offsets in (0.1f32..0.4, 0.5f32..0.9),
        (length, opacity) in (5.0f32..60.0, 0.0f32..1.0),
        (kind, shape) in (0..3, 0..3),
    ) {
        let [first, second, third, last] = colors;
        let gradient = match kind {
            0 => Gradient::vertical(Rect::new(0.0, 0.0, 1.0, length), first, last),
            1 => Gradient::linear(Vec2::ZERO, vec2(length, 0.0), first, last),
            _ => Gradient::radial(Vec2::ZERO, length, first, last),
        };
        let gradient = gradient.with_stop(offsets.1, third).with_stop(offsets.0, second);
        let paint = Paint::gradient(gradient).with_opacity(opacity).with_blend(backdrop.blend);
        let image = backdrop.draw(|canvas| {
            canvas.transform(transform);
            match shape {
                0 => canvas.rect(Rect::from_center(Vec2::ZERO, Vec2::splat(400.0)), paint),
                1 => canvas.circle(Vec2::ZERO, 200.0, paint),
                _ => canvas.polygon([vec2(-600.0, -200.0), vec2(600.0, -200.0), vec2(0.0, 600.0)], paint),
            }
        });
        let stops = [0.0, offsets.0, offsets.1, 1.0];
        let inverse = transform.inverse();
        let error = backdrop.error(&image, |pixel| {
            let at = inverse.transform_point2(pixel);
            let offset = ([at.y, at.x, at.length()][kind as usize] / length).clamp(0.0, 1.0);
            let interval = usize::from(offset > stops[1]) + usize::from(offset > stops[2]);
            let t = (offset - stops[interval]) / (stops[interval + 1] - stops[interval]);
            Some(lerp(exact_pixel(colors[interval], opacity), exact_pixel(colors[interval + 1], opacity), t))
        });
        prop_assert!(error <= 3.0, "off by {error}");
    }
}
