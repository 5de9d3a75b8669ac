//! vello_cpu, with its 8-bit pipeline.

use std::sync::Arc;

use evenstep_render::tiny_skia::{self, PathSegment};
use evenstep_render::{Path, Vec2};
use vello_cpu::kurbo::{Affine, BezPath, Cap, Circle, Join, Point, Rect, Shape, Stroke};
use vello_cpu::peniko::{Blob, Color, FontData, Gradient, ImageQuality, ImageSampler};
use vello_cpu::{
    Glyph, Image, ImageSource, Pixmap, PixmapMut, RasterizerSettings, RenderContext, RenderMode,
    RenderSettings, Resources, TargetInit,
};

use super::Painter;
use super::font::{self, Alphabet};
use super::scenes::{
    DASHES, GRID_WIDTH, HEIGHT, Item, OUTLINE_WIDTH, SPRITE_SIZE, Scene, TEXT_SIZE, WIDTH,
};

/// How closely curves follow a circle, as in vello's own examples.
const CIRCLE_TOLERANCE: f64 = 0.1;

pub(super) struct Vello {
    context: RenderContext,
    resources: Resources,
    path: BezPath,
    sprite: Arc<Pixmap>,
    font: FontData,
    alphabet: Alphabet,
}

impl Vello {
    /// It starts `workers` threads, or with 0 does everything on the caller's.
    pub(super) fn new(scene: &Scene, workers: u16) -> Self {
        let mut sprite = Pixmap::new(SPRITE_SIZE.x as u16, SPRITE_SIZE.y as u16);
        let texels = scene.sprite.pixmap().expect("the sprite is not empty");
        sprite.data_as_u8_slice_mut().copy_from_slice(texels.data());
        let settings = RenderSettings { num_threads: workers, ..RenderSettings::default() };
        Self {
            context: RenderContext::new_with(WIDTH, HEIGHT, settings),
            resources: Resources::new(),
            path: BezPath::new(),
            sprite: Arc::new(sprite),
            font: FontData::new(Blob::new(Arc::new(font::BYTES)), 0),
            alphabet: Alphabet::new(),
        }
    }

    fn draw(&mut self, item: &Item) {
        let Self { context, path, .. } = self;
        let sprite = |quality| Image {
            image: ImageSource::Pixmap(Arc::clone(&self.sprite)),
            sampler: ImageSampler { quality, ..ImageSampler::default() },
        };
        match *item {
            Item::Circle { center, radius, color, .. } => {
                path.truncate(0);
                path.extend(
                    Circle::new(to_point(center), radius.into()).path_elements(CIRCLE_TOLERANCE),
                );
                context.set_paint(to_color(color));
                context.fill_path(path);
            }
            // Its routine for rectangles is faster than its stroker.
            Item::GridLine { from, to, color } => {
                let aside = (to - from).normalize().perp() * GRID_WIDTH / 2.0;
                context.set_paint(to_color(color));
                context.fill_rect(&to_rect(from - aside, to + aside));
            }
            Item::Rect { rect, color } => {
                context.set_paint(to_color(color));
                context.fill_rect(&to_rect(rect.min(), rect.max()));
            }
            Item::Shaded { rect, top, bottom } => {
                let rect = to_rect(rect.min(), rect.max());
                let gradient = Gradient::new_linear((0.0, rect.y0), (0.0, rect.y1));
                context.set_paint(gradient.with_stops([top, bottom].map(to_color)));
                context.fill_rect(&rect);
            }
            Item::Sprite { corner, smooth } => {
                context.set_paint(sprite(if smooth {
                    ImageQuality::Medium
                } else {
                    ImageQuality::Low
                }));
                context.set_paint_transform(Affine::translate(to_point(corner).to_vec2()));
                context.fill_rect(&to_rect(corner, corner + SPRITE_SIZE).expand());
            }
            Item::TurnedSprite { center, angle, scale } => {
                let place = Affine::translate(to_point(-SPRITE_SIZE / 2.0).to_vec2())
                    .then_scale(scale.into())
                    .then_rotate(angle.into())
                    .then_translate(to_point(center).to_vec2());
                context.set_paint(sprite(ImageQuality::Medium));
                context.set_transform(place);
                context.fill_rect(&to_rect(Vec2::ZERO, SPRITE_SIZE));
            }
            Item::Text { baseline, ref text, color } => {
                let letters = self.alphabet.place(text, baseline.x);
                context.set_paint(to_color(color));
                let run = context.glyph_run(&mut self.resources, &self.font);
                run.font_size(TEXT_SIZE)
                    .hint(false)
                    .atlas_cache(true)
                    .fill_glyphs(letters.map(|(letter, x)| Glyph {
                        id: letter.id,
                        x,
                        y: baseline.y,
                    }))
                    .expect("the glyphs are sound");
            }
            Item::Blob { path: ref blob, fill, outline } => {
                copy_path(blob, path);
                context.set_paint(to_color(fill));
                context.fill_path(path);
                context.set_paint(to_color(outline));
                context.stroke_path(path);
            }
            Item::Polyline { ref points, width, color, is_dashed } => {
                path.truncate(0);
                path.move_to(to_point(points[0]));
                points[1..].iter().for_each(|&point| path.line_to(to_point(point)));
                let dashes = if is_dashed { &DASHES[..] } else { &[] };
                context.set_stroke(
                    stroke(width).with_dashes(0.0, dashes.iter().copied().map(f64::from)),
                );
                context.set_paint(to_color(color));
                context.stroke_path(path);
            }
        }
    }
}

impl Painter for Vello {
    fn paint(&mut self, scene: &Scene, pixels: &mut [u8]) {
        self.context.reset();
        self.context.set_stroke(stroke(OUTLINE_WIDTH));
        scene.items.iter().for_each(|item| self.draw(item));
        self.context.flush();
        let settings = RasterizerSettings {
            render_mode: RenderMode::OptimizeSpeed,
            target_init: TargetInit::Clear(to_color(scene.background)),
            ..RasterizerSettings::default()
        };
        let target = PixmapMut::new(WIDTH, HEIGHT, pixels).expect("they fit");
        self.context.render_with(target, &mut self.resources, settings);
    }
}

fn stroke(width: f32) -> Stroke {
    Stroke::new(width.into()).with_join(Join::Miter).with_caps(Cap::Butt)
}

fn to_color(color: evenstep_render::Color) -> Color {
    let [red, green, blue, alpha] = color.to_rgba();
    Color::from_rgba8(red, green, blue, alpha)
}

fn to_point(point: Vec2) -> Point {
    Point::new(point.x.into(), point.y.into())
}

fn to_rect(corner: Vec2, opposite: Vec2) -> Rect {
    Rect::from_points(to_point(corner), to_point(opposite))
}

fn copy_path(from: &Path, to: &mut BezPath) {
    let point = |point: tiny_skia::Point| Point::new(point.x.into(), point.y.into());
    to.truncate(0);
    for segment in from.segments() {
        match segment {
            PathSegment::MoveTo(end) => to.move_to(point(end)),
            PathSegment::LineTo(end) => to.line_to(point(end)),
            PathSegment::QuadTo(a, end) => to.quad_to(point(a), point(end)),
            PathSegment::CubicTo(a, b, end) => to.curve_to(point(a), point(b), point(end)),
            PathSegment::Close => to.close_path(),
        }
    }
}
