//! The panel's graph: a bar for each frame, stacked by phase.

use std::time::Duration;

use evenstep_loop::{HitchCause, Phase, PhaseTimes, Profiler};
use evenstep_render::{Canvas, Color, Rect, TextStyle, VerticalAlign, vec2};
use evenstep_time::Rate;

use super::format::ShortNumber;
use super::{ALARM, BACKGROUND, BRIGHT};
use crate::graph::{dashed_line, millis, y_axis_max};

/// Planned waiting is the top of each bar. It costs nothing, so it is faint and not in the legend.
const WAIT: Color = Color::hex(0x262b45);

/// The graph needs a scale above zero, even for frames that take no time.
const MIN_BUDGET: Duration = Duration::from_micros(10);

/// One segment of a stacked bar.
pub(super) struct BarSegment {
    pub(super) name: &'static str,
    pub(super) color: Color,
    pub(super) time: fn(&PhaseTimes) -> Duration,
}

const fn segment(name: &'static str, color: u32, time: fn(&PhaseTimes) -> Duration) -> BarSegment {
    BarSegment { name, color: Color::hex(color), time }
}

/// From the bottom of a bar up. The colours are Okabe and Ito's, which the colour-blind tell apart.
pub(super) const SEGMENTS: [BarSegment; 8] = [
    segment(Phase::Input.name(), 0xf0e442, |frame| frame.get(Phase::Input)),
    segment(Phase::Tick.name(), 0x009e73, |frame| frame.get(Phase::Tick)),
    segment(Phase::Update.name(), 0xcc79a7, |frame| frame.get(Phase::Update)),
    segment(Phase::Draw.name(), 0x56b4e9, |frame| frame.get(Phase::Draw)),
    segment(Phase::Raster.name(), 0x0072b2, |frame| frame.get(Phase::Raster)),
    segment(Phase::Present.name(), 0xe69f00, |frame| frame.get(Phase::Present)),
    segment(HitchCause::Outside.name(), 0x999999, PhaseTimes::outside),
    segment(HitchCause::Oversleep.name(), 0xd55e00, PhaseTimes::oversleep),
];

/// Draws as many of the latest frames as fit `plot` in bars of whole pixels, newest on the right.
pub(super) fn draw(canvas: &mut Canvas, plot: Rect, profiler: &Profiler, em: f32) {
    let budget = millis(profiler.budget().unwrap_or(Rate::HZ_60.period()).max(MIN_BUDGET));
    let width = (plot.width() / Profiler::HISTORY as f32).ceil();
    let frames = profiler.history().rev().take((plot.width() / width) as usize);
    let max_ms = y_axis_max(budget, frames.clone().map(|frame| millis(frame.length())));
    let y_of = |ms: f32| plot.bottom() - plot.height() * (ms / max_ms).min(1.0);

    for (age, frame) in frames.enumerate() {
        let left = plot.right() - width * (age + 1) as f32;
        // A frame too long for the graph is shrunk and not cut, so that its slow phase still shows.
        let shrink = (max_ms / millis(frame.length())).min(1.0);
        let planned_wait = frame.get(Phase::Wait).saturating_sub(frame.oversleep());
        let layers = SEGMENTS.iter().map(|segment| ((segment.time)(frame), segment.color));
        let mut below = 0.0;
        for (time, color) in layers.chain([(planned_wait, WAIT)]) {
            let above = below + millis(time) * shrink;
            canvas.rect(Rect::new(left, y_of(above), width, y_of(below) - y_of(above)), color);
            below = above;
        }
    }

    let mut next_label_y = plot.bottom();
    for (ms, color) in [(budget, BRIGHT), (2.0 * budget, ALARM)] {
        let y = dashed_line(canvas, plot, y_of(ms), color.with_alpha(0.7));
        if y <= next_label_y {
            let style = TextStyle::new(em, color).with_vertical_align(VerticalAlign::Middle);
            let label = ShortNumber(Some(ms.into()));
            let size = vec2(canvas.measure_text(&label, style).x + em / 4.0, em).round();
            let top = (y - size.y / 2.0).round();
            canvas.rect(Rect::new(plot.left(), top, size.x, size.y), BACKGROUND.with_alpha(1.0));
            canvas.text(label, vec2(plot.left(), y), style);
            next_label_y = y - em;
        }
    }
}
