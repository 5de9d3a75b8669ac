//! From the game's drawing to pixels, with the engine's overlays on top.

use std::thread;

use evenstep_loop::Phase;
use evenstep_render::{Canvas, Color, Image, Rect, Target, Viewport};
use evenstep_ui::{PauseOverlay, PerformancePanel};

use super::Session;
use crate::{App, Error, ErrorKind, Frame};

/// By default, rasterizing takes at most this many cores. A frame's bands keep no more of them
/// busy, and the rest of the machine is left to others.
const MOST_DEFAULT_THREADS: usize = 8;

pub(super) struct Painter {
    canvas: Canvas,
    /// At the logical size.
    viewport: Viewport,
    pause_overlay: Option<Rect>,
    /// Started when first needed, so that a run that draws nothing has none.
    threads: Option<usize>,
}

impl Painter {
    pub(super) fn new(app: &App, threads: Option<usize>) -> Result<Self, Error> {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        Ok(Self {
            canvas: Canvas::default(),
            viewport: app.viewport()?,
            pause_overlay: app.pause_overlay.filter(|_| app.standard_keys),
            threads: threads.or_else(|| Some(cores().min(MOST_DEFAULT_THREADS))),
        })
    }
}

impl Session {
    /// The app's logical size and fit. Give it a physical size to draw for a window, or to map a
    /// pointer back.
    pub(crate) fn viewport(&self) -> Viewport {
        self.painter.viewport
    }

    /// Has the game draw, for a target of the viewport's physical size.
    pub(crate) fn draw(&mut self, viewport: Viewport) {
        let Self { core, painter, .. } = self;
        core.meter.begin(Phase::Draw);
        let canvas = &mut painter.canvas;
        canvas.begin(viewport);
        canvas.clear(Color::BLACK);
        let frame = Frame { status: &core.status, stats: &core.meter.stats, size: canvas.size() };
        core.stage.game.draw(canvas, &frame);
        canvas.reset_state();
        if let Some(area) = painter.pause_overlay.filter(|_| frame.is_paused()) {
            PauseOverlay::new().with_area(area).with_hint("P resumes, F6 steps").draw(canvas);
        }
        if core.stage.shows_panel {
            PerformancePanel::new(frame.stats, &core.meter.profiler, frame.ledger()).draw(canvas);
        }
    }

    /// Turns what was last drawn into pixels. It may be called again, for the same picture.
    pub(crate) fn raster(&mut self, target: Target<'_>) {
        self.core.meter.begin(Phase::Raster);
        let Painter { canvas, threads, .. } = &mut self.painter;
        if let Some(Err(error)) = threads.take().map(|threads| canvas.set_threads(threads)) {
            self.core.notices.warn(format_args!("drawing on one thread: {error}"));
        }
        if let Err(error) = canvas.render(target) {
            self.fail(Error::new(ErrorKind::Window, error));
        }
    }

    /// Marks the start of work that hands pixels on, or waits for a buffer to put them in.
    pub(crate) fn begin_present(&mut self) {
        self.core.meter.begin(Phase::Present);
    }

    /// The game as it stands, as opaque RGBA bytes of the viewport's physical size.
    pub(crate) fn picture_bytes(&mut self, viewport: Viewport) -> Vec<u8> {
        let size = viewport.physical_size();
        let mut bytes = vec![0; size.x as usize * size.y as usize * 4];
        self.draw(viewport);
        self.raster(Target::rgba(&mut bytes));
        bytes
    }

    /// The same as an image.
    pub(crate) fn picture(&mut self, viewport: Viewport) -> Image {
        let size = viewport.physical_size();
        let image = Image::from_rgba(size.x, size.y, &self.picture_bytes(viewport));
        image.expect("the viewport's size is valid, and the bytes are made for it")
    }
}
