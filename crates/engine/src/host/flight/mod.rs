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
        self.add_place(session);
        if let Some(hitch) = session.meter.new_hitch.take() {
            self.dump_hitch(session, hitch);
        }
        if mem::take(&mut self.is_requested)
            && self.last_request.is_none_or(|last| now.saturating_sub(last) >= REQUEST_INTERVAL)
        {
            self.last_request = Some(now);
            let dump = Dump::new("request").urgent();
            self.dump(dump, "the last seconds".to_owned(), FRAMES_KEPT, session.last_block());
        }
    }

    /// Waits for the dumps to be written. The session has finished, so the recording is whole.
    pub(super) fn finish(&mut self, session: &Session, panic: Option<&str>) {
        // This also makes room in the queue.
        self.spans.recorder.flush();
        let Some(message) = panic else { return };
        tracing::debug!(target: TARGET, text = message, "panic");
        // A panic in drawing comes after its frame has ended, and so has been added.
        if self.places.back().is_some_and(|last| last.frames < session.meter.place().frames) {
            self.add_place(session);
        }
        self.dump(Dump::new("panic").urgent(), "the panic".to_owned(), 0, None);
        self.spans.recorder.flush();
    }

    fn add_place(&mut self, session: &Session) {
        if self.places.len() > FRAMES_KEPT {
            self.places.pop_front();
        }
        self.places.push_back(session.meter.place());
    }

    fn dump_hitch(&mut self, session: &Session, hitch: Hitch) {
        let ms = u32::try_from(hitch.length.as_millis()).unwrap_or(u32::MAX);
        if !self.spans.recorder.would_dump(ms, hitch.at) {
            return;
        }
        // A display tells of a missed refresh some frames after the slow one.
        let mut latest = session.meter.tracer.profiler().history().rev();
        let frames_ago = 1 + latest.position(|times| *times == hitch.phases).unwrap_or(0);
        let dump = Dump::new("hitch").with_severity(ms).at(hitch.at);
        let what = format!("a hitch of {ms} ms ({})", hitch.cause);
        self.dump(dump, what, frames_ago, session.last_block());
    }

    /// The replay is to start with the frame that came `frames_ago` before the latest.
    fn dump(&self, dump: Dump, what: String, frames_ago: usize, last_block: Option<Vec<u8>>) {
        let index = self.places.len().saturating_sub(frames_ago + 2);
        let start = ReplayStart::new(self.places[index], self.places.get(index + 1).copied());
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
