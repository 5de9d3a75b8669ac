//! From the game's drawing to pixels, with the engine's overlays on top.

use std::time::Duration;

use evenstep_input::{Key, KeyLabels};
use evenstep_loop::Phase;
use evenstep_render::{Canvas, Color, Rect, Target, Viewport};
use evenstep_ui::{PauseOverlay, PerformancePanel};

use super::Session;
use crate::game::{Error, ErrorKind};
use crate::sink::Effect;

pub(super) struct Painter {
    canvas: Canvas,
    /// At the logical size.
    viewport: Viewport,
    pause_overlay: Option<Rect>,
    key_labels: KeyLabels,
    /// The threads to start when they are first needed, so that a run that draws nothing has none.
    threads: Option<usize>,
}

impl Painter {
    pub(super) fn new(viewport: Viewport, pause_overlay: Option<Rect>, threads: usize) -> Self {
        Self {
            canvas: Canvas::default(),
            viewport,
            pause_overlay,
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
        self.meter.begin_phase(Phase::Draw, now);
        let (canvas, status, stats) =
            (&mut self.painter.canvas, self.source.status(), &self.meter.stats);
        let labels = &self.painter.key_labels;
        canvas.begin(viewport);
        canvas.clear(Color::BLACK);
        self.sim.draw(canvas, status, stats, labels);
        canvas.reset_state();
        if let Some(area) = self.painter.pause_overlay.filter(|_| status.settings.paused) {
            let hint = format!("{} resumes, F6 steps", labels.get(Key::KeyP));
            PauseOverlay::new().with_area(area).with_hint(&hint).draw(canvas);
        }
        if self.keys.as_ref().is_some_and(|keys| keys.shows_panel) {
            let mut panel = PerformancePanel::new(stats, &self.meter.profiler, &status.ledger);
            if let Some(pacing) = self.meter.pacing {
                panel = panel.with_pacing(pacing, self.meter.display_stats);
            }
            panel.draw(canvas);
        }
    }

    /// Turns what was last drawn into pixels.
    pub(crate) fn raster(&mut self, target: Target<'_>, now: Duration) {
        self.meter.begin_phase(Phase::Raster, now);
        let Painter { canvas, threads, .. } = &mut self.painter;
        if let Some(Err(error)) = threads.take().map(|threads| canvas.set_threads(threads)) {
            self.effects.push(Effect::Warn(format!("drawing on one thread: {error}")));
        }
        if let Err(error) = canvas.render(target) {
            self.fail(Error::new(ErrorKind::Window, error));
        }
    }
}
