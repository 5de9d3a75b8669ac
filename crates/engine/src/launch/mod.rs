//! From an app and its options to a finished run: check everything, put a session together, pick a
//! host, and complete the outputs.

mod app;
mod assemble;
#[cfg(browser)]
mod browser;
#[cfg(command_line)]
mod cli;
mod destinations;
mod export;
#[cfg(any(command_line, browser, test))]
mod flags;
#[cfg(command_line)]
mod flight;
mod headless;
mod inputs;
mod options;
mod outputs;
mod paths;
#[cfg(any(browser, test))]
mod query;
mod start;
mod test_run;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, RandomState};
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::rc::Rc;
use std::{env, process};

use evenstep_loop::Loop;
use evenstep_render::{MAX_SIDE, Viewport};
use evenstep_time::{ManualClock, Rate, RealClock};

use crate::game::{Error, ErrorKind, FrameCap, Game, IntoGame, Setup};
use crate::host::{Desktop, realtime};
use crate::session::{Limits, Report};

pub use app::App;
use export::Export;
use headless::HeadlessRun;
use inputs::Inputs;
pub use options::Options;
use outputs::Outputs;
use start::{Hook, Start};
pub use test_run::TestRun;

/// Builds a game of any type, so that the engine is compiled once and not for each game.
type Build<'a> = Box<dyn FnOnce(&Setup) -> Result<Box<dyn Game>, Error> + 'a>;

fn boxed<'a, G: IntoGame>(build: impl FnOnce(&Setup) -> G + 'a) -> Build<'a> {
    Box::new(|setup| Ok(Box::new(build(setup).into_game()?)))
}

/// A run whose settings and files have been checked, and that has written nothing yet.
struct Launch {
    app: App,
    options: Options,
    game_loop: Loop,
    inputs: Inputs,
    desktop: Option<Desktop>,
    /// As they were given. For the export of a replay, the session gets fewer.
    limits: Limits,
    /// Where the picture goes, if the run is headless only because there is no display.
    fallback_picture: Option<PathBuf>,
    after_run_up: Option<Hook>,
}

impl Launch {
    /// Checks everything but the display.
    fn check(app: App, options: Options) -> Result<Self, Error> {
        app.first_error.clone().map_or(Ok(()), Err)?;
        app.viewport()?;
        app.keys.maps(app.cloner.is_some())?;
        options.check()?;
        if options.self_check && app.cloner.is_none() {
            return Err(Error::needs_rewind(ErrorKind::Setting, "--self-check"));
        }
        let game_loop = assemble::build_loop(&app, &options)?;
        let inputs = Inputs::read(&app, &options)?;
        let limits = options.limits;
        let launch = Self {
            app,
            options,
            game_loop,
            inputs,
            desktop: None,
            limits,
            fallback_picture: None,
            after_run_up: None,
        };
        launch.output_viewport()?;
        if let Some(path) = &launch.options.export {
            export::check(path, launch.simulated_rate())?;
        }
        launch.options.screenshot.as_deref().map_or(Ok(()), export::check_screenshot)?;
        launch.options.audio.as_deref().map_or(Ok(()), export::check_audio)?;
        paths::check(&launch.options)?;
        Ok(launch)
    }

    /// Finds the display, for a run that keeps the thread until it ends.
    fn connect(mut self) -> Result<Self, Error> {
        let Self { app, options, game_loop, .. } = &mut self;
        if cfg!(all(target_family = "wasm", target_os = "unknown")) && !options.is_simulated() {
            let cause = "a browser cannot wait for a run in real time; start it with `App::main`";
            return Err(Error::new(ErrorKind::NoDisplay, cause));
        }
        match (!options.is_headless()).then(Desktop::connect).transpose() {
            Ok(desktop) => self.desktop = desktop,
            Err(error) if error.kind() == ErrorKind::NoDisplay && app.headless_fallback => {
                options.notices().note(format_args!("{error}; running headless instead"));
                options.headless = true;
                options.fps = options.fps.filter(Option::is_some);
                options.check()?;
                game_loop.set_aligned_ticks(app.align_ticks.unwrap_or(false));
                let picture = options.screenshot.get_or_insert_with(|| temp_picture(&app.name));
                self.fallback_picture = Some(picture.clone());
            }
            Err(error) => return Err(error),
        }
        Ok(self)
    }

    /// Runs the game to its end, on the host that the options call for.
    fn run(mut self, build: Build<'_>) -> Result<Report, Error> {
        let notices = self.options.notices();
        let fallback_picture = self.fallback_picture.take();
        let report = if self.options.is_simulated() {
            let (mut run, outputs) = self.simulate(build)?;
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| run.run_to_end()));
            outputs.complete(&mut run.driver, outcome)
        } else {
            let (clock, desktop) = (RealClock::new(), self.desktop.take());
            let icon = self.app.icon.take();
            let (window_size, start) = (self.app.window_size(), self.start());
            let (mut driver, outputs) = self.open(Rc::new(clock), build)?;
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
                start.apply(&mut driver);
                match desktop {
                    _ if driver.session.is_over() => {}
                    Some(desktop) => desktop.run(&mut driver, clock, window_size, icon.as_ref()),
                    None => realtime::run(&mut driver),
                }
            }));
            outputs.complete(&mut driver, outcome)
        }?;
        if let Some(picture) = fallback_picture {
            notices.note(format_args!("the last frame is in {}", picture.display()));
        }
        Ok(report)
    }

    /// Builds the game on a simulated clock, and brings it to where the run starts.
    fn simulate(mut self, build: Build<'_>) -> Result<(HeadlessRun, Outputs), Error> {
        let (clock, options, rate) =
            (ManualClock::new(), self.options.clone(), self.simulated_rate());
        let frame_lengths = self.inputs.frame_lengths.take();
        if options.export.is_some() && options.replay.is_some() {
            // There the limits count the frames that are exported, not those that were recorded.
            self.options.limits.frames = None;
            self.options.limits.elapsed = None;
        }
        let overview = self.inputs.recording.as_ref().and_then(|it| it.overview.as_ref());
        let length = overview.map(|it| it.length);
        let start = self.start();
        let (mut driver, outputs) = self.open(Rc::new(clock.clone()), build)?;
        if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(|| start.apply(&mut driver))) {
            outputs.resume_panic(&mut driver, panic);
        }
        let create = |path| Export::create(path, rate, outputs.viewport, length, &options, &driver);
        let export = options.export.as_deref().filter(|_| driver.session.result().is_ok());
        match export.map(create).transpose() {
            Ok(export) => Ok((
                HeadlessRun::new(driver, clock, rate, frame_lengths, export, &outputs, &options),
                outputs,
            )),
            Err(error) => outputs.finish(&mut driver, None).and(Err(error)),
        }
    }

    fn start(&mut self) -> Start {
        Start::new(&self.options, self.simulated_rate(), self.after_run_up.take())
    }

    /// What screenshots and exports are drawn for.
    fn output_viewport(&self) -> Result<Viewport, Error> {
        let ((width, height), scale) = (self.app.size, self.options.scale.unwrap_or(1));
        let (width, height) = (width * scale, height * scale);
        self.app.viewport()?.with_physical_size(width, height).map_err(|_| {
            let cause = format!("it makes {width}x{height}, and a side can be at most {MAX_SIDE}");
            Error::setting(format!("invalid --scale `{scale}`: {cause}"))
        })
    }

    fn frame_cap(&self) -> FrameCap {
        let from_flag = |fps: Option<Rate>| fps.map_or(FrameCap::Uncapped, FrameCap::At);
        self.options.fps.map_or(self.app.frame_cap, from_flag)
    }

    /// The rate at which a simulated clock starts.
    fn simulated_rate(&self) -> Rate {
        self.frame_cap().rate(Rate::HZ_60).unwrap_or(Rate::HZ_60)
    }
}

fn temp_picture(app: &str) -> PathBuf {
    let name: String = app.chars().filter(char::is_ascii_alphanumeric).collect();
    let nonce = RandomState::new().hash_one(process::id()) as u32;
    env::temp_dir().join(format!("evenstep-{}-{nonce:08x}.png", name.to_lowercase()))
}
