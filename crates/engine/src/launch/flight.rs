//! Whether a run has a flight recorder, where that writes, and how spans reach it.

use std::io;
use std::path::PathBuf;

use evenstep_trace::FlightRecorder;
use tracing::dispatcher;
use tracing::subscriber::NoSubscriber;
use tracing_subscriber::layer::SubscriberExt;

use super::cli::log::timeline_filter;
use super::{App, Launch, Options};
use crate::game::Error;
use crate::host::flight::SpanRing;
use crate::host::saves::data_folder;

/// The flag's folder, or else the app's own, which is only for a run that someone plays.
fn folder(app: &App, options: &Options) -> Option<PathBuf> {
    let is_played = !options.is_simulated() && options.replay.is_none();
    let own = || Some(data_folder(&app.name)?.join("flight"));
    options.flight.clone().or_else(|| (app.has_flight_recorder && is_played).then(own)?)
}

/// A new recorder, if the run is to have one.
pub(super) fn recorder(app: &App, options: &Options) -> Option<io::Result<FlightRecorder>> {
    let folder = folder(app, options)?;
    let mut builder = FlightRecorder::builder(&folder).process_name(&app.name);
    let replayed = options.replay.as_deref().and_then(|path| path.canonicalize().ok());
    if replayed.zip(folder.canonicalize().ok()).is_some_and(|(it, folder)| it.starts_with(folder)) {
        // The dump to make room for a new one could be the very one that is being studied.
        builder = builder.max_dumps(usize::MAX).max_bytes(u64::MAX);
    }
    Some(builder.build())
}

impl Launch {
    /// The subscriber's recorder if it has one, as `App::main`'s does, or else a new one.
    pub(super) fn open_span_ring(&self) -> Result<Option<SpanRing>, Error> {
        let Self { app, options, .. } = self;
        if folder(app, options).is_none() {
            return Ok(None);
        }
        let current = dispatcher::get_default(Clone::clone);
        if let Some(recorder) = current.downcast_ref::<FlightRecorder>() {
            return Ok(Some(SpanRing { recorder: recorder.clone(), _subscriber: None }));
        }
        let recorder = match recorder(app, options) {
            Some(Ok(recorder)) => recorder,
            Some(Err(error)) if options.flight.is_some() => {
                return Err(Error::setting(format!("--flight: {error}")));
            }
            Some(Err(error)) => {
                // A player can do without it.
                options.notices().warn(format_args!("the flight recorder is off: {error}"));
                return Ok(None);
            }
            None => return Ok(None),
        };
        let _subscriber = if current.is::<NoSubscriber>() {
            Some(tracing::subscriber::set_default(recorder.clone().with(timeline_filter())))
        } else {
            options.notices().warn(format_args!(
                "flight dumps will have no spans, because this program has its own tracing \
                 subscriber; add an `evenstep::trace::FlightRecorder` to it"
            ));
            None
        };
        Ok(Some(SpanRing { recorder, _subscriber }))
    }
}
