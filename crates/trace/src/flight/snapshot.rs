//! What the recorder held at a request, and which part of that is written.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::pacer::Pacer;
use super::ring::Block;
use crate::entry::Header;
use crate::json::{CLOSING, Encoder};
use crate::threads::Threads;

/// What is the same for every timeline of a recorder.
pub(super) struct TimelineSettings {
    pub(super) process_name: String,
    pub(super) origin: Instant,
    pub(super) window: Duration,
}

pub(super) struct Snapshot {
    /// Oldest first.
    pub(super) blocks: Vec<Arc<Block>>,
    /// The spans that were still entered, ending at the request.
    pub(super) open: Block,
    pub(super) threads: Threads,
    pub(super) requested: Instant,
}

impl Snapshot {
    pub(super) fn write(
        self,
        out: &mut impl Write,
        settings: &TimelineSettings,
        pacer: &Pacer<'_>,
    ) -> io::Result<()> {
        let reach = self.reach(settings.window, pacer);
        let mut encoder = Encoder::open(out, &settings.process_name, settings.origin)?;
        // Each block is dropped once it is written, so that the ring can reuse it.
        for block in self.blocks.into_iter().chain([Arc::new(self.open)]) {
            block
                .entries()
                .filter(|entry| self.requested.saturating_duration_since(entry.header.end) <= reach)
                .try_for_each(|entry| encoder.write(out, entry, &self.threads))?;
            pacer.pause_if_due();
        }
        out.write_all(CLOSING)
    }

    /// How far before the request the timeline begins.
    fn reach(&self, window: Duration, pacer: &Pacer<'_>) -> Duration {
        let age = |time| self.requested.saturating_duration_since(time);
        let reach = |header: Header| reach_for(age(header.start), age(header.end), window);
        let blocks = self.blocks.iter().inspect(|_| pacer.pause_if_due());
        let ended = blocks.flat_map(|block| block.entries());
        // An open span that is older than all the rest is no freeze, but one around the whole run.
        let oldest = self.blocks.iter().find_map(|block| block.entries().next());
        let is_recent = |start| oldest.is_some_and(|oldest| oldest.header.start < start);
        let open = self.open.entries().filter(|entry| is_recent(entry.header.start));
        ended.chain(open).map(|entry| reach(entry.header)).fold(window, Duration::max)
    }
}

/// How far back a timeline must reach for one span, given how long ago it started and ended.
///
/// A span that touches the window is there whole, after a lead-in as long as itself but no longer
/// than the window. Otherwise a freeze longer than the window would hide what led to it.
///
/// ```text
///  | lead-in |------------ span ------------|
///                                     |-- window --| request
/// ```
fn reach_for(start_age: Duration, end_age: Duration, window: Duration) -> Duration {
    if end_age > window {
        return window;
    }
    let lead_in = start_age.saturating_sub(end_age).min(window);
    (start_age + lead_in).max(window)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reach_ms(start_age: u64, end_age: u64) -> u128 {
        let ms = Duration::from_millis;
        reach_for(ms(start_age), ms(end_age), ms(10_000)).as_millis()
    }

    #[test]
    fn short_and_old_spans_hardly_move_the_window() {
        assert_eq!(reach_ms(5007, 5000), 10_000);
        assert_eq!(reach_ms(10_004, 9997), 10_011);
        assert_eq!(reach_ms(50_000, 10_001), 10_000);
    }

    #[test]
    fn a_freeze_comes_with_what_led_to_it() {
        assert_eq!(reach_ms(30_000, 0), 40_000);
        assert_eq!(reach_ms(9990, 0), 19_980);
    }
}
