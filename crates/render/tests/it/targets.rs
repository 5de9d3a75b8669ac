//! Every kind of target, at awkward sizes and on any number of threads.

use evenstep_render::{
    Canvas, Color, Gradient, Image, MAX_SIDE, Rect, Sprite, Stroke, Target, Vec2, vec2,
};

use crate::support::*;

/// Uses every routine, across the right edge of the canvas.
fn draw_every_primitive(canvas: &mut Canvas, right: f32) {
    let image =
        Image::from_fn(11, 13, |x, y| Color::rgba(20 * x as u8, 90, 250, 255 - 9 * y as u8))
            .unwrap();
    canvas.clear(Color::hex(0x102030));
    for row in 0..5 {
        let at = vec2(right - 4.25, 19.5 * row as f32);
        let gold = Color::rgba(240, 165, 0, 200);
        let rect = Rect::from_center(at, vec2(23.0, 9.5));
        canvas.rect(rect, gold);
        canvas.rect(rect.inset(2.0), Gradient::radial(at, 9.0, RED, gold));
        canvas.circle(at + 5.0, 6.0, BLUE.with_alpha(0.5));
        canvas.circle(at + 3.0, 1.2, RED);
        canvas.stroke_rounded_rect(rect, 3.0, Stroke::new(1.5, RED));
        canvas.polyline([at, at + 9.0, at - vec2(3.0, -7.0)], Stroke::new(1.5, gold));
        canvas.image(&image, at.round());
        canvas.image(Sprite::new(&image).with_tint(gold), at - 3.0);
        canvas.image(Sprite::new(&image).with_scale(Vec2::splat(0.5)), at);
        canvas.image(Sprite::new(&image).with_rotation(1.0), at + 4.0);
        canvas.polygon([at, at + vec2(3.0, 0.0), at + vec2(3.0, 9.0), at + vec2(0.0, 9.0)], gold);
        #[cfg(feature = "text")]
        canvas.text("W", at, evenstep_render::TextStyle::new(12.0, gold));
    }
}

#[test]
fn any_width_gets_the_same_pixels_and_nothing_beyond_them() {
    const GUARD: u32 = 0x1234_5678;
    const ROWS: usize = 85;
    for width in [0, 1, 7, 8, 9, 801, MAX_SIDE as usize - 40] {
        let draw = |canvas_width: usize| {
            let mut canvas = Canvas::new(canvas_width as u32, ROWS as u32).unwrap();
            draw_every_primitive(&mut canvas, width as f32);
            let mut memory = vec![GUARD; 16 + canvas_width * ROWS + 16];
            canvas.render(Target::argb(&mut memory[16..16 + canvas_width * ROWS])).unwrap();
            let after = memory.split_off(16 + canvas_width * ROWS);
            assert!(memory.drain(..16).chain(after).all(|pixel| pixel == GUARD));
            memory
        };
        let wider = draw(width + 40);
        let cropped: Vec<_> =
            wider.chunks(width + 40).flat_map(|row| &row[..width]).copied().collect();
        assert!(draw(width) == cropped, "width {width}");
    }
}

#[test]
fn every_target_gets_the_same_picture() {
    let mut canvas = Canvas::new(30, 90).unwrap();
    draw_every_primitive(&mut canvas, 20.0);
    let expected = canvas.to_image().to_rgba();

    let mut words = vec![0x5555_5555; 30 * 90];
    canvas.render(Target::argb(&mut words)).unwrap();
    assert!(
        words
            .iter()
            .flat_map(|word| word.rotate_left(8).to_be_bytes())
            .eq(expected.iter().copied())
    );
    for misalignment in 0..4 {
        let mut memory = vec![0x55; misalignment + expected.len()];
        canvas.render(Target::rgba(&mut memory[misalignment..])).unwrap();
        assert!(memory[misalignment..] == expected);
    }
    let mut image = Image::from_fn(2, 2, |_, _| GREEN).unwrap();
    canvas.render(Target::image(&mut image)).unwrap();
    assert!(image.to_rgba() == expected);
}

#[test]
fn a_frame_is_composited_over_black_except_in_an_image() {
    let mut canvas = Canvas::new(2, 1).unwrap();
    canvas.rect(Rect::new(1.0, 0.0, 1.0, 1.0), RED.with_alpha(0.2));
    let mut words = [7; 2];
    canvas.render(Target::argb(&mut words)).unwrap();
    assert_eq!(words, [0xff00_0000, 0xff33_0000]);
    assert_eq!(canvas.to_image().to_rgba(), [0, 0, 0, 0, 255, 0, 0, 51]);
}

#[test]
fn blending_keeps_an_opaque_frame_opaque() {
    let shades = Image::from_fn(256, 1, |x, _| RED.with_alpha(x as f32 / 255.0)).unwrap();
    let image = picture(256, 1, |canvas| canvas.image(&shades, Vec2::ZERO));
    assert!((0..=255).all(|x| image.pixel(x.into(), 0) == Some(Color::rgb(x, 0, 0))));
}

#[test]
fn a_slice_of_the_wrong_length_is_refused_untouched() {
    let mut canvas = Canvas::new(4, 4).unwrap();
    let mut words = [7; 15];
    let error = canvas.render(Target::argb(&mut words)).unwrap_err();
    assert_eq!(error.to_string(), "the target has 60 bytes, but 4x4 pixels take 4 bytes each");
    assert!(words == [7; 15] && canvas.render(Target::rgba(&mut [0; 65])).is_err());
}

#[test]
fn the_thread_count_never_changes_a_pixel() {
    let mut canvas = Canvas::new(60, 300).unwrap();
    draw_every_primitive(&mut canvas, 40.0);
    canvas.stroke_circle(
        vec2(30.0, 150.0),
        120.0,
        Stroke::new(200.0, RED.with_alpha(0.3)).with_dash(9.0, 7.0),
    );
    let expected = canvas.to_image();
    for threads in [2, 3, 16, 1] {
        canvas.set_threads(threads).unwrap();
        assert_eq!(canvas.threads(), if cfg!(feature = "threads") { threads } else { 1 });
        assert_eq!(canvas.to_image(), expected, "on {threads} threads");
    }
}

#[test]
fn canvases_images_and_errors_can_cross_threads() {
    fn crosses<T: Send + Sync + 'static>(value: T) -> T {
        std::thread::spawn(|| value).join().unwrap()
    }
    let mut canvas = crosses(Canvas::new(3, 2).unwrap());
    assert_eq!(crosses(canvas.to_image()).width(), 3);
    assert!(crosses(Canvas::new(u32::MAX, 1)).is_err());
}

#[cfg(all(feature = "presenter", not(target_family = "wasm")))]
#[test]
fn a_window_with_no_handles_is_an_error() {
    use raw_window_handle::{
        DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle,
    };

    #[derive(Clone)]
    struct Closed;

    impl HasDisplayHandle for Closed {
        fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
            Err(HandleError::Unavailable)
        }
    }

    impl HasWindowHandle for Closed {
        fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
            Err(HandleError::Unavailable)
        }
    }

    let error = evenstep_render::Presenter::new(Closed).unwrap_err();
    assert!(error.to_string().starts_with("cannot draw to the window: "), "{error}");
}
