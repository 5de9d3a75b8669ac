//! Samples that the game makes as it goes.

use std::collections::VecDeque;
use std::mem;

use super::{Motion, approach, interpolate};
use crate::{SAMPLE_RATE, Sample};

/// The seconds that should be left when a tick's samples come. They make up for counts that vary.
const RESERVE: f64 = 0.002;
/// Seconds that are left beyond this are dropped, so that the sound keeps up with the game.
const MAX_BACKLOG: f64 = 0.05;
/// The most seconds that are queued at all.
const MAX_QUEUE: f64 = 10.0;
const TRIM: f64 = 0.005;
/// How many samples the spline takes.
const SPAN: usize = 4;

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
    /// Whether the queue does not go on from `last`, and what is left of the last such jump. That is added
    /// to the samples and dies away, so a splice does not click.
    is_spliced: bool,
    jump: Sample,
}

impl RawStream {
    pub(super) fn push(&mut self, rate: u32, samples: Vec<Sample>) {
        let Some(&first) = samples.first() else { return };
        let rate = f64::from(rate);
        let reserve = (RESERVE * rate).max(8.0);
        // More samples of the same tick say nothing about the reserve.
        let is_new_tick = mem::take(&mut self.since_push) > 0;
        let has_run_dry = self.queue.len() < SPAN;
        if has_run_dry {
            self.queue.clear();
            self.queue.resize(reserve as usize + 1, first);
            self.fraction = 0.0;
            self.is_spliced = true;
        } else if is_new_tick && self.queue.len() as f64 > MAX_BACKLOG * rate {
            self.queue.drain(..self.queue.len() - reserve as usize);
            self.is_spliced = true;
        }
        if is_new_tick || has_run_dry {
            let trim = match self.queue.len() as f64 / reserve {
                ..0.5 => -TRIM,
                ..2.0 => 0.0,
                _ => TRIM,
            };
            self.step = (1.0 + trim) * rate / f64::from(SAMPLE_RATE);
        }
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
            let is_playing = self.queue.len() >= SPAN && !motion.is_held;
            if is_playing {
                self.advance(motion.speed);
            } else if self.gain == 0.0 {
                return;
            }
            self.gain = approach(self.gain, if is_playing { motion.gain(index) } else { 0.0 });
            out[0] += self.last[0] * self.gain;
            out[1] += self.last[1] * self.gain;
        }
    }

    fn advance(&mut self, speed: f64) {
        let sample = interpolate([0, 1, 2, 3].map(|i| self.queue[i]), self.fraction as f32);
        if mem::take(&mut self.is_spliced) && self.gain > 0.0 {
            self.jump = [self.last[0] - sample[0], self.last[1] - sample[1]];
        }
        self.jump = self.jump.map(|jump| approach(jump, 0.0));
        self.last = [sample[0] + self.jump[0], sample[1] + self.jump[1]];
        self.fraction += self.step * speed;
        self.queue.drain(..(self.fraction as usize).min(self.queue.len()));
        self.fraction = self.fraction.fract();
    }
}
