//! Changing a character's size, as when it crouches or stands up.

use glam::Vec2;

use crate::body::{Body, BodyKind};
use crate::body_id::BodyId;
use crate::collider::{Collider, Separation};
use crate::error::{Error, require};
use crate::math::UP;
use crate::query::QueryFilter;
use crate::shape::Shape;
use crate::world::World;

/// Enough to get out of a wall on one side and a slope below.
const MAX_NUDGES: usize = 4;
/// A shape gets out of a slope upwards if that rises by less than this for each unit across, and
/// out of a steeper one sideways.
const MAX_RISE: f32 = 2.0;

impl World {
    /// Gives a character another shape, and keeps its feet where they are. Returns false, and
    /// changes nothing, if there is no room, as under a low ceiling.
    ///
    /// A shape that grows makes way for a wall beside it or a slope under it. Another character is in
    /// the way as a wall is. Dynamic bodies and one-way platforms are not.
    ///
    /// ```
    /// # use evenstep_physics::{Body, Shape, World, vec2};
    /// let (standing, crouching) = (Shape::rect(12.0, 24.0), Shape::rect(12.0, 12.0));
    /// let mut world = World::new();
    /// let hero = world.add(Body::character(standing))?;
    /// assert!(world.resize(hero, crouching)?);
    /// assert_eq!(world.body(hero).unwrap().position(), vec2(0.0, 6.0));
    ///
    /// world.add(Body::fixed(Shape::rect(99.0, 8.0)).with_position(vec2(0.0, -8.0)))?;
    /// assert!(!world.resize(hero, standing)?);
    /// # Ok::<(), evenstep_physics::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the body is gone or is not a character, or [`add`](Self::add) would refuse the shape.
    pub fn resize(&mut self, id: BodyId, shape: Shape) -> Result<bool, Error> {
        let body = self.try_body(id)?;
        require(body.kind == BodyKind::Character, "only a character can be resized")?;
        if shape == body.shape {
            return Ok(true);
        }
        body.clone().with_shape(shape).validate()?;
        let Some(center) = self.room_for(id, body, shape) else { return Ok(false) };
        self.edit(id, |body| {
            let previous = body.previous + (center - body.position);
            Body { shape, position: center, previous, ..body }
        })?;
        Ok(true)
    }

    /// Where the character's centre can be with another shape.
    fn room_for(&self, id: BodyId, body: &Body, shape: Shape) -> Option<Vec2> {
        let growth = (shape.size() - body.shape.size()) * 0.5;
        let resized = Collider::new(shape, body.position);
        // On a slope, its feet are wherever it touches that.
        let ground = body.ground().map_or(UP, |ground| ground.normal);
        let lift =
            (resized.extent_along(ground) - body.collider().extent_along(ground)) / ground.dot(UP);
        let ideal = body.position + UP * lift;
        // The new shape must go on covering the old, or it could come out behind a thin wall.
        let slack = growth.x.max(0.0) + self.state.settings.tolerances().touch_distance;
        let max_rise = MAX_RISE * (slack + growth.y.abs());
        let mut center = ideal;
        for _ in 0..=MAX_NUDGES {
            let Some(Separation { distance, normal }) =
                self.deepest_new_overlap(id, body, resized.at(center))
            else {
                return Some(center);
            };
            if normal.dot(UP) * MAX_RISE > normal.x.abs() {
                center.y -= distance / normal.y;
            } else if normal.x != 0.0 {
                center.x -= distance / normal.x;
            }
            if (center.x - ideal.x).abs() > slack || ideal.y - center.y > max_rise {
                break;
            }
        }
        None
    }

    /// The worst of the overlaps that the character would have as `collider`, and does not have now.
    fn deepest_new_overlap(
        &self,
        id: BodyId,
        body: &Body,
        collider: Collider,
    ) -> Option<Separation> {
        let slop = self.state.settings.tolerances().slop;
        let filter = QueryFilter::new().with_mask(body.mask).without(id);
        let key = |it: &Separation| [it.distance, it.normal.x, it.normal.y];
        let mut deepest = None::<Separation>;
        self.for_each_near(collider.bounds(), filter, |_, other| {
            if other.is_pushable() || !other.filter().matches_layers(body.filter()) {
                return;
            }
            other.for_each_collider(collider.bounds(), Vec2::ZERO, |obstacle| {
                let separation = obstacle.separation_to(&collider);
                let allowed = obstacle.separation_to(&body.collider()).distance.min(0.0) - slop;
                let is_deepest = deepest.is_none_or(|it| key(&separation) < key(&it));
                if !obstacle.one_way && separation.distance < allowed && is_deepest {
                    deepest = Some(separation);
                }
            });
        });
        deepest
    }
}
