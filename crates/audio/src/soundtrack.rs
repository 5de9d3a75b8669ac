use std::mem;
use std::time::Duration;

use crate::batch::{Command, Cue};
use crate::ramp::Ramp;
use crate::voice::VoiceState;
use crate::{Audio, Batch, Bus, Playback, SAMPLE_RATE, Sound, samples};

/// Below this speed, time counts as standing still.
const MIN_SPEED: f64 = 1e-4;

/// What a game has asked to hear: its voices, and the cues that an output has not had yet.
///
/// Call [`tick`](Self::tick) for every tick, whether or not it makes a sound, and
/// [`end_frame`](Self::end_frame) for every frame.
#[derive(Debug)]
pub struct Soundtrack {
    pub(crate) state: SoundtrackState,
    /// The game time of the ticks that were heard, before the last one and with it.
    heard_before: Duration,
    heard: Duration,
    /// The same at the end of the last frame.
    sent: Duration,
    is_heard: bool,
    /// Whether the output has yet to be told the state: of the game's buses, and of the menu's.
    is_stale: bool,
    is_menu_stale: bool,
    is_suspended: bool,
    speed: f64,
    /// `None` if there is no output.
    cues: Option<Vec<Cue>>,
    started: u64,
    log: Option<Vec<StartedSound>>,
}

/// All of a [`Soundtrack`] that goes back in time with its game.
#[derive(Clone, Debug)]
pub struct SoundtrackState {
    /// Oldest first.
    pub(crate) voices: Vec<VoiceState>,
    pub(crate) buses: [Ramp; Bus::COUNT],
    /// How many updates have started, and ticks. They are apart, since updates follow the frame rate.
    pub(crate) voice_counts: [u64; 2],
    ticks: u64,
    /// The game time of what is running, and that at the end of the last tick.
    now: Duration,
    tick_end: Duration,
    /// The menu bus's clock.
    real_time: Duration,
}

/// A sound that was started, from [`Soundtrack::log`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StartedSound {
    /// The sound, with its name, volume, pitch and pan.
    pub sound: Sound,
    /// The bus that it went to.
    pub bus: Bus,
    /// The number of the tick that started it, or of the next if an update did.
    pub tick: u64,
}

impl Default for Soundtrack {
    fn default() -> Self {
        Self::new()
    }
}

impl Soundtrack {
    /// The most voices at once. One more takes the place of the oldest that is fading out, or else of
    /// the oldest that is neither a loop nor music, or else of the oldest.
    pub const MAX_VOICES: usize = 64;

    /// Silence, at the start of a game.
    pub fn new() -> Self {
        Self {
            state: SoundtrackState {
                voices: Vec::new(),
                buses: [Ramp::constant(1.0); Bus::COUNT],
                voice_counts: [0; 2],
                ticks: 0,
                now: Duration::ZERO,
                tick_end: Duration::ZERO,
                real_time: Duration::ZERO,
            },
            heard_before: Duration::ZERO,
            heard: Duration::ZERO,
            sent: Duration::ZERO,
            is_heard: true,
            is_stale: false,
            is_menu_stale: false,
            is_suspended: false,
            speed: 1.0,
            cues: Some(Vec::new()),
            started: 0,
            log: None,
        }
    }

    /// Keeps no cues, for a run with no output. It needs no [`end_frame`](Self::end_frame).
    #[must_use]
    pub fn without_output(self) -> Self {
        Self { cues: None, ..self }
    }

    /// Keeps a [`log`](Self::log), for a test.
    #[must_use]
    pub fn with_log(self) -> Self {
        Self { log: Some(Vec::new()), ..self }
    }

    /// Begins a tick that covers this much game time. Its sounds start at its first sample.
    #[inline]
    pub fn tick(&mut self, span: Duration) -> Audio<'_> {
        self.state.ticks += 1;
        self.state.now = self.state.tick_end;
        self.state.tick_end = self.state.now.saturating_add(span);
        if self.is_heard {
            self.heard_before = self.heard;
            self.heard = self.heard.saturating_add(span);
        }
        if !self.is_heard || self.is_stale || self.is_menu_stale {
            self.catch_up(true);
        }
        Audio::new(self, true)
    }

    /// Begins an update, this much real time after the last. Its sounds on the menu bus start at once,
    /// and its others with the next tick.
    #[inline]
    pub fn update(&mut self, real_time: Duration) -> Audio<'_> {
        self.state.now = self.state.tick_end;
        if !self.is_suspended {
            self.state.real_time = self.state.real_time.saturating_add(real_time);
        }
        if !self.is_heard || self.is_menu_stale {
            self.catch_up(false);
        }
        Audio::new(self, false)
    }

    /// Ends a frame of this much real time, and returns what an output needs of it.
    pub fn end_frame(&mut self, length: Duration, playback: Playback) -> Batch {
        if playback.speed > Playback::MAX_SPEED {
            if self.heard > self.sent {
                self.silence_from(self.sent);
                self.heard_before = self.sent;
                self.heard = self.sent;
            }
        } else if playback.speed >= MIN_SPEED {
            self.speed = playback.speed;
        }
        if mem::replace(&mut self.is_suspended, playback.is_suspended) != playback.is_suspended {
            self.push(None, Bus::Menu, Command::SuspendMenu(playback.is_suspended));
        }
        self.sent = self.heard;
        let tick_length = self.heard - self.heard_before;
        let alpha = crate::sound::clamped(playback.alpha, 0.0, 1.0).unwrap_or(1.0);
        let shown = self.heard_before + tick_length.mul_f64(alpha.into()).min(tick_length);
        Batch {
            cues: self.cues.as_mut().map(mem::take).unwrap_or_default(),
            length,
            horizon: samples(self.heard),
            shown: (shown.as_secs_f64() * f64::from(SAMPLE_RATE)).min(samples(self.heard) as f64),
            tick_length: samples(tick_length),
            speed: self.speed,
            is_running: !playback.is_paused && playback.speed == self.speed,
        }
    }

    /// Whether ticks and updates are heard from now on. Those that are skipped, or that run again,
    /// should not be. Afterwards each voice comes in at the place that it has reached.
    #[inline]
    pub fn set_heard(&mut self, is_heard: bool) {
        self.is_heard = is_heard;
    }

    /// What to keep with a snapshot of the game.
    pub fn state(&self) -> &SoundtrackState {
        &self.state
    }

    /// Goes back, or forward, to that state. The game is silent until its next tick that is heard.
    pub fn restore(&mut self, state: &SoundtrackState) {
        self.state.clone_from(state);
        self.lose_place();
    }

    /// Takes back the sound of the last tick, if that ran in this frame. Call it for a tick that rewinds.
    pub fn silence_last_tick(&mut self) {
        if self.is_heard && self.heard > self.sent {
            self.silence_from(self.heard_before);
        }
    }

    /// How many sounds have been started by ticks and updates that were heard.
    pub fn started(&self) -> u64 {
        self.started
    }

    /// Those sounds in order, after [`with_log`](Self::with_log).
    pub fn log(&self) -> &[StartedSound] {
        self.log.as_deref().unwrap_or_default()
    }

    /// The time on a bus's clock.
    pub(crate) fn now(&self, bus: Bus) -> u64 {
        samples(if bus.follows_game() { self.state.now } else { self.state.real_time })
    }

    /// Where on the output's timeline a tick's cues are due, or an update's.
    pub(crate) fn due(&self, is_tick: bool) -> u64 {
        samples(if is_tick { self.heard_before } else { self.heard })
    }

    pub(crate) fn drop_ended_voices(&mut self) {
        let times = [Bus::Menu, Bus::Effects].map(|bus| self.now(bus));
        self.state.voices.retain(|it| !it.has_ended(times[usize::from(it.bus.follows_game())]));
    }

    pub(crate) fn count_start(&mut self, sound: &Sound, bus: Bus, is_tick: bool) {
        if self.is_heard {
            self.started += 1;
            let tick = self.state.ticks - u64::from(is_tick);
            self.log
                .iter_mut()
                .for_each(|it| it.push(StartedSound { sound: sound.clone(), bus, tick }));
        }
    }

    /// Whether a cue for this bus would reach an output.
    pub(crate) fn is_listening(&self, bus: Bus) -> bool {
        self.cues.is_some() && self.is_heard && !(self.is_stale && bus.follows_game())
    }

    pub(crate) fn push(&mut self, due: Option<u64>, bus: Bus, command: Command) {
        let time = self.now(bus);
        if let Some(cues) = &mut self.cues {
            cues.push(Cue { due, time, command });
        }
    }

    fn lose_place(&mut self) {
        self.is_menu_stale = true;
        if !mem::replace(&mut self.is_stale, true) {
            self.push(Some(samples(self.heard)), Bus::Effects, Command::Silence);
        }
    }

    /// Drops the game's cues from this time on, which must be in this frame.
    fn silence_from(&mut self, time: Duration) {
        let from = samples(time);
        if let Some(cues) = &mut self.cues {
            cues.retain(|cue| !cue.command.follows_game() || cue.due < Some(from));
            cues.iter_mut().for_each(|cue| cue.due = cue.due.min(Some(from)));
        }
        self.push(Some(from), Bus::Effects, Command::Silence);
        self.is_stale = true;
    }

    /// Tells the output what it has missed, or notes that it is about to miss something.
    #[cold]
    fn catch_up(&mut self, is_tick: bool) {
        if !self.is_heard {
            return self.lose_place();
        }
        self.drop_ended_voices();
        let SoundtrackState { voices, buses, .. } = self.state.clone();
        let (game, mut menu): (Vec<_>, Vec<_>) =
            voices.into_iter().partition(|voice| voice.bus.follows_game());
        let volume = |bus: Bus| Command::BusVolume(bus, buses[bus as usize]);
        if mem::take(&mut self.is_menu_stale) {
            menu.retain(|voice| voice.sound.is_looping);
            self.push(None, Bus::Menu, volume(Bus::Menu));
            self.push(None, Bus::Menu, Command::MenuLoops(menu));
        }
        if is_tick && mem::take(&mut self.is_stale) {
            let volumes = [Bus::Effects, Bus::Music].map(volume);
            for command in volumes.into_iter().chain(game.into_iter().map(Command::Start)) {
                self.push(Some(self.due(true)), Bus::Effects, command);
            }
        }
    }
}
