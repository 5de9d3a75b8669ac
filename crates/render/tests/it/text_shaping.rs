//! Kerning, marks and right-to-left text.

use evenstep_render::{Align, Canvas, Font, FontSheet, Image, TextStyle, VerticalAlign, vec2};

use crate::support::*;
use crate::test_fonts::*;

/// A square of a test font is 4 pixels.
const STYLE: TextStyle = TextStyle::new(32.0, RED).with_vertical_align(VerticalAlign::Baseline);

fn drawn(text: &str, style: TextStyle<'_>) -> Image {
    picture(400, 140, |canvas| {
        #[cfg(feature = "system-fonts")]
        canvas.set_system_fonts(false);
        canvas.text(text, vec2(160.0, 50.0), style);
    })
}

#[test]
fn pairs_are_kerned() {
    let font = TestFont::new(PIXEL_GLYPHS).with_kerning('T', 'o', -2).font();
    let style = STYLE.with_font(&font);
    assert_eq!((style.measure("To").x, style.measure("oT").x), (24.0, 32.0));
    // The "o" now touches the stem of the "T", and ends 5 squares along.
    let image = drawn("To", style);
    assert_eq!((red_at(&image, 179, 49), red_at(&image, 180, 49)), (255, 0));
}

#[test]
fn a_line_fits_without_the_kerning_at_its_end() {
    let font = TestFont::new(PIXEL_GLYPHS).with_kerning('T', ' ', -2).font();
    // "I T" is 7 squares wide before a space, but 9 alone.
    let style = STYLE.with_font(&font).with_wrap_width(8.0 * 4.0);
    assert_eq!(style.wrap("I T H").collect::<Vec<_>>(), ["I", "T", "H"]);
}

#[test]
fn an_accent_is_composed_or_put_above_its_letter() {
    assert_eq!(drawn("E\u{301}", STYLE), drawn("É", STYLE));
    let font =
        TestFont::new(&[("H", 5, &[[0, 0, 4, 5]]), ("\u{301}", 0, &[[-3, 3, -1, 4]])]).font();
    // Unplaced, the accent would be hidden inside the letter.
    let ink = total_red(&drawn("H\u{301}", STYLE.with_font(&font)));
    assert!((ink - 22.0 * 16.0).abs() < 4.0, "{ink}");
}

#[test]
fn a_cluster_comes_whole_from_one_font() {
    const MARKED: &[TestGlyph] = &[("H", 7, &[[0, 0, 6, 2]]), ("\u{1ab0}", 0, &[[-3, 3, -1, 4]])];
    let marked = TestFont::new(MARKED).font();
    let both = pixel_font().with_fallback(&marked);
    let cluster = "H\u{1ab0}";
    assert_eq!(drawn(cluster, STYLE.with_font(&both)), drawn(cluster, STYLE.with_font(&marked)));
    assert_eq!(STYLE.with_font(&both).measure("HH\u{1ab0}").x, (5.0 + 7.0) * 4.0);

    let precomposed = TestFont::new(&[("E", 3, &[[0, 0, 2, 5]]), ("É", 4, &[[0, 0, 2, 6]])]).font();
    assert_eq!(STYLE.with_font(&precomposed).measure("E\u{301}").x, 16.0);
    // With no font for the mark, the letter stays and the mark is a box.
    let (font, missing) = (pixel_font(), "H\u{10ffff}");
    assert_eq!(drawn(cluster, STYLE.with_font(&font)), drawn(missing, STYLE.with_font(&font)));
}

#[test]
fn characters_that_join_into_a_color_glyph_are_drawn_apart() {
    const GLYPHS: &[TestGlyph] =
        &[("E", 3, &[[0, 0, 2, 5]]), ("\u{301}", 0, &[[-2, 6, -1, 7]]), ("É", 3, &[])];
    let font = TestFont::new(GLYPHS).with_color_glyph('É', 'E').font();
    assert_eq!(total_red(&drawn("E\u{301}", STYLE.with_font(&font))), 11.0 * 16.0);
}

#[test]
fn mixed_directions_are_put_in_visual_order() {
    let font = pixel_font();
    let style = STYLE.with_font(&font);
    for (text, visual) in [
        ("אבג", "ZYX"),
        ("HI אב גא T", "HI XZ YX T"),
        ("אב HI T ג", "Z HI T YX"),
        ("אב 12 ג", "Z 12 YX"),
        ("א (בג)", "(ZY) X"),
        ("\u{200f}HI א", "X HI"),
        ("א \u{2066}H ב\u{2069} ג", "Z H Y X"),
        ("אב\tג\nHI אב", "Z\tYX\nHI YX"),
    ] {
        assert_eq!(drawn(text, style), drawn(visual, style), "{text:?}");
    }
}

#[test]
fn right_to_left_text_wraps_in_reading_order() {
    let font = pixel_font();
    let unwrapped = STYLE.with_font(&font).with_align(Align::Right);
    let style = unwrapped.with_wrap_width(17.0 * 4.0);
    let text = "אב גא HI בג ג";
    assert_eq!(style.wrap(text).collect::<Vec<_>>(), ["אב גא", "HI בג", "ג"]);
    // The second line starts with Latin letters, but keeps the paragraph's direction.
    assert_eq!(drawn(text, style), drawn("XZ YX\nZY HI\nZ", unwrapped));
}

#[test]
fn a_bitmap_font_reads_from_right_to_left_too() {
    let image = Image::from_fn(4, 4, |x, y| RED.with_alpha(f32::from(x == y))).unwrap();
    let font = |characters| Font::from_sheet(FontSheet::new(&image, 1, 4, characters)).unwrap();
    let (hebrew, latin) = (font("אב()"), font("XY()"));
    assert_eq!(drawn("א(אב)", STYLE.with_font(&hebrew)), drawn("(YX)X", STYLE.with_font(&latin)));
}

#[test]
fn the_built_in_font_keeps_its_grid() {
    let text = "AV To fi -> != 1/2 é Ж";
    let grid = |text: &str| STYLE.measure("M".repeat(text.chars().count()));
    assert_eq!(STYLE.measure(text), grid(text));
    // The mark sends the paragraph through the shaper.
    assert_eq!(drawn("AV To fi 1/2 E\u{301}", STYLE), drawn("AV To fi 1/2 É", STYLE));
    // The full rules would break after the slash.
    assert!(STYLE.with_wrap_width(grid("a bc/").x).wrap("a bc/d").eq(["a", "bc/d"]));
}

#[test]
fn the_cache_is_bounded_and_keeps_steady_text() {
    let font = pixel_font();
    let style = STYLE.with_font(&font);
    let mut canvas = Canvas::default();
    let filler = "HIT ".repeat(250);
    canvas.measure_text("steady", style);
    // Kept for ever, these would take about 20 MB.
    let allocated = allocation_counter::measure(|| {
        for number in 0..600 {
            canvas.measure_text(format_args!("{filler}{number}"), style);
            let steady = allocation_counter::measure(|| _ = canvas.measure_text("steady", style));
            assert_eq!(steady.count_total, 0, "after {number} others");
        }
    });
    assert!(allocated.bytes_max < 9 << 20, "{} bytes", allocated.bytes_max);
}

#[test]
fn a_real_font_is_kerned_and_joined() {
    let ubuntu = Font::from_bytes(epaint_default_fonts::UBUNTU_LIGHT).unwrap();
    let width = |text| STYLE.with_font(&ubuntu).measure(text).x;
    assert!(width("To") < width("T") + width("o") - 1.0);

    #[cfg(feature = "system-fonts")]
    if let Some(dejavu) = installed("DejaVuSans") {
        let style = STYLE.with_font(&dejavu);
        assert_eq!(style.with_size(100.0).measure("To").x.round(), 105.0);
        // Each letter's joined form has a character of its own. These are in visual order.
        let joined = "\u{202d}\u{fe90}\u{fe98}\u{fedb}\u{202c}";
        assert_eq!(drawn("كتب", style), drawn(joined, style));
        let as_fallback = Font::built_in().with_fallback(&dejavu);
        assert_eq!(drawn("كتب", STYLE.with_font(&as_fallback)), drawn(joined, style));
    }
}

#[cfg(feature = "system-fonts")]
#[test]
fn the_language_selects_a_fonts_localized_forms() {
    let japanese = STYLE.with_language("ja");
    assert_eq!(drawn("E\u{301}", japanese), drawn("É", STYLE));
    if let (Some(jp), Some(sc)) =
        (installed("NotoSansCJKjp-Regular"), installed("NotoSansCJKsc-Regular"))
    {
        assert_ne!(drawn("骨直", STYLE.with_font(&sc)), drawn("骨直", STYLE.with_font(&jp)));
        assert_eq!(drawn("骨直", japanese.with_font(&sc)), drawn("骨直", STYLE.with_font(&jp)));
    }
}
