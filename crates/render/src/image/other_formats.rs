//! Reading JPEG, GIF and BMP files, through the `image` crate.

use std::error::Error as _;
use std::io::{Cursor, ErrorKind};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::format::Format;
use crate::error::check_size;
use crate::{Error, Image};

/// A file of any length may have this many pixels. A GIF or a BMP can leave most of its area blank,
/// and so be shorter than its compression alone allows.
const ALWAYS_PLAUSIBLE_PIXELS: u64 = 2048 * 2048;

const CUT_OFF: &str = "is cut off before its end";

pub(super) fn decode(bytes: &[u8], format: Format) -> Result<Image, Error> {
    let refuse =
        |problem: &str| Error::DecodeImage { cause: format!("the {} {problem}", format.name()) };
    let explain = |error: ImageError| match error {
        error if is_unexpected_end(&error) => refuse(CUT_OFF),
        ImageError::Limits(_) => refuse("claims more pixels than its data can hold"),
        error => refuse(&format!("is damaged, or of a kind that is not supported ({error})")),
    };
    // The densest that each format gets. A JPEG takes a bit for a block of 8x8, a GIF 12 bits for a
    // run of 4,096, and a BMP 2 bytes for a run of 255, or with no runs a bit for a pixel.
    let (what, codec, pixels_per_byte) = match format {
        Format::Jpeg => ("the JPEG", ImageFormat::Jpeg, 512),
        Format::Gif => ("the GIF", ImageFormat::Gif, 2731),
        _ => ("the BMP", ImageFormat::Bmp, if bmp_has_runs(bytes) { 128 } else { 8 }),
    };
    if format == Format::Jpeg && jpeg_is_cut_off(bytes) {
        return Err(refuse(CUT_OFF));
    }

    let reader = ImageReader::with_format(Cursor::new(bytes), codec);
    let mut decoder = reader.into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    check_size(what, width, height)?;
    // The decoders allocate for the size in the header before they read a pixel.
    let max_pixels = (bytes.len() as u64 * pixels_per_byte).max(ALWAYS_PLAUSIBLE_PIXELS);
    if u64::from(width) * u64::from(height) > max_pixels {
        let length = bytes.len();
        return Err(refuse(&format!(
            "claims {width}x{height} pixels, more than its {length} bytes can hold"
        )));
    }
    // A GIF's frame has a size of its own.
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(max_pixels * 4);
    decoder.set_limits(limits).map_err(explain)?;

    let orientation = decoder.orientation().map_err(explain)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(explain)?;
    picture.apply_orientation(orientation);
    let picture = picture.into_rgba8();
    Image::from_rgba(picture.width(), picture.height(), &picture)
}

fn is_unexpected_end(error: &ImageError) -> bool {
    match error {
        ImageError::IoError(error) => error.kind() == ErrorKind::UnexpectedEof,
        error => matches!(
            error.source().and_then(|source| source.downcast_ref()),
            Some(gif::DecodingError::UnexpectedEof)
        ),
    }
}

/// Whether the header's compression field says RLE8 or RLE4.
fn bmp_has_runs(bytes: &[u8]) -> bool {
    matches!(bytes.get(30..34), Some([1 | 2, 0, 0, 0]))
}

/// Whether a JPEG lacks its end marker. The decoder would fill in the rest and report nothing.
fn jpeg_is_cut_off(mut bytes: &[u8]) -> bool {
    const END_OF_IMAGE: u8 = 0xd9;
    loop {
        bytes = match bytes {
            [0xff, END_OF_IMAGE, ..] => return false,
            // A segment is skipped by its length, as it may hold a thumbnail with an end of its
            // own.
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                let length = usize::from(u16::from_be_bytes([*high, *low]));
                bytes.get(2 + length..).unwrap_or_default()
            }
            [_, rest @ ..] => rest,
            [] => return true,
        };
    }
}
