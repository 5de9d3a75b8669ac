use crate::ramp::Ramp;
use crate::{Bus, Sound};

/// Names one playing of a sound, to stop or change it. Once that has ended, it names nothing.
///
/// One that a tick started is the same in every run of the same ticks, so it can be part of a game's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Voice(pub(crate) u64);

/// All about a voice, as a function of the time on its bus's clock.
#[derive(Clone, Debug)]
pub(crate) struct VoiceState {
    pub(crate) id: Voice,
    /// With the pitch and the pan that it has now.
    pub(crate) sound: Sound,
    pub(crate) bus: Bus,
    /// Whether an update started it on the menu bus. Even a tick's cues for it are then due at once.
    pub(crate) is_immediate: bool,
    /// How often it has been changed. A cue that is due at once can overtake earlier ones.
    pub(crate) revision: u64,
    /// A time, and how many of its own samples it had played by then.
    pub(crate) since: u64,
    pub(crate) played: f64,
    pub(crate) volume: Ramp,
    pub(crate) stops_at: Option<u64>,
}

impl VoiceState {
    /// How many of its own samples it has played. In a loop this goes on past the end.
    pub(crate) fn position(&self, time: f64) -> f64 {
        self.played + (time - self.since as f64) * self.sound.step()
    }

    pub(crate) fn has_ended(&self, time: u64) -> bool {
        let has_run_out = || self.position(time as f64) >= self.sound.clip.length as f64;
        self.stops_at.is_some_and(|stop| stop <= time) || (!self.sound.is_looping && has_run_out())
    }

    /// Whether it should keep its place in game time, as a short effect need not.
    pub(crate) fn is_sustained(&self) -> bool {
        self.sound.is_looping || self.bus == Bus::Music
    }
}
