//! From an app and its options to a finished run.

mod inputs;
mod notices;
mod outputs;

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::rc::Rc;
use std::{env, process};

use evenstep_loop::{Command, Loop};
use evenstep_time::{Clock, ManualClock, Rate, RealClock};

use crate::api::control::FrameCap;
use crate::files::recording::{Header, Writer};
use crate::files::{export, paths};
use crate::host::simulated::Simulation;
use crate::host::{self, Display};
use crate::session::{Live, Parts, Recorder, Replay, Session, Settings, Source, Status};
use crate::{App, Error, ErrorKind, Game, IntoGame, Options, Report, Setup};

use inputs::Inputs;
pub(crate) use inputs::open_recording;
pub(crate) use notices::{Notices, print};
pub(crate) use outputs::Outputs;

/// Builds a game of any type, so that the engine is compiled once and not for each game.
pub(crate) type Build<'a> = Box<dyn FnOnce(&Setup) -> Result<Box<dyn Game>, Error> + 'a>;

pub(crate) fn boxed<'a, G: IntoGame>(build: impl FnOnce(&Setup) -> G + 'a) -> Build<'a> {
    Box::new(|setup| Ok(Box::new(build(setup).into_game()?)))
}

/// A run whose settings and files have been checked, and that has written nothing yet.
pub(crate) struct Launch {
    pub(crate) app: App,
    pub(crate) options: Options,
    game_loop: Loop,
    inputs: Inputs,
    display: Option<Display>,
    /// Where the picture goes, if the run is headless only for want of a display.
    fallback_picture: Option<PathBuf>,
}

impl Launch {
    /// Checks everything but the display.
    pub(crate) fn check(app: App, options: Options) -> Result<Self, Error> {
        let notices = Notices { attended: options.attended };
        app.refused.clone().map_or(Ok(()), Err)?;
        app.viewport()?;
        options.check()?;
        let game_loop = build_loop(&app, &options)?;
        let inputs = Inputs::read(&app, &options, notices)?;
        if let Some(path) = &options.export {
            export::check(path, simulated_rate(&app, &options))?;
        }
        options.screenshot.as_deref().map_or(Ok(()), export::check_screenshot)?;
        paths::check(&options)?;
        Ok(Self { app, options, game_loop, inputs, display: None, fallback_picture: None })
    }

    /// Checks everything, for a run that keeps the thread until it ends.
    pub(crate) fn prepare(app: App, options: Options) -> Result<Self, Error> {
        let Self { app, mut options, game_loop, inputs, .. } = Self::check(app, options)?;
        if cfg!(all(target_family = "wasm", target_os = "unknown")) && !options.is_simulated() {
            let cause = "a browser cannot wait for a run in real time; start it with `App::main`";
            return Err(Error::new(ErrorKind::NoDisplay, cause));
        }
        let notices = Notices { attended: options.attended };
        let (mut display, mut fallback_picture) = (None, None);
        match (!options.is_headless()).then(Display::connect).transpose() {
            Ok(connected) => display = connected,
            Err(error) if error.kind() == ErrorKind::NoDisplay && app.headless_fallback => {
                notices.give(format_args!("{error}; running headless instead"));
                options.headless = true;
                options.fps = options.fps.filter(Option::is_some);
                let picture = options.screenshot.get_or_insert_with(|| temp_picture(&app.name));
                fallback_picture = Some(picture.clone());
            }
            Err(error) => return Err(error),
        }
        Ok(Self { app, options, game_loop, inputs, display, fallback_picture })
    }

    /// Runs the game to its end, on the host that the options call for.
    pub(crate) fn run(mut self, build: Build<'_>) -> Result<Report, Error> {
        let notices = Notices { attended: self.options.attended };
        let fallback_picture = self.fallback_picture.take();
        let report = if self.options.is_simulated() {
            let (mut simulation, mut session, outputs) = self.simulate(build)?;
            guarded(&mut session, &outputs, |session| simulation.run(session))
        } else {
            let (clock, display) = (RealClock::new(), self.display.take());
            let window_size = self.app.window_size();
            let (mut session, outputs) = self.open(Rc::new(clock), build)?;
            guarded(&mut session, &outputs, |session| match display {
                Some(display) => display.run(session, clock, window_size),
                None => host::realtime::run(session),
            })
        }?;
        if let Some(picture) = fallback_picture {
            notices.give(format_args!("the last frame is in {}", picture.display()));
        }
        Ok(report)
    }

    /// Builds the game on a simulated clock.
    pub(crate) fn simulate(
        mut self,
        build: Build<'_>,
    ) -> Result<(Simulation, Session, Outputs), Error> {
        let (clock, options, size) = (ManualClock::new(), self.options.clone(), self.app.size);
        let frame_lengths = self.inputs.frame_lengths.take();
        if options.export.is_some() && options.replay.is_some() {
            // There the limit counts the frames that are exported, not those that were recorded.
            self.options.limits.frames = None;
        }
        let rate = simulated_rate(&self.app, &options);
        let (mut session, outputs) = self.open(Rc::new(clock.clone()), build)?;
        match Simulation::new(clock, rate, frame_lengths, size, &options, &mut session) {
            Ok(simulation) => Ok((simulation, session, outputs)),
            Err(error) => outputs.finish(&mut session, false).and(Err(error)),
        }
    }

    /// Builds the game, and starts the recording.
    pub(crate) fn open(
        self,
        clock: Rc<dyn Clock>,
        build: Build<'_>,
    ) -> Result<(Session, Outputs), Error> {
        let frame_cap = frame_cap(&self.app, &self.options);
        let Self { app, options, mut game_loop, inputs, .. } = self;
        game_loop
            .apply(Command::SetFrameCap(frame_cap.rate(Rate::HZ_60)))
            .map_err(Error::setting)?;
        let (header, reader) = match inputs.recording {
            Some((mut header, reader)) => {
                header.setup.flags = inputs.flags;
                (header, Some(reader))
            }
            None => {
                let chosen = options.seed.or(options.is_headless().then_some(0));
                let seed = chosen.unwrap_or_else(|| random_seed(&*clock));
                let header = Header {
                    app: app.name.clone(),
                    game_version: app.version.clone(),
                    engine_version: crate::VERSION.to_owned(),
                    setup: Setup { seed, size: app.size, flags: inputs.flags },
                    settings: Settings::of(&game_loop),
                };
                (header, None)
            }
        };
        let game = build(&header.setup)?;
        let source = match reader.zip(options.replay.clone()) {
            Some((reader, path)) => {
                Source::Replay(Box::new(Replay::new(path, reader, Status::start(header.settings))))
            }
            None => {
                let recorder = start_recording(&options, &header)?;
                Source::Live(Box::new(Live::new(inputs.script.into_player(), recorder)))
            }
        };
        let parts = Parts {
            game_loop,
            frame_cap,
            source,
            settings: header.settings,
            clock,
            limits: options.limits,
            seed: header.setup.seed,
            threads: options.threads,
            notices: Notices { attended: options.attended },
        };
        Ok((Session::new(&app, game, parts)?, Outputs::start(&options)))
    }
}

/// Runs a host, and completes the outputs even if the game or the window system panics.
fn guarded(
    session: &mut Session,
    outputs: &Outputs,
    host: impl FnOnce(&mut Session),
) -> Result<Report, Error> {
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        host(session);
        outputs.save_screenshot(session);
    }));
    let report = outputs.finish(session, outcome.is_err());
    if let Err(panic) = outcome {
        if let Err(error) = report {
            session.notices().warn(format_args!("{error}"));
        }
        panic::resume_unwind(panic);
    }
    report
}

fn frame_cap(app: &App, options: &Options) -> FrameCap {
    options.fps.map_or(app.frame_cap, |fps| fps.map_or(FrameCap::Lifted, FrameCap::At))
}

/// The rate at which a simulated clock starts.
fn simulated_rate(app: &App, options: &Options) -> Rate {
    frame_cap(app, options).rate(Rate::HZ_60).unwrap_or(Rate::HZ_60)
}

fn build_loop(app: &App, options: &Options) -> Result<Loop, Error> {
    let mut builder = app.game_loop.clone();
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
    builder.build_with(&app.handle).map_err(Error::setting)
}

fn start_recording(options: &Options, header: &Header) -> Result<Option<Recorder>, Error> {
    let Some(path) = options.record.clone() else { return Ok(None) };
    let file = File::create(&path).map_err(|error| Error::file(&path, error))?;
    let writer = Writer::new(file, header).map_err(|error| Error::output(&path, error))?;
    Ok(Some(Recorder { path, writer, checksum_every: options.checksum_every.unwrap_or(1) }))
}

/// Under 2^53, so that it survives readers that take every JSON number as a float.
fn random_seed(clock: &dyn Clock) -> u64 {
    RandomState::new().hash_one(clock.now()) >> 11
}

fn temp_picture(app: &str) -> PathBuf {
    let name: String = app.chars().filter(char::is_ascii_alphanumeric).collect();
    let nonce = RandomState::new().hash_one(process::id()) as u32;
    env::temp_dir().join(format!("evenstep-{}-{nonce:08x}.png", name.to_lowercase()))
}
