//! Where a frame's pixels go.

use std::fmt;

use glam::UVec2;

use crate::damage::Tracking;
use crate::error::check_length;
use crate::{Damage, Error, Image};

/// The memory that [`Canvas::render`](crate::Canvas::render) draws into, row after row, at the
/// viewport's physical size. Every pixel is written and no old one matters, unless it is given
/// [damage](Self::with_damage).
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
pub struct Target<'a> {
    pub(crate) buffer: TargetBuffer<'a>,
    stride: Option<usize>,
    pub(crate) tracking: Option<Tracking<'a>>,
}

pub(crate) enum TargetBuffer<'a> {
    Argb(&'a mut [u32]),
    Rgba(&'a mut [u8]),
    Image(&'a mut Image),
}

impl<'a> Target<'a> {
    /// Pixels of the form `0xFFRRGGBB`, as softbuffer and minifb take them. The frame is opaque: it
    /// is composited over black.
    pub fn argb(pixels: &'a mut [u32]) -> Self {
        Self::new(TargetBuffer::Argb(pixels))
    }

    /// Red, green, blue and alpha bytes, as a browser's `ImageData`, a texture or a video encoder
    /// takes them. The frame is opaque: it is composited over black.
    pub fn rgba(bytes: &'a mut [u8]) -> Self {
        Self::new(TargetBuffer::Rgba(bytes))
    }

    /// An image, which takes the frame's size. It is transparent where nothing was drawn.
    pub fn image(image: &'a mut Image) -> Self {
        Self::new(TargetBuffer::Image(image))
    }

    fn new(buffer: TargetBuffer<'a>) -> Self {
        Self { buffer, stride: None, tracking: None }
    }

    /// Sets how many pixels, not bytes, there are from the start of one row to the start of the next:
    /// for a frame buffer with padding, or a part of a larger picture. The slice must reach the last
    /// row's last pixel. What lies between the rows and after them stays as it is.
    #[must_use]
    pub fn with_stride(mut self, pixels: usize) -> Self {
        self.stride = Some(pixels);
        self
    }

    /// Redraws only what has changed since this memory was last drawn, which was `age` renders ago
    /// with the same [`Damage`]. That is 1 for a single buffer, and 2 for two that take turns. With
    /// 0, nothing is known of the memory, and all of it is drawn.
    #[must_use]
    pub fn with_damage(mut self, damage: &'a mut Damage, age: u32) -> Self {
        self.tracking = Some(Tracking { damage, age });
        self
    }

    /// The stride for a frame of this size, and the count of pixels from its first to its last.
    pub(crate) fn layout(&self, size: UVec2) -> Result<(usize, usize), Error> {
        let [width, height] = size.to_array().map(|side| side as usize);
        let bytes = match &self.buffer {
            TargetBuffer::Argb(pixels) => size_of_val(*pixels),
            TargetBuffer::Rgba(bytes) => bytes.len(),
            TargetBuffer::Image(_) => width * height * 4,
        };
        let Some(stride) = self.stride else {
            check_length("the target", bytes, size.x, size.y)?;
            return Ok((width, width * height));
        };
        let length = if width * height == 0 {
            0
        } else {
            stride.saturating_mul(height - 1).saturating_add(width)
        };
        let cause = if stride < width {
            format!("the frame is {width} wide")
        } else if length > bytes / 4 {
            format!("then {width}x{height} takes {length} pixels, and it has {}", bytes / 4)
        } else {
            return Ok((stride.min(length), length));
        };
        Err(Error::Stride { stride, cause })
    }
}

impl fmt::Debug for Target<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.buffer {
            TargetBuffer::Argb(pixels) => write!(f, "Target::argb({} pixels)", pixels.len()),
            TargetBuffer::Rgba(bytes) => write!(f, "Target::rgba({} bytes)", bytes.len()),
            TargetBuffer::Image(image) => write!(f, "Target::image({image:?})"),
        }
    }
}
