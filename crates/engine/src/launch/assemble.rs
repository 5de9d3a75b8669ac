//! Puts a session together from its loop, its source and its sinks.

use std::hash::{BuildHasher, RandomState};
use std::mem;
use std::rc::Rc;
use std::thread;

use evenstep_input::Script;
use evenstep_loop::{Loop, LoopBuilder, Tracer, trace_target};
use evenstep_time::{Clock, Pacing, Rate, RealClock, Speed};

use super::{App, Build, Launch, Options, Outputs};
use crate::TARGET;
use crate::VERSION;
use crate::format::recording::Encoder;
use crate::game::{Error, ErrorKind, LoopSettings, Saves, Setup};
use crate::history::History;
#[cfg(command_line)]
use crate::host::flight::Flight;
use crate::host::{Destinations, Driver, Recording};
use crate::session::{
    Controls, Meter, Session, SessionConfig, SessionParts, StandardKey, TakeOverPlan, Viewer,
};
use crate::sim::Sim;
use crate::sink::{OnDivergence, Recorder, ScriptExport, SelfCheck, Sink, Verifier};
use crate::source::{Live, Playback, Replay, Source, TakeOverPoint};
use crate::timeline::{Header, Marks};

/// By default, rasterizing takes at most this many cores. A frame's bands keep no more of them
/// busy, and the rest of the machine is left to others.
const MAX_DEFAULT_THREADS: usize = 8;
/// A flight recorder is left on in games of any size, so it takes a checksum only now and then.
const FLIGHT_CHECKSUM_EVERY: u64 = 60;

/// The transport's loop: the game's own, or in a replay the one that moves the playhead.
pub(super) fn build_loop(app: &App, options: &Options) -> Result<Loop, Error> {
    let mut builder = live_loop(app, options);
    if options.replay.is_some() {
        // A bad setting is an error even where the recording overrides it.
        builder.build().map_err(Error::setting)?;
        builder = playback(options).game_loop().speed(options.speed.unwrap_or(Speed::NORMAL));
    }
    builder.build_with(&app.handle).map_err(Error::setting)
}

fn live_loop(app: &App, options: &Options) -> LoopBuilder {
    let align_ticks = app.align_ticks.unwrap_or(!options.is_headless());
    let mut builder = app.game_loop.clone().aligned_ticks(align_ticks);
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
    builder
}

fn playback(options: &Options) -> Playback {
    if options.export.is_some() { Playback::Resampled } else { Playback::AsRecorded }
}

fn on_divergence(options: &Options) -> OnDivergence {
    if options.no_verify {
        OnDivergence::Warn
    } else if options.take_over.is_some() || options.to_script.is_some() {
        OnDivergence::Ignore
    } else {
        OnDivergence::Fail
    }
}

fn meter(options: &Options) -> Meter {
    let is_simulated = options.is_simulated();
    let mut tracer = Tracer::new().with_target(trace_target!(TARGET));
    tracer.set_wall_time(!is_simulated);
    tracer.set_budget(None);
    if is_simulated && options.profile {
        tracer = tracer.with_work_clock(RealClock::new());
    }
    Meter::new(tracer, !is_simulated || options.profile)
}

impl Launch {
    /// Builds the game, and starts the recording.
    pub(super) fn open(
        mut self,
        clock: Rc<dyn Clock>,
        build: Build<'_>,
    ) -> Result<(Driver, Outputs), Error> {
        let (saves, save_store) = self.open_saves()?;
        let header = self.header(&*clock, saves);
        let config = self.config(header.setup.seed)?;
        let outputs = Outputs::new(&self.options, self.output_viewport()?);
        let controls = self.controls(&header.setup);
        #[cfg(command_line)]
        let span_ring = self.open_span_ring()?;
        let game = build(&header.setup);
        // A save that could not be read comes first, since the game's own error may follow from it.
        let game = header.setup.saves.seal().and(game)?;
        self.app.cloner.map_or(Ok(()), |cloner| cloner.check(&*game))?;
        let mut sim = Sim::new(game, self.app.window.clone(), header.setup.run_kind);

        let (recording_end, marks) = self.take_overview();
        let mut sinks = self.checks(&sim)?;
        let (source, take_over_plan) = self.source(&header, &controls, &mut sinks);
        if let Some(path) = &self.options.to_script {
            let halting = [StandardKey::Pause, StandardKey::Rewind, StandardKey::StepBack];
            let keys = halting.into_iter().filter_map(|action| config.keys.live.get(action));
            let (bindings, dead_zone) = (self.app.bindings.clone(), self.app.dead_zone);
            let script = ScriptExport::new(
                path.clone(),
                header.clone(),
                keys.collect(),
                bindings,
                dead_zone,
            );
            sinks.push(Box::new(script));
        }
        let sound;
        (sound, sim.soundtrack) = self.open_sound()?;
        let (encoder, first_block) = Encoder::new(&header);
        let recording = self.open_recording(&first_block)?;
        #[cfg(command_line)]
        let flight = span_ring.map(|spans| {
            Flight::new(spans, &first_block, !self.options.is_headless(), self.options.notices())
        });
        #[cfg(not(command_line))]
        let flight = None;
        if recording.is_some() || flight.is_some() {
            sinks.push(Box::new(self.recorder(encoder, recording.is_some())));
        }

        let Self { app, options, game_loop, .. } = self;
        let parts = SessionParts {
            history: app.cloner.map(|it| History::new(it, app.keyframes, &sim, header.settings)),
            viewer: (!options.is_headless()).then(|| Viewer::new(config.viewport, marks)),
            meter: meter(&options),
            controls,
            sim,
            game_loop,
            source,
            sinks,
            take_over_plan,
            recording_end,
        };
        let pacing = options.pacing.unwrap_or(Pacing::Display);
        let session = Session::new(config, parts);
        outputs.clear_stale_report();
        let rumbles = options.is_test.then(Vec::new);
        let destinations = Destinations { recording, flight, sound, saves: save_store, rumbles };
        let (notices, inbox) = (options.notices(), app.inbox);
        Ok((Driver { session, clock, notices, pacing, inbox, destinations }, outputs))
    }

    /// How many ticks the recording has, unless that is unknown, and its marks.
    fn take_overview(&mut self) -> (Option<u64>, Marks) {
        let overview = self.inputs.recording.as_mut().and_then(|it| it.overview.as_mut());
        overview.map_or_else(Default::default, |it| (Some(it.last_tick), mem::take(&mut it.marks)))
    }

    fn checks(&self, sim: &Sim) -> Result<Vec<Box<dyn Sink>>, Error> {
        let Some(cloner) = self.app.cloner.filter(|_| self.options.self_check) else {
            return Ok(Vec::new());
        };
        if sim.checksum().is_none() {
            let cause = "--self-check compares checksums, and `Game::checksum` adds nothing";
            return Err(Error::new(ErrorKind::Setting, cause));
        }
        Ok(vec![Box::new(SelfCheck::new(cloner, sim))])
    }

    fn source(
        &mut self,
        header: &Header,
        controls: &Controls,
        sinks: &mut Vec<Box<dyn Sink>>,
    ) -> (Source, Option<TakeOverPlan>) {
        let Self { app, options, inputs, .. } = self;
        let script = mem::take(&mut inputs.script);
        let Some(recording) = inputs.recording.take() else {
            let live = Live::new(controls.live_input(script.into_player()), header.settings);
            return (Source::Live(Box::new(live)), None);
        };
        let (path, tick) = (recording.path, options.take_over);
        let changes = recording.version_changes;
        sinks.push(Box::new(Verifier::new(path.clone(), changes, on_divergence(options))));
        let seeks = recording.overview.map_or(0, |overview| overview.seeks_before_take_over);
        let point = tick.map(|tick| TakeOverPoint { tick, seeks });
        let replay = Replay::new(path, recording.reader, header.settings, playback(options), point);

        let mut game_loop = live_loop(app, options);
        if let Some(rate) = options.tick_rate.or(header.settings.tick_rate) {
            game_loop = game_loop.tick_rate(rate);
        }
        let script = if tick.is_some() { script } else { Script::default() }.into_player();
        (Source::Replay(Box::new(replay)), Some(TakeOverPlan { game_loop, script }))
    }

    fn open_recording(&self, first_block: &[u8]) -> Result<Option<Recording>, Error> {
        match &self.options.record {
            Some(path) => Recording::create(path, first_block).map(Some),
            #[cfg(any(browser, test))]
            None if self.options.records_to_memory => Ok(Some(Recording::in_memory(first_block))),
            None => Ok(None),
        }
    }

    /// One recorder serves both the recording and the flight recorder.
    fn recorder(&self, encoder: Encoder, has_recording: bool) -> Recorder {
        let name = self.options.record.clone().unwrap_or_else(|| "the recording".into());
        let usual = if has_recording { 1 } else { FLIGHT_CHECKSUM_EVERY };
        Recorder::new(name, encoder, self.options.checksum_every.unwrap_or(usual))
    }

    /// The header of this run: a recording's setup and settings, or else new ones.
    fn header(&self, clock: &dyn Clock, saves: Saves) -> Header {
        let Self { app, options, inputs, .. } = self;
        let run_kind = self.run_kind();
        let (setup, settings) = match &inputs.recording {
            Some(recording) => {
                (Setup { run_kind, ..recording.header.setup.clone() }, recording.header.settings)
            }
            None => {
                let seed = options.seed.or(options.is_headless().then_some(0));
                let seed = seed.unwrap_or_else(|| random_seed(clock));
                let frame_cap = self.frame_cap().rate(Rate::HZ_60);
                let settings = LoopSettings { frame_cap, ..LoopSettings::of(&self.game_loop) };
                (
                    Setup { seed, size: app.size, flags: inputs.flags.clone(), saves, run_kind },
                    settings,
                )
            }
        };
        Header {
            app: app.name.clone(),
            game_version: app.version.clone(),
            engine_version: VERSION.to_owned(),
            setup,
            settings,
            has_actions: !app.bindings.is_empty(),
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
            keys: app.keys.maps(app.cloner.is_some())?,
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
