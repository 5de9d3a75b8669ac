//! What a tick sees.

use std::any::TypeId;
use std::time::Duration;

use evenstep_audio::Audio;
use evenstep_input::Input;
use evenstep_loop::Step;

use super::{Amendment, Control, RunKind};

/// What [`Game::tick`](crate::Game::tick) sees. It has no clock.
#[derive(Debug)]
pub struct Tick<'a> {
    pub(crate) step: Step,
    pub(crate) input: &'a Input,
    pub(crate) control: &'a mut Control,
    #[cfg_attr(not(feature = "sound"), expect(dead_code, reason = "only `audio` reads it"))]
    pub(crate) audio: Audio<'a>,
    pub(crate) run_kind: RunKind,
    pub(crate) game_type: TypeId,
    pub(crate) amendment: &'a mut Option<Amendment>,
}

impl<'a> Tick<'a> {
    /// How many ticks came before this one.
    pub fn number(&self) -> u64 {
        self.step.number()
    }

    /// The game time that this tick covers, in seconds. With a fixed step it is always the same.
    pub fn dt(&self) -> f32 {
        self.step.dt()
    }

    /// [`dt`](Self::dt) as a `Duration`.
    pub fn duration(&self) -> Duration {
        self.step.duration()
    }

    /// [`duration`](Self::duration), or a nanosecond more where that was rounded down. Sixty spans
    /// at 60 Hz make exactly a second, so feed this to a tween to have it end on time.
    pub fn span(&self) -> Duration {
        self.step.span()
    }

    /// This tick as the loop handed it out, for `Timer::tick`.
    pub fn step(&self) -> Step {
        self.step
    }

    /// What is held, and what has happened since the last tick. Each press is seen by exactly one
    /// tick, unless it came during a pause.
    pub fn input(&self) -> &'a Input {
        self.input
    }

    /// Pauses or stops the loop, or changes its speed or rates, once this tick has returned.
    pub fn control(&mut self) -> &mut Control {
        self.control
    }

    /// Plays and changes sounds, from this tick's first sample on.
    #[cfg(feature = "sound")]
    pub fn audio(&mut self) -> &mut Audio<'a> {
        &mut self.audio
    }

    /// Why this tick is running.
    pub fn run_kind(&self) -> RunKind {
        self.run_kind
    }
}
