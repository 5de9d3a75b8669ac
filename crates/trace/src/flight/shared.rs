//! What the clones of a recorder share, and how a request becomes a job.

use std::panic::PanicHookInfo;
use std::sync::atomic::AtomicU64;
use std::time::{Duration, Instant, SystemTime};

use tracing::{Event, Level};

use super::rate_limit::RateLimit;
use super::ring::{Block, Ring};
use super::snapshot::Snapshot;
use super::worker::{Job, Worker, is_worker_thread};
use super::{Dump, panic, trigger};
use crate::collector::{Collector, Sink, State};
use crate::entry::Entry;
use crate::threads::Threads;

/// A dump's callback may need a lock that the panicking thread holds, so the wait has an end.
const PANIC_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Shared {
    pub(super) collector: Collector<Recording>,
    pub(super) worker: Worker,
    pub(super) origin: Instant,
    pub(super) trigger_level: Option<Level>,
    /// For a recorder that is the subscriber.
    pub(super) last_span_id: AtomicU64,
}

pub(super) struct Recording {
    pub(super) ring: Ring,
    pub(super) rate_limit: RateLimit,
}

impl Sink for Recording {
    const MAX_TEXT_BYTES: usize = super::MAX_TEXT_BYTES;

    #[inline]
    fn add(&mut self, entry: Entry<'_>, _: &Threads) {
        self.ring.push(entry);
    }
}

impl Shared {
    pub(super) fn can_queue(&self) -> bool {
        self.worker.has_room() && !is_worker_thread()
    }

    pub(super) fn request(&self, dump: Dump, now: Instant) -> bool {
        let at = dump.at.unwrap_or(now - self.origin);
        let mut state = self.collector.lock();
        let accepted = self.can_queue()
            && (dump.urgent || state.sink.rate_limit.try_accept(dump.severity, at));
        if !accepted {
            // What its closures hold may emit events as it is dropped.
            drop(state);
            return false;
        }
        self.queue(&mut state, dump, now);
        true
    }

    fn queue(&self, state: &mut State<Recording>, dump: Dump, now: Instant) {
        let mut open = Block::default();
        state.spans.open(now).for_each(|entry| open.push(entry));
        let (blocks, threads) = (state.sink.ring.share(), state.threads.clone());
        let snapshot = Snapshot { blocks, open, threads, requested: now };
        self.worker.queue(Job { dump, snapshot, wall_time: SystemTime::now() });
    }

    pub(super) fn on_event(&self, event: &Event<'_>) {
        let Some(packer) = Collector::<Recording>::pack_event(event) else { return };
        let (metadata, fields, now) = (event.metadata(), packer.fields(), Instant::now());
        let request = trigger::requested_by(metadata, fields, self.trigger_level);
        // One lock for both, so that other threads cannot push the event out of its own dump.
        let mut state = self.collector.lock();
        state.event(metadata, fields, now);
        if let Some((reason, severity)) = request
            && self.can_queue()
            && state.sink.rate_limit.try_accept(severity, now - self.origin)
        {
            self.queue(&mut state, Dump::new(reason).with_severity(severity), now);
        }
    }

    pub(super) fn on_panic(&self, info: &PanicHookInfo<'_>) {
        let (packer, now) = (panic::pack(info), Instant::now());
        self.collector.lock().event(&panic::METADATA, packer.fields(), now);
        let request = || self.request(Dump::new("panic").with_urgency(), now);
        // This may be the last chance, so a full queue is waited for.
        if request() || (self.worker.flush(PANIC_TIMEOUT) && request()) {
            self.worker.flush(PANIC_TIMEOUT);
        }
    }
}
