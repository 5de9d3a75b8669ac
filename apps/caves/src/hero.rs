//! Running and jumping.

use evenstep::anim::{Clip, ClipPlayer, Spring};
use evenstep::physics::{Body, BodyId, Mover, Shape, World};
use evenstep::prelude::*;

use crate::Result;
use crate::assets::{Sfx, clip};
use crate::controls::{DROP, JUMP, LEFT, RIGHT};

pub(crate) const SIZE: Vec2 = vec2(8.0, 13.0);
pub(crate) const GRAVITY: f32 = 880.0;
const RUN_SPEED: f32 = 100.0;
const ACCELERATION: f32 = 1100.0;
/// It clears three tiles up, or four across.
const JUMP_SPEED: f32 = 305.0;
const BOUNCE_SPEED: f32 = 290.0;
/// Letting go of a jump slows its rise to this.
const SHORT_HOP_SPEED: f32 = 110.0;
const MAX_FALL_SPEED: f32 = 320.0;
/// For how many ticks a jump still works after a ledge, and already works before a landing.
const COYOTE_TICKS: u32 = 6;
const BUFFER_TICKS: u32 = 7;

const IDLE: Clip = clip(0..4, 260);
const RUN: Clip = clip(8..14, 75);
const RISE: Clip = Clip::still(4);
const FALL: Clip = Clip::still(5);
pub(crate) const HURT: Clip = Clip::still(6);

#[derive(Clone)]
pub(crate) struct Hero {
    pub(crate) body: BodyId,
    /// -1 for left, and 1 for right.
    pub(crate) facing: f32,
    pub(crate) pose: ClipPlayer,
    /// Squash and stretch, as a scale that springs back to 1.
    pub(crate) stretch: Spring<Vec2>,
    pub(crate) ticks_in_air: u32,
    /// A press from before this many ticks ago has been used.
    pub(crate) ticks_since_jump: u32,
    can_cut_jump: bool,
}

impl Hero {
    pub(crate) fn new(world: &mut World, feet: Vec2) -> Result<Self> {
        let body = Body::character(Shape::rect(SIZE.x, SIZE.y));
        let body = body.with_position(feet - Vec2::Y * SIZE.y / 2.0);
        Ok(Self {
            body: world.add(body.with_mover(Mover::modern_platformer()))?,
            facing: 1.0,
            pose: ClipPlayer::new(IDLE),
            stretch: Spring::new(Vec2::ONE, Duration::from_millis(110)),
            ticks_in_air: 0,
            ticks_since_jump: 0,
            can_cut_jump: false,
        })
    }

    pub(crate) fn body<'a>(&self, world: &'a World) -> &'a Body {
        world.body(self.body).expect("the hero is never removed")
    }

    /// Sets the velocity for the next step. Returns the sound of a jump or a landing.
    pub(crate) fn steer(
        &mut self,
        world: &mut World,
        input: &Input,
        tick: &Tick,
    ) -> Result<Option<Sfx>> {
        let (mut velocity, on_ground) = (self.body(world).velocity(), self.body(world).on_ground());
        let (run, jump) = (input.action_axis(LEFT, RIGHT), input.action(JUMP));
        let change = ACCELERATION * tick.dt();
        velocity.x += (run * RUN_SPEED - velocity.x).clamp(-change, change);
        if run != 0.0 {
            self.facing = run.signum();
        }

        let mut sound = None;
        if on_ground && self.ticks_in_air > 2 * COYOTE_TICKS {
            self.stretch.teleport(vec2(1.3, 0.75));
            sound = Some(Sfx::Land);
        }
        self.ticks_in_air = if on_ground { 0 } else { self.ticks_in_air + 1 };
        let wants_jump = jump.pressed_within(BUFFER_TICKS.min(self.ticks_since_jump));
        if wants_jump && self.ticks_in_air <= COYOTE_TICKS {
            velocity.y = -JUMP_SPEED;
            self.take_off(true);
            sound = Some(Sfx::Jump);
        } else if self.can_cut_jump && !on_ground && !jump.held() {
            velocity.y = velocity.y.max(-SHORT_HOP_SPEED);
        } else if input.action(DROP).pressed() && run.abs() < 0.5 {
            world.drop_through(self.body)?;
        }
        self.ticks_since_jump = self.ticks_since_jump.saturating_add(1);
        world.set_velocity(self.body, velocity.with_y(velocity.y.min(MAX_FALL_SPEED)))?;

        self.pose.play(match self.ticks_in_air {
            0 if velocity.x == 0.0 => IDLE,
            0 => RUN,
            _ if velocity.y < 0.0 => RISE,
            _ => FALL,
        });
        self.pose.advance(tick.span());
        self.stretch.advance(Vec2::ONE, tick.span());
        Ok(sound)
    }

    pub(crate) fn bounce(&mut self, world: &mut World) -> Result {
        self.take_off(false);
        Ok(world.set_velocity(self.body, self.body(world).velocity().with_y(-BOUNCE_SPEED))?)
    }

    fn take_off(&mut self, can_cut_jump: bool) {
        self.can_cut_jump = can_cut_jump;
        self.ticks_in_air = COYOTE_TICKS;
        self.ticks_since_jump = 0;
        self.stretch.teleport(vec2(0.75, 1.25));
    }
}
