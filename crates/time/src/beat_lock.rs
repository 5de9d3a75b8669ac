//! Aiming frames at a display's refreshes, and counting those that show nothing new.

use std::time::Duration;

use crate::{Beat, LateStart, Rate, Timestamp, Wake};

/// A cap within this fraction of the display's rate, or of a half or a third of it, locks to it.
/// So 60 locks to 59.94, but 141 does not lock to 144, which is how players keep a variable refresh
/// rate in its range.
const CAP_TOLERANCE: f64 = 0.01;
/// A frame that is shown for more refreshes than this gains nothing from a lock.
const MAX_REFRESHES_PER_FRAME: f64 = 12.0;
/// A display that has reported nothing for this long has no beat.
const MAX_SILENCE: Duration = Duration::from_secs(1);
/// How many pictures can await their presentation times.
const IN_FLIGHT: usize = 8;

/// What a display has told a [`Limiter`](crate::Limiter) of the frames that were locked to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DisplayStats {
    /// How many pictures were shown.
    pub pictures: u64,
    /// Refreshes that showed no new picture when one was due.
    pub missed_refreshes: u64,
    /// The sum, over those pictures, of the time from the start of the frame to its refresh.
    total_latency: Duration,
    /// That time for the latest picture.
    pub last_latency: Duration,
}

impl DisplayStats {
    /// The mean time from the start of a frame, when it reads its input, to the refresh that shows it.
    pub fn mean_latency(&self) -> Option<Duration> {
        (self.pictures > 0).then(|| self.total_latency.div_f64(self.pictures as f64))
    }
}

/// The part of a limiter that follows a display.
#[derive(Clone, Debug, Default)]
pub(crate) struct BeatLock {
    pub(crate) beat: Beat,
    pub(crate) late_start: LateStart,
    pub(crate) stats: DisplayStats,
    /// The latest frame to begin.
    frame: Option<PacedFrame>,
    in_flight: [Option<PacedFrame>; IN_FLIGHT],
    /// The refresh at which the latest picture appeared, if the next is due a frame after it.
    last_shown: Option<Duration>,
    /// Whether the display says when each picture is shown. If not, it is taken to be at the first
    /// refresh after the picture is done.
    has_presentations: bool,
}

#[derive(Clone, Copy, Debug)]
struct PacedFrame {
    timestamp: Duration,
    /// When it could have begun, had the thread woken on time, and when it did.
    start: Duration,
    began: Duration,
    done: Option<Duration>,
    /// Whether a refresh began it. That one cannot show it, though a coarse clock may say so.
    is_polled: bool,
    /// How long its picture was to follow the one before, if it was locked to the beat.
    interval: Option<Duration>,
}

/// When the next frame begins, and the refresh that it is for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FramePlan {
    pub(crate) start: Duration,
    pub(crate) refresh: Duration,
    pub(crate) interval: Duration,
}

impl BeatLock {
    /// Whether a display has ever reported. Until then, frames need not be noted.
    #[inline]
    pub(crate) fn has_display(&self) -> bool {
        self.beat.has_reading()
    }

    /// The next frame at `cap`, if that can follow the beat.
    #[inline]
    pub(crate) fn plan(&self, cap: Rate) -> Option<FramePlan> {
        let (period, last) = (self.beat.period()?, self.frame?);
        let ratio = cap.period().div_duration_f64(period);
        let refreshes = ratio.round();
        if !(1.0..=MAX_REFRESHES_PER_FRAME).contains(&refreshes)
            || (ratio / refreshes - 1.0).abs() > CAP_TOLERANCE
            || last.began.saturating_sub(self.beat.last()?) > MAX_SILENCE
        {
            return None;
        }
        let interval = period * refreshes as u32;
        let lead = self.late_start.lead(interval);
        // A timer's timestamp is when its frame began, and not when it was shown.
        let ahead = if last.interval.is_some() { interval } else { interval + lead };
        let refresh = self.beat.nearest(last.timestamp.saturating_add(ahead))?;
        // Frames that cannot keep up follow each other at once. Waiting would halve their rate.
        let start = if self.late_start.likely_work() > interval {
            last.began.saturating_add(interval)
        } else {
            refresh.saturating_sub(lead)
        };
        Some(FramePlan { start, refresh, interval })
    }

    /// The refresh at which a frame that begins at `now` is likely to be shown.
    pub(crate) fn reachable_refresh(&self, plan: FramePlan, now: Duration) -> Duration {
        // If a slow spell ends, the next frame waits for this one's refresh, so it must be near.
        let work = self.late_start.likely_work().min(plan.interval);
        let least_lead = work.saturating_add(self.late_start.compositor_lead());
        let earliest = now.saturating_add(least_lead);
        if earliest <= plan.refresh {
            return plan.refresh;
        }
        self.beat.next_after(earliest).unwrap_or(earliest)
    }

    /// For a host that is called at each refresh: the timestamp, if a call at `now` is a frame.
    pub(crate) fn poll(&self, plan: FramePlan, now: Duration) -> Option<Timestamp> {
        let due = self.frame?.timestamp.saturating_add(plan.interval);
        let is_due = now.saturating_add(self.beat.period()? / 2) >= due;
        is_due.then(|| Timestamp::exact(self.beat.denoise(now)))
    }

    /// Notes a frame that begins, by `plan` or by the timer.
    pub(crate) fn begin_frame(&mut self, wake: Wake, plan: Option<FramePlan>) {
        if !self.has_display() {
            return;
        }
        let last_done = self.frame.and_then(|frame| frame.done);
        if last_done.is_none() || plan.is_none() {
            // No picture was due, so the gap to the next one is no miss. Nor is it for a picture
            // that has yet to be reported.
            self.last_shown = None;
            self.in_flight = Default::default();
        }
        let planned = wake.deadline.unwrap_or(wake.now);
        self.frame = Some(PacedFrame {
            timestamp: wake.timestamp.time(),
            start: last_done.map_or(wake.now, |done| planned.max(done).min(wake.now)),
            began: wake.now,
            done: None,
            is_polled: false,
            interval: plan.map(|plan| plan.interval),
        });
    }

    /// As [`begin_frame`](Self::begin_frame), for a host that is called at each refresh.
    pub(crate) fn begin_polled_frame(&mut self, wake: Wake, plan: Option<FramePlan>) {
        self.begin_frame(wake, plan);
        if let Some(frame) = &mut self.frame {
            frame.is_polled = true;
        }
    }

    /// Returns how many refreshes were missed before this picture, if that is known now.
    pub(crate) fn finish_picture(&mut self, now: Duration) -> u64 {
        let Some(frame) = self.frame.as_mut().filter(|frame| frame.done.is_none()) else {
            return 0;
        };
        frame.done = Some(now);
        let frame = *frame;
        self.late_start.observe_work(frame.start, now);
        self.in_flight.rotate_right(1);
        self.in_flight[0] = Some(frame);
        let guard = self.beat.period().filter(|_| frame.is_polled).unwrap_or_default() / 4;
        let done = now.max(frame.began.saturating_add(guard));
        let shown = self.beat.next_after(done).filter(|_| !self.has_presentations);
        shown.map_or(0, |shown| self.count_picture(frame, shown))
    }

    /// Returns how many refreshes were missed before this picture.
    pub(crate) fn observe_presentation(&mut self, timestamp: Duration, shown: Duration) -> u64 {
        self.beat.observe(shown);
        self.has_presentations = true;
        let half_period = self.beat.period().unwrap_or_default() / 2;
        let mut missed = 0;
        // Those that came before it, and are still here, were replaced before they could be shown.
        for index in (0..IN_FLIGHT).rev() {
            let frame = self.in_flight[index].take_if(|frame| frame.timestamp <= timestamp);
            let Some(frame @ PacedFrame { done: Some(done), interval: Some(_), .. }) = frame else {
                continue;
            };
            let was_on_time = shown <= frame.timestamp.saturating_add(half_period);
            self.late_start.observe_presentation(done, frame.timestamp.min(shown), was_on_time);
            if frame.timestamp == timestamp {
                missed = self.count_picture(frame, shown);
            }
        }
        missed
    }

    fn count_picture(&mut self, frame: PacedFrame, shown: Duration) -> u64 {
        let (Some(interval), Some(period)) = (frame.interval, self.beat.period()) else { return 0 };
        let gap =
            self.last_shown.replace(shown).map_or(interval, |last| shown.saturating_sub(last));
        let missed = gap.saturating_sub(interval).div_duration_f64(period).round() as u64;
        let stats = &mut self.stats;
        stats.pictures += 1;
        stats.missed_refreshes = stats.missed_refreshes.saturating_add(missed);
        stats.last_latency = shown.saturating_sub(frame.began);
        stats.total_latency = stats.total_latency.saturating_add(stats.last_latency);
        missed
    }

    /// Forgets the frames so far, so that the next is neither late nor early.
    pub(crate) fn forget_frames(&mut self) {
        self.frame = None;
        self.skip_pictures();
    }

    pub(crate) fn skip_pictures(&mut self) {
        if let Some(frame) = &mut self.frame {
            frame.done = None;
        }
        self.in_flight = Default::default();
        self.last_shown = None;
    }
}
