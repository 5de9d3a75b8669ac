//! Whole game frames: a scrolling level, at the sizes of real screens.

use std::f32::consts::TAU;
use std::hint::black_box;
use std::time::Duration;

use evenstep_render::{
    Canvas, Color, Fit, Image, Target, Tile, TileLayer, Tileset, UVec2, Vec2, Viewport, vec2,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{ROUNDS, check, turn};
use crate::harness::{Bench, Contender};

/// A scene's name, its logical width, its fit and its physical width. All are 16:9.
const SCENES: [(&str, u32, Fit, u32); 5] = [
    ("level", 1280, Fit::Sharp, 1280),
    ("level-1080p", 1280, Fit::Sharp, 1920),
    ("level-pixel-1080p", 320, Fit::PixelArt, 1920),
    ("level-lowres-1080p", 320, Fit::LowRes, 1920),
    ("level-lowres-4k", 320, Fit::LowRes, 3840),
];

/// The tiles across the screen, and in the map.
const SCREEN_COLUMNS: u32 = 20;
const MAP: UVec2 = UVec2::new(2 * SCREEN_COLUMNS, 12);
const SPRITES: usize = 100;

/// The camera moves a logical pixel in each frame, and starts again after this many.
const FRAMES: u32 = 64;

pub(super) fn run(bench: &mut Bench) {
    for (name, logical, fit, physical) in SCENES {
        if bench.wants(name) {
            let viewport = Viewport::new(logical, logical * 9 / 16)
                .and_then(|viewport| viewport.with_physical_size(physical, physical * 9 / 16));
            compare(bench, name, viewport.expect("the sizes are allowed").with_fit(fit));
        }
    }
}

/// Draws frame number `n` into pixels.
type Paint<'a> = Box<dyn FnMut(u32, &mut [u32]) + 'a>;

fn compare(bench: &mut Bench, name: &str, viewport: Viewport) {
    let level = &Level::new(viewport.logical_size());
    let blank = || vec![0; viewport.physical_size().element_product() as usize];
    let painters = [
        ("evenstep", level.painter(viewport, 1, false)),
        ("evenstep-2t", level.painter(viewport, 2, false)),
        ("evenstep-tiles", level.painter(viewport, 1, true)),
    ];
    let mut reference = blank();
    level.painter(viewport, 1, false)(0, &mut reference);
    let mut contenders: Vec<Contender<'_>> = Vec::new();
    for (contender, mut paint) in painters {
        let (mut pixels, mut frames) = (blank(), (0..FRAMES).cycle());
        paint(0, &mut pixels);
        check::is_close(
            name,
            contender,
            bytemuck::cast_slice(&reference),
            bytemuck::cast_slice(&pixels),
        )
        .unwrap_or_else(|error| panic!("{error}"));
        let one_turn = move || turn(|| paint(frames.next().unwrap_or(0), &mut pixels));
        contenders.push((contender, Box::new(one_turn)));
    }
    let mut pixels = blank();
    let fill = move || turn(|| black_box(&mut pixels).fill(black_box(0xff10_2030)));
    contenders.push(("fill", Box::new(fill)));
    bench.race(name, "ms", ROUNDS, &mut contenders);
}

/// An opaque sky, two ridges that are about half transparent, opaque tiles over 45% of the screen,
/// cut-out ones over 20%, and sprites.
struct Level {
    sky: Image,
    ridges: [Image; 2],
    /// Each layer, and the image of its one tile.
    tiles: [(TileLayer, Image); 2],
    sprites: Vec<Vec2>,
}

impl Level {
    fn new(screen: UVec2) -> Self {
        let mut dice = Pcg32::seed_from_u64(4);
        let image = |size: UVec2, color: &dyn Fn(Vec2) -> Option<Color>| {
            let at = |x, y| (vec2(x as f32, y as f32) + 0.5) / size.as_vec2();
            Image::from_fn(size.x, size.y, |x, y| color(at(x, y)).unwrap_or_default())
                .expect("the size is allowed")
        };
        let checks = |at: Vec2, hue: f32| {
            Color::hsl(hue + 40.0 * at.y, 0.5, 0.3 + 0.2 * ((at * 8.0).floor().element_sum() % 2.0))
        };
        let ridge = |layer: f32| {
            image(screen, &|at| {
                let crest = 0.35 + 0.15 * layer + 0.1 * (at.x * TAU * (layer + 2.0)).sin();
                (at.y > crest).then(|| checks(at, 100.0 + 40.0 * layer))
            })
        };
        let tile_size = UVec2::splat(screen.x / SCREEN_COLUMNS);
        let block = image(tile_size, &|at| Some(checks(at, 20.0)));
        let disc = image(tile_size, &|at| ((at - 0.5).length() < 0.45).then(|| checks(at, 300.0)));
        let tiles = [(block, 0.45), (disc, 0.2)].map(|(image, share)| {
            let tileset = Tileset::new(&image, tile_size).expect("the image is one tile");
            let tile = |_, _| dice.random_bool(share).then_some(Tile::new(0));
            (TileLayer::from_fn(tileset, MAP.x, MAP.y, tile).expect("the map is small"), image)
        });
        let mut sprite =
            || [screen.x, screen.y].map(|side| dice.random_range(0..side) as f32).into();
        Self {
            sky: image(screen, &|at| Some(checks(at, 200.0))),
            ridges: [0.0, 1.0].map(ridge),
            tiles,
            sprites: (0..SPRITES).map(|_| sprite()).collect(),
        }
    }

    /// Tiles are drawn as a sprite each, as the first release had to, or else `as_layers`.
    fn painter(&self, viewport: Viewport, threads: usize, as_layers: bool) -> Paint<'_> {
        let mut canvas = Canvas::default();
        canvas.set_threads(threads).expect("the threads start");
        Box::new(move |frame, pixels| {
            canvas.begin(viewport);
            self.draw(&mut canvas, frame as f32, as_layers);
            canvas.render(Target::argb(pixels)).expect("the pixels have the canvas's size");
        })
    }

    fn draw(&self, canvas: &mut Canvas, scroll: f32, as_layers: bool) {
        canvas.clear(Color::BLACK);
        canvas.image(&self.sky, Vec2::ZERO);
        for (ridge, speed) in self.ridges.iter().zip([0.25, 0.5]) {
            let left = -(scroll * speed).floor() - 37.0;
            canvas.image(ridge, vec2(left, 0.0));
            canvas.image(ridge, vec2(left + canvas.size().x, 0.0));
        }
        let origin = vec2(-scroll, 0.0);
        for (layer, image) in &self.tiles {
            if as_layers {
                canvas.tiles(layer, origin, Duration::ZERO);
                continue;
            }
            for (x, y) in (0..MAP.y).flat_map(|y| (0..MAP.x).map(move |x| (x, y))) {
                if layer.tile(x, y).is_some() {
                    canvas.image(image, origin + (UVec2::new(x, y) * image.size()).as_vec2());
                }
            }
        }
        for &position in &self.sprites {
            canvas.image(&self.tiles[1].1, position);
        }
    }
}
