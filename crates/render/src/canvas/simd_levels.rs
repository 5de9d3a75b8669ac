//! Tests that every SIMD level, and every processor, gives the same pixels.

use crate::{
    Blend, Canvas, Color, FillRule, Filter, Gradient, Image, Paint, PathBuilder, Rect, Sprite,
    Stroke, Target, vec2,
};

/// The result of [`hash_frame`]. A change to any routine's rounding changes it.
const PINNED: u64 = 0x6026_e1f3_b52d_6287;

/// Uses every routine, in both blends, at many sizes and offsets. Returns the pixels' FNV-1a hash.
fn hash_frame(canvas: &mut Canvas) -> u64 {
    let image = Image::from_fn(45, 13, |x, y| {
        Color::hsl(9.0 * x as f32, 0.9, 0.5).with_alpha(y as f32 / 9.0)
    })
    .unwrap();
    canvas.clear(Color::hex(0x102030));
    for step in 0..60 {
        let t = step as f32;
        let at = vec2(t * 37.3 % 203.0, t * 53.7 % 150.0);
        let size = 0.3 + t * t / 150.0;
        let blend = if step % 4 == 0 { Blend::Add } else { Blend::Normal };
        let color = Color::hsl(t * 47.0, 0.7, 0.4).with_alpha(1.2 - t / 60.0);
        let paint = Paint::solid(color).with_blend(blend);
        let rect = Rect::new(at.x, at.y, 2.0 * size, size);
        canvas.rect(rect.translate(vec2(9.0, 9.0)), paint);
        canvas.rect(rect, Gradient::vertical(rect, color, Color::WHITE));
        canvas.circle(at, size, paint);
        canvas.circle(at - 9.0, size, Gradient::radial(at, 3.0 * size, color, Color::TRANSPARENT));
        canvas.stroke_rounded_rect(rect, 3.0, Stroke::new(1.5, paint));
        canvas.line(at, vec2(100.0, 75.0), Stroke::new(size / 9.0, paint));
        canvas.polyline([at, at + size, at + vec2(-size, 5.0)], Stroke::new(1.5, paint));
        canvas.polygon([at, at + vec2(size, 2.0), at + vec2(-3.0, size)], paint);

        let oval = PathBuilder::from_circle(at.x, at.y, size).unwrap();
        canvas.stroke_path(&oval, Stroke::new(size / 5.0, paint).with_dash(t, 3.0));
        canvas.scoped(|canvas| {
            canvas.set_hard_edges(step % 3 == 0);
            canvas.clip_path(&oval, FillRule::EvenOdd);
            canvas.rect(rect, Color::WHITE);
        });

        let filter = if step % 2 == 0 { Filter::Nearest } else { Filter::Bilinear };
        let sprite =
            Sprite::new(&image).with_region(Rect::new(1.0, 0.0, t, 13.0)).with_filter(filter);
        canvas.image(sprite, at + 20.0);
        let sprite = sprite.with_blend(blend).with_tint(color).with_flip_x(step % 3 == 0);
        canvas.image(sprite, at - 20.0);
        canvas.image(sprite.with_scale(vec2(0.7, 1.9)), at);
        canvas.image(sprite.with_scale(vec2(t / 9.0, 0.3)), at - 30.0);
        canvas.image(sprite.with_rotation(t), at);
    }
    let mut pixels = vec![0; 203 * 150];
    canvas.render(Target::argb(&mut pixels)).unwrap();
    let mix = |hash: u64, pixel: &u32| (hash ^ u64::from(*pixel)).wrapping_mul(0x0100_0000_01b3);
    pixels.iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

#[test]
fn every_level_gives_the_pinned_pixels() {
    use fearless_simd::Level;

    let best = Level::new();
    let levels = [
        Some(best),
        Some(Level::baseline()),
        #[cfg(target_arch = "x86_64")]
        best.as_sse4_2().map(Level::Sse4_2),
    ];
    for level in levels.into_iter().flatten() {
        let mut canvas = Canvas::new(203, 150).unwrap();
        canvas.rasterizer.set_level(level);
        assert_eq!(hash_frame(&mut canvas), PINNED, "at {level:?}");
    }
}
