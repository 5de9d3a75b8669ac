//! The id of a body: a slot and a generation.

/// Identifies a body in its world, and in copies of that world. Once the body is removed, the id
/// never refers to a body again.
///
/// ```
/// use evenstep_physics::{Body, BodyId, Shape, World};
///
/// let mut world = World::new();
/// let id = world.add(Body::dynamic(Shape::circle(8.0)))?;
/// assert_eq!(BodyId::from_bits(id.to_bits()), Some(id));
/// world.remove(id);
/// assert!(world.body(id).is_none());
/// # Ok::<(), evenstep_physics::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

impl BodyId {
    /// The id as one number, which no other body of its world ever has.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.slot)
    }

    /// The reverse of [`to_bits`](Self::to_bits), or `None` for a number that no id has.
    pub fn from_bits(bits: u64) -> Option<Self> {
        let (slot, generation) = (bits as u32, (bits >> 32) as u32);
        (generation % 2 == 1).then_some(Self { slot, generation })
    }
}
