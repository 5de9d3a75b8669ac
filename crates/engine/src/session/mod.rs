//! One run of a game: the core that every host drives.
//!
//! The session reads no clock and does no I/O. A host passes in the time and the input, and acts on
//! what comes back: a [`Pace`], [`Effect`]s, the window's settings and pixels.

mod controls;
mod executor;
mod keys;
mod limits;
mod meter;
mod outside;
mod painter;
mod player;
mod report;
mod run_up;
#[cfg(feature = "sound")]
mod sound;
mod take_over;
mod transport;
mod travel;
mod viewer;
mod window;

use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;
use std::vec;

use evenstep_input::{Action, Event, ScriptPlayer};
use evenstep_loop::{Loop, State};
use evenstep_render::{Rect, Viewport};
use evenstep_time::{Pacing, Rate, Timestamp};

use crate::game::{Error, Fields, FrameCap, Game, LoopSettings, Request, Status};
use crate::history::History;
use crate::sim::Sim;
use crate::sink::{Effect, Sink};
use crate::source::{Replay, Source, event_in, without_dead_zone};
use crate::timeline::{Ending, FrameStart};

pub(crate) use controls::Controls;
use keys::Gesture;
pub use keys::StandardKey;
pub(crate) use keys::{KeyChoices, KeyMaps};
pub(crate) use limits::Limits;
use limits::Progress;
pub(crate) use meter::Meter;
#[cfg(command_line)]
pub(crate) use meter::Place;
use painter::Painter;
pub use report::Report;
pub(crate) use run_up::RunUp;
pub(crate) use take_over::TakeOverPlan;
pub(crate) use transport::AutoPause;
use transport::Transport;
use travel::Travel;
pub(crate) use viewer::Viewer;
use window::Window;

/// What the app and the options have decided about a session.
pub(crate) struct SessionConfig {
    pub(crate) seed: u64,
    pub(crate) limits: Limits,
    pub(crate) frame_cap: FrameCap,
    pub(crate) eco: bool,
    pub(crate) auto_pause: AutoPause,
    pub(crate) keys: KeyMaps,
    /// At the app's logical size.
    pub(crate) viewport: Viewport,
    pub(crate) pause_overlay: Option<Rect>,
    pub(crate) render_threads: usize,
}

/// What a session is made of.
pub(crate) struct SessionParts {
    pub(crate) sim: Sim,
    /// An idle loop.
    pub(crate) game_loop: Loop,
    pub(crate) source: Source,
    pub(crate) sinks: Vec<Box<dyn Sink>>,
    pub(crate) history: Option<History>,
    pub(crate) viewer: Option<Viewer>,
    pub(crate) controls: Controls,
    pub(crate) meter: Meter,
    /// For a replay: how to go on live, and how many ticks it has, if that is known.
    pub(crate) take_over_plan: Option<TakeOverPlan>,
    pub(crate) recording_end: Option<u64>,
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
    source: Source,
    sim: Sim,
    sinks: Vec<Box<dyn Sink>>,
    history: Option<History>,
    pub(crate) transport: Transport,
    pub(crate) meter: Meter,
    painter: Painter,
    seed: u64,
    effects: Vec<Effect>,
    failure: Option<Error>,
    /// For drawing. The host sets it.
    pub(crate) save_error: Option<Error>,
    pub(crate) window: Window,

    keys: KeyMaps,
    controls: Controls,
    viewer: Option<Viewer>,
    gestures: Vec<Gesture>,
    travel: Travel,

    /// The host's last timestamp, the time since the one before, and the clock when that frame began.
    timestamp: Option<Timestamp>,
    frame_time: Duration,
    frame_began: Duration,
    /// A frame of the timeline that has started and not ended.
    open_frame: Option<FrameStart>,
    furthest_tick: u64,

    limits: Limits,
    /// Where the limits count from. `None` during a run-up that they leave out.
    shown_from: Option<Progress>,
    /// The host's frames in which a replay stood still, or showed its past.
    unrecorded: Progress,

    take_over_plan: Option<TakeOverPlan>,
    recording_end: Option<u64>,
    /// The tick to which a replay is skipping ahead, and whether it is an error not to reach it.
    seeking_to: Option<u64>,
    must_arrive: bool,
    /// The tick at which a live run-up ends, until that tick begins.
    run_up_to: Option<u64>,
}

impl Session {
    /// Starts the loop.
    pub(crate) fn new(config: SessionConfig, parts: SessionParts) -> Self {
        let SessionConfig { frame_cap, eco, auto_pause, .. } = config;
        Self {
            source: parts.source,
            sim: parts.sim,
            sinks: parts.sinks,
            history: parts.history,
            transport: Transport::new(parts.game_loop, frame_cap, eco, auto_pause),
            meter: parts.meter,
            painter: Painter::new(config.viewport, config.pause_overlay, config.render_threads),
            seed: config.seed,
            effects: Vec::new(),
            failure: None,
            save_error: None,
            window: Window::new(),
            keys: config.keys,
            controls: parts.controls,
            viewer: parts.viewer,
            gestures: Vec::new(),
            travel: Travel::default(),
            timestamp: None,
            frame_time: Duration::ZERO,
            frame_began: Duration::ZERO,
            open_frame: None,
            furthest_tick: 0,
            limits: config.limits,
            shown_from: Some(Progress::default()),
            unrecorded: Progress::default(),
            take_over_plan: parts.take_over_plan,
            recording_end: parts.recording_end,
            seeking_to: None,
            must_arrive: false,
            run_up_to: None,
        }
    }

    /// Takes input, with positions in logical pixels, or anything else that a script can say. In a
    /// replay, input goes to the viewer's controls, and with no display only the key that quits counts.
    pub(crate) fn act(&mut self, action: Action) {
        let action = without_dead_zone(action, self.controls.dead_zone);
        let seen = event_in(action).filter(|_| !matches!(action, Action::Quietly(_)));
        let is_for_bar = seen.is_some_and(|event| self.offer_to_viewer(&event));
        let quit = self.keys.replay.get(StandardKey::Quit).map(Event::KeyDown);
        match &mut self.source {
            Source::Live(live) if !is_for_bar => live.input(&self.transport.game_loop, action),
            Source::Replay(_) if quit.map(Action::Input) == Some(action) => self.stop(),
            _ => {}
        }
        self.apply_action(action).unwrap_or_else(|error| self.fail(error));
        if let Action::Rewind(_) = action {
            self.end_host_frame();
        }
    }

    pub(crate) fn pace(&self) -> Pace {
        let game_loop = &self.transport.game_loop;
        let recorded = |replay: &Replay| replay.frame_length(game_loop).or(self.review_length());
        Pace {
            length: self.source.replay().and_then(recorded),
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
        if !panicked {
            self.keep_review().unwrap_or_else(|error| self.fail(error));
            self.warn_of_missed_take_over();
        }
        self.source.finish(&self.transport.game_loop);
        let status = *self.status();
        if let Some(start) = self.open_frame.take() {
            self.meter.count_frame(start);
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

    /// The block that would complete the recording, if the run ended between these two frames.
    #[cfg(any(browser, command_line, test))]
    pub(crate) fn last_block(&self) -> Option<Vec<u8>> {
        // A replay may be in the middle of a frame, or showing its past.
        let checksum = self.source.is_live().then(|| self.sim.checksum()).flatten();
        let ending = Ending { checksum, status: *self.status() };
        self.sinks.iter().find_map(|sink| sink.last_block(&ending))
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
        let timing = meter.tracer.summary();
        Report {
            frames: meter.frames,
            ticks: self.ticks(),
            rewound_ticks: meter.ticks - self.ticks(),
            seed: self.seed,
            state: if status.settings.paused { State::Paused } else { State::Running },
            ledger: status.ledger,
            frame_times: meter.stats.overall(),
            steps_per_frame: meter.steps_per_frame.clone(),
            work: timing.work.filter(|_| meter.has_real_work),
            hitch_count: timing.hitch_count,
            hitches: timing.hitches,
            pacing: meter.pacing.unwrap_or(Pacing::Timer),
            missed_refreshes: meter.display_stats.map(|stats| stats.missed_refreshes),
            latency: meter.display_stats.and_then(|stats| stats.mean_latency()),
            sounds: self.soundtrack().started(),
            checksum,
            game,
        }
    }

    pub(crate) fn status(&self) -> &Status {
        self.source.status()
    }

    /// Whether what is shown is paused. A review has its own playhead, whatever the recording's does.
    fn is_paused(&self) -> bool {
        match self.travel.review {
            Some(_) => LoopSettings::of(&self.transport.game_loop).paused,
            None => self.status().settings.paused,
        }
    }

    /// The position on the timeline.
    pub(crate) fn ticks(&self) -> u64 {
        self.sim.ticks()
    }

    /// How often play has moved on by a tick. Unlike the position, this only grows.
    pub(crate) fn ticks_played(&self) -> u64 {
        self.meter.ticks + self.travel.reviewed_ticks
    }

    pub(crate) fn furthest_tick(&self) -> u64 {
        self.furthest_tick
    }

    pub(crate) fn is_live(&self) -> bool {
        self.source.is_live()
    }

    /// The lines of the input script that have not been played.
    pub(crate) fn script(&self) -> Option<&ScriptPlayer> {
        match &self.source {
            Source::Live(live) => Some(live.script()),
            Source::Replay(_) => None,
        }
    }

    pub(crate) fn game(&self) -> &dyn Game {
        self.sim.game()
    }

    pub(crate) fn game_mut(&mut self) -> &mut dyn Game {
        if let Some(history) = &mut self.history {
            history.mark_edited();
            // A replay goes on where it left off, and needs the way back there.
            if self.travel.review.is_none() {
                history.drop_future(&self.sim);
            }
        }
        self.sim.game_mut()
    }

    /// How the game wants its window. The user can change that too, as by leaving fullscreen.
    #[cfg(any(display, test))]
    pub(crate) fn window(&mut self) -> &mut crate::game::WindowSettings {
        &mut self.sim.control.window
    }
}
