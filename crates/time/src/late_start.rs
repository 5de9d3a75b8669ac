//! How long before its refresh a frame has to begin.
//!
//! ```text
//!          ◀───────────────── lead ──────────────────▶
//! ─────────┬───────────────┬────────┬────────────────┬──────▶ time
//!          │ longest work  │ margin │   compositor   │
//!        start                   deadline         refresh
//! ```

use std::time::Duration;

/// Work is remembered for this many seconds, and the one under way. A spike in one frame of fifty
/// is then almost never forgotten, and a lone one costs latency only for a moment.
const MEMORY_SECONDS: usize = 4;
/// For work that is a little longer than any before it.
const MARGIN: Duration = Duration::from_micros(1500);
/// The most that one late picture moves the compositor's deadline, since it may be an accident.
const MAX_BACKOFF: Duration = Duration::from_millis(2);
/// No compositor needs a picture earlier than this.
const MAX_COMPOSITOR_LEAD: Duration = Duration::from_millis(50);
/// A later deadline is tried by this much at a time, and each try lasts this long.
const PROBE_STEP: Duration = Duration::from_millis(1);
const PROBE_LENGTH: Duration = Duration::from_secs(1);
/// The wait before a try. One that fails repeats a picture, so the wait then grows by this factor.
const FIRST_HOLD: Duration = Duration::from_secs(4);
const HOLD_FACTOR: u32 = 4;
const MAX_HOLD: Duration = Duration::from_secs(1024);

/// Learns how late a frame can begin, and so how fresh its input can be, without missing its
/// refresh. A [`Limiter`](crate::Limiter) has one inside; it also works alone.
///
/// The lead is the longest work of the last four to five seconds, plus a margin, plus however much
/// earlier than the refresh a compositor has been seen to need its pictures.
///
/// ```
/// # use std::time::Duration;
/// # use evenstep_time::LateStart;
/// let ms = Duration::from_millis;
/// let mut late_start = LateStart::new();
/// assert_eq!(late_start.lead(ms(16)), ms(16)); // nothing is known yet
/// late_start.observe_work(ms(100), ms(102));
/// assert_eq!(late_start.lead(ms(16)), Duration::from_micros(3500));
/// ```
#[derive(Clone, Debug, Default)]
pub struct LateStart {
    /// The longest work in each recent second, at that second's number modulo the length.
    longest: [Option<Duration>; MEMORY_SECONDS + 1],
    second: u64,
    last_work: [Duration; 2],
    compositor: CompositorDeadline,
}

#[derive(Clone, Debug, Default)]
struct CompositorDeadline {
    lead: Duration,
    failed_probes: u32,
    is_probing: bool,
    next_probe: Duration,
}

impl LateStart {
    /// A late start that has seen no frame.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a frame that was to begin at `start`, and whose picture was handed over at `done`. Pass
    /// the planned start, so that waking late counts as work.
    pub fn observe_work(&mut self, start: Duration, done: Duration) {
        let slots = self.longest.len() as u64;
        let second = done.as_secs().max(self.second);
        for age in 0..(second - self.second).min(slots) {
            self.longest[((second - age) % slots) as usize] = None;
        }
        self.second = second;
        let work = done.saturating_sub(start);
        let slot = &mut self.longest[(second % slots) as usize];
        *slot = Some(work).max(*slot);
        self.last_work = [self.last_work[1], work];
    }

    /// Takes a picture that was handed over at `done` for the refresh at `refresh`, and whether it
    /// was shown by then.
    pub fn observe_presentation(&mut self, done: Duration, refresh: Duration, was_shown: bool) {
        let slack = refresh.saturating_sub(done);
        if was_shown {
            self.compositor.observe_success(slack, refresh);
        } else if slack > self.compositor.lead {
            self.compositor.back_off(slack, refresh);
        }
    }

    /// How long before its refresh a frame should begin, if frames are `interval` apart.
    pub fn lead(&self, interval: Duration) -> Duration {
        let longest = self.longest.iter().flatten().max();
        let own = longest.map_or(interval, |work| work.saturating_add(MARGIN.min(interval / 6)));
        own.min(interval).saturating_add(self.compositor.lead)
    }

    /// How long before a refresh the compositor needs its picture, as far as has been seen.
    pub(crate) fn compositor_lead(&self) -> Duration {
        self.compositor.lead
    }

    /// The work that the next frame is likely to need. One long frame does not change it.
    pub(crate) fn likely_work(&self) -> Duration {
        self.last_work[0].min(self.last_work[1])
    }
}

impl CompositorDeadline {
    /// A picture that had `slack` to spare came too late.
    fn back_off(&mut self, slack: Duration, now: Duration) {
        self.lead = slack.min(self.lead + MAX_BACKOFF).min(MAX_COMPOSITOR_LEAD);
        self.failed_probes += u32::from(std::mem::take(&mut self.is_probing));
        let hold = FIRST_HOLD * HOLD_FACTOR.pow(self.failed_probes.min(8));
        self.next_probe = now.saturating_add(hold.min(MAX_HOLD));
    }

    fn observe_success(&mut self, slack: Duration, now: Duration) {
        self.lead = self.lead.min(slack);
        if now < self.next_probe {
            return;
        }
        self.is_probing = !self.lead.is_zero();
        self.lead = self.lead.saturating_sub(PROBE_STEP);
        self.next_probe = now.saturating_add(PROBE_LENGTH);
        if !self.is_probing {
            self.failed_probes = 0;
        }
    }
}
