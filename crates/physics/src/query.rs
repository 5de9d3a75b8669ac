//! Asking what lies along a line or in an area.

use std::ops::ControlFlow;

use glam::Vec2;

use crate::aabb::Aabb;
use crate::body::Body;
use crate::body_id::BodyId;
use crate::collider::{CastHit, Collider};
use crate::error::{Error, check_vec2, require};
use crate::filter::Filter;
use crate::limits::COORDINATE_RANGE;
use crate::math::min_f32;
use crate::shape::Shape;
use crate::world::World;

/// In pixels, how much of a cast is searched first. Each further segment doubles the length
/// covered, so a long cast that hits something near is cheap.
const FIRST_SEGMENT_LENGTH: f32 = 64.0;

/// Which bodies a query sees. By default, all but sensors.
///
/// ```
/// use evenstep_physics::{Body, QueryFilter, Shape, World, vec2};
///
/// const WALL: u32 = 1 << 3;
///
/// let mut world = World::new();
/// world.add(Body::fixed(Shape::rect(10.0, 99.0)).with_position(vec2(55.0, 0.0)).with_layers(WALL))?;
/// let hit = world.cast_ray(vec2(0.0, 0.0), vec2(400.0, 0.0), QueryFilter::new().with_mask(WALL))?;
/// assert_eq!(hit.map(|hit| hit.point), Some(vec2(50.0, 0.0)));
/// # Ok::<(), evenstep_physics::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct QueryFilter {
    mask: u32,
    sensors: bool,
    excluded: Option<BodyId>,
}

impl QueryFilter {
    /// Sees every body that is not a sensor.
    pub const fn new() -> Self {
        Self { mask: u32::MAX, sensors: false, excluded: None }
    }

    /// Sees only bodies on one of these layers.
    pub const fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Whether it sees sensors too.
    pub const fn with_sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Does not see this one body, which is usually the one that is asking.
    pub const fn without(self, body: BodyId) -> Self {
        Self { excluded: Some(body), ..self }
    }

    fn accepts(&self, filter: Filter) -> bool {
        filter.layers & self.mask != 0 && (self.sensors || filter.has(Filter::SOLID))
    }
}

impl Default for QueryFilter {
    fn default() -> Self {
        Self::new()
    }
}

/// The first thing that a ray or a moving shape hits.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The body that is hit.
    pub body: BodyId,
    /// Where the ray ends, or where the centre of the shape stops.
    pub point: Vec2,
    /// The unit vector out of the surface that is hit.
    pub normal: Vec2,
    /// The fraction of the path that comes before the hit, from 0 to 1.
    pub fraction: f32,
}

impl World {
    /// The first thing on the line from `from` to `to`. A shape or tile that the ray starts inside
    /// is not hit, and one-way platforms are hit only from above.
    ///
    /// # Errors
    /// If a point is not finite or is past the [limits](crate#limits).
    pub fn cast_ray(
        &self,
        from: Vec2,
        to: Vec2,
        filter: QueryFilter,
    ) -> Result<Option<Hit>, Error> {
        let ray = Collider::point(from);
        self.cast(ray, to, filter, |collider| {
            collider.cast(&ray, to - from, 0.0).filter(|hit| hit.separation.distance >= 0.0)
        })
    }

    /// The first thing that a circle or a box hits as its centre moves from `from` to `to`. It does
    /// not hit what it only slides along or is leaving, and hits one-way platforms only from above.
    ///
    /// # Errors
    /// If the shape is a slope, or a number is not finite or is past the [limits](crate#limits).
    pub fn cast_shape(
        &self,
        shape: Shape,
        from: Vec2,
        to: Vec2,
        filter: QueryFilter,
    ) -> Result<Option<Hit>, Error> {
        let probe = query_collider(shape, from)?;
        let slop = self.state.settings.tolerances().slop;
        self.cast(probe, to, filter, |collider| collider.cast(&probe, to - from, slop))
    }

    /// The bodies that contain a point, on their edge or inside, in the order of their ids.
    ///
    /// # Errors
    /// If the point is not finite or is past the [limits](crate#limits).
    pub fn at_point(&self, point: Vec2, filter: QueryFilter) -> Result<Vec<BodyId>, Error> {
        self.collect_overlaps(Collider::point(point), filter, |distance| distance <= 0.0)
    }

    /// The bodies that overlap a circle or a box centred on `position`, in the order of their ids.
    /// Shapes that only share an edge do not overlap.
    ///
    /// # Errors
    /// If the shape is a slope, or a number is not finite or is past the [limits](crate#limits).
    pub fn overlapping(
        &self,
        shape: Shape,
        position: Vec2,
        filter: QueryFilter,
    ) -> Result<Vec<BodyId>, Error> {
        self.collect_overlaps(query_collider(shape, position)?, filter, |distance| distance < 0.0)
    }

    /// Visits the bodies that `filter` sees and that may overlap `area`.
    pub(crate) fn for_each_near(
        &self,
        area: Aabb,
        filter: QueryFilter,
        mut visit: impl FnMut(BodyId, &Body),
    ) {
        self.broad_phase.query_while(area, &|it| filter.accepts(it), &mut |slot, _| {
            let (id, body) = self.state.bodies.entry(slot);
            if filter.accepts(body.filter()) && filter.excluded != Some(id) {
                visit(id, body);
            }
            ControlFlow::Continue(())
        });
    }

    fn collect_overlaps(
        &self,
        probe: Collider,
        filter: QueryFilter,
        is_overlap: fn(f32) -> bool,
    ) -> Result<Vec<BodyId>, Error> {
        check_vec2("position", probe.center, COORDINATE_RANGE)?;
        let area = probe.bounds().expanded(self.state.settings.tolerances().contact_margin);
        let mut found = Vec::new();
        self.for_each_near(area, filter, |id, body| {
            let mut overlaps = false;
            body.for_each_collider(area, Vec2::ZERO, |collider| {
                overlaps |= is_overlap(collider.separation_to(&probe).distance)
            });
            found.extend(overlaps.then_some(id));
        });
        found.sort_unstable();
        Ok(found)
    }

    fn cast(
        &self,
        probe: Collider,
        to: Vec2,
        filter: QueryFilter,
        cast_against: impl Fn(&Collider) -> Option<CastHit>,
    ) -> Result<Option<Hit>, Error> {
        check_vec2("the start of a cast", probe.center, COORDINATE_RANGE)?;
        check_vec2("the end of a cast", to, COORDINATE_RANGE)?;
        let tolerances = self.state.settings.tolerances();
        let travel = to - probe.center;
        let mut first = None::<Hit>;
        let mut min_key = f32::INFINITY;
        let mut start = 0.0;
        let mut end = min_f32(FIRST_SEGMENT_LENGTH * tolerances.pixel / travel.length(), 1.0);
        while start < 1.0 && min_key > start {
            let area = probe
                .at(probe.center + travel * start)
                .bounds()
                .expanded(tolerances.contact_margin);
            let segment = travel * (end - start);
            let swept = area.swept(segment);
            self.for_each_near(swept, filter, |id, body| {
                if !body.bounds().overlaps(swept) {
                    return;
                }
                body.for_each_collider(area, segment, |collider| {
                    let Some(CastHit { time, separation, sort_key }) = cast_against(&collider)
                    else {
                        return;
                    };
                    let is_first = first.is_none_or(|hit| (sort_key, id) < (min_key, hit.body));
                    if is_first && collider.blocks(separation, tolerances.one_way_depth) {
                        min_key = sort_key;
                        let point = probe.center + travel * time;
                        first = Some(Hit {
                            body: id,
                            point,
                            normal: separation.normal,
                            fraction: time,
                        });
                    }
                });
            });
            start = end;
            end = min_f32(2.0 * end, 1.0);
        }
        Ok(first)
    }
}

fn query_collider(shape: Shape, center: Vec2) -> Result<Collider, Error> {
    shape.validate()?;
    require(!shape.is_slope(), "a query's shape must be a circle or a box")?;
    Ok(Collider::new(shape, center))
}
