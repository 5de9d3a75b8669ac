//! The bar with which a run is paused, stepped and scrubbed.

use evenstep_render::{Align, Canvas, Color, Rect, TextStyle, Vec2, VerticalAlign, Viewport, vec2};

use crate::palette::{ALARM, BORDER, BRIGHT, DIM};
use crate::screen::in_physical_pixels;

const BACKGROUND: Color = Color::hex(0x05050f).with_alpha(0.88);
const BUTTON: Color = Color::hex(0x262a47);
const PLAYED: Color = Color::hex(0x4a90d9);
const PAUSE: Color = Color::hex(0xf0c850);

// The layout, in multiples of the text size:
//
//     Tick 344 of 1248                                hint
//     [|<] [>] [>|]  ======o-------------------  [Take over]
const PADDING: f32 = 0.3;
const TEXT_ROW: f32 = 1.3;
const BUTTON_SIDE: f32 = 1.9;
const TAKE_OVER_WIDTH: f32 = 5.6;
const MIN_WIDTH: f32 = 20.0;

/// The text size at a pixel ratio of 1, unless the window is too narrow for it.
const TEXT_SIZE: f32 = 13.0;
/// In a large window, the text grows to this fraction of its height.
const WINDOW_FRACTION: f32 = 1.0 / 48.0;

/// Something that happened before the tick of this number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimelineMark {
    /// A frame came late. It is drawn in red, above the track.
    Hitch(u64),
    /// The run was paused. It is drawn in yellow, below the track.
    Pause(u64),
}

impl TimelineMark {
    /// The tick that it comes before.
    pub const fn tick(self) -> u64 {
        let (Self::Hitch(tick) | Self::Pause(tick)) = self;
        tick
    }
}

/// A part of a [`TimelineBar`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimelinePart {
    /// The button that goes back a tick.
    StepBack,
    /// The button that pauses and resumes.
    Pause,
    /// The button that goes forward a tick.
    Step,
    /// The button that hands a replay over to the player.
    TakeOver,
    /// The track, and the text above it.
    Track,
}

/// A run's ticks as a track along the bottom of the picture, with buttons to pause and step.
///
/// It keeps nothing of its own, so make one for each frame. It is laid out in physical pixels, and so
/// looks the same in any game.
///
/// ```
/// use evenstep_render::{Canvas, vec2};
/// use evenstep_ui::{TimelineBar, TimelineMark, TimelinePart};
///
/// let mut canvas = Canvas::new(640, 360)?;
/// let bar = TimelineBar::new(0, 150, 600).with_marks(&[TimelineMark::Hitch(90)]);
/// bar.draw(&mut canvas);
/// assert_eq!(bar.part_at(canvas.viewport(), vec2(630.0, 340.0)), Some(TimelinePart::Track));
/// assert_eq!(bar.tick_at(canvas.viewport(), vec2(630.0, 340.0)), 600);
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct TimelineBar<'a> {
    first: u64,
    tick: u64,
    last: u64,
    area: Option<Rect>,
    pixel_ratio: f32,
    is_paused: bool,
    has_take_over: bool,
    marks: &'a [TimelineMark],
    status: &'a str,
    hints: &'a [String],
}

/// Where the parts are, in physical pixels from the game's top left.
struct Layout {
    em: f32,
    panel: Rect,
    text: Rect,
    buttons: [Option<(TimelinePart, Rect)>; 4],
    track: Rect,
}

impl<'a> TimelineBar<'a> {
    /// A track from the tick `first` to `last`, with its knob at `tick`.
    pub fn new(first: u64, tick: u64, last: u64) -> Self {
        Self { first: first.min(tick), tick, last: last.max(tick), ..Self::default() }
    }

    /// Lies along the bottom of this area, and not of the whole picture.
    pub const fn with_area(self, area: Option<Rect>) -> Self {
        Self { area, ..self }
    }

    /// Makes it this many times as large on a dense display, such as a phone's, so that a finger can
    /// hit it.
    pub const fn with_pixel_ratio(self, pixel_ratio: f32) -> Self {
        Self { pixel_ratio, ..self }
    }

    /// Whether the middle button offers to resume, and not to pause.
    pub const fn with_paused(self, is_paused: bool) -> Self {
        Self { is_paused, ..self }
    }

    /// Whether there is a button to take over.
    pub const fn with_take_over(self, has_take_over: bool) -> Self {
        Self { has_take_over, ..self }
    }

    /// Marks these on the track. Those beyond its ends are left out.
    pub const fn with_marks(self, marks: &'a [TimelineMark]) -> Self {
        Self { marks, ..self }
    }

    /// Adds text after the tick's number, such as the speed.
    pub const fn with_status(self, status: &'a str) -> Self {
        Self { status, ..self }
    }

    /// Shows as many of these as there is room for, the first ones first.
    pub const fn with_hints(self, hints: &'a [String]) -> Self {
        Self { hints, ..self }
    }

    /// The part under a logical position, in a picture that is drawn for `viewport`.
    pub fn part_at(&self, viewport: Viewport, position: Vec2) -> Option<TimelinePart> {
        let (layout, at) = (self.layout(viewport), position * viewport.scale());
        let reach = (PADDING * layout.em).ceil() / 2.0;
        // Each button owns its whole column, so that a near miss does not seek.
        let is_under = |rect: &Rect| (rect.left() - reach..rect.right() + reach).contains(&at.x);
        let button = layout.buttons.into_iter().flatten().find(|(_, rect)| is_under(rect));
        layout.panel.contains(at).then(|| button.map_or(TimelinePart::Track, |(part, _)| part))
    }

    /// The tick on the track that is nearest to a logical position.
    pub fn tick_at(&self, viewport: Viewport, position: Vec2) -> u64 {
        let track = self.layout(viewport).track;
        let fraction = f64::from((position.x * viewport.scale() - track.left()) / track.width());
        let length = self.last - self.first;
        self.first + ((fraction * length as f64).round() as u64).min(length)
    }

    /// Draws it, after resetting the canvas's transform, clip and opacity.
    pub fn draw(&self, canvas: &mut Canvas) {
        let layout = self.layout(canvas.viewport());
        let radius = PADDING * layout.em;
        in_physical_pixels(canvas, |canvas, _| {
            let panel = layout.panel;
            canvas.rect(panel, BACKGROUND);
            canvas.rect(Rect::new(panel.left(), panel.top(), panel.width(), 1.0), BORDER);
            for (part, rect) in layout.buttons.into_iter().flatten() {
                canvas.rounded_rect(rect, radius, BUTTON);
                self.draw_symbol(canvas, part, rect.center(), layout.em);
            }
            self.draw_track(canvas, layout.track, layout.em);
            self.draw_text(canvas, layout.text, layout.em);
        });
    }

    fn layout(&self, viewport: Viewport) -> Layout {
        let whole = Rect::from_corners(Vec2::ZERO, viewport.logical_size().as_vec2());
        let (area, scale) = (self.area.unwrap_or(whole), viewport.scale());
        let area = Rect::from_corners((area.min() * scale).round(), (area.max() * scale).round());
        let wanted = (viewport.content().height() * WINDOW_FRACTION)
            .max(TEXT_SIZE * self.pixel_ratio.max(1.0));
        let em = wanted.min(area.width() / MIN_WIDTH).floor().max(1.0);
        let [gap, side, text_row] = [PADDING, BUTTON_SIDE, TEXT_ROW].map(|it| (it * em).round());

        let top = area.bottom() - (text_row + side + 2.0 * gap);
        let panel = Rect::from_corners(vec2(area.left(), top), area.max());
        let inner = panel.inset(gap);
        let row = inner.bottom() - side;
        let square = |index: f32| Rect::new(inner.left() + index * (side + gap), row, side, side);
        let width = if self.has_take_over { (TAKE_OVER_WIDTH * em).round() } else { 0.0 };
        let take_over = Rect::new(inner.right() - width, row, width, side);
        let track_left = square(2.0).right() + em;
        Layout {
            em,
            panel,
            text: Rect::new(inner.left(), inner.top(), inner.width(), text_row - gap),
            buttons: [
                Some((TimelinePart::StepBack, square(0.0))),
                Some((TimelinePart::Pause, square(1.0))),
                Some((TimelinePart::Step, square(2.0))),
                self.has_take_over.then_some((TimelinePart::TakeOver, take_over)),
            ],
            track: Rect::new(track_left, row, (take_over.left() - em - track_left).max(1.0), side),
        }
    }

    fn draw_symbol(&self, canvas: &mut Canvas, part: TimelinePart, center: Vec2, em: f32) {
        let at = |x: f32, y: f32| (center + vec2(x, y) * em).round();
        let bar = |left: f32| {
            let top_left = at(left, -0.45);
            Rect::from_corners(top_left, vec2(top_left.x + (0.25 * em).ceil(), at(0.0, 0.45).y))
        };
        let triangle = |base: f32, tip: f32| [at(base, -0.45), at(tip, 0.0), at(base, 0.45)];
        match part {
            TimelinePart::StepBack => {
                canvas.rect(bar(-0.5), BRIGHT);
                canvas.polygon(triangle(0.45, -0.2), BRIGHT);
            }
            TimelinePart::Step => {
                canvas.polygon(triangle(-0.45, 0.2), BRIGHT);
                canvas.rect(bar(0.2), BRIGHT);
            }
            TimelinePart::Pause if self.is_paused => canvas.polygon(triangle(-0.35, 0.5), BRIGHT),
            TimelinePart::Pause => {
                canvas.rect(bar(-0.42), BRIGHT);
                canvas.rect(bar(0.12), BRIGHT);
            }
            TimelinePart::TakeOver | TimelinePart::Track => {
                canvas.text("Take over", center, TextStyle::new(em, BRIGHT).centered());
            }
        }
    }

    fn draw_track(&self, canvas: &mut Canvas, track: Rect, em: f32) {
        let length = (self.last - self.first).max(1) as f64;
        let x_of =
            |tick: u64| track.left() + track.width() * ((tick - self.first) as f64 / length) as f32;
        let (middle, half) = (track.center().y.round(), (0.18 * em).ceil());
        let rail = |right: f32| {
            Rect::from_corners(vec2(track.left(), middle - half), vec2(right, middle + half))
        };
        canvas.rounded_rect(rail(track.right()), half, BORDER);
        canvas.rounded_rect(rail(x_of(self.tick)), half, PLAYED);

        let size = vec2(0.15 * em, 0.6 * em).ceil();
        // Thousands of marks can fall on a few hundred pixels.
        let mut last_drawn = [None; 2];
        for &mark in self.marks.iter().filter(|it| (self.first..=self.last).contains(&it.tick())) {
            let (kind, top, color) = match mark {
                TimelineMark::Hitch(_) => (0, middle - half - 2.0 - size.y, ALARM),
                TimelineMark::Pause(_) => (1, middle + half + 2.0, PAUSE),
            };
            let left = (x_of(mark.tick()) - size.x / 2.0).round();
            if last_drawn[kind].replace(left) != Some(left) {
                canvas.rect(Rect::new(left, top, size.x, size.y), color);
            }
        }
        canvas.circle(vec2(x_of(self.tick), middle), 0.5 * em, BRIGHT);
    }

    fn draw_text(&self, canvas: &mut Canvas, row: Rect, em: f32) {
        let style = |color| TextStyle::new(em, color).with_vertical_align(VerticalAlign::Middle);
        let caption = format!("Tick {} of {}  {}", self.tick, self.last, self.status);
        canvas.scoped(|canvas| {
            canvas.clip(Rect::new(row.left(), row.top() - em, row.width(), 3.0 * em));
            canvas.text(&caption, vec2(row.left(), row.center().y), style(BRIGHT));
        });

        // The room is rounded down, so that hints do not flicker as the digits change.
        let caption_width = canvas.measure_text(&caption, style(BRIGHT)).x;
        let room = row.width() - ((caption_width / (4.0 * em)).ceil() * 4.0 + 1.0) * em;
        let hints = (1..=self.hints.len()).rev().map(|count| self.hints[..count].join("  ·  "));
        let mut fitting = hints.filter(|text| canvas.measure_text(text, style(DIM)).x <= room);
        if let Some(text) = fitting.next() {
            let style = style(DIM).with_align(Align::Right);
            canvas.text(text, vec2(row.right(), row.center().y), style);
        }
    }
}
