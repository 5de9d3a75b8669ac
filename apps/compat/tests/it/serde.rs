//! Version 1 of every public type that can be serialized, in JSON and in postcard.
//!
//! Each line of `serde.tsv` is a type's name, a value as JSON, and the same value as postcard in
//! hexadecimal. Every variant of every enum is among the values.

use std::collections::BTreeSet;
use std::fs;

use evenstep::glam::Vec2;
use evenstep::{Rng, anim, physics, pool};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Reads the value from each format, and writes it in both. JSON holds the names and postcard the
/// order, so this notices a change to either.
fn assert_pinned<T: Serialize + DeserializeOwned>(name: &str, json: &str, bytes: &[u8]) {
    let from_json: T = serde_json::from_str(json).unwrap_or_else(|it| panic!("{name}: {it}"));
    let (from_postcard, rest): (T, _) =
        postcard::take_from_bytes(bytes).unwrap_or_else(|it| panic!("{name}: {it}"));
    assert!(rest.is_empty(), "{name}: {} bytes were not read", rest.len());
    for value in [from_json, from_postcard] {
        assert_eq!(serde_json::to_string(&value).unwrap(), json, "{name}");
        assert_eq!(postcard::to_allocvec(&value).unwrap(), bytes, "{name} {json}");
    }
}

type Check = fn(&str, &str, &[u8]);

macro_rules! checks {
    ($($type:ty),* $(,)?) => {
        [$((stringify!($type), assert_pinned::<$type> as Check)),*]
    };
}

#[test]
fn every_released_value_reads_and_writes_the_same() {
    let checks = checks![
        Rng,
        anim::Angle,
        anim::AnimationState,
        anim::CubicBezier,
        anim::Easing,
        anim::Interpolated<Vec2>,
        anim::Repeat,
        anim::Tween<f32>,
        physics::Body,
        physics::BodyId,
        physics::BodyKind,
        physics::Corner,
        physics::Event,
        physics::EventKind,
        physics::Mover,
        physics::Party,
        physics::Shape,
        physics::Surface,
        physics::Tile,
        physics::TileGrid,
        physics::World,
        pool::Handle<String>,
        pool::Pool<String>,
        pool::WhenFull,
    ];
    let mut unseen = BTreeSet::from(checks.map(|(name, _)| name));
    for line in fs::read_to_string(compat::released_file("serde.tsv")).unwrap().lines() {
        let [name, json, hex] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        let bytes: Vec<_> = (0..hex.len()).step_by(2).map(byte).collect();
        let (_, check) = checks.iter().find(|(known, _)| *known == name).expect(name);
        check(name, json, &bytes);
        unseen.remove(name);
    }
    assert!(unseen.is_empty(), "no value of {unseen:?}");
}

#[test]
fn a_released_generator_goes_on_with_the_same_numbers() {
    let saved = fs::read_to_string(compat::released_file("serde.tsv")).unwrap();
    let json = saved.lines().find_map(|line| line.strip_prefix("Rng\t")?.split('\t').next());
    let mut rng: Rng = serde_json::from_str(json.unwrap()).unwrap();
    assert_eq!(rng.bits(), 0x7b47_f409, "the second number of seed 42");
}
