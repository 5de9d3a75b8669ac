//! `App::main` in a browser.

use std::panic;
use std::process::ExitCode;
use std::rc::Rc;

use evenstep_time::RealClock;

use super::{App, Build, Launch, boxed, query};
use crate::game::{Error, ErrorKind, IntoGame, Setup};
use crate::host::display;
use crate::host::web::{self, CanvasSurface, Page, PageScheduler, console};

impl App {
    /// Is a whole program: reads the page's query string as flags, sends the log and panics to the
    /// console, starts the game on the page's canvas, and shows any error there.
    ///
    /// It returns once the game has started, and the browser then calls for each frame. The report
    /// goes to the page, in an `evenstep-end` event. `docs/web.md` has the details.
    #[must_use = "return this from `fn main`"]
    pub fn main<G: IntoGame>(self, build: impl FnOnce(&Setup) -> G) -> ExitCode {
        main(self, boxed(build))
    }
}

fn main(app: App, build: Build<'_>) -> ExitCode {
    show_panics();
    let started = Page::find().and_then(|page| start(page, app, build));
    started.map_or_else(
        |error| {
            web::show_error(&error);
            ExitCode::from(error.exit_status())
        },
        |()| ExitCode::SUCCESS,
    )
}

fn start(page: Page, app: App, build: Build<'_>) -> Result<(), Error> {
    let warn = |text| console::print("warning", format_args!("{text}"));
    let mut options = query::parse(&app, page.flags()?, warn)?;
    console::install(options.log_level);
    if !options.is_headless() && options.replay.is_none() {
        options.seed.get_or_insert_with(web::random_seed);
    }
    options.records_to_memory = page.wants_recording();
    if let Some(name) = &options.replay {
        options.replay_bytes = Some(page.replay_bytes(name)?.into());
    }
    let mut launch = Launch::check(app, options)?;
    let mut surface =
        CanvasSurface::open(page.clone(), &launch.app.window.title, launch.app.window_size())?;

    if launch.options.is_simulated() {
        let (mut run, outputs) = launch.simulate(build)?;
        run.run_to_end();
        surface.measure();
        display::paint(&mut run.driver, &mut surface);
        let report = outputs.finish(&mut run.driver, None);
        page.send_recording(run.driver.recording_bytes());
        page.send_report(&report?);
    } else {
        let (origin_ms, clock) = (page.now_ms(), RealClock::new());
        let start = launch.start();
        let (mut driver, _) = launch.open(Rc::new(clock), build)?;
        start.apply(&mut driver);
        web::run(PageScheduler::new(driver, surface, origin_ms), &page)?;
    }
    Ok(())
}

/// A panic in WebAssembly is otherwise a bare `unreachable`, with no message.
fn show_panics() {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        web::show_error(&Error::new(ErrorKind::Game, panic));
        earlier(panic);
    }));
}
