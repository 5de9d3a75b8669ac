//! What a whole recording holds, found without running it.

use std::time::Duration;

use evenstep_loop::Profiler;
use evenstep_time::Rate;

use super::{Reader, RecordedFrame};
use crate::timeline::Marks;

/// A recording's extent. If it is damaged, this is of the part before the damage.
#[derive(Debug, Default)]
pub(crate) struct Overview {
    /// The furthest that it gets.
    pub(crate) last_tick: u64,
    /// Its length from where it first reaches the tick `from`.
    pub(crate) length: Duration,
    /// How many seeks come before its last pass through the tick `take_over`.
    pub(crate) seeks_before_take_over: u64,
    pub(crate) marks: Marks,
    pub(crate) damage: Option<String>,
    pub(crate) is_cut_off: bool,
}

struct Scan {
    reader: Reader,
    overview: Overview,
    from: u64,
    take_over: u64,
    seeks: u64,
}

impl Overview {
    pub(crate) fn read(reader: Reader, from: u64, take_over: u64) -> Self {
        let overview = Self::default();
        let mut scan = Scan { reader, overview, from, take_over, seeks: 0 };
        let damage = scan.frames().err();
        Self { damage, is_cut_off: scan.reader.ending().is_none(), ..scan.overview }
    }
}

impl Scan {
    fn frames(&mut self) -> Result<(), String> {
        let (mut profiler, mut start) = (Profiler::new(), Duration::ZERO);
        profiler.begin_frame(0, Duration::ZERO);
        while let Some(frame) = self.reader.next_frame()? {
            let elapsed = frame.status.ledger.elapsed;
            if self.overview.last_tick < self.from {
                start = elapsed;
            }
            self.overview.length = elapsed.saturating_sub(start);
            if frame.start.hidden {
                profiler.abandon_frame();
            }
            if profiler.begin_frame(0, elapsed).is_some() {
                self.overview.marks.add_hitch(self.reader.position());
            }
            profiler.set_budget(frame.status.settings.frame_cap.map(Rate::period));
            self.entries(&frame)?;
        }
        self.take_seeks(0);
        self.play_on();
        Ok(())
    }

    fn entries(&mut self, frame: &RecordedFrame) -> Result<(), String> {
        for done in 0..frame.ticks {
            self.take_seeks(done);
            self.play_on();
            self.reader.next_tick()?;
            self.play_on();
        }
        self.take_seeks(frame.ticks);
        if frame.update.is_some() {
            self.play_on();
            self.overview.marks.set_paused(self.reader.position(), frame.status.settings.paused);
        }
        self.take_seeks(u32::MAX);
        Ok(())
    }

    fn take_seeks(&mut self, done: u32) {
        while self.reader.has_seek(done) {
            self.reader.next_seek();
            self.seeks += 1;
        }
    }

    /// The game runs at this place, and is not merely shown there.
    fn play_on(&mut self) {
        let tick = self.reader.position();
        self.overview.last_tick = self.overview.last_tick.max(tick);
        if tick == self.take_over {
            self.overview.seeks_before_take_over = self.seeks;
        }
    }
}
