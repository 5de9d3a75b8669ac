//! Numbers that are not finite, and sizes past the limits.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use evenstep_render::{
    Camera, Canvas, Color, FillRule, Gradient, Image, MAX_SIDE, Paint, PathBuilder, Rect, Sprite,
    Stroke, Tile, TileLayer, Tileset, Viewport, vec2,
};
use tracing::{Event, Level, Metadata, Subscriber, span};

use crate::support::*;

const ALL: Rect = Rect::new(0.0, 0.0, 8.0, 8.0);

/// Calls that each draw one red shape, if the number is 1.
const CALLS: &[fn(&mut Canvas, f32)] = &[
    |canvas, x| canvas.circle(vec2(x, 4.0), 3.0, RED),
    |canvas, x| canvas.circle(vec2(4.0, 4.0), x, RED),
    |canvas, x| canvas.rect(Rect::new(x, 0.0, 4.0, 4.0), RED),
    |canvas, x| canvas.rect(Rect::new(0.0, 0.0, 4.0, x).inset(0.1), RED),
    |canvas, x| canvas.rounded_rect(ALL, x, RED),
    |canvas, x| canvas.rect(ALL, RED.with_alpha(x)),
    |canvas, x| canvas.rect(ALL, Color::hsl(x, 1.0, 0.5)),
    |canvas, x| canvas.rect(ALL, BLUE.lerp(RED, x)),
    |canvas, x| canvas.rect(ALL, Paint::solid(RED).with_opacity(x)),
    |canvas, x| canvas.rect(ALL, Gradient::radial(vec2(4.0, 4.0), x, RED, RED)),
    |canvas, x| canvas.rect(ALL, Gradient::vertical(ALL, RED, RED).with_stop(x, RED)),
    |canvas, x| canvas.clear(RED.with_alpha(x)),
    |canvas, x| canvas.line(vec2(x, 0.0), vec2(4.0, 4.0), Stroke::new(1.0, RED)),
    |canvas, x| canvas.stroke_rect(ALL, Stroke::new(x, RED)),
    |canvas, x| canvas.stroke_rect(ALL, Stroke::new(1.0, RED).with_dash(2.0, x)),
    |canvas, x| canvas.stroke_circle(vec2(4.0, 4.0), x, Stroke::new(1.0, RED)),
    |canvas, x| canvas.polygon([vec2(x, 0.0), vec2(8.0, 0.0), vec2(4.0, 8.0)], RED),
    |canvas, x| canvas.polyline([vec2(0.0, 0.0), vec2(8.0, x)], Stroke::new(1.0, RED)),
    |canvas, x| canvas.tiles(&red_tile(), vec2(x, 0.0), Duration::ZERO),
    |canvas, x| {
        canvas.tiles(&red_tile().with_tint(RED.with_alpha(x)), vec2(0.0, 0.0), Duration::ZERO)
    },
    |canvas, x| {
        rect_under_state(canvas, |canvas| canvas.camera(Camera::new(vec2(x, 4.0), ALL.size())))
    },
    |canvas, x| canvas.image(&red(), vec2(x, 0.0)),
    |canvas, x| canvas.image(Sprite::new(&red()).with_rotation(x), vec2(4.0, 4.0)),
    |canvas, x| canvas.image(Sprite::new(&red()).with_opacity(x), vec2(4.0, 4.0)),
    |canvas, x| rect_under_state(canvas, |canvas| canvas.translate(vec2(x, 0.0))),
    |canvas, x| rect_under_state(canvas, |canvas| canvas.rotate(x)),
    |canvas, x| rect_under_state(canvas, |canvas| canvas.clip(Rect::new(x, 0.0, 4.0, 4.0))),
    |canvas, x| rect_under_state(canvas, |canvas| canvas.fade(x)),
    #[cfg(feature = "text")]
    |canvas, x| canvas.text("#", vec2(0.0, 0.0), evenstep_render::TextStyle::new(8.0 * x, RED)),
];

fn red() -> Image {
    Image::from_fn(2, 2, |_, _| RED).unwrap()
}

fn red_tile() -> TileLayer {
    let tileset = Tileset::new(&red(), red().size()).unwrap();
    TileLayer::from_fn(tileset, 1, 1, |_, _| Some(Tile::new(0))).unwrap()
}

fn rect_under_state(canvas: &mut Canvas, change: impl FnOnce(&mut Canvas)) {
    canvas.scoped(|canvas| {
        change(canvas);
        canvas.rect(ALL, RED);
    });
}

/// tiny-skia refuses to finish most paths with a NaN, but not all.
#[test]
fn a_path_with_a_nan_is_skipped_and_counted() {
    let mut finished = 0;
    for nans in 1..=u8::MAX {
        let mut numbers = [20.0, 20.0, 60.0, 9.0, 140.0, 40.0, 90.0, 140.0];
        (0..8).filter(|bit| nans & (1 << bit) != 0).for_each(|bit| numbers[bit] = f32::NAN);
        let mut path = PathBuilder::new();
        path.move_to(numbers[0], numbers[1]);
        path.cubic_to(numbers[2], numbers[3], numbers[4], numbers[5], numbers[6], numbers[7]);
        let Some(path) = path.finish() else { continue };
        finished += 1;
        let image = picture(160, 160, |canvas| {
            canvas.path(&path, FillRule::Winding, RED);
            canvas.stroke_path(&path, Stroke::new(3.0, RED));
            canvas.stroke_path(&path, Stroke::new(3.0, RED).with_dash(4.0, 4.0));
            rect_under_state(canvas, |canvas| canvas.clip_path(&path, FillRule::Winding));
            assert_eq!(canvas.skipped(), 4, "{numbers:?}");
        });
        assert_eq!(total_red(&image), 0.0);
    }
    assert!(finished > 0);
}

#[test]
fn a_shape_with_a_bad_number_is_skipped_and_counted() {
    for (index, call) in CALLS.iter().enumerate() {
        assert!(total_red(&picture(8, 8, |canvas| call(canvas, 1.0))) > 0.5, "call {index}");
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            let image = picture(8, 8, |canvas| {
                call(canvas, bad);
                canvas.rect(Rect::new(7.0, 7.0, 1.0, 1.0), RED);
                assert_eq!(canvas.skipped(), 1, "call {index} with {bad}");
            });
            assert_eq!(total_red(&image), 1.0, "call {index} with {bad}");
        }
    }
}

struct Warnings(Arc<AtomicUsize>);

impl Subscriber for Warnings {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        *metadata.level() == Level::WARN && metadata.target() == "evenstep::render"
    }
    fn event(&self, _: &Event<'_>) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }
    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}

#[test]
fn skipping_warns_once_and_not_every_frame() {
    let warnings = Arc::new(AtomicUsize::new(0));
    // With a second subscriber alive, tracing does not cache another test's lack of one.
    let _other = tracing::Dispatch::new(Warnings(Arc::default()));
    let mut canvas = Canvas::new(8, 8).unwrap();
    tracing::subscriber::with_default(Warnings(Arc::clone(&warnings)), || {
        for _ in 0..5 {
            canvas.begin(canvas.viewport());
            canvas.circle(vec2(f32::NAN, 0.0), 1.0, RED);
        }
    });
    assert_eq!((canvas.skipped(), warnings.load(Ordering::Relaxed)), (5, 1));
}

#[test]
fn a_size_past_the_limit_is_refused_before_memory_is_taken() {
    let allocated = allocation_counter::measure(|| {
        let errors = [
            Canvas::new(MAX_SIDE + 1, 9).unwrap_err(),
            Image::new(9, u32::MAX).unwrap_err(),
            Viewport::new(9, 9).unwrap().with_physical_size(20_000, 20_000).unwrap_err(),
        ];
        assert_eq!(
            errors[0].to_string(),
            "the canvas is 16385x9, but a side may be at most 16384 pixels"
        );
        assert!(errors.iter().all(|error| error.to_string().contains("at most 16384")));
    });
    assert!(allocated.bytes_max < 1000);
}

#[test]
fn a_bad_thread_count_is_refused_and_changes_nothing() {
    let mut canvas = Canvas::default();
    assert_eq!(
        canvas.set_threads(0).unwrap_err().to_string(),
        "threads is 0, but must be from 1 to 256"
    );
    assert!(canvas.set_threads(usize::MAX).is_err());
    assert_eq!(canvas.threads(), 1);
}
