//! FRAPS's `frametimes.csv`: each frame's number, and the time since the first.

use std::time::Duration;

use crate::Error;
use crate::column::Column;
use crate::numbers::{self, Unit};

/// The differences between the readings of the clock.
pub(crate) fn lengths(clock: &Column, frames: &Column) -> Result<Vec<Duration>, Error> {
    let times = numbers::times(clock, Unit::Milliseconds)?;
    let (mut lengths, mut previous) = (Vec::new(), None);
    for ((cell, time), frame) in clock.cells().zip(times).zip(frames.cells()) {
        let Some(time) = time else { continue };
        let digits = frame.text.trim_end_matches(".0").replace([',', '.'], "");
        let number = digits.parse::<u32>().map_err(|_| frame.error("is not a frame's number"))?;
        let Some((last_number, last_time)) = previous.replace((number, time)) else { continue };
        // In logs that were joined, the numbers and the clock start again.
        if number <= 1 && time.is_zero() {
            continue;
        }
        if number.checked_sub(last_number) != Some(1) {
            let cause =
                format!("frame {number} follows frame {last_number}; give every frame, in order");
            return Err(Error::at(cell.line, cause));
        }
        lengths.push(time.checked_sub(last_time).ok_or_else(|| {
            cell.error(
                "is less than the time before it, but under FRAPS's header, Time (ms) is a \
                 running clock; if these are lengths, name the column FrameTime",
            )
        })?);
    }
    Ok(lengths)
}
