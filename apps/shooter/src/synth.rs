//! A small synthesizer, in the manner of an old console's.

use evenstep::prelude::*;

pub(crate) const RATE: u32 = 24_000;

#[derive(Clone, Copy)]
pub(crate) enum Wave {
    /// High for this share of each cycle.
    Pulse(f32),
    Triangle,
    /// A new random level in each cycle.
    Noise,
}

/// A sound that slides from one frequency to another as it dies away.
#[derive(Clone, Copy)]
pub(crate) struct Note {
    pub(crate) wave: Wave,
    pub(crate) hertz: [f32; 2],
    pub(crate) seconds: f32,
    pub(crate) volume: f32,
}

/// The frequency of a MIDI key, by multiplying, since `powf` differs between platforms.
pub(crate) fn hertz(key: u8) -> f32 {
    (0..key).fold(8.175_799, |hertz, _| hertz * 1.059_463_1)
}

/// Samples that notes are added to. What runs past the end comes in at the start, so a loop has no seam.
pub(crate) struct Track(pub(crate) Vec<f32>);

impl Track {
    pub(crate) fn silent(seconds: f32) -> Self {
        Self(vec![0.0; count(seconds)])
    }

    pub(crate) fn add(&mut self, at: f32, Note { wave, hertz: [from, to], seconds, volume }: Note) {
        let (start, length, total) = (count(at), count(seconds), self.0.len());
        let (mut rng, mut phase, mut noise, mut smooth) = (Rng::new(start as u64), 1.0, 0.0, 0.0);
        for index in 0..length {
            let left = 1.0 - index as f32 / length as f32;
            if phase >= 1.0 {
                phase -= 1.0;
                noise = rng.range(-1.0..1.0);
            }
            let level = match wave {
                Wave::Pulse(duty) => f32::from(u8::from(phase < duty)) - duty,
                Wave::Triangle => 1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs(),
                Wave::Noise => noise,
            };
            phase += (to + (from - to) * left * left) / RATE as f32;
            // A low-pass filter takes the harshness off the edges.
            smooth += 0.6 * (level - smooth);
            self.0[(start + index) % total] += smooth * volume * left * left;
        }
    }
}

fn count(seconds: f32) -> usize {
    (seconds * RATE as f32).round() as usize
}
