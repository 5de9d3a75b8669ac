//! When two bodies bounce, and with what speed, so that no bounce gains energy.

use glam::Vec2;

use super::context::StepContext;
use super::sweep::Sweep;
use crate::math::max_f32;

/// Whether a slope presses two bouncy bodies together. A hit that is too slow to bounce must then
/// stop them, or the solver would never be given their contact.
#[inline(always)]
pub(super) fn is_pressed(step: &StepContext<'_>, [a, b]: [&Sweep; 2], normal: Vec2) -> bool {
    max_f32(a.restitution, b.restitution) > 0.0
        && (a.is_driven_along(-normal, step.dt) || b.is_driven_along(normal, step.dt))
}

/// The velocity of `a` as seen from `b`, if they bounce when they hit at this time.
#[inline(always)]
pub(super) fn bounce_velocity(
    step: &StepContext<'_>,
    [a, b]: [&Sweep; 2],
    time: f32,
    normal: Vec2,
) -> Option<Vec2> {
    if max_f32(a.restitution, b.restitution) == 0.0 {
        return None;
    }
    let velocity = a.bounce_velocity_at(time, normal) - b.bounce_velocity_at(time, -normal);
    let min_speed = step.tolerances.min_bounce_speed;
    let threshold = if is_pressed(step, [a, b], normal) {
        a.max_bounce_threshold(b, min_speed)
    } else {
        a.bounce_threshold(b, normal, min_speed)
    };
    (-normal.dot(velocity) > threshold).then_some(velocity)
}

impl Sweep {
    /// The approach speed above which two bodies bounce. `normal` points from `other` to this one.
    ///
    /// A hop that gravity would end within a few steps is too short to simulate. So bounces die out
    /// where gravity presses the two together, and nowhere else.
    #[inline(always)]
    pub(super) fn bounce_threshold(&self, other: &Self, normal: Vec2, min_speed: f32) -> f32 {
        let ours = -normal.dot(self.delta_velocity);
        let theirs = if other.inverse_mass > 0.0 { normal.dot(other.delta_velocity) } else { 0.0 };
        // Two bodies in flight fall together. But one that something may hold up does not give way.
        let speed_gained = if self.either_has(other, Self::WARM_START | Self::SOLVED) {
            max_f32(ours, theirs)
        } else {
            ours + theirs
        };
        // An elastic hop goes on for as long as it lasts over a step.
        let steps = if max_f32(self.restitution, other.restitution) == 1.0 { 0.6 } else { 2.0 };
        min_speed + steps * max_f32(speed_gained, 0.0)
    }

    /// The [`bounce_threshold`](Self::bounce_threshold) if all of gravity pressed them together.
    #[inline(always)]
    pub(super) fn max_bounce_threshold(&self, other: &Self, min_speed: f32) -> f32 {
        let speed_gained = |sweep: &Self| sweep.delta_velocity.abs().element_sum();
        min_speed + 2.0 * max_f32(speed_gained(self), speed_gained(other))
    }

    /// Whether the solver has it gaining speed along `direction`, as it does down a slope.
    #[inline(always)]
    fn is_driven_along(&self, direction: Vec2, dt: f32) -> bool {
        /// Of gravity's gain. A slope of a few degrees gives more, and rounding less.
        const LEAST_SHARE: f32 = 0.01;
        self.has(Self::SOLVED)
            && direction.dot(self.velocity - self.travel / dt)
                > LEAST_SHARE * self.delta_velocity.length()
    }

    /// Its velocity at a time, for a bounce that sends it along `direction`.
    ///
    /// Of a solved body only the last velocity is known. That includes what gravity adds after the
    /// bounce, and a bounce keeps its energy only if that is taken out. But a body that cannot bounce
    /// off its floor in turn must not seem to be rising from it.
    #[inline(always)]
    fn bounce_velocity_at(&self, time: f32, direction: Vec2) -> Vec2 {
        if self.has(Self::SOLVED)
            && (self.restitution == 1.0 || self.delta_velocity.dot(direction) < 0.0)
        {
            return self.velocity - self.delta_velocity * (1.0 - time);
        }
        self.velocity_at(time)
    }

    /// Takes from its speed the energy of a `detour` against gravity that no impulse has caused. A
    /// body that is made to wait would otherwise gain speed without falling.
    pub(super) fn pay_for_detour(&mut self, detour: Vec2, dt: f32) {
        let velocity = self.velocity_at(1.0);
        let gained = -2.0 * self.delta_velocity.dot(detour) / dt;
        if gained > 0.0 {
            self.velocity -=
                velocity * (1.0 - max_f32(1.0 - gained / velocity.length_squared(), 0.0).sqrt());
        }
    }
}
