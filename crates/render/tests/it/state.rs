//! Transforms, clips, cameras and viewports.

use evenstep_render::{Affine2, Camera, Canvas, Color, Fit, Image, Rect, Vec2, Viewport, vec2};

use crate::support::*;

const EVERYTHING: Rect = Rect::new(-1e3, -1e3, 2e3, 2e3);

#[test]
fn transforms_clips_and_fades_nest_and_are_restored() {
    let image = picture(20, 20, |canvas| {
        canvas.restore();
        canvas.scoped(|canvas| {
            canvas.translate(vec2(4.0, 2.0));
            canvas.scale(Vec2::splat(2.0));
            canvas.clip(Rect::new(0.0, 0.0, 5.0, 5.0));
            canvas.fade(0.5);
            canvas.save();
            canvas.clip(Rect::new(3.0, 4.0, 9.0, 9.0));
            canvas.fade(0.4);
            canvas.rect(EVERYTHING, RED);
        });
        canvas.rect(Rect::new(0.0, 0.0, 1.0, 1.0), RED);
    });
    let expected = picture(20, 20, |canvas| {
        canvas.rect(Rect::new(10.0, 10.0, 4.0, 2.0), Color::rgb(51, 0, 0));
        canvas.rect(Rect::new(0.0, 0.0, 1.0, 1.0), RED);
    });
    assert_eq!(max_difference(&image, &expected), 0);
}

#[test]
fn clearing_replaces_only_what_is_in_the_clip() {
    let image = picture(3, 1, |canvas| {
        canvas.rect(EVERYTHING, RED);
        canvas.clip(Rect::new(1.0, 0.0, 1.0, 1.0));
        canvas.clear(Color::TRANSPARENT);
        canvas.clip(Rect::new(9.0, 0.0, 1.0, 1.0));
        canvas.clear(GREEN);
        canvas.reset_state();
        canvas.rect(Rect::new(2.0, 0.0, 1.0, 1.0), BLUE);
    });
    assert_eq!([0, 1, 2].map(|x| image.pixel(x, 0).unwrap()), [RED, Color::TRANSPARENT, BLUE]);
}

#[test]
fn a_camera_maps_both_ways_as_it_draws() {
    let camera = Camera::new(vec2(900.0, -40.0), vec2(40.0, 20.0)).with_zoom(2.0);
    assert_eq!(camera.visible(), Rect::new(890.0, -45.0, 20.0, 10.0));
    let camera = camera.with_rotation(std::f32::consts::FRAC_PI_2);
    let (world, screen) = (vec2(900.0, -35.0), vec2(30.0, 10.0));
    assert!(camera.to_screen(world).abs_diff_eq(screen, 1e-3));
    assert!(camera.to_world(screen).abs_diff_eq(world, 1e-3));
    assert!(Affine2::from(camera).transform_point2(world).abs_diff_eq(screen, 1e-3));
}

#[test]
fn a_viewport_scales_centres_and_keeps_drawing_off_its_bars() {
    let viewport = Viewport::new(20, 10).unwrap().with_bar_color(BLUE);
    for (physical, content) in
        [([50, 45], Rect::new(0.0, 10.0, 50.0, 25.0)), ([90, 15], Rect::new(30.0, 0.0, 30.0, 15.0))]
    {
        let viewport = viewport.with_physical_size(physical[0], physical[1]).unwrap();
        assert_eq!(viewport.content(), content);
        assert_eq!(viewport.to_logical(content.max()), vec2(20.0, 10.0));
        assert_eq!(viewport.to_physical(Vec2::ZERO), content.min());
        let mut canvas = Canvas::from(viewport);
        canvas.clear(GREEN);
        canvas.rect(EVERYTHING, RED);
        let color = |x, y| if content.contains(vec2(x as f32, y as f32)) { RED } else { BLUE };
        assert_eq!(canvas.to_image(), Image::from_fn(physical[0], physical[1], color).unwrap());
    }
}

#[test]
fn a_scene_that_fills_its_viewport_leaves_no_faint_edge() {
    for width in 90..140 {
        let viewport = Viewport::new(80, 56).unwrap().with_physical_size(width, 83).unwrap();
        let mut canvas = Canvas::from(viewport);
        canvas.rect(canvas.bounds(), RED);
        assert_eq!(total_red(&canvas.to_image()), viewport.content().size().element_product());
        assert!(viewport.content().width() == width as f32 || viewport.content().height() == 83.0);
    }
}

#[test]
fn pixel_art_is_scaled_by_whole_multiples_with_hard_pixels() {
    let color = |x: u32, y: u32| Color::rgb(10 * x as u8, 10 * y as u8, 7);
    let viewport = Viewport::new(16, 14).unwrap().with_fit(Fit::PixelArt);
    let mut canvas = Canvas::from(viewport.with_physical_size(60, 50).unwrap());
    canvas.image(&Image::from_fn(16, 14, color).unwrap(), Vec2::ZERO);
    let expected = |x, y| match (x, y) {
        (6..54, 4..46) => color((x - 6) / 3, (y - 4) / 3),
        _ => Color::BLACK,
    };
    assert_eq!(canvas.to_image(), Image::from_fn(60, 50, expected).unwrap());
    assert_eq!(viewport.with_physical_size(8, 100).unwrap().scale(), 0.5);
    assert!(viewport.with_physical_size(0, 0).unwrap().to_logical(Vec2::ONE).is_finite());
}

#[test]
fn a_scope_undoes_a_reset_and_withstands_a_stray_restore() {
    let dot = Rect::new(0.0, 0.0, 1.0, 1.0);
    let image = picture(3, 1, |canvas| {
        canvas.translate(Vec2::X);
        canvas.save();
        canvas.translate(Vec2::X);
        canvas.scoped(|canvas| {
            canvas.reset_state();
            canvas.restore();
            canvas.rect(dot, RED);
        });
        canvas.rect(dot, BLUE);
        canvas.restore();
        canvas.rect(dot, GREEN);
    });
    assert_eq!([0, 1, 2].map(|x| image.pixel(x, 0).unwrap()), [RED, GREEN, BLUE]);
}

#[test]
fn a_frame_begun_within_a_scope_keeps_its_own_clip() {
    let image = picture(90, 90, |canvas| {
        canvas.scoped(|canvas| canvas.scoped(|canvas| canvas.begin(Viewport::new(2, 2).unwrap())));
        canvas.rect(EVERYTHING, RED);
    });
    assert_eq!(total_red(&image), 4.0);
}
