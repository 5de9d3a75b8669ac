//! The only caller of the game.

mod snapshot;

use std::any::Any;

use evenstep_audio::Soundtrack;
use evenstep_input::{Bindings, Input, KeyLabels};
use evenstep_loop::Step;
use evenstep_render::Canvas;
use evenstep_time::FrameStats;
use glam::Vec2;

use crate::game::{
    Amendment, Checksum, Control, Error, Fields, Frame, Game, GameSettings, Position, RunKind,
    Status, Tick, Update, UpdateTiming, WindowRequests, WindowSettings, WindowState,
};

pub(crate) use snapshot::{Cloner, Snapshot};

/// A game, where it is on its timeline, and what it has asked for.
pub(crate) struct Sim {
    game: Box<dyn Game>,
    pub(crate) position: Position,
    /// As the last update saw it.
    pointer: Option<Vec2>,
    pub(crate) settings: GameSettings,
    pub(crate) control: Control,
    /// What the last tick asked to change once it has rewound.
    pub(crate) amendment: Option<Amendment>,
    pub(crate) soundtrack: Soundtrack,
    run_kind: RunKind,
    is_rerun: bool,
}

/// What only drawing may see.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub(crate) status: &'a Status,
    pub(crate) stats: &'a FrameStats,
    pub(crate) key_labels: &'a KeyLabels,
    pub(crate) bindings: &'a Bindings,
    pub(crate) save_error: Option<&'a Error>,
    pub(crate) window: WindowState,
}

impl Sim {
    pub(crate) fn new(game: Box<dyn Game>, window: WindowSettings, run_kind: RunKind) -> Self {
        Self {
            game,
            position: Position::default(),
            pointer: None,
            settings: GameSettings::default(),
            control: Control::new(window),
            amendment: None,
            soundtrack: Soundtrack::new().without_output(),
            run_kind,
            is_rerun: false,
        }
    }

    /// Whether the next ticks and updates are being skipped over or run again, and so are not heard.
    pub(crate) fn set_rerun(&mut self, is_rerun: bool) {
        self.is_rerun = is_rerun;
        self.soundtrack.set_heard(!is_rerun);
    }

    pub(crate) fn run_kind(&self) -> RunKind {
        if self.is_rerun { RunKind::Rerun } else { self.run_kind }
    }

    pub(crate) fn tick(&mut self, step: Step, input: &Input) {
        // Counted first, so that the report includes a tick that panics.
        self.position.advance(step);
        let (run_kind, audio) = (self.run_kind(), self.soundtrack.tick(step.span()));
        self.amendment = None;
        let (control, amendment) = (&mut self.control, &mut self.amendment);
        let game_type = (&*self.game as &dyn Any).type_id();
        self.game.tick(&mut Tick { step, input, control, audio, run_kind, game_type, amendment });
        self.note_settings();
    }

    pub(crate) fn update(&mut self, timing: UpdateTiming, input: &Input) {
        self.pointer = input.pointer().position();
        let ticks = self.ticks();
        let (run_kind, audio) = (self.run_kind(), self.soundtrack.update(timing.real_dt));
        let control = &mut self.control;
        self.game.update(&mut Update { timing, ticks, input, control, audio, run_kind });
        self.note_settings();
    }

    fn note_settings(&mut self) {
        self.control.requests.iter().for_each(|&request| self.settings.note(request));
    }

    /// Forgets what the game has asked for, for a tick or an update that has run before.
    pub(crate) fn drop_requests(&mut self) {
        self.control.requests.clear();
        self.control.rewind = None;
        self.control.side_effects.clear();
        self.control.window_requests = WindowRequests::default();
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, surroundings: Surroundings<'_>) {
        let Surroundings { status, stats, key_labels, bindings, save_error, window } = surroundings;
        let frame = Frame {
            position: &self.position,
            status,
            stats,
            key_labels,
            bindings,
            save_error,
            window,
            pointer: self.pointer,
            size: canvas.size(),
        };
        self.game.draw(canvas, &frame);
    }

    /// `None` if the game has no checksum.
    pub(crate) fn checksum(&self) -> Option<u64> {
        let mut sum = Checksum::new();
        self.game.checksum(&mut sum);
        sum.finish_if_used()
    }

    /// The checksum, with its labelled parts.
    pub(crate) fn checksum_in_parts(&self) -> Checksum {
        let mut sum = Checksum::with_parts();
        self.game.checksum(&mut sum);
        sum
    }

    /// The game's own part of the report.
    pub(crate) fn fields(&self) -> Fields {
        let mut fields = Fields::default();
        self.game.report(&mut fields);
        fields
    }

    /// How many ticks have run, less those that rewinds undid.
    pub(crate) fn ticks(&self) -> u64 {
        self.position.ticks()
    }

    pub(crate) fn game(&self) -> &dyn Game {
        &*self.game
    }

    pub(crate) fn game_mut(&mut self) -> &mut dyn Game {
        &mut *self.game
    }
}
