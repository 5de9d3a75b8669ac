//! A steady frame allocates nothing, and any frame only so much.

use evenstep_render::{
    Canvas, Color, Damage, FillRule, Fit, Gradient, Image, PathBuilder, Rect, Sprite, Stroke,
    Target, Vec2, Viewport, vec2,
};

use crate::support::*;

#[test]
fn a_warm_frame_allocates_nothing() {
    [Fit::Sharp, Fit::LowRes].into_iter().for_each(check_warm_frames);
}

fn check_warm_frames(fit: Fit) {
    let viewport =
        Viewport::new(100, 60).unwrap().with_fit(fit).with_physical_size(203, 130).unwrap();
    let (mut canvas, mut damage) = (Canvas::default(), Damage::new());
    let oval = PathBuilder::from_circle(50.0, 30.0, 25.0).unwrap();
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
            canvas.clip_path(&oval, FillRule::Winding);
            canvas.path(&oval, FillRule::EvenOdd, BLUE);
            canvas.stroke_path(&oval, Stroke::new(3.0, RED).with_dash(4.0, 4.0));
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
        canvas.render(Target::argb(&mut pixels).with_damage(&mut damage, number % 2)).unwrap();
    };
    let cold = allocation_counter::measure(|| (0..10).for_each(&mut frame));
    let warm = allocation_counter::measure(|| (10..30).for_each(&mut frame));
    assert!(cold.count_total > 0);
    assert_eq!(warm.count_total, 0);
}

#[test]
fn an_image_that_is_changed_and_drawn_over_and_over_takes_bounded_memory() {
    const DRAWS: u32 = 100;
    let mut image = Image::new(1024, 1024).unwrap();
    let round = PathBuilder::from_circle(0.0, 0.0, 90.0).unwrap();
    for fit in [Fit::Sharp, Fit::LowRes] {
        let mut canvas = Canvas::from(Viewport::new(DRAWS, 2).unwrap().with_fit(fit));
        let mut other = Canvas::new(1, 1).unwrap();
        let allocated = allocation_counter::measure(|| {
            canvas.clear(BLUE);
            canvas.full_resolution(|canvas| canvas.rect(Rect::new(0.0, 1.0, 9.0, 1.0), GREEN));
            canvas.clip_path(&round, FillRule::Winding);
            for x in 0..DRAWS {
                image.set_pixel(0, 0, Color::hex(x));
                other.image(&image, Vec2::ZERO);
                canvas.image(&image, vec2(x as f32, 0.0));
            }
        });
        assert!(
            allocated.bytes_max < 100 << 20,
            "{} of {} MB",
            allocated.bytes_max >> 20,
            4 * DRAWS
        );
        let picture = canvas.to_image();
        assert!((0..89).all(|x| picture.pixel(x, 0) == Some(Color::hex(x))));
        assert_eq!(
            [(95, 0), (5, 1), (50, 1)].map(|(x, y)| picture.pixel(x, y).unwrap()),
            [BLUE, GREEN, BLUE]
        );
    }
}
