//! The canvas. This file begins frames, and each family of drawing calls has a file of
//! its own.

mod clips;
mod fills;
mod images;
mod layers;
mod paths;
mod render;
mod resolve;
#[cfg(test)]
mod simd_levels;
mod state;
mod strokes;
#[cfg(feature = "text")]
mod text;
mod tiles;

use std::fmt;

use glam::Vec2;

use crate::draw_list::{DrawCommand, DrawList, Primitive};
use crate::image::unique_id;
use crate::outline::Outline;
use crate::pixel_rect::PixelRect;
use crate::raster::Rasterizer;
use crate::text::TextContext;
use crate::{Color, Error, Rect, TRACING, Viewport};
use clips::ClipPath;
use layers::{LayerKey, Layers};
use state::DrawState;

/// Records a frame's drawing, in logical pixels, and rasterizes it on request.
///
/// Later calls draw over earlier ones. Keep one canvas and [`begin`](Self::begin) each frame on it:
/// it reuses its buffers, threads and glyphs. What is drawn is held until then, or until a
/// [`clear`](Self::clear) of the whole canvas.
///
/// ```
/// use evenstep_render::{Canvas, Color, Target, Viewport, vec2};
///
/// let viewport = Viewport::new(320, 180)?.with_physical_size(640, 360)?;
/// let mut canvas = Canvas::default();
/// let mut pixels = vec![0; 640 * 360];
/// for frame in 0..3 {
///     canvas.begin(viewport);
///     canvas.clear(Color::BLACK);
///     canvas.circle(vec2(20.0 * frame as f32, 90.0), 8.0, Color::WHITE);
///     canvas.render(Target::argb(&mut pixels))?;
/// }
/// assert_eq!(pixels[180 * 640 + 80], 0xffffffff);
/// # Ok::<(), evenstep_render::Error>(())
/// ```
pub struct Canvas {
    viewport: Viewport,
    state: DrawState,
    saved: Vec<DrawState>,
    /// How many entries of `saved` the innermost [`scoped`](Self::scoped) call may not restore.
    scope_depth: usize,
    list: DrawList,
    layers: Layers,
    clip_paths: Vec<ClipPath>,
    /// The latest version of any image that this canvas has drawn.
    latest_version: Option<u64>,
    /// The size of the images in `list` that were later than any before them.
    new_image_bytes: usize,
    /// The buffer in which a shape with no routine of its own is built as a path.
    outline: Outline,
    text_context: TextContext,
    /// It changes whenever an index of the glyph masks comes to mean another glyph.
    glyph_cache_id: u64,
    rasterizer: Rasterizer,
    skipped: u64,
}

impl Canvas {
    /// The most threads that [`set_threads`](Self::set_threads) takes. A 4K frame has work for 54.
    pub const MAX_THREADS: usize = crate::MAX_THREADS;

    /// An empty canvas whose logical and physical size are the same, rasterized on one thread.
    ///
    /// # Errors
    /// If a side is over [`MAX_SIDE`](crate::MAX_SIDE).
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        Viewport::new(width, height).map(Self::from)
    }

    /// Starts a new frame: forgets what was drawn, and resets the transform, clip and opacity.
    pub fn begin(&mut self, viewport: Viewport) {
        self.viewport = viewport;
        self.state = self.initial_state();
        self.saved.clear();
        self.scope_depth = 0;
        self.reset_list(Color::TRANSPARENT);
    }

    /// Replaces everything inside the clip with a colour, with no blending.
    ///
    /// In [`Fit::LowRes`](crate::Fit::LowRes), clearing a part replaces only what is in the same
    /// frame buffer: not what is at full resolution, or under another smooth camera.
    pub fn clear(&mut self, color: Color) {
        let area = self.state.clip;
        let needs_paths =
            self.saved.iter().chain([&self.state]).any(|state| state.clip_path.is_some());
        if !color.is_finite() {
            self.skip("clear");
        } else if self.physical_clip() == self.viewport.area() && !needs_paths {
            self.reset_list(color);
        } else if area.width() > 0 {
            let primitive = Primitive::Clear(color.to_premultiplied());
            self.list.layer.push_occluder(DrawCommand { area, primitive });
        }
    }

    fn reset_list(&mut self, background: Color) {
        let background = background.to_premultiplied();
        self.layers.reset(&self.viewport, background, self.state.layer, &mut self.list);
        self.list.clear_tables();
        self.clip_paths.clear();
        self.new_image_bytes = 0;
        let mask_bytes = self.text_context.glyph_masks().len();
        self.text_context.clear_if_full();
        if self.text_context.glyph_masks().len() < mask_bytes {
            self.glyph_cache_id = unique_id();
        }
    }

    /// Sets how many threads rasterize, the caller's among them. It never changes a pixel. The
    /// default, 1, starts none; in a browser, or without the `threads` feature, it stays 1.
    ///
    /// # Errors
    /// If the count is 0 or over [`MAX_THREADS`](Self::MAX_THREADS), or the threads cannot start.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        if !(1..=Self::MAX_THREADS).contains(&threads) {
            return Err(Error::ThreadCount { threads });
        }
        self.rasterizer.set_threads(threads)
    }

    /// How many threads rasterize.
    pub fn threads(&self) -> usize {
        self.rasterizer.threads()
    }

    /// The viewport of this frame.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    /// The logical size.
    pub fn size(&self) -> Vec2 {
        self.viewport.logical_size().as_vec2()
    }

    /// The whole logical area.
    pub fn bounds(&self) -> Rect {
        Rect::from_corners(Vec2::ZERO, self.size())
    }

    /// How many calls this canvas has ever left out, because of a NaN or an infinity in them or in
    /// the transform, a gradient with too many stops, or too many clip paths. The first also logs a warning.
    pub fn skipped(&self) -> u64 {
        self.skipped
    }

    /// Whether a call can be drawn: both its arguments (`valid`) and the draw state must be valid.
    /// If not, it is counted as skipped.
    #[inline]
    fn accepts(&mut self, call: &'static str, valid: bool) -> bool {
        let accepted = valid && self.state.valid;
        if !accepted {
            self.skip(call);
        }
        accepted
    }

    #[cold]
    fn skip(&mut self, call: &'static str) {
        if self.skipped == 0 {
            tracing::warn!(
                target: TRACING,
                call,
                "skipped a shape with a NaN, an infinity, or too many gradient stops or clip paths; \
                 later ones are only counted"
            );
        }
        self.skipped += 1;
    }
}

impl From<Viewport> for Canvas {
    /// An empty canvas with a frame begun in this viewport.
    fn from(viewport: Viewport) -> Self {
        let mut canvas = Self {
            viewport,
            state: DrawState::new(LayerKey::Full, PixelRect::default(), 1.0),
            saved: Vec::new(),
            scope_depth: 0,
            list: DrawList::default(),
            layers: Layers::default(),
            clip_paths: Vec::new(),
            latest_version: None,
            new_image_bytes: 0,
            outline: Outline::default(),
            text_context: TextContext::default(),
            glyph_cache_id: unique_id(),
            rasterizer: Rasterizer::new(),
            skipped: 0,
        };
        canvas.begin(viewport);
        canvas
    }
}

impl Default for Canvas {
    /// A canvas of no size, until a frame is [begun](Self::begin).
    fn default() -> Self {
        Self::new(0, 0).expect("an empty size is allowed")
    }
}

impl fmt::Debug for Canvas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Canvas")
            .field("viewport", &self.viewport)
            .field("threads", &self.threads())
            .field("skipped", &self.skipped)
            .finish_non_exhaustive()
    }
}
