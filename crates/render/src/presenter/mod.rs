//! Showing frames in a window.

mod swap_chain;

use std::fmt;
use std::num::NonZeroU32;

use glam::UVec2;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle};
use softbuffer::{Buffer, Context, SoftBufferError, Surface};

use crate::error::check_size;
use crate::{Canvas, DamageRect, Error, Target};
use swap_chain::{Present, Retention, SwapChain};

/// Shows frames in any window that has raw handles, such as an `Arc<winit::window::Window>`.
/// Frames are rasterized straight into the window system's buffer, and only where they have
/// [changed](crate::Damage). On Wayland and macOS only that is presented, too. For the same on X11
/// and Windows, see [`with_partial_presents`](Self::with_partial_presents).
///
/// ```no_run
/// # use evenstep_render::{Canvas, Color, Error, Presenter, Viewport};
/// # use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
/// # fn redraw(window: impl HasDisplayHandle + HasWindowHandle + Clone) -> Result<(), Error> {
/// # let (mut canvas, window_width, window_height) = (Canvas::default(), 1280, 720);
/// let mut presenter = Presenter::new(window)?;
/// // Each frame:
/// canvas.begin(Viewport::new(320, 180)?.with_physical_size(window_width, window_height)?);
/// canvas.clear(Color::WHITE);
/// presenter.show(&mut canvas)?;
/// # Ok(()) }
/// ```
pub struct Presenter<W> {
    surface: Surface<W, W>,
    chain: SwapChain,
    rects: Vec<softbuffer::Rect>,
}

impl<W: HasDisplayHandle + HasWindowHandle + Clone> Presenter<W> {
    /// Connects to the window.
    ///
    /// # Errors
    /// If the window system is not supported, or refuses.
    pub fn new(window: W) -> Result<Self, Error> {
        let retention = match window.display_handle().map(|handle| handle.as_raw()) {
            Ok(RawDisplayHandle::Wayland(_)) => Retention::KeptAndPaced,
            Ok(RawDisplayHandle::AppKit(_)) => Retention::Kept,
            _ => Retention::Unreliable,
        };
        let context = Context::new(window.clone()).map_err(window_error)?;
        let surface = Surface::new(&context, window).map_err(window_error)?;
        Ok(Self { surface, chain: SwapChain::new(retention), rects: Vec::new() })
    }

    /// Presents only what has changed, even where a window that is uncovered loses its pixels. You
    /// must then call [`expose`](Self::expose) whenever the window system asks for a redraw.
    #[must_use]
    pub fn with_partial_presents(mut self) -> Self {
        self.chain.hears_of_exposure = true;
        self
    }

    /// Says that the window may have lost its pixels, so that the next frame is presented whole.
    pub fn expose(&mut self) {
        self.chain.is_exposed = true;
    }

    /// Rasterizes the canvas's frame and presents it. The frame's physical size should be the
    /// window's. An empty frame, such as a minimised window has, is skipped.
    ///
    /// # Errors
    /// If the window system refuses.
    pub fn show(&mut self, canvas: &mut Canvas) -> Result<(), Error> {
        let Some(mut buffer) = self.buffer(canvas.viewport().physical_size())? else {
            return Ok(());
        };
        canvas.render(buffer.target())?;
        buffer.present()
    }

    /// Borrows the window's next buffer, for doing the steps of [`show`](Self::show) one by one.
    /// Returns `None` for an empty size. It may block until the window system has read the previous
    /// buffer.
    ///
    /// # Errors
    /// If a side is over [`MAX_SIDE`](crate::MAX_SIDE), or the window system refuses.
    pub fn buffer(&mut self, size: UVec2) -> Result<Option<WindowBuffer<'_, W>>, Error> {
        check_size("the window", size.x, size.y)?;
        let (Some(width), Some(height)) = (NonZeroU32::new(size.x), NonZeroU32::new(size.y)) else {
            return Ok(None);
        };
        if size != self.chain.size() {
            self.surface.resize(width, height).map_err(window_error)?;
            self.chain.resize(size);
        }
        let buffer = self.surface.buffer_mut().map_err(window_error)?;
        Ok(Some(WindowBuffer { buffer, chain: &mut self.chain, rects: &mut self.rects }))
    }
}

/// A window's pixels, from [`Presenter::buffer`].
#[must_use = "nothing shows until the buffer is presented"]
pub struct WindowBuffer<'a, W> {
    buffer: Buffer<'a, W, W>,
    chain: &'a mut SwapChain,
    rects: &'a mut Vec<softbuffer::Rect>,
}

impl<W: HasDisplayHandle + HasWindowHandle> WindowBuffer<'_, W> {
    /// The pixels, for [`Canvas::render`].
    pub fn target(&mut self) -> Target<'_> {
        let age = self.buffer.age();
        self.chain.target(&mut self.buffer, age)
    }

    /// Hands the pixels to the window system.
    ///
    /// # Errors
    /// If it refuses them.
    pub fn present(self) -> Result<(), Error> {
        let presented = match self.chain.present() {
            Present::Nothing => Ok(()),
            Present::Whole => self.buffer.present(),
            Present::Rects(rects) => {
                self.rects.clear();
                self.rects.extend(rects.iter().filter_map(
                    |&DamageRect { x, y, width, height }| {
                        Some(softbuffer::Rect {
                            x,
                            y,
                            width: NonZeroU32::new(width)?,
                            height: NonZeroU32::new(height)?,
                        })
                    },
                ));
                self.buffer.present_with_damage(self.rects)
            }
        };
        presented.inspect_err(|_| self.chain.resize(UVec2::ZERO)).map_err(window_error)
    }
}

/// Keeps only the message, as softbuffer's error cannot cross threads.
fn window_error(error: SoftBufferError) -> Error {
    Error::Window { cause: error.to_string() }
}

impl<W> fmt::Debug for Presenter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Presenter").field("size", &self.chain.size()).finish_non_exhaustive()
    }
}

impl<W> fmt::Debug for WindowBuffer<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WindowBuffer").finish_non_exhaustive()
    }
}
