//! Numbers that stay short, to fit the panel's columns.

use std::fmt::{self, Display};
use std::time::Duration;

/// A number with one decimal, or none from 100 on; a dash if it is not known.
pub(super) struct ShortNumber(pub(super) Option<f64>);

impl Display for ShortNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            None => f.write_str("-"),
            Some(value) if value < 99.95 => write!(f, "{value:.1}"),
            Some(value) => write!(f, "{value:.0}"),
        }
    }
}

/// A time in milliseconds, or in seconds from one second on.
pub(super) struct ShortDuration(pub(super) Option<Duration>);

impl Display for ShortDuration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.map(|span| span.as_secs_f64()) {
            Some(seconds) if seconds >= 1.0 => write!(f, "{} s", ShortNumber(Some(seconds))),
            seconds => write!(f, "{} ms", ShortNumber(seconds.map(|seconds| seconds * 1e3))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_stay_short() {
        let spans = [16_667, 99_990, 250_000, 2_500_000].map(|us| Some(Duration::from_micros(us)));
        let shown = spans.map(|span| ShortDuration(span).to_string());
        assert_eq!(shown, ["16.7 ms", "100 ms", "250 ms", "2.5 s"]);
        assert_eq!(ShortDuration(None).to_string(), "- ms");
    }
}
