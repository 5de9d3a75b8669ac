//! Hard limits on how deep a dynamic body can be pressed into what it cannot move.

use glam::Vec2;

use super::contacts::{Contact, Contacts};
use super::context::StepContext;
use super::sweep::Sweep;
use crate::broad_phase::Group;
use crate::math::{max_f32, min_f32};

/// How deep the solver can press a body into a static contact under any weight, as a fraction of
/// its half width.
const MAX_STATIC_PENETRATION: f32 = 0.25;
/// The same for a whole step and a fixed body: from where it is pushed back, and what it never
/// passes.
const MAX_FIXED_PENETRATION: [f32; 2] = [0.3, 0.35];

/// A hard limit on depth in static contacts. A spring yields under enough weight, so without this a
/// body could be squeezed through a wall.
///
/// ```text
/// end_distance = distance + dot(normal, travel_a - travel_b)
/// excess       = min(distance, -allowed) - end_distance
/// if excess > 0:
///     travel_a   += normal * excess
///     velocity_a += normal * max(dot(normal, velocity_b - velocity_a), 0)
/// ```
///
/// Later passes win: moving obstacles come first, then still ones, then fixed ones. So a crushed
/// body ends up inside one that moves or, failing that, inside one that is not fixed.
pub(super) fn limit_static_penetration(step: &mut StepContext<'_>, contacts: &Contacts) {
    let priority =
        |sweep: &Sweep| u8::from(sweep.travel == Vec2::ZERO) + u8::from(sweep.has(Sweep::FIXED));
    // Most worlds need only the last pass, so the others are skipped unless there is an obstacle.
    let has_others =
        step.broad_phase.count(Group::Driven) + step.broad_phase.members(Group::Asleep).len() > 0;
    for pass in if has_others { 0 } else { 2 }..=2 {
        for entry in contacts.static_contacts.iter().filter(|entry| entry.is_solved()) {
            let Contact { a, b, separation, .. } = entry.contact;
            let obstacle = &step.sweeps[b];
            let (obstacle_travel, obstacle_velocity) = (obstacle.travel, obstacle.velocity_at(1.0));
            if priority(obstacle) != pass {
                continue;
            }
            let body = &mut step.sweeps[a];
            let mut allowed = MAX_STATIC_PENETRATION * body.half_size.min_element();
            if entry.collider.one_way {
                allowed = min_f32(allowed, 0.5 * step.tolerances.one_way_depth);
            }
            let end_distance =
                separation.distance + separation.normal.dot(body.travel - obstacle_travel);
            let excess = min_f32(separation.distance, -allowed) - end_distance;
            if excess > 0.0 {
                correct(body, separation.normal * excess, separation.normal, obstacle_velocity);
            }
        }
    }
}

/// The last word on where a body ends. Impacts come after the solver, and each may press a body a
/// little deeper. So may a push out of one wall, in a corner with another.
///
/// A body that is too deep in a fixed one is first pushed back. If that leaves it too deep in
/// another, its whole move is shortened, towards a start that was not.
pub(super) fn keep_out_of_fixed(step: &mut StepContext<'_>, contacts: &Contacts) {
    for (pass, fraction) in MAX_FIXED_PENETRATION.into_iter().enumerate() {
        let mut has_corrected = false;
        for entry in contacts.static_contacts.iter().filter(|entry| !entry.hidden) {
            let Contact { a, b, separation, .. } = entry.contact;
            let sweep = &step.sweeps[a];
            let start = if sweep.has(Sweep::REDIRECTED) {
                step.state.bodies[a].position
            } else {
                sweep.origin
            };
            let moved = sweep.position_at(1.0) - start;
            let limit = min_f32(separation.distance, -fraction * sweep.half_size.min_element());
            let closed = -separation.normal.dot(moved);
            let excess = closed - (separation.distance - limit);
            // The contact's plane goes on past the end of its collider.
            if excess <= 0.0
                || !step.sweeps[b].has(Sweep::FIXED)
                || entry.collider.separation_to(&sweep.collider_at(1.0)).distance >= limit
            {
                continue;
            }
            let correction =
                if pass == 0 { separation.normal * excess } else { moved * (-excess / closed) };
            correct(&mut step.sweeps[a], correction, separation.normal, Vec2::ZERO);
            has_corrected = true;
        }
        if !has_corrected {
            return;
        }
    }
}

/// Moves the end of a body's path, and stops its approach to an obstacle.
fn correct(body: &mut Sweep, correction: Vec2, normal: Vec2, obstacle_velocity: Vec2) {
    let velocity = body.velocity_at(1.0);
    body.travel += correction;
    body.velocity = velocity + normal * max_f32(normal.dot(obstacle_velocity - velocity), 0.0);
    body.set(Sweep::SOLVED);
}
