//! The subscriber: a text log on standard error, the trace and the flight recorder.

use std::env;
use std::io::{self, IsTerminal};

use evenstep_trace::{FlightRecorder, TraceWriter};
use tracing::level_filters::LevelFilter;
use tracing::{Dispatch, Event, Level, Subscriber, dispatcher};
use tracing_subscriber::filter::{EnvFilter, Targets};
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::fmt::time::uptime;
use tracing_subscriber::layer::{Context, SubscriberExt};
use tracing_subscriber::{Layer, fmt, registry};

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
    let wanted = env::var("RUST_LOG").unwrap_or_default();
    let text = fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none())
        .with_timer(uptime())
        .with_span_events(FmtSpan::CLOSE)
        .log_internal_errors(false);
    let wants_trace = trace.is_some();
    let subscriber = match recorder {
        // In a shipped game only the recorder wants spans, and a registry would triple their cost.
        Some(recorder) if wanted.is_empty() && !wants_trace => {
            let warnings = Warnings(registry().with(text));
            Dispatch::new(recorder.with(warnings.and_then(timeline_filter())))
        }
        recorder => {
            let text = text.with_filter(text_filter(&wanted, notices));
            let timeline = trace.map(|trace| trace.with_filter(timeline_filter()));
            let flight = recorder.map(|recorder| recorder.with_filter(timeline_filter()));
            Dispatch::new(registry().with(text).with(timeline).with(flight))
        }
    };
    match dispatcher::set_global_default(subscriber) {
        Err(_) if wants_trace => Err(Error::setting(
            "--trace cannot work, because this program has installed its own tracing subscriber",
        )),
        _ => Ok(()),
    }
}

/// Passes warnings and errors, and no spans, on to another subscriber.
struct Warnings<T>(T);

impl<S: Subscriber, T: Subscriber> Layer<S> for Warnings<T> {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        if *event.metadata().level() <= Level::WARN {
            self.0.event(event);
        }
    }
}

/// Everything that is the game's.
pub(in crate::launch) fn timeline_filter() -> Targets {
    let quiet = NOISY.map(|target| (target, LevelFilter::ERROR));
    Targets::new().with_default(LevelFilter::TRACE).with_targets(quiet)
}

/// Warnings only, unless `RUST_LOG` says otherwise. The window system's crates show only
/// errors until it names them, since they warn of things that no player can fix.
fn text_filter(wanted: &str, notices: Notices) -> EnvFilter {
    let builder = EnvFilter::builder().with_default_directive(LevelFilter::WARN.into());
    let filter = builder.parse(wanted).unwrap_or_else(|error| {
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
