//! Files of frame lengths: a plain list of milliseconds, or a PresentMon capture.

mod numbers;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::time::Duration;

use csv::{ReaderBuilder, StringRecord, Trim};

use numbers::Cell;

/// The columns that can hold frame lengths, in order of preference.
const LENGTH_COLUMNS: [&str; 2] = ["MsBetweenPresents", "FrameTime"];
/// The columns that together tell one stream of frames from another.
const STREAM_COLUMNS: [&str; 3] = ["Application", "ProcessID", "SwapChainAddress"];
const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down a header is looked for, past titles and notes.
const HEADER_LINES: usize = 100;

/// The frames of a file, and what its reader should be told about how it was read.
#[derive(Debug, PartialEq)]
pub(crate) struct FrameTimes {
    pub(crate) lengths: Vec<Duration>,
    pub(crate) notices: Vec<String>,
}

/// Reads either kind of file. An error names the line and the cause.
pub(crate) fn parse(text: &str) -> Result<FrameTimes, String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut notices = Vec::new();
    let cells = match find_header(&text) {
        Some(header) => longest_stream(&text, &header, &mut notices)?,
        None => listed(&text, &mut notices)?,
    };
    if cells.is_empty() {
        return Err(format!(
            "it holds no frame times; give one length in milliseconds a line, or a PresentMon CSV \
             with a {} column",
            LENGTH_COLUMNS.join(" or ")
        ));
    }
    Ok(FrameTimes { lengths: numbers::lengths(&cells)?, notices })
}

/// The cells of a plain list. Lines of words above the first number are titles.
fn listed(text: &str, notices: &mut Vec<String>) -> Result<Vec<Cell>, String> {
    let padding = |c: char| c.is_whitespace() || "\"',;\u{feff}".contains(c);
    let (mut cells, mut title) = (Vec::new(), "");
    for (line, content) in (1..).zip(text.lines()) {
        let content = content.split('#').next().unwrap_or_default();
        // A leading comma is kept, since it may be the decimal mark of ",5".
        let content =
            content.trim_end_matches(padding).trim_start_matches(|c| c != ',' && padding(c));
        if is_missing(content) {
            continue;
        }
        let is_words = content.starts_with(char::is_alphabetic) && content.parse::<f64>().is_err();
        if cells.is_empty() && is_words && line <= HEADER_LINES as u64 {
            notices.push(format!("line {line} is taken as a title and skipped"));
            title = content;
        } else {
            cells.push(Cell::new(line, content, cells.len())?);
        }
    }
    // Under "frame,ms", "1,16" is two columns and not a decimal comma.
    let is_table = title.contains(',') && cells.iter().all(|cell| cell.text.contains(','));
    if is_table {
        cells.clear();
    } else if is_numbered(&cells) {
        return Err("its lines seem to start with frame numbers; remove that column, or if these \
                    are decimal commas, write points"
            .to_owned());
    }
    Ok(cells)
}

/// Whether the lines go "0,16", "1,17" or "1,16", "2,17" and so on to the end.
fn is_numbered(cells: &[Cell]) -> bool {
    let numbers = cells.iter().map(|cell| cell.text.split_once(',')?.0.parse::<usize>().ok());
    let counts_from = |first| numbers.clone().eq((first..first + cells.len()).map(Some));
    cells.len() > 1 && (counts_from(0) || counts_from(1))
}

/// Where a capture's header is, and what it says.
struct HeaderRow {
    offset: usize,
    line: u64,
    delimiter: u8,
    length: usize,
    stream: Vec<usize>,
    width: usize,
}

fn find_header(text: &str) -> Option<HeaderRow> {
    let mut offset = 0;
    for (line, content) in (1..).zip(text.split_inclusive('\n')).take(HEADER_LINES) {
        let headers = DELIMITERS.into_iter().filter_map(|delimiter| {
            let names = records(content, delimiter).next()?.ok()?;
            let column = |wanted: &&str| names.iter().position(|name| is_named(name, wanted));
            let length = LENGTH_COLUMNS.iter().find_map(column)?;
            let stream = STREAM_COLUMNS.iter().filter_map(column).collect();
            Some(HeaderRow { offset, line, delimiter, length, stream, width: names.len() })
        });
        // A lone column is a plain list with a title, in which a comma is no delimiter.
        let header = headers.filter(|header| header.width > 1).max_by_key(|header| header.width);
        if header.is_some() && !content.trim_start().starts_with('#') {
            return header;
        }
        offset += content.len();
    }
    None
}

fn is_named(name: &str, wanted: &str) -> bool {
    let letters = name.chars().filter(|c| c.is_alphanumeric());
    letters.map(|c| c.to_ascii_lowercase()).eq(wanted.chars().map(|c| c.to_ascii_lowercase()))
}

fn is_missing(cell: &str) -> bool {
    ["", "NA", "N/A", "#N/A"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = csv::Result<StringRecord>> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    builder.from_reader(text.as_bytes()).into_records()
}

fn longest_stream(
    text: &str,
    header: &HeaderRow,
    notices: &mut Vec<String>,
) -> Result<Vec<Cell>, String> {
    let mut streams = BTreeMap::<Vec<String>, Vec<Cell>>::new();
    let mut rows = records(&text[header.offset..], header.delimiter);
    let names = rows.next().and_then(Result::ok).unwrap_or_default();
    for row in rows {
        let row = row.map_err(|error| error.to_string())?;
        let line = header.line + row.position().map_or(0, |position| position.line() - 1);
        if row.iter().all(str::is_empty) || row[0].starts_with('#') || row == names {
            continue;
        }
        if row.iter().skip(header.width).any(|cell| !cell.is_empty()) {
            return Err(format!(
                "line {line}: it has {} cells, but the header has {}; if its numbers have decimal \
                 commas, save it with semicolons",
                row.len(),
                header.width
            ));
        }
        match row.get(header.length) {
            None => notices.push(format!("line {line} ends before its frame time and is skipped")),
            Some(cell) if is_missing(cell) => {}
            Some(cell) => {
                let name = header.stream.iter().filter_map(|&column| row.get(column));
                let stream = streams.entry(name.map(str::to_owned).collect()).or_default();
                stream.push(Cell::new(line, cell, stream.len())?);
            }
        }
    }
    let count = streams.len();
    let longest = streams.into_iter().max_by_key(|(_, cells)| cells.len());
    let (name, cells) = longest.unwrap_or_default();
    if count > 1 {
        let (name, frames) = (name.join(" ").escape_debug().to_string(), cells.len());
        notices
            .push(format!("of its {count} streams the longest is used: {name}, {frames} frames"));
    }
    Ok(cells)
}
