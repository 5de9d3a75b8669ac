//! Text: layout, fallback and the cache.

use evenstep_render::{
    Align, Canvas, Color, Font, Image, Rect, TextStyle, Vec2, VerticalAlign, vec2,
};
use proptest::prelude::*;

use crate::support::*;

const STYLE: TextStyle = TextStyle::new(20.0, RED);

/// A character that no font has.
const UNASSIGNED: char = '\u{10ffff}';

/// The bounding box of what was drawn.
fn drawn_bounds(image: &Image) -> Rect {
    let drawn = || red_pixels(image).filter(|&(_, red)| red > 0.2).map(|(pixel, _)| pixel);
    Rect::from_corners(
        drawn().reduce(Vec2::min).unwrap() - 0.5,
        drawn().reduce(Vec2::max).unwrap() + 0.5,
    )
}

fn text_picture(text: &str, prepare: impl FnOnce(&mut Canvas)) -> Image {
    picture(130, 30, |canvas| {
        prepare(canvas);
        canvas.text(text, Vec2::ZERO, STYLE);
    })
}

fn without_system_fonts(_canvas: &mut Canvas) {
    #[cfg(feature = "system-fonts")]
    _canvas.set_system_fonts(false);
}

#[test]
fn text_is_measured_by_its_longest_line() {
    let mut canvas = Canvas::default();
    let letter = canvas.measure_text('M', STYLE);
    assert!(letter.abs_diff_eq(vec2(12.04, 25.0), 0.01), "{letter}");
    assert_eq!(canvas.measure_text("ab\r\nabcd\n", STYLE), letter * vec2(4.0, 3.0));
    assert_eq!(canvas.measure_text("\t\u{200d}", STYLE), letter * vec2(4.0, 1.0));
    assert_eq!(canvas.measure_text(42, STYLE.with_line_height(2.0)), vec2(2.0 * letter.x, 40.0));
}

#[test]
fn text_is_aligned_on_its_position() {
    let at = vec2(60.0, 60.0);
    let placed =
        |style| drawn_bounds(&picture(120, 120, |canvas| canvas.text("HHH\nH", at, style)));
    let top_left = placed(STYLE);
    assert!(Rect::new(60.0, 60.0, 36.2, 50.0).inset(0.5).contains(top_left.min()), "{top_left:?}");
    assert!(placed(STYLE.centered()).center().abs_diff_eq(at, 1.0));
    let far_corner = STYLE.with_align(Align::Right).with_vertical_align(VerticalAlign::Bottom);
    assert_eq!(placed(far_corner), top_left.translate(vec2(-36.0, -50.0)));
    assert_eq!(placed(STYLE.with_vertical_align(VerticalAlign::Baseline)).bottom(), 85.0);
}

#[test]
fn cached_glyphs_look_like_their_outlines() {
    let style = STYLE.with_vertical_align(VerticalAlign::Baseline);
    let draw = |angle| {
        picture(130, 60, |canvas| {
            canvas.rotate(angle);
            canvas.text("Quick 0&g", vec2(3.3, 45.0), style);
        })
    };
    let (cached, outlined) = (draw(0.0), draw(1e-6));
    assert!((total_red(&cached) / total_red(&outlined) - 1.0).abs() < 0.03);
    assert!(max_difference(&cached, &outlined) < 85);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn glyphs_blend_and_clip(backdrop in backdrop(), color in color(), at in point(), size in 6.0f32..60.0) {
        let style = TextStyle::new(size, RED).centered();
        let mask = picture(WIDTH, HEIGHT, |canvas| canvas.text("W@g", at, style));
        let image = backdrop.draw(|canvas| canvas.text("W@g", at, style.with_color(color).with_blend(backdrop.blend)));
        let coverage = |pixel: Vec2| f32::from(red_at(&mask, pixel.x as u32, pixel.y as u32)) / 255.0;
        // Where two glyphs share a pixel, it is blended twice.
        let error = backdrop.error(&image, |pixel| Some(exact_pixel(color, coverage(pixel))));
        prop_assert!(error <= 12.0, "off by {error}");
    }
}

#[test]
fn a_missing_character_is_a_box() {
    let missing = text_picture("FPS 已暂停", without_system_fonts);
    assert_eq!(
        missing,
        text_picture(&format!("FPS {}", UNASSIGNED.to_string().repeat(3)), without_system_fonts)
    );
    assert!(total_red(&missing) > total_red(&text_picture("FPS", |_| {})) + 60.0);
}

#[cfg(feature = "system-fonts")]
#[test]
fn chinese_comes_from_the_system_if_it_has_a_font() {
    use skrifa::{FontRef, MetadataProvider};

    let mut installed = fontdb::Database::new();
    installed.load_system_fonts();
    let has_chinese = |bytes: &[u8], index| {
        FontRef::from_index(bytes, index).is_ok_and(|font| font.charmap().map('暂').is_some())
    };
    let available =
        installed.faces().any(|face| installed.with_face_data(face.id, has_chinese) == Some(true));
    let (image, boxes) =
        (text_picture("FPS 已暂停", |_| {}), text_picture("FPS 已暂停", without_system_fonts));
    assert_eq!(image != boxes, available);
    let latin = |image| red_pixels(image).filter(|(pixel, _)| pixel.x < 45.0).collect::<Vec<_>>();
    assert_eq!(latin(&image), latin(&boxes));
    assert_eq!(text_picture("已", |_| {}) != text_picture("暂", |_| {}), available);
}

#[test]
fn the_users_fonts_are_used_and_fallen_back_on() {
    let emoji = Font::from_bytes(epaint_default_fonts::NOTO_EMOJI_REGULAR).unwrap();
    let by_fallback = text_picture("A🚀", |canvas| canvas.add_fallback_font(emoji.clone()));
    assert_ne!(by_fallback, text_picture("A🚀", without_system_fonts));

    let on_baseline = |style: TextStyle<'_>| {
        picture(60, 30, |canvas| {
            canvas.add_fallback_font(emoji.clone());
            canvas.text("A🚀", vec2(0.0, 22.0), style.with_vertical_align(VerticalAlign::Baseline));
        })
    };
    assert_eq!(on_baseline(STYLE.with_font(&emoji)), on_baseline(STYLE));
    let proportional = Font::from_bytes(epaint_default_fonts::UBUNTU_LIGHT).unwrap();
    let width = |text| Canvas::default().measure_text(text, STYLE.with_font(&proportional)).x;
    assert!(width("W") > 2.0 * width("i"));
}

#[test]
fn a_damaged_font_is_refused_or_drawn_without_panic() {
    let whole = epaint_default_fonts::UBUNTU_LIGHT;
    assert!(
        Font::from_bytes(b"<html>".as_slice()).unwrap_err().to_string().contains("not TrueType")
    );
    assert!(Font::from_bytes(&whole[..2000]).unwrap_err().to_string().contains("cut off"));
    assert!(Font::load("no/such.ttf").unwrap_err().to_string().starts_with("no/such.ttf: "));
    let mut drawn = 0;
    for step in (7..400).step_by(13) {
        let mut bytes = whole.to_vec();
        bytes.iter_mut().skip(400).step_by(step).for_each(|byte| *byte ^= 0x5a);
        let Ok(font) = Font::from_bytes(bytes) else { continue };
        let image = picture(90, 30, |canvas| {
            without_system_fonts(canvas);
            canvas.text("Agé&8", Vec2::ZERO, STYLE.with_font(&font));
        });
        drawn += usize::from(total_red(&image) > 0.0);
    }
    assert!(drawn > 0);
}

#[test]
fn the_cache_stays_bounded_when_the_size_changes_every_frame() {
    let mut canvas = Canvas::new(300, 300).unwrap();
    let frame = |canvas: &mut Canvas, size: f32| {
        canvas.begin(canvas.viewport());
        canvas.clear(Color::BLACK);
        canvas.text("|█", Vec2::ZERO, STYLE.with_size(size));
    };
    frame(&mut canvas, 20.0);
    let before = canvas.to_image();
    // Kept for ever, these glyphs would take about 30 MB.
    let allocated = allocation_counter::measure(|| {
        (0..850).for_each(|step| frame(&mut canvas, 150.0 + step as f32 / 8.0))
    });
    assert!(allocated.bytes_current < 17 << 20, "{} bytes", allocated.bytes_current);
    frame(&mut canvas, 20.0);
    assert_eq!(canvas.to_image(), before);
}

#[test]
fn formatting_characters_do_not_show() {
    let marked = "\u{2068}Bob\u{2069} co\u{ad}o\u{2060}p\u{202c}\u{e0100}";
    assert_eq!(
        text_picture(marked, without_system_fonts),
        text_picture("Bob coop", without_system_fonts)
    );
}
