//! The log, on the browser's console.

use std::fmt::{self, Arguments, Write};

use tracing::field::Field;
use tracing::level_filters::LevelFilter;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Level, Metadata, Subscriber};
use web_sys::console;

/// Writes a line that is shown whatever the log's level is.
pub(crate) fn print(label: &str, text: Arguments<'_>) {
    let level = match label {
        "error" => Level::ERROR,
        "warning" => Level::WARN,
        _ => Level::INFO,
    };
    write_line(level, &format!("{label}: {text}"));
}

/// Logs events up to `level`, or else warnings. A program with a subscriber of its own keeps it.
pub(crate) fn install(level: Option<LevelFilter>) {
    tracing::subscriber::set_global_default(Console(level.unwrap_or(LevelFilter::WARN))).ok();
}

fn write_line(level: Level, line: &str) {
    let write = match level {
        Level::ERROR => console::error_1,
        Level::WARN => console::warn_1,
        // Consoles hide `debug` lines by default, and these were asked for.
        _ => console::log_1,
    };
    write(&line.into());
}

/// Takes events and no spans, which spares every game the download of a span registry.
struct Console(LevelFilter);

impl Subscriber for Console {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        !metadata.is_span() && *metadata.level() <= self.0
    }

    fn max_level_hint(&self) -> Option<LevelFilter> {
        Some(self.0)
    }

    fn event(&self, event: &Event<'_>) {
        let (level, target) = (*event.metadata().level(), event.metadata().target());
        let mut line = format!("{level} {target}:");
        event.record(&mut |field: &Field, value: &dyn fmt::Debug| {
            _ = match field.name() {
                "message" => write!(line, " {value:?}"),
                name => write!(line, " {name}={value:?}"),
            };
        });
        write_line(level, &line);
    }

    fn new_span(&self, _: &Attributes<'_>) -> Id {
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, _: &Record<'_>) {}

    fn record_follows_from(&self, _: &Id, _: &Id) {}

    fn enter(&self, _: &Id) {}

    fn exit(&self, _: &Id) {}
}
