//! Draws a little of everything to a PNG, with no window: `cargo run --example poster -- FILE.png`.

use std::f32::consts::TAU;

use evenstep_render::{
    Align, Blend, Canvas, Color, Error, Filter, Gradient, Image, LineCap, LineJoin, Paint, Rect,
    Sprite, Stroke, TextStyle, Vec2, vec2,
};

const BLUE: Color = Color::hex(0x4a90d9);
const GOLD: Color = Color::hex(0xf0a500);
const GREEN: Color = Color::hex(0x16c79a);
const RED: Color = Color::hex(0xe94560);
const LABEL: TextStyle = TextStyle::new(14.0, Color::WHITE);

/// A title, and what is drawn under it.
type Panel<'a> = (&'a str, &'a dyn Fn(&mut Canvas));

fn main() -> Result<(), Error> {
    let mut canvas = Canvas::new(800, 480)?;
    let page = canvas.bounds();
    canvas.rect(page, Gradient::vertical(page, Color::hex(0x0a0a1a), Color::hex(0x1a1a3a)));
    canvas.text(
        "evenstep-render",
        vec2(400.0, 12.0),
        LABEL.with_size(32.0).with_align(Align::Center),
    );

    let badge = badge()?;
    let panels: [Panel; 6] = [
        ("Shapes", &shapes),
        ("Lines", &lines),
        ("Added light", &light),
        ("Sprites", &|canvas| sprites(canvas, &badge)),
        ("Paths", &paths),
        ("Text", &text),
    ];
    for (index, (title, draw)) in panels.into_iter().enumerate() {
        canvas.scoped(|canvas| {
            canvas.translate(vec2(
                16.0 + 260.0 * (index % 3) as f32,
                68.0 + 204.0 * (index / 3) as f32,
            ));
            let panel = Rect::new(0.0, 0.0, 248.0, 192.0);
            canvas.rounded_rect(panel, 8.0, Color::BLACK.with_alpha(0.4));
            canvas.stroke_rounded_rect(
                panel.inset(0.5),
                8.0,
                Stroke::new(1.0, BLUE.with_alpha(0.5)),
            );
            canvas.text(title, vec2(10.0, 6.0), LABEL);
            canvas.clip(panel.inset(2.0));
            draw(canvas);
        });
    }

    let file = std::env::args_os().nth(1).unwrap_or_else(|| "poster.png".into());
    canvas.to_image().save_png(&file)?;
    println!("wrote {}", file.display());
    Ok(())
}

/// An off-screen canvas, used as an image.
fn badge() -> Result<Image, Error> {
    let mut canvas = Canvas::new(24, 24)?;
    canvas.rounded_rect(canvas.bounds(), 6.0, Color::WHITE);
    canvas.text("R", vec2(12.0, 12.0), TextStyle::new(20.0, RED).centered());
    Ok(canvas.to_image())
}

fn shapes(canvas: &mut Canvas) {
    for step in 1..=12 {
        canvas.circle(vec2(19.0 * step as f32, 45.0), 0.055 * (step * step) as f32 + 0.3, GOLD);
    }
    canvas.stroke_circle(vec2(50.0, 120.0), 34.0, Stroke::new(5.0, GREEN));
    canvas.circle(
        vec2(50.0, 120.0),
        24.0,
        Gradient::radial(vec2(42.0, 112.0), 32.0, Color::WHITE, BLUE),
    );
    canvas.stroke_rect(Rect::new(104.0, 90.0, 50.0, 60.0), Stroke::new(2.0, RED));
    canvas.translate(vec2(205.0, 120.0));
    canvas.rotate(0.4);
    let tile = Rect::from_center(Vec2::ZERO, vec2(54.0, 70.0));
    canvas.rounded_rect(tile, 10.0, Gradient::vertical(tile, RED, BLUE).with_stop(0.5, GOLD));
}

fn lines(canvas: &mut Canvas) {
    for step in 0..8 {
        let end = vec2(20.0, 40.0) + 100.0 * Vec2::from_angle(step as f32 * TAU / 28.0);
        canvas.line(vec2(20.0, 40.0), end, Stroke::new(0.4 + 0.4 * step as f32, BLUE));
    }
    canvas.line(vec2(10.0, 160.5), vec2(238.0, 160.5), Stroke::new(1.0, GOLD).with_dash(4.0, 4.0));
    let dots = Stroke::new(5.0, GREEN).with_cap(LineCap::Round).with_dash(0.0, 10.0);
    canvas.line(vec2(14.0, 176.0), vec2(238.0, 176.0), dots);
    canvas.stroke_circle(vec2(185.0, 90.0), 44.0, Stroke::new(3.0, RED).with_dash(12.0, 6.0));
}

fn light(canvas: &mut Canvas) {
    for step in 0..300 {
        let t = step as f32;
        let spark = Paint::solid(Color::hsl(t, 0.9, 0.5)).with_opacity(0.3).with_blend(Blend::Add);
        canvas.circle(vec2(124.0, 108.0) + Vec2::from_angle(t * 2.4) * t / 4.0, 9.0, spark);
    }
}

fn sprites(canvas: &mut Canvas, badge: &Image) {
    let sprite = Sprite::new(badge).with_anchor(Vec2::splat(0.5));
    let variants = [
        sprite,
        sprite.with_flip_x(true),
        sprite.with_flip_y(true),
        sprite.with_tint(GREEN),
        sprite.with_opacity(0.4),
        sprite.with_rotation(0.5),
    ];
    for (index, variant) in variants.into_iter().enumerate() {
        canvas.image(variant, vec2(28.0 + 38.3 * index as f32, 50.0));
    }
    let large = sprite.with_scale(Vec2::splat(3.0));
    canvas.image(large.with_filter(Filter::Nearest), vec2(46.0, 130.0));
    canvas.image(large, vec2(124.0, 130.0));
    canvas.image(large.with_rotation(-0.3), vec2(212.0, 130.0));
}

fn paths(canvas: &mut Canvas) {
    let star = (0..10).map(|point| {
        let radius = if point % 2 == 0 { 44.0 } else { 19.0 };
        vec2(124.0, 76.0) + radius * Vec2::from_angle((point as f32 / 10.0 - 0.25) * TAU)
    });
    canvas.polygon(star.clone(), GOLD);
    canvas.stroke_polygon(star, Stroke::new(3.0, RED).with_join(LineJoin::Round));
    let wave = (0..120).map(|x| vec2(5.0 + 2.0 * x as f32, 155.0 + 20.0 * (x as f32 / 6.0).sin()));
    canvas.polyline(wave, Stroke::new(1.5, GREEN));
}

fn text(canvas: &mut Canvas) {
    canvas.text(
        "FPS 59.9  ← → ↑ ↓\n已暂停 Пауза \u{10fffd}",
        vec2(10.0, 36.0),
        LABEL.with_color(GREEN),
    );
    canvas.text("Small print stays legible at 11 px", vec2(10.0, 80.0), LABEL.with_size(11.0));
    canvas.translate(vec2(124.0, 142.0));
    canvas.rotate(-0.2);
    canvas.text("Turned", Vec2::ZERO, TextStyle::new(40.0, GOLD).centered());
}
