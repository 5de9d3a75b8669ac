//! A game for the browser tests. It logs what its ticks see, and is green but for a red 20x20 square
//! in the bottom right corner of its 200x100 scene.
//!
//! T changes the title, F fills the screen, C hides the cursor, Q stops it through a handle, R tries
//! `run` and `run_with`, and X panics. With the flag `labels`, it logs those of two keys as it draws.

use evenstep::game_loop::Handle;
use evenstep::prelude::*;
use evenstep::tracing::info;

const LOUD: Flag<bool> = Flag::switch("loud", "Logs every tick");
const LABELS: Flag<bool> = Flag::switch("labels", "Logs the labels of KeyP and KeyE");

struct BrowserProbe {
    handle: Handle,
    loud: bool,
    labels: bool,
}

impl Game for BrowserProbe {
    fn tick(&mut self, tick: &mut Tick) {
        if self.loud {
            info!("tick {}", tick.number());
        }
        log(tick.input());
        for key in tick.input().pressed_keys().collect::<Vec<_>>() {
            match key {
                Key::KeyT => tick.control().set_title("<Renamed>"),
                Key::KeyF => tick.control().set_fullscreen(true),
                Key::KeyC => tick.control().set_cursor_visible(false),
                Key::KeyQ => self.handle.stop().expect("the loop is running"),
                Key::KeyR => run_another(),
                Key::KeyX => panic!("asked to panic"),
                _ => {}
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        if self.labels {
            info!("labels {} {}.", frame.key_label(Key::KeyP), frame.key_label(Key::KeyE));
        }
        canvas.clear(Color::hex(0x00c000));
        canvas.rect(Rect::new(180.0, 80.0, 20.0, 20.0), Color::hex(0xff0000));
    }
}

fn log(input: &Input) {
    input.pressed_keys().for_each(|key| info!("pressed {key}"));
    Key::ALL.iter().filter(|&&key| input.released(key)).for_each(|key| info!("released {key}"));
    input.text().chars().for_each(|typed| info!("typed {typed}"));
    for button in [MouseButton::Left, MouseButton::Right, MouseButton::Middle] {
        if let Some(at) = input.mouse_position().filter(|_| input.button_pressed(button)) {
            info!("{button:?} at {at:.0}");
        }
    }
    if input.wheel() != Vec2::ZERO {
        info!("wheel {}", input.wheel());
    }
    for touch in input.touches().iter().filter(|touch| touch.released()) {
        info!("finger from {:.0} to {:.0}", touch.pressed_at(), touch.position());
    }
}

fn run_another() {
    let app = || App::new("Inner", 1, 1).with_headless_fallback();
    let build = |_: &Setup| BrowserProbe { handle: Handle::new(), loud: false, labels: false };
    let headless = Options::new().with_headless().with_ticks(7);
    info!("run: {:?}", app().run(build).map_err(|error| error.kind()).err());
    info!("run_with: {:?}", app().run_with(headless, build).map(|report| report.ticks));
}

fn main() -> ExitCode {
    let app = App::new("Probe", 200, 100).with_window_scale(2).with_flag(LOUD).with_flag(LABELS);
    let handle = app.handle();
    app.main(|setup| BrowserProbe { handle, loud: setup.get(&LOUD), labels: setup.get(&LABELS) })
}
