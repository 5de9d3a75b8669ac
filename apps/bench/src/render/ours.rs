//! evenstep's canvas.

use evenstep_render::{
    Canvas, FillRule, Filter, Gradient, Sprite, Stroke, Target, TextStyle, Vec2, VerticalAlign,
};

use super::Painter;
use super::scenes::{DASHES, GRID_WIDTH, HEIGHT, Item, OUTLINE_WIDTH, Scene, TEXT_SIZE, WIDTH};

pub(super) struct Ours(Canvas);

impl Ours {
    pub(super) fn new(threads: usize) -> Self {
        let mut canvas = Canvas::new(WIDTH.into(), HEIGHT.into()).expect("the size is allowed");
        canvas.set_threads(threads).expect("the threads start");
        Self(canvas)
    }
}

impl Painter for Ours {
    fn paint(&mut self, scene: &Scene, pixels: &mut [u8]) {
        let (canvas, sprite) = (&mut self.0, Sprite::new(&scene.sprite));
        canvas.clear(scene.background);
        for item in &scene.items {
            match *item {
                Item::Circle { center, radius, color, .. } => canvas.circle(center, radius, color),
                Item::GridLine { from, to, color } => {
                    canvas.line(from, to, Stroke::new(GRID_WIDTH, color))
                }
                Item::Rect { rect, color } => canvas.rect(rect, color),
                Item::Shaded { rect, top, bottom } => {
                    canvas.rect(rect, Gradient::vertical(rect, top, bottom))
                }
                Item::Sprite { corner, smooth } => {
                    let filter = if smooth { Filter::Bilinear } else { Filter::Nearest };
                    canvas.image(sprite.with_filter(filter), corner);
                }
                Item::TurnedSprite { center, angle, scale } => {
                    let centered = sprite.with_anchor(Vec2::splat(0.5));
                    canvas.image(
                        centered.with_rotation(angle).with_scale(Vec2::splat(scale)),
                        center,
                    );
                }
                Item::Text { baseline, ref text, color } => {
                    let style = TextStyle::new(TEXT_SIZE, color);
                    canvas.text(text, baseline, style.with_vertical_align(VerticalAlign::Baseline));
                }
                Item::Blob { ref path, fill, outline } => {
                    canvas.path(path, FillRule::Winding, fill);
                    canvas.stroke_path(path, Stroke::new(OUTLINE_WIDTH, outline));
                }
                Item::Polyline { ref points, width, color, is_dashed } => {
                    let [dash, gap] = if is_dashed { DASHES } else { [0.0; 2] };
                    canvas.polyline(points, Stroke::new(width, color).with_dash(dash, gap));
                }
            }
        }
        canvas.render(Target::rgba(pixels)).expect("the pixels have the canvas's size");
    }
}
