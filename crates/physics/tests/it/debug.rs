//! The `Debug` output of public types, which must not follow the names of private fields.

use crate::support::*;

#[test]
fn a_body_prints_as_released() {
    let body = Body::character(Shape::circle(1.0));
    assert_eq!(
        format!("{body:?}"),
        "Body { kind: Character, shape: Circle { radius: 1.0 }, position: Vec2(0.0, 0.0), \
         previous: Vec2(0.0, 0.0), velocity: Vec2(0.0, 0.0), force: Vec2(0.0, 0.0), mass: 1.0, \
         gravity_scale: 1.0, damping: 0.0, friction: 0.5, restitution: 0.0, layers: 1, \
         mask: 4294967295, user: 0, sensor: false, one_way: false, events: true, jammed: false, \
         loaded: false, rest: Rest { anchor: Vec2(0.0, 0.0), seconds: 0.0, island: None }, \
         tiles: None, character: Some(Character { mover: Mover { top_down: false, \
         max_slope: 0.8726646, snap: None }, ground: None, wall: None, ceiling: None, \
         dropping: false }) }"
    );
}

#[test]
fn a_builder_prints_as_released() {
    assert_eq!(
        format!("{:?}", World::builder()),
        "WorldBuilder { settings: Settings { gravity: Vec2(0.0, 980.0), pixel: 1.0, sleep: true }, \
         gravity: None }"
    );
}
