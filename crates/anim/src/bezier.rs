//! CSS's `cubic-bezier()` timing function.

use crate::Error;

/// The furthest that a control point may lie above or below the curve's start. Real curves stay
/// within 3 or so.
const MAX_Y: f32 = 1000.0;

/// The search ends when a step moves the curve's parameter less than this, which is far below what
/// an `f32` result can show.
const TOLERANCE: f64 = 1e-10;

/// Most searches take 3 to 5 steps. This many suffice even at a vertical tangent, where each step
/// closes only a third of the distance.
const MAX_ITERATIONS: usize = 64;

/// A curve from (0, 0) to (1, 1) with two control points, as CSS's `cubic-bezier(x1, y1, x2, y2)`.
///
/// ```
/// use evenstep_anim::{CubicBezier, Easing};
///
/// let wind_up = Easing::from(CubicBezier::new(0.68, -0.55, 0.27, 1.55)?);
/// assert!(wind_up.at(0.25) < 0.0 && wind_up.at(0.75) > 1.0);
/// # Ok::<(), evenstep_anim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "[f32; 4]", into = "[f32; 4]"))]
pub struct CubicBezier([f32; 4]);

impl CubicBezier {
    pub(crate) const EASE: Self = Self([0.25, 0.1, 0.25, 1.0]);
    pub(crate) const EASE_IN: Self = Self([0.42, 0.0, 1.0, 1.0]);
    pub(crate) const EASE_OUT: Self = Self([0.0, 0.0, 0.58, 1.0]);
    pub(crate) const EASE_IN_OUT: Self = Self([0.42, 0.0, 0.58, 1.0]);

    /// The curve with these control points.
    ///
    /// # Errors
    ///
    /// Unless each x is from 0 to 1, so that time runs forwards, and each y is within ±1000.
    pub fn new(x1: f32, y1: f32, x2: f32, y2: f32) -> Result<Self, Error> {
        let within = |field, value, min, max| {
            let error = Error::OutOfRange { field, value, min, max };
            (min..=max).contains(&value).then_some(value).ok_or(error)
        };
        Ok(Self([
            within("x1", x1, 0.0, 1.0)?,
            within("y1", y1, -MAX_Y, MAX_Y)?,
            within("x2", x2, 0.0, 1.0)?,
            within("y2", y2, -MAX_Y, MAX_Y)?,
        ]))
    }

    /// The curve's height at `x`, which is from 0 to 1.
    pub(crate) fn at(self, x: f32) -> f32 {
        let [x1, y1, x2, y2] = self.0;
        let parameter = CubicPolynomial::from_control_points(x1, x2).solve(f64::from(x));
        CubicPolynomial::from_control_points(y1, y2).at(parameter) as f32
    }
}

impl TryFrom<[f32; 4]> for CubicBezier {
    type Error = Error;

    fn try_from([x1, y1, x2, y2]: [f32; 4]) -> Result<Self, Error> {
        Self::new(x1, y1, x2, y2)
    }
}

impl From<CubicBezier> for [f32; 4] {
    fn from(curve: CubicBezier) -> Self {
        curve.0
    }
}

/// One coordinate of the curve, as a polynomial in its parameter. With control points `p1` and
/// `p2`, and the ends at 0 and 1:
///
/// ```text
/// B(t) = 3(1 - t)²t p1 + 3(1 - t)t² p2 + t³
///      = (1 - 3 p2 + 3 p1) t³ + (3 p2 - 6 p1) t² + 3 p1 t
/// ```
struct CubicPolynomial {
    cubed: f64,
    squared: f64,
    linear: f64,
}

impl CubicPolynomial {
    fn from_control_points(p1: f32, p2: f32) -> Self {
        let linear = 3.0 * f64::from(p1);
        let squared = 3.0 * f64::from(p2) - 2.0 * linear;
        Self { cubed: 1.0 - squared - linear, squared, linear }
    }

    /// `B(t)`, by Horner's method.
    fn at(&self, t: f64) -> f64 {
        ((self.cubed * t + self.squared) * t + self.linear) * t
    }

    fn derivative(&self, t: f64) -> f64 {
        (3.0 * self.cubed * t + 2.0 * self.squared) * t + self.linear
    }

    /// Solves `B(t) = target` for a rising cubic, by Newton's method:
    /// `next = t - (B(t) - target) / B'(t)`. Where the curve is flat, that step can leave the
    /// bracket `low..=high` around the root, and bisection is used instead.
    fn solve(&self, target: f64) -> f64 {
        let (mut low, mut high) = (0.0, 1.0);
        let mut t = target;
        for _ in 0..MAX_ITERATIONS {
            let residual = self.at(t) - target;
            if residual == 0.0 {
                break;
            }
            if residual < 0.0 {
                low = t;
            } else {
                high = t;
            }
            let newton = t - residual / self.derivative(t);
            let next = if (low..=high).contains(&newton) { newton } else { (low + high) / 2.0 };
            let step = (next - t).abs();
            t = next;
            if step < TOLERANCE {
                break;
            }
        }
        t
    }
}
