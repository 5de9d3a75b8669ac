//! The flight recorder: a timeline of the last seconds, and a recording that leads to them.

mod command;
mod tape;

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use evenstep_loop::Hitch;
use evenstep_trace::{Dump, FlightRecorder};
use tracing::dispatcher::DefaultGuard;

use super::Notices;
use crate::TARGET;
use crate::session::{Place, Session};
use command::{ReplayCommand, ReplayStart};
use tape::Tape;

/// Whoever presses the key has seen something in the last seconds. Its replay starts this many frames back.
const FRAMES_KEPT: usize = 300;
const REQUEST_INTERVAL: Duration = Duration::from_secs(1);

/// The ring of spans, and the guard of the subscriber that fills it, if that is only for this run.
pub(crate) struct SpanRing {
    pub(crate) recorder: FlightRecorder,
    pub(crate) _subscriber: Option<DefaultGuard>,
}

/// Decides when to dump, and adds the recording to each dump.
pub(crate) struct Flight {
    spans: SpanRing,
    tape: Tape,
    /// Where the timeline was before each of the host's latest frames, and where it is now.
    places: VecDeque<Place>,
    is_requested: bool,
    last_request: Option<Duration>,
    has_window: bool,
    notices: Notices,
}

impl Flight {
    pub(crate) fn new(spans: SpanRing, header: &[u8], has_window: bool, notices: Notices) -> Self {
        let mut places = VecDeque::with_capacity(FRAMES_KEPT + 1);
        places.push_back(Place::default());
        let tape = Tape::new(header);
        Self { spans, tape, places, is_requested: false, last_request: None, has_window, notices }
    }

    pub(super) fn add_block(&mut self, block: &[u8]) {
        self.tape.push(block);
    }

    /// Asks for a dump at the end of the frame.
    pub(super) fn request(&mut self) {
        self.is_requested = true;
    }

    /// Dumps if the frame that has just run came late, or asked for it.
    pub(super) fn end_frame(&mut self, session: &mut Session, now: Duration) {
        if self.places.len() > FRAMES_KEPT {
            self.places.pop_front();
        }
        self.places.push_back(session.meter.place());
        if let Some(hitch) = session.meter.new_hitch.take() {
            self.dump_hitch(session, hitch);
        }
        if mem::take(&mut self.is_requested)
            && self.last_request.is_none_or(|last| now.saturating_sub(last) >= REQUEST_INTERVAL)
        {
            self.last_request = Some(now);
            let (dump, start) = (Dump::new("request").with_urgency(), self.start_of(FRAMES_KEPT));
            self.dump(dump, "the last seconds".to_owned(), start, session.last_block());
        }
    }

    /// Waits for the dumps to be written. The session has finished, so the recording is whole.
    pub(super) fn finish(&mut self, session: &Session, panic: Option<&str>) {
        // This also makes room in the queue.
        self.spans.recorder.flush();
        let Some(message) = panic else { return };
        tracing::debug!(target: TARGET, text = message, "panic");
        let meter = &session.meter;
        let start = ReplayStart::new(meter.place_before_last_frame(), Some(meter.place()));
        self.dump(Dump::new("panic").with_urgency(), "the panic".to_owned(), start, None);
        self.spans.recorder.flush();
    }

    /// The start of the frame that came `frames_ago` before the latest, or of the oldest that is kept.
    fn start_of(&self, frames_ago: usize) -> ReplayStart {
        let index = self.places.len().saturating_sub(frames_ago + 2);
        ReplayStart::new(self.places[index], self.places.get(index + 1).copied())
    }

    fn dump_hitch(&mut self, session: &Session, hitch: Hitch) {
        let ms = u32::try_from(hitch.length.as_millis()).unwrap_or(u32::MAX);
        if !self.spans.recorder.would_dump(ms, hitch.at) {
            return;
        }
        let start = self.start_of(hitch.slow_frame.map_or(1, |slow| hitch.frame - slow) as usize);
        let dump = Dump::new("hitch").with_severity(ms).with_time(hitch.at);
        let what = format!("a hitch of {ms} ms ({})", hitch.cause);
        self.dump(dump, what, start, session.last_block());
    }

    fn dump(&self, dump: Dump, what: String, start: ReplayStart, last_block: Option<Vec<u8>>) {
        // For whoever gets the files without the log.
        tracing::debug!(target: TARGET, replay = %start, "flight dump");

        let recording = self.tape.file(last_block);
        let command = recording.is_some().then_some(ReplayCommand::new(start, self.has_window));
        let dump = match recording {
            Some(file) => dump.with_file("rec", |out| file.write(out)),
            None => dump,
        };
        let notices = self.notices;
        self.spans.recorder.dump(dump.on_written(move |written| match (written, command) {
            (Ok(timeline), Some(command)) => notices.note(format_args!(
                "wrote {what} to {}; run it again with: {}",
                timeline.display(),
                command.text(&timeline.with_extension("rec")),
            )),
            (Ok(timeline), None) => notices.note(format_args!(
                "wrote {what} to {}, with no recording, since the run has outgrown {} MiB",
                timeline.display(),
                Tape::MAX_BYTES >> 20,
            )),
            (Err(error), _) => notices.warn(format_args!("cannot write {what}: {error}")),
        }));
    }
}
