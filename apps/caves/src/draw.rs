//! The cave, and all that is in it.

use std::f32::consts::TAU;

use evenstep::anim::Clip;
use evenstep::prelude::*;

use crate::assets::{Sfx, clip};
use crate::cave::{BURST_TIME, Burst};
use crate::{Caves, VIEW, hero};

pub(crate) const GREEN: Color = Color::hex(0x3fe0a0);
pub(crate) const SHARD: Clip = clip(24..30, 110);
const OWL: Clip = clip(0..14, 180);
const SLUG: Clip = clip(16..20, 150);
const BAT: Clip = clip(20..24, 90);
const LIFT_HALVES: [(u32, f32); 2] = [(32, -8.0), (33, 8.0)];

pub(crate) fn cave(canvas: &mut Canvas, Caves { assets, cave, save, .. }: &Caves, frame: &Frame) {
    let (level, moment, time) = (&assets.level, frame.moment(), frame.time());
    let camera = Camera::new(cave.view.at(moment), VIEW).with_smooth_scrolling(true);
    let alpha = cave.world.alpha_at(moment.tick(), moment.alpha());
    let wave = |hertz: f32| Vec2::from_angle(TAU * (hertz * time.as_secs_f32()).fract()).y;

    level.draw(canvas, "back", camera, time);
    canvas.scoped(|canvas| {
        canvas.camera(camera);
        for owl in level.objects_of("owl") {
            canvas.image(assets.sprite(if OWL.cell_at(time) == 0 { 15 } else { 14 }), owl.position);
        }
        for lift in cave.lifts.iter().filter_map(|&(lift, _)| cave.world.body(lift)) {
            for (cell, x) in LIFT_HALVES {
                canvas.image(assets.sprite(cell), lift.position_at(alpha) + vec2(x, 14.0));
            }
        }
        for enemy in &cave.enemies {
            let (clip, below) = if enemy.is_bat { (BAT, 6.0) } else { (SLUG, 0.0) };
            let sprite = assets.sprite(clip.cell_at(time)).with_flip_x(enemy.faces_left);
            let opacity = if enemy.stunned_for == 0 { 1.0 } else { 0.25 };
            canvas.image(sprite.with_opacity(opacity), enemy.feet.at(moment) + Vec2::Y * below);
        }
        let feet = cave.hero.body(&cave.world).position_at(alpha) + Vec2::Y * hero::SIZE.y / 2.0;
        let sprite = assets.sprite(cave.hero.pose.cell()).with_flip_x(cave.hero.facing < 0.0);
        let size = (cave.hero.stretch.value() * 8.0).round() * 2.0;
        canvas.image(sprite.with_size(size), feet);
    });
    level.draw(canvas, "front", camera, time);

    canvas.scoped(|canvas| {
        canvas.camera(camera);
        for burst in &cave.bursts {
            sparks(canvas, burst, burst.age.at(moment) / BURST_TIME.as_secs_f32());
        }
        if frame.is_rewinding() {
            rewinding(canvas, camera.visible().inset(-2.0), time);
        }
        // Last, since a rewind does not touch them.
        for (_, shard) in level.objects_of("shard").enumerate().filter(|it| !save.has_shard(it.0)) {
            let center = shard.position + Vec2::Y * 2.0 * wave(0.5);
            for radius in [8.0, 12.0 + wave(0.8), 17.0 + 2.0 * wave(0.8)] {
                canvas.circle(
                    center,
                    radius,
                    Paint::solid(GREEN.with_alpha(0.1)).with_blend(Blend::Add),
                );
            }
            canvas.image(assets.sprite(SHARD.cell_at(time)), center + Vec2::Y * 8.0);
        }
    });
}

/// `age` runs from 0 to 1.
fn sparks(canvas: &mut Canvas, burst: &Burst, age: f32) {
    let (color, count, reach) = match burst.cause {
        Sfx::Hurt => (Color::hex(0xff4f6a), 16, vec2(30.0, 30.0)),
        Sfx::Shard => (GREEN, 16, vec2(36.0, 36.0)),
        Sfx::Stomp => (Color::hex(0xe68ae6), 10, vec2(20.0, 16.0)),
        _ => (Color::hex(0xb9c0dc), 6, vec2(11.0, 5.0)),
    };
    let out = 1.0 - (1.0 - age) * (1.0 - age) * (1.0 - age);
    let size = Vec2::splat((reach.y.sqrt() * 0.7 * (1.0 - age)).ceil());
    for spark in 0..count {
        let way = Vec2::from_angle(TAU * spark as f32 / count as f32);
        let at = burst.center + way * reach * (0.4 + out) * if spark % 2 == 0 { 1.0 } else { 0.6 };
        canvas.rect(Rect::from_center(at, size), color);
    }
}

/// A cold tint, and the bands of a tape that is being wound.
fn rewinding(canvas: &mut Canvas, view: Rect, time: Duration) {
    canvas.rect(view, Color::hex(0x4060c8).with_alpha(0.28));
    for (speed, height) in [(0.9, 2.0), (1.3, 1.0), (0.5, 7.0), (1.9, 1.0)] {
        let y = view.top() + (speed * time.as_secs_f32()).fract() * view.height();
        canvas.rect(Rect::new(view.left(), y, view.width(), height), Color::WHITE.with_alpha(0.12));
    }
}
