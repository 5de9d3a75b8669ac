//! Wrapping, and measuring with no canvas.

use std::fmt;

use evenstep_render::{Align, Canvas, Font, TextStyle, Vec2, VerticalAlign, vec2};
use proptest::prelude::*;

use crate::support::*;
use crate::test_fonts::*;

const STYLE: TextStyle = TextStyle::new(10.0, RED);

/// Wraps to a number of characters of the built-in font. A box is as wide as any of them.
fn wrapped(text: &str, columns: usize) -> Vec<&str> {
    STYLE.with_wrap_width(STYLE.measure("M".repeat(columns)).x).wrap(text).collect()
}

fn ubuntu() -> Font {
    Font::from_bytes(epaint_default_fonts::UBUNTU_LIGHT).unwrap()
}

#[test]
fn lines_break_at_spaces_and_after_hyphens() {
    assert_eq!(wrapped("one two   three four", 7), ["one two", "three", "four"]);
    assert_eq!(wrapped("a well-worn path", 8), ["a well-", "worn", "path"]);
    assert_eq!(wrapped("hit -15 or -x", 5), ["hit", "-15", "or -x"]);
    assert_eq!(wrapped("at 10\u{a0}km/h", 7), ["at", "10\u{a0}km/h"]);
    assert_eq!(wrapped("ab\u{200b}cde", 4), ["ab\u{200b}", "cde"]);
    assert_eq!(wrapped("  in\r\n\nend  \nover      ", 6), ["  in", "", "end  ", "over"]);
    assert_eq!(wrapped("", 6), [""]);
    assert_eq!(wrapped("  abcde fg", 6), ["  abcd", "e fg"]);
}

#[test]
fn a_word_that_is_too_wide_is_broken_between_clusters() {
    assert_eq!(wrapped("a bcdefghij k", 4), ["a", "bcde", "fghi", "j k"]);
    assert_eq!(wrapped("x\u{301}y\u{301}\u{302}z", 1), ["x\u{301}", "y\u{301}\u{302}", "z"]);
}

#[test]
fn japanese_breaks_between_characters_but_not_at_punctuation() {
    let font = pixel_font();
    let style = STYLE.with_font(&font).with_wrap_width(30.0);
    assert!(style.wrap("日本語日本").eq(["日本語", "日本"]));
    assert!(style.wrap("日本語。日").eq(["日本", "語。日"]));
    assert!(style.wrap("日本「語」").eq(["日本", "「語」"]));
    assert!(style.wrap("日本HHHH").eq(["日本", "HHHH"]));
}

#[test]
fn any_width_wraps_and_nan_is_skipped() {
    let font = ubuntu();
    for style in [STYLE, STYLE.with_font(&font)] {
        for width in [f32::NEG_INFINITY, -1.0, 0.0, 1e-30] {
            assert!(style.with_wrap_width(width).wrap("ab c").eq(["a", "b", "c"]), "at {width}");
        }
        for width in [f32::MAX, f32::INFINITY, f32::NAN] {
            assert!(style.with_wrap_width(width).wrap("ab c").eq(["ab c"]), "at {width}");
        }
        for size in [0.0, -1.0, f32::NAN] {
            assert_eq!(style.with_size(size).with_wrap_width(0.0).measure("ab"), Vec2::ZERO);
        }
        let mut canvas = Canvas::new(9, 9).unwrap();
        canvas.text("ab", Vec2::ZERO, style.with_wrap_width(f32::NAN));
        assert_eq!(canvas.skipped(), 1);
    }
}

#[test]
fn very_long_text_wraps() {
    // Work that grew with the square of the length would not end.
    const LENGTH: usize = 200_000;
    let font = pixel_font();
    for style in [STYLE, STYLE.with_font(&font)] {
        let lines = |text: String| style.with_wrap_width(0.0).wrap(&text).len();
        assert_eq!(lines("H".repeat(LENGTH)), LENGTH);
        assert_eq!(lines("א ".repeat(LENGTH / 4)), LENGTH / 4);
        assert_eq!(lines(format!("H{}H", " ".repeat(LENGTH))), 2);
    }
}

#[test]
fn measuring_uses_installed_fonts_only_if_the_style_asks() {
    assert_eq!(STYLE.measure("已暂停"), STYLE.measure("box"));
    let font = Font::built_in().with_fallback(&pixel_font());
    assert_eq!(STYLE.with_font(&font).measure("日本").x, 20.0);
    #[cfg(feature = "system-fonts")]
    for enabled in [false, true] {
        let style = STYLE.with_system_fonts(enabled);
        let mut canvas = Canvas::default();
        canvas.set_system_fonts(enabled);
        let expected = canvas.measure_text("已暂停", STYLE);
        canvas.set_system_fonts(!enabled);
        assert_eq!(canvas.measure_text("已暂停", style), expected);
        assert_eq!(style.measure("已暂停"), expected);
    }
}

#[test]
fn text_can_be_measured_while_other_text_is_formatted() {
    let height = fmt::from_fn(|f| write!(f, "{}", STYLE.measure("ab").y));
    assert_eq!(STYLE.measure(height), STYLE.measure("12.5"));
}

#[test]
fn wrapped_text_allocates_nothing_once_warm() {
    let font = ubuntu();
    let mut canvas = Canvas::new(100, 100).unwrap();
    let mut frame = || {
        canvas.begin(canvas.viewport());
        for style in [STYLE, STYLE.with_font(&font)] {
            let style = style.with_wrap_width(60.0).centered();
            canvas.text("To the lighthouse,\nand back again", style.measure("to here"), style);
        }
    };
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn what_is_drawn_is_the_lines_that_wrap_gives(
        text in "[AVTofi.é日  \n-]{0,40}",
        width in 0.0f32..90.0,
        is_proportional: bool,
        align in prop::sample::select(&[Align::Left, Align::Center, Align::Right]),
    ) {
        let font = if is_proportional { ubuntu() } else { Font::built_in() };
        let font = font.with_fallback(&pixel_font());
        let unwrapped = STYLE.with_font(&font).with_align(align);
        let unwrapped = unwrapped.with_vertical_align(VerticalAlign::Middle);
        let style = unwrapped.with_wrap_width(width);
        let lines: Vec<_> = style.wrap(&text).collect();
        for line in &lines {
            // A ligature is not divided.
            let is_one_glyph = line.chars().count() == 1 || ["ff", "fi", "ffi"].contains(line);
            prop_assert!(is_one_glyph || unwrapped.measure(line).x <= width + 0.01, "{line:?}");
        }
        prop_assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));

        let joined = lines.join("\n");
        prop_assert_eq!(style.measure(&text), unwrapped.measure(&joined));
        prop_assert_eq!(style.measure(&text), Canvas::default().measure_text(&text, style));
        let drawn = |text, style| picture(180, 200, |canvas| canvas.text(text, vec2(90.0, 100.0), style));
        prop_assert_eq!(drawn(&text, style), drawn(&joined, unwrapped));

        let fitted = unwrapped.with_wrap_width(unwrapped.measure(&text).x);
        prop_assert!(fitted.wrap(&text).eq(text.split('\n')));
    }

    #[test]
    fn no_character_is_lost(
        text in "([\\PC\t\r\u{85}\u{200b}-\u{200f}\u{2028}-\u{202e}\u{2066}-\u{2069}]|[אבHo(1 \u{301}\u{200d}\u{202b}\r]){0,40}",
        width in 0.0f32..60.0,
    ) {
        let font = pixel_font();
        let style = STYLE.with_font(&font).with_wrap_width(width);
        let kept = |text: &str| text.replace(char::is_whitespace, "");
        prop_assert_eq!(kept(&style.wrap(&text).collect::<String>()), kept(&text));
    }
}
