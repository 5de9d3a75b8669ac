//! The small frame buffer, hard edges, and cameras that keep pixels still.

use evenstep_render::{
    Blend, Camera, Canvas, Color, FillRule, Fit, Image, Paint, PathBuilder, Rect, Sprite, Stroke,
    Vec2, Viewport, vec2,
};
use proptest::prelude::*;

use crate::scenes::{Art, FIRST_STATE_KIND, call};
use crate::support::*;

fn canvas(fit: Fit, scale: u32) -> Canvas {
    let viewport = Viewport::new(64, 45).unwrap().with_fit(fit);
    let mut canvas = Canvas::from(viewport.with_physical_size(64 * scale, 45 * scale).unwrap());
    canvas.clear(Color::BLACK);
    canvas
}

/// The first column in which a row has a colour.
fn left_edge(image: &Image, y: u32, color: Color) -> i32 {
    (0..image.width()).find(|&x| image.pixel(x, y) == Some(color)).unwrap() as i32
}

fn square(side: u32, color: Color) -> Image {
    Image::from_fn(side, side, |_, _| color).unwrap()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn low_res_is_the_small_picture_enlarged_between_bars(calls in prop::collection::vec(call(), 1..9), scale in 1u32..4) {
        let (art, logical) = (Art::new(), Viewport::new(150, 50).unwrap().with_bar_color(GREEN));
        let draw = |viewport: Viewport| {
            let mut canvas = Canvas::from(viewport);
            canvas.clear(BLUE);
            canvas.set_snapping(true);
            canvas.clip(canvas.bounds());
            let is_small = |kind| kind < FIRST_STATE_KIND + 4 && kind != 14;
            calls.iter().filter(|call| is_small(call.kind)).for_each(|call| art.draw(&mut canvas, call));
            canvas.to_image()
        };
        let small = draw(logical.with_fit(Fit::PixelArt));
        let large = draw(logical.with_fit(Fit::LowRes).with_physical_size(150 * scale + 6, 50 * scale).unwrap());
        let expected = Image::from_fn(large.width(), large.height(), |x, y| {
            x.checked_sub(3).and_then(|x| small.pixel(x / scale, y / scale)).unwrap_or(GREEN)
        });
        prop_assert!(max_difference(&large, &expected.unwrap()) <= 1);
    }

    #[test]
    fn hard_edges_cover_just_the_pixels_whose_centres_are_inside(center in point(), radius in 0.5f32..30.0, transform in transform(), size in point()) {
        let check = |draw: &dyn Fn(&mut Canvas), distance: &dyn Fn(Vec2) -> f32| {
            let image = picture(WIDTH, HEIGHT, |canvas| {
                canvas.set_hard_edges(true);
                draw(canvas);
            });
            red_pixels(&image).all(|(pixel, red)| {
                red == f32::from(distance(pixel) < 0.0) || (red.fract() == 0.0 && distance(pixel).abs() < 0.2)
            })
        };
        prop_assert!(check(&|canvas| canvas.circle(center, radius, RED), &|pixel| pixel.distance(center) - radius));
        let rect = |canvas: &mut Canvas| {
            canvas.transform(transform);
            canvas.rect(Rect::from_corners(-size / 2.0, size / 2.0), RED);
        };
        let distance = |pixel| (transform.inverse().transform_point2(pixel).abs() - size.abs() / 2.0).max_element();
        prop_assert!(check(&rect, &distance));
    }

    #[test]
    fn a_hard_thin_line_has_one_pixel_in_each_step(from in (0..40, 0..40), to in (0..40, 0..40)) {
        let [a, b] = [from, to].map(|(x, y)| vec2(x as f32, y as f32));
        let image = picture(40, 40, |canvas| {
            canvas.set_hard_edges(true);
            canvas.line(a, b, Stroke::new(1.0, RED));
        });
        prop_assert_eq!(total_red(&image), (b - a).abs().max_element() + 1.0);
        prop_assert_eq!([a, b].map(|end| red_at(&image, end.x as u32, end.y as u32)), [255; 2]);
    }
}

#[cfg(feature = "text")]
#[test]
fn hard_text_has_no_grey_and_is_cached_apart_from_smooth_text() {
    let mut canvas = canvas(Fit::LowRes, 1);
    let greys = [false, true, false].map(|is_hard| {
        canvas.clear(Color::BLACK);
        canvas.set_hard_edges(is_hard);
        canvas.text("Ag", vec2(3.0, 3.0), evenstep_render::TextStyle::new(20.0, RED));
        let image = canvas.to_image();
        assert!(total_red(&image) > 50.0);
        red_pixels(&image).any(|(_, red)| red.fract() != 0.0)
    });
    assert_eq!(greys, [true, false, true]);
}

#[test]
fn full_resolution_is_on_top_and_keeps_the_transform_and_the_clip() {
    let scene = |canvas: &mut Canvas| {
        canvas.translate(vec2(10.0, 5.0));
        canvas.clip(Rect::new(0.0, 0.0, 12.0, 30.0));
        canvas.full_resolution(|canvas| canvas.circle(vec2(9.3, 9.3), 7.0, RED));
    };
    let (mut low_res, mut sharp) = (canvas(Fit::LowRes, 4), canvas(Fit::Sharp, 4));
    scene(&mut low_res);
    low_res.rect(low_res.bounds(), Color::BLACK);
    scene(&mut sharp);
    assert_eq!(low_res.to_image(), sharp.to_image());
}

#[test]
fn a_sprite_that_the_camera_follows_stays_still_far_from_the_origin() {
    let hero = square(31, RED);
    let sprite = Sprite::new(&hero).with_anchor(Vec2::splat(0.5));
    for (fit, zoom, is_matrix) in [
        (Fit::PixelArt, 1.0, true),
        (Fit::PixelArt, 1.0, false),
        (Fit::PixelArt, 1.3, false),
        (Fit::LowRes, 1.0, false),
    ] {
        let frame = |x: f32| {
            let mut canvas = canvas(fit, 3);
            let camera = Camera::new(vec2(x, -x), canvas.size()).with_zoom(zoom);
            if is_matrix {
                canvas.transform(camera)
            } else {
                canvas.camera(camera)
            }
            canvas.image(sprite, vec2(x, -x));
            canvas.to_image()
        };
        let expected = frame(0.0);
        for start in [-100_000.0, -65_530.0, -3.0, 12_000.0, 32_760.0, 99_900.0] {
            for x in (0..40).flat_map(|step| [0.37, 0.25].map(|speed| start + step as f32 * speed))
            {
                assert!(
                    frame(x) == expected,
                    "{fit:?} at {x}, zoom {zoom}, as a matrix: {is_matrix}"
                );
            }
        }
    }
}

#[test]
fn with_snapping_two_props_keep_their_gap_as_the_camera_pans() {
    let props = [square(2, RED), square(2, GREEN)];
    let gaps = |fit: Fit, snaps: Option<bool>| {
        let gap = |step: u32| {
            let mut canvas = canvas(fit, 3);
            snaps.into_iter().for_each(|snaps| canvas.set_snapping(snaps));
            canvas.transform(Camera::new(vec2(525.0 + 0.13 * step as f32, 22.5), canvas.size()));
            canvas.image(&props[0], vec2(505.0, 0.0));
            canvas.image(&props[1], vec2(545.4, 0.0));
            let image = canvas.to_image();
            left_edge(&image, 2, GREEN) - left_edge(&image, 2, RED)
        };
        (0..60).map(gap).collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(gaps(Fit::PixelArt, None), [121, 122].into());
    assert_eq!(gaps(Fit::PixelArt, Some(true)), [121].into());
    assert_eq!(gaps(Fit::LowRes, None), [120].into());
}

#[test]
fn a_smooth_camera_scrolls_by_physical_pixels_under_a_still_overlay() {
    for step in 0..12 {
        let mut canvas = canvas(Fit::LowRes, 4);
        canvas.rect(Rect::new(7.0, 0.0, 9.0, 9.0), BLUE);
        for (speed, top, color) in [(1.0, 10.0, RED), (2.0, 20.0, GREEN)] {
            let center = vec2(32.0 + speed * step as f32 / 4.0, 22.0);
            canvas.scoped(|canvas| {
                canvas.camera(Camera::new(center, canvas.size()).with_smooth_scrolling(true));
                canvas.rect(Rect::new(20.0, top, 500.0, 5.0), color);
            });
        }
        canvas.rect(Rect::new(30.0, 30.0, 9.0, 9.0), Color::WHITE);
        let image = canvas.to_image();
        let edges = [(8, BLUE), (50, RED), (90, GREEN), (130, Color::WHITE)];
        assert_eq!(
            edges.map(|(y, color)| left_edge(&image, y, color)),
            [28, 80 - step, 80 - 2 * step, 120]
        );
        assert_eq!(image.pixel(255, 50), Some(RED), "the last column is drawn too");
    }
}

#[test]
fn light_under_a_smooth_camera_adds_to_the_layers_below() {
    let light = Paint::solid(RED).with_blend(Blend::Add);
    let image = square(9, RED);
    let draws: [&dyn Fn(&mut Canvas); 4] = [
        &|canvas| canvas.circle(vec2(20.0, 20.0), 9.0, light),
        &|canvas| canvas.rect(Rect::new(15.0, 15.0, 9.0, 9.0), light),
        &|canvas| canvas.rounded_rect(canvas.bounds(), 5.0, light),
        &|canvas| canvas.image(Sprite::new(&image).with_blend(Blend::Add), vec2(15.0, 15.0)),
    ];
    for draw in draws {
        let mut canvas = canvas(Fit::LowRes, 2);
        canvas.rect(canvas.bounds(), BLUE);
        canvas.camera(Camera::new(vec2(32.3, 22.5), canvas.size()).with_smooth_scrolling(true));
        draw(&mut canvas);
        assert_eq!(canvas.to_image().pixel(40, 40), Some(Color::hex(0xff00ff)));
    }
}

#[test]
fn low_res_takes_any_size_and_any_number_of_cameras() {
    for (logical, physical) in
        [((0, 0), (9, 9)), ((9, 9), (0, 0)), ((64, 45), (20, 9)), ((16_384, 1), (16_384, 3))]
    {
        let viewport = Viewport::new(logical.0, logical.1).unwrap().with_fit(Fit::LowRes);
        let viewport = viewport.with_physical_size(physical.0, physical.1).unwrap();
        let mut canvas = Canvas::from(viewport);
        for step in 0..50 {
            canvas.reset_state();
            canvas.camera(
                Camera::new(Vec2::splat(0.1 * step as f32), canvas.size())
                    .with_smooth_scrolling(true),
            );
            canvas.circle(Vec2::ZERO, 20_000.0, RED);
        }
        assert_eq!(total_red(&canvas.to_image()), viewport.content().size().element_product());
    }
}

fn smooth_camera(canvas: &mut Canvas, scroll: f32) {
    let size = canvas.size();
    canvas.camera(Camera::new(size / 2.0 + scroll, size).with_smooth_scrolling(true));
}

#[test]
fn a_clip_from_outside_a_smooth_camera_stays_still() {
    for clip in [
        Rect::new(16.0, 9.0, 32.0, 20.0),
        Rect::new(0.0, 0.0, 64.0, 45.0),
        Rect::new(70.0, 0.0, 9.0, 9.0),
    ] {
        let frame = |scroll: Option<f32>| {
            let mut canvas = canvas(Fit::LowRes, 4);
            canvas.clear(BLUE);
            canvas.clip(clip);
            scroll.into_iter().for_each(|scroll| smooth_camera(&mut canvas, scroll));
            canvas.circle(Vec2::ZERO, 400.0, RED);
            canvas.to_image()
        };
        assert!(
            [0.0, 0.25, 0.95].into_iter().all(|scroll| frame(Some(scroll)) == frame(None)),
            "{clip:?}"
        );
    }
}

#[test]
fn what_follows_any_number_of_smooth_cameras_stays_still() {
    let round = PathBuilder::from_circle(32.0, 22.0, 30.0).unwrap();
    for cameras in 1..12 {
        let mut canvas = canvas(Fit::LowRes, 4);
        canvas.clip_path(&round, FillRule::Winding);
        for camera in 0..cameras {
            canvas.scoped(|canvas| {
                canvas.clip(Rect::new(0.0, 0.0, 64.0, 30.0));
                smooth_camera(canvas, 0.5);
                canvas.rect(Rect::new(20.0, 2.0 * camera as f32 + 4.0, 4.0, 1.0), GREEN);
            });
        }
        canvas.rect(Rect::new(20.0, 35.0, 4.0, 4.0), RED);
        let image = canvas.to_image();
        assert_eq!(left_edge(&image, 150, RED), 80);
        assert_eq!(left_edge(&image, 8 * cameras + 8, GREEN), if cameras < 7 { 78 } else { 80 });
    }
}

#[test]
fn a_clear_of_the_bounds_clears_every_layer() {
    let mut canvas = canvas(Fit::LowRes, 2);
    canvas.full_resolution(|canvas| canvas.circle(Vec2::ZERO, 30.0, GREEN));
    canvas.clip(canvas.bounds());
    canvas.clear(RED);
    assert_eq!(total_red(&canvas.to_image()), 128.0 * 90.0);
}

#[test]
fn drawing_at_full_resolution_does_not_interrupt_a_clip_path() {
    let [plain, interrupted] = [false, true].map(|interrupts| {
        let mut canvas = canvas(Fit::LowRes, 1);
        canvas.clip_path(&PathBuilder::from_circle(32.0, 22.0, 20.0).unwrap(), FillRule::Winding);
        canvas.rect(canvas.bounds(), RED);
        if interrupts {
            canvas.full_resolution(|_| ());
        }
        canvas.rect(canvas.bounds(), BLUE);
        canvas.to_image()
    });
    assert!(plain == interrupted);
}
