//! Stands in for the flight recorder in a browser, and without the feature `cli`.

use std::time::Duration;

use crate::session::Session;

pub(crate) enum Flight {}

impl Flight {
    pub(super) fn add_block(&mut self, _: &[u8]) {}

    pub(super) fn request(&mut self) {}

    pub(super) fn end_frame(&mut self, _: &mut Session, _: Duration) {}

    pub(super) fn finish(&mut self, _: &Session, _: Option<&str>) {}
}
