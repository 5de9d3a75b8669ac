//! The subscriber: a text log on standard error, the trace and the flight recorder.

use std::env;
use std::io::{self, IsTerminal};

use evenstep_trace::{FlightRecorder, TraceWriter};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::{EnvFilter, Targets};
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::fmt::time::uptime;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::{Layer, fmt};

use crate::game::Error;
use crate::host::Notices;

/// Crates whose spans are not the game's, and would bury its own.
const NOISY: [&str; 7] =
    ["calloop", "polling", "sctk", "smithay_client_toolkit", "softbuffer", "winit", "x11rb"];

/// Installs the subscriber, unless the program has its own.
pub(super) fn install(
    trace: Option<TraceWriter>,
    recorder: Option<FlightRecorder>,
    notices: Notices,
) -> Result<(), Error> {
    let text = fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none())
        .with_timer(uptime())
        .with_span_events(FmtSpan::CLOSE)
        .log_internal_errors(false)
        .with_filter(text_filter(notices));
    let wants_trace = trace.is_some();
    let timeline = trace.map(|trace| trace.with_filter(timeline_filter()));
    let flight = recorder.map(|recorder| recorder.with_filter(timeline_filter()));
    let subscriber = tracing_subscriber::registry().with(text).with(timeline).with(flight);
    match tracing::subscriber::set_global_default(subscriber) {
        Err(_) if wants_trace => Err(Error::setting(
            "--trace cannot work, because this program has installed its own tracing subscriber",
        )),
        _ => Ok(()),
    }
}

/// Everything that is the game's.
pub(in crate::launch) fn timeline_filter() -> Targets {
    let quiet = NOISY.map(|target| (target, LevelFilter::ERROR));
    Targets::new().with_default(LevelFilter::TRACE).with_targets(quiet)
}

/// Warnings only, unless `RUST_LOG` says otherwise. The window system's crates show only
/// errors until it names them, since they warn of things that no player can fix.
fn text_filter(notices: Notices) -> EnvFilter {
    let wanted = env::var("RUST_LOG").unwrap_or_default();
    let builder = EnvFilter::builder().with_default_directive(LevelFilter::WARN.into());
    let filter = builder.parse(&wanted).unwrap_or_else(|error| {
        notices.note(format_args!("RUST_LOG={wanted:?} is ignored: {error}"));
        builder.parse_lossy("")
    });
    if filter.max_level_hint() == Some(LevelFilter::OFF) {
        return filter;
    }
    let unnamed = NOISY.iter().filter(|target| !wanted.contains(*target));
    unnamed
        .filter_map(|target| format!("{target}=error").parse().ok())
        .fold(filter, EnvFilter::add_directive)
}
