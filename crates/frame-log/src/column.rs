//! A column's cells as text. They are kept until the last is read, since any of them may be the
//! one that settles the decimal mark.

use crate::error::{Error, shown};

/// Over a day at 60 FPS.
const MAX_FRAMES: usize = 6_000_000;

/// The cells of one column, end to end.
#[derive(Default)]
pub(crate) struct Column {
    text: String,
    /// Each cell's line, and where it ends in `text`.
    ends: Vec<(u64, usize)>,
}

/// A number as it stands in the file.
#[derive(Clone, Copy)]
pub(crate) struct Cell<'a> {
    pub(crate) line: u64,
    pub(crate) text: &'a str,
}

impl Column {
    pub(crate) fn push(&mut self, line: u64, text: &str) -> Result<(), Error> {
        if self.len() >= MAX_FRAMES {
            return Err(Error::at(line, format!("the file has over {MAX_FRAMES} frames")));
        }
        self.text.push_str(text);
        self.ends.push((line, self.text.len()));
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell<'_>> + Clone {
        self.ends.iter().scan(0, |start, &(line, end)| {
            let text = &self.text[*start..end];
            *start = end;
            Some(Cell { line, text })
        })
    }
}

impl Cell<'_> {
    pub(crate) fn error(&self, cause: &str) -> Error {
        Error::at(self.line, format!("\"{}\" {cause}", shown(self.text)))
    }
}

/// Whether a cell says that it has no value.
pub(crate) fn is_missing(cell: &str) -> bool {
    ["", "NA", "N/A", "#N/A"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}
