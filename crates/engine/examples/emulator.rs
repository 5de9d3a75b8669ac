//! The shell of an emulator: a 160x144 pixel buffer, refreshed at exactly 4194304/70224 Hz and
//! scaled by whole multiples. The machine in it is a stand-in with one scrolling background and one
//! sound channel.
//!
//! The arrows scroll and hum, Tab fast-forwards while it is held, P pauses, and F6 then steps one frame.

use evenstep::prelude::*;
use evenstep::render;

const WIDTH: u32 = 160;
const HEIGHT: u32 = 144;
const CLOCK_HZ: u64 = 4_194_304;
const CYCLES_PER_LINE: u64 = 456;
/// The last ten are the vertical blank.
const LINES_PER_FRAME: u32 = 154;
const CYCLES_PER_FRAME: u64 = CYCLES_PER_LINE * LINES_PER_FRAME as u64;
const SAMPLE_RATE: u32 = 32_768;
const FAST_FORWARD: u32 = 8;
const SHADES: [Color; 4] =
    [Color::hex(0xe0f8d0), Color::hex(0x88c070), Color::hex(0x346856), Color::hex(0x081820)];

/// The emulated hardware. It knows nothing of the engine.
struct Machine {
    cycles: u64,
    scroll: [u8; 2],
    /// A shade for each pixel, row after row.
    video: Vec<u8>,
    /// The samples of the last frame.
    audio: Vec<[f32; 2]>,
}

impl Machine {
    fn run_frame(&mut self, pad: [i8; 2]) {
        self.scroll = [0, 1].map(|axis| self.scroll[axis].wrapping_add_signed(pad[axis]));
        self.hum(pad);
        for line in 0..LINES_PER_FRAME {
            if line < HEIGHT {
                self.scan(line);
            }
            self.cycles += CYCLES_PER_LINE;
        }
    }

    /// A square wave, whose pitch tells the direction. A frame has 548 or 549 samples.
    fn hum(&mut self, pad: [i8; 2]) {
        let sample = |cycles| cycles * u64::from(SAMPLE_RATE) / CLOCK_HZ;
        let half_period = (60 + 12 * pad[1] - 4 * pad[0]) as u64;
        let volume = if pad == [0; 2] { 0.0 } else { 0.05 };
        let level = |index: u64| [[volume, -volume][(index / half_period % 2) as usize]; 2];
        self.audio.clear();
        self.audio.extend((sample(self.cycles)..sample(self.cycles + CYCLES_PER_FRAME)).map(level));
    }

    /// One line of diamonds, bent by a ripple that rolls up the screen.
    fn scan(&mut self, line: u32) {
        let phase = (self.cycles / CYCLES_PER_FRAME + u64::from(line)) % 64;
        let ripple = phase.abs_diff(32) as u32 / 4;
        let [left, top] = self.scroll.map(u32::from);
        let from_middle = |coordinate: u32| (coordinate % 32).abs_diff(16);
        for x in 0..WIDTH {
            let distance = from_middle(left + x + ripple) + from_middle(top + line);
            self.video[(line * WIDTH + x) as usize] = (distance / 6).min(3) as u8;
        }
    }
}

struct Emulator {
    machine: Machine,
    screen: Image,
}

impl Emulator {
    fn new(_: &Setup) -> Result<Self, render::Error> {
        let video = vec![0; (WIDTH * HEIGHT) as usize];
        let machine = Machine { cycles: 0, scroll: [0; 2], video, audio: Vec::new() };
        Ok(Self { machine, screen: Image::new(WIDTH, HEIGHT)? })
    }
}

impl Game for Emulator {
    /// A tick is one frame of the machine, whatever the display's rate.
    fn tick(&mut self, tick: &mut Tick) {
        let across = tick.input().axis(Key::ArrowLeft, Key::ArrowRight);
        let down = tick.input().axis(Key::ArrowUp, Key::ArrowDown);
        self.machine.run_frame([across as i8, down as i8]);
        tick.audio().queue_samples(SAMPLE_RATE, &self.machine.audio);
    }

    fn update(&mut self, update: &mut Update) {
        // Only on the key's edges, so that F7 and F8 can set other speeds.
        let input = update.input();
        if input.pressed(Key::Tab) || input.released(Key::Tab) {
            update.control().set_speed(if input.held(Key::Tab) { FAST_FORWARD } else { 1 });
        }
        // Here and not in `tick`, so that frames which fast-forward skips are never coloured.
        let video = &self.machine.video;
        self.screen.fill_with(|x, y| SHADES[usize::from(video[(y * WIDTH + x) as usize])]);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.image(&self.screen, Vec2::ZERO);
        if frame.is_paused() {
            canvas.rect(Rect::new(0.0, 0.0, WIDTH as f32, 12.0), SHADES[3]);
            let label = format_args!("Frame {}, F6 steps", frame.ticks());
            canvas.text(label, vec2(3.0, 1.0), TextStyle::new(8.0, SHADES[0]));
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add((self.machine.cycles, self.machine.scroll)).add_bytes(&self.machine.video);
    }

    fn report(&self, fields: &mut Fields) {
        fields.set("cycles", self.machine.cycles);
    }
}

fn app() -> App {
    App::new("Emulator", WIDTH, HEIGHT)
        .with_tick_rate((CLOCK_HZ, CYCLES_PER_FRAME))
        .with_fit(Fit::PixelArt)
        .with_standard_keys()
        .with_pause_overlay(None)
        .with_headless_fallback()
}

fn main() -> ExitCode {
    app().main(Emulator::new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_1024th_frame_ends_on_its_nanosecond() {
        // 1,024 x 70,224 / 4,194,304 is 17.14453125 s exactly.
        let mut run = app().test(Emulator::new).unwrap();
        for _ in 0..170 {
            run.run_frame_of(Duration::from_millis(100));
        }
        assert_eq!(run.run_frame_of(Duration::from_nanos(144_531_249)).report().ticks, 1023);
        assert_eq!(run.run_frame_of(Duration::from_nanos(1)).report().ticks, 1024);
        assert_eq!(run.game().machine.cycles, 1024 * 70_224);
    }

    #[test]
    fn a_window_shows_whole_multiples_of_each_pixel_between_bars() {
        let mut run = app().test(Emulator::new).unwrap();
        let window = run.run_ticks(3).screenshot_at(500, 450).unwrap();
        let screen = &run.game().screen;
        let expected = Image::from_fn(500, 450, |x, y| {
            screen.pixel(x.wrapping_sub(10) / 3, y.wrapping_sub(9) / 3).unwrap_or(Color::BLACK)
        });
        assert_eq!(window, expected.unwrap());
        assert_ne!(screen.pixel(0, 0), screen.pixel(12, 12));
    }

    #[test]
    fn fast_forward_runs_the_same_frames_sooner_while_tab_is_held() {
        let mut fast = app().test(Emulator::new).unwrap();
        // A speed takes effect in the frame after the key. So far: 1 + 15 x 8 frames' worth.
        assert_eq!(fast.press(Key::Tab).run_frames(16).report().ticks, 120);
        assert_eq!(fast.release(Key::Tab).run_frames(11).report().ticks, 138);

        let mut plain = app().test(Emulator::new).unwrap();
        assert_eq!(plain.run_ticks(138).report().checksum, fast.report().checksum);
    }

    #[test]
    fn a_step_while_paused_runs_and_shows_exactly_one_frame() {
        let mut run = app().test(Emulator::new).unwrap();
        let ticks = run.run_frames(5).tap(Key::KeyP).run_frames(5).report().ticks;
        let frozen = run.game().screen.clone();
        assert_eq!(run.tap(Key::F6).run_frames(5).report().ticks, ticks + 1);
        assert_ne!(run.game().screen, frozen);
        assert_eq!(run.screenshot().pixel(80, 72), run.game().screen.pixel(80, 72));
    }
}
