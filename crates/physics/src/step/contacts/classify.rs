//! Deciding whether the solver or CCD keeps a pair of colliders apart.

use glam::Vec2;

use crate::bodies::Bodies;
use crate::collider::{Collider, Separation};
use crate::math::max_f32;
use crate::settings::Tolerances;
use crate::step::sweep::Sweep;

/// How a pair of colliders is kept apart.
pub(super) enum PairAction {
    /// By the solver, with a contact on this plane.
    Solve(Separation),
    /// By CCD, as a bounce off this plane.
    Bounce(Separation),
    /// By CCD, if they hit at all.
    Ccd,
}

/// What is needed to classify any pair.
pub(super) struct PairClassifier<'a> {
    pub(super) bodies: &'a Bodies,
    pub(super) tolerances: Tolerances,
}

impl PairClassifier<'_> {
    #[inline(always)]
    pub(super) fn cached_force(&self, slot: u32, sweep: &Sweep, key: u32) -> Vec2 {
        if sweep.has(Sweep::WARM_START) {
            self.bodies.contact_cache(slot).get(key)
        } else {
            Vec2::ZERO
        }
    }

    /// `cached_force` gives the pair's force in the last step, for a contact normal.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn classify(
        &self,
        (a, b): (&Sweep, &Sweep),
        [moving, obstacle]: [Collider; 2],
        cached_force: impl FnOnce(Vec2) -> Vec2,
    ) -> PairAction {
        let Tolerances { contact_margin, slop, min_bounce_speed, .. } = self.tolerances;
        let separation = obstacle.separation_to(&moving);
        let travel = a.travel - b.travel;
        let end_distance = separation.distance + separation.normal.dot(travel);
        let is_corner_to_corner = obstacle.is_corner_to_corner(&moving, slop);
        let is_near = separation.distance <= contact_margin && !is_corner_to_corner;

        if max_f32(a.restitution, b.restitution) > 0.0 && !a.either_has(b, Sweep::NO_BOUNCE) {
            if !is_near {
                return PairAction::Ccd;
            }
            let normal_velocity = separation.normal.dot(a.velocity_at(0.0) - b.velocity_at(0.0));
            let threshold = if normal_velocity < 0.0 {
                a.bounce_threshold(b, separation.normal, min_bounce_speed)
            } else {
                // A slope can press them together too. A contact catches them if they come back
                // within the step, and otherwise does nothing.
                a.max_bounce_threshold(b, min_bounce_speed)
            };
            if normal_velocity.abs() > threshold {
                let stays_deep = normal_velocity > 0.0 && end_distance < -contact_margin;
                if !stays_deep && cached_force(separation.normal).x == 0.0 {
                    return PairAction::Bounce(separation);
                }
            }
        }
        // Impacts, two bodies at a time, could not resolve a jam in the last step. The solver can.
        let is_jammed = a.either_has(b, Sweep::NO_BOUNCE) && !is_corner_to_corner;
        if is_near || is_jammed {
            return PairAction::Solve(separation);
        }
        if end_distance > 0.0 || is_corner_to_corner && end_distance > -slop {
            // On their present paths they stay apart. But a third body may stop one of them, and a
            // speculative contact that is never reached does no harm.
            let reach = a.travel.abs().max(b.travel.abs()).max_element();
            let may_close =
                separation.distance < reach && b.inverse_mass > 0.0 && !is_corner_to_corner;
            let is_slow = reach < a.min_half_size(b);
            return if may_close && is_slow {
                PairAction::Solve(separation)
            } else {
                PairAction::Ccd
            };
        }
        let is_slow = travel.abs().max_element() <= 2.0 * a.min_half_size(b);
        // A fast landing of a stack, or on one, must pass through all of it. Only the solver sees that.
        let is_landing = || {
            let is_stack = a.either_has(b, Sweep::WARM_START);
            let gravity = a.delta_velocity;
            is_stack
                && separation.normal.dot(gravity).abs() > separation.normal.perp_dot(gravity).abs()
        };
        let hit = if is_slow || is_landing() { obstacle.cast(&moving, travel, slop) } else { None };
        hit.map_or(PairAction::Ccd, |hit| PairAction::Solve(hit.separation))
    }
}
