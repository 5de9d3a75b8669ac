//! A graph of frame times.

use std::time::Duration;

use evenstep_render::{Align, Canvas, Color, Rect, Stroke, VerticalAlign, vec2};

use crate::Theme;

/// The frame times of 60 and 30 FPS, in milliseconds, and the colours of their lines.
const REFERENCE_LINES: [(f32, Color); 2] =
    [(1000.0 / 60.0, Color::hex(0x16c79a)), (1000.0 / 30.0, Color::hex(0xe94560))];

/// Labels are this fraction of the theme's text size.
const LABEL_SIZE: f32 = 0.75;
const BACKGROUND_OPACITY: f32 = 0.12;

/// A line graph of the last 120 frame times, with dashed lines at 16.7 and 33.3 ms.
///
/// Its range doubles until the mean fits, so a slow rate stays in view, while a single long frame
/// is cut off at the top and does not flatten the rest.
///
/// ```
/// use evenstep_render::{Canvas, Rect};
/// use evenstep_time::FrameStats;
/// use evenstep_ui::FrameGraph;
///
/// let (mut canvas, stats) = (Canvas::new(320, 180)?, FrameStats::new());
/// FrameGraph::new(Rect::new(10.0, 10.0, 240.0, 60.0)).draw(&mut canvas, stats.history());
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct FrameGraph {
    rect: Rect,
    theme: Theme,
}

impl FrameGraph {
    /// How many frames it shows.
    pub const FRAMES: usize = 120;

    /// A graph that fills `rect`, its labels included.
    pub const fn new(rect: Rect) -> Self {
        Self { rect, theme: Theme::new() }
    }

    /// Sets how it looks.
    pub const fn with_theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Draws the last of these frame lengths, which come oldest first.
    pub fn draw(&self, canvas: &mut Canvas, lengths: impl DoubleEndedIterator<Item = Duration>) {
        let mut buffer = [0.0; Self::FRAMES];
        let filled = buffer.iter_mut().zip(lengths.rev()).map(|(ms, length)| *ms = millis(length));
        let count = filled.count();
        let newest_first = &buffer[..count];
        let max_ms = y_axis_max(REFERENCE_LINES[0].0, newest_first.iter().copied());

        let size = LABEL_SIZE * self.theme.text_size;
        let style = self.theme.style(self.theme.text).with_size(size);
        let style = style.with_align(Align::Right).with_vertical_align(VerticalAlign::Middle);
        let labels = canvas.measure_text(" 00.0 ms", style).x.round();
        let plot = Rect::from_corners(self.rect.min(), self.rect.max() - vec2(labels, 0.0));
        let y_of = |ms: f32| plot.bottom() - plot.height() * (ms / max_ms).min(1.0);
        canvas.rect(plot, self.theme.accent.with_alpha(BACKGROUND_OPACITY));

        let mut next_label_y = plot.bottom();
        for (ms, color) in REFERENCE_LINES {
            let y = dashed_line(canvas, plot, y_of(ms), color);
            if y <= next_label_y {
                let label = format_args!("{ms:.1} ms");
                canvas.text(label, vec2(self.rect.right(), y), style.with_color(color));
                next_label_y = y - size;
            }
        }

        let pitch = plot.width() / (Self::FRAMES - 1) as f32;
        let point = |age: usize| vec2(plot.right() - pitch * age as f32, y_of(newest_first[age]));
        for age in 1..count {
            canvas.line(point(age - 1), point(age), Stroke::new(1.5, self.theme.accent));
        }
    }
}

pub(crate) fn millis(duration: Duration) -> f32 {
    duration.as_secs_f32() * 1e3
}

/// The time at the top of a graph: room for the lines at one and two budgets, doubled until the
/// mean of `times` fits with as much room to spare.
pub(crate) fn y_axis_max(budget: f32, times: impl ExactSizeIterator<Item = f32>) -> f32 {
    const HEADROOM: f32 = 1.2;
    let count = times.len().max(1) as f32;
    let mean = times.sum::<f32>() / count;
    // With 2 in place of 2.1, a mean of exactly two or four budgets would flicker between ranges.
    let doublings = (mean / (2.1 * budget)).log2().ceil().max(0.0);
    2.0 * budget * HEADROOM * doublings.exp2()
}

/// Draws a horizontal dashed line through the middle of the pixel row at `y`, and returns its y.
pub(crate) fn dashed_line(canvas: &mut Canvas, plot: Rect, y: f32, color: Color) -> f32 {
    const DASH: f32 = 3.0;
    let y = y.floor() + 0.5;
    let stroke = Stroke::new(1.0, color).with_dash(DASH, DASH);
    canvas.line(vec2(plot.left(), y), vec2(plot.right(), y), stroke);
    y
}
