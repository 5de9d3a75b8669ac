//! Sounds that start on their tick's own sample, mixed to a device or to a file.
//!
//! ```text
//! ticks, updates ─▶ Audio ─▶ Soundtrack ─▶ Batch ─┬▶ Speaker     the system's device
//!                   play,    what should   a      ├▶ WavWriter   a file, offline
//!                   stop...  be sounding   frame's└▶ Mixer       a device of your own
//!                                          cues
//! ```
//!
//! A [`Soundtrack`] is plain data, and the game cannot read it. So sound never changes a tick, and it
//! can be skipped, saved and restored along with the game.
//!
//! ```
//! use std::time::Duration;
//! use evenstep_audio::{Mixer, Playback, Sound, Soundtrack};
//!
//! let click = Sound::from_mono("click", 48_000, [0.5])?;
//! let (mut soundtrack, tick) = (Soundtrack::new(), Duration::from_millis(10));
//!
//! // Two ticks in one frame sound a tick apart.
//! soundtrack.tick(tick).play(&click);
//! soundtrack.tick(tick).play(&click);
//! let mut mixer = Mixer::new();
//! mixer.receive(soundtrack.end_frame(2 * tick, Playback::default()));
//!
//! let mut out = [[0.0; 2]; 1000];
//! mixer.mix(&mut out);
//! let onsets: Vec<_> = (0..1000).filter(|&i| out[i][0] > 0.0).collect();
//! assert_eq!(onsets[1] - onsets[0], 480);
//! # Ok::<(), evenstep_audio::Error>(())
//! ```
//!
//! | Word | Means |
//! |---|---|
//! | Sample | One instant of sound, for the left and the right channel: `[f32; 2]`, from -1 to 1 |
//! | Voice | One playing of a sound |
//! | Bus | A group of voices with one volume and one clock |
//! | Cue | A change to what is sounding, and the time at which it is due |
//! | Playhead | The game time that is being mixed |
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `files` | yes | `Sound::load`, `Sound::decode` and `WavWriter` |
//! | `speaker` | yes | `Speaker`. It needs no system library to build |

mod audio;
mod batch;
#[cfg(feature = "files")]
mod decoder;
mod error;
mod mixer;
mod ramp;
mod renderer;
mod sound;
mod soundtrack;
#[cfg(feature = "speaker")]
mod speaker;
mod voice;
#[cfg(feature = "files")]
mod wav;

use std::time::Duration;

pub use audio::Audio;
pub use batch::{Batch, Playback};
pub use error::Error;
pub use mixer::Mixer;
pub use sound::{Bus, Sound};
pub use soundtrack::{Soundtrack, SoundtrackState, StartedSound};
#[cfg(feature = "speaker")]
pub use speaker::Speaker;
pub use voice::Voice;
#[cfg(feature = "files")]
pub use wav::WavWriter;

/// The samples a second at which all is mixed.
pub const SAMPLE_RATE: u32 = 48_000;

type Sample = [f32; 2];
const SILENCE: Sample = [0.0; 2];

/// The nearest whole number of samples. Every time in this crate is such a count.
const fn samples(time: Duration) -> u64 {
    let rate = SAMPLE_RATE as u64;
    let fraction = (time.subsec_nanos() as u64 * rate + 500_000_000) / 1_000_000_000;
    // 2^40 seconds are as good as for ever, and sums of such counts cannot overflow.
    let seconds = if time.as_secs() < 1 << 40 { time.as_secs() } else { 1 << 40 };
    seconds * rate + fraction
}

/// The same for milliseconds, as a float for the playhead's arithmetic.
const fn millis(count: u64) -> f64 {
    samples(Duration::from_millis(count)) as f64
}

#[cfg(all(doctest, feature = "files", feature = "speaker"))]
#[doc = include_str!("../README.md")]
struct Readme;
