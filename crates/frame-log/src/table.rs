//! Reads a table by the layout that its header has.

use std::time::Duration;

use crate::column::Column;
use crate::header::Header;
use crate::numbers::{self, Unit};
use crate::stream::Streams;
use crate::{Error, FrameLog, Layout, fraps, mangohud, rows};

pub(crate) fn read(text: &str, header: &Header, wanted: Option<&str>) -> Result<FrameLog, Error> {
    let (mut notices, mut streams) = (Vec::new(), Streams::default());
    rows::for_each(text, header, &mut notices, |row| streams.add(header, row))?;
    let (stream, columns) = streams.choose(wanted, &mut notices)?;
    let [time, second, third] = &columns;
    let layout = header.layout;
    let lengths = match layout {
        _ if time.len() == 0 => Vec::new(),
        Layout::MangoHud => mangohud::lengths(time, second, third, &mut notices)?,
        Layout::Fraps => fraps::lengths(time, second)?,
        _ => sums(time, &columns[1..header.columns.len()])?,
    };
    if layout == Layout::Table {
        let notice = "its header is no known tool's, so each row is taken as one frame, with its \
                      FrameTime in milliseconds";
        notices.push(notice.to_owned());
    }
    Ok(FrameLog { lengths, notices, layout, stream })
}

/// The sum of each row that has all of its parts.
fn sums(first: &Column, others: &[Column]) -> Result<Vec<Duration>, Error> {
    let mut sums = numbers::times(first, Unit::Milliseconds)?;
    for column in others {
        for (sum, part) in sums.iter_mut().zip(numbers::times(column, Unit::Milliseconds)?) {
            *sum = sum.zip(part).map(|(sum, part)| sum + part);
        }
    }
    Ok(sums.into_iter().flatten().collect())
}
