//! Where a run hitched and paused.

use std::mem;

use evenstep_ui::TimelineMark;

/// Many more than a timeline bar has pixels. Past this, every other mark is dropped.
const MAX_MARKS: usize = 1 << 14;

/// The marks on a run's timeline bar.
#[derive(Debug, Default)]
pub(crate) struct Marks {
    marks: Vec<TimelineMark>,
    is_paused: bool,
}

impl Marks {
    pub(crate) fn add_hitch(&mut self, tick: u64) {
        self.add(TimelineMark::Hitch(tick));
    }

    /// Takes the state at the end of each frame, and marks where a pause begins.
    pub(crate) fn set_paused(&mut self, tick: u64, is_paused: bool) {
        let was_paused = mem::replace(&mut self.is_paused, is_paused);
        if is_paused && !was_paused {
            self.add(TimelineMark::Pause(tick));
        }
    }

    /// Drops the marks of a future that will not come.
    pub(crate) fn drop_after(&mut self, tick: u64) {
        self.marks.retain(|mark| mark.tick() <= tick);
    }

    #[cfg(any(display, test))]
    pub(crate) fn as_slice(&self) -> &[TimelineMark] {
        &self.marks
    }

    fn add(&mut self, mark: TimelineMark) {
        if self.marks.len() == MAX_MARKS {
            self.marks = self.marks.iter().copied().step_by(2).collect();
        }
        if self.marks.last() != Some(&mark) {
            self.marks.push(mark);
        }
    }
}
