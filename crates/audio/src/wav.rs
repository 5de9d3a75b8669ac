//! Mixing offline, in step with the pictures.
//!
//! Each frame says which game time it shows, and when. The playhead runs at the nominal speed up to that
//! time, so where no time is lost or paused, nothing depends on the frames' lengths.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Seek, Write};
use std::time::Duration;

use hound::{SampleFormat, WavSpec};

use crate::batch::Cue;
use crate::renderer::{IN_STEP, MAX_TRIM, Renderer};
use crate::{Batch, SAMPLE_RATE, SILENCE, millis, samples};

const BLOCK: usize = 1024;
/// A greater error is not trimmed away: the sound waits, or skips.
const MAX_ERROR: f64 = millis(30);
/// A WAV file counts its bytes in 32 bits.
const MAX_SAMPLES: u64 = samples(Duration::from_secs(6 * 3600));

/// Mixes a soundtrack into a WAV file of up to six hours: 16 bits, two channels, at [`SAMPLE_RATE`].
///
/// At normal speed, a tick's sounds start at the sample of its game time; but where ticks are over 50 ms
/// apart, with the first picture that shows the tick. The same ticks give the same
/// bytes at any frame rate, as long as no frame loses time, pauses or changes the speed.
pub struct WavWriter<W: Write + Seek> {
    file: hound::WavWriter<W>,
    renderer: Renderer,
    /// The cues that were due at once, each with its place in the file.
    menu_cues: VecDeque<(u64, Cue)>,
    written: u64,
    limit: u64,
    elapsed: Duration,
    horizon: u64,
    last_tick_end: f64,
    /// How long after its place in the file a frame shows a game time. It is about a tick.
    lag: Option<f64>,
    /// Whether game time has stood still since the playhead last moved.
    has_paused: bool,
}

impl<W: Write + Seek> WavWriter<W> {
    /// Starts a file. `destination` should be buffered.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn new(destination: W) -> io::Result<Self> {
        let spec = WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        Ok(Self {
            file: hound::WavWriter::new(destination, spec).map_err(io_error)?,
            renderer: Renderer::new(),
            menu_cues: VecDeque::new(),
            written: 0,
            limit: u64::MAX,
            elapsed: Duration::ZERO,
            horizon: 0,
            last_tick_end: 0.0,
            lag: None,
            has_paused: false,
        })
    }

    /// Leaves out all that comes after this time.
    #[must_use]
    pub fn with_limit(self, length: Duration) -> Self {
        Self { limit: samples(length), ..self }
    }

    /// Adds a frame.
    ///
    /// # Errors
    /// If the file cannot be written or is full, or a streamed sound is damaged.
    pub fn add(&mut self, mut batch: Batch) -> io::Result<()> {
        // A video shows a frame from the time at which it began.
        let start = samples(self.elapsed);
        self.elapsed = self.elapsed.saturating_add(batch.length);
        for cue in batch.cues.drain(..) {
            match cue.due {
                Some(_) => self.renderer.receive(cue),
                None => self.menu_cues.push_back((start, cue)),
            }
        }
        let has_ticks = batch.horizon > self.horizon;
        self.horizon = batch.horizon;
        self.last_tick_end = batch.last_tick_end();
        let moves = has_ticks
            || (batch.is_running && self.lag.is_some() && batch.shown > self.renderer.playhead);
        if moves {
            self.renderer.set_speed(batch.speed);
            // A frame that ends in a pause does not tell when its ticks were due.
            if batch.is_running || self.has_paused {
                self.follow(&batch)?;
            }
        }
        if batch.is_running {
            self.play_to(batch.shown)?;
        } else {
            self.play_to(self.last_tick_end.max(if has_ticks { 0.0 } else { batch.shown }))?;
            self.has_paused |= !batch.length.is_zero();
        }
        Ok(())
    }

    /// Completes a file that is as long as its frames were.
    ///
    /// # Errors
    /// As [`add`](Self::add).
    pub fn finish(mut self) -> io::Result<()> {
        self.play_to(self.last_tick_end)?;
        let rest = samples(self.elapsed).saturating_sub(self.written);
        // Up to the lag, it is the start of a tick that had not run yet.
        self.write(rest, rest as f64 > self.lag.unwrap_or(0.0) + IN_STEP)?;
        self.file.finalize().map_err(io_error)
    }

    /// Completes a file that ends with the last tick. Its length then does not depend on the frame rate.
    ///
    /// # Errors
    /// As [`add`](Self::add).
    pub fn finish_at_last_tick(mut self) -> io::Result<()> {
        self.play_to(self.last_tick_end)?;
        self.file.finalize().map_err(io_error)
    }

    /// Waits, skips or trims the speed, so that the playhead reaches what the frame shows on time.
    fn follow(&mut self, batch: &Batch) -> io::Result<()> {
        let to_play = (batch.shown - self.renderer.playhead) / batch.speed;
        let lag =
            self.elapsed.as_secs_f64() * f64::from(SAMPLE_RATE) - to_play - self.written as f64;
        let usual_lag = batch.lead();
        // A run may start at any point in a tick, and the file then starts with its first.
        let starts_at_once = !self.has_paused && lag <= 2.0 * usual_lag + IN_STEP;
        let early = lag - *self.lag.get_or_insert(if starts_at_once { lag } else { usual_lag });
        if early > MAX_ERROR || (early > 0.0 && (self.has_paused || self.written == 0)) {
            self.write(early.round() as u64, true)?;
        } else if early < -MAX_ERROR {
            self.renderer.seek(self.renderer.playhead - (early * batch.speed).round());
        } else if early.abs() > IN_STEP {
            self.renderer.set_speed(batch.speed * (1.0 - MAX_TRIM.copysign(early)));
        }
        self.has_paused = false;
        Ok(())
    }

    fn play_to(&mut self, time: f64) -> io::Result<()> {
        self.write(self.renderer.samples_until(time) as u64, false)
    }

    fn write(&mut self, count: u64, is_held: bool) -> io::Result<()> {
        let end = self.written.saturating_add(count).min(self.limit);
        if end > MAX_SAMPLES {
            return Err(io::Error::other("a WAV file holds at most six hours"));
        }
        let mut block = [SILENCE; BLOCK];
        while self.written < end {
            while let Some((_, cue)) = self.menu_cues.pop_front_if(|(at, _)| *at <= self.written) {
                self.renderer.receive(cue);
            }
            let next = self.menu_cues.front().map_or(end, |&(at, _)| at.min(end));
            let block = &mut block[..(next - self.written).min(BLOCK as u64) as usize];
            self.renderer.render(block, is_held);
            let mut writer = self.file.get_i16_writer(2 * block.len() as u32);
            block
                .as_flattened()
                .iter()
                .for_each(|x| writer.write_sample((x * 32768.0).round() as i16));
            writer.flush().map_err(io_error)?;
            self.written += block.len() as u64;
        }
        self.renderer.error.take().map_or(Ok(()), |error| Err(io::Error::other(error)))
    }
}

fn io_error(error: hound::Error) -> io::Error {
    match error {
        hound::Error::IoError(error) => error,
        other => io::Error::other(other),
    }
}

impl<W: Write + Seek> fmt::Debug for WavWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WavWriter").field("written", &self.written).finish_non_exhaustive()
    }
}
