//! A game that prints what its ticks see, and whose picture is easy to check: a green 200x100
//! scene with a red 20x20 square in its bottom right corner, white all over while Space is held.
//!
//! T changes the title, C hides the cursor, and X panics. F changes the fullscreen setting that every
//! tick states, and G toggles the window's. 3 and 9 ask for that scale, and drawing prints how the
//! window is when that changes. The variable `PROBE` may be `never-pauses` or `needs-focus`.

use std::cell::Cell;
use std::env;

use evenstep::prelude::*;

#[derive(Default)]
struct WindowProbe {
    lit: bool,
    fullscreen: bool,
    presses: u32,
    printed_window: Cell<(u32, bool)>,
}

impl Game for WindowProbe {
    fn tick(&mut self, tick: &mut Tick) {
        let input = tick.input();
        if tick.number().is_multiple_of(30) {
            println!("heartbeat");
        }
        input.pressed_keys().for_each(|key| println!("pressed {key}."));
        Key::ALL.iter().filter(|&&key| input.released(key)).for_each(|k| println!("released {k}."));
        input.text().chars().for_each(|typed| println!("typed {typed}."));
        for button in
            [MouseButton::Left, MouseButton::Right, MouseButton::Middle, MouseButton::Back]
        {
            if let Some(at) = input.mouse_position().filter(|_| input.button_pressed(button)) {
                println!("{button:?} at {:.0} {:.0}.", at.x, at.y);
            }
        }
        if input.wheel() != Vec2::ZERO {
            println!("wheel {}", input.wheel().clamp(Vec2::NEG_ONE, Vec2::ONE));
        }

        self.presses += input.pressed_keys().count() as u32;
        self.lit = input.held(Key::Space);
        self.fullscreen ^= input.pressed(Key::KeyF);
        tick.control().set_fullscreen(self.fullscreen);
        if input.pressed(Key::KeyG) {
            tick.control().toggle_fullscreen();
        }
        for (key, scale) in [(Key::Digit3, 3), (Key::Digit9, 9)] {
            if input.pressed(key) {
                tick.control().set_window_scale(scale);
            }
        }
        if input.pressed(Key::KeyT) {
            tick.control().set_title(&format!("Renamed\0{}", "long ".repeat(2000)));
        }
        if input.pressed(Key::KeyC) {
            tick.control().set_cursor_visible(false);
        }
        assert!(!input.pressed(Key::KeyX), "asked to panic");
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        let (scale, fullscreen) = (frame.window_scale(), frame.is_fullscreen());
        if self.printed_window.replace((scale, fullscreen)) != (scale, fullscreen) {
            println!("window: {scale}x, fullscreen {fullscreen}");
        }
        canvas.clear(if self.lit { Color::WHITE } else { Color::hex(0x00c000) });
        canvas.rect(Rect::new(180.0, 80.0, 20.0, 20.0), Color::hex(0xff0000));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.presses);
    }
}

fn main() -> ExitCode {
    let mode = env::var("PROBE").unwrap_or_default();
    let colors = [Color::hex(0x102030), Color::TRANSPARENT];
    let icon = Image::from_fn(2, 1, |x, _| colors[x as usize]).unwrap();
    let app = App::new("Probe", 200, 100)
        .with_window_scale(1)
        .with_icon(&icon)
        .with_standard_keys()
        .with_pause_when_hidden(mode != "never-pauses")
        .with_pause_when_unfocused(mode == "needs-focus");
    app.main(|_| WindowProbe::default())
}
