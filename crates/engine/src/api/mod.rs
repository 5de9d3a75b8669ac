//! The types that a game is written against.

pub(crate) mod app;
pub(crate) mod checksum;
pub(crate) mod control;
pub(crate) mod fields;
pub(crate) mod flag;
pub(crate) mod flag_text;
pub(crate) mod frame;
pub(crate) mod game;
pub(crate) mod options;
pub(crate) mod report;
pub(crate) mod rng;
pub(crate) mod setup;
pub(crate) mod tick;
pub(crate) mod update;
