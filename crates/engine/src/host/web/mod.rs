//! The browser: `App::main` on a page's canvas. Only this module knows the DOM.

pub(crate) mod console;
mod driver;
mod events;
mod page;
mod query;
mod refresh;
mod screen;
mod translate;

use std::panic;
use std::process::ExitCode;
use std::rc::Rc;

use evenstep_time::RealClock;
use web_sys::js_sys::Math;

use crate::run::{self, Build, Launch};
use crate::{App, Error, IntoGame, Setup};
use driver::Driver;
use page::Page;
use screen::Screen;

/// Random seeds are under this, as on the desktop, so that JavaScript reads them exactly.
const SEED_LIMIT: f64 = (1_u64 << 53) as f64;

impl App {
    /// Is a whole program: reads the page's query string as flags, sends the log and panics to the
    /// console, starts the game on the page's canvas, and shows any error there.
    ///
    /// It returns once the game has started, and the browser then calls for each frame. The report
    /// goes to the page, in an `evenstep-end` event. `docs/web.md` has the details.
    #[must_use = "return this from `fn main`"]
    pub fn main<G: IntoGame>(self, build: impl FnOnce(&Setup) -> G) -> ExitCode {
        main(self, run::boxed(build))
    }
}

fn main(app: App, build: Build<'_>) -> ExitCode {
    show_panics();
    let started = Page::find().and_then(|page| start(page, app, build));
    started.map_or_else(
        |error| {
            page::show_error(&error.to_string());
            ExitCode::from(error.exit_status())
        },
        |()| ExitCode::SUCCESS,
    )
}

fn start(page: Page, app: App, build: Build<'_>) -> Result<(), Error> {
    let query::Flags { mut options, log } = query::parse(&app, page.flags()?)?;
    console::install(log);
    if !options.is_headless() {
        // The standard library has no source of randomness here.
        options.seed.get_or_insert_with(|| (Math::random() * SEED_LIMIT) as u64);
    }
    let launch = Launch::check(app, options)?;
    let mut screen = Screen::open(page.clone(), &launch.app)?;

    if launch.options.is_simulated() {
        let (mut simulation, mut session, outputs) = launch.simulate(build)?;
        simulation.run(&mut session);
        screen.measure();
        screen.paint(&mut session);
        page.hand_over(&outputs.finish(&mut session, false)?);
    } else {
        let (origin_ms, clock) = (page.now_ms(), RealClock::new());
        let (session, _) = launch.open(Rc::new(clock), build)?;
        events::run(Driver::new(session, screen, origin_ms), &page)?;
    }
    Ok(())
}

/// A panic in WebAssembly is otherwise a bare `unreachable`, with no message.
fn show_panics() {
    let earlier = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        page::show_error(&panic.to_string());
        earlier(panic);
    }));
}
