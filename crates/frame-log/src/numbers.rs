//! Numbers as people and spreadsheets write them, with either decimal mark.

use std::borrow::Cow;
use std::time::Duration;

use crate::Error;
use crate::column::{Cell, Column, is_missing};

/// The longest frame that a file may give: a day.
const MAX_MS: f64 = 86_400_000.0;

/// The unit of a column of times.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unit {
    Milliseconds,
    Microseconds,
}

/// The time in each cell, or `None` where it is missing.
pub(crate) fn times(column: &Column, unit: Unit) -> Result<Vec<Option<Duration>>, Error> {
    let mark = decimal_mark(column)?;
    let read = |cell: Cell<'_>| (!is_missing(cell.text)).then(|| time(cell, mark, unit));
    column.cells().map(|cell| read(cell).transpose()).collect()
}

/// The number in each cell that has one, for a column that is only used to check another.
pub(crate) fn values(column: &Column) -> impl Iterator<Item = Option<f64>> {
    // Nanoseconds run to many groups of thousands, and a number has only one decimal mark.
    let repeats = |mark| column.cells().any(|cell| cell.text.matches(mark).count() > 1);
    let mark = match (repeats(','), repeats('.')) {
        (true, _) => '.',
        (_, true) => ',',
        _ => decimal_mark(column).unwrap_or('.'),
    };
    let value = move |cell| plain(digits(cell), mark)?.parse::<f64>().ok();
    column.cells().map(move |cell| value(cell).filter(|value| value.is_finite()))
}

/// The number alone, without a unit.
fn digits(cell: Cell<'_>) -> &str {
    cell.text.strip_suffix("ms").unwrap_or(cell.text).trim()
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

/// Decides once for the whole column, from the cells that can be read in only one way.
fn decimal_mark(column: &Column) -> Result<char, Error> {
    let (mut count, mut unsure, mut first_unsure) = (0, 0, None);
    for cell in column.cells().filter(|cell| !is_missing(cell.text)) {
        count += 1;
        let number = digits(cell);
        match number.chars().rfind(|c| ['.', ','].contains(c)) {
            Some(',') if is_grouped(number, ',') => {
                unsure += 1;
                first_unsure.get_or_insert(cell);
            }
            Some('.') if is_grouped(number, '.') => {}
            Some(mark) => return Ok(mark),
            None => {}
        }
    }
    // `16,667` down a whole file is a decimal comma: most frames do not last for seconds.
    if unsure * 2 > count {
        return Ok(',');
    }
    match first_unsure {
        Some(cell) if !column.cells().any(|cell| cell.text.contains('.')) => Err(cell.error(
            "could have a decimal comma or a thousands comma; write it with a point or without",
        )),
        _ => Ok('.'),
    }
}

/// The number with a decimal point and no grouping, unless it has a grouping mark out of place.
fn plain(number: &str, mark: char) -> Option<Cow<'_, str>> {
    if mark == '.' && !number.contains(',') {
        return Some(number.into());
    }
    let grouping = if mark == '.' { ',' } else { '.' };
    let whole = number.split(mark).next().unwrap_or_default();
    let groups = if is_grouped(whole, grouping) { whole.matches(grouping).count() } else { 0 };
    let number = number.replacen(grouping, "", groups);
    (!number.contains(grouping)).then(|| number.replace(mark, ".").into())
}

fn time(cell: Cell<'_>, mark: char, unit: Unit) -> Result<Duration, Error> {
    let (name, per_ms) = match unit {
        Unit::Milliseconds => ("milliseconds", 1.0),
        Unit::Microseconds => ("microseconds", 1e3),
    };
    let Some(number) = plain(digits(cell), mark) else {
        return Err(cell.error(&format!("is not one number with {mark:?} as its decimal mark")));
    };
    let max = MAX_MS * per_ms;
    match number.parse::<f64>() {
        Ok(value) if (0.0..=max).contains(&value) => {
            Ok(Duration::from_nanos((value * (1e6 / per_ms)).round() as u64))
        }
        Ok(_) => Err(cell.error(&format!("is not from 0 to {max} {name}"))),
        Err(_) => Err(cell.error(&format!("is not a length in {name}"))),
    }
}
