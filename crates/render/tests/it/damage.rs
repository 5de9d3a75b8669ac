//! Redrawing only what has changed.

use evenstep_render::{Canvas, Color, Damage, DamageRect, Fit, Image, Target, Viewport, vec2};
use proptest::prelude::*;

use crate::scenes::{Art, SIZE, call, viewport};
use crate::support::*;

const GARBAGE: u32 = 0x1234_5678;

fn contains(rect: &DamageRect, x: u32, y: u32) -> bool {
    (rect.x..rect.x + rect.width).contains(&x) && (rect.y..rect.y + rect.height).contains(&y)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn it_always_equals_a_full_redraw(
        mut viewport in viewport(),
        mut calls in prop::collection::vec(call(), 1..14),
        edits in prop::collection::vec((0..14, any::<usize>(), any::<u8>(), call()), 2..9),
        (buffer_count, padding, threads) in (1usize..4, 0usize..3, 1usize..3),
    ) {
        let (mut art, mut canvas, mut damage) = (Art::new(), Canvas::default(), Damage::new());
        canvas.set_threads(threads).unwrap();
        let (stride, mut background) = (SIZE.x as usize + padding, BLUE);
        // Each buffer, and the frame that it was last drawn in.
        let mut buffers = vec![(vec![GARBAGE; stride * SIZE.y as usize], None); buffer_count];
        let mut previous = buffers[0].0.clone();
        for (frame, (edit, index, what, new_call)) in edits.into_iter().enumerate() {
            let index = index % calls.len();
            match edit {
                0 => calls.insert(index, new_call),
                1 => calls[index] = new_call,
                2 => calls.swap(0, index),
                3 => art.images[index % 2].set_pixel(what.into(), 9, RED),
                4 => background = Color::hex(what.into()),
                5 => viewport = viewport.with_physical_size(SIZE.x - u32::from(what % 2) * 30, SIZE.y).unwrap(),
                6 => canvas = Canvas::default(),
                7 => {}
                _ => calls[index] = calls[index].nudged(what),
            }
            canvas.begin(viewport);
            canvas.clear(background);
            calls.iter().for_each(|call| art.draw(&mut canvas, call));

            let (pixels, drawn_in) = &mut buffers[frame % buffer_count];
            let age = drawn_in.replace(frame).map_or(0, |drawn_in| frame - drawn_in);
            let mut expected = pixels.clone();
            canvas.render(Target::argb(pixels).with_stride(stride).with_damage(&mut damage, age as u32)).unwrap();
            // A clone of the drawing, so that a full render does not reset what the canvas tracks.
            let mut fresh = Canvas::from(viewport);
            fresh.clear(background);
            calls.iter().for_each(|call| art.draw(&mut fresh, call));
            fresh.render(Target::argb(&mut expected).with_stride(stride)).unwrap();
            prop_assert!(*pixels == expected, "frame {frame} differs");

            for index in (0..expected.len()).filter(|&index| expected[index] != previous[index]) {
                let (x, y) = ((index % stride) as u32, (index / stride) as u32);
                let count = damage.rects().iter().filter(|rect| contains(rect, x, y)).count();
                prop_assert!(count == 1 || x >= viewport.physical_size().x, "({x}, {y}) is in {count} rectangles");
            }
            previous = expected;
        }
    }
}

/// Draws two frames, and returns the second one's damage and how many pixels it wrote.
fn second_frame(viewport: Viewport, draw: impl Fn(&mut Canvas, u8)) -> (Vec<DamageRect>, usize) {
    let (mut canvas, mut damage) = (Canvas::default(), Damage::new());
    let mut pixels = vec![0; viewport.physical_size().element_product() as usize];
    for frame in 0..2 {
        pixels.fill(GARBAGE);
        canvas.begin(viewport);
        canvas.clear(BLUE);
        draw(&mut canvas, frame);
        canvas.render(Target::argb(&mut pixels).with_damage(&mut damage, 1)).unwrap();
    }
    (damage.rects().to_vec(), pixels.iter().filter(|&&pixel| pixel != GARBAGE).count())
}

#[test]
fn a_still_frame_writes_nothing_and_a_small_change_little() {
    let image = Image::from_fn(640, 360, |x, y| Color::hex(x * y)).unwrap();
    let viewport = Viewport::new(640, 360).unwrap();
    let scene = |canvas: &mut Canvas, radius: u8| {
        canvas.image(&image, vec2(0.0, 0.0));
        canvas.polygon([vec2(9.0, 9.0), vec2(600.0, 50.0), vec2(80.0, 350.0)], GREEN);
        canvas.circle(vec2(128.0, 80.0), 5.0 + f32::from(radius), RED);
    };
    assert_eq!(second_frame(viewport, |canvas, _| scene(canvas, 0)), (vec![], 0));
    let cells = DamageRect { x: 64, y: 40, width: 128, height: 80 };
    assert_eq!(second_frame(viewport, scene), (vec![cells], 128 * 80));

    let low_res = viewport.with_fit(Fit::LowRes).with_physical_size(1920, 1080).unwrap();
    assert_eq!(second_frame(low_res, |canvas, _| scene(canvas, 0)), (vec![], 0));
    let (_, written) = second_frame(low_res, scene);
    assert!((1..1920 * 1080 / 10).contains(&written), "{written}");
}

#[test]
fn a_stride_leaves_the_padding_alone_and_is_checked() {
    let mut canvas = Canvas::new(3, 2).unwrap();
    canvas.circle(vec2(1.0, 1.0), 9.0, RED);
    let mut pixels = [7; 9];
    canvas.render(Target::argb(&mut pixels[1..]).with_stride(4)).unwrap();
    let red = 0xffff_0000;
    assert_eq!(pixels, [7, red, red, red, 7, red, red, red, 7]);

    for offset in 0..4 {
        let mut bytes = [7; 32];
        canvas.render(Target::rgba(&mut bytes[offset..]).with_stride(4)).unwrap();
        assert_eq!(bytes[offset + 8..offset + 20], [255, 0, 0, 255, 7, 7, 7, 7, 255, 0, 0, 255]);
    }

    let mut error = |stride| {
        canvas.render(Target::argb(&mut pixels).with_stride(stride)).unwrap_err().to_string()
    };
    assert_eq!(error(2), "the target has a stride of 2 pixels, but the frame is 3 wide");
    assert_eq!(
        error(7),
        "the target has a stride of 7 pixels, but then 3x2 takes 10 pixels, and it has 9"
    );
    assert!(error(usize::MAX).contains("and it has 9"));
}
