//! Sounds to test with, a game loop, and ways to read the result.

use std::io::Cursor;
use std::time::Duration;

use evenstep_audio::{Audio, Batch, Playback, SAMPLE_RATE, Sound, Soundtrack, WavWriter};
use evenstep_loop::{Loop, State};
use evenstep_time::{Rate, Timestamp};

pub(crate) type Sample = [f32; 2];

/// The samples in a tick, and in a second.
pub(crate) const TICK: usize = 800;
pub(crate) const SECOND: usize = SAMPLE_RATE as usize;

pub(crate) fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

pub(crate) fn click() -> Sound {
    Sound::from_mono("click", SAMPLE_RATE, [0.5]).unwrap()
}

/// A constant, which shows the gain.
pub(crate) fn level() -> Sound {
    Sound::from_mono("level", SAMPLE_RATE, [0.5; 100]).unwrap().with_looping()
}

/// A circle a second: the angle of a sample tells the place in the sound.
pub(crate) fn circle() -> Sound {
    let turn = |i| (f64::from(i) / 48_000.0 * std::f64::consts::TAU).sin_cos();
    let samples = (0..48_000).map(turn).map(|(sin, cos)| [0.5 * cos as f32, 0.5 * sin as f32]);
    Sound::from_stereo("circle", SAMPLE_RATE, samples).unwrap().with_looping()
}

/// How many samples `sample` of the circle is ahead of the place `expected`.
pub(crate) fn lead([x, y]: Sample, expected: f64) -> f64 {
    let place = f64::from(y).atan2(f64::from(x)) / std::f64::consts::TAU * 48_000.0;
    (place - expected + 24_000.0).rem_euclid(48_000.0) - 24_000.0
}

/// Where the left channel rises from near silence.
pub(crate) fn onsets(samples: &[Sample]) -> Vec<usize> {
    let is_loud = |index: usize| samples[index][0] > 0.2;
    (0..samples.len()).filter(|&i| is_loud(i) && (i == 0 || !is_loud(i - 1))).collect()
}

/// The greatest change from one sample to the next.
pub(crate) fn steepest(samples: &[Sample]) -> f32 {
    let changes = samples.windows(2).flat_map(|it| [it[1][0] - it[0][0], it[1][1] - it[0][1]]);
    changes.fold(0.0, |most, change| most.max(change.abs()))
}

/// A loop at 60 Hz, with its soundtrack.
pub(crate) struct Game {
    pub(crate) game_loop: Loop,
    pub(crate) soundtrack: Soundtrack,
    pub(crate) now: Duration,
}

impl Game {
    pub(crate) fn new() -> Self {
        let mut game_loop = Loop::builder().build().unwrap();
        game_loop.start().unwrap();
        game_loop.begin_frame(Timestamp::exact(Duration::ZERO));
        Self { game_loop, soundtrack: Soundtrack::new(), now: Duration::ZERO }
    }

    /// Runs the frame that ends at `now`.
    pub(crate) fn frame(&mut self, now: Duration, tick: &mut impl FnMut(u64, &mut Audio)) -> Batch {
        let length = now - std::mem::replace(&mut self.now, now);
        self.game_loop.begin_frame(Timestamp::exact(now));
        while let Some(step) = self.game_loop.next_tick(now) {
            tick(step.number(), &mut self.soundtrack.tick(step.span()));
        }
        self.game_loop.end_frame();
        let playback = Playback::default()
            .with_speed(self.game_loop.speed().as_f64())
            .with_alpha(self.game_loop.moment().alpha())
            .with_paused(self.game_loop.state() == State::Paused);
        self.soundtrack.end_frame(length, playback)
    }
}

/// Mixes a run offline. `before` is called before each frame, with its number.
pub(crate) fn mix_with(
    fps: u32,
    seconds: u32,
    mut before: impl FnMut(u64, &mut Game),
    mut tick: impl FnMut(u64, &mut Audio),
) -> Vec<Sample> {
    let (mut game, mut bytes) = (Game::new(), Cursor::new(Vec::new()));
    let mut wav = WavWriter::new(&mut bytes).unwrap();
    for frame in 0..u64::from(fps * seconds) {
        before(frame, &mut game);
        wav.add(game.frame(Rate::try_from(fps).unwrap().time_of(frame + 1), &mut tick)).unwrap();
    }
    wav.finish().unwrap();
    let file = hound::WavReader::new(bytes.get_ref().as_slice()).unwrap();
    let values: Vec<_> =
        file.into_samples::<i16>().map(|x| f32::from(x.unwrap()) / 32768.0).collect();
    values.as_chunks().0.to_vec()
}

pub(crate) fn mix(seconds: u32, tick: impl FnMut(u64, &mut Audio)) -> Vec<Sample> {
    mix_with(60, seconds, |_, _| {}, tick)
}

/// A game that plays this in its first tick.
pub(crate) fn once(sound: Sound) -> impl FnMut(u64, &mut Audio) {
    move |tick, audio| {
        if tick == 0 {
            audio.play(&sound);
        }
    }
}

/// A game that clicks every so many ticks.
pub(crate) fn beat(interval: u64) -> impl FnMut(u64, &mut Audio) {
    move |tick, audio| {
        if tick % interval == 0 {
            audio.play(&click());
        }
    }
}
