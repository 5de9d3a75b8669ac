//! How fast game time runs against real time.

use std::time::Duration;

use crate::ratio::{Ratio, RatioLimits, conversions};
use crate::{Error, nanos};

const LIMITS: RatioLimits = RatioLimits {
    field: "speed",
    rule: "0, or from 1/65536 to 65536",
    min: Speed::MIN.0,
    max: Speed::MAX.0,
    allows_zero: true,
};

/// Game seconds per real second, as an exact ratio. Zero freezes game time.
///
/// ```
/// # use evenstep_time::Speed;
/// assert_eq!(Speed::try_from(0.25)?.doubled().to_string(), "0.5");
/// assert!(Speed::try_from(f64::NAN).is_err());
/// # Ok::<(), evenstep_time::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Speed(Ratio);

impl Speed {
    /// Game time stands still.
    pub const ZERO: Self = Self(Ratio { num: 0, den: 1 });
    /// Game time is real time.
    pub const NORMAL: Self = Self(Ratio { num: 1, den: 1 });
    /// The lowest speed above zero. Both limits are powers of two, so that doubling or halving from
    /// either leads back to exactly [`NORMAL`](Self::NORMAL).
    pub const MIN: Self = Self(Ratio { num: 1, den: 65_536 });
    /// The highest speed: 18 hours a second.
    pub const MAX: Self = Self(Ratio { num: 65_536, den: 1 });

    /// `numerator / denominator` times as fast as real time.
    ///
    /// # Errors
    /// If that is neither zero nor within [`MIN`](Self::MIN) to [`MAX`](Self::MAX), or needs terms
    /// above 10^13.
    pub fn new(numerator: u64, denominator: u64) -> Result<Self, Error> {
        (numerator, denominator).try_into()
    }

    /// The numerator, in lowest terms.
    pub const fn numerator(self) -> u64 {
        self.0.num
    }

    /// The denominator, in lowest terms.
    pub const fn denominator(self) -> u64 {
        self.0.den
    }

    /// The factor, rounded.
    pub fn as_f64(self) -> f64 {
        self.0.as_f64()
    }

    /// Twice this speed, up to [`MAX`](Self::MAX).
    #[must_use]
    pub fn doubled(self) -> Self {
        self.with_nearest_valid(self.0.num * 2, self.0.den)
    }

    /// Half this speed, down to [`MIN`](Self::MIN). Zero stays zero.
    #[must_use]
    pub fn halved(self) -> Self {
        self.with_nearest_valid(self.0.num, self.0.den * 2)
    }

    /// This speed multiplied by `other`, kept within the limits. It is exact, unless that needs terms
    /// above 10^13.
    #[must_use]
    pub fn times(self, other: Self) -> Self {
        let product = |a: u64, b: u64| u128::from(a) * u128::from(b);
        let (num, den) = (product(self.0.num, other.0.num), product(self.0.den, other.0.den));
        let exact = LIMITS.check(num, den, "").map(Self);
        exact.unwrap_or_else(|_| self.nearest_valid(self.as_f64() * other.as_f64()))
    }

    fn with_nearest_valid(self, num: u64, den: u64) -> Self {
        Self::new(num, den).unwrap_or_else(|_| self.nearest_valid(num as f64 / den as f64))
    }

    fn nearest_valid(self, value: f64) -> Self {
        value.clamp(Self::MIN.as_f64(), Self::MAX.as_f64()).try_into().unwrap_or(self)
    }

    /// The game time that passes in `real` time, rounded down to the nanosecond.
    pub fn scale(self, real: Duration) -> Duration {
        let scaled = u128::from(nanos::from_duration(real)) * u128::from(self.0.num);
        nanos::to_duration(scaled / u128::from(self.0.den))
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::NORMAL
    }
}

conversions!(Speed, LIMITS);
