//! Names of dumps. A name holds all that retention needs, so that it works across runs.

use std::fmt;
use std::time::{SystemTime, UNIX_EPOCH};

const MAX_REASON: usize = 32;
const MAX_EXTENSION: usize = 16;

/// `flight-DATE-TIME[_SEQUENCE]-REASON[-SEVERITY][-urgent]`. Names sort from old to new.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Name {
    /// The decimal digits YYYYMMDD and HHMMSS.
    pub(super) stamp: (u32, u32),
    /// Counts the dumps of one second, from 1.
    pub(super) sequence: u32,
    reason: String,
    pub(super) severity: u32,
    pub(super) urgent: bool,
}

impl Name {
    pub(super) fn new(time: SystemTime, reason: &str, severity: u32, urgent: bool) -> Self {
        let seconds = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        Self { stamp: stamp(seconds), sequence: 1, reason: sanitise(reason), severity, urgent }
    }

    /// Accepts only what `Display` writes, since a file with such a name may be deleted.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut parts = text.strip_prefix("flight-")?.split('-').peekable();
        let date = parts.next()?.parse().ok()?;
        let time = parts.next()?;
        let (time, sequence) = time.split_once('_').unwrap_or((time, "1"));
        let name = Self {
            stamp: (date, time.parse().ok()?),
            sequence: sequence.parse().ok()?,
            reason: sanitise(parts.next()?),
            severity: parts.next_if(|&part| part != "urgent").map_or(Ok(0), str::parse).ok()?,
            urgent: parts.next().is_some(),
        };
        (name.to_string() == text).then_some(name)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (date, time) = self.stamp;
        write!(f, "flight-{date:08}-{time:06}")?;
        if self.sequence > 1 {
            write!(f, "_{}", self.sequence)?;
        }
        write!(f, "-{}", self.reason)?;
        if self.severity > 0 {
            write!(f, "-{}", self.severity)?;
        }
        f.write_str(if self.urgent { "-urgent" } else { "" })
    }
}

pub(super) fn is_extension(text: &str) -> bool {
    (1..=MAX_EXTENSION).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
        && text != "tmp"
}

/// The result has no `-`, so a number in a reason cannot pass for a severity.
fn sanitise(reason: &str) -> String {
    let words = reason.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut joined = words.collect::<Vec<_>>().join("_").to_ascii_lowercase();
    joined.truncate(MAX_REASON);
    if joined.is_empty() { "dump".into() } else { joined.trim_end_matches('_').into() }
}

/// The date and time in UTC, from seconds since 1970.
fn stamp(seconds: u64) -> (u32, u32) {
    const DAY: u64 = 24 * 3600;
    let time = (seconds % DAY) as u32;
    let mut days = (seconds / DAY) as u32;
    let (mut year, mut month) = (1970, 1);
    while days >= days_in_month(year, month) {
        days -= days_in_month(year, month);
        year += month / 12;
        month = month % 12 + 1;
    }
    let digits = |high: u32, middle: u32, low: u32| high * 10_000 + middle * 100 + low;
    (digits(year, month, days + 1), digits(time / 3600, time / 60 % 60, time % 60))
}

fn days_in_month(year: u32, month: u32) -> u32 {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 => 28 + u32::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stamps_follow_the_calendar() {
        assert_eq!(stamp(0), (19700101, 0));
        assert_eq!(stamp(951_868_799), (20000229, 235959));
        assert_eq!(stamp(1_798_592_523), (20261230, 10203));
        assert_eq!(stamp(4_107_542_400), (21000301, 0));
    }

    #[test]
    fn every_name_is_read_back() {
        let long = "abc ".repeat(20);
        for reason in ["hitch", "", "46", "urgent", "../Ünï code-7", &long] {
            for (severity, urgent, sequence) in [(0, false, 1), (0, true, 2), (u32::MAX, true, 10)]
            {
                let name = Name { sequence, ..Name::new(UNIX_EPOCH, reason, severity, urgent) };
                assert_eq!(Name::parse(&name.to_string()), Some(name));
            }
        }
    }
}
