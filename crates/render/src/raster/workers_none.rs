//! What stands in for `workers.rs` where there are no threads: the caller does all the work.

use crate::Error;

#[derive(Default)]
pub(super) struct Workers<T>(T);

impl<T> Workers<T> {
    pub(super) fn count(&self) -> usize {
        1
    }

    pub(super) fn set_count(&mut self, _threads: usize) -> Result<(), Error> {
        Ok(())
    }

    pub(super) fn run(&mut self, _wakes_others: bool, job: &dyn Fn(&mut T, bool)) {
        job(&mut self.0, true);
    }
}
