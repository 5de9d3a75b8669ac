//! The canvas. This file begins and renders frames, and each family of drawing calls has a file of
//! its own.

mod fills;
mod images;
mod paths;
mod polylines;
mod resolve;
#[cfg(test)]
mod simd_levels;
mod state;
mod strokes;
#[cfg(feature = "text")]
mod text;

use std::fmt;

use glam::Vec2;

use crate::draw_list::{DrawList, Primitive};
use crate::error::check_length;
use crate::outline::Outline;
use crate::raster::{PixelFormat, RasterInput, Rasterizer};
use crate::target::TargetBuffer;
use crate::{Color, Error, Image, Rect, TRACING, Target, Viewport};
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
    /// The buffer in which a shape with no fast path is built for tiny-skia.
    outline: Outline,
    #[cfg(feature = "text")]
    text_context: crate::text::TextContext,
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
        self.list.size = viewport.physical_size();
        self.list.content = viewport.area();
        self.list.bars = viewport.bar_color().to_premultiplied();
        self.reset_list(Color::TRANSPARENT);
        self.scope_depth = 0;
        self.reset_state();
    }

    /// Replaces everything inside the clip with a colour, with no blending.
    pub fn clear(&mut self, color: Color) {
        if !color.is_finite() {
            self.skip("clear");
        } else if self.state.clip == self.list.content {
            self.reset_list(color);
        } else if self.state.clip.width() > 0 {
            self.list.push(self.state.clip, Primitive::Clear(color.to_premultiplied()));
        }
    }

    fn reset_list(&mut self, background: Color) {
        self.list.clear();
        self.list.background = background.to_premultiplied();
        #[cfg(feature = "text")]
        self.text_context.clear_if_full();
    }

    /// Rasterizes the frame into a target. The frame stays, and can be rendered again.
    ///
    /// # Errors
    /// If a slice does not match the viewport's physical size. It is then untouched.
    pub fn render(&mut self, target: Target<'_>) -> Result<(), Error> {
        let size = self.list.size;
        match target.0 {
            TargetBuffer::Argb(pixels) => {
                check_length("the target", size_of_val(pixels), size.x, size.y)?;
                self.rasterize(pixels, PixelFormat::OpaqueBgra);
            }
            TargetBuffer::Rgba(bytes) => {
                check_length("the target", bytes.len(), size.x, size.y)?;
                if let Ok(pixels) = bytemuck::try_cast_slice_mut(bytes) {
                    self.rasterize(pixels, PixelFormat::OpaqueRgba);
                } else {
                    // Bytes that are not aligned to 4 cannot be cast to pixels.
                    let mut aligned = vec![0; bytes.len() / 4];
                    self.rasterize(&mut aligned, PixelFormat::OpaqueRgba);
                    bytes.copy_from_slice(bytemuck::cast_slice(&aligned));
                }
            }
            TargetBuffer::Image(image) => self.rasterize(image.resized(size), PixelFormat::Rgba),
        }
        Ok(())
    }

    /// Rasterizes the frame into a new image, to save it or to draw it on another canvas.
    pub fn to_image(&mut self) -> Image {
        let mut image = Image::default();
        self.rasterize(image.resized(self.list.size), PixelFormat::Rgba);
        image
    }

    fn rasterize(&mut self, pixels: &mut [u32], format: PixelFormat) {
        #[cfg(feature = "text")]
        let glyph_masks = self.text_context.masks.bytes();
        #[cfg(not(feature = "text"))]
        let glyph_masks = &[];
        self.rasterizer.run(RasterInput { list: &self.list, glyph_masks, format }, pixels);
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
    /// the transform, or a gradient with too many stops. The first also logs a warning.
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
                "skipped a shape with a NaN, an infinity or too many gradient stops; \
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
            state: DrawState::new(&viewport),
            saved: Vec::new(),
            scope_depth: 0,
            list: DrawList::default(),
            outline: Outline::default(),
            #[cfg(feature = "text")]
            text_context: crate::text::TextContext::default(),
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
