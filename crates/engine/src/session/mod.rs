//! One run of a game: the core that every host drives.
//!
//! The session reads no clock and does no I/O. A host passes in the time and the input, and acts on
//! what comes back: a [`Pace`], [`Effect`]s, the window's settings and pixels.

mod executor;
mod keys;
mod limits;
mod meter;
mod painter;
mod report;
mod transport;

use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;
use std::vec;

use evenstep_input::{Action, Event, Key, ScriptPlayer};
use evenstep_loop::{Loop, State};
use evenstep_render::{Rect, Viewport};
use evenstep_time::{Pacing, Rate};

use crate::game::{Error, Fields, FrameCap, Game, Request, Status, WindowSettings};
use crate::sim::Sim;
use crate::sink::{Effect, Sink};
use crate::source::Source;
use crate::timeline::Ending;

use executor::OpenFrame;
use keys::StandardKeys;
pub(crate) use limits::Limits;
use meter::Meter;
use painter::Painter;
pub use report::Report;
pub(crate) use transport::AutoPause;
use transport::Transport;

/// What the app and the options have decided about a session.
pub(crate) struct SessionConfig {
    pub(crate) seed: u64,
    pub(crate) limits: Limits,
    pub(crate) frame_cap: FrameCap,
    pub(crate) eco: bool,
    pub(crate) auto_pause: AutoPause,
    pub(crate) standard_keys: bool,
    pub(crate) window: WindowSettings,
    /// At the app's logical size.
    pub(crate) viewport: Viewport,
    pub(crate) pause_overlay: Option<Rect>,
    pub(crate) render_threads: usize,
}

/// When the host should run the next frame.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Pace {
    /// In a replay at normal speed, the recorded length of that frame. It overrides `rate`.
    pub(crate) length: Option<Duration>,
    /// The most frames a second, if there is a limit.
    pub(crate) rate: Option<Rate>,
    /// Whether the wait should save power rather than be punctual.
    pub(crate) eco: bool,
}

pub(crate) struct Session {
    source: Box<dyn Source>,
    sim: Sim,
    sinks: Vec<Box<dyn Sink>>,
    pub(crate) transport: Transport,
    pub(crate) meter: Meter,
    painter: Painter,
    keys: Option<StandardKeys>,
    limits: Limits,
    seed: u64,
    open_frame: Option<OpenFrame>,
    effects: Vec<Effect>,
    failure: Option<Error>,
}

impl Session {
    /// Takes an idle loop, and starts it.
    pub(crate) fn new(
        config: SessionConfig,
        game: Box<dyn Game>,
        game_loop: Loop,
        source: Box<dyn Source>,
        sinks: Vec<Box<dyn Sink>>,
    ) -> Self {
        let pause_overlay = config.pause_overlay.filter(|_| config.standard_keys);
        Self {
            source,
            sim: Sim::new(game, config.window),
            sinks,
            transport: Transport::new(game_loop, config.frame_cap, config.eco, config.auto_pause),
            meter: Meter::new(),
            painter: Painter::new(config.viewport, pause_overlay, config.render_threads),
            keys: config.standard_keys.then(StandardKeys::default),
            limits: config.limits,
            seed: config.seed,
            open_frame: None,
            effects: Vec::new(),
            failure: None,
        }
    }

    /// Takes input, with positions in logical pixels, or anything else that a script can say. The
    /// only input that a replay takes is Escape.
    pub(crate) fn act(&mut self, action: Action) {
        if !self.source.is_live() && action == Action::Input(Event::KeyDown(Key::Escape)) {
            self.stop();
        }
        self.source.input(&self.transport.game_loop, action);
        self.transport.act(action);
    }

    pub(crate) fn pace(&self) -> Pace {
        let game_loop = &self.transport.game_loop;
        Pace {
            length: self.source.frame_length(game_loop),
            rate: game_loop.limiter().rate(),
            eco: self.transport.eco || game_loop.state() == State::Paused,
        }
    }

    /// What the host has to do, in order. Each effect is given once.
    pub(crate) fn take_effects(&mut self) -> vec::Drain<'_, Effect> {
        self.effects.drain(..)
    }

    /// Whether the run has ended. A command from a handle counts once the transport has applied it.
    pub(crate) fn is_over(&self) -> bool {
        !self.transport.game_loop.state().is_active()
    }

    /// Ends the run cleanly.
    pub(crate) fn stop(&mut self) {
        self.transport.request(Request::Stop);
    }

    /// Ends the run with an error. Only the first is kept.
    pub(crate) fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error);
        self.stop();
    }

    /// Ends the run with the game's error, if it has called `Control::fail`.
    fn take_game_failure(&mut self) {
        if let Some(error) = self.sim.control.failure.take() {
            self.fail(error);
        }
    }

    /// Ends the run, has the sinks complete their work, and returns the report.
    pub(crate) fn finish(&mut self, panicked: bool) -> Report {
        self.stop();
        self.meter.close_spans();
        self.source.finish(&self.transport.game_loop);
        let status = *self.status();
        if let Some(frame) = self.open_frame.take() {
            frame.count(&mut self.meter, &self.sim, &status);
        }
        let results = || (self.sim.checksum(), self.sim.fields());
        let (checksum, fields) = if panicked {
            // The game's state is half changed, and may make it panic again.
            panic::catch_unwind(AssertUnwindSafe(results)).unwrap_or_default()
        } else {
            results()
        };
        let ending = Ending { checksum: checksum.filter(|_| !panicked), status };
        self.sinks.drain(..).for_each(|sink| sink.finish(&ending, &mut self.effects));
        self.take_game_failure();
        self.report_with(checksum, fields)
    }

    /// The first thing that went wrong.
    pub(crate) fn result(&self) -> Result<(), Error> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    pub(crate) fn report(&self) -> Report {
        self.report_with(self.sim.checksum(), self.sim.fields())
    }

    fn report_with(&self, checksum: Option<u64>, game: Fields) -> Report {
        let (meter, status) = (&self.meter, self.status());
        Report {
            frames: meter.frames,
            ticks: self.ticks(),
            seed: self.seed,
            state: if status.settings.paused { State::Paused } else { State::Running },
            ledger: status.ledger,
            frame_times: meter.stats.overall(),
            steps_per_frame: meter.steps_per_frame.clone(),
            hitch_count: meter.profiler.hitch_count(),
            hitches: meter.profiler.worst_hitches().to_vec(),
            pacing: meter.pacing.unwrap_or(Pacing::Timer),
            missed_refreshes: meter.display_stats.map(|stats| stats.missed_refreshes),
            latency: meter.display_stats.and_then(|stats| stats.mean_latency()),
            checksum,
            game,
        }
    }

    pub(crate) fn status(&self) -> &Status {
        self.source.status()
    }

    /// How many ticks have run.
    pub(crate) fn ticks(&self) -> u64 {
        self.sim.ticks()
    }

    /// The lines of the input script that have not been played.
    pub(crate) fn script(&self) -> Option<&ScriptPlayer> {
        self.source.script()
    }

    pub(crate) fn game(&self) -> &dyn Game {
        self.sim.game()
    }

    pub(crate) fn game_mut(&mut self) -> &mut dyn Game {
        self.sim.game_mut()
    }

    /// How the game wants its window. The user can change that too, as by leaving fullscreen.
    #[cfg(any(display, test))]
    pub(crate) fn window(&mut self) -> &mut WindowSettings {
        &mut self.sim.control.window
    }
}
