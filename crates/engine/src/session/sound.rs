//! How a frame's game time ran, as the sound needs to know it.

use evenstep_audio::{Batch, Playback};
use evenstep_loop::PauseReason;
use evenstep_time::Speed;

use super::Session;

impl Session {
    /// Game seconds per real second: the transport's, times the recording's in a replay.
    pub(crate) fn sound_speed(&self) -> f64 {
        let game_loop = &self.transport.game_loop;
        let own = game_loop.speed().as_f64() * game_loop.time_scale().as_f64();
        let recorded = self.source.replay().map_or(1.0, |replay| {
            let time_scale = self.sim.settings.time_scale.unwrap_or(Speed::NORMAL);
            replay.recorded_status().settings.speed.as_f64() * time_scale.as_f64()
        });
        own * recorded
    }

    /// Whether game time would pass unheard, or not at all, if the run went on.
    pub(crate) fn is_sound_halted(&self) -> bool {
        let speed = self.sound_speed();
        self.is_paused() || speed == 0.0 || speed > Playback::MAX_SPEED
    }

    /// The cues of the host's frame that has just run. `speed` is the [`sound_speed`](Self::sound_speed)
    /// from before it.
    pub(crate) fn end_sound_frame(&mut self, speed: f64) -> Batch {
        let playback = Playback::default()
            .with_speed(speed)
            .with_alpha(self.travel.alpha.unwrap_or(self.status().alpha))
            .with_paused(self.is_paused() || self.is_over())
            .with_suspended(self.transport.game_loop.is_paused_for(PauseReason::Hidden));
        self.sim.soundtrack.end_frame(self.frame_time, playback)
    }
}
