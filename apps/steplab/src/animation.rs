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

/// The ball uses semi-implicit Euler integration, as most games do, so its arc depends on the step
/// length. Each bounce starts on time, so that one arc's error does not carry into the next.
#[derive(Clone)]
pub(crate) struct Animation {
    ball_x: Tween<f32>,
    block: Tween<f32>,
    since_bounce: Duration,
    height: f32,
    upward_speed: f32,
}

impl Animation {
    pub(crate) fn new() -> Self {
        let ping_pong = |seconds| {
            let pass = Tween::new(0.0, TRAVEL, Duration::from_secs(seconds));
            pass.with_repeat(Repeat::Forever).with_alternate(true)
        };
        Self {
            ball_x: ping_pong(4),
            block: ping_pong(2).with_easing(Easing::EaseInOut),
            since_bounce: Duration::ZERO,
            height: 0.0,
            upward_speed: LAUNCH_SPEED,
        }
    }

    pub(crate) fn step(&mut self, dt: Duration) {
        self.ball_x.advance(dt);
        self.block.advance(dt);
        let mut flight = dt;
        self.since_bounce += dt;
        if self.since_bounce >= BOUNCE_TIME {
            flight = time_since_bounce(self.since_bounce);
            self.since_bounce = flight;
            self.height = 0.0;
            self.upward_speed = LAUNCH_SPEED;
        }
        self.upward_speed -= GRAVITY * flight.as_secs_f32();
        self.height = (self.height + self.upward_speed * flight.as_secs_f32()).max(0.0);
    }

    pub(crate) fn pose(&self) -> Pose {
        [vec2(self.ball_x.value(), -self.height), vec2(self.block.value(), 0.0)]
    }

    /// Where they truly are at this time.
    pub(crate) fn exact(time: Duration) -> Pose {
        let (animation, flight) = (Self::new(), time_since_bounce(time).as_secs_f32());
        let height = (LAUNCH_SPEED - GRAVITY * flight / 2.0) * flight;
        [vec2(animation.ball_x.value_at(time), -height), vec2(animation.block.value_at(time), 0.0)]
    }
}

fn time_since_bounce(time: Duration) -> Duration {
    Duration::from_nanos((time.as_nanos() % BOUNCE_TIME.as_nanos()) as u64)
}
