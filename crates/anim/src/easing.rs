//! The easing curves.

use std::f32::consts::TAU;

use crate::CubicBezier;

/// Makes a back curve overshoot by 10%.
const BACK_OVERSHOOT: f32 = 1.70158;
/// Each half of an in-out curve is drawn at half size, so it needs more to overshoot by 10%.
const BACK_OVERSHOOT_IN_OUT: f32 = BACK_OVERSHOOT * 1.525;

/// The oscillation's period, as a fraction of the curve's length. Both are the customary values.
const ELASTIC_PERIOD: f32 = 0.3;
const ELASTIC_PERIOD_IN_OUT: f32 = 0.45;
/// How often the oscillation's amplitude halves over the curve. A thousandth of it remains.
const ELASTIC_HALVINGS: f32 = 10.0;

/// A bounce curve's length, in units of its first fall: the fall, then arcs of 1, 1/2 and 1/4.
const BOUNCE_LENGTH: f32 = 2.75;

/// A curve that maps the fraction of the time elapsed to the fraction of the distance covered.
///
/// The first six are those of CSS. The others are Robert Penner's, with their customary constants.
///
/// ```
/// use evenstep_anim::Easing;
///
/// assert!(Easing::EaseIn.at(0.5) < 0.5 && Easing::EaseOut.at(0.5) > 0.5);
/// assert_eq!(Easing::ElasticOut.at(1.0), 1.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Easing {
    /// `linear`: constant speed.
    #[default]
    Linear,
    /// `ease`: starts briskly and ends gently.
    Ease,
    /// `ease-in`: starts gently.
    EaseIn,
    /// `ease-out`: ends gently.
    EaseOut,
    /// `ease-in-out`: starts and ends gently.
    EaseInOut,
    /// `cubic-bezier()`.
    CubicBezier(CubicBezier),
    /// Backs away by 10% first.
    BackIn,
    /// Overshoots by 10% and returns.
    BackOut,
    /// Backs away, then overshoots.
    BackInOut,
    /// Swings ever wider about the start, then leaves.
    ElasticIn,
    /// Arrives like a spring.
    ElasticOut,
    /// Swings about the start, then about the end.
    ElasticInOut,
    /// Bounces ever higher off the start.
    BounceIn,
    /// Arrives like a dropped ball.
    BounceOut,
    /// Bounces off the start, then off the end.
    BounceInOut,
}

impl Easing {
    /// The curve at `t`: exactly 0 up to `t = 0` (and for NaN), and exactly 1 from `t = 1` on.
    /// In between, back, elastic and some Bézier curves leave that range.
    pub fn at(self, t: f32) -> f32 {
        if t.is_nan() || t <= 0.0 {
            return 0.0;
        }
        if t >= 1.0 {
            return 1.0;
        }
        match self {
            Self::Linear => t,
            Self::Ease => CubicBezier::EASE.at(t),
            Self::EaseIn => CubicBezier::EASE_IN.at(t),
            Self::EaseOut => CubicBezier::EASE_OUT.at(t),
            Self::EaseInOut => CubicBezier::EASE_IN_OUT.at(t),
            Self::CubicBezier(curve) => curve.at(t),
            Self::BackIn => back_in(t, BACK_OVERSHOOT),
            Self::BackOut => 1.0 - back_in(1.0 - t, BACK_OVERSHOOT),
            Self::BackInOut => in_out(t, |t| back_in(t, BACK_OVERSHOOT_IN_OUT)),
            Self::ElasticIn => elastic_in(t, ELASTIC_PERIOD),
            Self::ElasticOut => 1.0 - elastic_in(1.0 - t, ELASTIC_PERIOD),
            Self::ElasticInOut => in_out(t, |t| elastic_in(t, ELASTIC_PERIOD_IN_OUT)),
            Self::BounceIn => bounce_in(t),
            Self::BounceOut => 1.0 - bounce_in(1.0 - t),
            Self::BounceInOut => in_out(t, bounce_in),
        }
    }
}

impl From<CubicBezier> for Easing {
    fn from(curve: CubicBezier) -> Self {
        Self::CubicBezier(curve)
    }
}

/// An "in" curve at half size, followed by its mirror image.
fn in_out(t: f32, curve: impl Fn(f32) -> f32) -> f32 {
    if t < 0.5 { curve(2.0 * t) / 2.0 } else { 1.0 - curve(2.0 - 2.0 * t) / 2.0 }
}

fn back_in(t: f32, overshoot: f32) -> f32 {
    t * t * (t + overshoot * (t - 1.0))
}

fn elastic_in(t: f32, period: f32) -> f32 {
    let remaining = 1.0 - t;
    libm::exp2f(-ELASTIC_HALVINGS * remaining) * libm::cosf(TAU * remaining / period)
}

/// The height of a ball that is dropped from 1 and keeps half its speed at each bounce, with time
/// running backwards.
fn bounce_in(t: f32) -> f32 {
    let since_drop = (1.0 - t) * BOUNCE_LENGTH;
    let (mut apex_time, mut half_arc) = (0.0, 1.0);
    // The second test ends the search at the last arc, whatever rounding did to `since_drop`.
    while since_drop > apex_time + half_arc && apex_time + half_arc < BOUNCE_LENGTH {
        apex_time += 1.5 * half_arc;
        half_arc /= 2.0;
    }
    let from_apex = since_drop - apex_time;
    half_arc * half_arc - from_apex * from_apex
}
