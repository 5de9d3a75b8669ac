//! Every kind of PNG, and damaged ones.

use evenstep_render::{Color, Image};
use png::{BitDepth, ColorType, Encoder, Info, chunk};

use crate::support::*;

fn header(width: u32, height: u32, color_type: ColorType, bit_depth: BitDepth) -> Info<'static> {
    let mut info = Info::with_size(width, height);
    info.color_type = color_type;
    info.bit_depth = bit_depth;
    info
}

/// A PNG whose data is these scanlines, each with its filter byte, stored with no compression.
fn png(info: Info<'_>, scanlines: &[u8]) -> Vec<u8> {
    let length = scanlines.len() as u16;
    let sums = |(a, b): (u32, u32), &byte: &u8| (a + u32::from(byte), b + a + u32::from(byte));
    let (low, high) = scanlines.iter().fold((1, 0), sums);
    let adler = ((high % 65_521) << 16) | (low % 65_521);
    let zlib = [
        &[0x78, 1, 1],
        &length.to_le_bytes()[..],
        &(!length).to_le_bytes(),
        scanlines,
        &adler.to_be_bytes(),
    ];
    let mut bytes = Vec::new();
    let mut writer = Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
    writer.write_chunk(chunk::IDAT, &zlib.concat()).unwrap();
    drop(writer);
    bytes
}

fn pixels(png: &[u8]) -> Vec<Color> {
    let rgba = Image::decode_png(png).unwrap().to_rgba();
    rgba.chunks(4).map(|pixel| Color::rgba(pixel[0], pixel[1], pixel[2], pixel[3])).collect()
}

#[test]
fn a_grey_png_loads() {
    let one_bit = png(header(2, 1, ColorType::Grayscale, BitDepth::One), &[0, 0b1000_0000]);
    assert_eq!(pixels(&one_bit), [Color::WHITE, Color::BLACK]);
    let with_alpha = png(header(1, 1, ColorType::GrayscaleAlpha, BitDepth::Eight), &[0, 255, 51]);
    assert_eq!(pixels(&with_alpha), [Color::WHITE.with_alpha(0.2)]);
}

#[test]
fn a_paletted_png_loads() {
    let mut info = header(2, 1, ColorType::Indexed, BitDepth::Four);
    info.palette = Some(vec![0, 0, 255, 0, 255, 0].into());
    info.trns = Some(vec![51].into());
    assert_eq!(pixels(&png(info, &[0, 0x10])), [GREEN, BLUE.with_alpha(0.2)]);
}

#[test]
fn a_16_bit_png_loads() {
    let deep =
        png(header(1, 1, ColorType::Rgb, BitDepth::Sixteen), &[0, 0x4a, 1, 0x90, 2, 0xd9, 3]);
    assert_eq!(pixels(&deep), [Color::hex(0x4a90d9)]);
}

#[test]
fn an_interlaced_png_loads() {
    let mut info = header(3, 2, ColorType::Grayscale, BitDepth::Eight);
    info.interlaced = true;
    // Adam7 sends the pixels (0, 0), (2, 0) and (1, 0), and then the second row.
    let interlaced = png(info, &[0, 10, 0, 30, 0, 20, 0, 40, 50, 60]);
    assert_eq!(
        pixels(&interlaced),
        [10, 20, 30, 40, 50, 60].map(|grey| Color::rgb(grey, grey, grey))
    );
}

#[test]
fn a_png_that_is_cut_anywhere_says_so() {
    let whole = picture(9, 9, |canvas| canvas.circle(canvas.bounds().center(), 4.0, RED))
        .encode_png()
        .unwrap();
    for length in 0..whole.len() {
        let error = Image::decode_png(&whole[..length]).unwrap_err();
        assert_eq!(error.to_string(), "cannot decode the PNG: it is cut off before its end");
    }
}

#[test]
fn a_bad_png_gets_no_memory_for_the_size_it_claims() {
    let claiming = |side| png(header(side, side, ColorType::Rgba, BitDepth::Eight), &[0; 9]);
    let (too_large, truncated) = (claiming(16_385), claiming(16_384));
    let allocated = allocation_counter::measure(|| {
        let error = Image::decode_png(&too_large).unwrap_err().to_string();
        assert_eq!(error, "the PNG is 16385x16385, but a side may be at most 16384 pixels");
        assert!(Image::decode_png(&truncated).is_err());
        assert!(Image::decode_png(&truncated[..50]).unwrap_err().to_string().contains("cut off"));
    });
    assert!(allocated.bytes_max < 4 << 20, "{} bytes", allocated.bytes_max);
}

#[test]
fn files_round_trip_and_errors_name_them() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("dot.png");
    let missing = folder.path().join("no/such.png");
    let image = Image::from_fn(3, 2, |x, _| RED.with_alpha(x as f32 / 2.0)).unwrap();
    image.save_png(&file).unwrap();
    assert!(
        Image::default()
            .save_png(&file)
            .unwrap_err()
            .to_string()
            .contains("dot.png: cannot encode")
    );
    assert_eq!(Image::load_png(&file).unwrap(), image);

    assert!(image.save_png(&missing).unwrap_err().to_string().contains("such.png: "));
    assert!(Image::load_png(&missing).unwrap_err().to_string().contains("such.png: "));
    std::fs::write(&file, "GIF89a and so on").unwrap();
    assert!(Image::load_png(&file).unwrap_err().to_string().contains("dot.png: cannot decode"));
}
