//! A request for a dump.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

type WriteFile = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + Send>;
type OnWritten = Box<dyn FnOnce(io::Result<&Path>) + Send>;

/// A file that is written beside the timeline.
pub(super) struct Companion {
    pub(super) extension: String,
    pub(super) write: WriteFile,
}

/// A request to [`FlightRecorder::dump`](crate::FlightRecorder::dump).
///
/// Its files share a NAME such as `flight-20261230-010203-hitch-46`: the date and time in UTC, the
/// reason, the severity unless it is 0, and `-urgent` if it is. The second dump of a second has the
/// time `010203_2`. The timeline is `NAME.json`.
#[must_use = "pass it to `FlightRecorder::dump`"]
pub struct Dump {
    pub(super) reason: String,
    pub(super) severity: u32,
    pub(super) urgent: bool,
    pub(super) at: Option<Duration>,
    pub(super) companions: Vec<Companion>,
    pub(super) on_written: Option<OnWritten>,
}

impl Dump {
    /// A request of severity 0. The name gets up to 32 of the reason's ASCII letters and digits, in
    /// lower case, with `_` for what is between them.
    pub fn new(reason: &str) -> Self {
        Self {
            reason: reason.to_owned(),
            severity: 0,
            urgent: false,
            at: None,
            companions: Vec::new(),
            on_written: None,
        }
    }

    /// How bad it was, in any unit, such as a hitch's milliseconds. A dump twice as severe as the
    /// last passes the rate limit, and severe dumps are kept longer.
    pub fn with_severity(mut self, severity: u32) -> Self {
        self.severity = severity;
        self
    }

    /// For a panic or a key. It neither waits for the interval nor starts one, and is kept on disk
    /// as if it were the most severe.
    pub fn with_urgency(mut self) -> Self {
        self.urgent = true;
        self
    }

    /// The time by which it is rate-limited, for tests and simulated clocks. The default is the
    /// real time since the recorder was built.
    pub fn with_time(mut self, time: Duration) -> Self {
        self.at = Some(time);
        self
    }

    /// Adds the file `NAME.extension`, which `write` fills on the recorder's thread. The writer is
    /// buffered, and paces that thread, so write as you go rather than all at the end. What `write`
    /// does between writes is not paced, and that includes freeing a large buffer.
    ///
    /// The extension is 1 to 16 of `a` to `z` and `0` to `9`, and not `json`, `tmp` or one used
    /// before. If it is not, or `write` fails or panics, the whole dump fails.
    pub fn with_file(
        mut self,
        extension: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
    ) -> Self {
        self.companions.push(Companion { extension: extension.to_owned(), write: Box::new(write) });
        self
    }

    /// Calls `report` on the recorder's thread, with the absolute path of `NAME.json` or the
    /// failure. It is not called if the request is refused.
    ///
    /// Without it, the result is a WARN event with the target `evenstep::flight`, sent to the
    /// global subscriber.
    pub fn on_written(mut self, report: impl FnOnce(io::Result<&Path>) + Send + 'static) -> Self {
        self.on_written = Some(Box::new(report));
        self
    }
}

impl fmt::Debug for Dump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dump")
            .field("reason", &self.reason)
            .field("severity", &self.severity)
            .field("urgent", &self.urgent)
            .field("at", &self.at)
            .finish_non_exhaustive()
    }
}
