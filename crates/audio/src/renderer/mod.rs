//! From cues to samples. Whoever owns a renderer decides how its playhead moves.
//!
//! All state moves on a sample at a time, so the result does not depend on where the blocks end.

mod channel;
mod raw;
mod reader;

use std::collections::VecDeque;

use crate::batch::{Command, Cue};
use crate::ramp::Ramp;
use crate::{Bus, Error, SILENCE, Sample, millis};

use channel::Channel;
use raw::RawStream;

/// The most by which a clock is sped up or slowed to catch another: 5 cents, which is not heard.
pub(crate) const MAX_TRIM: f64 = 0.003;
/// Clocks that are this near count as the same.
pub(crate) const IN_STEP: f64 = millis(1) / 2.0;
/// A gain takes 5 ms from 1 to 0, so that no change clicks.
const GAIN_STEP: f32 = 1.0 / millis(5) as f32;
/// The limiter takes 200 ms to come all the way back.
const LIMITER_RELEASE: f32 = 1.0 / millis(200) as f32;

/// A bus's volume, and its clock.
#[derive(Clone, Copy)]
struct BusState {
    volume: Ramp,
    time: f64,
}

/// How a bus moves through a block.
#[derive(Clone, Copy)]
struct Motion {
    bus: BusState,
    /// Samples of its clock in each of ours. If it is held, this is the speed at which to fade out.
    speed: f64,
    is_held: bool,
}

impl Motion {
    /// The bus's gain at this sample of the block.
    fn gain(&self, index: usize) -> f32 {
        self.bus.volume.at(self.bus.time + index as f64 * self.speed)
    }
}

pub(crate) struct Renderer {
    pub(crate) playhead: f64,
    speed: f64,
    /// Those that are not due yet, in order.
    cues: VecDeque<Cue>,
    channels: Vec<Channel>,
    raw: RawStream,
    buses: [BusState; Bus::COUNT],
    is_menu_suspended: bool,
    limiter_gain: f32,
    /// The first that a streamed sound has met, until it is taken.
    pub(crate) error: Option<Error>,
}

impl Renderer {
    pub(crate) fn new() -> Self {
        Self {
            playhead: 0.0,
            speed: 1.0,
            cues: VecDeque::new(),
            channels: Vec::new(),
            raw: RawStream::default(),
            buses: [BusState { volume: Ramp::constant(1.0), time: 0.0 }; Bus::COUNT],
            is_menu_suspended: false,
            limiter_gain: 1.0,
            error: None,
        }
    }

    pub(crate) fn receive(&mut self, cue: Cue) {
        if cue.due.is_some() { self.cues.push_back(cue) } else { self.apply(cue) }
    }

    /// Sets the game samples in each of ours. It is rounded to 24 bits, so that sums of it are exact.
    pub(crate) fn set_speed(&mut self, speed: f64) {
        const STEPS: f64 = (1 << 24) as f64;
        self.speed = (speed * STEPS).round() / STEPS;
    }

    /// How many samples it takes for the playhead to reach this time.
    pub(crate) fn samples_until(&self, time: f64) -> usize {
        ((time - self.playhead) / self.speed).ceil() as usize
    }

    /// Fills `out`. While the game is held, the playhead stands still and only the menu bus sounds.
    pub(crate) fn render(&mut self, mut out: &mut [Sample], is_held: bool) {
        while !out.is_empty() {
            self.apply_due_cues();
            let next = self.cues.front().and_then(|cue| cue.due).filter(|_| !is_held);
            let length =
                next.map_or(out.len(), |due| self.samples_until(due as f64).min(out.len()));
            let block;
            (block, out) = out.split_at_mut(length);
            self.render_block(block, is_held);
        }
    }

    /// Moves the playhead on at once, and every voice to its place there.
    pub(crate) fn seek(&mut self, time: f64) {
        self.playhead = time;
        self.apply_due_cues();
        self.raw.clear();
        for index in 0..self.channels.len() {
            self.relocate(index);
        }
    }

    /// Brings music and loops back to the playhead, if it has jumped: gently, or at once if they are far
    /// off and `may_jump`.
    pub(crate) fn align(&mut self, may_jump: bool) {
        for index in 0..self.channels.len() {
            if !self.channels[index].align(self.playhead) && may_jump {
                self.relocate(index);
            }
        }
    }

    /// Ends the menu's sounds that do not loop.
    pub(crate) fn drop_menu_sounds(&mut self) {
        let is_short = |it: &&mut Channel| it.voice.bus == Bus::Menu && !it.voice.sound.is_looping;
        self.channels.iter_mut().filter(is_short).for_each(Channel::release);
        self.channels.retain(|channel| !channel.is_done());
    }

    fn relocate(&mut self, index: usize) {
        let moved = self.channels[index].relocate(self.playhead);
        self.channels.extend(moved);
    }

    fn apply_due_cues(&mut self) {
        let playhead = self.playhead;
        while let Some(cue) = self.cues.pop_front_if(|it| it.due.unwrap_or(0) as f64 <= playhead) {
            self.apply(cue);
        }
    }

    fn apply(&mut self, Cue { due, time, command }: Cue) {
        let channels = self.channels.iter_mut();
        match command {
            Command::Start(voice) => {
                // After a rewind a name is used again, and a menu sound may still have it.
                channels.filter(|channel| channel.id == Some(voice.id)).for_each(Channel::disown);
                self.channels.push(Channel::new(voice, time, due));
            }
            Command::Change(voice) => {
                for overtaken in self.cues.iter_mut().filter(|_| due.is_none()) {
                    if let Command::Start(older) | Command::Change(older) = &mut overtaken.command
                        && older.id == voice.id
                        && older.revision < voice.revision
                    {
                        older.clone_from(&voice);
                        overtaken.time = time;
                    }
                }
                if let Some(channel) = channels.into_iter().find(|it| it.id == Some(voice.id)) {
                    channel.change(voice, time, due);
                }
            }
            Command::BusVolume(bus, volume) => {
                self.buses[bus as usize] = BusState { volume, time: time as f64 };
            }
            Command::Samples(rate, samples) => self.raw.push(rate, samples),
            Command::Silence => {
                channels.filter(|it| it.voice.bus.follows_game()).for_each(Channel::release);
                self.raw.clear();
            }
            Command::MenuLoops(mut loops) => {
                for channel in channels.filter(|channel| channel.voice.bus == Bus::Menu) {
                    match loops.iter().position(|voice| channel.is_playing(voice)) {
                        Some(index) => channel.change(loops.remove(index), time, None),
                        None if channel.voice.sound.is_looping => channel.release(),
                        None => {}
                    }
                }
                self.channels
                    .extend(loops.into_iter().map(|voice| Channel::new(voice, time, None)));
            }
            Command::SuspendMenu(is_suspended) => self.is_menu_suspended = is_suspended,
        }
        self.channels.retain(|channel| !channel.is_done());
    }

    fn render_block(&mut self, out: &mut [Sample], is_held: bool) {
        out.fill(SILENCE);
        let motions = [Bus::Effects, Bus::Music, Bus::Menu].map(|bus| {
            let (speed, is_held) = if bus.follows_game() {
                (self.speed, is_held)
            } else {
                (1.0, self.is_menu_suspended)
            };
            Motion { bus: self.buses[bus as usize], speed, is_held }
        });
        for channel in &mut self.channels {
            channel.render(out, motions[channel.voice.bus as usize]);
            self.error = self.error.take().or(channel.take_error());
        }
        self.channels.retain(|channel| !channel.is_done());
        self.raw.render(out, motions[Bus::Effects as usize]);
        self.limit(out);

        let length = out.len() as f64;
        for (bus, motion) in self.buses.iter_mut().zip(motions).filter(|(_, it)| !it.is_held) {
            bus.time += length * motion.speed;
        }
        if !is_held {
            self.playhead += length * self.speed;
        }
    }

    /// Turns the mix down where it would clip. Below that it changes nothing.
    fn limit(&mut self, out: &mut [Sample]) {
        for sample in out {
            let peak = sample[0].abs().max(sample[1].abs()).max(1.0);
            self.limiter_gain = (self.limiter_gain + LIMITER_RELEASE).min(1.0 / peak);
            *sample = sample.map(|x| if peak.is_finite() { x * self.limiter_gain } else { 0.0 });
        }
    }
}

/// One sample's step from `gain` toward `goal`.
fn approach(gain: f32, goal: f32) -> f32 {
    goal.clamp(gain - GAIN_STEP, gain + GAIN_STEP)
}

/// The value a `fraction` of the way from `b` to `c`, on the Catmull-Rom spline through all four.
fn interpolate([a, b, c, d]: [Sample; 4], fraction: f32) -> Sample {
    let channel = |a: f32, b: f32, c: f32, d: f32| {
        let cubic = 0.5 * (d - a) + 1.5 * (b - c);
        let square = a - 2.5 * b + 2.0 * c - 0.5 * d;
        ((cubic * fraction + square) * fraction + 0.5 * (c - a)) * fraction + b
    };
    [channel(a[0], b[0], c[0], d[0]), channel(a[1], b[1], c[1], d[1])]
}
