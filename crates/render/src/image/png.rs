//! Reading and writing PNG files.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Cursor, ErrorKind, Seek};
use std::path::Path;

use png::{ColorType, Decoder, DecodingError, Encoder, EncodingError, Reader, Transformations};

use super::format::Format;
use crate::error::check_size;
use crate::{Color, Error, Image};

impl Image {
    /// Decodes a PNG of any colour type and depth, such as one from `include_bytes!`.
    ///
    /// # Errors
    /// If it is damaged or cut off, or a side is over [`MAX_SIDE`](crate::MAX_SIDE). Any other
    /// format is refused by name, whatever the features: [`decode`](Self::decode) reads those.
    pub fn decode_png(bytes: &[u8]) -> Result<Self, Error> {
        decode(Cursor::new(bytes))
    }

    /// Reads a PNG file.
    ///
    /// # Errors
    /// As [`decode_png`](Self::decode_png), or if the file cannot be read. The error names it.
    pub fn load_png(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = File::open(path).map_err(Error::Io);
        file.and_then(|file| decode(BufReader::new(file))).map_err(|error| error.in_file(path))
    }

    /// Encodes the image as a PNG, favouring speed over size.
    ///
    /// # Errors
    /// If the image is empty, which a PNG cannot be.
    pub fn encode_png(&self) -> Result<Vec<u8>, Error> {
        let encode = || -> Result<_, EncodingError> {
            let mut bytes = Vec::new();
            let mut encoder = Encoder::new(&mut bytes, self.width(), self.height());
            encoder.set_color(ColorType::Rgba);
            encoder.set_compression(png::Compression::Fast);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(&self.to_rgba())?;
            writer.finish()?;
            Ok(bytes)
        };
        encode().map_err(|error| Error::EncodePng { cause: error.to_string() })
    }

    /// Writes the image to a PNG file.
    ///
    /// # Errors
    /// If the image is empty, or the file cannot be written. The error names it.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let written = self.encode_png().and_then(|png| fs::write(path, png).map_err(Error::Io));
        written.map_err(|error| error.in_file(path))
    }
}

pub(super) fn decode(mut source: impl BufRead + Seek) -> Result<Image, Error> {
    let format = Format::of(source.fill_buf().map_err(Error::Io)?);
    if let Some(format) = format.filter(|&format| format != Format::Png) {
        return Err(Error::DecodePng { cause: format.refusal() });
    }

    // A dry run, a row at a time, so that nothing is allocated for the size that a damaged file
    // claims.
    let mut reader = open(&mut source)?;
    while reader.next_row().map_err(decoding_error)?.is_some() {}
    reader.finish().map_err(decoding_error)?;
    drop(reader);
    source.rewind().map_err(Error::Io)?;

    let mut reader = open(&mut source)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(decoding_error)?;
    let mut pixels = samples.chunks_exact(frame.color_type.samples());
    Image::from_fn(frame.width, frame.height, |_, _| match pixels.next() {
        Some(&[grey]) => Color::rgb(grey, grey, grey),
        Some(&[grey, alpha]) => Color::rgba(grey, grey, grey, alpha),
        Some(&[red, green, blue]) => Color::rgb(red, green, blue),
        Some(&[red, green, blue, alpha]) => Color::rgba(red, green, blue, alpha),
        _ => Color::TRANSPARENT,
    })
}

/// Reads up to the pixel data. The reader will give pixels with 8 bits a channel and no palette.
fn open<R: BufRead + Seek>(source: R) -> Result<Reader<R>, Error> {
    let mut decoder = Decoder::new(source);
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(decoding_error)?;
    check_size("the PNG", header.width, header.height)?;
    decoder.read_info().map_err(decoding_error)
}

fn decoding_error(error: DecodingError) -> Error {
    let cause = match error {
        DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            "it is cut off before its end".to_owned()
        }
        error => error.to_string(),
    };
    Error::DecodePng { cause }
}
