//! Reading an image of any format.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Seek};
use std::path::Path;

use super::format::Format;
use crate::{Error, Image};

impl Image {
    /// Decodes a PNG, or with the feature `image-formats` a JPEG, a GIF or a BMP. A JPEG is turned
    /// upright as its Exif data says, and an animation gives its first frame.
    ///
    /// # Errors
    /// If it is in another format, is damaged or cut off, or a side is over
    /// [`MAX_SIDE`](crate::MAX_SIDE). The error names the format, and the feature if it is off.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        decode(Cursor::new(bytes))
    }

    /// Reads an image file. Its contents give the format, not its name.
    ///
    /// # Errors
    /// As [`decode`](Self::decode), or if the file cannot be read. The error names it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = File::open(path).map_err(Error::Io);
        file.and_then(|file| decode(BufReader::new(file))).map_err(|error| error.in_file(path))
    }
}

fn decode(mut source: impl BufRead + Seek) -> Result<Image, Error> {
    let start = source.fill_buf().map_err(Error::Io)?;
    let cause = match Format::of(start) {
        Some(Format::Png) => return super::png::decode(source),
        #[cfg(feature = "image-formats")]
        Some(format @ (Format::Jpeg | Format::Gif | Format::Bmp)) => {
            let mut bytes = Vec::new();
            source.read_to_end(&mut bytes).map_err(Error::Io)?;
            return super::other_formats::decode(&bytes, format);
        }
        Some(format) => format.refusal(),
        None if start.is_empty() => "it is empty".to_owned(),
        None => "it is not a PNG, a JPEG, a GIF or a BMP".to_owned(),
    };
    Err(Error::DecodeImage { cause })
}
