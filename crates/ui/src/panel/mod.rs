//! The performance panel: its layout and its figures.

mod bars;
mod format;

use std::fmt::Arguments;
use std::time::Duration;

use evenstep_loop::{Ledger, Profiler};
use evenstep_render::{Align, Canvas, Color, Rect, Stroke, TextStyle, Vec2, vec2};
use evenstep_time::{DisplayStats, FrameStats, Pacing};

use crate::graph::millis;
use crate::palette::{ALARM, BORDER, BRIGHT, DIM};
use crate::screen::in_physical_pixels;
use bars::SEGMENTS;
use format::{ShortDuration, ShortNumber};

const BACKGROUND: Color = Color::hex(0x05050f).with_alpha(0.96);

// The layout, in multiples of the text size. With text of 9 pixels it just fits 160x144.
const SIZE: Vec2 = vec2(17.7, 16.0);
const PADDING: f32 = 0.35;
const ROW: f32 = 1.12;
const TEXT_ROWS: f32 = 9.0;
/// These make the panel taller if the window has room, and else its bars lower.
const PACING_ROWS: f32 = 2.0;

/// The text size in physical pixels, unless the window is too small for it.
const TEXT_SIZE: f32 = 13.0;
/// In a large window, the panel grows to this fraction of its width or height, whichever is less.
const WINDOW_FRACTION: Vec2 = vec2(0.25, 0.35);

/// Where the frames' time goes, in the top right corner.
///
/// It shows the frame rate, the 1% low, the mean and p99 frame time; a bar for each frame, stacked
/// by phase, with lines at one and two budgets; each phase's mean in milliseconds; the ticks that
/// frames ran; the time dropped; and the last hitch, with its cause.
///
/// It is laid out in physical pixels, so it looks the same in any game, and it can be read in a
/// window as small as 160x144.
///
/// ```
/// use evenstep_loop::{FrameStats, Ledger, Profiler};
/// use evenstep_render::Canvas;
/// use evenstep_ui::PerformancePanel;
///
/// let (stats, profiler, ledger) = (FrameStats::new(), Profiler::new(), Ledger::default());
/// let mut canvas = Canvas::new(160, 144)?;
/// PerformancePanel::new(&stats, &profiler, &ledger).draw(&mut canvas);
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct PerformancePanel<'a> {
    stats: &'a FrameStats,
    profiler: &'a Profiler,
    dropped: Duration,
    pacing: Option<(Pacing, Option<DisplayStats>)>,
}

impl<'a> PerformancePanel<'a> {
    /// A panel of these figures. It keeps nothing of its own, so make one for each frame.
    pub fn new(stats: &'a FrameStats, profiler: &'a Profiler, ledger: &Ledger) -> Self {
        Self { stats, profiler, dropped: ledger.dropped, pacing: None }
    }

    /// Also shows what paces the frames, the missed refreshes and the latest latency, as a
    /// [`Limiter`](evenstep_time::Limiter) gives them.
    pub fn with_pacing(self, pacing: Pacing, stats: Option<DisplayStats>) -> Self {
        Self { pacing: Some((pacing, stats)), ..self }
    }

    /// Draws it, after resetting the canvas's transform, clip and opacity.
    pub fn draw(&self, canvas: &mut Canvas) {
        let window = canvas.viewport().content().size();
        let wanted = (window * WINDOW_FRACTION / SIZE).min_element().max(TEXT_SIZE);
        let em = wanted.min((window / SIZE).min_element()).floor().max(1.0);
        let extra_rows = if self.pacing.is_some() { PACING_ROWS } else { 0.0 };
        let spare = (window.y - SIZE.y * em).max(0.0);
        let size = (SIZE * em + vec2(0.0, spare.min(extra_rows * ROW * em))).round();
        let margin = ((window - size).min_element() / 2.0).min(em / 2.0).floor();
        let panel = Rect::new(window.x - size.x - margin, margin, size.x, size.y);

        in_physical_pixels(canvas, |canvas, _| {
            canvas.rounded_rect(panel, PADDING * em, BACKGROUND);
            canvas.stroke_rounded_rect(panel.inset(0.5), PADDING * em, Stroke::new(1.0, BORDER));
            let area = panel.inset((PADDING * em).round());
            let mut layout = RowLayout { canvas, area, y: area.top(), em };
            self.draw_rates(&mut layout);
            let text_height = (TEXT_ROWS + extra_rows) * layout.row_height();
            let plot = layout.allocate(area.height() - text_height);
            let gap = vec2(0.0, (PADDING * em).round());
            let plot = Rect::from_corners(plot.min() + gap, plot.max() - gap);
            bars::draw(layout.canvas, plot, self.profiler, em);
            self.draw_legend(&mut layout);
            self.draw_steps(&mut layout);
            self.draw_pacing(&mut layout);
            self.draw_drops_and_hitch(&mut layout);
        });
    }

    fn draw_rates(&self, layout: &mut RowLayout<'_>) {
        let recent = self.stats.recent();
        let fps = ShortNumber(self.stats.fps());
        let low = ShortNumber(recent.and_then(|recent| recent.low_fps()));
        layout.row(format_args!("{fps} FPS"), format_args!("1% low {low}"), BRIGHT);
        let (mean, p99) =
            (ShortDuration(recent.map(|all| all.mean)), ShortDuration(recent.map(|all| all.p99)));
        layout.row(format_args!("mean {mean}"), format_args!("p99 {p99}"), BRIGHT);
    }

    /// Each segment's colour, name and mean, in two columns.
    fn draw_legend(&self, layout: &mut RowLayout<'_>) {
        let (em, frames) = (layout.em, self.profiler.history());
        let style = TextStyle::new(em, DIM);
        for pair in SEGMENTS.chunks(2) {
            let row = layout.allocate(layout.row_height());
            // The right column has the longer names.
            let split = (row.left() + 0.47 * row.width()).round();
            let columns = [(row.left(), split - PADDING * em), (split, row.right())];
            for (segment, (left, right)) in pair.iter().zip(columns) {
                let total: f32 = frames.clone().map(|frame| millis((segment.time)(frame))).sum();
                let mean = (frames.len() > 0).then(|| f64::from(total) / frames.len() as f64);
                let swatch = (vec2(0.35, 0.8) * em).round();
                let corner = vec2(left, row.top() + (0.2 * em).round());
                layout.canvas.rect(Rect::from_corners(corner, corner + swatch), segment.color);
                layout.canvas.text(segment.name, vec2(left + 0.6 * em, row.top()), style);
                let value_style = style.with_color(BRIGHT).with_align(Align::Right);
                layout.canvas.text(ShortNumber(mean), vec2(right, row.top()), value_style);
            }
        }
    }

    fn draw_steps(&self, layout: &mut RowLayout<'_>) {
        let mut steps = self.profiler.history().map(|frame| frame.steps());
        let (min, max) = (steps.clone().min().unwrap_or(0), steps.clone().max().unwrap_or(0));
        let last = steps.next_back().unwrap_or(0);
        layout.row(format_args!("steps/frame"), format_args!("{last} ({min} to {max})"), DIM);
    }

    fn draw_pacing(&self, layout: &mut RowLayout<'_>) {
        let Some((pacing, stats)) = self.pacing else { return };
        let latency = stats.filter(|_| pacing == Pacing::Display).map(|stats| stats.last_latency);
        let latency = ShortDuration(latency);
        layout.row(format_args!("on {pacing}"), format_args!("latency {latency}"), DIM);
        let name = format_args!("missed refreshes");
        match stats.map(|stats| stats.missed_refreshes) {
            Some(0) => layout.row(name, format_args!("0"), DIM),
            Some(missed) => layout.row(name, format_args!("{missed}"), ALARM),
            None => layout.row(name, format_args!("unknown"), DIM),
        }
    }

    fn draw_drops_and_hitch(&self, layout: &mut RowLayout<'_>) {
        let color = if self.dropped.is_zero() { DIM } else { ALARM };
        layout.row(
            format_args!("dropped"),
            format_args!("{}", ShortDuration(Some(self.dropped))),
            color,
        );
        let Some(hitch) = self.profiler.last_hitch() else {
            return layout.row(format_args!("last hitch"), format_args!("none"), DIM);
        };
        let (count, length) = (self.profiler.hitch_count(), ShortDuration(Some(hitch.length)));
        layout.row(format_args!("hitch #{count}"), format_args!("{length} {}", hitch.cause), ALARM);
    }
}

/// The panel's inside, filled from the top down.
struct RowLayout<'a> {
    canvas: &'a mut Canvas,
    area: Rect,
    y: f32,
    em: f32,
}

impl RowLayout<'_> {
    fn row_height(&self) -> f32 {
        (ROW * self.em).round()
    }

    fn allocate(&mut self, height: f32) -> Rect {
        self.y += height;
        Rect::new(self.area.left(), self.y - height, self.area.width(), height)
    }

    fn row(&mut self, left: Arguments<'_>, right: Arguments<'_>, color: Color) {
        let (row, style) = (self.allocate(self.row_height()), TextStyle::new(self.em, color));
        self.canvas.text(left, row.min(), style);
        self.canvas.text(right, vec2(row.right(), row.top()), style.with_align(Align::Right));
    }
}
