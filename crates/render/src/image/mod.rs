//! Pictures in memory.

mod decode;
mod format;
#[cfg(feature = "image-formats")]
mod other_formats;
mod png;
mod texture;

use std::fmt;
use std::sync::Arc;

use glam::{UVec2, uvec2};
use tiny_skia::{PixmapMut, PixmapRef};

use crate::error::{check_length, check_size};
use crate::{Color, Error};
pub(crate) use texture::{OpacityWord, Texture, unique_id};

/// A picture: a sprite, an atlas, a finished frame, or a pixel buffer that the game rewrites.
///
/// A clone shares the pixels until one of the two is changed, and a canvas keeps them as they were
/// when it was told to draw them. They are stored premultiplied, so the colour of a translucent
/// pixel may read back slightly rounded.
///
/// ```
/// use evenstep_render::{Color, Image};
///
/// let mut screen = Image::new(160, 144)?;
/// screen.fill_with(|x, y| if (x + y) % 2 == 0 { Color::WHITE } else { Color::BLACK });
/// assert_eq!(Image::decode_png(&screen.encode_png()?)?, screen);
/// # Ok::<(), evenstep_render::Error>(())
/// ```
pub struct Image {
    texture: Arc<Texture>,
    /// The pixels before the last change. The canvas has released them by the next change, so an
    /// image that changes every frame swaps between two buffers and allocates nothing.
    spare: Option<Arc<Texture>>,
}

impl Image {
    /// A transparent image.
    ///
    /// # Errors
    /// If a side is over [`MAX_SIDE`](crate::MAX_SIDE).
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        check_size("the image", width, height)?;
        Ok(Self::blank(uvec2(width, height)))
    }

    fn blank(size: UVec2) -> Self {
        Self { texture: Arc::new(Texture::new(size)), spare: None }
    }

    /// An image whose pixel at (x, y) is `color(x, y)`.
    ///
    /// # Errors
    /// If a side is over [`MAX_SIDE`](crate::MAX_SIDE).
    pub fn from_fn(
        width: u32,
        height: u32,
        color: impl FnMut(u32, u32) -> Color,
    ) -> Result<Self, Error> {
        let mut image = Self::new(width, height)?;
        image.fill_with(color);
        Ok(image)
    }

    /// Pixel art with a row for each line of `text` and a pixel for each `char`, coloured as
    /// `legend` says. Short lines end in transparent pixels.
    ///
    /// # Errors
    /// If a side is over [`MAX_SIDE`](crate::MAX_SIDE).
    pub fn from_text(text: &str, mut legend: impl FnMut(char) -> Color) -> Result<Self, Error> {
        let to_u32 = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        let longest = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        let mut image = Self::new(to_u32(longest), to_u32(text.lines().count()))?;
        for (row, line) in image.pixels_mut().chunks_mut(longest.max(1)).zip(text.lines()) {
            for (pixel, character) in row.iter_mut().zip(line.chars()) {
                *pixel = legend(character).to_premultiplied();
            }
        }
        Ok(image)
    }

    /// An image from red, green, blue and straight alpha bytes, row after row.
    ///
    /// # Errors
    /// If a side is over [`MAX_SIDE`](crate::MAX_SIDE), or the bytes do not match the size.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Result<Self, Error> {
        check_size("the image", width, height)?;
        check_length("the RGBA data", bytes.len(), width, height)?;
        let mut image = Self::blank(uvec2(width, height));
        image.set_rgba(bytes)?;
        Ok(image)
    }

    /// A copy of a tiny-skia pixmap.
    ///
    /// # Errors
    /// If a side is over [`MAX_SIDE`](crate::MAX_SIDE).
    pub fn from_pixmap(pixmap: PixmapRef<'_>) -> Result<Self, Error> {
        let mut image = Self::new(pixmap.width(), pixmap.height())?;
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(image.pixels_mut());
        bytes.copy_from_slice(&pixmap.data()[..bytes.len()]);
        Ok(image)
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.size().x
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.size().y
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        self.texture.size()
    }

    /// The colour at (x, y), if that is inside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Color> {
        self.index(x, y).map(|index| Color::from_premultiplied(self.texture.pixels()[index]))
    }

    /// Replaces the colour at (x, y), if that is inside the image. To replace them all,
    /// [`fill_with`](Self::fill_with) and [`set_rgba`](Self::set_rgba) are much faster.
    pub fn set_pixel(&mut self, x: u32, y: u32, color: Color) {
        if let Some(index) = self.index(x, y) {
            self.pixels_mut()[index] = color.to_premultiplied();
        }
    }

    /// Replaces every pixel with `color(x, y)`, row after row.
    pub fn fill_with(&mut self, mut color: impl FnMut(u32, u32) -> Color) {
        let width = self.width().max(1) as usize;
        for (y, row) in (0..).zip(self.pixels_mut().chunks_exact_mut(width)) {
            for (x, pixel) in (0..).zip(row) {
                *pixel = color(x, y).to_premultiplied();
            }
        }
    }

    /// Replaces every pixel from red, green, blue and straight alpha bytes.
    ///
    /// # Errors
    /// If the bytes do not match the size. The image is then unchanged.
    pub fn set_rgba(&mut self, bytes: &[u8]) -> Result<(), Error> {
        check_length("the RGBA data", bytes.len(), self.width(), self.height())?;
        for (pixel, &[red, green, blue, alpha]) in
            self.pixels_mut().iter_mut().zip(bytes.as_chunks().0)
        {
            *pixel = Color::rgba(red, green, blue, alpha).to_premultiplied();
        }
        Ok(())
    }

    /// The pixels as red, green, blue and straight alpha bytes, row after row.
    pub fn to_rgba(&self) -> Vec<u8> {
        let straight =
            self.texture.pixels().iter().map(|&pixel| Color::from_premultiplied(pixel).to_rgba());
        straight.collect::<Vec<_>>().into_flattened()
    }

    /// The pixels, for tiny-skia to read. An empty image has none.
    pub fn pixmap(&self) -> Option<PixmapRef<'_>> {
        let bytes = bytemuck::cast_slice(self.texture.pixels());
        PixmapRef::from_bytes(bytes, self.width(), self.height())
    }

    /// The pixels, for tiny-skia to draw on with all its blend modes, masks and patterns. An empty
    /// image has none.
    pub fn pixmap_mut(&mut self) -> Option<PixmapMut<'_>> {
        let size = self.size();
        PixmapMut::from_bytes(bytemuck::cast_slice_mut(self.pixels_mut()), size.x, size.y)
    }

    fn index(&self, x: u32, y: u32) -> Option<usize> {
        (x < self.width() && y < self.height()).then(|| (y * self.width() + x) as usize)
    }

    /// A copy with x and y swapped.
    pub(crate) fn transposed(&self) -> Self {
        let mut transposed = Self::blank(uvec2(self.height(), self.width()));
        let (width, height) = (self.width() as usize, self.height() as usize);
        for (index, pixel) in transposed.pixels_mut().iter_mut().enumerate() {
            *pixel = self.texture.pixels()[index % height * width + index / height];
        }
        transposed
    }

    pub(crate) fn texture(&self) -> &Arc<Texture> {
        &self.texture
    }

    /// Resizes the image and returns its pixels, for the caller to overwrite. The size must already
    /// have been checked.
    pub(crate) fn resized(&mut self, size: UVec2) -> &mut [u32] {
        if size != self.size() {
            *self = Self::blank(size);
        }
        self.pixels_mut()
    }

    fn pixels_mut(&mut self) -> &mut [u32] {
        if Arc::strong_count(&self.texture) > 1 {
            let mut unshared = self.spare.take().unwrap_or_else(|| Arc::clone(&self.texture));
            match Arc::get_mut(&mut unshared) {
                Some(free) => free.pixels_mut().copy_from_slice(self.texture.pixels()),
                None => unshared = Arc::new(Texture::clone(&self.texture)),
            }
            self.spare = Some(std::mem::replace(&mut self.texture, unshared));
        }
        Arc::make_mut(&mut self.texture).pixels_mut()
    }
}

impl Default for Image {
    /// An image of no pixels.
    fn default() -> Self {
        Self::blank(UVec2::ZERO)
    }
}

impl Clone for Image {
    fn clone(&self) -> Self {
        Self { texture: Arc::clone(&self.texture), spare: None }
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.size() == other.size() && self.texture.pixels() == other.texture.pixels()
    }
}

impl Eq for Image {}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.width(), self.height())
    }
}
