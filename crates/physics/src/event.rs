//! Reports that two bodies started or stopped touching.

use glam::Vec2;

use crate::body::Body;
use crate::body_id::BodyId;

/// Whether a touch began or ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum EventKind {
    /// The bodies came to touch, or to overlap if one is a sensor.
    Begin,
    /// They parted, or one was removed.
    End,
}

/// One of the two bodies in an [`Event`]. It stays readable after the body is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Party {
    /// Which body it is.
    pub id: BodyId,
    /// Its [user value](crate::Body::with_user).
    pub user: u64,
    /// The [layers](crate::Body::with_layers) that it is on.
    pub layers: u32,
}

impl Party {
    #[inline]
    pub(crate) fn new(id: BodyId, body: &Body) -> Self {
        Self { id, user: body.user, layers: body.layers }
    }
}

/// Two bodies started or stopped touching during a step.
///
/// Every `Begin` is followed by one `End`: in the same step for a bounce or a pass through a
/// sensor, and in the next step if a body is removed. A touch ends and begins again if an edit
/// changes [`is_sensor`](Self::is_sensor). A tile grid counts as one body. Falling asleep does not
/// end a touch. Fixed and kinematic bodies pass through each other with no events, unless one is a
/// sensor.
///
/// ```
/// use evenstep_physics::{Body, Shape, World, vec2};
///
/// const BULLET: u32 = 1 << 1;
/// const ENEMY: u32 = 1 << 2;
///
/// let mut world = World::new();
/// let enemy = Body::kinematic(Shape::rect(16.0, 16.0)).with_position(vec2(50.0, 0.0));
/// world.add(enemy.with_layers(ENEMY).with_user(7))?;
/// let bullet = Body::kinematic(Shape::circle(2.0)).with_velocity(vec2(6000.0, 0.0));
/// world.add(bullet.with_sensor(true).with_layers(BULLET).with_mask(ENEMY))?;
///
/// world.step(1.0 / 60.0)?;
/// while let Some(event) = world.next_event() {
///     if let Some((bullet, enemy)) = event.between(BULLET, ENEMY).filter(|_| event.is_begin()) {
///         assert_eq!(enemy.user, 7);
///         world.remove(bullet.id);
///     }
/// }
/// assert_eq!(world.len(), 1);
/// # Ok::<(), evenstep_physics::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Event {
    /// Whether the touch began or ended.
    pub kind: EventKind,
    /// The body with the lower id.
    pub a: Party,
    /// The other body.
    pub b: Party,
    /// The unit vector from `a` to `b` across the touch, when it began.
    pub normal: Vec2,
    /// How fast they were closing along the normal when it began; zero for a sensor.
    pub speed: f32,
    /// Whether either body is a sensor.
    pub is_sensor: bool,
}

impl Event {
    /// Whether the touch began.
    pub fn is_begin(&self) -> bool {
        self.kind == EventKind::Begin
    }

    /// The body that `id` touched, if `id` is one of the two.
    pub fn other(&self, id: BodyId) -> Option<Party> {
        self.both_orders().find(|(this, _)| this.id == id).map(|(_, other)| other)
    }

    /// The two bodies in the order asked for, if one is on a layer of `first` and the other on a
    /// layer of `second`.
    pub fn between(&self, first: u32, second: u32) -> Option<(Party, Party)> {
        self.both_orders().find(|(a, b)| a.layers & first != 0 && b.layers & second != 0)
    }

    fn both_orders(&self) -> impl Iterator<Item = (Party, Party)> {
        [(self.a, self.b), (self.b, self.a)].into_iter()
    }
}
