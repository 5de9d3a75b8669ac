//! Samples that the game makes as it goes.

use std::collections::VecDeque;

use super::{Motion, approach, interpolate};
use crate::{SAMPLE_RATE, SILENCE, Sample};

/// The seconds that should be left when a tick's samples come. They make up for counts that vary.
const RESERVE: f64 = 0.002;
/// Seconds that are left beyond this are dropped, so that the sound keeps up with the game.
const MAX_BACKLOG: f64 = 0.05;
/// The most seconds that are queued at all.
const MAX_QUEUE: f64 = 10.0;
const TRIM: f64 = 0.005;

#[derive(Default)]
pub(super) struct RawStream {
    /// The second is the one that is playing.
    queue: VecDeque<Sample>,
    fraction: f64,
    /// Its samples in each of ours, at speed 1.
    step: f64,
    /// Our samples since the last push.
    since_push: usize,
    gain: f32,
    /// It is held and faded out if the queue runs dry.
    last: Sample,
}

impl RawStream {
    pub(super) fn push(&mut self, rate: u32, samples: Vec<Sample>) {
        let rate = f64::from(rate);
        let reserve = (RESERVE * rate).max(8.0);
        if self.queue.len() < 4 && self.gain == 0.0 {
            self.queue.clear();
            self.queue.resize(reserve as usize + 1, SILENCE);
            self.fraction = 0.0;
        } else if self.since_push > 0 && self.queue.len() as f64 > MAX_BACKLOG * rate {
            self.queue.drain(..self.queue.len() - reserve as usize);
        }
        // More samples of the same tick say nothing about the reserve.
        if self.since_push > 0 || self.step == 0.0 {
            let trim = match self.queue.len() as f64 / reserve {
                ..0.5 => -TRIM,
                ..2.0 => 0.0,
                _ => TRIM,
            };
            self.step = (1.0 + trim) * rate / f64::from(SAMPLE_RATE);
        }
        self.since_push = 0;
        let room = ((MAX_QUEUE * rate) as usize).saturating_sub(self.queue.len());
        self.queue.extend(samples.into_iter().take(room));
    }

    pub(super) fn clear(&mut self) {
        self.queue.clear();
    }

    /// Adds it to `out`.
    pub(super) fn render(&mut self, out: &mut [Sample], motion: Motion) {
        self.since_push = self.since_push.saturating_add(out.len());
        for (index, out) in out.iter_mut().enumerate() {
            let is_playing = self.queue.len() >= 4 && !motion.is_held;
            if is_playing {
                self.last = interpolate([0, 1, 2, 3].map(|i| self.queue[i]), self.fraction as f32);
                self.fraction += self.step * motion.speed;
                self.queue.drain(..(self.fraction as usize).min(self.queue.len()));
                self.fraction = self.fraction.fract();
            } else if self.gain == 0.0 {
                return;
            }
            let goal = if is_playing { motion.gain(index) } else { 0.0 };
            // During silence the gain can jump with no click.
            self.gain = if self.last == SILENCE { goal } else { approach(self.gain, goal) };
            out[0] += self.last[0] * self.gain;
            out[1] += self.last[1] * self.gain;
        }
    }
}
