//! What every lane animates: a bouncing ball, and a block on an eased tween.

use evenstep::anim::Repeat;
use evenstep::prelude::*;

/// How far the ball and the block go from left to right.
pub(crate) const TRAVEL: f32 = 480.0;
const BOUNCE_HEIGHT: f32 = 40.0;
const BOUNCE_TIME: Duration = Duration::from_secs(1);
const GRAVITY: f32 = 8.0 * BOUNCE_HEIGHT / (BOUNCE_TIME.as_secs_f32() * BOUNCE_TIME.as_secs_f32());
const LAUNCH_SPEED: f32 = GRAVITY * BOUNCE_TIME.as_secs_f32() / 2.0;

/// The ball's offset from the left end of its floor, and the block's from that of its rail.
pub(crate) type Pose = [Vec2; 2];

/// The ball is integrated as most games do it, so its arc depends on the length of the steps. Each
/// bounce is launched on time, so that one arc's error does not carry into the next.
#[derive(Clone)]
pub(crate) struct Motion {
    across: Tween<f32>,
    block: Tween<f32>,
    since_bounce: Duration,
    height: f32,
    climb: f32,
}

impl Motion {
    pub(crate) fn new() -> Self {
        let to_and_fro = |seconds| {
            let pass = Tween::new(0.0, TRAVEL, Duration::from_secs(seconds));
            pass.with_repeat(Repeat::Forever).with_alternate(true)
        };
        Self {
            across: to_and_fro(4),
            block: to_and_fro(2).with_easing(Easing::EaseInOut),
            since_bounce: Duration::ZERO,
            height: 0.0,
            climb: LAUNCH_SPEED,
        }
    }

    pub(crate) fn step(&mut self, dt: Duration) {
        self.across.advance(dt);
        self.block.advance(dt);
        let mut flight = dt;
        self.since_bounce += dt;
        if self.since_bounce >= BOUNCE_TIME {
            flight = within_bounce(self.since_bounce);
            (self.since_bounce, self.height, self.climb) = (flight, 0.0, LAUNCH_SPEED);
        }
        self.climb -= GRAVITY * flight.as_secs_f32();
        self.height = (self.height + self.climb * flight.as_secs_f32()).max(0.0);
    }

    pub(crate) fn pose(&self) -> Pose {
        [vec2(self.across.value(), -self.height), vec2(self.block.value(), 0.0)]
    }

    /// Where they truly are at this time.
    pub(crate) fn exact(time: Duration) -> Pose {
        let (motion, flight) = (Self::new(), within_bounce(time).as_secs_f32());
        let height = (LAUNCH_SPEED - GRAVITY * flight / 2.0) * flight;
        [vec2(motion.across.value_at(time), -height), vec2(motion.block.value_at(time), 0.0)]
    }
}

fn within_bounce(time: Duration) -> Duration {
    Duration::from_nanos((time.as_nanos() % BOUNCE_TIME.as_nanos()) as u64)
}
