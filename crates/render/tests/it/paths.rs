//! Paths against tiny-skia used directly.

use evenstep_render::tiny_skia::{self, Mask, StrokeDash, Transform};
use evenstep_render::{Color, FillRule, Image, Paint, Path, PathBuilder, Rect, Stroke, Vec2, vec2};
use proptest::prelude::*;

use crate::support::*;

fn skia_mask(path: &Path, rule: FillRule) -> Mask {
    let mut mask = Mask::new(WIDTH, HEIGHT).unwrap();
    mask.fill_path(path, rule, true, Transform::identity());
    mask
}

/// tiny-skia's edges shift by a sample where a path is cut, so pixels are compared on average.
fn mean_error(image: &Image, mask: &Mask) -> f32 {
    let errors = red_pixels(image)
        .zip(mask.data())
        .map(|((_, red), &byte)| (red * 255.0 - f32::from(byte)).abs());
    errors.sum::<f32>() / mask.data().len() as f32
}

fn curve([start, a, b, c, end]: [Vec2; 5]) -> Path {
    let mut path = PathBuilder::new();
    path.move_to(start.x, start.y);
    path.cubic_to(a.x, a.y, b.x, b.y, c.x, c.y);
    path.quad_to(a.x, b.y, end.x, end.y);
    path.finish().unwrap()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_polygon_blends_and_clips(backdrop in backdrop(), color in color(), points in prop::collection::vec(point(), 3..7)) {
        let image = backdrop.draw(|canvas| canvas.polygon(&points, Paint::solid(color).with_blend(backdrop.blend)));
        let mut path = PathBuilder::new();
        path.move_to(points[0].x, points[0].y);
        points.iter().for_each(|point| path.line_to(point.x, point.y));
        let mask = skia_mask(&path.finish().unwrap(), FillRule::Winding);
        let coverage = |pixel: Vec2| f32::from(mask.data()[(pixel.y as u32 * WIDTH + pixel.x as u32) as usize]) / 255.0;
        let error = backdrop.error(&image, |pixel| Some(exact_pixel(color, coverage(pixel))));
        prop_assert!(error <= 70.0, "off by {error}, which is more than a row of samples");
    }

    #[test]
    fn a_filled_path_is_tiny_skias(points in prop::array::uniform5(point()), even_odd: bool) {
        let path = curve(points);
        let rule = if even_odd { FillRule::EvenOdd } else { FillRule::Winding };
        let image = picture(WIDTH, HEIGHT, |canvas| canvas.path(&path, rule, RED));
        let error = mean_error(&image, &skia_mask(&path, rule));
        prop_assert!(error < 1.0, "off by {error}");
    }

    #[test]
    fn a_stroked_path_is_tiny_skias(points in prop::array::uniform5(point()), width in 1.0f32..5.0, dashed: bool) {
        let path = curve(points);
        let stroke = Stroke::new(width, RED).with_dash(9.0, if dashed { 5.0 } else { 0.0 });
        let image = picture(WIDTH, HEIGHT, |canvas| canvas.stroke_path(&path, stroke));
        let dashes = StrokeDash::new(vec![9.0, 5.0], 0.0).unwrap();
        let centerline = if dashed { path.dash(&dashes, 8.0).unwrap() } else { path };
        let stroked = centerline.stroke(&tiny_skia::Stroke { width, ..Default::default() }, 1.0).unwrap();
        let error = mean_error(&image, &skia_mask(&stroked, FillRule::Winding));
        prop_assert!(error < 2.0, "off by {error}");
    }
}

#[test]
fn an_uneven_scale_makes_an_ellipse() {
    let ellipse = |draw: fn(&mut evenstep_render::Canvas)| {
        total_red(&picture(100, 100, |canvas| {
            canvas.translate(vec2(50.0, 50.0));
            canvas.scale(vec2(4.0, 2.0));
            draw(canvas);
        })) / (8.0 * std::f32::consts::PI)
    };
    let filled = ellipse(|canvas| canvas.circle(Vec2::ZERO, 10.0, RED));
    let ring = ellipse(|canvas| canvas.stroke_circle(Vec2::ZERO, 10.0, Stroke::new(2.0, RED)));
    assert!((filled - 100.0).abs() < 1.0 && (ring - (121.0 - 81.0)).abs() < 1.0, "{filled} {ring}");
}

#[test]
fn dashes_keep_their_place_when_part_of_a_curve_is_out_of_view() {
    let draw = |canvas: &mut evenstep_render::Canvas| {
        canvas.stroke_circle(vec2(150.0, 150.0), 140.0, Stroke::new(4.0, RED).with_dash(7.0, 5.0));
    };
    let whole = picture(300, 300, draw);
    let window = Rect::new(200.0, 20.0, 60.0, 60.0);
    let part = picture(300, 300, |canvas| {
        canvas.clip(window);
        draw(canvas);
    });
    let pairs =
        red_pixels(&whole).zip(red_pixels(&part)).filter(|((pixel, _), _)| window.contains(*pixel));
    let changed: f32 = pairs.map(|((_, whole), (_, part))| (whole - part).abs()).sum();
    assert!(
        total_red(&part) > 100.0 && changed < total_red(&part) * 0.05,
        "{changed} of {}",
        total_red(&part)
    );
}

#[test]
fn fast_and_general_shapes_keep_painters_order() {
    let colors = [RED, GREEN, BLUE, Color::WHITE, RED, GREEN];
    let image = picture(70, 100, |canvas| {
        for (index, color) in colors.into_iter().enumerate() {
            let left = 10.0 * index as f32;
            match index % 4 {
                0 => canvas.rect(Rect::new(left, 0.0, 70.0, 100.0), color),
                2 => canvas.circle(vec2(left + 400.0, 50.0), 400.0, color),
                _ => canvas
                    .polygon([vec2(left, -200.0), vec2(500.0, 50.0), vec2(left, 300.0)], color),
            }
        }
    });
    for y in [0, 50, 99] {
        assert_eq!([5, 15, 25, 35, 45, 55].map(|x| image.pixel(x, y).unwrap()), colors);
    }
}

#[test]
fn a_star_of_sixteen_points_is_right_where_it_crosses_itself() {
    let tip = |index: u32| {
        vec2(22.0, 35.0)
            + 21.0 * Vec2::from_angle(index as f32 * 7.0 / 16.0 * std::f32::consts::TAU)
    };
    let star = |scale: u32| {
        picture(WIDTH * scale, HEIGHT * scale, |canvas| {
            canvas.polygon((0..16).map(|index| tip(index) * scale as f32), RED)
        })
    };
    let large = star(8);
    let mean = |x: u32, y: u32| {
        (0..64).map(|at| u32::from(red_at(&large, 8 * x + at % 8, 8 * y + at / 8))).sum::<u32>()
            / 64
    };
    assert!(
        max_difference(
            &star(1),
            &Image::from_fn(WIDTH, HEIGHT, |x, y| Color::hex(mean(x, y) << 16)).unwrap()
        ) <= 3
    );
}
