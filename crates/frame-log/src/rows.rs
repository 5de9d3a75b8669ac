//! The rows under a header, each with its line.

use csv::{ReaderBuilder, StringRecord};

use crate::Error;
use crate::header::Header;

/// A row of data that reaches every column of its layout.
pub(crate) struct Row<'a> {
    pub(crate) line: u64,
    cells: &'a StringRecord,
}

impl Row<'_> {
    pub(crate) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }
}

/// Calls `take` with each row of data. Rows that end early are left out, with one notice.
pub(crate) fn for_each(
    text: &str,
    header: &Header,
    notices: &mut Vec<String>,
    mut take: impl FnMut(&Row<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let text = &text[header.offset..];
    let mut builder = ReaderBuilder::new();
    builder.delimiter(header.delimiter).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let (mut names, mut cells) = (StringRecord::new(), StringRecord::new());
    let unreadable = |error: csv::Error| Error::new(error.to_string());
    reader.read_record(&mut names).map_err(unreadable)?;
    let needed = header.columns.iter().max().map_or(0, |last| last + 1);
    let (mut short_rows, mut first_short) = (0_u64, None);
    loop {
        let start = reader.position().clone();
        if !reader.read_record(&mut cells).map_err(unreadable)? {
            break;
        }
        let end = reader.position().byte() as usize;
        let source = text.get(start.byte() as usize..end).unwrap_or_default();
        let blank_lines = source.bytes().take_while(|&byte| byte == b'\n').count();
        let line = header.line + start.line() - 1 + blank_lines as u64;
        let is_last = end == text.len();
        if is_last && source.trim().contains('\n') && source.matches('"').count() % 2 == 1 {
            return Err(Error::at(line, "a quote is opened and never closed"));
        }
        let trimmed = || cells.iter().map(str::trim);
        if trimmed().all(str::is_empty)
            || cells[0].trim_start().starts_with('#')
            || trimmed().eq(names.iter().map(str::trim))
        {
            continue;
        }
        if cells.len() > header.width && trimmed().skip(header.width).any(|cell| !cell.is_empty()) {
            let (count, width) = (cells.len(), header.width);
            let cause = format!(
                "it has {count} cells, but the header has {width}; if its numbers have decimal \
                 commas, save it with semicolons"
            );
            return Err(Error::at(line, cause));
        }
        // Where the tool was stopped in the middle of a row, "16.7" may be left as "1".
        let is_cut_off = is_last && !source.ends_with('\n') && cells.len() < header.width;
        if cells.len() - usize::from(is_cut_off) < needed {
            short_rows += 1;
            first_short.get_or_insert(line);
        } else {
            take(&Row { line, cells: &cells })?;
        }
    }
    notices.extend(first_short.map(|line| match short_rows {
        1 => format!("line {line} ends before its frame time and is skipped"),
        count => format!(
            "{count} lines end before their frame time and are skipped; the first is line {line}"
        ),
    }));
    Ok(())
}
