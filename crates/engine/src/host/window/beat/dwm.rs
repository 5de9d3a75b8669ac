//! The times of refreshes on Windows, from a thread that waits for each pass of the compositor.

use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, TrySendError};
use evenstep_time::{Clock, RealClock};
use windows_sys::Win32::Graphics::Dwm::DwmFlush;

use super::BeatFeed;
use crate::host::display::BeatEvent;

/// A call that is over sooner than this did not wait for a refresh.
const MIN_WAIT: Duration = Duration::from_micros(300);
/// After two such calls in a row, as when the display is off, the thread rests for this long.
const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// How many refreshes can wait for a frame to take them.
const CAPACITY: usize = 32;

pub(super) struct DwmFeed(Receiver<Option<Duration>>);

impl DwmFeed {
    pub(super) fn open(clock: RealClock) -> Option<Self> {
        let (sender, refreshes) = crossbeam_channel::bounded(CAPACITY);
        thread::Builder::new().name("beat".into()).spawn(move || watch(&sender, clock)).ok()?;
        Some(Self(refreshes))
    }
}

impl BeatFeed for DwmFeed {
    fn drain(&mut self, report: &mut dyn FnMut(BeatEvent)) {
        self.0.try_iter().flatten().map(BeatEvent::Refresh).for_each(report);
    }
}

/// Runs until the feed is dropped, which only a send can tell.
fn watch(sender: &Sender<Option<Duration>>, clock: RealClock) {
    loop {
        let refresh = wait_for_refresh(clock).or_else(|| wait_for_refresh(clock));
        if let Err(TrySendError::Disconnected(_)) = sender.try_send(refresh) {
            return;
        }
        if refresh.is_none() {
            thread::sleep(RETRY_INTERVAL);
        }
    }
}

#[allow(unsafe_code, reason = "a call into Windows")]
fn wait_for_refresh(clock: RealClock) -> Option<Duration> {
    let start = clock.now();
    // SAFETY: it takes no arguments, and may be called on any thread.
    let has_succeeded = unsafe { DwmFlush() } >= 0;
    Some(clock.now()).filter(|&now| has_succeeded && now - start >= MIN_WAIT)
}
