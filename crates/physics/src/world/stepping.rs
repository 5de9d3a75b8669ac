//! Stepping a world, and reading what the step did.

use super::World;
use crate::body_id::BodyId;
use crate::error::{Error, check};
use crate::event::Event;
use crate::step_length::StepLength;

/// In seconds. A longer step is most likely milliseconds passed by mistake.
const MAX_DT: f32 = 1.0;
/// In seconds. A shorter step moves nothing, because `1 / dt` would be too large for the solver.
const MIN_DT: f32 = 1e-6;

impl World {
    /// Advances the world by a [`Duration`](std::time::Duration), or by seconds as an `f32`, and
    /// replaces its [events](Self::events). In a step of under a microsecond nothing moves, and
    /// afterwards every body is drawn at rest.
    ///
    /// Any length is stable, but only equal steps give the same game at every frame rate.
    ///
    /// # Errors
    /// If `dt` is negative, over a second, or NaN.
    pub fn step(&mut self, dt: impl StepLength) -> Result<(), Error> {
        let dt = dt.seconds();
        check("dt in seconds", dt, 0.0..=MAX_DT)?;
        self.state.events.clear();
        self.state.events_taken = 0;
        self.state.last_tick = None;
        if dt >= MIN_DT {
            self.pipeline.advance(&mut self.state, &mut self.broad_phase, dt);
        } else {
            self.state.bodies.moving_mut().for_each(|body| body.previous = body.position);
        }
        Ok(())
    }

    /// [`step`](Self::step), for a game that does not step in every tick, as in hit-stop or a menu.
    /// It remembers the tick's number for [`alpha_at`](Self::alpha_at).
    ///
    /// ```
    /// # use evenstep_physics::{Body, Shape, World, vec2};
    /// let mut world = World::new();
    /// let dart = world.add(Body::kinematic(Shape::circle(2.0)).with_velocity(vec2(8.0, 0.0)))?;
    /// world.step_in(7, 1.0)?;
    /// let drawn_at = |tick, alpha| world.body(dart).unwrap().position_at(world.alpha_at(tick, alpha));
    /// assert_eq!(drawn_at(Some(7), 0.25).x, 2.0);
    /// assert_eq!(drawn_at(Some(8), 0.25).x, 8.0); // tick 8 left the world alone
    /// # Ok::<(), evenstep_physics::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `step`.
    pub fn step_in(&mut self, tick: u64, dt: impl StepLength) -> Result<(), Error> {
        self.step(dt)?;
        self.state.last_tick = Some(tick);
        Ok(())
    }

    /// The alpha for [`Body::position_at`](crate::Body::position_at), from the `tick()` and `alpha()` of a frame's `Moment`.
    /// It is 1, so that nothing shakes, unless the last step was a [`step_in`](Self::step_in) that
    /// tick.
    pub fn alpha_at(&self, tick: Option<u64>, alpha: f32) -> f32 {
        if tick.is_some() && tick == self.state.last_tick { alpha } else { 1.0 }
    }

    /// The events of the last step, ordered by the ids of their bodies.
    pub fn events(&self) -> &[Event] {
        &self.state.events
    }

    /// Takes the next of the [`events`](Self::events), for a loop that also changes the world. Each
    /// is returned once.
    pub fn next_event(&mut self) -> Option<Event> {
        let event = *self.state.events.get(self.state.events_taken)?;
        self.state.events_taken += 1;
        Some(event)
    }

    /// The bodies with which this one has had a `Begin` event and no `End`, in the order of their
    /// ids. The first call after a step indexes the world's touches, and later calls are quick.
    pub fn touching(&self, id: BodyId) -> impl Iterator<Item = BodyId> {
        let others = self.state.touches.of(id.slot).filter_map(move |touch| touch.other(id));
        let exists = |id| self.state.bodies.contains(id);
        others.map(|other| other.id).filter(move |&other| exists(id) && exists(other))
    }
}
