//! What can go wrong.

use std::path::PathBuf;

use crate::{MAX_SIDE, MAX_THREADS};

/// Why a canvas, an image, a font or a window could not be made or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side is longer than [`MAX_SIDE`].
    #[error("{what} is {width}x{height}, but a side may be at most {MAX_SIDE} pixels")]
    #[non_exhaustive]
    TooLarge {
        /// What was too large.
        what: &'static str,
        /// Its width.
        width: u32,
        /// Its height.
        height: u32,
    },
    /// A slice of pixels does not match the size that goes with it.
    #[error("{what} has {actual} bytes, but {width}x{height} pixels take 4 bytes each")]
    #[non_exhaustive]
    WrongLength {
        /// Which slice.
        what: &'static str,
        /// Its length in bytes.
        actual: usize,
        /// The width that it should hold.
        width: u32,
        /// The height that it should hold.
        height: u32,
    },
    /// A target's stride does not suit its width or its length.
    #[error("the target has a stride of {stride} pixels, but {cause}")]
    #[non_exhaustive]
    Stride {
        /// The stride.
        stride: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A tileset or a tile layer cannot be made as asked.
    #[error("cannot use the tiles: {cause}")]
    #[non_exhaustive]
    Tiles {
        /// Why not.
        cause: String,
    },
    /// A thread count is 0 or over [`Canvas::MAX_THREADS`](crate::Canvas::MAX_THREADS).
    #[error("threads is {threads}, but must be from 1 to {MAX_THREADS}")]
    #[non_exhaustive]
    ThreadCount {
        /// The count that was asked for.
        threads: usize,
    },
    /// The system would not start the worker threads.
    #[error("cannot start the render threads: {cause}")]
    #[non_exhaustive]
    ThreadStart {
        /// What the system said.
        cause: String,
    },
    /// Text is not a colour.
    #[error("the colour {text:?} must be 3, 4, 6 or 8 hex digits, such as \"#4a90d9\"")]
    #[non_exhaustive]
    Color {
        /// The text.
        text: String,
    },
    /// Bytes are not a whole PNG.
    #[error("cannot decode the PNG: {cause}")]
    #[non_exhaustive]
    DecodePng {
        /// What is wrong with them.
        cause: String,
    },
    /// An image cannot be stored as a PNG.
    #[error("cannot encode the PNG: {cause}")]
    #[non_exhaustive]
    EncodePng {
        /// Why not.
        cause: String,
    },
    /// Bytes are not a font with outlines, or a sheet does not match its description.
    #[error("cannot use the font: {cause}")]
    #[non_exhaustive]
    Font {
        /// What is wrong with them.
        cause: String,
    },
    /// The window system refused.
    #[error("cannot draw to the window: {cause}")]
    #[non_exhaustive]
    Window {
        /// What it said.
        cause: String,
    },
    /// The system could not read or write a file. It comes inside [`Error::File`].
    #[error(transparent)]
    Io(std::io::Error),
    /// Something went wrong with this file.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: Box<Error>,
    },
    /// Bytes are not a whole image in a format that this build reads. A damaged PNG gives
    /// [`Error::DecodePng`].
    #[error("cannot decode the image: {cause}")]
    #[non_exhaustive]
    DecodeImage {
        /// What is wrong with them.
        cause: String,
    },
}

impl Error {
    pub(crate) fn in_file(self, path: &std::path::Path) -> Self {
        Self::File { path: path.to_owned(), cause: Box::new(self) }
    }
}

pub(crate) fn check_size(what: &'static str, width: u32, height: u32) -> Result<(), Error> {
    if width.max(height) > MAX_SIDE { Err(Error::TooLarge { what, width, height }) } else { Ok(()) }
}

/// Checks that `actual` bytes hold exactly the pixels of a size that [`check_size`] accepts.
pub(crate) fn check_length(
    what: &'static str,
    actual: usize,
    width: u32,
    height: u32,
) -> Result<(), Error> {
    if actual == width as usize * height as usize * 4 {
        Ok(())
    } else {
        Err(Error::WrongLength { what, actual, width, height })
    }
}
