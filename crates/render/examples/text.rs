//! Wrapped text, a bitmap font and several scripts, written to a PNG.
//!
//! ```text
//! cargo run -p evenstep-render --example text --features shaping -- text.png
//! ```
//!
//! The last lines need installed fonts, and Arabic and Hebrew need the feature.

use evenstep_render::{Align, Canvas, Color, Error, Font, FontSheet, Image, Rect, TextStyle, vec2};

const BODY: TextStyle = TextStyle::new(16.0, Color::hex(0xe0e0e0)).with_wrap_width(184.0);
const PANEL: Color = Color::hex(0x20203a);

/// Cells of 5x5 for `GAMEOVR!`.
const SHEET: &str = "\
.###..##..#...####...##..#...####..#....
#....#..#.##.###....#..#.#...##..#.#....
#.##.####.#.#.###...#..#.#...####..#....
#..#.#..#.#...##....#..#..#.#.#.#.......
.###.#..#.#...####...##....#..#..#.#....";

fn main() -> Result<(), Error> {
    let path = std::env::args_os().nth(1).unwrap_or_else(|| "text.png".into());
    let mut canvas = Canvas::new(640, 360)?;
    canvas.clear(Color::hex(0x0a0a1a));

    let font = bitmap_font()?;
    let title = TextStyle::new(30.0, Color::hex(0xffc040)).with_font(&font).centered();
    canvas.text("GAME OVER!", vec2(320.0, 36.0), title);

    let speech = "The well-worn path leads north, past the mill. Take this lantern.";
    for (left, align, x) in
        [(10.0, Align::Left, 8.0), (220.0, Align::Center, 100.0), (430.0, Align::Right, 192.0)]
    {
        // Measuring needs no canvas, so a tick could do it too.
        let height = BODY.measure(speech).y + 16.0;
        canvas.rounded_rect(Rect::new(left, 72.0, 200.0, height), 6.0, PANEL);
        canvas.text(speech, vec2(left + x, 80.0), BODY.with_align(align));
    }

    let japanese = "古い道は「水車小屋」を過ぎて、北へ続く。この灯りを持っていけ。";
    canvas.text(japanese, vec2(18.0, 200.0), BODY.with_language("ja"));
    canvas.text("骨直 ja", vec2(228.0, 200.0), BODY.with_size(32.0).with_language("ja"));
    canvas.text("骨直 zh", vec2(228.0, 240.0), BODY.with_size(32.0).with_language("zh"));
    canvas.text("骨直 700", vec2(228.0, 280.0), BODY.with_size(32.0).with_weight(700));
    let right_to_left = "الطريق القديم يتجه شمالاً (12 km) بعد الطاحونة.\nקח את הפנס הזה.";
    canvas.text(right_to_left, vec2(622.0, 200.0), BODY.with_align(Align::Right));

    canvas.to_image().save_png(&path)?;
    println!("wrote {}", path.display());
    Ok(())
}

fn bitmap_font() -> Result<Font, Error> {
    let ink = |cell| if cell == '#' { Color::WHITE } else { Color::TRANSPARENT };
    let image = Image::from_text(SHEET, ink)?;
    Font::from_sheet(FontSheet::new(&image, 5, 5, "GAMEOVR!").with_proportional_widths(1))
}
