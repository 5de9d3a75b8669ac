//! MangoHud's logs. Its header is the same whether `frametime` is in microseconds, as in older
//! versions, or in milliseconds, and whether a row is a frame or a sample. The other columns tell.

use std::time::Duration;

use crate::Error;
use crate::column::Column;
use crate::numbers::{self, Unit};

pub(crate) const EVERY_FRAME: &str = "set log_interval=0 to log every frame";

/// MangoHud's `fps` is one over its `frametime`, but a table from elsewhere may have smoothed it.
const RATE_FACTOR: f64 = 10.0;
/// How far the frames' sum may be from the time that passed, as a share of it.
const TOLERANCE: f64 = 0.02;
/// The seconds in a unit of `elapsed`. MangoHud writes nanoseconds, and once wrote microseconds.
const CLOCK_UNITS: [f64; 4] = [1e-9, 1e-6, 1e-3, 1.0];

pub(crate) fn lengths(
    frametime: &Column,
    fps: &Column,
    elapsed: &Column,
    notices: &mut Vec<String>,
) -> Result<Vec<Duration>, Error> {
    let unit = unit(frametime, fps);
    // A cell that is no number is the more exact error, so it comes first.
    let lengths = numbers::times(frametime, *unit.as_ref().unwrap_or(&Unit::Milliseconds))?;
    unit?;
    match Totals::new(&lengths, elapsed) {
        Some(totals) => totals.check()?,
        None => notices.push(format!(
            "with no elapsed times to check it by, each row is taken as one frame; in MangoHud, \
             {EVERY_FRAME}"
        )),
    }
    Ok(lengths.into_iter().flatten().collect())
}

/// A rate times a length is one second: 1,000 in milliseconds, or 1,000,000 in microseconds.
fn unit(frametime: &Column, fps: &Column) -> Result<Unit, Error> {
    let rows = numbers::values(frametime).zip(numbers::values(fps));
    let products = rows.filter_map(|(length, rate)| Some(length? * rate?));
    let products = Vec::from_iter(products.filter(|&product| product > 0.0));
    let mostly_near = |second: f64| {
        let near = second / RATE_FACTOR..second * RATE_FACTOR;
        products.iter().filter(|product| near.contains(product)).count() * 2 > products.len()
    };
    if mostly_near(1e3) {
        Ok(Unit::Milliseconds)
    } else if mostly_near(1e6) {
        Ok(Unit::Microseconds)
    } else {
        Err(Error::new(
            "its frametime agrees with its fps neither in milliseconds nor in microseconds; if it \
             is in milliseconds, give that column alone",
        ))
    }
}

/// Sums over the rows that have a length, and a reading of the clock as does the row before.
#[derive(Default)]
struct Totals {
    /// How far the clock went, in its own unit.
    clock: f64,
    /// The seconds in those rows' frames, and in the frames of the rows before them: the clock
    /// may be read at either end of a frame.
    frames: [f64; 2],
}

impl Totals {
    fn new(lengths: &[Option<Duration>], elapsed: &Column) -> Option<Self> {
        let (mut totals, mut previous) = (None::<Self>, None);
        for (length, time) in lengths.iter().zip(numbers::values(elapsed)) {
            let row = length.map(|length| length.as_secs_f64()).zip(time);
            // In logs that were joined, the clock starts again.
            if let Some(((last_length, last_time), (length, time))) = previous.zip(row)
                && time >= last_time
            {
                let totals = totals.get_or_insert_default();
                totals.clock += time - last_time;
                totals.frames[0] += length;
                totals.frames[1] += last_length;
            }
            previous = row;
        }
        totals
    }

    fn check(&self) -> Result<(), Error> {
        let agrees = |passed: f64| {
            self.frames.iter().any(|frames| (frames - passed).abs() <= passed * TOLERANCE)
        };
        if CLOCK_UNITS.iter().any(|unit| agrees(self.clock * unit)) {
            return Ok(());
        }
        Err(Error::new(format!(
            "its rows are samples and not every frame: they add up to {:.3} s, while {:.3} s \
             elapsed; in MangoHud, {EVERY_FRAME}",
            self.frames[0],
            self.clock * CLOCK_UNITS[0]
        )))
    }
}
