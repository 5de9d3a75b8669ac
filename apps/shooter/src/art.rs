//! The pictures: sprites from the text files in `art`, and scenery computed from the level.

use evenstep::physics::{Corner, Tile, TileGrid};
use evenstep::prelude::*;
use evenstep::render::Filter;

use crate::actor::ActorKind;
use crate::level::{self, LAP, TILE};
use crate::{Result, VIEW};

const FRAMES_PER_SECOND: f32 = 10.0;

/// The frames of an animation, side by side with a space between them.
pub(crate) struct SpriteSheet {
    image: Image,
    cell: Vec2,
}

impl SpriteSheet {
    fn new(text: &str) -> Result<Self> {
        // The space after each frame is part of its cell, so the last frame needs one too.
        let image = Image::from_text(&text.replace('\n', " \n"), palette)?;
        let width = text.find([' ', '\n']).ok_or("a sprite has no rows")? + 1;
        Ok(Self { cell: vec2(width as f32, image.height() as f32), image })
    }

    /// The frame to show after this many seconds, placed by its centre.
    pub(crate) fn at(&self, seconds: f32) -> Sprite<'_> {
        let frame = (seconds * FRAMES_PER_SECOND) as u32;
        pixel_sprite(&self.image).with_cell(self.cell, frame).with_anchor(Vec2::splat(0.5))
    }
}

pub(crate) fn pixel_sprite(image: &Image) -> Sprite<'_> {
    Sprite::new(image).with_filter(Filter::Nearest)
}

fn palette(letter: char) -> Color {
    Color::hex(match letter {
        'k' => 0x1a1033,
        's' => 0x6a76a8,
        'l' => 0xb8c7e8,
        'w' => 0xffffff,
        'c' => 0x5ef2ff,
        'b' => 0x2f8fe0,
        'g' => 0x8dffb0,
        't' => 0x1fb890,
        'y' => 0xffe27a,
        'o' => 0xff8f3f,
        'p' => 0xff4f8b,
        'm' => 0xa3246b,
        'v' => 0xa779ff,
        'u' => 0x5f3dc4,
        _ => return Color::TRANSPARENT,
    })
}

pub(crate) struct Art {
    pub(crate) logo: SpriteSheet,
    pub(crate) game_over: SpriteSheet,
    pub(crate) ship: SpriteSheet,
    /// In the order of `ActorKind`.
    actors: [SpriteSheet; 6],
    /// A soft white light, to be tinted.
    pub(crate) glow: Image,
    pub(crate) sky: Image,
    /// From far to near. Like `rock`, each tiles seamlessly.
    pub(crate) ridges: [Image; 3],
    pub(crate) rock: Image,
}

impl Art {
    pub(crate) fn new() -> Result<Self> {
        Ok(Self {
            logo: SpriteSheet::new(include_str!("../art/logo.txt"))?,
            game_over: SpriteSheet::new(include_str!("../art/game-over.txt"))?,
            ship: SpriteSheet::new(include_str!("../art/ship.txt"))?,
            actors: [
                SpriteSheet::new(include_str!("../art/bolt.txt"))?,
                SpriteSheet::new(include_str!("../art/orb.txt"))?,
                SpriteSheet::new(include_str!("../art/drone.txt"))?,
                SpriteSheet::new(include_str!("../art/jelly.txt"))?,
                SpriteSheet::new(include_str!("../art/turret.txt"))?,
                SpriteSheet::new(include_str!("../art/gem.txt"))?,
            ],
            glow: Image::from_fn(64, 64, |x, y| {
                let falloff = 1.0 - vec2(x as f32, y as f32).distance(Vec2::splat(31.5)) / 32.0;
                Color::WHITE.with_alpha(falloff.max(0.0) * falloff)
            })?,
            sky: Image::from_fn(VIEW.x as u32, VIEW.y as u32, sky)?,
            ridges: [
                ridge(1, 104.0, [0x582268, 0xa8437a])?,
                ridge(2, 120.0, [0x3b1a58, 0x752d70])?,
                ridge(3, 138.0, [0x271549, 0x43205e])?,
            ],
            rock: rock(&level::tiles()?)?,
        })
    }

    pub(crate) fn sheet(&self, kind: ActorKind) -> &SpriteSheet {
        &self.actors[kind as usize]
    }
}

/// A fixed random number from 0 to 1 for each pair.
pub(crate) fn noise(x: u32, y: u32) -> f32 {
    Rng::new(
        (u64::from(x) << 32 | u64::from(y)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29),
    )
    .fraction()
}

/// The colour at `position` along a list, with a 2x2 ordered dither between neighbours.
fn dithered(colors: &[u32], position: f32, x: u32, y: u32) -> Color {
    let dither = [[0.125, 0.625], [0.875, 0.375]][y as usize % 2][x as usize % 2];
    Color::hex(colors[((position + dither) as usize).min(colors.len() - 1)])
}

fn sky(x: u32, y: u32) -> Color {
    const DUSK: [u32; 12] = [
        0x0b0826, 0x100b31, 0x180f3e, 0x23134c, 0x321859, 0x461e65, 0x5f256e, 0x7e2e75, 0xa33b78,
        0xcb5078, 0xee7576, 0xffa578,
    ];
    const SUN: [u32; 5] = [0xfff3c4, 0xffe08f, 0xffbd73, 0xff9470, 0xff6f7d];
    let from_sun = vec2(x as f32, y as f32).distance(vec2(214.0, 96.0));
    if from_sun < 30.0 {
        return dithered(&SUN, (y as f32 - 68.0) / 10.0, x, y);
    }
    let halo = (1.0 - from_sun / 110.0).max(0.0);
    dithered(&DUSK, y as f32 / 14.0 - 0.5 + 4.5 * halo * halo, x, y)
}

/// Mountains about the height `skyline`, which fade from the first colour into the second.
fn ridge(seed: u32, skyline: f32, [peak, mist]: [u32; 2]) -> Result<Image> {
    const WIDTH: u32 = 480;
    let value_noise = |x: u32, span: u32| {
        let corner = |index| noise(index % (WIDTH / span), seed * span) - 0.5;
        let fraction = (x % span) as f32 / span as f32;
        (corner(x / span) * (1.0 - fraction) + corner(x / span + 1) * fraction) * span as f32
    };
    let tops: Vec<_> =
        (0..WIDTH).map(|x| skyline + 0.7 * value_noise(x, 40) + 0.6 * value_noise(x, 12)).collect();
    Ok(Image::from_fn(WIDTH, VIEW.y as u32, |x, y| {
        if (y as f32) < tops[x as usize] {
            return Color::TRANSPARENT;
        }
        Color::hex(peak).lerp(Color::hex(mist), ((y as f32 - skyline + 8.0) / 44.0).clamp(0.0, 1.0))
    })?)
}

/// One lap of tiles as a picture: a bright rim, and darker stone the deeper it lies.
fn rock(tiles: &TileGrid) -> Result<Image> {
    const STONE: [u32; 6] = [0x1f8f9a, 0x1d5578, 0x1e2f5e, 0x181d46, 0x121234, 0x0c0a24];
    let (width, height) = (LAP as usize, VIEW.y as usize);
    let is_rock = |index| is_rock(tiles, (index % width) as u32, (index / width) as u32);
    let mut depths: Vec<u8> = (0..width * height).map(|at| u8::from(is_rock(at)) * 99).collect();
    // A distance transform in two passes: each pixel is one deeper than its shallowest neighbour.
    for _ in 0..2 {
        for at in width..depths.len() {
            depths[at] = depths[at].min(depths[at - 1].min(depths[at - width]) + 1);
        }
        depths.reverse();
    }
    Ok(Image::from_fn(width as u32, height as u32, |x, y| {
        match depths[y as usize * width + x as usize] {
            0 => Color::TRANSPARENT,
            1 => Color::hex(0x9dffe0),
            2 => Color::hex(0x35d0b5),
            8.. if noise(x, y) < 0.004 => Color::hex(0x35d0b5),
            depth => {
                let block = noise((x + y / 4 % 2 * 3) / 6, y / 4);
                dithered(&STONE, f32::from(depth - 3).sqrt() * (0.75 + 0.45 * block), x, y)
            }
        }
    })?)
}

fn is_rock(tiles: &TileGrid, x: u32, y: u32) -> bool {
    let side = TILE as u32;
    let (across, down) = (x % side, y % side);
    match tiles.tile(x / side, y / side) {
        Some(Tile::Solid) => true,
        Some(Tile::Slope(Corner::BottomLeft)) => down >= across,
        Some(Tile::Slope(Corner::TopRight)) => down <= across,
        Some(Tile::Slope(Corner::BottomRight)) => across + down >= side - 1,
        Some(Tile::Slope(Corner::TopLeft)) => across + down < side,
        _ => false,
    }
}
