//! How a slider's travel maps to values.

use crate::Error;

/// The largest magnitude of a value. Real settings are far smaller, and sums of these stay finite.
const MAX_VALUE: f32 = 1e15;

/// How a [`Slider`](crate::Slider)'s travel maps to values, and which values it stops at.
///
/// A logarithmic part stops at numbers of two significant digits, such as 4,700.
///
/// ```
/// use evenstep_ui::Scale;
///
/// let count = Scale::linear_then_log(50.0, 1000.0, 200_000.0)?.with_step(50.0)?;
/// let values = [0.0, 0.2, 0.5, 0.75, 1.0].map(|position| count.value_at(position));
/// assert_eq!(values, [50.0, 450.0, 1000.0, 14_000.0, 200_000.0]);
/// # Ok::<(), evenstep_ui::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    min: f64,
    /// Where linear gives way to logarithmic. It is `max` or `min` if the scale is all of one kind.
    knee: f64,
    max: f64,
    step: Option<f64>,
}

impl Scale {
    /// Equal travel adds equal amounts.
    ///
    /// # Errors
    ///
    /// Unless `min < max`, and both are within ±10<sup>15</sup>.
    pub fn linear(min: f32, max: f32) -> Result<Self, Error> {
        check_magnitude("min", min)?;
        check("max", max, max > min, "more than min")?;
        Ok(Self { min: min.into(), knee: max.into(), max: max.into(), step: None })
    }

    /// Equal travel multiplies by equal amounts.
    ///
    /// # Errors
    ///
    /// As [`linear`](Self::linear), or if `min` is not above 0.
    pub fn log(min: f32, max: f32) -> Result<Self, Error> {
        check("min", min, min > 0.0, "more than 0")?;
        Ok(Self { knee: min.into(), ..Self::linear(min, max)? })
    }

    /// Linear from `min` to `knee` over the first half of the travel, and logarithmic on to `max`.
    ///
    /// # Errors
    ///
    /// As [`linear`](Self::linear), or unless `knee` is between the two and above 0.
    pub fn linear_then_log(min: f32, knee: f32, max: f32) -> Result<Self, Error> {
        let whole = Self::linear(min, max)?;
        check("knee", knee, min.max(0.0) < knee && knee < max, "between min and max, and over 0")?;
        Ok(Self { knee: knee.into(), ..whole })
    }

    /// Stops only at multiples of `step`, and at the two ends.
    ///
    /// # Errors
    ///
    /// Unless `step` is above 0.
    pub fn with_step(self, step: f32) -> Result<Self, Error> {
        check("step", step, step > 0.0, "more than 0")?;
        Ok(Self { step: Some(step.into()), ..self })
    }

    /// The value at a fraction of the travel, which is clamped to `0..=1`. NaN counts as 0.
    pub fn value_at(&self, position: f32) -> f32 {
        let (position, knee_position) = (f64::from(position), self.knee_position());
        let value = if position >= 1.0 {
            self.max
        } else if position > knee_position {
            let fraction = (position - knee_position) / (1.0 - knee_position);
            let exact = self.knee * libm::pow(self.max / self.knee, fraction);
            let second_digit = libm::pow(10.0, libm::log10(exact).floor() - 1.0);
            self.snap(round_to(exact, second_digit).max(self.knee))
        } else if position > 0.0 {
            self.snap(self.min + (self.knee - self.min) * position / knee_position)
        } else {
            self.min
        };
        value as f32
    }

    /// The fraction of the travel at which a value lies, from 0 to 1. NaN lies at 0.
    pub fn position_of(&self, value: f32) -> f32 {
        let (value, knee_position) =
            (f64::from(value).max(self.min).min(self.max), self.knee_position());
        let position = if value > self.knee {
            knee_position
                + (1.0 - knee_position) * libm::log(value / self.knee)
                    / libm::log(self.max / self.knee)
        } else if value > self.min {
            knee_position * (value - self.min) / (self.knee - self.min)
        } else {
            0.0
        };
        position as f32
    }

    /// How many decimals tell the stops near `value` apart.
    pub(crate) fn decimals(&self, value: f32) -> usize {
        /// An `f32` holds no more.
        const MAX_DECIMALS: i32 = 7;
        let Some(step) = self.step else {
            let value = f64::from(value);
            let is_linear = value <= self.knee && self.min < self.knee;
            let finest =
                if is_linear { (self.knee - self.min) / 100.0 } else { value.abs() / 10.0 };
            return (-libm::log10(finest).floor()).clamp(0.0, MAX_DECIMALS.into()) as usize;
        };
        let shows_step = |&decimals: &i32| {
            let shown = round_to(step, libm::pow(10.0, (-decimals).into()));
            shown as f32 == step as f32
        };
        (0..MAX_DECIMALS).find(shows_step).unwrap_or(MAX_DECIMALS) as usize
    }

    /// The fraction of the travel that is linear.
    fn knee_position(&self) -> f64 {
        match self.knee {
            knee if knee == self.min => 0.0,
            knee if knee == self.max => 1.0,
            _ => 0.5,
        }
    }

    fn snap(&self, value: f64) -> f64 {
        // Adding zero turns a negative zero, which would be shown with its sign, into a plain one.
        self.step.map_or(value, |step| round_to(value, step)).clamp(self.min, self.max) + 0.0
    }
}

fn round_to(value: f64, step: f64) -> f64 {
    (value / step).round() * step
}

fn check_magnitude(field: &'static str, value: f32) -> Result<(), Error> {
    let error = Error::Invalid { field, value, rule: "a number from -1e15 to 1e15" };
    (value.abs() <= MAX_VALUE).then_some(()).ok_or(error)
}

fn check(field: &'static str, value: f32, is_valid: bool, rule: &'static str) -> Result<(), Error> {
    check_magnitude(field, value)?;
    is_valid.then_some(()).ok_or(Error::Invalid { field, value, rule })
}
