//! A voice as it is being mixed.

use std::sync::Arc;

use super::reader::Reader;
use super::{IN_STEP, MAX_TRIM, Motion, approach, interpolate};
use crate::voice::VoiceState;
use crate::{Error, SILENCE, Sample, Voice, millis};

/// A voice that is further than this from its place jumps there. Trimming would take over 20 s.
const MAX_DRIFT: f64 = millis(60);

pub(super) struct Channel {
    /// `None` once no cue can reach it.
    pub(super) id: Option<Voice>,
    pub(super) voice: VoiceState,
    reader: Reader,
    /// Its own clock, which runs on evenly when the playhead jumps.
    time: f64,
    /// In its own samples.
    position: f64,
    /// Its bus's clock less the playhead, if it follows game time.
    offset: Option<f64>,
    /// A factor on its speed, which brings it back to its place.
    trim: f64,
    /// `None` until its first sample, which has its full gain so that the attack stays sharp.
    gain: Option<Sample>,
    /// Where it was when its bus was held. It plays on a little to fade out.
    held_at: Option<f64>,
    is_released: bool,
}

impl Channel {
    /// `time` is that of its bus at the playhead `due`.
    pub(super) fn new(voice: VoiceState, time: u64, due: Option<u64>) -> Self {
        let offset = Self::offset(&voice, time, due);
        Self::at(voice, time as f64, offset)
    }

    fn at(voice: VoiceState, time: f64, offset: Option<f64>) -> Self {
        let position = voice.position(time).max(0.0);
        Self {
            id: Some(voice.id),
            reader: Reader::new(&voice.sound),
            voice,
            time,
            position,
            offset,
            trim: 1.0,
            gain: (position > 0.0).then_some(SILENCE),
            held_at: None,
            is_released: false,
        }
    }

    fn offset(voice: &VoiceState, time: u64, due: Option<u64>) -> Option<f64> {
        due.filter(|_| voice.bus.follows_game()).map(|due| time as f64 - due as f64)
    }

    pub(super) fn change(&mut self, voice: VoiceState, time: u64, due: Option<u64>) {
        self.offset = Self::offset(&voice, time, due);
        self.time = time as f64;
        self.voice = voice;
        if self.is_stopped() {
            self.release();
        }
    }

    /// Fades it out for good.
    pub(super) fn release(&mut self) {
        self.id = None;
        self.is_released = true;
    }

    /// Gives up its name. It plays to its end, unless it has none.
    pub(super) fn disown(&mut self) {
        self.id = None;
        self.is_released |= self.voice.sound.is_looping;
    }

    pub(super) fn is_playing(&self, voice: &VoiceState) -> bool {
        self.id == Some(voice.id) && Arc::ptr_eq(&self.voice.sound.clip, &voice.sound.clip)
    }

    pub(super) fn is_done(&self) -> bool {
        // The spline reaches a sample past the last.
        let end = (self.voice.sound.clip.length + 1) as f64;
        (self.is_released && self.is_silent())
            || (!self.voice.sound.is_looping && self.held_at.unwrap_or(self.position) >= end)
    }

    /// Sets its trim, and returns false if it is too far from the playhead for that.
    pub(super) fn align(&mut self, playhead: f64) -> bool {
        let Some(offset) = self.offset.filter(|_| self.voice.is_sustained()) else { return true };
        let place = self.voice.position(playhead + offset);
        let behind = (place - self.held_at.unwrap_or(self.position)) / self.voice.sound.step();
        self.trim = 1.0 + if behind.abs() > IN_STEP { MAX_TRIM.copysign(behind) } else { 0.0 };
        behind.abs() <= MAX_DRIFT
    }

    /// If it follows game time, fades it out and returns one that fades in at the playhead.
    pub(super) fn relocate(&mut self, playhead: f64) -> Option<Self> {
        let offset = self.offset.filter(|_| !self.is_released)?;
        self.release();
        let time = playhead + offset;
        let goes_on = !self.voice.has_ended(time as u64);
        goes_on.then(|| Self::at(self.voice.clone(), time, Some(offset)))
    }

    pub(super) fn take_error(&mut self) -> Option<Error> {
        self.reader.take_error()
    }

    /// Adds it to `out`.
    pub(super) fn render(&mut self, out: &mut [Sample], motion: Motion) {
        if motion.is_held {
            self.held_at.get_or_insert(self.position);
        } else if let Some(position) = self.held_at.take().filter(|_| self.is_silent()) {
            self.position = position;
        }
        let step = self.voice.sound.step() * motion.speed * self.trim;
        let pan = self.voice.sound.pan;
        let balance = [(1.0 - pan).min(1.0), (1.0 + pan).min(1.0)];
        for (index, out) in out.iter_mut().enumerate() {
            self.is_released |= self.is_stopped();
            let is_ending = motion.is_held || self.is_released;
            if is_ending && self.is_silent() {
                return;
            }
            let volume =
                if is_ending { 0.0 } else { self.voice.volume.at(self.time) * motion.gain(index) };
            let goal = [volume * balance[0], volume * balance[1]];
            let last = self.gain.unwrap_or(goal);
            let gain = *self.gain.insert([approach(last[0], goal[0]), approach(last[1], goal[1])]);

            let whole = self.position as u64;
            let fraction = (self.position - whole as f64) as f32;
            let sample = interpolate(self.reader.around(whole), fraction);
            out[0] += sample[0] * gain[0];
            out[1] += sample[1] * gain[1];
            self.position += step;
            if !motion.is_held {
                self.time += motion.speed;
            }
        }
    }

    fn is_stopped(&self) -> bool {
        self.voice.stops_at.is_some_and(|stop| stop as f64 <= self.time)
    }

    fn is_silent(&self) -> bool {
        self.gain.is_none_or(|gain| gain == SILENCE)
    }
}
