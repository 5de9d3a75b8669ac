//! Choosing a face: fallbacks, colour fonts, collections, weights and languages.

use std::panic::{RefUnwindSafe, UnwindSafe};

use evenstep_render::{Canvas, Font, FontSheet, Image, TextStyle, VerticalAlign, vec2};

use crate::support::*;
use crate::test_fonts::*;

const STYLE: TextStyle = TextStyle::new(32.0, RED).with_vertical_align(VerticalAlign::Baseline);

fn drawn(text: &str, style: TextStyle<'_>) -> Image {
    picture(200, 50, |canvas| {
        #[cfg(feature = "system-fonts")]
        canvas.set_system_fonts(false);
        canvas.text(text, vec2(0.0, 40.0), style);
    })
}

#[test]
fn fonts_and_styles_can_be_shared_between_threads() {
    fn shareable<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn sendable<T: Send + Sync>() {}
    shareable::<(Font, FontSheet<'_>, TextStyle<'_>)>();
    sendable::<Canvas>();
    let font = pixel_font();
    let measure = || STYLE.with_font(&font).measure("HI");
    assert_eq!(std::thread::scope(|scope| scope.spawn(measure).join().unwrap()), measure());
}

#[test]
fn a_color_glyph_with_no_outline_falls_back_and_blanks_stay_blank() {
    const GLYPHS: &[TestGlyph] =
        &[("🚀\u{10fffd}", 8, &[]), (" \u{2800}\u{3000}", 3, &[]), ("o", 4, &[[0, 0, 3, 3]])];
    let color = TestFont::new(GLYPHS).with_color_glyph('🚀', 'o').font();
    let style = STYLE.with_font(&color);
    assert_eq!(drawn("🚀", style), drawn("\u{10ffff}", STYLE));
    assert!(total_red(&drawn("🚀", style)) > 20.0);

    let emoji = Font::from_bytes(epaint_default_fonts::NOTO_EMOJI_REGULAR).unwrap();
    let both = color.with_fallback(&emoji);
    assert_eq!(drawn("🚀", STYLE.with_font(&both)), drawn("🚀", STYLE.with_font(&emoji)));

    assert_eq!(total_red(&drawn(" \u{2800}\u{3000}", style)), 0.0);
    assert_eq!(style.measure(" \u{2800}\u{3000}o").x, 13.0 * 4.0);
    let without_color = TestFont::new(GLYPHS).font();
    assert_eq!(total_red(&drawn("🚀", STYLE.with_font(&without_color))), 0.0);
}

#[test]
fn a_face_of_a_collection_is_chosen_by_index_or_by_name() {
    let faces = [
        TestFont::new(&[("A", 2, &[[0, 0, 1, 1]])]).named("Test Narrow"),
        TestFont::new(&[("A", 6, &[[0, 0, 5, 1]])]).named("Test Wide"),
    ];
    let first = Font::from_bytes(TestFont::collection(&faces)).unwrap();
    let ink = |font: &Font| total_red(&drawn("A", STYLE.with_font(font))) / 16.0;
    assert_eq!(ink(&first), 1.0);
    assert_eq!(ink(&first.face(1).unwrap()), 5.0);
    assert_eq!(ink(&first.face_named("test wide").unwrap()), 5.0);
    assert_eq!(
        first.face(2).unwrap_err().to_string(),
        r#"cannot use the font: it has no face 2, only 0 "Test Narrow", 1 "Test Wide""#
    );
    assert!(first.face_named("Bold").unwrap_err().to_string().contains(r#"no face "Bold", only"#));
}

#[test]
fn the_weight_sets_the_axis_of_a_variable_font() {
    let variable = TestFont::new(&[("I", 2, &[[0, 0, 1, 5]])]).with_weight_axis().font();
    let style = STYLE.with_font(&variable);
    // One canvas for all, so that a glyph cached at one weight would show at the next.
    let mut canvas = Canvas::new(50, 50).unwrap();
    for (weight, squares) in [(400, 1.0), (600, 2.0), (800, 3.0), (u16::MAX, 3.0), (0, 1.0)] {
        let style = style.with_weight(weight);
        canvas.begin(canvas.viewport());
        canvas.text("I", vec2(0.0, 40.0), style);
        assert_eq!(total_red(&canvas.to_image()), squares * 5.0 * 16.0, "at {weight}");
        assert_eq!(style.measure("I").x, (squares + 1.0) * 4.0, "at {weight}");
    }
    assert_eq!(drawn("I", style), drawn("I", style.with_weight(400)));
    assert_eq!(drawn("Hack", STYLE.with_weight(700)), drawn("Hack", STYLE));
}

#[test]
fn a_fallback_that_is_added_later_replaces_the_box() {
    let ubuntu = Font::from_bytes(epaint_default_fonts::UBUNTU_LIGHT).unwrap();
    let style = STYLE.with_font(&ubuntu);
    let mut canvas = Canvas::default();
    #[cfg(feature = "system-fonts")]
    canvas.set_system_fonts(false);
    let with_box = canvas.measure_text("a日", style).x;
    canvas.add_fallback_font(pixel_font());
    let with_glyph = canvas.measure_text("a日", style).x;
    assert!((with_glyph - with_box - (32.0 - STYLE.measure("M").x)).abs() < 0.01);
}

#[cfg(feature = "system-fonts")]
#[test]
fn language_and_weight_choose_among_installed_fonts() {
    // Each tradition draws these in its own way.
    const HAN: &str = "骨直角過";
    let style = STYLE.with_system_fonts(true);
    assert_eq!(drawn("Latin", style.with_language("ja").with_weight(700)), drawn("Latin", STYLE));
    if installed("NotoSansCJKjp-Regular").is_none() {
        return;
    }
    let mut pictures = Vec::new();
    for (language, weight, name) in [
        ("ja", 400, "NotoSansCJKjp-Regular"),
        ("ja-JP", 700, "NotoSansCJKjp-Bold"),
        ("zh-CN", 400, "NotoSansCJKsc-Regular"),
        ("zh-Hant", 400, "NotoSansCJKtc-Regular"),
    ] {
        let Some(face) = installed(name) else { continue };
        let style = style.with_language(language).with_weight(weight);
        let picture = drawn(HAN, style);
        assert!(!pictures.contains(&picture), "{language} at {weight} looks like another");
        // The other systems come with fonts of their own for these languages.
        if cfg!(target_os = "linux") {
            assert_eq!(picture, drawn(HAN, style.with_font(&face)), "{name}");
        }
        pictures.push(picture);
    }
}
