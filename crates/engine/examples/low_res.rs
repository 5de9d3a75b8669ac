//! A 320x180 scene in a true small frame buffer: a tile layer with flipped and animated tiles,
//! parallax that scrolls by less than a big pixel, hard edges, a clip path, and sharp text on top.
//!
//! S turns smooth scrolling off and on, and H does the same for hard edges.

use evenstep::prelude::*;
use evenstep::render::{self, FillRule, PathBuilder, Tile, TileLayer, Tileset, UVec2};

/// Grass, earth, a slope, and two frames of water.
const ATLAS: &str = "\
gggggggg eeeeeeee .......g ........ ........
gGggggGg eeeEeeee ......gg ww..ww.. ..ww..ww
eGeGGeee eeeeeeee .....gGe WWwwWWww wwWWwwWW
eeeeeeee eEeeeeee ....ggee WWWWWWWW WWWWWWWW
eeEeeeee eeeeeeEe ...gGeee WWWWWWWW WWWWWWWW
eeeeeeee eeeeeeee ..ggeeEe WWWwWWWW WWWWWwWW
eeeeeEee eeeEeeee .gGeeeee WWWWWWWW WWWWWWWW
eeeeeeee eeeeeeee ggeeeeee WWWWWWWW WWWWWWWW";
const GRASS: Tile = Tile::new(0);
const EARTH: Tile = Tile::new(1);
const SLOPE: Tile = Tile::new(2);
const WATER: Tile = Tile::new(3);

/// The ground repeats after this many tiles.
const PERIOD: u32 = 20;
const PIXELS_PER_SECOND: f32 = 8.0;

struct Scene {
    ground: TileLayer,
    is_smooth: bool,
    is_hard: bool,
}

impl Scene {
    fn new() -> Result<Self, render::Error> {
        let atlas = Image::from_text(ATLAS, |letter| match letter {
            'g' => Color::hex(0x6abe30),
            'G' => Color::hex(0x37946e),
            'e' => Color::hex(0x8f563b),
            'E' => Color::hex(0x663931),
            'w' => Color::hex(0xcbdbfc),
            'W' => Color::hex(0x5b6ee1),
            _ => Color::TRANSPARENT,
        })?;
        let ripple = [3, 4].map(|index| (index, Duration::from_millis(400)));
        let tileset = Tileset::spaced(&atlas, UVec2::splat(8), 0, 1)?.with_animation(3, ripple)?;
        let ground = TileLayer::from_fn(tileset, 4 * PERIOD, 5, |x, y| match (x % PERIOD, y) {
            (3, 0) => Some(SLOPE),
            (4..8, 0) => Some(GRASS),
            (8, 0) => Some(SLOPE.with_flip_x(true)),
            (_, 0) => None,
            (13..17, 1) => Some(WATER),
            (..3 | 9.., 1) => Some(GRASS),
            _ => Some(EARTH),
        })?;
        Ok(Self { ground, is_smooth: true, is_hard: true })
    }

    /// Draws through a camera that has moved this far, in a world that repeats.
    fn scrolled(&self, canvas: &mut Canvas, distance: f32, draw: impl FnOnce(&mut Canvas)) {
        let center = canvas.size() / 2.0 + Vec2::X * (distance % (8 * PERIOD) as f32);
        canvas.scoped(|canvas| {
            canvas.camera(Camera::new(center, canvas.size()).with_smooth_scrolling(self.is_smooth));
            draw(canvas);
        });
    }
}

impl Game for Scene {
    fn tick(&mut self, tick: &mut Tick) {
        self.is_smooth ^= tick.input().pressed(Key::KeyS);
        self.is_hard ^= tick.input().pressed(Key::KeyH);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        let (sky, distance) = (canvas.bounds(), PIXELS_PER_SECOND * frame.time().as_secs_f32());
        canvas.set_hard_edges(self.is_hard);
        canvas.rect(sky, Gradient::vertical(sky, Color::hex(0x3f3f74), Color::hex(0xdf7126)));
        if let Some(sun) = PathBuilder::from_circle(240.0, 70.0, 26.0) {
            canvas.scoped(|canvas| {
                canvas.clip_path(&sun, FillRule::Winding);
                for stripe in 0..9 {
                    let top = 44.0 + 6.0 * stripe as f32;
                    let height = 6.0 - 0.5 * stripe as f32;
                    canvas.rect(Rect::new(200.0, top, 80.0, height), Color::hex(0xfbf236));
                }
            });
        }
        self.scrolled(canvas, distance / 3.0, |canvas| {
            for left in (-1..4).map(|hill| 160.0 * hill as f32) {
                let peaks =
                    [(0.0, 160.0), (60.0, 85.0), (95.0, 120.0), (125.0, 105.0), (190.0, 160.0)];
                let peaks = peaks.map(|(x, y)| vec2(left + x, y) + 0.5);
                canvas.polygon(peaks, Color::hex(0x45283c));
                canvas.polyline(peaks, Stroke::new(1.0, Color::hex(0xd95763)));
            }
        });
        self.scrolled(canvas, distance, |canvas| {
            canvas.tiles(&self.ground, vec2(0.0, 141.0), frame.time());
        });
        canvas.full_resolution(|canvas| {
            let Self { is_smooth, is_hard, .. } = self;
            let help = format_args!("S: smooth scrolling, {is_smooth}\nH: hard edges, {is_hard}");
            canvas.text(help, vec2(6.0, 5.0), TextStyle::new(6.0, Color::WHITE));
        });
    }
}

fn main() -> ExitCode {
    let app = App::new("Low resolution", 320, 180).with_fit(Fit::LowRes).with_standard_keys();
    app.main(|_setup| Scene::new())
}
