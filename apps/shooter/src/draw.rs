//! Drawing the world, between its last two ticks.

use evenstep::prelude::*;

use crate::VIEW;
use crate::actor::ActorKind;
use crate::art::{Art, noise, pixel_sprite};
use crate::effects::Effects;
use crate::flight::Flight;

/// Behind the title: the ship over the mountains.
pub(crate) fn title_scene(canvas: &mut Canvas, art: &Art, frame: &Frame) {
    let time = frame.time().as_secs_f32();
    background(canvas, art, time * 90.0, time);
    ship(canvas, art, vec2(110.0, 92.0) + Vec2::from_angle(time * 1.5) * vec2(8.0, 3.0), time);
}

pub(crate) fn flight(canvas: &mut Canvas, art: &Art, flight: &Flight, frame: &Frame) {
    let (time, alpha) = (frame.time().as_secs_f32(), frame.alpha());
    let scroll = flight.scroll.at(frame.moment());
    background(canvas, art, scroll, time);

    // Sideways only, since there is no rock above or below the view.
    let left = scroll + Vec2::from_angle(time * 70.0).x * flight.effects.shake.value_between(alpha);
    repeat_across(canvas, &art.rock, left);
    canvas.scoped(|canvas| {
        canvas.transform(Camera::new(Vec2::X * left + VIEW / 2.0, VIEW));
        for actor in &flight.actors {
            let body = flight.body(actor.body);
            let position = body.position_at(alpha);
            let heading =
                if actor.kind == ActorKind::Bolt { body.velocity().to_angle() } else { 0.0 };
            let sprite = art.sheet(actor.kind).at(actor.age).with_rotation(heading);
            glow(canvas, art, position, 14.0, actor.kind.color().with_alpha(0.55));
            canvas.image(sprite, position);
            canvas.image(sprite.with_blend(Blend::Add).with_opacity(actor.flash), position);
        }
        effects(canvas, art, &flight.effects, frame);
        if flight.shields > 0 {
            let position = flight.body(flight.ship).position_at(alpha);
            ship(canvas, art, position, time);
            let bubble =
                ActorKind::Bolt.color().with_alpha(flight.invulnerable_for.clamp(0.0, 0.8));
            canvas.stroke_circle(position, 13.0, Stroke::new(0.8, bubble));
        }
    });
}

fn background(canvas: &mut Canvas, art: &Art, scroll: f32, time: f32) {
    canvas.image(pixel_sprite(&art.sky), Vec2::ZERO);
    for star in 0..70 {
        let x = (noise(star, 0) * VIEW.x - scroll * 0.03 * noise(star, 1)).rem_euclid(VIEW.x);
        let height = noise(star, 2);
        let twinkle = 0.7 + 0.3 * Vec2::from_angle(time * 3.0 + star as f32).x;
        let light = Color::WHITE.with_alpha(height * twinkle);
        canvas.circle(vec2(x, 70.0 * (1.0 - height)), 0.3 + 0.35 * noise(star, 1), light);
    }
    for (ridge, parallax) in art.ridges.iter().zip([0.08, 0.2, 0.45]) {
        repeat_across(canvas, ridge, scroll * parallax);
    }
}

/// Fills the view's width from a picture that repeats, starting `left` pixels into it.
fn repeat_across(canvas: &mut Canvas, image: &Image, left: f32) {
    let width = image.width() as f32;
    for repeat in [0.0, width] {
        canvas.image(pixel_sprite(image), Vec2::X * (repeat - left.rem_euclid(width)));
    }
}

fn ship(canvas: &mut Canvas, art: &Art, position: Vec2, time: f32) {
    glow(canvas, art, position - Vec2::X * 10.0, 14.0, ActorKind::Orb.color().with_alpha(0.7));
    canvas.image(art.ship.at(time * 2.0), position - Vec2::X * 2.0);
}

fn glow(canvas: &mut Canvas, art: &Art, position: Vec2, radius: f32, color: Color) {
    let light = Sprite::new(&art.glow).with_size(Vec2::splat(2.0 * radius)).with_tint(color);
    canvas.image(light.with_anchor(Vec2::splat(0.5)).with_blend(Blend::Add), position);
}

fn effects(canvas: &mut Canvas, art: &Art, effects: &Effects, frame: &Frame) {
    for spark in &effects.sparks {
        let heat = (spark.life * 2.0).min(1.0);
        let color = spark.color.lerp(Color::WHITE, heat * heat * 0.4).with_alpha(heat);
        let square = Rect::from_center(spark.position.at(frame.moment()), Vec2::splat(0.5 + heat));
        canvas.rect(square, Paint::solid(color).with_blend(Blend::Add));
    }
    for explosion in &effects.explosions {
        let growth = explosion.growth.value_between(frame.alpha());
        let (remaining, position) = (1.0 - growth, explosion.position);
        glow(canvas, art, position, explosion.radius * 2.2, explosion.color.with_alpha(remaining));
        glow(canvas, art, position, explosion.radius * 1.2 * remaining, Color::WHITE);
        let ring = Stroke::new(
            2.5 * remaining,
            explosion.color.lerp(Color::WHITE, remaining).with_alpha(remaining),
        );
        canvas.stroke_circle(position, explosion.radius * growth, ring);
        if explosion.points > 0 {
            let style = TextStyle::new(5.5, Color::WHITE.with_alpha((3.0 * remaining).min(1.0)));
            canvas.text(
                explosion.points,
                position - Vec2::Y * (6.0 + 12.0 * growth),
                style.centered(),
            );
        }
    }
}
