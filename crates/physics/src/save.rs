//! Saving and loading a world. What is loaded is checked, so a damaged file cannot cause a panic.
//!
//! Every later release must open what this one saves. So the fields here, and those of the types in
//! them, keep their names and their order. The files in `tests/saves` check that.

mod body;
mod mover;
mod solver_state;

use std::borrow::Cow;

use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::bodies::Bodies;
use crate::body::Body;
use crate::body_id::BodyId;
use crate::error::{Error, require};
use crate::event::Event;
use crate::settings::WorldSettings;
use crate::world::World;
use crate::world_state::WorldState;
use solver_state::SolverState;

/// Version 2 differs only in what a body and its mover can hold. A world that needs none of that is
/// saved as version 1.
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename = "World")]
struct Saved<'a> {
    /// First, so that it is checked before anything that a newer format may have changed.
    #[serde(deserialize_with = "known_version")]
    version: u32,
    gravity: Vec2,
    units_per_pixel: f32,
    sleep: bool,
    generations: Vec<u32>,
    free: Cow<'a, [u32]>,
    bodies: Vec<Cow<'a, Body>>,
    touches: Vec<Event>,
    events: Cow<'a, [Event]>,
    events_taken: usize,
    solver: SolverState,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        version @ 1..=VERSION => Ok(version),
        other => Err(de::Error::custom(format_args!(
            "the world was saved in format version {other}, but this release of \
             evenstep-physics reads only versions 1 to {VERSION}"
        ))),
    }
}

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let state = &self.state;
        let saved = Saved {
            version: if self.bodies().all(|(_, it)| body::fits_version_1(it)) {
                1
            } else {
                VERSION
            },
            gravity: state.settings.gravity,
            units_per_pixel: state.settings.pixel,
            sleep: state.settings.sleep,
            generations: state.bodies.generations().collect(),
            free: state.bodies.free().into(),
            bodies: self.bodies().map(|(_, body)| Cow::Borrowed(body)).collect(),
            touches: state.touches.iter().copied().collect(),
            events: state.events.as_slice().into(),
            events_taken: state.events_taken,
            solver: SolverState::capture(state),
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Saved::deserialize(deserializer)?.into_world().map_err(de::Error::custom)
    }
}

/// As the number that [`BodyId::to_bits`] gives, so an id can be a key in a JSON map.
impl Serialize for BodyId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.to_bits())
    }
}

impl<'de> Deserialize<'de> for BodyId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bits = u64::deserialize(deserializer)?;
        Self::from_bits(bits).ok_or_else(|| {
            de::Error::custom(format_args!("damaged body id: {bits} must have an odd generation"))
        })
    }
}

/// Touches that were out of order or repeated would begin or end twice.
fn check_touches(touches: &[Event]) -> Result<(), Error> {
    let slots = |touch: &Event| (touch.a.id.slot, touch.b.id.slot);
    let is_valid = |touch: &Event| touch.is_begin() && touch.a.id.slot < touch.b.id.slot;
    require(
        touches.iter().all(is_valid) && touches.is_sorted_by(|a, b| slots(a) < slots(b)),
        "each touch must be a Begin, listed once, in the order of its bodies' ids",
    )
}

impl Saved<'_> {
    fn into_world(self) -> Result<World, Error> {
        let settings =
            WorldSettings { gravity: self.gravity, pixel: self.units_per_pixel, sleep: self.sleep };
        settings.validate()?;
        check_touches(&self.touches)?;
        let live = self.bodies.into_iter().map(Cow::into_owned).collect();
        let bodies = Bodies::restore(live, &self.generations, self.free.into_owned())?;
        let mut state = WorldState {
            settings,
            bodies,
            touches: self.touches.into_iter().collect(),
            events: self.events.into_owned(),
            events_taken: self.events_taken,
            ..WorldState::default()
        };
        self.solver.restore(&mut state)?;

        let mut world = World { state, ..World::default() };
        for (id, body) in world.state.bodies.iter() {
            world.broad_phase.insert(id.slot, body);
        }
        Ok(world)
    }
}
