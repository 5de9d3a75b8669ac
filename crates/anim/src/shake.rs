//! Screen shake.

use std::f64::consts::TAU;
use std::time::Duration;

use glam::Vec2;

/// For each axis, two sine waves in hertz. No two are in a simple ratio, so the path does not visibly
/// repeat, and all are low enough for 60 ticks a second to draw.
const WAVES: [[f64; 2]; 2] = [[11.3, 17.9], [13.7, 19.1]];

/// An offset for a camera, which blows make tremble and time calms.
///
/// Blows add up to a *trauma* from 0 to 1, which falls evenly. The offset goes with its square, so small
/// blows are subtle and a large one ends softly. It takes no random numbers from the game.
///
/// ```
/// use std::time::Duration;
/// use evenstep_anim::{Shake, glam::Vec2};
///
/// let mut shake = Shake::new(6.0, Duration::from_millis(500));
/// shake.add_trauma(1.0);
/// assert!(shake.advance(Duration::from_millis(16)).length() > 1.0);
/// assert_eq!(shake.advance(Duration::from_millis(500)), Vec2::ZERO);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shake {
    reach: f32,
    duration: Duration,
    /// The trauma, as the time that it takes to fall to 0.
    remaining: Duration,
    elapsed: Duration,
}

impl Shake {
    /// At rest. At full trauma it moves up to `reach` along each axis, and calms in `duration`.
    pub const fn new(reach: f32, duration: Duration) -> Self {
        Self { reach, duration, remaining: Duration::ZERO, elapsed: Duration::ZERO }
    }

    /// Adds a blow: about 0.3 for a hard landing, and 1 for the worst. One that is not above 0 is ignored.
    pub fn add_trauma(&mut self, trauma: f32) {
        if trauma > 0.0 {
            let added = self.duration.as_secs_f64() * f64::from(trauma);
            let added = Duration::try_from_secs_f64(added).unwrap_or(self.duration);
            self.remaining = self.remaining.saturating_add(added).min(self.duration);
        }
    }

    /// Lets `dt` pass, and returns the new offset.
    pub fn advance(&mut self, dt: Duration) -> Vec2 {
        self.remaining = self.remaining.saturating_sub(dt);
        self.elapsed = self.elapsed.saturating_add(dt);
        self.offset()
    }

    /// What to add to the camera's centre.
    pub fn offset(&self) -> Vec2 {
        if self.remaining.is_zero() {
            return Vec2::ZERO;
        }
        let trauma = self.remaining.div_duration_f64(self.duration) as f32;
        let wave = |hertz: f64| libm::sin(TAU * hertz * self.elapsed.as_secs_f64()) as f32;
        let noise = WAVES.map(|[slow, fast]| 0.6 * wave(slow) + 0.4 * wave(fast));
        Vec2::from(noise) * self.reach * trauma * trauma
    }
}
