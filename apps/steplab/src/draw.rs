//! How the lanes and their plots are drawn.

use evenstep::game_loop::State;
use evenstep::prelude::*;
use evenstep::ui::PauseOverlay;

use crate::SCENE;
use crate::animation::{Pose, TRAVEL};
use crate::lab::Lab;
use crate::lane::{HISTORY, Lane, StepMethod};

const HEADER_HEIGHT: f32 = 44.0;
const LANE_HEIGHT: f32 = 114.0;
const MARGIN: f32 = 16.0;

// From a lane's top left corner.
const FLOOR: Vec2 = vec2(MARGIN + BALL_RADIUS, 82.0);
const RAIL: Vec2 = vec2(FLOOR.x, 98.0);
const PLOT: Rect = Rect::new(564.0, 28.0, HISTORY as f32, 76.0);

const BALL_RADIUS: f32 = 7.0;
const BLOCK: Vec2 = vec2(14.0, 10.0);

const LINE_COLOR: Color = Color::hex(0x2a2a4a);
const DIM: Color = Color::hex(0x8a8fa8);
const BLOCK_COLOR: Color = Color::hex(0xc8cce0);
pub(crate) const HITCH_COLOR: Color = Color::hex(0xe94560);
const TITLE: TextStyle =
    TextStyle::new(16.0, Color::WHITE).with_vertical_align(VerticalAlign::Middle);
const NOTE: TextStyle = TITLE.with_size(13.0).with_color(DIM);

pub(crate) fn lab(canvas: &mut Canvas, lab: &Lab, frame: &Frame) {
    canvas.clear(Color::hex(0x0a0a1a));
    canvas.translate(SCENE.min());
    header(canvas, lab, frame);
    for (index, each) in lab.lanes.iter().enumerate() {
        canvas.scoped(|canvas| {
            canvas.translate(Vec2::Y * (HEADER_HEIGHT + LANE_HEIGHT * index as f32));
            lane(canvas, each, lab.exact());
            hitch_marks(canvas, lab);
        });
    }
    canvas.reset_state();
    // The engine draws this for a pause of the app's.
    if lab.game_loop.state() == State::Paused && !frame.is_paused() {
        PauseOverlay::new().with_area(SCENE).draw(canvas);
    }
}

fn header(canvas: &mut Canvas, lab: &Lab, frame: &Frame) {
    let (state, middle) = (lab.state(frame.is_paused()), HEADER_HEIGHT / 2.0);
    let (name, color) = match state {
        State::Idle => ("IDLE", DIM),
        State::Running => ("RUNNING", Color::hex(0x16c79a)),
        State::Paused => ("PAUSED", Color::hex(0xf0a500)),
        _ => ("STOPPED", Color::hex(0xe94560)),
    };
    let badge = Rect::new(MARGIN, middle - 12.0, 84.0, 24.0);
    canvas.rounded_rect(badge, 12.0, color.with_alpha(0.2));
    canvas.text(name, badge.center(), TextStyle::new(13.0, color).centered());

    let (fps, seconds) = (frame.stats().fps().unwrap_or(0.0), lab.time.as_secs_f32());
    let (ticks, alpha) = (lab.game_loop.ticks(), lab.game_loop.moment().alpha());
    let stats = format_args!("{fps:.0} FPS   {seconds:.1} s   {ticks} ticks   alpha {alpha:.2}");
    canvas.text(stats, vec2(badge.right() + MARGIN, middle), TITLE);
    let right = vec2(SCENE.width() - MARGIN, middle);
    canvas.text("Outlines show the exact motion", right, NOTE.with_align(Align::Right));
}

fn lane(canvas: &mut Canvas, lane: &Lane, exact: Pose) {
    let (title, note, color) = match lane.method {
        StepMethod::PerFrame => ("Per frame, no dt", "right only at a steady 60 FPS", 0xe94560),
        StepMethod::Variable => ("Variable step", "on time, but its arc follows the FPS", 0xf0a500),
        StepMethod::Fixed => ("Fixed step", "the same at any frame rate, but jerky", 0x4a90d9),
        StepMethod::Interpolated => {
            ("Fixed, interpolated", "the same, smooth, one tick late", 0x16c79a)
        }
    };
    let color = Color::hex(color);
    canvas.rect(Rect::new(0.0, 0.0, SCENE.width(), 1.0), LINE_COLOR);
    canvas.text(title, vec2(MARGIN, 16.0), TITLE.with_color(color));
    let title_width = canvas.measure_text(title, TITLE).x;
    canvas.text(note, vec2(MARGIN + title_width + 12.0, 16.0), NOTE);

    for start in [FLOOR, RAIL] {
        canvas.rect(Rect::new(MARGIN, start.y, TRAVEL + 2.0 * BALL_RADIUS, 1.0), LINE_COLOR);
    }
    let ball = |[ball, _]: Pose| FLOOR + ball - Vec2::Y * BALL_RADIUS;
    let block = |[_, block]: Pose| Rect::from_center(RAIL + block, BLOCK);
    canvas.circle(ball(lane.pose), BALL_RADIUS, color);
    canvas.rounded_rect(block(lane.pose), 2.0, BLOCK_COLOR);
    let outline = Stroke::new(1.0, Color::WHITE.with_alpha(0.6));
    canvas.stroke_circle(ball(exact), BALL_RADIUS + 2.0, outline);
    canvas.stroke_rounded_rect(block(exact).inset(-2.0), 3.0, outline);

    plot(canvas, lane, [color, BLOCK_COLOR]);
}

/// All lanes share one logarithmic scale, since their errors differ by hundreds of times.
fn plot(canvas: &mut Canvas, lane: &Lane, colors: [Color; 2]) {
    let y_of =
        |pixels: f32| PLOT.bottom() - PLOT.height() * pixels.ln_1p() / (1.1 * TRAVEL).ln_1p();
    canvas.rect(PLOT, Color::hex(0x10102a));
    for pixels in [1.0, 10.0, 100.0] {
        let y = y_of(pixels).round();
        canvas.rect(Rect::new(PLOT.left(), y, PLOT.width(), 1.0), LINE_COLOR);
        canvas.text(
            pixels,
            vec2(PLOT.left() - 5.0, y),
            NOTE.with_size(11.0).with_align(Align::Right),
        );
    }

    canvas.text("Error, px", vec2(PLOT.left() - 42.0, 16.0), NOTE);
    for (object, name, left) in [(1, "tween", PLOT.right() - 86.0), (0, "ball", PLOT.left() + 42.0)]
    {
        let now = lane.errors.back().map_or(0.0, |errors| errors[object]);
        let style = NOTE.with_color(colors[object]);
        canvas.text(format_args!("{name} {now:5.1}"), vec2(left, 16.0), style);

        let newest_first = lane.errors.iter().rev().enumerate();
        let points =
            newest_first.map(|(age, errors)| vec2(PLOT.right() - age as f32, y_of(errors[object])));
        for (from, to) in points.clone().zip(points.skip(1)) {
            canvas.line(from, to, Stroke::new(1.0, colors[object]));
        }
    }
}

/// A band on the plot for each frame that ended a hitch. The newest is named.
fn hitch_marks(canvas: &mut Canvas, lab: &Lab) {
    let ages = lab.hitches.iter().rev().enumerate().filter(|(_, is_hitch)| **is_hitch);
    for (index, (age, _)) in ages.enumerate() {
        let x = PLOT.right() - age as f32;
        let band = Rect::new(x - 2.0, PLOT.top(), 3.0, PLOT.height());
        canvas.rect(band, Color::WHITE.with_alpha(0.3));
        let pointer = [vec2(-5.0, 0.0), vec2(4.0, 0.0), vec2(-0.5, 8.0)];
        canvas.polygon(pointer.map(|corner| vec2(x, PLOT.top()) + corner), HITCH_COLOR);
        if index == 0 && age < HISTORY - 50 {
            let style = NOTE.with_color(HITCH_COLOR).with_align(Align::Right);
            canvas.text("hitch", vec2(x - 7.0, PLOT.top() + 7.0), style);
        }
    }
}
