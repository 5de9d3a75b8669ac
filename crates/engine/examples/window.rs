//! The window's part of an options menu: an icon, the scale and fullscreen.

use evenstep::prelude::*;

const ICON: &str = "\
    ....####
    ....####
    ..####..
    ..####..
    ####....
    ####....";

struct Menu;

impl Game for Menu {
    fn tick(&mut self, tick: &mut Tick) {
        for (key, scale) in
            [Key::Digit1, Key::Digit2, Key::Digit3, Key::Digit4].into_iter().zip(1..)
        {
            if tick.input().pressed(key) {
                tick.control().set_window_scale(scale);
            }
        }
        if tick.input().pressed(Key::KeyF) {
            tick.control().toggle_fullscreen();
        }
    }

    // The game keeps neither setting, so this is right whoever changed the window.
    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        let scale = frame.window_scale();
        let fullscreen = if frame.is_fullscreen() { "on" } else { "off" };
        let menu = format_args!("1 to 4: scale, {scale}x\nF: fullscreen, {fullscreen}");
        canvas.clear(Color::hex(0x0a0a1a));
        canvas.text(menu, vec2(20.0, 20.0), TextStyle::new(16.0, Color::WHITE));
    }
}

fn main() -> ExitCode {
    let color = |c| if c == '#' { Color::hex(0xf0a500) } else { Color::TRANSPARENT };
    let icon = Image::from_text(ICON, color).expect("the icon is small");
    App::new("Window", 320, 180).with_icon(&icon).with_standard_keys().main(|_| Menu)
}
