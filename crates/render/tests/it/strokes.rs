//! Joins, caps and dashes, against tiny-skia's stroker.

use evenstep_render::tiny_skia::{self, Mask, StrokeDash, Transform};
use evenstep_render::{FillRule, Image, LineCap, LineJoin, Path, PathBuilder, Stroke, Vec2, vec2};
use proptest::prelude::*;

use crate::support::*;

/// tiny-skia's coverage of a stroke, at four times the resolution and averaged.
fn reference(path: &Path, stroke: &tiny_skia::Stroke, alpha: f32) -> Image {
    let dashed = stroke.dash.as_ref().and_then(|dash| path.dash(dash, 16.0));
    let outline = dashed.as_ref().unwrap_or(path).stroke(stroke, 16.0).unwrap();
    let mut mask = Mask::new(4 * WIDTH, 4 * HEIGHT).unwrap();
    mask.fill_path(&outline, FillRule::Winding, true, Transform::from_scale(4.0, 4.0));
    let sample = |x: u32, y: u32| f32::from(mask.data()[(y * 4 * WIDTH + x) as usize]) / 255.0;
    let coverage = |x: u32, y: u32| {
        (0..16).map(|at| sample(4 * x + at % 4, 4 * y + at / 4)).sum::<f32>() / 16.0
    };
    Image::from_fn(WIDTH, HEIGHT, |x, y| {
        evenstep_render::Color::BLACK.lerp(RED, coverage(x, y) * alpha)
    })
    .unwrap()
}

fn path_through(points: &[Vec2], is_closed: bool) -> Path {
    let mut path = PathBuilder::new();
    path.move_to(points[0].x, points[0].y);
    points[1..].iter().for_each(|point| path.line_to(point.x, point.y));
    if is_closed {
        path.close();
    }
    path.finish().unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Only where a stroke overlaps itself within a pixel may it differ, and there it is too full.
    #[test]
    fn every_join_and_cap_has_its_shape(
        points in prop::collection::vec(point(), 3..6),
        (width, is_closed) in (2.5f32..14.0, any::<bool>()),
        cap in prop::sample::select(&[LineCap::Butt, LineCap::Round, LineCap::Square][..]),
        join in prop::sample::select(&[LineJoin::Miter, LineJoin::MiterClip, LineJoin::Round, LineJoin::Bevel][..]),
    ) {
        let path = path_through(&points, is_closed);
        let image = picture(WIDTH, HEIGHT, |canvas| canvas.stroke_path(&path, Stroke::new(width, RED).with_cap(cap).with_join(join)));
        let expected = reference(&path, &tiny_skia::Stroke { width, line_cap: cap, line_join: join, ..Default::default() }, 1.0);
        for ((pixel, red), (_, expected)) in red_pixels(&image).zip(red_pixels(&expected)) {
            let is_on_an_edge = 0.0 < expected && expected < 1.0;
            prop_assert!(red > expected - 0.1 && (is_on_an_edge || red < expected + 0.1), "{red} for {expected} at {pixel}");
        }
    }
}

#[test]
fn a_translucent_dashed_line_whose_caps_overlap_blends_once() {
    let ends = [vec2(6.3, 8.0), vec2(38.0, 61.5)];
    for (cap, gap) in [(LineCap::Round, 3.0), (LineCap::Round, 7.5), (LineCap::Square, 3.0)] {
        let stroke = Stroke::new(8.0, RED.with_alpha(0.5)).with_cap(cap).with_dash(5.0, gap);
        let line = picture(WIDTH, HEIGHT, |canvas| canvas.line(ends[0], ends[1], stroke));
        assert_eq!(line, picture(WIDTH, HEIGHT, |canvas| canvas.polyline(ends, stroke)));
        assert!(red_pixels(&line).all(|(_, red)| red < 0.505));
        let dash = StrokeDash::new(vec![5.0, gap], 0.0);
        let skia = tiny_skia::Stroke { width: 8.0, line_cap: cap, dash, ..Default::default() };
        let difference = max_difference(&line, &reference(&path_through(&ends, false), &skia, 0.5));
        // Where two caps just meet in a pixel, it gets the greater coverage and not their sum.
        assert!(difference < 48, "{cap:?} {gap}: {difference}");
    }
}

#[test]
fn a_wide_curve_keeps_its_area() {
    for (radius, width) in [(3.0, 2.0), (20.0, 3.0), (20.0, 20.0), (4.0, 30.0)] {
        let ring = PathBuilder::from_circle(40.0, 40.0, radius).unwrap();
        let area = total_red(&picture(80, 80, |canvas| {
            canvas.stroke_path(&ring, Stroke::new(width, RED))
        }));
        let (outer, inner) = (radius + width / 2.0, (radius - width / 2.0f32).max(0.0));
        let expected = std::f32::consts::PI * (outer * outer - inner * inner);
        assert!((area / expected - 1.0).abs() < 0.02, "{area} for {expected}");
    }
}

#[test]
fn a_line_with_no_dash_and_round_caps_is_dotted() {
    let points = [vec2(5.0, 5.0), vec2(25.0, 5.0), vec2(25.0, 26.0)];
    let dots = Stroke::new(4.0, RED).with_cap(LineCap::Round).with_dash(0.0, 10.0);
    for join in [LineJoin::Miter, LineJoin::Round] {
        let area =
            total_red(&picture(32, 32, |canvas| canvas.polyline(points, dots.with_join(join))));
        assert!((area / (5.0 * 4.0 * std::f32::consts::PI) - 1.0).abs() < 0.04, "{join:?}: {area}");
    }
}
