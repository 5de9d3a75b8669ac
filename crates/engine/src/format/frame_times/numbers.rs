//! Milliseconds as people and spreadsheets write them, with either decimal mark.

use std::time::Duration;

/// The longest frame that a file may give: a day.
const MAX_MS: f64 = 86_400_000.0;

/// Over a day at 60 FPS. It bounds the memory that reading takes, to about 400 MB.
const MAX_FRAMES: usize = 6_000_000;

/// A frame length as it stands in the file.
pub(super) struct Cell {
    pub(super) line: u64,
    pub(super) text: Box<str>,
}

impl Cell {
    /// The cell that follows `count` others.
    pub(super) fn new(line: u64, text: &str, count: usize) -> Result<Self, String> {
        if count >= MAX_FRAMES {
            return Err(format!("line {line}: the file has over {MAX_FRAMES} frames"));
        }
        Ok(Self { line, text: text.into() })
    }

    fn error(&self, cause: &str) -> String {
        let shown: String = self.text.chars().take(40).collect();
        format!("line {}: {shown:?} {cause}", self.line)
    }

    /// The number alone, without a unit.
    fn digits(&self) -> &str {
        self.text.strip_suffix("ms").unwrap_or(&self.text).trim()
    }
}

pub(super) fn lengths(cells: &[Cell]) -> Result<Vec<Duration>, String> {
    let mark = decimal_mark(cells)?;
    cells.iter().map(|cell| length(cell, mark)).collect()
}

/// Whether `number` could be a whole number with `mark` between its thousands, as `1,250` could.
fn is_grouped(number: &str, mark: char) -> bool {
    let Some((first, rest)) = number.split_once(mark) else { return false };
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&first.len())
        && digits(first)
        && !first.starts_with('0')
        && rest.split(mark).all(|group| group.len() == 3 && digits(group))
}

/// Decides once for the whole file, from the cells that can be read in only one way.
fn decimal_mark(cells: &[Cell]) -> Result<char, String> {
    let mut unsure = Vec::new();
    for cell in cells {
        let number = cell.digits();
        match number.chars().rfind(|c| ['.', ','].contains(c)) {
            Some(',') if is_grouped(number, ',') => unsure.push(cell),
            Some('.') if is_grouped(number, '.') => {}
            Some(mark) => return Ok(mark),
            None => {}
        }
    }
    // `16,667` down a whole file is a decimal comma: most frames do not last for seconds.
    if unsure.len() * 2 > cells.len() {
        return Ok(',');
    }
    match unsure.first() {
        Some(cell) if !cells.iter().any(|cell| cell.text.contains('.')) => Err(cell.error(
            "could have a decimal comma or a thousands comma; write it with a point or without",
        )),
        _ => Ok('.'),
    }
}

fn length(cell: &Cell, mark: char) -> Result<Duration, String> {
    let grouping = if mark == '.' { ',' } else { '.' };
    let number = cell.digits();
    let whole = number.split(mark).next().unwrap_or_default();
    let number = if is_grouped(whole, grouping) {
        number.replacen(grouping, "", whole.matches(grouping).count())
    } else {
        number.to_owned()
    };
    if number.contains(grouping) {
        return Err(cell.error(&format!("is not one number with {mark:?} as its decimal mark")));
    }
    match number.replace(mark, ".").parse::<f64>() {
        Ok(ms) if (0.0..=MAX_MS).contains(&ms) => {
            Ok(Duration::from_nanos((ms * 1e6).round() as u64))
        }
        Ok(_) => Err(cell.error(&format!("is not from 0 to {MAX_MS} milliseconds"))),
        Err(_) => Err(cell.error("is not a length in milliseconds")),
    }
}
