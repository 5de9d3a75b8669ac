//! One run of a game: the core that every host drives.
//!
//! A host passes in time and input, and takes out pixels:
//!
//! ```text
//! while !session.is_over() {
//!     wait for a timestamp:  begin_wait, then handover and wait, or poll
//!     session.frame(timestamp)              input, ticks, update
//!     session.draw(size), raster(target)    only if the pixels are used
//!     session.begin_present()
//! }
//! ```
//!
//! The first timestamp only starts the clock; the game can be drawn after it all the same.

mod live;
mod meter;
mod pacing;
mod painter;
mod replay;
mod stage;
mod status;
mod steering;
#[cfg(test)]
mod tests;

use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::Duration;

use evenstep_input::{Action, Event, Key};
use evenstep_loop::{Loop, State};
use evenstep_time::{Clock, Rate, Timestamp};

use crate::api::control::{FrameCap, Request, WindowWishes};
use crate::api::options::Limits;
use crate::run::Notices;
use crate::{App, Error, Fields, Game, Report};

pub(crate) use live::{Live, Recorder};
use meter::Meter;
use painter::Painter;
pub(crate) use replay::Replay;
use stage::Stage;
pub(crate) use status::{Settings, Status};
use steering::Steering;

/// Where a run's ticks come from.
pub(crate) enum Source {
    Live(Box<Live>),
    Replay(Box<Replay>),
}

/// What a session is made of, besides the app's settings and the game.
pub(crate) struct Parts {
    /// Idle. In a replay it runs no frames, and serves only to be stopped.
    pub(crate) game_loop: Loop,
    pub(crate) frame_cap: FrameCap,
    pub(crate) source: Source,
    pub(crate) settings: Settings,
    pub(crate) clock: Rc<dyn Clock>,
    pub(crate) limits: Limits,
    pub(crate) seed: u64,
    pub(crate) threads: Option<usize>,
    pub(crate) notices: Notices,
}

pub(crate) struct Session {
    core: Core,
    source: Source,
    painter: Painter,
    seed: u64,
    failure: Option<Error>,
}

/// What live frames and replayed ones both work on.
struct Core {
    stage: Stage,
    steering: Steering,
    meter: Meter,
    status: Status,
    limits: Limits,
    /// How long frames should be, if the frame cap is no guide.
    budget: Option<Duration>,
    notices: Notices,
}

impl Core {
    fn is_over(&self) -> bool {
        !self.steering.game_loop.state().is_active()
    }

    fn begin_frame(&mut self, unseen: bool) {
        if let Some(hitch) = self.meter.begin_frame(unseen) {
            self.steering.game_loop.report_hitch(hitch);
        }
    }

    fn obey(&mut self, request: Request) {
        self.steering.obey(request);
    }

    fn act(&mut self, action: Action) {
        self.steering.act(action);
    }

    fn obey_game(&mut self) {
        for request in self.stage.control.requests.drain(..) {
            self.steering.obey(request);
        }
    }

    fn stop_at_limits(&mut self) {
        let Limits { elapsed, frames, ticks } = self.limits;
        let has_frame = self.meter.frames > 0;
        if elapsed.is_some_and(|limit| has_frame && self.status.ledger.elapsed >= limit)
            || frames.is_some_and(|limit| self.meter.frames >= limit)
            || ticks.is_some_and(|limit| self.status.ticks >= limit)
        {
            self.obey(Request::Stop);
        }
    }
}

/// Running.
impl Session {
    pub(crate) fn new(app: &App, game: Box<dyn Game>, parts: Parts) -> Result<Self, Error> {
        let core = Core {
            stage: Stage::new(game, app.window.clone(), app.standard_keys),
            steering: Steering::new(parts.game_loop, parts.frame_cap, app.auto_pause),
            meter: Meter::new(parts.clock),
            status: Status::start(parts.settings),
            limits: parts.limits,
            budget: None,
            notices: parts.notices,
        };
        let painter = Painter::new(app, parts.threads)?;
        Ok(Self { core, source: parts.source, painter, seed: parts.seed, failure: None })
    }

    /// Runs one frame's input, ticks and update. A replay ignores the timestamp.
    pub(crate) fn frame(&mut self, at: Timestamp) {
        if self.is_over() {
            return;
        }
        let result = match &mut self.source {
            Source::Live(live) => live.frame(&mut self.core, at),
            Source::Replay(replay) => replay.frame(&mut self.core),
        };
        self.settle(result);
    }

    /// In a replay, plays all that happened up to `time`, and moves the drawing to that instant.
    pub(crate) fn seek(&mut self, time: Duration) {
        if let Source::Replay(replay) = &mut self.source {
            let result = replay.seek(&mut self.core, time);
            self.settle(result);
        }
    }

    fn settle(&mut self, result: Result<(), Error>) {
        if let Some(error) = self.core.stage.control.failure.take().or(result.err()) {
            self.fail(error);
        }
        self.core.stop_at_limits();
    }

    /// Whether the run has ended. Commands from handles count once a wait, poll, frame or
    /// [`apply_commands`](Self::apply_commands) has taken them.
    pub(crate) fn is_over(&self) -> bool {
        self.core.is_over()
    }

    /// Ends the run cleanly.
    pub(crate) fn stop(&mut self) {
        self.core.obey(Request::Stop);
    }

    /// Ends the run with an error. The first one is the one reported.
    pub(crate) fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error);
        self.stop();
    }

    /// Completes the recording, and returns the report and the first thing that went wrong.
    pub(crate) fn finish(&mut self, panicked: bool) -> (Report, Result<(), Error>) {
        self.stop();
        self.core.meter.close_spans();
        let game_part = if panicked {
            // The game's state is half changed, and may make it panic again.
            panic::catch_unwind(AssertUnwindSafe(|| self.game_part())).unwrap_or_default()
        } else {
            self.game_part()
        };
        let finished = match &mut self.source {
            Source::Live(live) => live.finish(&mut self.core, game_part.0.filter(|_| !panicked)),
            Source::Replay(replay) => replay.finish(&mut self.core),
        };
        self.settle(finished);
        (self.report_with(game_part), self.failure.take().map_or(Ok(()), Err))
    }

    pub(crate) fn report(&self) -> Report {
        self.report_with(self.game_part())
    }

    fn game_part(&self) -> (Option<u64>, Fields) {
        let mut fields = Fields::default();
        self.core.stage.game.report(&mut fields);
        (self.core.stage.checksum(), fields)
    }

    fn report_with(&self, (checksum, game): (Option<u64>, Fields)) -> Report {
        let Core { meter, status, .. } = &self.core;
        Report {
            frames: meter.frames,
            ticks: status.ticks,
            seed: self.seed,
            state: if status.settings.paused { State::Paused } else { State::Running },
            ledger: status.ledger,
            frame_times: meter.stats.overall(),
            steps_per_frame: meter.steps_per_frame.clone(),
            hitch_count: meter.profiler.hitch_count(),
            hitches: meter.profiler.worst_hitches().to_vec(),
            checksum,
            game,
        }
    }

    pub(crate) fn notices(&self) -> Notices {
        self.core.notices
    }

    pub(crate) fn status(&self) -> &Status {
        &self.core.status
    }

    pub(crate) fn game(&self) -> &dyn Game {
        &*self.core.stage.game
    }

    pub(crate) fn game_mut(&mut self) -> &mut dyn Game {
        &mut *self.core.stage.game
    }
}

/// What the window tells the session, and what it asks.
impl Session {
    /// Takes in an event, with positions in logical pixels. A replay heeds only Escape.
    pub(crate) fn input(&mut self, event: &Event) {
        self.act(Action::Input(*event));
    }

    /// Takes in anything that a script could say. Hiding and blurring also release all keys.
    pub(crate) fn act(&mut self, action: Action) {
        match &mut self.source {
            Source::Live(live) => live.input_of(action, self.core.steering.is_paused()),
            Source::Replay(_) if action == Action::Input(Event::KeyDown(Key::Escape)) => {
                self.stop()
            }
            Source::Replay(_) => {}
        }
        self.core.act(action);
    }

    /// The frame cap follows this rate, unless the game or a flag chose another.
    pub(crate) fn set_display_rate(&mut self, rate: Rate) {
        self.core.steering.set_display_rate(rate);
    }

    /// Has `wake` called, on any thread, when a handle or a signal sends a command.
    pub(crate) fn set_waker(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.core.steering.game_loop.set_waker(wake);
    }

    /// Takes the commands that handles and signals have sent.
    pub(crate) fn apply_commands(&mut self) {
        self.core.steering.game_loop.apply_commands();
    }

    /// How the game wants its window. It can change in any frame.
    pub(crate) fn window(&self) -> &WindowWishes {
        &self.core.stage.control.window
    }

    /// For a host whose user can undo a wish, as Escape ends a browser's fullscreen.
    #[cfg(target_family = "wasm")]
    pub(crate) fn window_mut(&mut self) -> &mut WindowWishes {
        &mut self.core.stage.control.window
    }
}
