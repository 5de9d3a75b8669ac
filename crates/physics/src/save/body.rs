//! The saved form of a body.
//!
//! Formats such as postcard store no names and no count of fields, so a struct cannot gain one.
//! An enum can gain a variant. So what version 1 lacks goes into a new variant of `kind`, and a body
//! that needs none of it is written exactly as version 1 wrote it.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::body::{Body, BodyKind, SleepState};
use crate::mover::{Assists, Character};
use crate::shape::Shape;
use crate::tiles::TileGrid;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Body")]
struct SavedBody {
    kind: SavedKind,
    shape: Shape,
    position: Vec2,
    previous: Vec2,
    velocity: Vec2,
    force: Vec2,
    mass: f32,
    gravity_scale: f32,
    damping: f32,
    friction: f32,
    restitution: f32,
    layers: u32,
    mask: u32,
    user: u64,
    sensor: bool,
    one_way: bool,
    events: bool,
    tiles: Option<Arc<TileGrid>>,
    character: Option<Character>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "BodyKind")]
enum SavedKind {
    Fixed,
    Kinematic,
    Dynamic,
    Character,
    Version2 { kind: BodyKind, frozen: bool, momentum: f32 },
}

impl SavedKind {
    fn of(body: &Body) -> Self {
        let momentum = body.platform_momentum();
        match body.kind {
            kind if body.frozen || momentum != 0.0 => {
                Self::Version2 { kind, frozen: body.frozen, momentum }
            }
            BodyKind::Fixed => Self::Fixed,
            BodyKind::Kinematic => Self::Kinematic,
            BodyKind::Dynamic => Self::Dynamic,
            BodyKind::Character => Self::Character,
        }
    }
}

/// Whether version 1 can hold all of it.
pub(super) fn fits_version_1(body: &Body) -> bool {
    !matches!(SavedKind::of(body), SavedKind::Version2 { .. })
        && body.character.as_ref().is_none_or(|character| character.mover.assists == Assists::NONE)
}

impl Serialize for Body {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = SavedBody {
            kind: SavedKind::of(self),
            shape: self.shape,
            position: self.position,
            previous: self.previous,
            velocity: self.velocity,
            force: self.force,
            mass: self.mass,
            gravity_scale: self.gravity_scale,
            damping: self.damping,
            friction: self.friction,
            restitution: self.restitution,
            layers: self.layers,
            mask: self.mask,
            user: self.user,
            sensor: self.sensor,
            one_way: self.one_way,
            events: self.events,
            tiles: self.tiles.clone(),
            character: self.character.as_deref().copied(),
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Body {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedBody::deserialize(deserializer)?;
        let (kind, frozen, momentum) = match saved.kind {
            SavedKind::Fixed => (BodyKind::Fixed, false, 0.0),
            SavedKind::Kinematic => (BodyKind::Kinematic, false, 0.0),
            SavedKind::Dynamic => (BodyKind::Dynamic, false, 0.0),
            SavedKind::Character => (BodyKind::Character, false, 0.0),
            SavedKind::Version2 { kind, frozen, momentum } => (kind, frozen, momentum),
        };
        Ok(Self {
            kind,
            frozen,
            shape: saved.shape,
            position: saved.position,
            previous: saved.previous,
            velocity: saved.velocity,
            force: saved.force,
            mass: saved.mass,
            gravity_scale: saved.gravity_scale,
            damping: saved.damping,
            friction: saved.friction,
            restitution: saved.restitution,
            layers: saved.layers,
            mask: saved.mask,
            user: saved.user,
            sensor: saved.sensor,
            one_way: saved.one_way,
            events: saved.events,
            tiles: saved.tiles,
            character: saved.character.map(|it| Box::new(Character { momentum, ..it })),
            reached_impact_limit: false,
            can_warm_start: false,
            sleep: SleepState::default(),
        })
    }
}
