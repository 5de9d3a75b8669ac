//! tiny-skia, used directly.

use evenstep_render::tiny_skia::{
    Color, FillRule, FilterQuality, GradientStop, LinearGradient, Paint, PathBuilder, PixmapMut,
    PixmapPaint, Point, Rect, Shader, SpreadMode, Stroke, StrokeDash, Transform,
};

use super::Painter;
use super::font::Alphabet;
use super::scenes::{DASHES, GRID_WIDTH, HEIGHT, Item, OUTLINE_WIDTH, SPRITE_SIZE, Scene, WIDTH};

/// Under a pure translation tiny-skia drops the bilinear filter. This scale keeps it.
const KEEPS_FILTER: f32 = 1.0001;

pub(super) struct Skia(Alphabet);

impl Skia {
    pub(super) fn new() -> Self {
        Self(Alphabet::new())
    }
}

impl Painter for Skia {
    fn paint(&mut self, scene: &Scene, pixels: &mut [u8]) {
        let mut pixmap =
            PixmapMut::from_bytes(pixels, WIDTH.into(), HEIGHT.into()).expect("they fit");
        let sprite = scene.sprite.pixmap().expect("the sprite is not empty");
        let bilinear = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        let unmoved = Transform::identity();
        pixmap.fill(to_color(scene.background));
        for item in &scene.items {
            match *item {
                Item::Circle { center, radius, color, .. } => {
                    let path =
                        PathBuilder::from_circle(center.x, center.y, radius).expect("a circle");
                    pixmap.fill_path(&path, &solid(color), FillRule::Winding, unmoved, None);
                }
                Item::GridLine { from, to, color } => {
                    let mut path = PathBuilder::new();
                    path.move_to(from.x, from.y);
                    path.line_to(to.x, to.y);
                    let path = path.finish().expect("a line");
                    pixmap.stroke_path(&path, &solid(color), &stroke(GRID_WIDTH), unmoved, None);
                }
                Item::Rect { rect, color } => {
                    pixmap.fill_rect(to_rect(rect), &solid(color), unmoved, None)
                }
                Item::Shaded { rect, top, bottom } => {
                    let [start, end] = [rect.top(), rect.bottom()].map(|y| Point::from_xy(0.0, y));
                    let stops = vec![
                        GradientStop::new(0.0, to_color(top)),
                        GradientStop::new(1.0, to_color(bottom)),
                    ];
                    let shader = LinearGradient::new(start, end, stops, SpreadMode::Pad, unmoved);
                    let paint = Paint { shader: shader.expect("a gradient"), ..Paint::default() };
                    pixmap.fill_rect(to_rect(rect), &paint, unmoved, None);
                }
                Item::Sprite { corner, smooth: false } => {
                    let (x, y) = (corner.x as i32, corner.y as i32);
                    pixmap.draw_pixmap(x, y, sprite, &PixmapPaint::default(), unmoved, None);
                }
                Item::Sprite { corner, smooth: true } => {
                    let place = Transform::from_scale(KEEPS_FILTER, KEEPS_FILTER)
                        .post_translate(corner.x, corner.y);
                    pixmap.draw_pixmap(0, 0, sprite, &bilinear, place, None);
                }
                Item::TurnedSprite { center, angle, scale } => {
                    let place =
                        Transform::from_translate(-SPRITE_SIZE.x / 2.0, -SPRITE_SIZE.y / 2.0)
                            .post_scale(scale, scale)
                            .post_rotate(angle.to_degrees())
                            .post_translate(center.x, center.y);
                    pixmap.draw_pixmap(0, 0, sprite, &bilinear, place, None);
                }
                Item::Text { baseline, ref text, color } => {
                    for (letter, x) in self.0.place(text, baseline.x) {
                        let Some(outline) = &letter.outline else { continue };
                        let place = Transform::from_translate(x, baseline.y);
                        pixmap.fill_path(outline, &solid(color), FillRule::Winding, place, None);
                    }
                }
                Item::Blob { ref path, fill, outline } => {
                    pixmap.fill_path(path, &solid(fill), FillRule::Winding, unmoved, None);
                    pixmap.stroke_path(
                        path,
                        &solid(outline),
                        &stroke(OUTLINE_WIDTH),
                        unmoved,
                        None,
                    );
                }
                Item::Polyline { ref points, width, color, is_dashed } => {
                    let mut path = PathBuilder::new();
                    path.move_to(points[0].x, points[0].y);
                    points[1..].iter().for_each(|point| path.line_to(point.x, point.y));
                    let path = path.finish().expect("a line");
                    let dash = is_dashed.then(|| StrokeDash::new(DASHES.into(), 0.0)).flatten();
                    let stroke = Stroke { dash, ..stroke(width) };
                    pixmap.stroke_path(&path, &solid(color), &stroke, unmoved, None);
                }
            }
        }
    }
}

fn to_color(color: evenstep_render::Color) -> Color {
    let [red, green, blue, alpha] = color.to_rgba();
    Color::from_rgba8(red, green, blue, alpha)
}

fn to_rect(rect: evenstep_render::Rect) -> Rect {
    Rect::from_ltrb(rect.left(), rect.top(), rect.right(), rect.bottom()).expect("it is finite")
}

fn solid(color: evenstep_render::Color) -> Paint<'static> {
    Paint { shader: Shader::SolidColor(to_color(color)), ..Paint::default() }
}

fn stroke(width: f32) -> Stroke {
    Stroke { width, ..Stroke::default() }
}
