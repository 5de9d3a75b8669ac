//! Steps through a JSON file of any size, a value at a time. serde_json reads each value from a
//! window on the file, which is several times faster than its reader, and gives each an offset.

use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};

use anyhow::{Error, Result, anyhow};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::text::label;

pub(super) const BOM: &[u8] = "\u{feff}".as_bytes();
const WINDOW_BYTES: usize = 256 << 10;
const MAX_VALUE_BYTES: usize = 16 << 20;

pub(super) trait Source: Read + Seek {}
impl<T: Read + Seek> Source for T {}

pub(super) struct JsonReader {
    source: Box<dyn Source>,
    window: Vec<u8>,
    /// Where the window starts in the file, and how much of it has been read.
    window_offset: u64,
    position: usize,
    has_ended: bool,
}

/// The value at the start of `bytes`, and its length.
pub(super) fn first_value<'a, T: Deserialize<'a>>(
    bytes: &'a [u8],
) -> serde_json::Result<(T, usize)> {
    let mut values = serde_json::Deserializer::from_slice(bytes).into_iter();
    // With only white space left, this gives the error for an early end.
    let value = values.next().unwrap_or_else(|| serde_json::from_slice(bytes))?;
    Ok((value, values.byte_offset()))
}

impl JsonReader {
    pub(super) fn new(source: impl Source + 'static) -> Result<Self> {
        let (source, window) = (Box::new(source), Vec::new());
        let mut reader = Self { source, window, window_offset: 0, position: 0, has_ended: false };
        reader.rewind()?;
        Ok(reader)
    }

    pub(super) fn rewind(&mut self) -> Result<()> {
        self.seek(0)?;
        self.fill()?;
        if self.window.starts_with(BOM) {
            self.position = BOM.len();
        }
        Ok(())
    }

    pub(super) fn offset(&self) -> u64 {
        self.window_offset + self.position as u64
    }

    pub(super) fn seek(&mut self, offset: u64) -> Result<()> {
        self.window_offset = self.source.seek(SeekFrom::Start(offset))?;
        self.window.clear();
        self.position = 0;
        self.has_ended = false;
        Ok(())
    }

    /// The next byte that is not white space.
    pub(super) fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            match self.window.get(self.position) {
                Some(byte) if byte.is_ascii_whitespace() => self.position += 1,
                Some(&byte) => return Ok(Some(byte)),
                None if self.has_ended => return Ok(None),
                None => self.fill()?,
            }
        }
    }

    /// Steps over `byte`, if it is next.
    pub(super) fn skip(&mut self, byte: u8) -> Result<bool> {
        let is_next = self.peek()? == Some(byte);
        self.position += usize::from(is_next);
        Ok(is_next)
    }

    /// Reads the next value with `parse`, which works as [`first_value`] does. It is called again,
    /// with more bytes, if it finds too few. `None` means that the file ends within the value.
    pub(super) fn parse<T>(
        &mut self,
        mut parse: impl FnMut(&[u8]) -> serde_json::Result<(T, usize)>,
    ) -> Result<Option<T>> {
        loop {
            let bytes = &self.window[self.position..];
            match parse(bytes) {
                Ok((value, length)) => {
                    self.position += length;
                    return Ok(Some(value));
                }
                Err(error) if !error.is_eof() => return Err(self.syntax_error(&error)),
                Err(_) if self.has_ended => return Ok(None),
                Err(_) if bytes.len() >= MAX_VALUE_BYTES => {
                    return Err(
                        self.error(&format!("a value is over {} MiB", MAX_VALUE_BYTES >> 20))
                    );
                }
                Err(_) => self.fill()?,
            }
        }
    }

    pub(super) fn value<T: DeserializeOwned>(&mut self) -> Result<Option<T>> {
        self.peek()?;
        // A number that the window cut short would pass for a whole one.
        if self.window.len() - self.position < WINDOW_BYTES / 2 {
            self.fill()?;
        }
        self.parse(|bytes| first_value(bytes))
    }

    /// Steps through an object to the value of `wanted`, if it has that key.
    pub(super) fn find_key(&mut self, wanted: &str) -> Result<bool> {
        let mut separator = b'{';
        while self.skip(separator)? && self.peek()? == Some(b'"') {
            let key = self.value::<String>()?;
            if !self.skip(b':')? {
                break;
            }
            if key.as_deref() == Some(wanted) {
                return Ok(true);
            }
            self.value::<IgnoredAny>()?;
            separator = b',';
        }
        Ok(false)
    }

    /// An error that names the line where the reader stands.
    pub(super) fn error(&mut self, cause: &str) -> Error {
        self.error_at(self.offset(), 0, cause)
    }

    /// An error that names the line so many below an offset. The reader cannot go on after it.
    pub(super) fn error_at(&mut self, offset: u64, lines_below: usize, cause: &str) -> Error {
        match self.lines_before(offset) {
            Ok(lines) => anyhow!("line {}: {cause}", 1 + lines + lines_below),
            Err(error) => error,
        }
    }

    fn syntax_error(&mut self, error: &serde_json::Error) -> Error {
        // The place that serde_json adds is within the value, and not the file.
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        self.error_at(self.offset(), error.line().saturating_sub(1), &label(cause))
    }

    fn lines_before(&mut self, offset: u64) -> Result<usize> {
        self.source.rewind()?;
        let (mut start, mut lines) = (BufReader::new((&mut self.source).take(offset)), 0);
        loop {
            let bytes = start.fill_buf()?;
            if bytes.is_empty() {
                return Ok(lines);
            }
            lines += bytes.iter().filter(|&&byte| byte == b'\n').count();
            let length = bytes.len();
            start.consume(length);
        }
    }

    /// Drops what has been read, and at least doubles the rest.
    fn fill(&mut self) -> Result<()> {
        self.window.drain(..self.position);
        self.window_offset += self.position as u64;
        self.position = 0;
        let wanted = self.window.len().max(WINDOW_BYTES);
        let added = (&mut self.source).take(wanted as u64).read_to_end(&mut self.window)?;
        self.has_ended = added < wanted;
        Ok(())
    }
}
