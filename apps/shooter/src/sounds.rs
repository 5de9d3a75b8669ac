//! The effects and the music, which are made as the game starts.

use evenstep::audio::{Bus, Sound};

use crate::Result;
use crate::synth::Wave::{self, Noise, Pulse, Triangle};
use crate::synth::{Note, RATE, Track, hertz};

/// Something in a flight that is heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cue {
    Shot,
    EnemyShot,
    Hit,
    Explosion,
    Gem,
    Charged,
    Hurt,
    Wreck,
}

/// A sixteenth note at 150 beats a minute: six ticks.
const STEP: f32 = 0.1;
/// For each bar, the bass's key and the chord: A minor, F, C and G, and then A minor, F, D minor and E.
const BARS: [(u8, [u8; 3]); 8] = [
    (45, [57, 60, 64]),
    (41, [57, 60, 65]),
    (48, [55, 60, 64]),
    (43, [55, 59, 62]),
    (45, [57, 60, 64]),
    (41, [57, 60, 65]),
    (38, [57, 62, 65]),
    (40, [56, 59, 64]),
];
/// In eighth notes. A 0 lets the last one ring on.
const TUNE: [[u8; 8]; 8] = [
    [76, 0, 0, 72, 76, 0, 81, 0],
    [77, 0, 0, 76, 72, 0, 0, 0],
    [76, 0, 0, 72, 76, 0, 79, 0],
    [74, 0, 0, 0, 71, 72, 74, 0],
    [76, 0, 0, 72, 76, 0, 81, 83],
    [84, 0, 0, 81, 77, 0, 0, 0],
    [81, 0, 77, 0, 74, 0, 77, 0],
    [76, 0, 0, 0, 80, 0, 83, 0],
];

pub(crate) struct Sounds {
    /// In the order of [`Cue`].
    cues: [Sound; 8],
    pub(crate) pause: Sound,
    pub(crate) theme: Sound,
}

impl Sounds {
    pub(crate) fn new() -> Result<Self> {
        let chime = |key, seconds| note(Pulse(0.5), [hertz(key); 2], seconds, 0.3);
        let boom = |seconds, volume| {
            [
                note(Noise, [5000.0, 150.0], seconds, volume),
                note(Triangle, [160.0, 35.0], seconds, volume),
            ]
        };
        Ok(Self {
            cues: [
                effect("shot", 0.0, &[note(Pulse(0.25), [1400.0, 350.0], 0.11, 0.2)])?,
                effect("enemy shot", 0.0, &[note(Triangle, [220.0, 620.0], 0.18, 0.25)])?,
                effect("hit", 0.0, &[note(Noise, [7000.0, 2500.0], 0.06, 0.2)])?,
                effect("explosion", 0.0, &boom(0.4, 0.28))?,
                effect("gem", 0.06, &[chime(88, 0.08), chime(93, 0.25)])?,
                effect("charged", 0.06, &[81, 84, 88, 93, 96].map(|key| chime(key, 0.18)))?,
                effect(
                    "hurt",
                    0.02,
                    &[boom(0.5, 0.35)[0], note(Pulse(0.5), [440.0, 70.0], 0.45, 0.45)],
                )?,
                effect("wreck", 0.0, &boom(1.6, 0.42))?,
            ],
            pause: effect("pause", 0.07, &[chime(76, 0.1), chime(69, 0.14)])?,
            theme: Sound::from_mono("theme", RATE, theme().0)?.with_bus(Bus::Music).with_looping(),
        })
    }

    pub(crate) fn of(&self, cue: Cue) -> &Sound {
        &self.cues[cue as usize]
    }
}

fn note(wave: Wave, hertz: [f32; 2], seconds: f32, volume: f32) -> Note {
    Note { wave, hertz, seconds, volume }
}

/// These notes, `gap` seconds apart.
fn effect(name: &str, gap: f32, notes: &[Note]) -> Result<Sound> {
    let timed = || notes.iter().enumerate().map(|(index, &note)| (index as f32 * gap, note));
    let mut track = Track::silent(timed().map(|(at, note)| at + note.seconds).fold(0.0, f32::max));
    timed().for_each(|(at, note)| track.add(at, note));
    Ok(Sound::from_mono(name, RATE, track.0)?)
}

fn theme() -> Track {
    let mut track = Track::silent(BARS.len() as f32 * 16.0 * STEP);
    let steady = |wave, key, steps: f32, volume| note(wave, [hertz(key); 2], steps * STEP, volume);
    for (bar, ((bass, chord), tune)) in BARS.into_iter().zip(TUNE).enumerate() {
        for step in 0..16 {
            let at = (16 * bar + step) as f32 * STEP;
            track.add(at, steady(Pulse(0.125), chord[step % 3], 1.5, 0.06));
            if step % 2 == 1 {
                continue;
            }
            track.add(at, steady(Triangle, bass + if step % 4 == 0 { 0 } else { 12 }, 2.5, 0.16));
            let drum = match step % 8 {
                0 => note(Triangle, [170.0, 40.0], 0.14, 0.22),
                4 => note(Noise, [6000.0, 3000.0], 0.13, 0.1),
                _ => note(Noise, [11_000.0; 2], 0.03, 0.05),
            };
            track.add(at, drum);
            if let [key @ 1..=127, after @ ..] = &tune[step / 2..] {
                let eighths = 1 + after.iter().take_while(|&&key| key == 0).count();
                let lead = steady(Pulse(0.5), *key, 2.6 * eighths as f32, 0.11);
                track.add(at, lead);
                track.add(at + 3.0 * STEP, Note { volume: 0.03, ..lead });
            }
        }
    }
    track
}
