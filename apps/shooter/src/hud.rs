//! The text over the world: the title, the score and the end of a flight.

use std::fmt::Display;

use evenstep::prelude::*;

use crate::actor::ActorKind;
use crate::art::SpriteSheet;
use crate::flight::{FULL_CHARGE, SHIELDS};
use crate::{GameScreen, Shooter, VIEW};

const NIGHT: Color = Color::hex(0x0b0826);
const GOLD: Color = Color::hex(0xffe27a);
const PALE: Color = Color::hex(0xd9d2f5);

pub(crate) fn draw(canvas: &mut Canvas, game: &Shooter, frame: &Frame) {
    let intro = game.intro.value_between(frame.alpha());
    let pulse = 0.85 + 0.15 * Vec2::from_angle(frame.time().as_secs_f32() * 5.0).x;
    let prompt = Color::WHITE.with_alpha(pulse);
    match game.screen {
        GameScreen::Title => {
            heading(canvas, &game.art.logo, -20.0 + 60.0 * intro);
            line(canvas, "PRESS SPACE OR TAP", 147.0, 9.0, prompt);
            let keys = [Key::KeyW, Key::KeyA, Key::KeyS, Key::KeyD, Key::KeyP];
            let [w, a, s, d, p] = keys.map(|key| frame.key_label(key));
            let hint = format_args!(
                "Arrows, {w}{a}{s}{d} or a stick fly · Space or a trigger fires · {p} pauses"
            );
            line(canvas, hint, 162.0, 5.0, PALE);
            line(canvas, "Five gems charge the triple shot. Rock hurts.", 170.0, 5.0, PALE);
            if game.best > 0 {
                line(canvas, format_args!("BEST {}", game.best), 10.0, 6.0, GOLD);
            }
        }
        GameScreen::Playing => {
            canvas.translate(Vec2::Y * 20.0 * (intro - 1.0));
            status_bar(canvas, game);
        }
        GameScreen::GameOver => {
            canvas.fade(intro.clamp(0.0, 1.0));
            canvas.rect(Rect::from_corners(Vec2::ZERO, VIEW), Color::rgba(40, 0, 45, 190));
            heading(canvas, &game.art.game_over, 20.0 + 42.0 * intro);
            line(canvas, format_args!("SCORE {}", game.flight.score), 90.0, 11.0, GOLD);
            line(canvas, format_args!("BEST {}", game.best), 104.0, 7.0, PALE);
            line(canvas, "FIRE TO FLY AGAIN", 130.0, 7.0, prompt);
            if frame.save_error().is_some() {
                line(canvas, "The best score could not be saved.", 114.0, 5.0, PALE);
            }
        }
    }
}

fn heading(canvas: &mut Canvas, sheet: &SpriteSheet, y: f32) {
    let position = vec2(VIEW.x / 2.0, y);
    let sprite = sheet.at(0.0).with_scale(Vec2::splat(3.0));
    canvas.image(sprite.with_tint(Color::hex(0x40106a)), position + vec2(1.0, 2.0));
    canvas.image(sprite, position);
}

/// Centred, with a shadow.
fn line(canvas: &mut Canvas, text: impl Display, y: f32, size: f32, color: Color) {
    let (position, style) = (vec2(VIEW.x / 2.0, y), TextStyle::new(size, color).centered());
    canvas.text(&text, position + size / 14.0, style.with_color(NIGHT));
    canvas.text(&text, position, style);
}

fn status_bar(canvas: &mut Canvas, game: &Shooter) {
    let Shooter { flight, art, .. } = game;
    let shade = Rect::new(0.0, -4.0, VIEW.x, 28.0);
    canvas.rect(shade, Gradient::vertical(shade, NIGHT, Color::TRANSPARENT));
    let lit = |is_lit| if is_lit { 1.0 } else { 0.22 };
    for shield in 0..SHIELDS {
        let icon = art.ship.at(0.1).with_scale(Vec2::splat(2.0 / 3.0));
        let position = vec2(12.0 + 16.0 * shield as f32, 8.0);
        canvas.image(icon.with_opacity(lit(shield < flight.shields)), position);
    }
    for gem in 0..FULL_CHARGE {
        let position = vec2(VIEW.x - 45.0 + 9.0 * gem as f32, 8.5);
        canvas.image(
            art.sheet(ActorKind::Gem).at(0.0).with_opacity(lit(gem < flight.charge)),
            position,
        );
    }
    line(canvas, format_args!("{:06}", flight.score), 8.0, 9.0, GOLD);
}
