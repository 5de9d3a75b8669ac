//! Following the display's beat, and telling the session how that goes.

use std::time::Duration;

#[cfg(any(desktop_window, test))]
use evenstep_time::Timestamp;
use evenstep_time::{Pacing, Rate};

use super::Display;
use crate::host::Driver;

/// A measured rate replaces the one in use if it differs by more than this fraction. It is within
/// what the limiter locks to.
const RATE_TOLERANCE: f64 = 0.008;

/// What a display reports. Times are on the driver's clock.
#[derive(Debug, Clone, Copy)]
pub(crate) enum BeatEvent {
    #[cfg_attr(target_vendor = "apple", allow(dead_code, reason = "macOS has no beat"))]
    Refresh(Duration),
    /// The picture of the frame with this timestamp was shown.
    #[cfg(any(desktop_window, test))]
    #[cfg_attr(
        any(windows, target_vendor = "apple"),
        allow(dead_code, reason = "only Wayland says")
    )]
    Presented { frame: Timestamp, shown: Duration },
}

impl Display {
    pub(crate) fn observe(&mut self, driver: &mut Driver, event: BeatEvent) {
        // A replay keeps to its recorded frame lengths.
        if driver.pacing == Pacing::Timer || driver.session.pace().length.is_some() {
            return;
        }
        match event {
            BeatEvent::Refresh(time) => {
                self.pacer.limiter.observe_refresh(time);
                self.adopt_measured_rate(driver);
            }
            #[cfg(any(desktop_window, test))]
            BeatEvent::Presented { frame, shown } => {
                let missed = self.pacer.limiter.observe_presentation(frame, shown);
                self.count_missed(driver, missed);
            }
        }
        self.update_ceiling();
    }

    /// The rate of the beat, to the nearest hertz.
    fn beat_rate(&self) -> Option<Rate> {
        Rate::try_from(self.pacer.limiter.beat().period()?.as_secs_f64().recip().round()).ok()
    }

    /// Whether there is a beat, and at the rate in use.
    fn is_beat_at_rate(&self) -> bool {
        let error = |period: Duration| (period.as_secs_f64() * self.rate.as_f64() - 1.0).abs();
        self.pacer.limiter.beat().period().is_some_and(|period| error(period) <= RATE_TOLERANCE)
    }

    /// Presentations come no faster than our own frames, so their beat alone must not limit those:
    /// frames that were once slow would stay so.
    pub(super) fn update_ceiling(&mut self) {
        let is_confirmed = self.has_nominal_rate && self.is_beat_at_rate();
        let is_limit = self.vsync.starts_frames() || (self.vsync.throttles() && is_confirmed);
        self.pacer.ceiling = self.beat_rate().filter(|_| is_limit);
    }

    /// Marks the end of a frame's picture.
    pub(crate) fn finish_picture(&mut self, driver: &mut Driver) {
        let missed = self.pacer.limiter.finish_picture(driver.clock.now());
        self.count_missed(driver, missed);
    }

    /// Takes the beat's rate for a display that gives none. One that does is believed, because some
    /// drivers make up a beat of 60 Hz whatever the monitor does.
    fn adopt_measured_rate(&mut self, driver: &mut Driver) {
        let is_new = !self.is_beat_at_rate() && !self.has_nominal_rate;
        if let Some(rate) = self.beat_rate().filter(|_| is_new && !self.vsync.starts_frames()) {
            self.use_rate(driver, rate);
        }
    }

    fn count_missed(&self, driver: &mut Driver, missed: u64) {
        if missed > 0 {
            let limiter = &self.pacer.limiter;
            let frame = limiter.rate().map(Rate::period).unwrap_or_default();
            let repeated = limiter.beat().period().unwrap_or_default().mul_f64(missed as f64);
            driver.session.meter.tracer.miss_refresh(frame + repeated);
        }
    }

    /// Tells the session what paces its frames, for the report and the panel.
    pub(super) fn publish_pacing(&self, driver: &mut Driver) {
        let is_called_by_display = self.vsync.starts_frames()
            && driver.pacing == Pacing::Display
            && self.takes_every_refresh(driver);
        let pacing =
            if is_called_by_display { Pacing::Display } else { self.pacer.limiter.pacing() };
        let meter = &mut driver.session.meter;
        if meter.pacing.replace(pacing) != Some(pacing) {
            tracing::debug!(target: crate::TARGET, %pacing, "pacing changed");
        }
        meter.display_stats = self.pacer.limiter.display_stats();
    }
}
