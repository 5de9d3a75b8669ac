//! Sorts rows into streams, and chooses one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::Layout;
use crate::column::{Column, is_missing};
use crate::error::{Error, shown};
use crate::header::Header;
use crate::rows::Row;

/// A capture of a whole desktop has tens. A file with more has something else in those columns.
const MAX_STREAMS: usize = 10_000;
/// How many applications an error lists.
const LISTED: usize = 8;
/// The compositor of Windows presents at every refresh, so it often has the most frames.
const DESKTOP: &str = "dwm";

/// The application, its process id and its swap chain. Each is empty if the file lacks it.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Name([String; 3]);

/// The cells of one stream, in the order of [`Header::columns`].
#[derive(Default)]
struct Stream {
    columns: [Column; 3],
    frames: usize,
}

/// Every stream of a table.
#[derive(Default)]
pub(crate) struct Streams {
    by_name: BTreeMap<Name, Stream>,
    /// The name in the latest row. It is kept for its buffers.
    latest: Name,
}

impl Streams {
    pub(crate) fn add(&mut self, header: &Header, row: &Row<'_>) -> Result<(), Error> {
        for (part, column) in self.latest.0.iter_mut().zip(header.stream) {
            part.clear();
            part.push_str(column.map_or("", |column| row.cell(column)));
        }
        let is_full = self.by_name.len() >= MAX_STREAMS;
        let stream = match self.by_name.get_mut(&self.latest) {
            Some(stream) => stream,
            None if is_full => {
                let cause = format!("the file has over {MAX_STREAMS} streams");
                return Err(Error::at(row.line, cause));
            }
            None => self.by_name.entry(self.latest.clone()).or_default(),
        };
        stream.frames += usize::from(!is_missing(row.cell(header.columns[0])));
        let mut columns = stream.columns.iter_mut().zip(&header.columns);
        columns.try_for_each(|(column, &index)| column.push(row.line, row.cell(index)))
    }

    /// The name and the cells of the longest stream that fits `wanted`.
    pub(crate) fn choose(
        mut self,
        wanted: Option<&str>,
        notices: &mut Vec<String>,
    ) -> Result<(Option<String>, [Column; 3]), Error> {
        self.by_name.retain(|_, stream| stream.frames > 0);
        if self.by_name.keys().all(|name| *name == Name::default()) {
            return Ok((None, self.by_name.into_values().next().unwrap_or_default().columns));
        }
        let fits = |name: &Name| wanted.is_none_or(|wanted| name.is(wanted));
        let fitting = || self.by_name.iter().filter(|(name, _)| fits(name));
        let best = fitting().max_by_key(|(name, stream)| (!name.is(DESKTOP), stream.frames));
        let Some((name, &Stream { frames, .. })) = best else {
            return Err(self.unknown(wanted.unwrap_or_default()));
        };
        let (name, count) = (name.clone(), fitting().count());
        if count > 1 {
            let among = wanted.map(|wanted| format!(" of {}", shown(wanted))).unwrap_or_default();
            let passed_over = fitting().any(|(_, stream)| stream.frames > frames);
            let but = if passed_over { " after the desktop's (dwm.exe)" } else { "" };
            notices.push(format!(
                "of its {count} streams{among} the longest{but} is used: {}, {frames} frames",
                name.shown()
            ));
        }
        Ok((Some(name.shown()), self.by_name.remove(&name).unwrap_or_default().columns))
    }

    fn unknown(&self, wanted: &str) -> Error {
        let mut longest = BTreeMap::new();
        for (name, stream) in &self.by_name {
            let frames = longest.entry(name.parts().next().unwrap_or("unnamed")).or_default();
            *frames = stream.frames.max(*frames);
        }
        let mut longest = Vec::from_iter(longest);
        longest.sort_by_key(|&(_, frames)| Reverse(frames));
        let describe =
            |&(name, frames): &(&str, usize)| format!("{} ({frames} frames)", shown(name));
        let mut list = Vec::from_iter(longest.iter().take(LISTED).map(describe)).join(", ");
        if longest.len() > LISTED {
            list += &format!(" and {} more", longest.len() - LISTED);
        }
        Error::new(format!("it has no stream \"{}\"; it has {list}", shown(wanted)))
    }
}

/// The error for a stream that is asked of a file without any.
pub(crate) fn none_named(wanted: &str, layout: Layout) -> Error {
    let wanted = shown(wanted);
    Error::new(format!("it has no stream \"{wanted}\": this {layout} names no applications"))
}

impl Name {
    fn is(&self, wanted: &str) -> bool {
        let stem = |name: &str| name.trim().to_lowercase().trim_end_matches(".exe").to_owned();
        let [application, process, _] = &self.0;
        !wanted.trim().is_empty() && (stem(application) == stem(wanted) || process == wanted.trim())
    }

    fn parts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str).filter(|part| !part.is_empty())
    }

    fn shown(&self) -> String {
        Vec::from_iter(self.parts().map(shown)).join(" ")
    }
}
