//! Asking what lies along a line or in an area.

use glam::Vec2;

use crate::body::Body;
use crate::body_id::BodyId;
use crate::error::{Error, check_both, require};
use crate::limits::COORDINATE;
use crate::math::lesser;
use crate::piece::{Meeting, Piece};
use crate::shape::Shape;
use crate::world::World;

/// In pixels, how much of a cast is searched first. Each further stretch doubles what is covered,
/// so a long cast that hits something near is cheap.
const FIRST_STRETCH: f32 = 64.0;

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

    fn sees(&self, id: BodyId, body: &Body) -> bool {
        body.layers & self.mask != 0 && (self.sensors || !body.sensor) && self.excluded != Some(id)
    }
}

impl Default for QueryFilter {
    fn default() -> Self {
        Self::new()
    }
}

/// The first thing that a ray or a moving shape meets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The body that is met.
    pub body: BodyId,
    /// Where the ray ends, or where the centre of the shape stops.
    pub point: Vec2,
    /// The unit vector out of the surface that is met.
    pub normal: Vec2,
    /// How much of the way lies before it, from 0 to 1.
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
        let ray = Piece::point(from);
        self.cast(ray, to, filter, |piece| {
            piece.cast(&ray, to - from, 0.0).filter(|meeting| meeting.gap.distance >= 0.0)
        })
    }

    /// The first thing that a circle or a box meets as its centre moves from `from` to `to`. It
    /// does not meet what it only slides along or is leaving, and meets one-way platforms only
    /// from above.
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
        let (probe, graze) = (probe(shape, from)?, self.state.settings.tolerances().graze);
        self.cast(probe, to, filter, |piece| piece.cast(&probe, to - from, graze))
    }

    /// The bodies that hold a point, on their edge or inside, in the order of their ids.
    ///
    /// # Errors
    /// If the point is not finite or is past the [limits](crate#limits).
    pub fn at_point(&self, point: Vec2, filter: QueryFilter) -> Result<Vec<BodyId>, Error> {
        self.gather(Piece::point(point), filter, |distance| distance <= 0.0)
    }

    /// The bodies that overlap a circle or a box centred on `position`, in the order of their ids.
    /// To share an edge is not to overlap.
    ///
    /// # Errors
    /// If the shape is a slope, or a number is not finite or is past the [limits](crate#limits).
    pub fn overlapping(
        &self,
        shape: Shape,
        position: Vec2,
        filter: QueryFilter,
    ) -> Result<Vec<BodyId>, Error> {
        self.gather(probe(shape, position)?, filter, |distance| distance < 0.0)
    }

    fn gather(
        &self,
        probe: Piece,
        filter: QueryFilter,
        counts: fn(f32) -> bool,
    ) -> Result<Vec<BodyId>, Error> {
        check_both("position", probe.center, COORDINATE)?;
        let area = probe.bounds().grown(self.state.settings.tolerances().near);
        let mut found = Vec::new();
        self.space.query(area, &mut |slot| {
            let (id, body) = (self.state.bodies.id(slot), &self.state.bodies[slot]);
            let mut overlaps = false;
            if filter.sees(id, body) {
                body.pieces(area, Vec2::ZERO, |it| overlaps |= counts(it.gap_to(&probe).distance));
            }
            found.extend(overlaps.then_some(id));
        });
        found.sort_unstable();
        Ok(found)
    }

    fn cast(
        &self,
        probe: Piece,
        to: Vec2,
        filter: QueryFilter,
        meet: impl Fn(&Piece) -> Option<Meeting>,
    ) -> Result<Option<Hit>, Error> {
        check_both("the start of a cast", probe.center, COORDINATE)?;
        check_both("the end of a cast", to, COORDINATE)?;
        let tolerances = self.state.settings.tolerances();
        let travel = to - probe.center;
        let (mut first, mut least) = (None::<Hit>, f32::INFINITY);
        let mut start = 0.0;
        let mut end = lesser(FIRST_STRETCH * tolerances.pixel / travel.length(), 1.0);
        while start < 1.0 && least > start {
            let area = probe.at(probe.center + travel * start).bounds().grown(tolerances.near);
            let stretch = travel * (end - start);
            let whole = area.swept(stretch);
            self.space.query(whole, &mut |slot| {
                let (id, body) = (self.state.bodies.id(slot), &self.state.bodies[slot]);
                if !filter.sees(id, body) || !body.bounds().overlaps(whole) {
                    return;
                }
                body.pieces(area, stretch, |piece| {
                    let Some(Meeting { time, gap, rank }) = meet(&piece) else { return };
                    let is_first = first.is_none_or(|hit| (rank, id) < (least, hit.body));
                    if is_first && piece.blocks(gap, tolerances.one_way) {
                        least = rank;
                        let point = probe.center + travel * time;
                        first = Some(Hit { body: id, point, normal: gap.normal, fraction: time });
                    }
                });
            });
            (start, end) = (end, lesser(2.0 * end, 1.0));
        }
        Ok(first)
    }
}

fn probe(shape: Shape, center: Vec2) -> Result<Piece, Error> {
    shape.validate()?;
    require(!shape.is_slope(), "a query's shape must be a circle or a box")?;
    Ok(Piece::new(shape, center))
}
