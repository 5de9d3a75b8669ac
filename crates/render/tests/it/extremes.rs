//! Geometry of any size, on which rasterizers tend to panic, stall or lose their way.

use std::time::Duration;

use evenstep_render::{
    Affine2, Canvas, Color, FillRule, Filter, Gradient, Image, LineCap, Paint, PathBuilder, Rect,
    Sprite, Stroke, Tile, TileLayer, Tileset, Vec2, vec2,
};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn a_hairline_on_the_border_of_the_canvas() {
    let image =
        picture(100, 100, |canvas| canvas.stroke_rect(canvas.bounds(), Stroke::new(0.0, RED)));
    let sides = [(0, 50), (99, 50), (50, 0), (50, 99)].map(|(x, y)| red_at(&image, x, y));
    assert!(sides.iter().all(|red| matches!(red, 127 | 128)), "half is on the canvas: {sides:?}");
    assert_eq!(red_at(&image, 1, 1), 0);
}

#[test]
fn a_line_to_far_away() {
    let ends = [vec2(1200.0, 530.0), vec2(1225.0, -7e8)];
    let stroke = Stroke::new(2.0, RED);
    let expected =
        picture(1280, 720, |canvas| canvas.rect(Rect::new(1199.0, 0.0, 2.0, 530.0), RED));
    let line = picture(1280, 720, |canvas| canvas.line(ends[0], ends[1], stroke));
    let polyline = picture(1280, 720, |canvas| canvas.polyline(ends, stroke));
    assert!(max_difference(&line, &expected) <= 1 && max_difference(&polyline, &expected) <= 1);
}

#[test]
fn a_line_from_far_away_to_far_away() {
    let stroke = Stroke::new(3.0, RED);
    let line = |distance: f32| {
        picture(50, 50, |canvas| canvas.line(Vec2::splat(-distance), Vec2::splat(distance), stroke))
    };
    assert!(total_red(&line(60.0)) > 200.0 && max_difference(&line(1e12), &line(60.0)) <= 1);
}

#[test]
fn a_triangle_to_far_away() {
    let corners = [vec2(3.0, 6.0), vec2(11.0, 6.0), vec2(11.0, -6e8)];
    let image = picture(20, 20, |canvas| canvas.polygon(corners, RED));
    let expected = picture(20, 20, |canvas| canvas.rect(Rect::new(3.0, 0.0, 8.0, 6.0), RED));
    assert_eq!(max_difference(&image, &expected), 0);
}

#[test]
fn an_open_path_is_closed_before_it_is_clipped() {
    let mut path = PathBuilder::new();
    path.move_to(-1e7, -1e7);
    path.line_to(1e7, -1e7);
    path.line_to(1e7, 1e7);
    let path = path.finish().unwrap();
    let image = picture(40, 20, |canvas| canvas.path(&path, FillRule::Winding, RED));
    assert!((total_red(&image) - 600.0).abs() < 3.0, "{}", total_red(&image));
}

#[test]
fn an_image_far_away() {
    let red = Image::from_fn(4, 4, |_, _| RED).unwrap();
    let far = i32::MAX as f32;
    let image = picture(8, 8, |canvas| {
        for position in [vec2(far, 0.0), vec2(-far, 0.0), vec2(0.0, far)] {
            canvas.image(&red, position);
        }
    });
    assert_eq!(total_red(&image), 0.0);
    let stretched = Sprite::new(&red).with_size(Vec2::splat(2.0 * far));
    assert_eq!(
        total_red(&picture(8, 8, |canvas| canvas.image(stretched, Vec2::splat(-far)))),
        64.0
    );
}

#[test]
fn a_huge_circle_covers_the_canvas() {
    for radius in [1e4, 1e9, 3e9, f32::MAX] {
        assert_eq!(
            total_red(&picture(30, 30, |canvas| canvas.circle(vec2(9.0, 9.0), radius, RED))),
            900.0
        );
    }
}

#[test]
fn the_edge_of_a_huge_circle_is_in_its_place() {
    for radius in [5e3, 5e5, 5e6] {
        // The edge goes through the middle of the canvas, and so halves it.
        let center = vec2(15.0, 15.0) + vec2(3.0, 4.0) * (radius / 5.0);
        let light = total_red(&picture(30, 30, |canvas| canvas.circle(center, radius, RED)));
        assert!((light - 450.0).abs() < 4.0, "radius {radius} lights {light}");
    }
}

#[test]
fn a_very_long_dashed_line_has_its_visible_dashes() {
    let stroke = Stroke::new(2.0, RED).with_dash(4.0, 4.0);
    for length in [7e6, 1e8] {
        for ends in [[vec2(0.0, 2.0), vec2(length, 2.0)], [vec2(-length, 2.0), vec2(64.0, 2.0)]] {
            let line = picture(64, 4, |canvas| canvas.line(ends[0], ends[1], stroke));
            let polyline = picture(64, 4, |canvas| canvas.polyline(ends, stroke));
            for x in 0..64 {
                let expected = if x % 8 < 4 { 255 } else { 0 };
                assert_eq!(
                    [red_at(&line, x, 1), red_at(&polyline, x, 1)],
                    [expected; 2],
                    "{ends:?} at {x}"
                );
            }
        }
    }
}

#[test]
fn a_small_thin_ring_is_symmetrical() {
    let image =
        picture(6, 6, |canvas| canvas.stroke_circle(vec2(3.0, 3.0), 2.6, Stroke::new(0.9, RED)));
    assert!(red_at(&image, 0, 3) > 200);
    for (x, y) in (0..36).map(|index| (index % 6, index / 6)) {
        assert_eq!([red_at(&image, 5 - x, y), red_at(&image, x, 5 - y)], [red_at(&image, x, y); 2]);
    }
}

/// Mostly numbers that land on the canvas, mixed with every magnitude that there is.
fn number() -> impl Strategy<Value = f32> {
    let magnitude = (-45.0f32..38.5, any::<bool>())
        .prop_map(|(power, negative)| 10f32.powf(power) * if negative { -1.0 } else { 1.0 });
    let special =
        prop::sample::select(&[0.0, 1.0, -1.0, f32::MAX, f32::MIN, 32_768.0, 1e6, -1e9][..]);
    prop_oneof![5 => -10.0f32..60.0, 2 => magnitude, 1 => special]
}

fn draw_anything(canvas: &mut Canvas, kind: u8, numbers: [f32; 12], shaded: bool) {
    let [size, dash, gap, width, ..] = numbers;
    let [a, b, c, d] = [4, 6, 8, 10].map(|index| Vec2::from_slice(&numbers[index..]));
    let gradient = if size < dash {
        Gradient::linear(c, d, RED, BLUE)
    } else {
        Gradient::radial(c, gap, RED, BLUE)
    };
    let paint = if shaded { Paint::gradient(gradient) } else { Paint::solid(RED) };
    let cap = [LineCap::Butt, LineCap::Round, LineCap::Square][usize::from(kind / 11 % 3)];
    let stroke =
        Stroke::new(width, paint).with_cap(cap).with_dash(dash, if kind > 127 { gap } else { 0.0 });
    let mut curve = PathBuilder::new();
    curve.move_to(a.x, a.y);
    curve.cubic_to(b.x, b.y, c.x, c.y, d.x, d.y);
    let image = Image::from_fn(5, 3, |_, _| GREEN).unwrap();
    let filter = if shaded { Filter::Bilinear } else { Filter::Nearest };
    let sprite = Sprite::new(&image).with_filter(filter).with_scale(b).with_flip_x(kind > 127);
    let tileset = Tileset::new(&image, [2, 1].into()).unwrap();
    let tiles =
        TileLayer::from_fn(tileset, 9, 9, |x, y| Some(Tile::new(x % 6).with_flip_diagonal(y > 4)))
            .unwrap();
    canvas.set_hard_edges(kind.is_multiple_of(5));
    canvas.set_snapping(kind.is_multiple_of(7));
    match kind % 13 {
        11 => canvas.tiles(&tiles.with_filter(filter), a, Duration::ZERO),
        12 => {
            curve.finish().iter().for_each(|path| canvas.clip_path(path, FillRule::Winding));
            canvas.clear(RED);
        }
        0 => canvas.circle(a, size, paint),
        1 => canvas.rounded_rect(Rect::from_corners(a, b), size, paint),
        2 => canvas.line(a, b, stroke),
        3 => canvas.stroke_circle(a, size, stroke),
        4 => canvas.stroke_rounded_rect(Rect::from_corners(a, b), size, stroke),
        5 if shaded => {
            canvas.polyline([a, b, c, d], stroke.with_join(evenstep_render::LineJoin::Round))
        }
        5 => canvas.stroke_polygon([a, b, c, d], stroke),
        6 => curve.finish().iter().for_each(|path| canvas.path(path, FillRule::EvenOdd, paint)),
        7 => curve.finish().iter().for_each(|path| canvas.stroke_path(path, stroke)),
        8 => canvas.image(sprite.with_region(Rect::from_corners(c, d)), a),
        9 => canvas.image(sprite.with_rotation(size), a),
        #[cfg(feature = "text")]
        10 => canvas.text(
            "Ag\n%",
            a,
            evenstep_render::TextStyle::new(size, RED).with_line_height(gap),
        ),
        _ => canvas.rect(Rect::from_corners(a, b), paint),
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_finite_numbers_stay_inside_the_clip(
        kind: u8,
        shaded: bool,
        numbers in prop::array::uniform12(number()),
        transform in prop_oneof![
            2 => Just(Affine2::IDENTITY),
            1 => (number(), number()).prop_map(|(scale, angle)| Affine2::from_scale_angle_translation(Vec2::splat(scale), angle, Vec2::ZERO)),
            1 => (number(), number()).prop_map(|(x, y)| Affine2::from_scale(vec2(x, y))),
            1 => prop::array::uniform6(number()).prop_map(|numbers| Affine2::from_cols_array(&numbers)),
        ],
    ) {
        let image = picture(20, 50, |canvas| {
            canvas.clip(Rect::new(1.0, 1.0, 18.0, 48.0));
            canvas.transform(transform);
            draw_anything(canvas, kind, numbers, shaded);
        });
        let border = (0..50).flat_map(|y| [(0, y), (19, y), (y % 20, 0), (y % 20, 49)]);
        for (x, y) in border {
            prop_assert_eq!(image.pixel(x, y), Some(Color::BLACK));
        }
    }
}

#[test]
fn a_huge_stroke_under_a_nearly_singular_transform_takes_little_work() {
    let flat =
        Affine2::from_cols_array(&[0.0, 0.000_275_996_86, 314.572_42, 0.348_918_4, 289.572, 0.5]);
    let allocated = allocation_counter::measure(|| {
        picture(301, 170, |canvas| {
            canvas.transform(flat);
            canvas.stroke_circle(vec2(-28.2948, 227.0704), 188.6628, Stroke::new(77_407.74, RED));
        });
    });
    assert!(allocated.bytes_max < 1 << 20, "{} bytes", allocated.bytes_max);
}

#[test]
fn a_huge_stroke_with_fine_round_dashes_takes_little_work() {
    let zigzag = (0..300).map(|index| vec2(if index % 2 == 0 { -1e4 } else { 1e4 }, index as f32));
    let stroke = Stroke::new(2000.0, RED).with_dash(1.0, 1.0).with_cap(LineCap::Round);
    let allocated = allocation_counter::measure(|| {
        assert_eq!(
            total_red(&picture(99, 99, |canvas| canvas.polyline(zigzag, stroke))),
            99.0 * 99.0
        );
    });
    assert!(allocated.bytes_max < 4 << 20, "{} bytes", allocated.bytes_max);
}
