//! Circles against a supersampled reference.

use evenstep_render::tiny_skia::{self, FillRule, PathBuilder, Transform};
use evenstep_render::{Color, Image, Paint, Vec2, vec2};
use proptest::prelude::*;

use crate::support::*;

/// The most that a pixel may be off, out of 255.
const TOLERANCE: f32 = 16.0;

fn errors(image: &Image, center: Vec2, radius: f32) -> Vec<f32> {
    let reference = |pixel| supersampled(pixel, |point| point.distance(center) - radius);
    red_pixels(image).map(|(pixel, red)| 255.0 * (red - reference(pixel)).abs()).collect()
}

#[test]
fn circles_match_the_reference_with_half_the_error_of_tiny_skia() {
    for radii in [0.1..2.0, 2.0..3.0, 3.0..6.0, 6.0..20.0] {
        let (mut ours, mut theirs) = (0.0, 0.0);
        for step in 0..150 {
            let radius: f32 = radii.start + (radii.end - radii.start) * step as f32 / 150.0;
            let side = 2 * radius as u32 + 5;
            let center = side as f32 / 2.0 + (vec2(0.7549, 0.5698) * step as f32).fract();
            let image = picture(side, side, |canvas| canvas.circle(center, radius, Color::WHITE));
            let our_errors = errors(&image, center, radius);
            let worst = our_errors.iter().copied().fold(0.0, f32::max);
            assert!(worst <= TOLERANCE, "radius {radius} at {center} is off by {worst}");
            ours += our_errors.iter().sum::<f32>();

            let mut image = picture(side, side, |_| {});
            let path = PathBuilder::from_circle(center.x, center.y, radius).unwrap();
            let shader = tiny_skia::Shader::SolidColor(tiny_skia::Color::WHITE);
            let white = tiny_skia::Paint { shader, ..Default::default() };
            let mut pixmap = image.pixmap_mut().unwrap();
            pixmap.fill_path(&path, &white, FillRule::Winding, Transform::identity(), None);
            theirs += errors(&image, center, radius).iter().sum::<f32>();
        }
        assert!(ours <= theirs / 2.0, "for {radii:?} our error is {ours}, tiny-skia's {theirs}");
    }
}

#[test]
fn brightness_follows_area_as_a_circle_shrinks_to_nothing() {
    for center in [vec2(4.0, 4.0), vec2(4.5, 4.5), vec2(4.3, 3.9)] {
        for step in 0..=50 {
            let radius = step as f32 / 50.0;
            let light =
                total_red(&picture(8, 8, |canvas| canvas.circle(center, radius, Color::WHITE)));
            let area = std::f32::consts::PI * radius * radius;
            assert!((light - area).abs() < 0.02, "radius {radius} gives {light}, not {area}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_circle_blends_and_clips(
        backdrop in backdrop(),
        color in color(),
        on_edge in point(),
        radius in prop_oneof![0.0f32..3.0, 2.0f32..40.0, 40.0f32..900.0],
        angle in 0.0f32..6.3,
    ) {
        let center = on_edge + radius * Vec2::from_angle(angle);
        let paint = Paint::solid(color).with_blend(backdrop.blend);
        let image = backdrop.draw(|canvas| canvas.circle(center, radius, paint));
        let coverage = |pixel| supersampled(pixel, |point| point.distance(center) - radius);
        let error = backdrop.error(&image, |pixel| Some(exact_pixel(color, coverage(pixel))));
        prop_assert!(error <= TOLERANCE, "off by {error}");
    }
}

#[test]
fn an_opaque_circle_of_any_size_hides_what_is_below() {
    for radius in 4..500 {
        let image = picture(1, 1, |canvas| {
            canvas.clear(GREEN);
            canvas.circle(vec2(0.5, 0.5), radius as f32, RED);
        });
        assert_eq!(image.pixel(0, 0), Some(RED), "radius {radius}");
    }
}
