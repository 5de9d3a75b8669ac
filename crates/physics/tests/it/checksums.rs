//! The full checksum sees what the plain one does not.

use std::collections::BTreeSet;

use crate::support::*;

#[test]
fn whatever_changes_the_future_changes_the_full_checksum() {
    type Change = fn(&mut World, [BodyId; 2]) -> Result<(), Error>;
    let changes: [Change; 15] = [
        |_, _| Ok(()),
        |world, _| world.set_gravity(Vec2::Y),
        |world, [id, _]| world.apply_force(id, Vec2::X),
        |world, [id, _]| world.teleport(id, world.at(id)),
        |world, [id, _]| world.set_frozen(id, true),
        |world, [id, _]| world.edit(id, |body| body),
        |world, [id, _]| world.edit(id, |body| body.with_mass(2.0)),
        |world, [id, _]| world.edit(id, |body| body.with_damping(2.0)),
        |world, [id, _]| world.edit(id, |body| body.with_restitution(0.5)),
        |world, [id, _]| world.edit(id, |body| body.with_mask(2)),
        |world, [id, _]| world.edit(id, |body| body.with_shape(Shape::circle(8.0))),
        |world, [_, id]| world.drop_through(id),
        |world, [_, id]| world.teleport(id, world.at(id)),
        |world, [_, id]| world.edit(id, |body| body.with_mover(Mover::modern_platformer())),
        |world, _| world.add(ball(1.0, 0.0, 0.0)).map(|id| drop(world.remove(id))),
    ];
    let mut start = World::new();
    start.put(floor(0.0));
    let ids = [start.put(crate_at(16.0, 0.0, -8.0)), start.put(character(9.0, 9.0, 50.0, 0.0))];
    start.run(10);
    let sums = changes.map(|change| {
        let mut world = start.clone();
        change(&mut world, ids).unwrap();
        assert_eq!(world.checksum(), start.checksum());
        world.full_checksum()
    });
    assert_eq!(sums[0], start.full_checksum());
    assert_eq!(BTreeSet::from(sums).len(), sums.len());
}
