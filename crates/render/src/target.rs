//! Where a frame's pixels go.

use std::fmt;

use crate::Image;

/// The memory that [`Canvas::render`](crate::Canvas::render) draws into, row after row with no
/// padding, at the viewport's physical size. Every pixel is written and no old one is read.
///
/// ```
/// use evenstep_render::{Canvas, Color, Target};
///
/// let mut canvas = Canvas::new(2, 1)?;
/// canvas.clear(Color::hex(0x4a90d9));
/// let mut pixels = [0; 2];
/// canvas.render(Target::argb(&mut pixels))?;
/// assert_eq!(pixels, [0xff4a90d9; 2]);
/// # Ok::<(), evenstep_render::Error>(())
/// ```
pub struct Target<'a>(pub(crate) TargetBuffer<'a>);

pub(crate) enum TargetBuffer<'a> {
    Argb(&'a mut [u32]),
    Rgba(&'a mut [u8]),
    Image(&'a mut Image),
}

impl<'a> Target<'a> {
    /// Pixels of the form `0xFFRRGGBB`, as softbuffer and minifb take them. The frame is opaque: it
    /// is composited over black.
    pub fn argb(pixels: &'a mut [u32]) -> Self {
        Self(TargetBuffer::Argb(pixels))
    }

    /// Red, green, blue and alpha bytes, as a browser's `ImageData`, a texture or a video encoder
    /// takes them. The frame is opaque: it is composited over black.
    pub fn rgba(bytes: &'a mut [u8]) -> Self {
        Self(TargetBuffer::Rgba(bytes))
    }

    /// An image, which takes the frame's size. It is transparent where nothing was drawn.
    pub fn image(image: &'a mut Image) -> Self {
        Self(TargetBuffer::Image(image))
    }
}

impl fmt::Debug for Target<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            TargetBuffer::Argb(pixels) => write!(f, "Target::argb({} pixels)", pixels.len()),
            TargetBuffer::Rgba(bytes) => write!(f, "Target::rgba({} bytes)", bytes.len()),
            TargetBuffer::Image(image) => write!(f, "Target::image({image:?})"),
        }
    }
}
