//! The result of reading a log, and the way in.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use crate::{Error, header, list, stream, table};

/// The frames of a file, and what its reader should be told about how it was read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameLog {
    /// The length of each frame, in order. There is at least one.
    pub lengths: Vec<Duration>,
    /// What was skipped, chosen or assumed. Text from the file is escaped.
    pub notices: Vec<String>,
    /// What kind of file it was.
    pub layout: Layout,
    /// The application, process id and swap chain of the frames, escaped, if the file names any.
    pub stream: Option<String>,
}

/// The kinds of file that are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One length in milliseconds a line.
    List,
    /// A PresentMon capture of any version, or one from a tool that uses its columns.
    PresentMon,
    /// A MangoHud log with a row for every frame.
    MangoHud,
    /// FRAPS's `frametimes.csv`.
    Fraps,
    /// Any other table with a `FrameTime` column.
    Table,
}

impl fmt::Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::List => "list of frame times",
            Self::PresentMon => "PresentMon capture",
            Self::MangoHud => "MangoHud log",
            Self::Fraps => "FRAPS log",
            Self::Table => "table of frame times",
        })
    }
}

/// Reads a log of any [`Layout`], with any line ends.
///
/// `stream` chooses among the applications in a capture: by name, in any letter case and with or
/// without `.exe`, or by process id. The longest stream that fits is used. With `None` every
/// stream fits but the desktop's (`dwm.exe`), which is used only if there is no other.
///
/// # Errors
///
/// If the text is in no known layout, does not hold every frame, has a cell that is not a length,
/// has over 6,000,000 frames or 10,000 streams, or has no stream that fits.
pub fn parse(text: &str, stream: Option<&str>) -> Result<FrameLog, Error> {
    let mut text = Cow::from(text.trim_start_matches('\u{feff}'));
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    let log = match header::find(&text)? {
        Some(header) => table::read(&text, &header, stream)?,
        None => list::read(&text)?,
    };
    if log.lengths.is_empty() {
        return Err(Error::new(
            "it holds no frame times; give one length in milliseconds a line, a PresentMon CSV \
             with a MsBetweenPresents or FrameTime column, a MangoHud log, or FRAPS's \
             frametimes.csv",
        ));
    }
    match (stream, &log.stream) {
        (Some(wanted), None) => Err(stream::none_named(wanted, log.layout)),
        _ => Ok(log),
    }
}
