//! A frame loop that draws into its own pixels, and shows them in a true-colour terminal.

use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;

use evenstep_render::{Canvas, Color, Stroke, Target, Vec2, Viewport};

const COLUMNS: u32 = 64;
/// A character shows two pixels, one above the other.
const ROWS: u32 = 18;

fn main() -> Result<(), Box<dyn Error>> {
    let viewport = Viewport::new(320, 180)?.with_physical_size(COLUMNS, 2 * ROWS)?;
    let mut canvas = Canvas::default();
    let mut pixels = vec![0; (COLUMNS * 2 * ROWS) as usize];
    for frame in 0..90 {
        canvas.begin(viewport);
        draw(&mut canvas, frame as f32 / 30.0);
        canvas.render(Target::argb(&mut pixels))?;
        show(&pixels, frame > 0)?;
        std::thread::sleep(Duration::from_secs(1) / 30);
    }
    Ok(())
}

fn draw(canvas: &mut Canvas, seconds: f32) {
    canvas.clear(Color::hex(0x0a0a1a));
    canvas.translate(canvas.bounds().center());
    canvas.circle(Vec2::ZERO, 26.0, Color::hex(0xf0a500));
    canvas.stroke_circle(Vec2::ZERO, 68.0, Stroke::new(2.0, Color::hex(0x533483)));
    canvas.circle(68.0 * Vec2::from_angle(2.0 * seconds), 12.0, Color::hex(0x4a90d9));
}

fn show(pixels: &[u32], over_the_last: bool) -> io::Result<()> {
    let mut screen = io::stdout().lock();
    if over_the_last {
        write!(screen, "\x1b[{ROWS}A")?;
    }
    for rows in pixels.chunks(2 * COLUMNS as usize) {
        let (upper, lower) = rows.split_at(COLUMNS as usize);
        for (upper, lower) in upper.iter().zip(lower) {
            for (layer, pixel) in [(38, upper), (48, lower)] {
                let [_, red, green, blue] = pixel.to_be_bytes();
                write!(screen, "\x1b[{layer};2;{red};{green};{blue}m")?;
            }
            write!(screen, "▀")?;
        }
        writeln!(screen, "\x1b[0m")?;
    }
    Ok(())
}
