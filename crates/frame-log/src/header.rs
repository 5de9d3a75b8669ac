//! Finds a table's header, and tells from its names alone what the table holds.

use csv::ReaderBuilder;

use crate::mangohud::EVERY_FRAME;
use crate::{Error, Layout};

/// How far down a header is looked for, past titles and notes.
pub(crate) const HEADER_LINES: usize = 100;
/// A longer line is no header. Passing over it keeps a file with no line ends quick.
const MAX_HEADER_BYTES: usize = 64 << 10;
const DELIMITERS: [u8; 4] = *b",;\t|";

/// Where a table's header is, and what it says.
pub(crate) struct Header {
    pub(crate) offset: usize,
    pub(crate) line: u64,
    pub(crate) delimiter: u8,
    pub(crate) width: usize,
    pub(crate) layout: Layout,
    /// The columns that the layout is read from, with the time first:
    ///
    /// | Layout | Columns |
    /// |---|---|
    /// | PresentMon, or any other table | The parts that add up to a frame's length |
    /// | MangoHud | `frametime`, `fps`, and `elapsed` if it is there |
    /// | FRAPS | `Time (ms)`, `Frame` |
    pub(crate) columns: Vec<usize>,
    /// The columns that tell streams apart: the application, its process id and its swap chain.
    pub(crate) stream: [Option<usize>; 3],
}

/// A line's cells, each cut down to its letters and digits in lower case.
struct Names(Vec<String>);

/// The first header in the text. It is an error if that is one of a log without every frame.
pub(crate) fn find(text: &str) -> Result<Option<Header>, Error> {
    let (mut offset, mut refusal) = (0, None);
    for (line, content) in (1..).zip(text.split_inclusive('\n')).take(HEADER_LINES) {
        let start = offset;
        offset += content.len();
        if content.len() > MAX_HEADER_BYTES || content.trim_start().starts_with('#') {
            continue;
        }
        let mut splits = DELIMITERS.map(|delimiter| (delimiter, Names::split(content, delimiter)));
        splits.sort_by_key(|(_, names)| names.0.len());
        // A lone column is a plain list with a title, in which a comma is no delimiter.
        for (delimiter, names) in splits.iter().rev().filter(|(_, names)| names.0.len() > 1) {
            if names.is_afterburner() {
                let cause = "it is an Afterburner log, which has samples (one a second by \
                             default) and not every frame; capture with PresentMon instead";
                return Err(Error::at(line, cause));
            }
            if names.has(&["frametime", "cpuload", "gpuload", "elapsed"]) && !names.has(&["fps"]) {
                let cause = "it is a MangoHud log without the fps column, which tells its unit";
                return Err(Error::at(line, cause));
            }
            if let Some((layout, columns)) = names.layout() {
                let stream = ["application", "processid", "swapchainaddress"];
                let stream = stream.map(|name| names.column(name));
                let (offset, delimiter, width) = (start, *delimiter, names.0.len());
                let header = Header { offset, line, delimiter, width, layout, columns, stream };
                return Ok(Some(header));
            }
            // A summary may stand above a table of frames, so the search goes on.
            refusal = refusal.or_else(|| Some(Error::at(line, names.without_frames()?)));
        }
    }
    refusal.map_or(Ok(None), Err)
}

impl Names {
    fn split(line: &str, delimiter: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false);
        let cells = builder.from_reader(line.as_bytes()).into_records().next();
        let name = |cell: &str| {
            cell.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
        };
        Self(cells.and_then(Result::ok).unwrap_or_default().iter().map(name).collect())
    }

    fn column(&self, wanted: &str) -> Option<usize> {
        self.0.iter().position(|name| name == wanted)
    }

    fn columns(&self, wanted: &[&str]) -> Option<Vec<usize>> {
        wanted.iter().map(|name| self.column(name)).collect()
    }

    fn has(&self, wanted: &[&str]) -> bool {
        self.columns(wanted).is_some()
    }

    fn layout(&self) -> Option<(Layout, Vec<usize>)> {
        let plain = if self.has(&["application"]) { Layout::PresentMon } else { Layout::Table };
        // In order of preference.
        let known: [(Layout, &[&str]); 7] = [
            (Layout::PresentMon, &["msbetweenpresents"]),
            (Layout::MangoHud, &["frametime", "fps", "elapsed"]),
            (Layout::MangoHud, &["frametime", "fps"]),
            (plain, &["frametime"]),
            (Layout::PresentMon, &["cpubusy", "cpuwait"]),
            (Layout::PresentMon, &["mscpubusy", "mscpuwait"]),
            (Layout::Fraps, &["timems", "frame"]),
        ];
        known.into_iter().find_map(|(layout, names)| Some((layout, self.columns(names)?)))
    }

    /// Its rows start with a type and a date. Type 0 is the title, and type 2 names the sensors.
    fn is_afterburner(&self) -> bool {
        let first = self.0.iter().find(|name| !name.is_empty());
        let names_sensors = first.is_some_and(|name| name == "02" || name == "2")
            && (self.has(&["frametime"]) || self.has(&["framerate"]));
        names_sensors || self.0.iter().any(|name| name.starts_with("hardwaremonitoringlog"))
    }

    /// What is wrong, if this is the header of another file that these tools write.
    fn without_frames(&self) -> Option<String> {
        if self.has(&["frames", "timems", "avg"]) {
            Some("it is FRAPS's summary, which has no frames; give its frametimes.csv".to_owned())
        } else if self.has(&["1minfps", "averagefps"]) {
            Some("it is MangoHud's summary, which has no frames; give the log beside it".to_owned())
        } else if self.has(&["fps", "cpuload"]) {
            Some(format!(
                "it is a MangoHud log with samples of the frame rate and no frametime column; \
                 with a newer MangoHud, {EVERY_FRAME}"
            ))
        } else {
            None
        }
    }
}
