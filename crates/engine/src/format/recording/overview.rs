//! What a whole recording holds, found without running it.

use std::time::Duration;

use evenstep_loop::Profiler;
use evenstep_time::Rate;

use super::Reader;
use crate::timeline::Marks;

/// A recording's extent. If it is damaged, this is of the part before the damage.
#[derive(Debug, Default)]
pub(crate) struct Overview {
    /// The furthest that it gets.
    pub(crate) last_tick: u64,
    /// Its whole length, and the time at which it first reaches the tick that was asked about.
    pub(crate) length: Duration,
    pub(crate) time_of_tick: Duration,
    pub(crate) marks: Marks,
    pub(crate) damage: Option<String>,
}

impl Overview {
    pub(crate) fn read(mut reader: Reader, tick: u64) -> Self {
        let mut overview = Self::default();
        overview.damage = overview.add_frames(&mut reader, tick).err();
        overview
    }

    fn add_frames(&mut self, reader: &mut Reader, tick: u64) -> Result<(), String> {
        let mut profiler = Profiler::new();
        profiler.begin_frame(0, Duration::ZERO);
        while let Some(frame) = reader.next_frame()? {
            self.length = frame.status.ledger.elapsed;
            if self.last_tick < tick {
                self.time_of_tick = self.length;
            }
            if frame.start.hidden {
                profiler.abandon_frame();
            }
            if profiler.begin_frame(0, self.length).is_some() {
                self.marks.add_hitch(reader.position());
            }
            profiler.set_budget(frame.status.settings.frame_cap.map(Rate::period));

            for done in 0..=frame.ticks {
                let done = if done == frame.ticks { u32::MAX } else { done };
                while reader.has_seek(done) {
                    reader.next_seek();
                }
                reader.next_tick()?;
                self.last_tick = self.last_tick.max(reader.position());
            }
            self.marks.set_paused(reader.position(), frame.status.settings.paused);
        }
        Ok(())
    }
}
