//! A panic as an event.
//!
//! It is put straight into the ring. Through the subscriber it could be filtered out, be printed a
//! second time, or re-enter the layer that panicked.

use std::panic::PanicHookInfo;

use tracing::field::{Visit, display};
use tracing_core::callsite::DefaultCallsite;
use tracing_core::{Kind, Level, Metadata, metadata};

use super::MAX_TEXT_BYTES;
use crate::packer::Packer;

static CALLSITE: DefaultCallsite = DefaultCallsite::new(&METADATA);
pub(super) static METADATA: Metadata<'static> = metadata! {
    name: "panic",
    target: "panic",
    level: Level::ERROR,
    fields: &["message", "location"],
    callsite: &CALLSITE,
    kind: Kind::EVENT,
};

pub(super) fn pack(info: &PanicHookInfo<'_>) -> Packer {
    let mut packer = Packer::new(MAX_TEXT_BYTES);
    if let Some((field, message)) = METADATA.fields().field("message").zip(info.payload_as_str()) {
        packer.record_str(&field, message);
    }
    if let Some((field, location)) = METADATA.fields().field("location").zip(info.location()) {
        packer.record_debug(&field, &display(location));
    }
    packer
}
