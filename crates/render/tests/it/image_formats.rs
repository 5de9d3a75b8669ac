//! Images that are not PNGs.

use evenstep_render::Image;

use crate::support::*;

fn error(bytes: &[u8]) -> String {
    Image::decode(bytes).unwrap_err().to_string()
}

#[test]
fn a_png_loads_whatever_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("dot.jpg");
    let image = Image::from_fn(3, 2, |x, _| [RED, GREEN, BLUE][x as usize]).unwrap();
    image.save_png(&file).unwrap();
    assert_eq!(Image::load(&file).unwrap(), image);
    let png = image.encode_png().unwrap();
    assert_eq!(Image::decode(&png).unwrap(), image);
    assert_eq!(error(&png[..40]), "cannot decode the PNG: it is cut off before its end");
    assert!(Image::load("no/such.gif").unwrap_err().to_string().starts_with("no/such.gif: "));
}

#[test]
fn an_error_names_the_format_and_the_feature() {
    for (start, name) in [(&b"\xff\xd8\xff\xe0"[..], "JPEG"), (b"GIF89a", "GIF"), (b"BM", "BMP")] {
        let advice = format!(
            "its format is {name}, which needs `Image::load` or `Image::decode` and the feature \
             `image-formats`"
        );
        let as_png = Image::decode_png(start).unwrap_err().to_string();
        assert_eq!(as_png, format!("cannot decode the PNG: {advice}"));
        let cause = if cfg!(feature = "image-formats") {
            format!("the {name} is cut off before its end")
        } else {
            advice
        };
        assert_eq!(error(start), format!("cannot decode the image: {cause}"));
    }
    assert!(error(b"RIFF\0\0\0\0WEBPVP8 ").contains("WebP, which is not supported"));
    assert_eq!(error(b""), "cannot decode the image: it is empty");
    assert!(error(b"<html>").ends_with("it is not a PNG, a JPEG, a GIF or a BMP"));
}

#[cfg(feature = "image-formats")]
mod with_the_feature {
    use std::io::Cursor;

    use evenstep_render::Color;
    use image::{ImageFormat, RgbImage, RgbaImage};

    use super::*;

    const FORMATS: [ImageFormat; 3] = [ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp];

    /// It is 16x8: red on the left, and blue on the right.
    fn flag(format: ImageFormat) -> Vec<u8> {
        let color = |x, _| if x < 8 { [255, 0, 0] } else { [0, 0, 255] }.into();
        let mut bytes = Vec::new();
        RgbImage::from_fn(16, 8, color).write_to(&mut Cursor::new(&mut bytes), format).unwrap();
        bytes
    }

    /// A flag whose header claims that it is a square with this side.
    fn claiming(format: ImageFormat, side: u16) -> Vec<u8> {
        let mut bytes = flag(format);
        let find = |marker: &[u8]| bytes.windows(marker.len()).position(|at| at == marker).unwrap();
        let (offset, field) = match format {
            ImageFormat::Jpeg => (find(b"\xff\xc0") + 5, side.to_be_bytes().to_vec()),
            ImageFormat::Gif => (6, side.to_le_bytes().to_vec()),
            _ => (18, u32::from(side).to_le_bytes().to_vec()),
        };
        bytes[offset..][..2 * field.len()].copy_from_slice(&field.repeat(2));
        bytes
    }

    #[test]
    fn each_format_loads() {
        let expected = Image::from_fn(16, 8, |x, _| if x < 8 { RED } else { BLUE }).unwrap();
        for (format, tolerance) in FORMATS.into_iter().zip([3, 0, 0]) {
            let image = Image::decode(&flag(format)).unwrap();
            assert!(max_difference(&image, &expected) <= tolerance, "{format:?}");
        }
    }

    #[test]
    fn a_gif_keeps_its_transparency() {
        let picture = RgbaImage::from_raw(2, 1, vec![0, 255, 0, 255, 0, 0, 0, 0]).unwrap();
        let mut bytes = Vec::new();
        picture.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Gif).unwrap();
        let image = Image::decode(&bytes).unwrap();
        assert_eq!([image.pixel(0, 0), image.pixel(1, 0)], [GREEN, Color::TRANSPARENT].map(Some));
    }

    #[test]
    fn a_photo_is_turned_upright() {
        // Exif with one entry, orientation 6: turn it clockwise.
        let exif = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
        let jpeg = flag(ImageFormat::Jpeg);
        let image = Image::decode(&[&jpeg[..2], exif, &jpeg[2..]].concat()).unwrap();
        let expected = Image::from_fn(8, 16, |_, y| if y < 8 { RED } else { BLUE }).unwrap();
        assert!(max_difference(&image, &expected) <= 3);
    }

    #[test]
    fn a_file_that_is_cut_off_gives_an_error_or_the_whole_picture() {
        for format in FORMATS {
            let whole = flag(format);
            for length in 4..whole.len() {
                match Image::decode(&whole[..length]) {
                    Ok(image) => assert_eq!(image, Image::decode(&whole).unwrap()),
                    Err(error) => assert!(error.to_string().contains("cut off"), "{error}"),
                }
            }
        }
    }

    #[test]
    fn a_bad_file_gets_no_memory_for_the_size_it_claims() {
        let mut huge_frame = flag(ImageFormat::Gif);
        let descriptor = b",\0\0\0\0\x10\0\x08\0";
        let start = huge_frame.windows(9).position(|at| at == descriptor).unwrap();
        huge_frame[start + 5..start + 9].fill(0xff);
        let allocated = allocation_counter::measure(|| {
            for format in FORMATS {
                let too_large = error(&claiming(format, 16_385));
                assert!(too_large.contains("is 16385x16385, but a side may be"), "{too_large}");
                let implausible = error(&claiming(format, 16_384));
                assert!(implausible.contains("claims 16384x16384 pixels"), "{implausible}");
            }
            assert!(error(&huge_frame).contains("claims more pixels"));
        });
        assert!(allocated.bytes_max < 1 << 20, "{} bytes", allocated.bytes_max);
    }

    #[test]
    fn a_damaged_byte_anywhere_gives_an_error_or_a_picture() {
        for format in FORMATS {
            let whole = flag(format);
            let mut refused = 0;
            for (index, mask) in (0..whole.len()).flat_map(|index| [(index, 1), (index, 0xff)]) {
                let mut bytes = whole.clone();
                bytes[index] ^= mask;
                refused += usize::from(Image::decode(&bytes).is_err());
            }
            assert!(refused > 10, "{format:?}");
        }
    }
}
