//! Stands in for the sound's outputs in a build without them.

use std::path::Path;
use std::time::Duration;

use super::Notices;
use crate::game::Error;
use crate::session::{Limits, Session};

#[derive(Default)]
pub(crate) struct SoundOutputs {}

impl SoundOutputs {
    pub(crate) fn open_speaker(&mut self, _name: &str) {}

    pub(crate) fn create_file(&mut self, _: &Path, _: Limits) -> Result<(), Error> {
        Err(Error::setting("--audio needs a game that is built with evenstep's feature `sound`"))
    }

    pub(crate) fn is_empty(&self) -> bool {
        true
    }

    pub(super) fn begin_frame(&mut self, _: &mut Session, _: Duration) {}

    pub(super) fn end_frame(&mut self, _: &mut Session, _: Notices) {}

    pub(super) fn finish(&mut self, _: &Session) -> Result<(), Error> {
        Ok(())
    }
}
