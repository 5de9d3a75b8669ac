//! Smooth motion: interpolation between ticks, easing, tweens and clips. Units are pixels, seconds
//! and radians, and y points down, so a positive angle turns clockwise.
//!
//! - [`Interpolated`] is a value that ticks set and frames draw, at whatever rate each runs.
//! - [`Easing`] has the CSS curves, and the back, elastic and bounce ones.
//! - [`Tween`] moves a value along such a curve over a duration.
//! - [`AnimationState`] is what a sprite usually animates, in one value.
//! - [`Clip`] and [`ClipPlayer`] choose the cell of a sprite sheet.
//! - [`Spring`] trails a target and [`Shake`] trembles, as a camera does.
//! - [`Lerp`] lets you interpolate, tween and follow your own types.
//!
//! Nothing here reads a clock or allocates, and the same calls give the same bits on every
//! platform, so all of it may be part of a game's checksummed state.
//!
//! ```
//! use std::time::Duration;
//! use evenstep_anim::{Easing, Interpolated, Moment, Tween};
//!
//! let mut slide = Tween::new(0.0, 100.0, Duration::from_secs(1)).with_easing(Easing::EaseInOut);
//! let mut x = Interpolated::new(slide.value());
//! for tick in 0..5 {
//!     slide.advance(Duration::from_millis(100));
//!     x.set(tick, slide.value());
//! }
//! let drawn: f32 = x.at(Moment::new(4, 0.5)); // between 0.4 s and 0.5 s
//! assert_eq!(drawn.round(), 42.0);
//! ```
//!
//! The `serde` feature, off by default, saves and loads these types.

mod bezier;
mod clip;
mod easing;
mod error;
mod interpolated;
mod lerp;
mod shake;
mod spring;
mod state;
mod tween;

pub use bezier::CubicBezier;
pub use clip::{Clip, ClipPlayer};
pub use easing::Easing;
pub use error::Error;
pub use evenstep_time::Moment;
pub use glam;
pub use interpolated::Interpolated;
pub use lerp::{Angle, Lerp};
pub use shake::Shake;
pub use spring::Spring;
pub use state::AnimationState;
pub use tween::{Repeat, Tween};
