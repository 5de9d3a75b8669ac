//! Saving and loading a world. What is loaded is checked, so a damaged file cannot cause a panic.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::error::{Error, check_both, require};
use crate::step::Loads;
use crate::world::{State, World};

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.state.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let state = State::deserialize(deserializer)?;
        validate(&state).map_err(de::Error::custom)?;
        let mut world = Self { state, ..Self::default() };
        for (id, body) in world.state.bodies.iter() {
            world.space.enter(id.slot, body);
        }
        world.space.tidy(&world.state.bodies);
        Ok(world)
    }
}

fn validate(state: &State) -> Result<(), Error> {
    state.settings.validate()?;
    state.bodies.validate()?;
    require(state.loads.len() == state.bodies.slots(), "each body must have its loads")?;
    state.loads.iter().try_for_each(Loads::validate)?;
    for area in &state.disturbed {
        check_both("the size of a disturbed area", area.size(), 0.0..=f32::MAX)?;
    }
    Ok(())
}
