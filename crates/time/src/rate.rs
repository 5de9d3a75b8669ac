//! A frequency as an exact ratio.

use std::time::Duration;

use crate::ratio::{Ratio, RatioLimits, conversions};
use crate::{Error, nanos};

const LIMITS: RatioLimits = RatioLimits {
    field: "rate",
    rule: "from 1/3600 to 1000000 Hz",
    min: Rate::MIN.0,
    max: Rate::MAX.0,
    allows_zero: false,
};

/// How many times a second something happens, as an exact ratio.
///
/// A period is rarely a whole number of nanoseconds, so a sum of periods drifts. Ask
/// [`time_of`](Self::time_of) instead, which rounds once.
///
/// ```
/// # use std::time::Duration;
/// # use evenstep_time::Rate;
/// let ntsc: Rate = "60000/1001".parse()?;
/// assert_eq!(ntsc.time_of(60_000), Duration::from_secs(1001));
/// assert_eq!(Rate::try_from(59.94)?, Rate::new(2997, 50)?);
/// # Ok::<(), evenstep_time::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rate(Ratio);

impl Rate {
    /// 60 Hz.
    pub const HZ_60: Self = Self(Ratio { num: 60, den: 1 });
    /// The lowest rate: once an hour.
    pub const MIN: Self = Self(Ratio { num: 1, den: 3600 });
    /// The highest rate: once a microsecond.
    pub const MAX: Self = Self(Ratio { num: 1_000_000, den: 1 });

    /// `numerator / denominator` times a second.
    ///
    /// # Errors
    /// If that is outside [`MIN`](Self::MIN) to [`MAX`](Self::MAX), or needs terms above 10^13.
    pub fn new(numerator: u64, denominator: u64) -> Result<Self, Error> {
        (numerator, denominator).try_into()
    }

    /// Once every `period`, exactly.
    ///
    /// # Errors
    /// If the period is under a microsecond or over an hour.
    pub fn from_period(period: Duration) -> Result<Self, Error> {
        let out_of_range =
            |_| Error::invalid("period", format!("{period:?}"), "from 1 µs to 1 hour");
        LIMITS.check(nanos::PER_SECOND, period.as_nanos(), "").map(Self).map_err(out_of_range)
    }

    /// The numerator, in lowest terms.
    pub const fn numerator(self) -> u64 {
        self.0.num
    }

    /// The denominator, in lowest terms.
    pub const fn denominator(self) -> u64 {
        self.0.den
    }

    /// The rate in hertz, rounded.
    pub fn as_f64(self) -> f64 {
        self.0.as_f64()
    }

    /// How long `n` periods take, rounded down to the nanosecond. Saturates at 584 years.
    pub fn time_of(self, n: u64) -> Duration {
        let scaled = (u128::from(n) * nanos::PER_SECOND).saturating_mul(self.0.den.into());
        nanos::to_duration(scaled / u128::from(self.0.num))
    }

    /// How many periods have ended by `time`: the largest `n` with `time_of(n) <= time`.
    pub fn count_in(self, time: Duration) -> u64 {
        let scaled = (u128::from(nanos::from_duration(time)) + 1) * u128::from(self.0.num) - 1;
        (scaled / (nanos::PER_SECOND * u128::from(self.0.den))) as u64
    }

    /// One period, rounded down to the nanosecond.
    pub fn period(self) -> Duration {
        self.time_of(1)
    }
}

conversions!(Rate, LIMITS);

/// From a period, as [`Rate::from_period`].
impl TryFrom<Duration> for Rate {
    type Error = Error;

    fn try_from(period: Duration) -> Result<Self, Error> {
        Self::from_period(period)
    }
}
