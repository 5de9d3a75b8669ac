//! Clipping to paths.

use evenstep_render::{Canvas, Color, FillRule, Image, Path, PathBuilder, Rect, Vec2, vec2};
use proptest::prelude::*;

use crate::support::*;

fn circle(x: f32, radius: f32) -> Path {
    PathBuilder::from_circle(x, 30.0, radius).unwrap()
}

fn clip(canvas: &mut Canvas, x: f32, radius: f32) {
    canvas.clip_path(&circle(x, radius), FillRule::Winding);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn what_fills_the_canvas_through_a_path_is_that_path_filled(
        backdrop in backdrop(),
        points in prop::collection::vec(point(), 3..9),
        rule in prop::sample::select(&[FillRule::Winding, FillRule::EvenOdd][..]),
        kind in 0..3,
    ) {
        let mut path = PathBuilder::new();
        path.move_to(points[0].x, points[0].y);
        points.iter().for_each(|point| path.line_to(point.x, point.y));
        let path = path.finish().unwrap();
        let image = Image::from_fn(WIDTH, HEIGHT, |_, _| RED).unwrap();
        let clipped = backdrop.draw(|canvas| {
            canvas.clip_path(&path, rule);
            match kind {
                0 => canvas.clear(RED),
                1 => canvas.image(&image, Vec2::ZERO),
                _ => (0..3).for_each(|_| canvas.circle(Vec2::ZERO, 200.0, RED)),
            }
        });
        prop_assert!(max_difference(&clipped, &backdrop.draw(|canvas| canvas.path(&path, rule, RED))) <= 1);
    }
}

#[test]
fn clip_paths_nest_and_follow_the_saved_state() {
    let image = picture(100, 60, |canvas| {
        let all = canvas.bounds();
        canvas.scoped(|canvas| {
            clip(canvas, 30.0, 20.0);
            canvas.scoped(|canvas| {
                canvas.reset_state();
                canvas.rect(all, Color::WHITE);
            });
            canvas.rect(all, RED);
            clip(canvas, 60.0, 20.0);
            canvas.rect(all, GREEN);
        });
        canvas.rect(Rect::new(90.0, 0.0, 10.0, 60.0), BLUE);
    });
    let row = [5, 20, 45, 70, 95].map(|x| image.pixel(x, 30).unwrap());
    assert_eq!(row, [Color::WHITE, RED, GREEN, Color::WHITE, BLUE]);
    assert_eq!(image.pixel(12, 12), Some(Color::WHITE), "in the bounds, and outside the path");
}

#[test]
fn a_clear_of_everything_keeps_a_saved_clip_path() {
    let image = picture(60, 60, |canvas| {
        clip(canvas, 30.0, 20.0);
        canvas.scoped(|canvas| {
            canvas.reset_state();
            canvas.clear(BLUE);
        });
        canvas.clear(RED);
    });
    assert_eq!([12, 30].map(|at| image.pixel(at, at).unwrap()), [BLUE, RED]);
}

#[test]
fn a_path_out_of_view_clips_everything_and_too_many_are_counted() {
    let dot = |canvas: &mut Canvas| canvas.circle(vec2(30.0, 30.0), 5.0, RED);
    let hidden = picture(60, 60, |canvas| {
        clip(canvas, 500.0, 20.0);
        dot(canvas);
    });
    assert_eq!(total_red(&hidden), 0.0);

    let mut canvas = Canvas::new(60, 60).unwrap();
    (0..Canvas::MAX_CLIP_PATHS).for_each(|_| clip(&mut canvas, 30.0, 20.0));
    dot(&mut canvas);
    assert_eq!((canvas.skipped(), canvas.to_image().pixel(30, 30)), (0, Some(RED)));
    clip(&mut canvas, 30.0, 20.0);
    dot(&mut canvas);
    assert_eq!(canvas.skipped(), 1);
}
