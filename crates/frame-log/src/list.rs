//! A plain list: one length in milliseconds a line.

use crate::column::{Column, is_missing};
use crate::error::{Error, shown};
use crate::header::HEADER_LINES;
use crate::numbers::{self, Unit};
use crate::{FrameLog, Layout};

/// The words of a column's name that do not say what it measures.
const NEUTRAL_WORDS: &str = "frame frames time times frametime frametimes length duration delta \
                             dt in ms avg average min max current cpu gpu";
/// The words that do, where that is not milliseconds a frame.
const OTHER_QUANTITIES: [(&str, &str); 5] = [
    ("frame rates", "fps hz rate framerate framerates per"),
    ("the readings of a clock", "timestamp timestamps elapsed clock timeinseconds"),
    ("microseconds", "us µs μs usec micros microseconds"),
    ("nanoseconds", "ns nanos nanoseconds"),
    ("seconds", "s sec secs second seconds"),
];

/// Reads a list. Lines of words above the first number are titles.
pub(crate) fn read(text: &str) -> Result<FrameLog, Error> {
    let padding = |c: char| c.is_whitespace() || "\"',;\u{feff}".contains(c);
    let (mut column, mut notices, mut title) = (Column::default(), Vec::new(), "");
    for (line, whole) in (1..).zip(text.lines()) {
        let may_be_title = column.len() == 0 && line <= HEADER_LINES as u64;
        let content = whole.split('#').next().unwrap_or_default();
        // A leading comma is kept, since it may be the decimal mark of ",5".
        let content =
            content.trim_end_matches(padding).trim_start_matches(|c| c != ',' && padding(c));
        if is_missing(content) {
            if may_be_title {
                check_title(line, whole)?;
            }
            continue;
        }
        let is_words = content.starts_with(char::is_alphabetic) && content.parse::<f64>().is_err();
        if may_be_title && is_words {
            check_title(line, content)?;
            notices.push(format!("line {line} is taken as a title and skipped"));
            title = content;
        } else {
            column.push(line, content)?;
        }
    }
    // Under "frame,ms", "1,16" is two columns and not a decimal comma.
    let is_table = title.contains(',') && column.cells().all(|cell| cell.text.contains(','));
    if is_table {
        column = Column::default();
    } else if is_numbered(&column) {
        return Err(Error::new(
            "its lines seem to start with frame numbers; remove that column, or if these are \
             decimal commas, write points",
        ));
    }
    let lengths = numbers::times(&column, Unit::Milliseconds)?.into_iter().flatten().collect();
    Ok(FrameLog { lengths, notices, layout: Layout::List, stream: None })
}

/// Refuses a title that is the name of a column of something else, such as `FPS` or `dt (us)`.
/// One with any other word, such as `Level 2 at 60 FPS`, is only a title.
fn check_title(line: u64, title: &str) -> Result<(), Error> {
    let has = |list: &str, word: &str| list.split(' ').any(|listed| listed == word);
    let lower = title.to_lowercase().replace("per frame", "");
    let words = lower.split(|c: char| !c.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty() && !has(NEUTRAL_WORDS, word));
    let mut quantities = words.map(|word| OTHER_QUANTITIES.iter().position(|q| has(q.1, word)));
    let Some(first) = quantities.next().flatten() else { return Ok(()) };
    let Some(index) = quantities.try_fold(first, |least, index| Some(least.min(index?))) else {
        return Ok(());
    };
    let advice = match index {
        0 => "; from FRAPS, give frametimes.csv",
        _ => "",
    };
    let (title, quantity) = (shown(title), OTHER_QUANTITIES[index].0);
    let cause = format!(
        "under \"{title}\" the numbers are {quantity}, but a list must have each frame's length \
         in milliseconds{advice}"
    );
    Err(Error::at(line, cause))
}

/// Whether the lines go "0,16", "1,17" or "1,16", "2,17" and so on to the end.
fn is_numbered(column: &Column) -> bool {
    let numbers = column.cells().map(|cell| cell.text.split_once(',')?.0.parse::<usize>().ok());
    let counts_from = |first| numbers.clone().eq((first..first + column.len()).map(Some));
    column.len() > 1 && (counts_from(0) || counts_from(1))
}
