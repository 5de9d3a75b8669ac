//! The saved form of a mover.
//!
//! Version 1 is three fields, with no enum that could gain a variant. A mover with no assists is
//! still written so. Any other has a mark in place of `snap`, which tells the reader of a format
//! without names that a fourth field follows.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::mover::{Assists, Mover};

/// No world accepts this as a snap distance, so version 1 has no use for it.
const MARK: Option<f32> = Some(-2e30);

const FIELDS: &[&str] = &["top_down", "max_slope", "snap", "version_2"];

#[derive(Serialize, Deserialize)]
#[serde(rename = "Mover")]
struct SavedMover {
    top_down: bool,
    max_slope: f32,
    snap: Option<f32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    version_2: Option<Version2>,
}

#[derive(Serialize, Deserialize)]
struct Version2 {
    snap: Option<f32>,
    assists: Assists,
}

impl From<SavedMover> for Mover {
    fn from(SavedMover { top_down, max_slope, snap, version_2 }: SavedMover) -> Self {
        let Version2 { snap, assists } =
            version_2.unwrap_or(Version2 { snap, assists: Assists::NONE });
        Self { top_down, max_slope, snap, assists }
    }
}

impl Serialize for Mover {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { top_down, max_slope, snap, assists } = *self;
        let version_2 =
            (assists != Assists::NONE || snap == MARK).then_some(Version2 { snap, assists });
        let snap = if version_2.is_some() { MARK } else { snap };
        SavedMover { top_down, max_slope, snap, version_2 }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Mover {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Mover", FIELDS, MoverVisitor).map(Self::from)
    }
}

struct MoverVisitor;

impl<'de> Visitor<'de> for MoverVisitor {
    type Value = SavedMover;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("struct Mover")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<SavedMover, A::Error> {
        SavedMover::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<SavedMover, A::Error> {
        let missing = |index: usize| A::Error::missing_field(FIELDS[index]);
        let top_down = fields.next_element()?.ok_or_else(|| missing(0))?;
        let max_slope = fields.next_element()?.ok_or_else(|| missing(1))?;
        let snap = fields.next_element()?.ok_or_else(|| missing(2))?;
        let version_2 =
            if snap == MARK { fields.next_element()?.ok_or_else(|| missing(3))? } else { None };
        Ok(SavedMover { top_down, max_slope, snap, version_2 })
    }
}
