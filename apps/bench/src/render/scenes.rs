//! The scenes, as plain data that every contender draws in its own way.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use evenstep_render::{Color, Image, Path, PathBuilder, Rect, Vec2, vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub(super) const WIDTH: u16 = 1280;
pub(super) const HEIGHT: u16 = 720;
const BACKGROUND: Color = Color::hex(0x0a0a1a);
pub(super) const SPRITE_SIZE: Vec2 = vec2(26.0, 37.0);
pub(super) const GRID_WIDTH: f32 = 0.5;
pub(super) const OUTLINE_WIDTH: f32 = 3.0;
/// The lengths of a dash and of a gap.
pub(super) const DASHES: [f32; 2] = [12.0, 6.0];
pub(super) const TEXT_SIZE: f32 = 14.0;
const SERIES: usize = 12;
const SCREEN: Vec2 = vec2(WIDTH as f32, HEIGHT as f32);

type Build = fn() -> Scene;
type BuildWithCount = fn(usize) -> Scene;

pub(super) const ALL: [(&str, Build); 10] = [
    ("circles", || circles(10_000)),
    ("balls", balls),
    ("sprites", || sprites(10_000, false)),
    ("sprites-smooth", || sprites(10_000, true)),
    ("panels", panels),
    ("sprites-turned", turned_sprites),
    ("text", text),
    ("paths", paths),
    ("chart", || chart(OUTLINE_WIDTH, 2)),
    ("chart-dashed", || chart(1.0, SERIES)),
];

/// Scenes that are also run with ten times their usual count.
pub(super) const SCALED: [(&str, BuildWithCount, usize); 2] =
    [("circles-10x", circles, 10_000), ("sprites-10x", |count| sprites(count, false), 10_000)];

pub(super) struct Scene {
    pub(super) background: Color,
    pub(super) items: Vec<Item>,
    pub(super) sprite: Image,
}

/// One kind of thing that a scene draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Background,
    Circles,
    Trails,
    Balls,
    Highlights,
    Sprites,
    Grid,
    Gradients,
    Overlay,
    Text,
    Fills,
    Strokes,
    DashedStrokes,
}

#[derive(Clone)]
pub(super) enum Item {
    Circle {
        center: Vec2,
        radius: f32,
        color: Color,
        layer: Layer,
    },
    /// Horizontal or vertical, and [`GRID_WIDTH`] wide.
    GridLine {
        from: Vec2,
        to: Vec2,
        color: Color,
    },
    Rect {
        rect: Rect,
        color: Color,
    },
    Shaded {
        rect: Rect,
        top: Color,
        bottom: Color,
    },
    Sprite {
        corner: Vec2,
        smooth: bool,
    },
    TurnedSprite {
        center: Vec2,
        angle: f32,
        scale: f32,
    },
    Text {
        baseline: Vec2,
        text: String,
        color: Color,
    },
    Blob {
        path: Box<Path>,
        fill: Color,
        outline: Color,
    },
    /// With mitred joins.
    Polyline {
        points: Vec<Vec2>,
        width: f32,
        color: Color,
        is_dashed: bool,
    },
}

impl Scene {
    /// Every layer that it has.
    pub(super) fn layers(&self) -> BTreeSet<Layer> {
        self.items.iter().flat_map(Item::layers).copied().chain([Layer::Background]).collect()
    }

    /// This scene with one layer left out.
    pub(super) fn without(&self, layer: Layer) -> Self {
        Self {
            background: if layer == Layer::Background { Color::BLACK } else { self.background },
            items: self.items.iter().filter_map(|item| item.without(layer)).collect(),
            sprite: self.sprite.clone(),
        }
    }
}

impl Item {
    fn layers(&self) -> &[Layer] {
        match self {
            Self::Circle { layer, .. } => std::slice::from_ref(layer),
            Self::GridLine { .. } => &[Layer::Grid],
            Self::Rect { .. } => &[Layer::Overlay],
            Self::Shaded { .. } => &[Layer::Gradients],
            Self::Sprite { .. } | Self::TurnedSprite { .. } => &[Layer::Sprites],
            Self::Text { .. } => &[Layer::Text],
            Self::Blob { .. } => &[Layer::Fills, Layer::Strokes],
            Self::Polyline { is_dashed: false, .. } => &[Layer::Strokes],
            Self::Polyline { is_dashed: true, .. } => &[Layer::DashedStrokes],
        }
    }

    /// What remains of it when a layer is left out.
    fn without(&self, layer: Layer) -> Option<Self> {
        let mut item = self.clone();
        match (&mut item, layer) {
            (Self::Blob { fill, .. }, Layer::Fills) => *fill = Color::TRANSPARENT,
            (Self::Blob { outline, .. }, Layer::Strokes) => *outline = Color::TRANSPARENT,
            _ if self.layers().contains(&layer) => return None,
            _ => {}
        }
        Some(item)
    }
}

struct Dice(Pcg32);

impl Dice {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0.random_range(low..high)
    }

    fn point(&mut self, within: Vec2) -> Vec2 {
        vec2(self.between(0.0, within.x), self.between(0.0, within.y))
    }

    fn color(&mut self) -> Color {
        Color::hex(self.0.random())
    }
}

/// A scene of `count` groups, each of which `add` makes.
fn scene(count: usize, mut add: impl FnMut(&mut Dice, &mut Vec<Item>)) -> Scene {
    let (mut dice, mut items) = (Dice(Pcg32::seed_from_u64(4)), Vec::new());
    (0..count).for_each(|_| add(&mut dice, &mut items));
    Scene { background: BACKGROUND, items, sprite: sprite() }
}

/// A patterned egg with a soft rim and transparent corners.
fn sprite() -> Image {
    let pixel = |x: u32, y: u32| {
        let reach = ((vec2(x as f32, y as f32) + 0.5) / SPRITE_SIZE * 2.0 - 1.0).length();
        let lightness = if (x / 5 + y / 5).is_multiple_of(2) { 0.7 } else { 0.4 };
        Color::hsl(8.0 * y as f32, 0.8, lightness).with_alpha((1.0 - reach) * 6.0)
    };
    Image::from_fn(SPRITE_SIZE.x as u32, SPRITE_SIZE.y as u32, pixel).expect("the sprite is small")
}

fn circles(count: usize) -> Scene {
    scene(count, |dice, items| {
        let color = dice.color().with_alpha(dice.between(0.1, 0.95));
        items.push(Item::Circle {
            center: dice.point(SCREEN),
            radius: dice.between(2.0, 6.0),
            color,
            layer: Layer::Circles,
        });
    })
}

fn balls() -> Scene {
    const TRAIL: usize = 15;
    scene(200, |dice, items| {
        let (center, radius) = (dice.point(SCREEN - 70.0) + 35.0, dice.between(15.0, 35.0));
        let (tail, color) = (dice.point(Vec2::splat(150.0)) - 75.0, dice.color());
        items.extend((1..=TRAIL).map(|step| {
            let share = step as f32 / TRAIL as f32;
            let color = color.with_alpha(0.3 * share);
            Item::Circle {
                center: center + tail * (1.0 - share),
                radius: radius * share,
                color,
                layer: Layer::Trails,
            }
        }));
        items.push(Item::Circle { center, radius, color, layer: Layer::Balls });
        let (radius, color) = (0.3 * radius, Color::WHITE.with_alpha(0.3));
        items.push(Item::Circle {
            center: center - radius,
            radius,
            color,
            layer: Layer::Highlights,
        });
    })
}

fn sprites(count: usize, smooth: bool) -> Scene {
    scene(count, |dice, items| {
        let corner = dice.point(SCREEN - SPRITE_SIZE);
        items.push(Item::Sprite { corner: if smooth { corner } else { corner.round() }, smooth });
    })
}

fn turned_sprites() -> Scene {
    scene(2_000, |dice, items| {
        let (angle, scale) = (dice.between(0.0, TAU), dice.between(0.5, 2.0));
        items.push(Item::TurnedSprite { center: dice.point(SCREEN), angle, scale });
    })
}

fn panels() -> Scene {
    scene(1, |dice, items| {
        let line =
            |from, length| Item::GridLine { from, to: from + length, color: Color::hex(0x1a1a3a) };
        items.extend((0..WIDTH).step_by(40).map(|x| line(vec2(x.into(), 0.0), SCREEN * Vec2::Y)));
        items.extend((0..HEIGHT).step_by(40).map(|y| line(vec2(0.0, y.into()), SCREEN * Vec2::X)));
        items.extend((0..50).map(|_| {
            let size = vec2(dice.between(100.0, 300.0), dice.between(20.0, 40.0));
            let corner = dice.point(SCREEN - size);
            let rect = Rect::from_corners(corner, corner + size);
            Item::Shaded { rect, top: dice.color(), bottom: dice.color() }
        }));
        let rect = Rect::from_corners(Vec2::ZERO, SCREEN);
        items.push(Item::Rect { rect, color: Color::BLACK.with_alpha(0.5) });
    })
}

fn text() -> Scene {
    const WORDS: &str =
        "Frame 1042 took 16.7 ms; the Quick Brown Fox jumps over a lazy dog (x=385, y=96). ";
    scene(1, |_, items| {
        items.extend((0..100).map(|line| Item::Text {
            baseline: vec2(4.0 + 640.0 * (line / 50) as f32, 18.0 + 14.0 * (line % 50) as f32),
            text: WORDS.chars().cycle().skip(line * 7).take(75).collect(),
            color: Color::hex(0xe0e0e0),
        }));
    })
}

fn paths() -> Scene {
    const CURVES: usize = 6;
    scene(200, |dice, items| {
        let (center, radius) = (dice.point(SCREEN), dice.between(20.0, 80.0));
        let mut points = (0..3 * CURVES).map(|step| {
            let direction = Vec2::from_angle(step as f32 * TAU / (3 * CURVES) as f32);
            center + direction * radius * dice.between(0.5, 1.2)
        });
        let start = points.next().expect("there are points");
        let rest: Vec<_> = points.chain([start]).collect();
        let mut path = PathBuilder::new();
        path.move_to(start.x, start.y);
        for [a, b, to] in rest.as_chunks().0 {
            path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
        }
        path.close();
        let path = Box::new(path.finish().expect("the points are finite"));
        items.push(Item::Blob { path, fill: dice.color().with_alpha(0.7), outline: dice.color() });
    })
}

/// Each series is a wave with noise on it, as a measurement is. The first `dashed` are dashed.
pub(super) fn chart(width: f32, dashed: usize) -> Scene {
    const POINTS: usize = 1_000;
    scene(SERIES, |dice, items| {
        let middle = SCREEN.y * (items.len() + 1) as f32 / (SERIES + 1) as f32;
        let (turns, phase) = (dice.between(2.0, 9.0), dice.between(0.0, TAU));
        let point = |index: usize| {
            let share = index as f32 / (POINTS - 1) as f32;
            let wave = 40.0 * (share * turns * TAU + phase).sin();
            vec2(share * SCREEN.x, middle + wave + dice.between(-4.0, 4.0))
        };
        let points = (0..POINTS).map(point).collect();
        items.push(Item::Polyline {
            points,
            width,
            color: dice.color(),
            is_dashed: items.len() < dashed,
        });
    })
}
