//! Showing frames in a window.

use std::fmt;
use std::num::NonZeroU32;

use glam::UVec2;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use softbuffer::{Buffer, Context, SoftBufferError, Surface};

use crate::error::check_size;
use crate::{Canvas, Error, Target};

/// Shows frames in any window that has raw handles, such as an `Arc<winit::window::Window>`.
/// Frames are rasterized straight into the window system's buffer.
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
    size: UVec2,
}

impl<W: HasDisplayHandle + HasWindowHandle + Clone> Presenter<W> {
    /// Connects to the window.
    ///
    /// # Errors
    /// If the window system is not supported, or refuses.
    pub fn new(window: W) -> Result<Self, Error> {
        let context = Context::new(window.clone()).map_err(window_error)?;
        let surface = Surface::new(&context, window).map_err(window_error)?;
        Ok(Self { surface, size: UVec2::ZERO })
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
        if size != self.size {
            self.surface.resize(width, height).map_err(window_error)?;
            self.size = size;
        }
        Ok(Some(WindowBuffer(self.surface.buffer_mut().map_err(window_error)?)))
    }
}

/// A window's pixels, from [`Presenter::buffer`].
#[must_use = "nothing shows until the buffer is presented"]
pub struct WindowBuffer<'a, W>(Buffer<'a, W, W>);

impl<W: HasDisplayHandle + HasWindowHandle> WindowBuffer<'_, W> {
    /// The pixels, for [`Canvas::render`].
    pub fn target(&mut self) -> Target<'_> {
        Target::argb(&mut self.0)
    }

    /// Hands the pixels to the window system.
    ///
    /// # Errors
    /// If it refuses them.
    pub fn present(self) -> Result<(), Error> {
        self.0.present().map_err(window_error)
    }
}

/// Keeps only the message, as softbuffer's error cannot cross threads.
fn window_error(error: SoftBufferError) -> Error {
    Error::Window { cause: error.to_string() }
}

impl<W> fmt::Debug for Presenter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Presenter").field("size", &self.size).finish_non_exhaustive()
    }
}

impl<W> fmt::Debug for WindowBuffer<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WindowBuffer").finish_non_exhaustive()
    }
}
