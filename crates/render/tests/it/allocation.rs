//! A steady frame allocates nothing.

use evenstep_render::{
    Canvas, Color, Gradient, Image, Rect, Sprite, Stroke, Target, Vec2, Viewport, vec2,
};

use crate::support::*;

#[test]
fn a_warm_frame_of_fast_shapes_and_text_allocates_nothing() {
    let viewport = Viewport::new(100, 60).unwrap().with_physical_size(203, 130).unwrap();
    let mut canvas = Canvas::default();
    let mut pixels = vec![0; 203 * 130];
    let mut screen = Image::new(16, 16).unwrap();
    let mut frame = |number: u32| {
        screen.fill_with(|x, y| Color::hex(x * y * number));
        canvas.begin(viewport);
        canvas.clear(Color::BLACK);
        let at = vec2(50.3, 30.7);
        let rect = Rect::new(5.5, 5.5, 94.0, 54.0);
        canvas.rect(rect, Gradient::vertical(rect, RED, BLUE));
        canvas.rounded_rect(rect, 4.0, GREEN.with_alpha(0.2));
        canvas.stroke_rounded_rect(rect, 4.0, Stroke::new(1.0, RED));
        canvas.line(Vec2::ZERO, at, Stroke::new(2.0, RED).with_dash(4.0, 4.0));
        canvas.polyline([at, rect.min(), rect.max()], Stroke::new(0.7, RED));
        canvas.scoped(|canvas| {
            canvas.clip(rect);
            canvas.circle(at, 9.0, RED);
            canvas.circle(at, 0.5, BLUE);
            canvas.stroke_circle(at, 12.0, Stroke::new(1.0, RED));
        });
        for (scale, angle) in [(1.0 / viewport.scale(), 0.0), (3.0, 0.0), (1.0, 1.0)] {
            canvas.image(
                Sprite::new(&screen).with_scale(Vec2::splat(scale)).with_rotation(angle),
                at,
            );
        }
        #[cfg(feature = "text")]
        canvas.text(
            format_args!("FPS {:.1}", 50 + number % 10),
            at,
            evenstep_render::TextStyle::new(9.0, RED),
        );
        canvas.render(Target::argb(&mut pixels)).unwrap();
    };
    let cold = allocation_counter::measure(|| (0..10).for_each(&mut frame));
    let warm = allocation_counter::measure(|| (10..30).for_each(&mut frame));
    assert!(cold.count_total > 0);
    assert_eq!(warm.count_total, 0);
}
