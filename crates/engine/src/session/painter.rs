//! From the game's drawing to pixels, with the engine's overlays on top.

use std::time::Duration;

use evenstep_input::KeyLabels;
use evenstep_loop::Phase;
use evenstep_render::{Canvas, Color, Rect, Target, Viewport};
use evenstep_ui::{PauseOverlay, PerformancePanel};

use super::Session;
use super::keys::StandardKey;
use crate::game::{Error, ErrorKind};
use crate::sim::Surroundings;
use crate::sink::Effect;

pub(super) struct Painter {
    canvas: Canvas,
    /// At the logical size.
    viewport: Viewport,
    pub(super) pause_overlay: Option<Rect>,
    pub(super) shows_panel: bool,
    pub(super) key_labels: KeyLabels,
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

    /// Adds the timeline bar to what was last drawn, for a display. Files never show it.
    #[cfg(any(display, test))]
    pub(crate) fn draw_bar(&mut self, pixel_ratio: f32) {
        let Some(viewer) = &mut self.viewer else { return };
        viewer.viewport = self.painter.canvas.viewport();
        viewer.pixel_ratio = pixel_ratio;
        if let Some((bar, viewer)) = self.bar().zip(self.viewer.as_ref()) {
            let (status, hints) = self.bar_text();
            let bar = bar.with_marks(viewer.marks.as_slice()).with_status(&status);
            bar.with_hints(&hints).draw(&mut self.painter.canvas);
        }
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

    fn pause_hint(&self) -> String {
        if self.is_watched() {
            return "in the recording".to_owned();
        }
        let hint = |(action, verb)| self.keys.live.hint(&self.painter.key_labels, &[action], verb);
        let hints = [(StandardKey::Pause, "resumes"), (StandardKey::Step, "steps")];
        hints.into_iter().filter_map(hint).collect::<Vec<_>>().join(", ")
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
