use std::fmt;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use crate::{Error, SAMPLE_RATE, Sample};

pub(crate) const SAMPLE_RATES: RangeInclusive<u32> = 1_000..=384_000;

/// A group of voices with one volume and one clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bus {
    /// The game's effects, which follow game time. A tick's sounds go here unless they name a bus.
    Effects,
    /// Music, which follows game time too.
    Music,
    /// Sounds that follow real time, and so play during a pause. An update's sounds go here unless they
    /// name a bus.
    Menu,
}

impl Bus {
    pub(crate) const COUNT: usize = 3;

    pub(crate) fn follows_game(self) -> bool {
        self != Self::Menu
    }
}

/// A piece of sound, and how to play it. Clones share the samples, so they are cheap.
///
/// A volume, pitch or pan that is out of range is clamped, and one that is NaN is ignored.
///
/// ```
/// use evenstep_audio::{Bus, Sound};
///
/// let square = (0..480).map(|i| if i < 240 { 0.5 } else { -0.5 });
/// let hum = Sound::from_mono("hum", 48_000, square)?.with_looping().with_bus(Bus::Music);
/// let higher = hum.with_pitch(1.5).with_volume(0.3);
/// # Ok::<(), evenstep_audio::Error>(())
/// ```
#[derive(Clone)]
pub struct Sound {
    pub(crate) clip: Arc<Clip>,
    pub(crate) volume: f32,
    pub(crate) pitch: f32,
    pub(crate) pan: f32,
    pub(crate) is_looping: bool,
    pub(crate) bus: Option<Bus>,
    pub(crate) fade_in: Duration,
}

/// The part of a sound that never changes.
pub(crate) struct Clip {
    pub(crate) name: String,
    pub(crate) rate: u32,
    /// In samples, and at least 1.
    pub(crate) length: u64,
    pub(crate) data: Data,
}

pub(crate) enum Data {
    Samples(Vec<Sample>),
    /// Opens a stream, which is told whether to loop. A program that reads no file thus links no decoder.
    #[cfg_attr(not(feature = "files"), expect(dead_code, reason = "only files are streamed"))]
    Streamed(Box<OpenStream>),
}

type OpenStream = dyn Fn(bool) -> Box<dyn Stream> + Send + Sync + UnwindSafe + RefUnwindSafe;

/// Samples that are made as they are played.
pub(crate) trait Stream: Send {
    /// The sample before `index`, that one, and the next two. In a loop, indices go on past the end.
    fn around(&mut self, index: u64) -> [Sample; 4];

    /// The damage that it has met, if any. It is silent from there on.
    fn take_error(&mut self) -> Option<String>;
}

impl Sound {
    /// The highest volume. At 1 a sound plays as it is.
    pub const MAX_VOLUME: f32 = 8.0;
    /// The highest pitch, four octaves up. The lowest is as far down.
    pub const MAX_PITCH: f32 = 16.0;

    /// A sound of these samples, `rate` of them a second. The name shows in errors and tests.
    ///
    /// # Errors
    /// If there is no sample, one is not finite, or the rate is not from 1,000 to 384,000.
    pub fn from_stereo(
        name: &str,
        rate: u32,
        samples: impl IntoIterator<Item = [f32; 2]>,
    ) -> Result<Self, Error> {
        let samples: Vec<_> = samples.into_iter().collect();
        if let Some(index) = samples.iter().position(|it| !it.iter().all(|x| x.is_finite())) {
            return Err(Error::sound(name, format_args!("sample {index} is not a finite number")));
        }
        Self::new(name, rate, samples.len() as u64, Data::Samples(samples))
    }

    /// The same for one channel.
    ///
    /// # Errors
    /// As [`from_stereo`](Self::from_stereo).
    pub fn from_mono(
        name: &str,
        rate: u32,
        samples: impl IntoIterator<Item = f32>,
    ) -> Result<Self, Error> {
        Self::from_stereo(name, rate, samples.into_iter().map(|sample| [sample; 2]))
    }

    pub(crate) fn new(name: &str, rate: u32, length: u64, data: Data) -> Result<Self, Error> {
        if !SAMPLE_RATES.contains(&rate) {
            let (min, max) = SAMPLE_RATES.into_inner();
            let cause = format!("its sample rate is {rate}, and must be from {min} to {max}");
            return Err(Error::sound(name, cause));
        }
        if length == 0 {
            return Err(Error::sound(name, "it has no samples"));
        }
        Ok(Self {
            clip: Arc::new(Clip { name: name.to_owned(), rate, length, data }),
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            is_looping: false,
            bus: None,
            fade_in: Duration::ZERO,
        })
    }

    /// The same sound with its samples multiplied by this, from 0 to [`MAX_VOLUME`](Self::MAX_VOLUME).
    #[must_use]
    pub fn with_volume(&self, volume: f32) -> Self {
        Self { volume: valid_volume(volume).unwrap_or(self.volume), ..self.clone() }
    }

    /// The same sound, this many times as fast: 2 is an octave up.
    #[must_use]
    pub fn with_pitch(&self, pitch: f32) -> Self {
        let pitch = clamped(pitch, 1.0 / Self::MAX_PITCH, Self::MAX_PITCH);
        Self { pitch: pitch.unwrap_or(self.pitch), ..self.clone() }
    }

    /// The same sound, placed from -1 (left) to 1 (right). The other side gets quieter.
    #[must_use]
    pub fn with_pan(&self, pan: f32) -> Self {
        Self { pan: clamped(pan, -1.0, 1.0).unwrap_or(self.pan), ..self.clone() }
    }

    /// The same sound, on this bus.
    #[must_use]
    pub fn with_bus(&self, bus: Bus) -> Self {
        Self { bus: Some(bus), ..self.clone() }
    }

    /// The same sound, rising from silence over this time.
    #[must_use]
    pub fn with_fade_in(&self, fade_in: Duration) -> Self {
        Self { fade_in, ..self.clone() }
    }

    /// The same sound, repeated with no gap until it is stopped.
    #[must_use]
    pub fn with_looping(&self) -> Self {
        Self { is_looping: true, ..self.clone() }
    }

    /// The name that it was given, or its file's path.
    pub fn name(&self) -> &str {
        &self.clip.name
    }

    /// How long it plays once, at pitch 1.
    pub fn duration(&self) -> Duration {
        Duration::from_secs_f64(self.clip.length as f64 / f64::from(self.clip.rate))
    }

    /// See [`with_volume`](Self::with_volume).
    pub fn volume(&self) -> f32 {
        self.volume
    }

    /// See [`with_pitch`](Self::with_pitch).
    pub fn pitch(&self) -> f32 {
        self.pitch
    }

    /// See [`with_pan`](Self::with_pan).
    pub fn pan(&self) -> f32 {
        self.pan
    }

    /// See [`with_looping`](Self::with_looping).
    pub fn is_looping(&self) -> bool {
        self.is_looping
    }

    /// Whether it is decoded as it plays, as a file of over ten seconds is.
    pub fn is_streamed(&self) -> bool {
        !matches!(self.clip.data, Data::Samples(_))
    }

    /// How many of its own samples pass in one of ours.
    pub(crate) fn step(&self) -> f64 {
        f64::from(self.pitch) * f64::from(self.clip.rate) / f64::from(SAMPLE_RATE)
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sound")
            .field("name", &self.name())
            .field("duration", &self.duration())
            .field("volume", &self.volume)
            .field("pitch", &self.pitch)
            .field("pan", &self.pan)
            .field("is_looping", &self.is_looping)
            .finish_non_exhaustive()
    }
}

pub(crate) fn valid_volume(volume: f32) -> Option<f32> {
    clamped(volume, 0.0, Sound::MAX_VOLUME)
}

/// `None` for NaN.
pub(crate) fn clamped(value: f32, min: f32, max: f32) -> Option<f32> {
    (!value.is_nan()).then(|| value.clamp(min, max))
}
