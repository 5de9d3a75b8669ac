//! A hash of a world's state that is the same on every platform.

use glam::Vec2;

use crate::hash::mix;
use crate::world::World;

fn bits(value: Vec2) -> u64 {
    u64::from(value.x.to_bits()) << 32 | u64::from(value.y.to_bits())
}

impl World {
    /// A hash of every body's id, position, velocity, size, user value, sleep and tiles, for
    /// telling whether two runs agree. The same calls give the same value on every platform.
    ///
    /// It costs a few nanoseconds a body, however large the tile grids, and is not cryptographic.
    pub fn checksum(&self) -> u64 {
        self.bodies().fold(1, |hash, (id, body)| {
            let words = [
                id.to_bits(),
                bits(body.position),
                bits(body.velocity),
                bits(body.shape.size()),
                body.user,
                body.tile_grid().map_or(u64::from(body.is_asleep()), |grid| grid.digest()),
            ];
            // Each body is hashed separately, so that the processor can work on several at once.
            mix(hash, words.into_iter().fold(1, mix))
        })
    }
}
