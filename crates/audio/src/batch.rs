use std::time::Duration;

use crate::ramp::Ramp;
use crate::voice::VoiceState;
use crate::{Bus, Sample, millis};

/// A tick that takes longer than this in real time is long: a sound that ran a whole one ahead of the
/// picture would be noticed.
const LONG_TICK: f64 = millis(50) + 1.0;

/// How game time ran in a frame. The default is at normal speed, with nothing left over.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Playback {
    /// Game seconds per real second. Sound follows it as a tape does, up to
    /// [`MAX_SPEED`](Self::MAX_SPEED), above which the game is silent.
    pub speed: f64,
    /// How far through the last tick the picture is, from 0 to 1.
    pub alpha: f32,
    /// Whether game time stands still, now that the frame is over.
    pub is_paused: bool,
    /// Whether the menu bus stands still too, as for a hidden window.
    pub is_suspended: bool,
}

impl Playback {
    /// The highest speed at which the game is heard.
    pub const MAX_SPEED: f64 = 4.0;

    /// Sets [`speed`](Self::speed).
    #[must_use]
    pub const fn with_speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// Sets [`alpha`](Self::alpha).
    #[must_use]
    pub const fn with_alpha(self, alpha: f32) -> Self {
        Self { alpha, ..self }
    }

    /// Sets [`is_paused`](Self::is_paused).
    #[must_use]
    pub const fn with_paused(self, is_paused: bool) -> Self {
        Self { is_paused, ..self }
    }

    /// Sets [`is_suspended`](Self::is_suspended).
    #[must_use]
    pub const fn with_suspended(self, is_suspended: bool) -> Self {
        Self { is_suspended, ..self }
    }
}

impl Default for Playback {
    fn default() -> Self {
        Self { speed: 1.0, alpha: 1.0, is_paused: false, is_suspended: false }
    }
}

/// What a frame asks of the sound, from [`Soundtrack::end_frame`](crate::Soundtrack::end_frame). Give
/// an output every one, in order.
#[derive(Clone, Debug)]
pub struct Batch {
    // Its times count the ticks that were heard, so they only grow, whatever the game's own do.
    pub(crate) cues: Vec<Cue>,
    /// The frame's real time.
    #[cfg_attr(not(any(feature = "files", feature = "speaker")), expect(dead_code))]
    pub(crate) length: Duration,
    /// The end of the last tick: no later cue is due before this.
    pub(crate) horizon: u64,
    /// The time that the picture shows, and the last tick's length.
    pub(crate) shown: f64,
    pub(crate) tick_length: u64,
    /// The last speed at which anything was heard. It is above 0.
    pub(crate) speed: f64,
    pub(crate) is_running: bool,
}

impl Batch {
    /// How far the sound may run ahead of the game time that is shown, in our samples: a tick, or for a long
    /// one a usual frame.
    pub(crate) fn lead(&self) -> f64 {
        let tick = self.tick_length as f64 / self.speed;
        if tick > LONG_TICK { millis(1000) / 60.0 } else { tick }
    }

    /// Where the sound ends if the game stops after its last tick. The frame rate plays no part in that.
    pub(crate) fn last_tick_end(&self) -> f64 {
        (self.horizon as f64 - self.tick_length as f64 + self.lead() * self.speed).round()
    }

    /// Whether anything starts to sound in it.
    pub fn starts_sound(&self) -> bool {
        self.cues.iter().any(|cue| matches!(cue.command, Command::Start(_) | Command::Samples(..)))
    }

    /// Makes this the batch of its own frame and the next.
    #[cfg(all(feature = "speaker", not(target_family = "wasm")))]
    pub(crate) fn append(&mut self, mut next: Self) {
        self.cues.append(&mut next.cues);
        let (cues, length) = (std::mem::take(&mut self.cues), self.length);
        *self = Self { cues, length: length.saturating_add(next.length), ..next };
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Cue {
    /// The playhead at which to apply it, or `None` for at once.
    pub(crate) due: Option<u64>,
    /// The time then, on the clock of the bus that it is about.
    pub(crate) time: u64,
    pub(crate) command: Command,
}

/// Each holds whole states, so that the mixer has none of the soundtrack's rules.
#[derive(Clone, Debug)]
pub(crate) enum Command {
    Start(VoiceState),
    Change(VoiceState),
    BusVolume(Bus, Ramp),
    Samples(u32, Vec<Sample>),
    /// Ends all that follows game time.
    Silence,
    /// These are all the loops on the menu bus.
    MenuLoops(Vec<VoiceState>),
    SuspendMenu(bool),
}

impl Command {
    pub(crate) fn follows_game(&self) -> bool {
        match self {
            Self::Start(voice) | Self::Change(voice) => voice.bus.follows_game(),
            Self::BusVolume(bus, _) => bus.follows_game(),
            Self::Samples(..) | Self::Silence => true,
            Self::MenuLoops(_) | Self::SuspendMenu(_) => false,
        }
    }
}
