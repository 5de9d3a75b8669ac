//! Eight contacts, solved side by side.
//!
//! Only operations that IEEE 754 rounds exactly are used, and never a fused multiply-add or a
//! native minimum, so each lane gives the same bits at every SIMD level.

use fearless_simd::{f32x4, f32x8, prelude::*};
use glam::{Vec2, vec2};

use crate::step::contacts::Contact;

pub(super) const LANES: usize = 8;

/// Far above critical damping, so that a spring parts bodies without making them bounce.
const DAMPING_RATIO: f32 = 10.0;

/// A body as the solver moves it: its velocity, then its travel so far.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(super) struct Mobile([f32; 4]);

impl Mobile {
    #[inline(always)]
    pub(super) fn new(velocity: Vec2) -> Self {
        Self([velocity.x, velocity.y, 0.0, 0.0])
    }

    #[inline(always)]
    pub(super) fn velocity(&self) -> Vec2 {
        vec2(self.0[0], self.0[1])
    }

    #[inline(always)]
    pub(super) fn travel(&self) -> Vec2 {
        vec2(self.0[2], self.0[3])
    }

    #[inline(always)]
    pub(super) fn accelerate(&mut self, gain: &Self) {
        self.0 = std::array::from_fn(|index| self.0[index] + gain.0[index]);
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, seconds: f32) {
        self.accelerate(&Self([0.0, 0.0, self.0[0] * seconds, self.0[1] * seconds]));
    }
}

/// A damped spring, as the factors that an implicit step of it comes to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spring {
    /// The parting speed that it aims at, for each unit of overlap.
    rate: f32,
    /// The share of its impulse that it gives up in each substep. The rest acts as if rigid.
    give: f32,
}

impl Spring {
    pub(super) fn new(radians_per_second: f32, substep: f32) -> Self {
        let turn = radians_per_second * substep;
        let drag = 2.0 * DAMPING_RATIO + turn;
        Self { rate: radians_per_second / drag, give: (1.0 + turn * drag).recip() }
    }
}

type Lanes = [f32; LANES];

/// A lane that is not in use has no mass, and joins the first mobile to itself.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Batch {
    a: [u32; LANES],
    b: [u32; LANES],
    normal_x: Lanes,
    normal_y: Lanes,
    distance: Lanes,
    inverse_mass_a: Lanes,
    inverse_mass_b: Lanes,
    /// The mass that the pair has along the normal.
    mass: Lanes,
    friction: Lanes,
    /// The impulses of the latest substep, along the normal and across it.
    pressing: Lanes,
    rubbing: Lanes,
}

/// The mobiles at both ends of a batch's contacts, as they were read.
struct Ends<S: Simd> {
    a: [f32x8<S>; 4],
    b: [f32x8<S>; 4],
}

impl Batch {
    #[inline(always)]
    pub(super) fn set(
        &mut self,
        lane: usize,
        contact: &Contact,
        mobiles: [u32; 2],
        inverse_masses: [f32; 2],
        substep: f32,
    ) {
        [self.a[lane], self.b[lane]] = mobiles;
        [self.inverse_mass_a[lane], self.inverse_mass_b[lane]] = inverse_masses;
        [self.normal_x[lane], self.normal_y[lane]] = contact.gap.normal.to_array();
        [self.pressing[lane], self.rubbing[lane]] = (contact.load * substep).to_array();
        self.distance[lane] = contact.gap.distance;
        self.friction[lane] = contact.friction;
    }

    #[inline(always)]
    pub(super) fn impulse(&self, lane: usize) -> Vec2 {
        vec2(self.pressing[lane], self.rubbing[lane])
    }

    #[inline(always)]
    pub(super) fn prepare<S: Simd>(&mut self, simd: S) {
        let sum = load(simd, &self.inverse_mass_a) + load(simd, &self.inverse_mass_b);
        self.mass = *sum.simd_gt(0.0).select(f32x8::splat(simd, 1.0) / sum, sum);
    }

    /// Applies the impulses that the last substep ended with.
    #[inline(always)]
    pub(super) fn warm_start<S: Simd>(&self, simd: S, mobiles: &mut [Mobile]) {
        let ends = self.read(simd, mobiles);
        let impulse = self.along_axes(simd, load(simd, &self.pressing), load(simd, &self.rubbing));
        self.write(simd, mobiles, ends, impulse);
    }

    /// Lets a gap close and no more, and pushes an overlap apart.
    #[inline(always)]
    pub(super) fn push<S: Simd>(
        &mut self,
        simd: S,
        mobiles: &mut [Mobile],
        [spring, support_spring]: [Spring; 2],
        substep_rate: f32,
        push_speed: f32,
    ) {
        let splat = |value| f32x8::splat(simd, value);
        let ends = self.read(simd, mobiles);
        let [parting, _, distance] = self.measure(simd, &ends);
        let is_support = load(simd, &self.inverse_mass_b).simd_eq(0.0);
        let rate = is_support.select(splat(support_spring.rate), splat(spring.rate));
        let give = is_support.select(splat(support_spring.give), splat(spring.give));

        let is_apart = distance.simd_gt(0.0);
        let leeway = greater(distance * rate, splat(-push_speed));
        let leeway = is_apart.select(distance * substep_rate, leeway);
        let firmness = is_apart.select(splat(1.0), splat(1.0) - give);
        let before = load(simd, &self.pressing);
        let rigid = before - load(simd, &self.mass) * (parting + leeway);
        let pressing = greater(rigid * firmness, splat(0.0));
        self.pressing = *pressing;

        let change = pressing - before;
        let impulse = [change * load(simd, &self.normal_x), change * load(simd, &self.normal_y)];
        self.write(simd, mobiles, ends, impulse);
    }

    /// Takes back the speed that pushing added, and applies friction.
    #[inline(always)]
    pub(super) fn relax<S: Simd>(&mut self, simd: S, mobiles: &mut [Mobile], substep_rate: f32) {
        let (zero, mass) = (f32x8::splat(simd, 0.0), load(simd, &self.mass));
        let ends = self.read(simd, mobiles);
        let [parting, sliding, distance] = self.measure(simd, &ends);
        let (pressed, rubbed) = (load(simd, &self.pressing), load(simd, &self.rubbing));

        let leeway = greater(distance, zero) * substep_rate;
        let pressing = greater(pressed - mass * (parting + leeway), zero);
        let grip = pressing * load(simd, &self.friction);
        let rubbing = greater(lesser(rubbed - mass * sliding, grip), -grip);
        (self.pressing, self.rubbing) = (*pressing, *rubbing);
        self.write(
            simd,
            mobiles,
            ends,
            self.along_axes(simd, pressing - pressed, rubbing - rubbed),
        );
    }

    /// The speeds along and across the normal, and the distance by now.
    #[inline(always)]
    fn measure<S: Simd>(&self, simd: S, Ends { a, b }: &Ends<S>) -> [f32x8<S>; 3] {
        let (x, y) = (load(simd, &self.normal_x), load(simd, &self.normal_y));
        let [velocity_x, velocity_y, travel_x, travel_y] =
            transpose(simd, [a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]]);
        [
            velocity_x * x + velocity_y * y,
            velocity_y * x - velocity_x * y,
            load(simd, &self.distance) + (travel_x * x + travel_y * y),
        ]
    }

    #[inline(always)]
    fn along_axes<S: Simd>(&self, simd: S, along: f32x8<S>, across: f32x8<S>) -> [f32x8<S>; 2] {
        let (x, y) = (load(simd, &self.normal_x), load(simd, &self.normal_y));
        [along * x - across * y, along * y + across * x]
    }

    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, mobiles: &[Mobile]) -> Ends<S> {
        Ends { a: gather(simd, mobiles, &self.a), b: gather(simd, mobiles, &self.b) }
    }

    /// Gives the impulse to each `a`, and its opposite to each `b`.
    #[inline(always)]
    fn write<S: Simd>(
        &self,
        simd: S,
        mobiles: &mut [Mobile],
        ends: Ends<S>,
        [x, y]: [f32x8<S>; 2],
    ) {
        let (for_a, for_b) = (load(simd, &self.inverse_mass_a), -load(simd, &self.inverse_mass_b));
        scatter(simd, mobiles, &self.a, ends.a, [x * for_a, y * for_a]);
        scatter(simd, mobiles, &self.b, ends.b, [x * for_b, y * for_b]);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x8<S> {
    f32x8::load_array_ref(simd, lanes)
}

#[inline(always)]
fn greater<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    a.simd_gt(b).select(a, b)
}

#[inline(always)]
fn lesser<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    a.simd_lt(b).select(a, b)
}

/// Reads eight mobiles into four vectors, each with that of a lane and that of the lane four on.
#[inline(always)]
fn gather<S: Simd>(simd: S, mobiles: &[Mobile], indices: &[u32; LANES]) -> [f32x8<S>; 4] {
    let mut rows = [f32x8::splat(simd, 0.0); 4];
    for (lane, row) in rows.iter_mut().enumerate() {
        let low = f32x4::load_array_ref(simd, &mobiles[indices[lane] as usize].0);
        let high = f32x4::load_array_ref(simd, &mobiles[indices[lane + 4] as usize].0);
        *row = low.combine(high);
    }
    rows
}

/// Writes back mobiles that were gathered, with a change of velocity.
#[inline(always)]
fn scatter<S: Simd>(
    simd: S,
    mobiles: &mut [Mobile],
    indices: &[u32; LANES],
    rows: [f32x8<S>; 4],
    [x, y]: [f32x8<S>; 2],
) {
    let zero = f32x8::splat(simd, 0.0);
    let changes = transpose(simd, [x, y, zero, zero]);
    for lane in 0..4 {
        let (low, high) = (rows[lane] + changes[lane]).split();
        mobiles[indices[lane] as usize].0 = *low;
        mobiles[indices[lane + 4] as usize].0 = *high;
    }
}

/// Transposes each half of four vectors as a 4 by 4 matrix, between mobiles and columns.
#[inline(always)]
fn transpose<S: Simd>(simd: S, [a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    let ([ac_low, ac_high], [bd_low, bd_high]) = (zip_halves(simd, a, c), zip_halves(simd, b, d));
    let [first, second] = zip_halves(simd, ac_low, bd_low);
    let [third, fourth] = zip_halves(simd, ac_high, bd_high);
    [first, second, third, fourth]
}

#[inline(always)]
fn zip_halves<S: Simd>(simd: S, a: f32x8<S>, b: f32x8<S>) -> [f32x8<S>; 2] {
    [
        f32x8::load_array(simd, [a[0], b[0], a[1], b[1], a[4], b[4], a[5], b[5]]),
        f32x8::load_array(simd, [a[2], b[2], a[3], b[3], a[6], b[6], a[7], b[7]]),
    ]
}
