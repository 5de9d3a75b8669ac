//! A game that clicks on the left on each beat, and prints the Unix time of each such tick. On the right
//! is a steady tone of 500 Hz. With `--stall`, a tick in every 90 takes that many milliseconds.

use std::f32::consts::TAU;
use std::thread;
use std::time::UNIX_EPOCH;

use evenstep::audio::{self, Bus, SAMPLE_RATE, Sound};
use evenstep::prelude::*;

const STALL: Flag<u64> = Flag::within("stall", 0, 0..=10_000, "Milliseconds");
const BEAT: Flag<u64> = Flag::within("beat", 15, 1..=60, "Ticks from one click to the next");
const CLICKS: Flag<u64> = Flag::new("clicks", u64::MAX, "How many there are");

struct Metronome {
    click: Sound,
    tone: Sound,
    stall: Duration,
    beat: u64,
    clicks: u64,
}

impl Metronome {
    fn new(setup: &Setup) -> Result<Self, audio::Error> {
        let tone = (0..96_u8).map(|index| 0.5 * (f32::from(index) / 96.0 * TAU).sin());
        Ok(Self {
            click: Sound::from_mono("click", SAMPLE_RATE, [0.5; 48])?.with_pan(-1.0),
            tone: Sound::from_mono("tone", SAMPLE_RATE, tone)?
                .with_pan(1.0)
                .with_bus(Bus::Music)
                .with_looping(),
            stall: Duration::from_millis(setup.get(&STALL)),
            beat: setup.get(&BEAT),
            clicks: setup.get(&CLICKS),
        })
    }
}

impl Game for Metronome {
    fn tick(&mut self, tick: &mut Tick) {
        if tick.number() == 0 {
            tick.audio().play(&self.tone);
        } else if tick.number().is_multiple_of(self.beat)
            && tick.number() / self.beat <= self.clicks
        {
            tick.audio().play(&self.click);
            println!("click {}", UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64());
        } else if tick.number() % 90 == 80 {
            thread::sleep(self.stall);
        }
    }
}

fn main() -> ExitCode {
    App::new("Metronome", 64, 64)
        .with_window_scale(1)
        .with_standard_keys()
        .with_flag(STALL)
        .with_flag(BEAT)
        .with_flag(CLICKS)
        .main(Metronome::new)
}
