//! The values of the shared flags, read from a command line or a query string.

use std::str::FromStr;
use std::time::Duration;

use evenstep_time::Rate;

pub(crate) fn frame_cap(text: &str) -> Result<Option<Rate>, String> {
    if text.parse() == Ok(0.0_f64) {
        return Ok(None);
    }
    text.parse().map(Some).map_err(|error| format!("{error}, or 0 for no cap"))
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("it must be a number of seconds from 0 to 1000000000")
}

pub(crate) fn count<T: FromStr>(text: &str) -> Result<T, &'static str> {
    let is_whole = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().map_err(|_| {
        if is_whole { "it is too large" } else { "it must be a whole number, and not negative" }
    })
}
