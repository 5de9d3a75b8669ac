//! Crisp text: pixel fonts, and bitmap fonts from a sheet.

use evenstep_render::{
    Align, Canvas, Color, Fit, Font, FontSheet, Image, TextStyle, Vec2, VerticalAlign, Viewport,
    vec2,
};

use crate::support::*;
use crate::test_fonts::*;

/// Two rows of cells that are 3 wide and 4 high: `HI.` and `L`.
const SHEET: &str = "\
#.#.#....
###.#....
#.#.#....
#.#.#..#.
#........
#........
#........
##.......";

fn art(text: &str, ink: Color, ground: Color) -> Image {
    Image::from_text(text, |cell| if cell == '#' { ink } else { ground }).unwrap()
}

fn sheet_font(adjust: impl FnOnce(FontSheet<'_>) -> FontSheet<'_>) -> Font {
    let image = art(SHEET, Color::WHITE, Color::TRANSPARENT);
    Font::from_sheet(adjust(FontSheet::new(&image, 3, 4, "HI.\nL"))).unwrap()
}

fn scaled(fit: Fit, scale: u32, draw: impl FnOnce(&mut Canvas)) -> Image {
    let viewport = Viewport::new(40, 24).unwrap().with_fit(fit);
    let mut canvas = Canvas::from(viewport.with_physical_size(40 * scale, 24 * scale).unwrap());
    canvas.clear(Color::BLACK);
    draw(&mut canvas);
    canvas.to_image()
}

fn grey_pixels(image: &Image) -> usize {
    red_pixels(image).filter(|&(_, red)| red != 0.0 && red != 1.0).count()
}

#[test]
fn a_pixel_font_has_no_grey_in_pixel_art() {
    let font = pixel_font();
    let style = TextStyle::new(8.0, RED).with_font(&font);
    let style = style.with_vertical_align(VerticalAlign::Middle);
    // At a scale of 33 the glyphs are too large for the cache, and are drawn as paths.
    for scale in [1, 2, 3, 5, 33] {
        for (align, x) in [(Align::Left, 10.5), (Align::Center, 20.0), (Align::Right, 30.3)] {
            let draw = |canvas: &mut Canvas| {
                canvas.text("HIT\nH H", vec2(x, 11.7), style.with_align(align));
            };
            let image = scaled(Fit::PixelArt, scale, draw);
            assert_eq!(grey_pixels(&image), 0, "at scale {scale}, {align:?}");
            assert_eq!(total_red(&image), (48 * scale * scale) as f32);
        }
    }
    let sharp = scaled(Fit::Sharp, 1, |canvas| canvas.text("HIT", vec2(10.5, 9.0), style));
    assert!(grey_pixels(&sharp) > 0);
}

#[test]
fn a_pixel_font_has_no_grey_when_mirrored_or_far_from_the_origin() {
    let font = pixel_font();
    let style = TextStyle::new(8.0, RED).with_font(&font).centered();
    for (origin, mirror) in [(Vec2::ZERO, -1.0), (Vec2::splat(99_999.3), 1.0)] {
        let image = scaled(Fit::PixelArt, 3, |canvas| {
            canvas.translate(vec2(20.4, 12.1));
            canvas.scale(vec2(mirror, 1.0));
            canvas.translate(-origin);
            canvas.text("HIT", origin + 0.3, style);
        });
        assert_eq!((grey_pixels(&image), total_red(&image)), (0, 24.0 * 9.0));
    }
}

#[test]
fn a_sheet_has_fixed_or_proportional_widths_and_takes_the_styles_color() {
    let drawn = |font: &Font, text, width: u32| {
        let style = TextStyle::new(4.0, GREEN).with_font(font).with_line_height(1.0);
        assert_eq!(style.measure(text), vec2(width as f32, 4.0));
        picture(width, 4, |canvas| canvas.text(text, Vec2::ZERO, style))
    };
    let fixed = "\
#.#.#....#.....
###.#....#.....
#.#.#....#.....
#.#.#....##..#.";
    assert_eq!(drawn(&sheet_font(|sheet| sheet), "HI L.", 15), art(fixed, GREEN, Color::BLACK));
    let proportional = "\
#.#.#...#....
###.#...#....
#.#.#...#....
#.#.#...##.#.";
    let font = sheet_font(|sheet| sheet.with_proportional_widths(1));
    assert_eq!(drawn(&font, "HI L.", 13), art(proportional, GREEN, Color::BLACK));
    let font = sheet_font(|sheet| sheet.with_space_width(7));
    assert_eq!(total_red(&drawn(&font, " ", 7)), 0.0);
}

#[test]
fn a_bitmap_font_is_crisp_wherever_it_is_drawn() {
    let font = sheet_font(|sheet| sheet.with_proportional_widths(1));
    let style = TextStyle::new(8.0, RED).with_font(&font).centered().with_wrap_width(20.0);
    assert!(style.wrap("HI HL.").eq(["HI", "HL."]));
    for (fit, scale) in [(Fit::Sharp, 1), (Fit::Sharp, 3), (Fit::PixelArt, 2)] {
        for x in [19.5, 20.0, 20.3] {
            let image = scaled(fit, scale, |canvas| canvas.text("HI HL.", vec2(x, 12.5), style));
            assert_eq!(grey_pixels(&image), 0);
            assert_eq!(total_red(&image), (28 * 4 * scale * scale) as f32);
        }
    }
}

#[test]
fn a_sheet_sits_on_its_baseline_and_can_be_a_fallback() {
    let icons = sheet_font(|sheet| sheet.with_baseline(3));
    let font = TestFont::new(&[("o", 4, &[[0, 0, 2, 2]])]).font().with_fallback(&icons);
    let style = TextStyle::new(4.0, RED).with_vertical_align(VerticalAlign::Baseline);
    let image = picture(5, 4, |canvas| canvas.text("oL", vec2(0.0, 3.0), style.with_font(&font)));
    assert_eq!(image, art("..#..\n..#..\n#.#..\n..##.", RED, Color::BLACK));
    assert_eq!(style.with_font(&icons).measure("é"), style.measure("é"));
}

#[test]
fn a_sheet_that_does_not_match_its_description_is_refused() {
    let image = art(SHEET, Color::WHITE, Color::TRANSPARENT);
    for (width, height, characters, cause) in [
        (0, 4, "A", "a cell is 0x4, but must be from 1x1 to the sheet's 9x8"),
        (3, u32::MAX, "A", "a cell is 3x4294967295, but must be from 1x1 to the sheet's 9x8"),
        (3, 4, "ABCDEFG", "the sheet has 3x2 cells of 3x4, and none is left for 'G'"),
        (3, 4, "A\r\nB\r\nC", "the sheet has 3x2 cells of 3x4, and none is left for 'C'"),
        (3, 4, "\n", "the sheet's list of characters is empty"),
    ] {
        let error = Font::from_sheet(FontSheet::new(&image, width, height, characters));
        assert_eq!(error.unwrap_err().to_string(), format!("cannot use the font: {cause}"));
    }
}

#[test]
fn a_very_wide_bitmap_glyph_shows_when_its_start_is_out_of_view() {
    let key = Image::from_fn(64, 8, |_, _| Color::WHITE).unwrap();
    let font = Font::from_sheet(FontSheet::new(&key, 64, 8, "_")).unwrap();
    let style = TextStyle::new(8.0, RED).with_font(&font);
    let image = scaled(Fit::PixelArt, 1, |canvas| canvas.text("_", vec2(-54.0, 4.0), style));
    assert_eq!(total_red(&image), 80.0);
}
