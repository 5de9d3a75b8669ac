//! What an update sees.

use std::time::Duration;

use evenstep_audio::Audio;
use evenstep_input::Input;
use evenstep_time::{Rate, Speed};

use super::{Control, LoopSettings, RunKind};

/// What an update sees of the loop.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct UpdateTiming {
    pub(crate) dt: Duration,
    pub(crate) real_dt: Duration,
    pub(crate) settings: LoopSettings,
}

/// What [`Game::update`](crate::Game::update) sees. All but the kind of run is recorded, and a
/// replay shows it the same again.
#[derive(Debug)]
pub struct Update<'a> {
    pub(crate) timing: UpdateTiming,
    pub(crate) ticks: u64,
    pub(crate) input: &'a Input,
    pub(crate) control: &'a mut Control,
    #[cfg_attr(not(feature = "sound"), expect(dead_code, reason = "only `audio` reads it"))]
    pub(crate) audio: Audio<'a>,
    pub(crate) run_kind: RunKind,
}

impl<'a> Update<'a> {
    /// The game time that this frame covers, in seconds: clamped, scaled by the speed and the time
    /// scale, and 0 while paused.
    pub fn dt(&self) -> f32 {
        self.timing.dt.as_secs_f32()
    }

    /// [`dt`](Self::dt) as a `Duration`, for timers and tweens.
    pub fn duration(&self) -> Duration {
        self.timing.dt
    }

    /// The real time that this frame covers, in seconds. It runs on during a pause.
    pub fn real_dt(&self) -> f32 {
        self.timing.real_dt.as_secs_f32()
    }

    /// [`real_dt`](Self::real_dt) as a `Duration`.
    pub fn real_duration(&self) -> Duration {
        self.timing.real_dt
    }

    /// What is held, and what has happened since the last update. This view is separate from the
    /// ticks', so a press is seen once by a tick and once by an update.
    pub fn input(&self) -> &'a Input {
        self.input
    }

    /// How many ticks have run, less those that rewinds undid.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Whether the loop is paused, for any reason.
    pub fn is_paused(&self) -> bool {
        self.timing.settings.paused
    }

    /// Game seconds per real second.
    pub fn speed(&self) -> Speed {
        self.timing.settings.speed
    }

    /// The rate of fixed ticks, or `None` if the step is not fixed.
    pub fn tick_rate(&self) -> Option<Rate> {
        self.timing.settings.tick_rate
    }

    /// The most frames a second, or `None` if there is no cap.
    pub fn frame_cap(&self) -> Option<Rate> {
        self.timing.settings.frame_cap
    }

    /// Pauses, resumes or stops the loop, or changes its speed or rates, once this update has returned.
    pub fn control(&mut self) -> &mut Control {
        self.control
    }

    /// Plays and changes sounds. Those that name no bus are the menu's, and so play during a pause too.
    #[cfg(feature = "sound")]
    pub fn audio(&mut self) -> &mut Audio<'a> {
        &mut self.audio
    }

    /// Why this update is running.
    pub fn run_kind(&self) -> RunKind {
        self.run_kind
    }
}
