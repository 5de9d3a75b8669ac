//! The exact fraction under `Rate` and `Speed`, and the ways to make one.

use std::cmp::Ordering;
use std::fmt;

use crate::Error;

/// The largest numerator or denominator. It leaves room for an hour in nanoseconds, and keeps a
/// term times centuries of nanoseconds within 128 bits.
const MAX_TERM: u128 = 10_000_000_000_000;
const TERM_RULE: &str = "a ratio of whole numbers of at most 13 digits";
const SYNTAX_RULE: &str = "a plain number such as 2 or 59.94, or a ratio such as 60000/1001";

/// A fraction in lowest terms, with a denominator above zero.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Ratio {
    pub(crate) num: u64,
    pub(crate) den: u64,
}

impl Ratio {
    pub(crate) fn as_f64(self) -> f64 {
        self.num as f64 / self.den as f64
    }
}

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> Ordering {
        let cross = |a: &Self, b: &Self| u128::from(a.num) * u128::from(b.den);
        cross(self, other).cmp(&cross(other, self))
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A decimal where a short one is exact, else `num/den`. Both parse back to the same value.
impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if 10_000 % self.den == 0 {
            fmt::Display::fmt(&self.as_f64(), f)
        } else {
            write!(f, "{}/{}", self.num, self.den)
        }
    }
}

impl fmt::Debug for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The values that one kind of ratio may take, and the text of its errors.
pub(crate) struct RatioLimits {
    pub(crate) field: &'static str,
    pub(crate) rule: &'static str,
    pub(crate) min: Ratio,
    pub(crate) max: Ratio,
    pub(crate) allows_zero: bool,
}

impl RatioLimits {
    pub(crate) fn out_of_range(&self, input: impl fmt::Display) -> Error {
        Error::invalid(self.field, input, self.rule)
    }

    /// Reduces and checks `num / den`. An error quotes `input`.
    pub(crate) fn check(
        &self,
        num: u128,
        den: u128,
        input: impl fmt::Display,
    ) -> Result<Ratio, Error> {
        if den == 0 {
            return Err(self.out_of_range(input));
        }
        let divisor = gcd(num, den);
        let (num, den) = (num / divisor, den / divisor);
        if num.max(den) > MAX_TERM {
            let rule = if self.contains(num as f64 / den as f64) { TERM_RULE } else { self.rule };
            return Err(Error::invalid(self.field, input, rule));
        }
        let ratio = Ratio { num: num as u64, den: den as u64 };
        if (self.min..=self.max).contains(&ratio) || (self.allows_zero && num == 0) {
            Ok(ratio)
        } else {
            Err(self.out_of_range(input))
        }
    }

    fn contains(&self, value: f64) -> bool {
        (self.min.as_f64()..=self.max.as_f64()).contains(&value)
            || (self.allows_zero && value == 0.0)
    }

    /// The first convergent of the continued fraction of `value` whose relative error is at most
    /// `precision`. So 59.94 gives 2997/50, and `60000.0 / 1001.0` gives 60000/1001.
    pub(crate) fn approximate(
        &self,
        value: f64,
        precision: f64,
        input: impl fmt::Display,
    ) -> Result<Ratio, Error> {
        if !self.contains(value) {
            return Err(self.out_of_range(input));
        }
        // Any float within the limits is a whole multiple of 1 / SCALE.
        const SCALE: u128 = 1 << 80;
        let (mut dividend, mut divisor) = ((value * SCALE as f64) as u128, SCALE);
        let (mut previous, mut current) = ((0, 1), (1, 0));
        while divisor != 0 {
            let quotient = dividend / divisor;
            (dividend, divisor) = (divisor, dividend % divisor);
            let next = (quotient * current.0 + previous.0, quotient * current.1 + previous.1);
            if next.0.max(next.1) > MAX_TERM {
                break;
            }
            (previous, current) = (current, next);
            if (current.0 as f64 / current.1 as f64 - value).abs() <= value * precision {
                break;
            }
        }
        self.check(current.0, current.1, input)
    }

    /// Reads `60`, `59.94` or `60000/1001`, exactly.
    pub(crate) fn parse(&self, text: &str) -> Result<Ratio, Error> {
        let (num, den) = text.split_once('/').unwrap_or((text, "1"));
        match (parse_decimal(num.trim()), parse_decimal(den.trim())) {
            (Some(num), Some(den)) => self.check(num.0 * den.1, num.1 * den.0, text),
            _ => Err(match text.trim().parse::<f64>() {
                Ok(value) if !self.contains(value) => self.out_of_range(text),
                _ if text.bytes().filter(u8::is_ascii_digit).count() > 19 => {
                    Error::invalid(self.field, text, TERM_RULE)
                }
                _ => Error::invalid(self.field, text, SYNTAX_RULE),
            }),
        }
    }
}

/// A plain decimal as a fraction: 59.94 gives (5994, 100). Each term must fit in 64 bits.
fn parse_decimal(text: &str) -> Option<(u128, u128)> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let digits = whole.chars().chain(fraction.chars()).try_fold(0u64, |sum, digit| {
        sum.checked_mul(10)?.checked_add(digit.to_digit(10)?.into())
    })?;
    let scale = 10u64.checked_pow(fraction.len().try_into().ok()?)?;
    Some((digits.into(), scale.into()))
}

fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// Gives a newtype over `Ratio` its conversions from numbers, pairs and text.
macro_rules! conversions {
    ($name:ident, $limits:ident) => {
        $crate::ratio::conversions!(@whole $name, $limits, i32, u32, u64);
        $crate::ratio::conversions!(@float $name, $limits, f32, f64);

        impl std::str::FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                $limits.parse(text).map(Self)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(&self.0, f)
            }
        }
    };
    (@whole $name:ident, $limits:ident, $($whole:ty),*) => {$(
        impl TryFrom<$whole> for $name {
            type Error = Error;

            fn try_from(value: $whole) -> Result<Self, Error> {
                let num = u128::try_from(value).map_err(|_| $limits.out_of_range(value))?;
                $limits.check(num, 1, value).map(Self)
            }
        }

        /// From a numerator and a denominator.
        impl TryFrom<($whole, $whole)> for $name {
            type Error = Error;

            fn try_from((num, den): ($whole, $whole)) -> Result<Self, Error> {
                let input = format_args!("{num}/{den}");
                let term = |term| u128::try_from(term).map_err(|_| $limits.out_of_range(input));
                $limits.check(term(num)?, term(den)?, input).map(Self)
            }
        }
    )*};
    (@float $name:ident, $limits:ident, $($float:ty),*) => {$(
        /// Takes the simple ratio that the float stands for: 59.94 is exactly 2997/50.
        impl TryFrom<$float> for $name {
            type Error = Error;

            fn try_from(value: $float) -> Result<Self, Error> {
                $limits.approximate(value.into(), <$float>::EPSILON.into(), value).map(Self)
            }
        }
    )*};
}
pub(crate) use conversions;
