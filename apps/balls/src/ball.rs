//! One ball, and its trail.

use evenstep::Checksummed;
use evenstep::prelude::*;

use crate::SCENE;

const COLORS: [u32; 5] = [0xe94560, 0x4a90d9, 0x16c79a, 0xf0a500, 0x533483];
const MAX_SPEED: f32 = 150.0;
const TRAIL_CIRCLES: u8 = 15;
const TRAIL_SECONDS: f32 = 0.25;
/// The opacity of the highlight, and of the trail where it meets the ball.
const FAINT_OPACITY: f32 = 0.3;

/// A ball flies straight through mirror images of the scene, and is folded back into the real one
/// when drawn. So a bounce is exact at any step length, and the trail needs no history.
#[derive(Clone)]
pub(crate) struct Ball {
    unfolded: Vec2,
    velocity: Vec2,
    pub(crate) radius: f32,
    /// Seconds since it appeared, up to the length of the trail.
    age: f32,
    color: Color,
}

impl Ball {
    pub(crate) fn at_center(index: usize, rng: &mut Rng) -> Self {
        let radius = rng.range(15.0..35.0);
        let velocity = vec2(rng.range(-MAX_SPEED..MAX_SPEED), rng.range(-MAX_SPEED..MAX_SPEED));
        let color = Color::hex(COLORS[index % COLORS.len()]);
        Self { unfolded: SCENE.center() - radius, velocity, radius, age: 0.0, color }
    }

    pub(crate) fn at_random(index: usize, rng: &mut Rng) -> Self {
        let ball = Self::at_center(index, rng);
        Self { unfolded: ball.travel_range() * vec2(rng.fraction(), rng.fraction()), ..ball }
    }

    pub(crate) fn advance(&mut self, dt: f32) {
        self.unfolded = self.unfolded_after(dt);
        self.age = (self.age + dt).min(TRAIL_SECONDS);
    }

    /// Where its centre was some seconds ago.
    pub(crate) fn center(&self, seconds_ago: f32) -> Vec2 {
        let folded =
            self.travel_range() - (self.unfolded_after(-seconds_ago) - self.travel_range()).abs();
        folded + self.radius
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        for index in 1..=TRAIL_CIRCLES {
            let fraction = f32::from(index) / f32::from(TRAIL_CIRCLES);
            let seconds_ago =
                TRAIL_SECONDS * f32::from(TRAIL_CIRCLES + 1 - index) / f32::from(TRAIL_CIRCLES);
            let color = self.color.with_alpha(FAINT_OPACITY * fraction);
            canvas.circle(self.center(seconds_ago.min(self.age)), self.radius * fraction, color);
        }
        let (center, highlight) = (self.center(0.0), 0.3 * self.radius);
        canvas.circle(center, self.radius, self.color);
        canvas.circle(center - highlight, highlight, Color::WHITE.with_alpha(FAINT_OPACITY));
    }

    /// How far it can travel between the walls.
    fn travel_range(&self) -> Vec2 {
        SCENE.size() - 2.0 * self.radius
    }

    fn unfolded_after(&self, seconds: f32) -> Vec2 {
        (self.unfolded + self.velocity * seconds).rem_euclid(2.0 * self.travel_range())
    }
}

impl Checksummed for Ball {
    fn add_to(&self, sum: &mut Checksum) {
        sum.add((self.unfolded, self.velocity, self.radius));
    }
}
