//! Events that ask for a dump.

use tracing::{Level, Metadata};

use crate::fields::{Fields, Value};

const DUMP: &str = "flight.dump";
const SEVERITY: &str = "flight.severity";

/// The reason and severity of the dump that an event asks for, if it does.
pub(super) fn requested_by<'a>(
    metadata: &'static Metadata<'static>,
    fields: Fields<'a>,
    trigger_level: Option<Level>,
) -> Option<(&'a str, u32)> {
    // In tracing, a more severe level is a lesser one.
    let is_severe = trigger_level.is_some_and(|level| *metadata.level() <= level);
    if !is_severe && metadata.fields().field(DUMP).is_none() {
        return None;
    }
    let value = |wanted| fields.named(metadata).find(|(name, _)| *name == wanted).map(|it| it.1);
    let reason = match value(DUMP) {
        Some(Value::Text(reason)) => reason,
        None | Some(Value::Bool(false)) => is_severe.then(|| metadata.level().as_str())?,
        Some(_) => "event",
    };
    let severity = value(SEVERITY).and_then(Value::as_number).unwrap_or(0.0);
    Some((reason, severity.round() as u32))
}
