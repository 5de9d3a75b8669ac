//! Finding what sensors overlap, and what passes through them.

use glam::Vec2;

use super::context::StepContext;
use super::sweep::{Sweep, Sweeps};
use super::touch_log::TouchLog;
use crate::bodies::Bodies;
use crate::broad_phase::Group;
use crate::collider::Collider;
use crate::filter::Filter;
use crate::hash_grid::Wanted;

/// A straight part of a body's path.
#[derive(Clone, Copy)]
pub(super) struct PathSegment {
    pub(super) slot: u32,
    /// The body's collider at the start of the segment.
    pub(super) collider: Collider,
    pub(super) travel: Vec2,
    /// When in the step it starts and ends.
    pub(super) times: [f32; 2],
}

impl PathSegment {
    fn new(sweeps: &Sweeps, slot: u32, until: f32) -> Self {
        let sweep = &sweeps[slot];
        let start = sweeps.notes(slot).start_time;
        let travel = sweep.travel * (until - start);
        Self { slot, collider: sweep.collider_at(start), travel, times: [start, until] }
    }

    /// Records an overlap if this segment ends inside `other` or passes through it.
    fn detect(&self, other: u32, world: (&Bodies, &Sweeps), slop: f32, touch_log: &mut TouchLog) {
        let (bodies, sweeps) = world;
        let (ours, theirs) = (&sweeps[self.slot], &sweeps[other]);
        let either_has = |flag| ours.either_has(theirs, flag);
        if !(either_has(Sweep::SENSOR) && either_has(Sweep::EVENTS) && ours.matches_layers(theirs))
        {
            return;
        }
        let [start, end] = self.times;
        let travel = self.travel - theirs.travel * (end - start);
        let mut normal = None;
        let mut persists = false;
        let path = (self.collider.bounds(), travel);
        sweeps.for_each_collider(bodies, (other, start), path, |collider| {
            let before = collider.separation_to(&self.collider);
            let after = collider.separation_to(&self.collider.at(self.collider.center + travel));
            let entry = collider.cast(&self.collider, travel, slop).map(|hit| hit.separation);
            // A path that ends exactly on the edge has not entered yet. Counting it would report a
            // separate visit just before the real one.
            let entry = entry.filter(|_| after.distance < 0.0 || after.normal.dot(travel) >= 0.0);
            let overlap = (after.distance < 0.0).then_some(after);
            let overlap = overlap.or((before.distance < -slop).then_some(before));
            persists |= after.distance < 0.0 && end == 1.0;
            normal = normal.or(entry.or(overlap).map(|separation| separation.normal));
        });
        if let Some(normal) = normal {
            touch_log.record_overlap([self.slot, other], normal, persists);
        }
    }
}

impl StepContext<'_> {
    /// Records the sensor overlaps that are still missing. Characters record their own, and a
    /// segment that ended in an impact was tested at that impact.
    pub(super) fn detect_sensors(&mut self, redirected: &[u32]) {
        if !self.broad_phase.has_sensors() {
            return;
        }
        let (bodies, sweeps) = (&self.state.bodies, &*self.sweeps);
        let mut sink = |pairs: &mut [[u32; 2]]| {
            for &mut [a, b] in pairs {
                if !sweeps[a].either_has(&sweeps[b], Sweep::REDIRECTED | Sweep::CHARACTER) {
                    let segment = PathSegment::new(sweeps, a, 1.0);
                    segment.detect(b, (bodies, sweeps), self.tolerances.slop, self.touch_log);
                }
            }
            if self.touch_log.overflowed { Wanted::None } else { Wanted::All }
        };
        // A character that is not frozen tests its own path.
        let wanted = |a: Filter, b: Filter| {
            let has_others =
                |it: Filter| it.has(Filter::SENSOR | Filter::OTHER_SOLID | Filter::FROZEN);
            a.senses(b) && has_others(a) && has_others(b)
        };
        let [fixed, asleep, awake, driven] = Group::ALL.map(|group| self.broad_phase.grid(group));
        driven.pairs(self.finder, wanted, &mut sink);
        for (moving, other) in [(driven, fixed), (driven, asleep), (driven, awake), (awake, fixed)]
        {
            moving.pairs_with(other, self.finder, wanted, &mut sink);
        }
        for &slot in redirected {
            self.detect_sensors_until(slot, 1.0);
        }
    }

    /// Tests a body's path from its last change until a time.
    #[inline]
    pub(super) fn detect_sensors_until(&mut self, slot: u32, until: f32) {
        if self.broad_phase.has_sensors() {
            self.detect_sensors_along(PathSegment::new(self.sweeps, slot, until));
        }
    }

    /// Tests a segment against the sensors. Its body must not itself be a sensor.
    pub(super) fn detect_sensors_along(&mut self, segment: PathSegment) {
        let world = (&self.state.bodies, &*self.sweeps);
        if self.touch_log.overflowed {
            return;
        }
        let filter = self.state.bodies[segment.slot].filter();
        for group in [Group::Fixed, Group::Driven] {
            let area = segment.collider.bounds().swept(segment.travel);
            self.broad_phase.grid(group).query(
                area,
                |it| filter.senses(it),
                |other| {
                    segment.detect(other, world, self.tolerances.slop, self.touch_log);
                },
            );
        }
    }
}
