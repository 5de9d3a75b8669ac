//! Opens a file and tells from its content what it is.

mod json;
mod log;
pub(crate) mod report;
mod timeline;

use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::run::Run;
use crate::text::printable;
use json::JsonReader;
use report::Report;

/// The most that is read whole. Only a timeline in UTF-8, in a regular file, may be larger.
const MAX_TEXT_BYTES: u64 = 256 << 20;

enum Content {
    Log(String),
    Report(Box<Report>),
    /// The reader stands at the array of entries.
    Timeline(JsonReader),
}

pub(crate) fn run(path: &Path, stream: Option<&str>) -> Result<Run> {
    let run = match open(path)? {
        Content::Log(text) => log::read(&text, stream)?,
        Content::Report(report) => report.into_run(),
        Content::Timeline(reader) => timeline::read(reader)?,
    };
    Ok(Run { name: printable(&path.display().to_string()), ..run })
}

pub(crate) fn report(path: &Path) -> Result<Report> {
    match open(path)? {
        Content::Report(report) => Ok(*report),
        Content::Timeline(_) => bail!("it is a timeline; compare takes what --report writes"),
        Content::Log(_) => bail!("it is not a JSON object; compare takes what --report writes"),
    }
}

fn open(path: &Path) -> Result<Content> {
    // Before opening it, which on Windows would only say that access is denied.
    ensure!(!path.is_dir(), "it is a folder; give the files in it");
    let mut file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_file() {
        let mut start = Vec::new();
        file.by_ref().take(64).read_to_end(&mut start)?;
        file.rewind()?;
        // A zero is half of a character in UTF-16.
        if !start.contains(&0) && is_json(start.strip_prefix(json::BOM).unwrap_or(&start)) {
            return open_json(JsonReader::new(file)?);
        }
    }
    let text = read_text(file, metadata.len())?;
    if is_json(text.as_bytes()) {
        return open_json(JsonReader::new(Cursor::new(text))?);
    }
    Ok(Content::Log(text))
}

fn is_json(start: &[u8]) -> bool {
    matches!(start.trim_ascii_start().first(), Some(b'[' | b'{'))
}

fn read_text(file: File, length: u64) -> Result<String> {
    let mut bytes = Vec::new();
    if length <= MAX_TEXT_BYTES {
        file.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes)?;
    }
    ensure!(
        length.max(bytes.len() as u64) <= MAX_TEXT_BYTES,
        "it is over {} MiB, which only a timeline in a regular file may be",
        MAX_TEXT_BYTES >> 20
    );
    Ok(evenstep_input::decode_text(&bytes)?)
}

fn open_json(mut reader: JsonReader) -> Result<Content> {
    if reader.peek()? == Some(b'[') || reader.find_key("traceEvents")? {
        return Ok(Content::Timeline(reader));
    }
    reader.rewind()?;
    Ok(Content::Report(Box::new(Report::read(reader)?)))
}
