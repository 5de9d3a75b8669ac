//! The only caller of the game.

mod snapshot;

use evenstep_input::{Input, KeyLabels};
use evenstep_loop::Step;
use evenstep_render::Canvas;
use evenstep_time::FrameStats;
use glam::Vec2;
use tracing::trace_span;

use crate::TARGET;
use crate::game::{
    Checksum, Control, Fields, Frame, Game, GameSettings, Position, Status, Tick, Update,
    UpdateTiming, WindowSettings,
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
}

impl Sim {
    pub(crate) fn new(game: Box<dyn Game>, window: WindowSettings) -> Self {
        Self {
            game,
            position: Position::default(),
            pointer: None,
            settings: GameSettings::default(),
            control: Control::new(window),
        }
    }

    pub(crate) fn tick(&mut self, step: Step, input: &Input) {
        let _span = trace_span!(target: TARGET, "tick", number = step.number()).entered();
        // Counted first, so that the report includes a tick that panics.
        self.position.advance(step);
        self.game.tick(&mut Tick { step, input, control: &mut self.control });
        self.note_settings();
    }

    pub(crate) fn update(&mut self, timing: UpdateTiming, input: &Input) {
        self.pointer = input.pointer().position();
        let ticks = self.ticks();
        self.game.update(&mut Update { timing, ticks, input, control: &mut self.control });
        self.note_settings();
    }

    fn note_settings(&mut self) {
        self.control.requests.iter().for_each(|&request| self.settings.note(request));
    }

    /// Forgets what the game has asked of the loop, for a tick or an update that has run before.
    pub(crate) fn drop_requests(&mut self) {
        self.control.requests.clear();
        self.control.rewind = None;
    }

    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        status: &Status,
        stats: &FrameStats,
        key_labels: &KeyLabels,
    ) {
        let frame = Frame {
            position: &self.position,
            status,
            stats,
            key_labels,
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
