//! Rectangles, rounded rectangles, rings and lines against exact or supersampled references.

use evenstep_render::{Affine2, Canvas, Color, LineCap, LineJoin, Paint, Rect, Stroke, Vec2, vec2};
use proptest::prelude::*;

use crate::support::*;

/// The error from rounding the colour, the coverage and the blend, out of 255.
const ROUNDING_TOLERANCE: f32 = 2.5;

/// Coverage from a distance is least exact at a rotated corner, or between two edges that share a
/// pixel. It is still nearer than tiny-skia's four samples a pixel.
const EDGE_TOLERANCE: f32 = 32.0;

fn box_distance(point: Vec2, half_size: Vec2, radius: f32) -> f32 {
    let outside = point.abs() - (half_size - radius);
    outside.max(Vec2::ZERO).length() + outside.max_element().min(0.0) - radius
}

/// The error of a picture against a shape that `distance` describes before the transform.
fn error(
    backdrop: Backdrop,
    color: Color,
    transform: Affine2,
    draw: impl FnOnce(&mut Canvas, Paint),
    distance: impl Fn(Vec2) -> f32,
) -> f32 {
    let image = backdrop.draw(|canvas| {
        canvas.transform(transform);
        draw(canvas, Paint::solid(color).with_blend(backdrop.blend));
    });
    let inverse = transform.inverse();
    let coverage = |pixel| supersampled(pixel, |point| distance(inverse.transform_point2(point)));
    backdrop.error(&image, |pixel| Some(exact_pixel(color, coverage(pixel))))
}

fn half_size() -> impl Strategy<Value = Vec2> {
    (1.0f32..40.0, 1.0f32..40.0).prop_map(|(x, y)| vec2(x, y))
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn an_axis_aligned_rectangle_has_exact_coverage(
        backdrop in backdrop(),
        color in color(),
        corner in point(),
        size in prop::array::uniform2(prop_oneof![-1.5f32..1.5, -60.0f32..60.0]),
    ) {
        let rect = Rect::from_corners(corner, corner + Vec2::from(size));
        let image = backdrop.draw(|canvas| canvas.rect(rect, Paint::solid(color).with_blend(backdrop.blend)));
        let error = backdrop.error(&image, |pixel| {
            let overlap = (pixel + 0.5).min(rect.max()) - (pixel - 0.5).max(rect.min());
            Some(exact_pixel(color, overlap.max(Vec2::ZERO).element_product()))
        });
        prop_assert!(error <= ROUNDING_TOLERANCE, "off by {error}");
    }

    #[test]
    fn a_rounded_rectangle_is_right_at_any_angle(
        (backdrop, color, transform, half_size) in (backdrop(), color(), transform(), half_size()),
        radius in prop_oneof![Just(0.0), 0.0f32..30.0],
    ) {
        let rect = Rect::from_corners(-half_size, half_size);
        let distance = |point| box_distance(point, half_size, radius.min(half_size.min_element()));
        let error = error(backdrop, color, transform, |canvas, paint| canvas.rounded_rect(rect, radius, paint), distance);
        prop_assert!(error <= EDGE_TOLERANCE, "off by {error}");
    }

    #[test]
    fn a_border_is_right_at_any_angle(
        (backdrop, color, transform, half_size) in (backdrop(), color(), transform(), half_size()),
        radius in prop_oneof![Just(0.0), 0.0f32..30.0],
        width in 0.3f32..8.0,
    ) {
        let rect = Rect::from_corners(-half_size, half_size);
        let draw = |canvas: &mut Canvas, paint| {
            canvas.stroke_rounded_rect(rect, radius, Stroke::new(width, paint).with_join(LineJoin::Round));
        };
        let distance = |point| box_distance(point, half_size, radius.min(half_size.min_element())).abs() - width / 2.0;
        let error = error(backdrop, color, transform, draw, distance);
        prop_assert!(error <= EDGE_TOLERANCE, "off by {error}");
    }

    #[test]
    fn a_ring_is_right(
        (backdrop, color, transform) in (backdrop(), color(), transform()),
        radius in 1.0f32..50.0,
        width in 0.3f32..8.0,
    ) {
        let draw = |canvas: &mut Canvas, paint| canvas.stroke_circle(Vec2::ZERO, radius, Stroke::new(width, paint));
        let error = error(backdrop, color, transform, draw, |point| (point.length() - radius).abs() - width / 2.0);
        prop_assert!(error <= EDGE_TOLERANCE, "off by {error}");
    }

    #[test]
    fn a_round_polyline_is_painted_once_everywhere(
        (backdrop, color, closed) in (backdrop(), color(), any::<bool>()),
        points in prop::collection::vec(point(), 2..6),
        width in 1.0f32..9.0,
    ) {
        let image = backdrop.draw(|canvas| {
            let stroke = Stroke::new(width, Paint::solid(color).with_blend(backdrop.blend));
            let stroke = stroke.with_join(LineJoin::Round).with_cap(LineCap::Round);
            if closed { canvas.stroke_polygon(&points, stroke) } else { canvas.polyline(&points, stroke) }
        });
        let coverage = |pixel, index: usize| {
            let (from, to) = (points[index], points[(index + 1) % points.len()]);
            supersampled(pixel, |point| {
                let t = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
                point.distance(from.lerp(to, t)) - width / 2.0
            })
        };
        let segments = 0..points.len() - usize::from(!closed);
        let max_coverage = |pixel| segments.clone().map(|index| coverage(pixel, index)).fold(0.0, f32::max);
        let error = backdrop.error(&image, |pixel| Some(exact_pixel(color, max_coverage(pixel))));
        prop_assert!(error <= EDGE_TOLERANCE, "off by {error}");
    }

    #[test]
    fn a_line_is_right_with_every_cap(
        (backdrop, color, from, to) in (backdrop(), color(), point(), point()),
        width in 0.2f32..9.0,
        cap in prop::sample::select(&[LineCap::Butt, LineCap::Round, LineCap::Square][..]),
    ) {
        let cap_length = if cap == LineCap::Butt { 0.0 } else { width / 2.0 };
        let half_size = vec2(from.distance(to) / 2.0 + cap_length, width / 2.0);
        let radius = if cap == LineCap::Round { cap_length } else { 0.0 };
        let inverse = Affine2::from_angle_translation((to - from).to_angle(), from.midpoint(to)).inverse();
        let draw = |canvas: &mut Canvas, paint| canvas.line(from, to, Stroke::new(width, paint).with_cap(cap));
        let distance = |point| box_distance(inverse.transform_point2(point), half_size, radius);
        let error = error(backdrop, color, Affine2::IDENTITY, draw, distance);
        prop_assert!(error <= EDGE_TOLERANCE, "off by {error}");
    }
}

#[test]
fn a_mitred_border_is_its_four_sides() {
    let border = picture(20, 20, |canvas| {
        canvas.stroke_rect(Rect::new(3.0, 4.0, 12.0, 10.0), Stroke::new(2.0, RED));
    });
    let expected = picture(20, 20, |canvas| {
        canvas.rect(Rect::new(2.0, 3.0, 14.0, 12.0), RED);
        canvas.rect(Rect::new(4.0, 5.0, 10.0, 8.0), Color::BLACK);
    });
    assert_eq!(max_difference(&border, &expected), 0);
}

#[test]
fn dashes_start_at_the_start_and_follow_their_offset() {
    let row = |stroke: Stroke| {
        let image = picture(12, 1, |canvas| canvas.line(vec2(0.0, 0.5), vec2(11.0, 0.5), stroke));
        (0..12).map(|x| if red_at(&image, x, 0) == 255 { '#' } else { '.' }).collect::<String>()
    };
    let dashed = Stroke::new(1.0, RED).with_dash(3.0, 2.0);
    assert_eq!(row(dashed), "###..###..#.");
    assert_eq!(row(dashed.with_dash_offset(1.0)), "##..###..##.");
    assert_eq!(row(dashed.with_dash_offset(-1.0)), ".###..###...");
    assert_eq!(row(dashed.with_dash(3.0, 0.0)), "###########.");
}

#[test]
fn dashes_too_fine_to_see_are_a_fainter_line() {
    let stroke = Stroke::new(1.0, RED).with_dash(1e-9, 3e-9);
    let image = picture(8, 1, |canvas| canvas.line(vec2(0.0, 0.5), vec2(8.0, 0.5), stroke));
    assert_eq!(red_at(&image, 4, 0), 64);
}

#[test]
fn a_width_of_zero_is_one_physical_pixel() {
    let image = picture(20, 20, |canvas| {
        canvas.scale(Vec2::splat(10.0));
        canvas.line(vec2(0.0, 1.05), vec2(2.0, 1.05), Stroke::new(0.0, RED));
    });
    assert_eq!((total_red(&image), red_at(&image, 7, 10)), (20.0, 255));
}

#[test]
fn empty_shapes_draw_nothing() {
    let image = picture(8, 8, |canvas| {
        let middle = vec2(4.2, 4.2);
        canvas.circle(middle, -3.0, RED);
        canvas.rect(Rect::new(2.5, 2.5, 0.0, 4.0), RED);
        canvas.line(middle, middle, Stroke::new(3.0, RED));
        canvas.line(Vec2::ZERO, middle, Stroke::new(-3.0, RED));
        canvas.polygon([middle; 0], RED);
        canvas.polyline([middle], Stroke::new(3.0, RED));
        assert_eq!(canvas.skipped(), 0);
    });
    assert_eq!(total_red(&image), 0.0);
}

#[test]
fn a_straight_polyline_is_a_line_with_the_same_caps() {
    let points = [4.0, 4.0, 9.5, 15.0, 20.0].map(|x| vec2(x, 3.0));
    for cap in [LineCap::Butt, LineCap::Round, LineCap::Square] {
        let stroke = Stroke::new(2.0, RED.with_alpha(0.5)).with_cap(cap);
        let line = picture(24, 6, |canvas| canvas.line(points[0], points[4], stroke));
        let polyline = picture(24, 6, |canvas| canvas.polyline(points, stroke));
        assert!(max_difference(&line, &polyline) <= 1, "{cap:?}");
    }
}

#[test]
fn a_width_of_zero_is_one_physical_pixel_under_an_uneven_scale() {
    let scale = vec2(0.5, 64.0);
    let hairline = Stroke::new(0.0, RED);
    let draw = |scale: Vec2| {
        picture(30, 30, |canvas| {
            let at = |x, y| vec2(x, y) / scale;
            canvas.scale(scale);
            canvas.line(at(2.5, 2.0), at(2.5, 22.0), hairline);
            canvas.line(at(5.0, 25.5), at(25.0, 25.5), hairline);
            canvas.stroke_rect(Rect::from_corners(at(5.5, 5.5), at(15.5, 15.5)), hairline);
            canvas.polyline([at(20.5, 2.0), at(20.5, 22.0)], hairline);
        })
    };
    assert_eq!(total_red(&draw(Vec2::ONE)), 100.0);
    assert_eq!(max_difference(&draw(scale), &draw(Vec2::ONE)), 0);
}

#[test]
fn a_dash_goes_round_the_corner_at_which_an_outline_starts() {
    let rect = Rect::new(5.0, 5.0, 20.0, 20.0);
    let solid = Stroke::new(4.0, RED);
    let draw = |stroke| picture(30, 30, |canvas| canvas.stroke_rect(rect, stroke));
    let corners = draw(solid.with_dash(10.0, 10.0).with_dash_offset(5.0));
    assert_eq!((red_at(&corners, 3, 3), total_red(&corners)), (255, 160.0));
    assert_eq!(max_difference(&draw(solid.with_dash(100.0, 1.0)), &draw(solid)), 0);
}
