//! Eight contacts, solved at once with SIMD.
//!
//! Each method gives its formula for one contact, in these terms:
//!
//! ```text
//!   +-------+
//!   |   a   |      n
//!   +-------+      ^        n  the normal, from b to a
//!       | d        |        t  the tangent, (-n.y, n.x)
//! +-----------+    +--> t   d  the distance; negative in an overlap
//! |     b     |
//! +-----------+
//!
//! v, w     a body's velocity and inverse mass
//! m        the effective mass, 1 / (w_a + w_b)
//! jn, jt   the normal and tangent impulses, accumulated over a substep
//! vn, vt   the relative velocity along n and along t
//! h        the length of a substep
//! ```
//!
//! Only operations that IEEE 754 rounds exactly are used, and never a fused multiply-add or a
//! native minimum, so each lane gives the same bits at every SIMD level.

use fearless_simd::{f32x4, f32x8, prelude::*};
use glam::{Vec2, vec2};

use super::transpose::transpose;
use crate::step::contacts::Contact;

pub(super) const LANES: usize = 8;

/// Far above critical damping, so that a spring separates bodies without making them bounce.
const DAMPING_RATIO: f32 = 10.0;

/// A body's velocity and its travel so far in the step, as one SIMD vector: `[velocity.x,
/// velocity.y, travel.x, travel.y]`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(super) struct SolverBody([f32; 4]);

impl SolverBody {
    #[inline(always)]
    pub(super) fn new(velocity: Vec2) -> Self {
        Self([velocity.x, velocity.y, 0.0, 0.0])
    }

    pub(super) fn with_travel(self, travel: Vec2) -> Self {
        Self([self.0[0], self.0[1], travel.x, travel.y])
    }

    #[inline(always)]
    pub(super) fn velocity(&self) -> Vec2 {
        vec2(self.0[0], self.0[1])
    }

    #[inline(always)]
    pub(super) fn travel(&self) -> Vec2 {
        vec2(self.0[2], self.0[3])
    }

    /// `velocity += delta_velocity`, as one add of all four numbers.
    #[inline(always)]
    pub(super) fn integrate_velocity<S: Simd>(&mut self, simd: S, delta_velocity: &Self) {
        self.0 = *(f32x4::load_array_ref(simd, &self.0)
            + f32x4::load_array_ref(simd, &delta_velocity.0));
    }

    /// `travel += velocity * seconds`.
    #[inline(always)]
    pub(super) fn integrate_position<S: Simd>(&mut self, simd: S, seconds: f32) {
        let velocity = f32x4::load_array(simd, [0.0, 0.0, self.0[0], self.0[1]]);
        self.0 = *(f32x4::load_array_ref(simd, &self.0) + velocity * seconds);
    }
}

/// The coefficients of a soft constraint: a damped spring, integrated by implicit Euler. For an
/// angular frequency `omega` and the damping ratio `zeta`:
///
/// ```text
/// bias_rate     = omega / (2 * zeta + omega * h)
/// impulse_scale = 1 / (1 + omega * h * (2 * zeta + omega * h))
/// ```
#[derive(Clone, Copy, Debug)]
pub(super) struct Softness {
    /// The separating speed that it aims for, per unit of overlap.
    bias_rate: f32,
    /// The fraction of a rigid contact's impulse that the spring gives up in each substep.
    impulse_scale: f32,
}

impl Softness {
    pub(super) fn new(omega: f32, substep: f32) -> Self {
        let omega_h = omega * substep;
        let denominator = 2.0 * DAMPING_RATIO + omega_h;
        Self {
            bias_rate: omega / denominator,
            impulse_scale: (1.0 + omega_h * denominator).recip(),
        }
    }
}

type FloatLanes = [f32; LANES];

/// Eight contacts, as a structure of arrays. An unused lane has zero effective mass, and joins the
/// dummy body to itself.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct ContactBatch {
    a: [u32; LANES],
    b: [u32; LANES],
    normal_x: FloatLanes,
    normal_y: FloatLanes,
    distance: FloatLanes,
    inverse_mass_a: FloatLanes,
    inverse_mass_b: FloatLanes,
    /// The impulse that changes the pair's relative velocity by one unit.
    effective_mass: FloatLanes,
    friction: FloatLanes,
    /// This and `tangent_impulse` are the totals of the latest substep.
    normal_impulse: FloatLanes,
    tangent_impulse: FloatLanes,
}

/// The two bodies of each contact in a batch, as [`gather`] returns them.
struct GatheredBodies<S: Simd> {
    a: [f32x8<S>; 4],
    b: [f32x8<S>; 4],
}

impl ContactBatch {
    #[inline(always)]
    pub(super) fn set(
        &mut self,
        lane: usize,
        contact: &Contact,
        bodies: [u32; 2],
        inverse_masses: [f32; 2],
        substep: f32,
    ) {
        [self.a[lane], self.b[lane]] = bodies;
        [self.inverse_mass_a[lane], self.inverse_mass_b[lane]] = inverse_masses;
        [self.normal_x[lane], self.normal_y[lane]] = contact.separation.normal.to_array();
        [self.normal_impulse[lane], self.tangent_impulse[lane]] =
            (contact.force * substep).to_array();
        self.distance[lane] = contact.separation.distance;
        self.effective_mass[lane] = (inverse_masses[0] + inverse_masses[1]).recip();
        self.friction[lane] = contact.friction;
    }

    #[inline(always)]
    pub(super) fn impulse(&self, lane: usize) -> Vec2 {
        vec2(self.normal_impulse[lane], self.tangent_impulse[lane])
    }

    /// Applies the impulses that the last substep ended with: `apply(n * jn + t * jt)`.
    #[inline(always)]
    pub(super) fn warm_start<S: Simd>(&self, simd: S, bodies: &mut [SolverBody]) {
        let gathered = self.gather_bodies(simd, bodies);
        let impulse = self.world_impulse(
            simd,
            load(simd, &self.normal_impulse),
            load(simd, &self.tangent_impulse),
        );
        self.apply_impulse(simd, bodies, gathered, impulse);
    }

    /// Lets a gap close but not turn into an overlap, and pushes an overlap apart with a spring.
    ///
    /// ```text
    /// if d > 0:  bias = d / h                                  scale = 1
    /// else:      bias = max(d * bias_rate, -max_push_speed)    scale = 1 - impulse_scale
    ///
    /// new_jn = max((jn - m * (vn + bias)) * scale, 0)
    /// apply(n * (new_jn - jn))
    /// ```
    #[inline(always)]
    pub(super) fn solve_with_bias<S: Simd>(
        &mut self,
        simd: S,
        bodies: &mut [SolverBody],
        [softness, static_softness]: [Softness; 2],
        inverse_substep: f32,
        max_push_speed: f32,
    ) {
        let splat = |value| f32x8::splat(simd, value);
        let gathered = self.gather_bodies(simd, bodies);
        let [normal_velocity, _, distance] = self.relative_motion(simd, &gathered);
        let is_static = load(simd, &self.inverse_mass_b).simd_eq(0.0);
        let bias_rate =
            is_static.select(splat(static_softness.bias_rate), splat(softness.bias_rate));
        let impulse_scale =
            is_static.select(splat(static_softness.impulse_scale), splat(softness.impulse_scale));

        let is_speculative = distance.simd_gt(0.0);
        let velocity_bias = max_lanes(distance * bias_rate, splat(-max_push_speed));
        let velocity_bias = is_speculative.select(distance * inverse_substep, velocity_bias);
        let mass_scale = is_speculative.select(splat(1.0), splat(1.0) - impulse_scale);
        let old_normal = load(simd, &self.normal_impulse);
        let rigid =
            old_normal - load(simd, &self.effective_mass) * (normal_velocity + velocity_bias);
        let normal_impulse = max_lanes(rigid * mass_scale, splat(0.0));
        self.normal_impulse = *normal_impulse;

        let change = normal_impulse - old_normal;
        let impulse = [change * load(simd, &self.normal_x), change * load(simd, &self.normal_y)];
        self.apply_impulse(simd, bodies, gathered, impulse);
    }

    /// Solves again, rigidly and with no push, which removes the speed that the spring added. Also
    /// applies Coulomb friction.
    ///
    /// ```text
    /// bias   = max(d, 0) / h
    /// new_jn = max(jn - m * (vn + bias), 0)
    /// new_jt = clamp(jt - m * vt, -friction * new_jn, friction * new_jn)
    /// apply(n * (new_jn - jn) + t * (new_jt - jt))
    /// ```
    #[inline(always)]
    pub(super) fn relax<S: Simd>(
        &mut self,
        simd: S,
        bodies: &mut [SolverBody],
        inverse_substep: f32,
    ) {
        let zero = f32x8::splat(simd, 0.0);
        let effective_mass = load(simd, &self.effective_mass);
        let gathered = self.gather_bodies(simd, bodies);
        let [normal_velocity, tangent_velocity, distance] = self.relative_motion(simd, &gathered);
        let old_normal = load(simd, &self.normal_impulse);
        let old_tangent = load(simd, &self.tangent_impulse);

        let velocity_bias = max_lanes(distance, zero) * inverse_substep;
        let normal_impulse =
            max_lanes(old_normal - effective_mass * (normal_velocity + velocity_bias), zero);
        let max_friction = normal_impulse * load(simd, &self.friction);
        let unclamped = old_tangent - effective_mass * tangent_velocity;
        let tangent_impulse = max_lanes(min_lanes(unclamped, max_friction), -max_friction);
        self.normal_impulse = *normal_impulse;
        self.tangent_impulse = *tangent_impulse;
        let impulse =
            self.world_impulse(simd, normal_impulse - old_normal, tangent_impulse - old_tangent);
        self.apply_impulse(simd, bodies, gathered, impulse);
    }

    /// The normal velocity, the tangent velocity and the current distance:
    ///
    /// ```text
    /// vn = dot(v_a - v_b, n)
    /// vt = dot(v_a - v_b, t)
    /// d  = the distance at the start of the step + dot(travel_a - travel_b, n)
    /// ```
    #[inline(always)]
    fn relative_motion<S: Simd>(
        &self,
        simd: S,
        GatheredBodies { a, b }: &GatheredBodies<S>,
    ) -> [f32x8<S>; 3] {
        let (x, y) = (load(simd, &self.normal_x), load(simd, &self.normal_y));
        let [velocity_x, velocity_y, travel_x, travel_y] =
            transpose([a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]]);
        [
            velocity_x * x + velocity_y * y,
            velocity_y * x - velocity_x * y,
            load(simd, &self.distance) + (travel_x * x + travel_y * y),
        ]
    }

    /// `n * normal + t * tangent`, as x and y.
    #[inline(always)]
    fn world_impulse<S: Simd>(
        &self,
        simd: S,
        normal: f32x8<S>,
        tangent: f32x8<S>,
    ) -> [f32x8<S>; 2] {
        let (x, y) = (load(simd, &self.normal_x), load(simd, &self.normal_y));
        [normal * x - tangent * y, normal * y + tangent * x]
    }

    #[inline(always)]
    fn gather_bodies<S: Simd>(&self, simd: S, bodies: &[SolverBody]) -> GatheredBodies<S> {
        GatheredBodies { a: gather(simd, bodies, &self.a), b: gather(simd, bodies, &self.b) }
    }

    /// `apply(impulse)` in the formulas above:
    ///
    /// ```text
    /// v_a += impulse * w_a
    /// v_b -= impulse * w_b
    /// ```
    #[inline(always)]
    fn apply_impulse<S: Simd>(
        &self,
        simd: S,
        bodies: &mut [SolverBody],
        gathered: GatheredBodies<S>,
        [x, y]: [f32x8<S>; 2],
    ) {
        let (for_a, for_b) = (load(simd, &self.inverse_mass_a), -load(simd, &self.inverse_mass_b));
        scatter(simd, bodies, &self.a, gathered.a, [x * for_a, y * for_a]);
        scatter(simd, bodies, &self.b, gathered.b, [x * for_b, y * for_b]);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &FloatLanes) -> f32x8<S> {
    f32x8::load_array_ref(simd, lanes)
}

#[inline(always)]
fn max_lanes<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    a.simd_gt(b).select(a, b)
}

#[inline(always)]
fn min_lanes<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    a.simd_lt(b).select(a, b)
}

/// Reads eight bodies into four vectors. Vector `i` has the body of lane `i` in its low half, and
/// that of lane `i + 4` in its high half.
#[inline(always)]
fn gather<S: Simd>(simd: S, bodies: &[SolverBody], indices: &[u32; LANES]) -> [f32x8<S>; 4] {
    let mut rows = [f32x8::splat(simd, 0.0); 4];
    for (lane, row) in rows.iter_mut().enumerate() {
        let low = f32x4::load_array_ref(simd, &bodies[indices[lane] as usize].0);
        let high = f32x4::load_array_ref(simd, &bodies[indices[lane + 4] as usize].0);
        *row = low.combine(high);
    }
    rows
}

/// Adds a change of velocity to gathered bodies, and writes them back.
#[inline(always)]
fn scatter<S: Simd>(
    simd: S,
    bodies: &mut [SolverBody],
    indices: &[u32; LANES],
    rows: [f32x8<S>; 4],
    [x, y]: [f32x8<S>; 2],
) {
    let zero = f32x8::splat(simd, 0.0);
    let changes = transpose([x, y, zero, zero]);
    for lane in 0..4 {
        let (low, high) = (rows[lane] + changes[lane]).split();
        bodies[indices[lane] as usize].0 = *low;
        bodies[indices[lane + 4] as usize].0 = *high;
    }
}
