//! One ball, and its trail.

use evenstep::Checksummed;
use evenstep::prelude::*;

use crate::SCENE;

const COLORS: [u32; 5] = [0xe94560, 0x4a90d9, 0x16c79a, 0xf0a500, 0x533483];
const MAX_SPEED: f32 = 150.0;
const TRAIL_CIRCLES: u8 = 15;
const TRAIL_SECONDS: f32 = 0.25;
/// The opacity of the highlight, and of the trail where it meets the ball.
const FAINT: f32 = 0.3;

/// A ball flies straight through mirror images of the scene, and is folded back into the real one
/// when drawn. So a bounce is exact at any step length, and the trail needs no history.
pub(crate) struct Ball {
    unfolded: Vec2,
    velocity: Vec2,
    pub(crate) radius: f32,
    /// Seconds since it appeared, up to the length of the trail.
    age: f32,
    color: Color,
}

impl Ball {
    pub(crate) fn at_centre(index: usize, rng: &mut Rng) -> Self {
        let radius = rng.range(15.0..35.0);
        let velocity = vec2(rng.range(-MAX_SPEED..MAX_SPEED), rng.range(-MAX_SPEED..MAX_SPEED));
        let color = Color::hex(COLORS[index % COLORS.len()]);
        Self { unfolded: SCENE.center() - radius, velocity, radius, age: 0.0, color }
    }

    pub(crate) fn anywhere(index: usize, rng: &mut Rng) -> Self {
        let ball = Self::at_centre(index, rng);
        Self { unfolded: ball.room() * vec2(rng.fraction(), rng.fraction()), ..ball }
    }

    pub(crate) fn advance(&mut self, dt: f32) {
        self.unfolded = self.unfolded_after(dt);
        self.age = (self.age + dt).min(TRAIL_SECONDS);
    }

    /// Where its centre was some seconds ago.
    pub(crate) fn centre(&self, ago: f32) -> Vec2 {
        let folded = self.room() - (self.unfolded_after(-ago) - self.room()).abs();
        folded + self.radius
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        for index in 1..=TRAIL_CIRCLES {
            let share = f32::from(index) / f32::from(TRAIL_CIRCLES);
            let ago =
                TRAIL_SECONDS * f32::from(TRAIL_CIRCLES + 1 - index) / f32::from(TRAIL_CIRCLES);
            let color = self.color.with_alpha(FAINT * share);
            canvas.circle(self.centre(ago.min(self.age)), self.radius * share, color);
        }
        let (centre, highlight) = (self.centre(0.0), 0.3 * self.radius);
        canvas.circle(centre, self.radius, self.color);
        canvas.circle(centre - highlight, highlight, Color::WHITE.with_alpha(FAINT));
    }

    /// How far it can travel between the walls.
    fn room(&self) -> Vec2 {
        SCENE.size() - 2.0 * self.radius
    }

    fn unfolded_after(&self, seconds: f32) -> Vec2 {
        (self.unfolded + self.velocity * seconds).rem_euclid(2.0 * self.room())
    }
}

impl Checksummed for Ball {
    fn add_to(&self, sum: &mut Checksum) {
        sum.add((self.unfolded, self.velocity, self.radius));
    }
}
