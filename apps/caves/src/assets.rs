//! The files in `assets`, which are built into the program.

use std::ops::Range;

use evenstep::anim::Clip;
use evenstep::audio::{Bus, Sound};
use evenstep::level::{Level, include_files};
use evenstep::prelude::*;
use evenstep::render::{Font, FontSheet};

use crate::Result;

const MAP: &[(&str, &[u8])] = include_files!(
    "../assets",
    ["caves.tmx", "tiles.tsx", "tiles.png", "glow.png", "far.png", "mid.png", "near.png"]
);
/// In the order of [`Sfx`].
const SOUNDS: &[(&str, &[u8])] = include_files!(
    "../assets",
    [
        "theme.ogg",
        "jump.ogg",
        "land.ogg",
        "stomp.ogg",
        "hurt.ogg",
        "shard.ogg",
        "talk.ogg",
        "gate.ogg",
        "rewind.ogg",
        "click.ogg",
        "choose.ogg",
    ]
);
const LETTERS: &str =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ\nabcdefghijklmnopqrstuvwxyz\n0123456789.,!?':-/<>% ←→↑↓";

#[derive(Clone, Copy)]
pub(crate) enum Sfx {
    Theme,
    Jump,
    Land,
    Stomp,
    Hurt,
    Shard,
    Talk,
    Gate,
    Rewind,
    Click,
    Choose,
}

/// Cells of `sprites.png`, each shown for this many milliseconds.
pub(crate) const fn clip(cells: Range<u32>, millis: u64) -> Clip {
    Clip::new(cells, Duration::from_millis(millis))
}

pub(crate) struct Assets {
    pub(crate) level: Level,
    pub(crate) logo: Image,
    sprites: Image,
    font: Font,
    sounds: Vec<Sound>,
}

impl Assets {
    pub(crate) fn load() -> Result<Self> {
        let letters = Image::decode_png(include_bytes!("../assets/font.png"))?;
        let sheet = FontSheet::new(&letters, 6, 10, LETTERS).with_proportional_widths(1);
        let sounds = SOUNDS.iter().map(|&(name, bytes)| Ok(Sound::decode(name, bytes)?));
        let mut sounds: Vec<_> = sounds.collect::<Result<_>>()?;
        sounds[0] = sounds[0].with_looping().with_bus(Bus::Music);
        Ok(Self {
            level: Level::from_bytes("caves.tmx", MAP)?,
            logo: Image::decode_png(include_bytes!("../assets/logo.png"))?,
            sprites: Image::decode_png(include_bytes!("../assets/sprites.png"))?,
            font: Font::from_sheet(sheet.with_space_width(3).with_baseline(8))?,
            sounds,
        })
    }

    pub(crate) fn sound(&self, sound: Sfx) -> &Sound {
        &self.sounds[sound as usize]
    }

    /// A cell of `sprites.png`, which stands on its position.
    pub(crate) fn sprite(&self, cell: u32) -> Sprite<'_> {
        Sprite::new(&self.sprites).with_cell(Vec2::splat(16.0), cell).with_anchor(vec2(0.5, 1.0))
    }

    pub(crate) fn text(&self) -> TextStyle<'_> {
        TextStyle::new(10.0, Color::hex(0xe8e4f8)).with_font(&self.font)
    }
}

pub(crate) fn icon() -> Image {
    Image::decode_png(include_bytes!("../assets/icon.png")).expect("every test decodes it")
}
