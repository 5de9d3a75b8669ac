//! [Classifying](super::classify) the commonest pair, two circles that do not bounce, with SIMD.
//!
//! One pair at a time, the processor waits for a square root and a division, only to find that it
//! guessed the next branch wrongly. This gives the same bits with no branch.

use fearless_simd::{f32x8, prelude::*};
use glam::vec2;

use crate::collider::{MIN_LENGTH, Separation};
use crate::step::sweep::Sweep;

/// One for each bit of a `u64`.
pub(super) const CAPACITY: usize = 64;
const LANES: usize = 8;

type Column = [f32; CAPACITY];

/// Pairs of circles, as a structure of arrays. All is as seen from the second of a pair.
pub(super) struct CirclePairs {
    /// The offset between the centres at first, and the normal once classified.
    x: Column,
    y: Column,
    /// The sum of the radii at first, and the distance once classified.
    distance: Column,
    travel_x: Column,
    travel_y: Column,
    /// The longest travel of either along an axis.
    reach: Column,
    min_radius: Column,
}

impl CirclePairs {
    pub(super) const EMPTY: Self = {
        let zero = [0.0; CAPACITY];
        Self {
            x: zero,
            y: zero,
            distance: zero,
            travel_x: zero,
            travel_y: zero,
            reach: zero,
            min_radius: zero,
        }
    };

    /// Whether this can classify two awake bodies.
    #[inline(always)]
    pub(super) fn suits(a: &Sweep, b: &Sweep) -> bool {
        a.both_have(b, Sweep::CIRCLE)
            && !a.either_has(b, Sweep::NO_BOUNCE)
            && a.restitution + b.restitution == 0.0
    }

    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, a: &Sweep, b: &Sweep) {
        [self.x[index], self.y[index]] = (a.origin - b.origin).to_array();
        [self.travel_x[index], self.travel_y[index]] = (a.travel - b.travel).to_array();
        self.distance[index] = a.half_size.x + b.half_size.x;
        self.reach[index] = a.travel.abs().max(b.travel.abs()).max_element();
        self.min_radius[index] = a.min_half_size(b);
    }

    /// Returns a bit for each pair that needs a contact, and one for each that is left to CCD. A pair
    /// with neither must be classified by itself.
    #[inline(always)]
    pub(super) fn classify<S: Simd>(&mut self, simd: S, contact_margin: f32) -> [u64; 2] {
        let (mut solve, mut ccd) = (0, 0);
        for first in (0..CAPACITY).step_by(LANES) {
            let lanes = first..first + LANES;
            let (x, y) = (load(simd, &self.x, first), load(simd, &self.y, first));
            let length = (x * x + y * y).sqrt();
            let (normal_x, normal_y) = (x / length, y / length);
            let distance = length - load(simd, &self.distance, first);
            let opening = normal_x * load(simd, &self.travel_x, first)
                + normal_y * load(simd, &self.travel_y, first);
            self.x[lanes.clone()].copy_from_slice(&*normal_x);
            self.y[lanes.clone()].copy_from_slice(&*normal_y);
            self.distance[lanes].copy_from_slice(&*distance);

            let reach = load(simd, &self.reach, first);
            let has_normal = length.simd_gt(MIN_LENGTH);
            let is_near = distance.simd_le(contact_margin);
            let stays_apart = (distance + opening).simd_gt(0.0) & !is_near;
            let may_close =
                distance.simd_lt(reach) & reach.simd_lt(load(simd, &self.min_radius, first));
            solve |= (has_normal & (is_near | (stays_apart & may_close))).to_bitmask() << first;
            ccd |= (has_normal & stays_apart & !may_close).to_bitmask() << first;
        }
        [solve, ccd]
    }

    #[inline(always)]
    pub(super) fn separation(&self, index: usize) -> Separation {
        Separation { distance: self.distance[index], normal: vec2(self.x[index], self.y[index]) }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &Column, first: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &column[first..first + LANES])
}
