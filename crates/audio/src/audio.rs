use std::time::Duration;

use crate::batch::Command;
use crate::ramp::Ramp;
use crate::sound::{SAMPLE_RATES, clamped, valid_volume};
use crate::voice::VoiceState;
use crate::{Bus, Sound, Soundtrack, Voice, samples};

/// What a tick or an update can ask of the sound. Nothing can be read back, so sound never changes
/// a game.
///
/// A call that names a voice which has ended does nothing. A fade's time is on its bus's clock, and even
/// one of no time takes a few milliseconds, so that it does not click.
#[derive(Debug)]
pub struct Audio<'a> {
    soundtrack: &'a mut Soundtrack,
    is_tick: bool,
}

impl<'a> Audio<'a> {
    pub(crate) fn new(soundtrack: &'a mut Soundtrack, is_tick: bool) -> Self {
        Self { soundtrack, is_tick }
    }

    /// Starts a sound. Unless it names a bus, a tick's goes to [`Bus::Effects`] and an update's to
    /// [`Bus::Menu`].
    pub fn play(&mut self, sound: &Sound) -> Voice {
        self.make_room();
        let bus = sound.bus.unwrap_or(if self.is_tick { Bus::Effects } else { Bus::Menu });
        let now = self.soundtrack.now(bus);
        let count = &mut self.soundtrack.state.voice_counts[usize::from(self.is_tick)];
        let id = Voice(2 * *count + u64::from(self.is_tick));
        *count += 1;
        let voice = VoiceState {
            id,
            sound: sound.clone(),
            bus,
            is_immediate: !self.is_tick && !bus.follows_game(),
            revision: 0,
            since: now,
            played: 0.0,
            volume: Ramp::constant(0.0).toward(sound.volume, now, samples(sound.fade_in)),
            stops_at: None,
        };
        self.soundtrack.count_start(sound, bus, self.is_tick);
        self.cue(bus, voice.is_immediate, || Command::Start(voice.clone()));
        self.soundtrack.state.voices.push(voice);
        id
    }

    /// Ends a voice.
    pub fn stop(&mut self, voice: Voice) {
        self.fade_out(voice, Duration::ZERO);
    }

    /// Fades a voice to silence, and ends it.
    pub fn fade_out(&mut self, voice: Voice, time: Duration) {
        self.change(voice, |voice, now| {
            let stop = (now + samples(time)).min(voice.stops_at.unwrap_or(u64::MAX));
            voice.volume = voice.volume.toward(0.0, now, stop - now);
            voice.stops_at = Some(stop);
        });
    }

    /// Fades out every voice on a bus, as before other music.
    pub fn fade_out_bus(&mut self, bus: Bus, time: Duration) {
        let voices = self.soundtrack.state.voices.iter().filter(|voice| voice.bus == bus);
        let ids: Vec<_> = voices.map(|voice| voice.id).collect();
        ids.into_iter().for_each(|id| self.fade_out(id, time));
    }

    /// Moves a voice's volume to this, evenly over `time`. One that is fading out goes on doing so.
    pub fn fade(&mut self, voice: Voice, volume: f32, time: Duration) {
        let Some(volume) = valid_volume(volume) else { return };
        self.change(voice, |voice, now| {
            if voice.stops_at.is_none() {
                voice.volume = voice.volume.toward(volume, now, samples(time));
            }
        });
    }

    /// Sets a voice's volume.
    pub fn set_volume(&mut self, voice: Voice, volume: f32) {
        self.fade(voice, volume, Duration::ZERO);
    }

    /// Sets a voice's [pitch](Sound::with_pitch).
    pub fn set_pitch(&mut self, voice: Voice, pitch: f32) {
        self.change(voice, |voice, now| {
            voice.played = voice.position(now as f64);
            voice.since = now;
            voice.sound = voice.sound.with_pitch(pitch);
        });
    }

    /// Sets a voice's [pan](Sound::with_pan).
    pub fn set_pan(&mut self, voice: Voice, pan: f32) {
        self.change(voice, |voice, _| voice.sound = voice.sound.with_pan(pan));
    }

    /// Moves a bus's volume to this, evenly over `time`. It multiplies that of each voice.
    pub fn fade_bus(&mut self, bus: Bus, volume: f32, time: Duration) {
        let Some(volume) = valid_volume(volume) else { return };
        let now = self.soundtrack.now(bus);
        let slot = &mut self.soundtrack.state.buses[bus as usize];
        if slot.rests_at(volume, now) {
            return;
        }
        let ramp = slot.toward(volume, now, samples(time));
        *slot = ramp;
        self.cue(bus, !bus.follows_game(), || Command::BusVolume(bus, ramp));
    }

    /// Sets a bus's volume. Each starts at 1, and goes back in time with the game. Setting the volume
    /// that it has costs nothing, so a game can state the player's options in every update.
    pub fn set_bus_volume(&mut self, bus: Bus, volume: f32) {
        self.fade_bus(bus, volume, Duration::ZERO);
    }

    /// Adds raw samples to one stream on [`Bus::Effects`], as an emulator does in each tick. There should
    /// be about as many as the tick is long at `rate` a second; up to 0.5% is made up for.
    ///
    /// The stream is 2 ms behind the tick. Samples are clamped to the range from -1 to 1, and `rate` to
    /// that from 1,000 to 384,000.
    pub fn queue_samples(&mut self, rate: u32, samples: &[[f32; 2]]) {
        let rate = rate.clamp(*SAMPLE_RATES.start(), *SAMPLE_RATES.end());
        let valid = |sample: &[f32; 2]| sample.map(|x| clamped(x, -1.0, 1.0).unwrap_or(0.0));
        self.cue(Bus::Effects, false, || {
            Command::Samples(rate, samples.iter().map(valid).collect())
        });
    }

    fn make_room(&mut self) {
        self.soundtrack.drop_ended_voices();
        let voices = &self.soundtrack.state.voices;
        if voices.len() == Soundtrack::MAX_VOICES {
            let least = voices.iter().min_by_key(|it| (it.stops_at.is_none(), it.is_sustained()));
            self.stop(least.expect("the list is full").id);
            self.soundtrack.drop_ended_voices();
        }
    }

    fn change(&mut self, id: Voice, change: impl FnOnce(&mut VoiceState, u64)) {
        self.soundtrack.drop_ended_voices();
        let voices = &self.soundtrack.state.voices;
        let Some(index) = voices.iter().position(|voice| voice.id == id) else { return };
        let mut voice = voices[index].clone();
        let now = self.soundtrack.now(voice.bus);
        change(&mut voice, now);
        voice.revision += 1;
        let is_immediate = voice.is_immediate || (!self.is_tick && !voice.bus.follows_game());
        self.cue(voice.bus, is_immediate, || Command::Change(voice.clone()));
        self.soundtrack.state.voices[index] = voice;
    }

    fn cue(&mut self, bus: Bus, is_immediate: bool, command: impl FnOnce() -> Command) {
        if self.soundtrack.is_listening(bus) {
            let due = (!is_immediate).then(|| self.soundtrack.due(self.is_tick));
            self.soundtrack.push(due, bus, command());
        }
    }
}
