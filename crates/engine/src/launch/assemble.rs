//! Puts a session together from its loop, its source and its sinks.

use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::thread;

use evenstep_loop::Loop;
use evenstep_time::{Clock, Pacing, Rate};

use super::{App, Build, Launch, Options, Outputs};
use crate::VERSION;
use crate::format::recording::Encoder;
use crate::game::{Error, LoopSettings, Setup};
use crate::host::{Driver, RecordingFile};
use crate::session::{Session, SessionConfig};
use crate::sink::{Recorder, Sink, Verifier};
use crate::source::{Live, Playback, Replay, Source};
use crate::timeline::Header;

/// By default, rasterizing takes at most this many cores. A frame's bands keep no more of them
/// busy, and the rest of the machine is left to others.
const MAX_DEFAULT_THREADS: usize = 8;

/// The transport's loop: the game's own, or in a replay the one that moves the playhead.
pub(super) fn build_loop(app: &App, options: &Options) -> Result<Loop, Error> {
    let align_ticks = app.align_ticks.unwrap_or(!options.is_headless());
    let mut builder = app.game_loop.clone().align_ticks(align_ticks);
    if let Some(rate) = options.tick_rate {
        builder = builder.tick_rate(rate);
    }
    if let Some(max_steps) = options.max_steps {
        builder = builder.max_steps(max_steps);
    }
    if let Some(speed) = options.speed {
        builder = builder.speed(speed);
    }
    if let Some(smoothing) = options.smoothing {
        builder = builder.smoothing(smoothing);
    }
    if options.replay.is_some() {
        // A bad setting is an error even where the recording overrides it.
        builder.build().map_err(Error::setting)?;
        builder = playback(options).game_loop();
    }
    builder.build_with(&app.handle).map_err(Error::setting)
}

fn playback(options: &Options) -> Playback {
    if options.export.is_some() { Playback::Resampled } else { Playback::AsRecorded }
}

impl Launch {
    /// Builds the game, and starts the recording.
    pub(super) fn open(
        self,
        clock: Rc<dyn Clock>,
        build: Build<'_>,
    ) -> Result<(Driver, Outputs), Error> {
        let header = match &self.inputs.recording {
            Some(recording) => recording.header.clone(),
            None => self.new_header(&*clock),
        };
        let config = self.config(header.setup.seed)?;
        let game = build(&header.setup)?;

        let Self { options, game_loop, inputs, .. } = self;
        let mut sinks: Vec<Box<dyn Sink>> = Vec::new();
        let source: Box<dyn Source> = match inputs.recording {
            Some(recording) => {
                let (path, playback) = (recording.path, playback(&options));
                sinks.push(Box::new(Verifier::new(path.clone(), recording.version_changes)));
                Box::new(Replay::new(path, recording.reader, header.settings, playback))
            }
            None => Box::new(Live::new(inputs.script.into_player(), header.settings)),
        };
        let mut file = None;
        if let Some(path) = &options.record {
            let (encoder, first_block) = Encoder::new(&header);
            file = Some(RecordingFile::create(path, &first_block)?);
            let checksum_every = options.checksum_every.unwrap_or(1);
            sinks.push(Box::new(Recorder::new(path.clone(), encoder, checksum_every)));
        }
        let session = Session::new(config, game, game_loop, source, sinks);
        let pacing = options.pacing.unwrap_or(Pacing::Display);
        let driver = Driver::new(session, clock, options.notices(), pacing, file);
        Ok((driver, Outputs::start(&options)))
    }

    /// The header of a live run.
    fn new_header(&self, clock: &dyn Clock) -> Header {
        let Self { app, options, .. } = self;
        let seed = options.seed.or(options.is_headless().then_some(0));
        let seed = seed.unwrap_or_else(|| random_seed(clock));
        let frame_cap = self.frame_cap().rate(Rate::HZ_60);
        Header {
            app: app.name.clone(),
            game_version: app.version.clone(),
            engine_version: VERSION.to_owned(),
            setup: Setup { seed, size: app.size, flags: self.inputs.flags.clone() },
            settings: LoopSettings { frame_cap, ..LoopSettings::of(&self.game_loop) },
        }
    }

    fn config(&self, seed: u64) -> Result<SessionConfig, Error> {
        let Self { app, options, .. } = self;
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        Ok(SessionConfig {
            seed,
            limits: options.limits,
            frame_cap: self.frame_cap(),
            eco: app.eco,
            auto_pause: app.auto_pause,
            standard_keys: app.standard_keys,
            window: app.window.clone(),
            viewport: app.viewport()?,
            pause_overlay: app.pause_overlay,
            render_threads: options.threads.unwrap_or_else(|| cores().min(MAX_DEFAULT_THREADS)),
        })
    }
}

/// Under 2^53, so that it survives readers that take every JSON number as a float.
fn random_seed(clock: &dyn Clock) -> u64 {
    RandomState::new().hash_one(clock.now()) >> 11
}
