//! What lies over the cave: the shards' count, prompts, the dialogue and the menus.

use evenstep::prelude::*;
use evenstep::ui::Menu;

use crate::draw::{GREEN, SHARD};
use crate::menus::{Item, Page};
use crate::{Caves, VIEW, controls};

const INK: Color = Color::hex(0x0d0b1c);
const GOLD: Color = Color::hex(0xffd75e);
const BOX: Rect = Rect::new(52.0, 22.0, 216.0, 42.0);
const MISSING_SHARD: u32 = 30;
const MORE_ARROW: u32 = 31;

pub(crate) fn draw(canvas: &mut Canvas, game: &Caves, frame: &Frame) {
    let Caves { assets, cave, save, .. } = game;
    let text = assets.text();
    if let Some((page, rows)) = game.pages.last() {
        menu(canvas, game, *page, rows, frame);
    } else {
        for index in 0..assets.level.objects_of("shard").count() {
            let cell =
                if save.has_shard(index) { SHARD.cell_at(frame.time()) } else { MISSING_SHARD };
            canvas.image(assets.sprite(cell), vec2(10.0 + 11.0 * index as f32, 18.0));
        }
        let room = assets.level.objects_of("room").nth(save.room.into());
        let name = room.map_or("", |room| &room.data().name);
        let heading = if frame.is_rewinding() { "<< REWIND" } else { name };
        shadowed(canvas, heading, vec2(160.0, 10.0), text.centered());
        if !cave.dialogue.is_finished() {
            dialogue(canvas, game, frame);
        }
        if cave.died_at.is_some() && cave.hit_stop == 0 {
            let prompt = format!("Hold REWIND: {}", frame.action_label(controls::REWIND));
            canvas.rect(Rect::new(0.0, 40.0, VIEW.x, 20.0), INK.with_alpha(0.75));
            canvas.text(prompt, vec2(160.0, 50.0), text.with_color(GOLD).centered());
        }
    }
    if let Some(error) = frame.save_error() {
        let style = text.with_color(GOLD).with_wrap_width(VIEW.x - 8.0);
        shadowed(canvas, &error.to_string(), vec2(4.0, 156.0), style);
    }
}

fn dialogue(canvas: &mut Canvas, Caves { assets, cave, .. }: &Caves, frame: &Frame) {
    canvas.rounded_rect(BOX, 3.0, Color::hex(0x8a74a6));
    canvas.rounded_rect(BOX.inset(1.0), 2.0, INK);
    let style = assets.text().with_wrap_width(BOX.width() - 20.0).with_line_height(1.1);
    cave.dialogue.draw(canvas, BOX.min() + vec2(7.0, 4.0), style);
    if cave.dialogue.is_waiting() {
        let nod = (frame.time().as_millis() / 300 % 2) as f32;
        canvas.image(assets.sprite(MORE_ARROW), BOX.max() - vec2(9.0, 3.0 + nod));
    }
}

fn menu(canvas: &mut Canvas, game: &Caves, page: Page, rows: &Menu<Item>, frame: &Frame) {
    let (Caves { assets, save, .. }, text) = (game, game.assets.text());
    let heading = text.with_size(20.0).with_color(GREEN).centered();
    canvas.rect(canvas.bounds(), INK.with_alpha(if page == Page::Title { 0.45 } else { 0.8 }));
    match page {
        Page::Title => {
            canvas
                .image(Sprite::new(&assets.logo).with_anchor(Vec2::splat(0.5)), vec2(160.0, 46.0));
            shadowed(canvas, "Nothing here is for ever", vec2(160.0, 70.0), text.centered());
        }
        Page::Ending => {
            shadowed(canvas, "The Gate opens", vec2(160.0, 60.0), heading);
            shadowed(
                canvas,
                "You walk out, and never died at all.",
                vec2(160.0, 88.0),
                text.centered(),
            );
        }
        _ => shadowed(canvas, &format!("{page:?}"), vec2(160.0, 28.0), heading),
    }
    rows.draw(canvas, text, GOLD, |item| match item {
        Item::Music => Some(save.music.to_string()),
        Item::Effects => Some(save.effects.to_string()),
        Item::Scale if frame.window_scale() == u32::from(save.scale) => {
            Some(format!("x{}", save.scale))
        }
        Item::Scale => Some(format!("x{}, now x{}", save.scale, frame.window_scale())),
        Item::Fullscreen => Some(if frame.is_fullscreen() { "On" } else { "Off" }.to_owned()),
        Item::Action(action) => Some(frame.action_label(action)),
        _ => None,
    });
}

fn shadowed(canvas: &mut Canvas, text: &str, at: Vec2, style: TextStyle) {
    canvas.text(text, at + Vec2::Y, style.with_color(INK));
    canvas.text(text, at, style);
}
