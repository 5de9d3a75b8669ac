use std::time::Duration;

use super::tokens::Tokens;
use crate::suggest::quoted;

/// The first column of a script.
pub(super) enum DueAt {
    Tick(u64),
    Time(Duration),
}

/// The decimal places that turn each unit of time into nanoseconds.
const SECOND_PLACES: usize = 9;
const MILLISECOND_PLACES: usize = 6;

impl DueAt {
    pub(super) fn parse(tokens: &mut Tokens) -> Result<DueAt, String> {
        let word = tokens.word("the time")?;
        let invalid = |rule: &str| format!("the time {} {rule}", quoted(word));
        let (number, mut unit) = word.split_at(word.trim_end_matches(char::is_alphabetic).len());
        let is_unit = |word: &str| ["t", "s", "ms"].iter().any(|u| u.eq_ignore_ascii_case(word));
        if unit.is_empty() && tokens.peek().is_some_and(is_unit) {
            unit = tokens.word("the unit")?;
        }

        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        if number.starts_with('-') {
            return Err(invalid("is negative"));
        } else if number.contains(',') {
            return Err(invalid("has a comma: write 1.5s or 1500ms"));
        } else if digits().next().is_none() || !digits().all(|byte| byte.is_ascii_digit()) {
            return Err(invalid("must be a number and a unit, like 30t, 1.5s or 200ms"));
        }

        // Shifting the decimal point in the text keeps 0.1s exact, as no float would.
        let shifted = |places: usize| {
            let count = format!("0{whole}{fraction:0<places$.places$}").parse::<u64>();
            count.map_err(|_| invalid("is too large"))
        };
        let time = |places| shifted(places).map(Duration::from_nanos).map(DueAt::Time);
        match unit.to_ascii_lowercase().as_str() {
            "t" if fraction.bytes().all(|digit| digit == b'0') => shifted(0).map(DueAt::Tick),
            "t" => Err(invalid("must be a whole number of ticks")),
            "s" => time(SECOND_PLACES),
            "ms" => time(MILLISECOND_PLACES),
            _ => Err(invalid("must end in t (ticks), s or ms")),
        }
    }
}
