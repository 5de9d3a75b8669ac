//! From the game's drawing to pixels, with the engine's overlays on top.

use std::time::Duration;

use evenstep_input::{Binding, KeyLabels};
use evenstep_loop::Phase;
use evenstep_render::{Canvas, Color, Rect, Target, Viewport};
use evenstep_ui::{PauseOverlay, PerformancePanel};

use super::Session;
use super::keys::StandardKey;
use super::viewer::Device;
use crate::game::{Error, ErrorKind};
use crate::sim::Surroundings;
use crate::sink::Effect;

/// If a game has an action of this name, the overlay takes it for the way out of a pause.
const PAUSE_ACTION: &str = "pause";

pub(super) struct Painter {
    canvas: Canvas,
    /// At the logical size.
    viewport: Viewport,
    pub(super) pause_overlay: Option<Rect>,
    pub(super) shows_panel: bool,
    pub(super) key_labels: KeyLabels,
    pub(super) device: Device,
    /// The threads to start when they are first needed, so that a run that draws nothing has none.
    threads: Option<usize>,
}

impl Painter {
    pub(super) fn new(viewport: Viewport, pause_overlay: Option<Rect>, threads: usize) -> Self {
        Self {
            canvas: Canvas::default(),
            viewport,
            pause_overlay,
            shows_panel: false,
            key_labels: KeyLabels::new(),
            device: Device::KeysAndMouse,
            threads: Some(threads),
        }
    }
}

impl Session {
    /// The app's logical size and fit. Give it a physical size to draw for a window, or to map a
    /// pointer back.
    pub(crate) fn viewport(&self) -> Viewport {
        self.painter.viewport
    }

    /// For a host to fill in from the user's keyboard layout. Only drawing sees them.
    #[cfg(display)]
    pub(crate) fn key_labels(&mut self) -> &mut KeyLabels {
        &mut self.painter.key_labels
    }

    /// Has the game draw, for a target of the viewport's physical size.
    pub(crate) fn draw(&mut self, viewport: Viewport, now: Duration) {
        self.meter.tracer.begin_phase(Phase::Draw, now);
        let mut status = *self.source.status();
        status.settings.paused = self.is_paused();
        let overlay = self.pause_overlay().filter(|_| status.settings.paused);
        let (canvas, stats) = (&mut self.painter.canvas, &self.meter.stats);
        canvas.begin(viewport);
        canvas.clear(Color::BLACK);
        let surroundings = Surroundings {
            status: &status,
            stats,
            key_labels: &self.painter.key_labels,
            bindings: &self.controls.bindings,
            save_error: self.save_error.as_ref(),
            window: self.window.state,
        };
        self.sim.draw(canvas, surroundings);
        canvas.reset_state();
        if let Some(area) = overlay {
            let hint = self.pause_hint();
            PauseOverlay::new().with_area(area).with_hint(&hint).draw(&mut self.painter.canvas);
        }
        self.controls.draw(&mut self.painter.canvas);
        if self.painter.shows_panel {
            let mut panel =
                PerformancePanel::new(stats, self.meter.tracer.profiler(), &status.ledger);
            if let Some(pacing) = self.meter.pacing {
                panel = panel.with_pacing(pacing, self.meter.display_stats);
            }
            panel.draw(&mut self.painter.canvas);
        }
    }

    /// Adds the timeline bar, or else the speed, to what was last drawn. Files never show them.
    #[cfg(any(display, test))]
    pub(crate) fn draw_bar(&mut self, pixel_ratio: f32) {
        let Some(viewer) = &mut self.viewer else { return };
        viewer.viewport = self.painter.canvas.viewport();
        viewer.fit_bar(pixel_ratio, self.painter.device);
        if let Some((bar, viewer)) = self.bar().zip(self.viewer.as_ref()) {
            let (status, hints) = self.bar_text();
            let bar = bar.with_marks(viewer.marks.as_slice()).with_status(&status);
            bar.with_hints(&hints).draw(&mut self.painter.canvas);
        } else {
            self.draw_speed(pixel_ratio);
        }
    }

    /// Where keys can change the speed, says what it is unless it is normal.
    #[cfg(any(display, test))]
    fn draw_speed(&mut self, pixel_ratio: f32) {
        use evenstep_render::{TextStyle, vec2};

        /// At a pixel ratio of 1, in physical pixels.
        const TEXT_SIZE: f32 = 14.0;
        let speed = self.transport.game_loop.speed();
        let keys = if self.source.is_live() { &self.keys.live } else { &self.keys.replay };
        let has_key = keys.get(StandardKey::Slower).or(keys.get(StandardKey::Faster)).is_some();
        if speed == evenstep_time::Speed::NORMAL || !has_key {
            return;
        }
        let Painter { canvas, pause_overlay, .. } = &mut self.painter;
        let area = pause_overlay.unwrap_or(canvas.bounds());
        let em = TEXT_SIZE * pixel_ratio / canvas.viewport().scale();
        let center = vec2(area.center().x, area.bottom() - 1.5 * em);
        let (text, style) = (format!("Speed {speed}x"), TextStyle::new(em, Color::WHITE));
        canvas.reset_state();
        canvas.full_resolution(|canvas| {
            let size = vec2(canvas.measure_text(&text, style).x + 1.5 * em, 1.8 * em);
            canvas.rounded_rect(Rect::from_center(center, size), em, Color::BLACK.with_alpha(0.7));
            canvas.text(&text, center, style.centered());
        });
    }

    /// The area to dim in a pause. Whoever looks at the past, or has paused a replay, wants to see it.
    fn pause_overlay(&self) -> Option<Rect> {
        let is_past = self.history.as_ref().is_some_and(|history| history.is_in_past());
        let is_studied = is_past
            || (self.viewer.is_some() && self.travel.is_studying)
            || (self.is_watched() && self.transport.is_paused_by_user());
        let is_wanted = self.keys.live.get(StandardKey::Pause).is_some();
        self.painter.pause_overlay.filter(|_| is_wanted && !is_studied)
    }

    /// How to go on, with what the player has in hand. It is empty if we know of no way.
    fn pause_hint(&self) -> String {
        if self.is_watched() {
            return "in the recording".to_owned();
        }
        let labels = &self.painter.key_labels;
        let mut bound = self.controls.bindings.of(PAUSE_ACTION);
        match self.painter.device {
            Device::KeysAndMouse => {
                let hint = |(action, verb)| self.keys.live.hint(labels, &[action], verb);
                let hints = [(StandardKey::Pause, "resumes"), (StandardKey::Step, "steps")];
                hints.into_iter().filter_map(hint).collect::<Vec<_>>().join(", ")
            }
            Device::Pad => {
                let button = bound.find(|it| matches!(it, Binding::Pad(_)));
                button.map(|it| format!("{} resumes", it.label(labels))).unwrap_or_default()
            }
            Device::Finger if bound.any(|it| matches!(it, Binding::TouchButton(_))) => {
                "Tap PAUSE to resume".to_owned()
            }
            Device::Finger if self.bar().is_some() => "Tap the play button to resume".to_owned(),
            Device::Finger => String::new(),
        }
    }

    /// Whether this is a replay on a display.
    fn is_watched(&self) -> bool {
        self.viewer.is_some() && !self.source.is_live()
    }

    /// Turns what was last drawn into pixels.
    pub(crate) fn raster(&mut self, target: Target<'_>, now: Duration) {
        self.meter.tracer.begin_phase(Phase::Raster, now);
        let Painter { canvas, threads, .. } = &mut self.painter;
        if let Some(Err(error)) = threads.take().map(|threads| canvas.set_threads(threads)) {
            self.effects.push(Effect::Warn(format!("drawing on one thread: {error}")));
        }
        if let Err(error) = canvas.render(target) {
            self.fail(Error::new(ErrorKind::Window, error));
        }
    }
}
