//! Stands in for the desktop in a build that cannot open a window.

use evenstep_render::Image;
use evenstep_time::RealClock;

use super::Driver;
use crate::game::{Error, ErrorKind};

/// It has no values, since connecting always fails.
pub(crate) enum Desktop {}

impl Desktop {
    pub(crate) fn connect() -> Result<Self, Error> {
        let cause = "there is no display, as evenstep was built without its `window` feature";
        Err(Error::new(ErrorKind::NoDisplay, cause))
    }

    pub(crate) fn run(self, _: &mut Driver, _: RealClock, _: (u32, u32), _: Option<&Image>) {
        match self {}
    }
}
