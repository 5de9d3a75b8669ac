//! A timeline that the loop and the player decide as the run goes.

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use evenstep_input::{Action, Event, Input, ScriptPlayer};
use evenstep_loop::{Loop, State, Step};
use evenstep_time::Timestamp;

use super::Source;
use crate::game::{Error, LoopSettings, Status, UpdateTiming};
use crate::timeline::{Entry, FrameStart};

/// Ticks from the loop, with input from the host and from a script.
pub(crate) struct Live {
    tick_input: Latch,
    /// The ticks' input with the presses and releases of a pause, in case a single step follows.
    step_input: Option<Input>,
    update_input: Latch,
    script: ScriptPlayer,
    /// What timed script lines ask of the transport. It takes effect after the update, as a
    /// standard key does.
    deferred: VecDeque<Action>,
    cursor: LiveCursor,
    status: Status,
}

/// One reader's input.
#[derive(Default)]
struct Latch {
    input: Input,
    /// Most frames have no events, and clearing every key would be a tenth of such a frame's work.
    has_events: bool,
}

impl Latch {
    fn apply(&mut self, event: &Event, quietly: bool) {
        self.has_events = true;
        if quietly { self.input.apply_quietly(event) } else { self.input.apply(event) }
    }

    fn clear_edges(&mut self) {
        if mem::take(&mut self.has_events) {
            self.input.clear_edges();
        }
    }
}

/// How far the frame has got.
#[derive(Clone, Copy)]
enum LiveCursor {
    BetweenFrames,
    Start { hidden: bool },
    BetweenTicks,
    BeforeTick(Step),
    AfterTick,
    AfterUpdate,
}

impl Live {
    pub(crate) fn new(script: ScriptPlayer, settings: LoopSettings) -> Self {
        Self {
            tick_input: Latch::default(),
            step_input: None,
            update_input: Latch::default(),
            script,
            deferred: VecDeque::new(),
            cursor: LiveCursor::BetweenFrames,
            status: Status::initial(settings),
        }
    }

    /// Latches the input in `action`. After a resume, ticks do not see the presses and releases of the
    /// pause, only what is still held. A single step does see them.
    fn latch(&mut self, action: Action, paused: bool) {
        let event = match action {
            Action::Input(event) => event,
            Action::Blur | Action::Hide => Event::FocusLost,
            _ => return,
        };
        self.update_input.apply(&event, false);
        if paused {
            self.step_input.get_or_insert_with(|| self.tick_input.input.clone()).apply(&event);
        } else {
            self.step_input = None;
        }
        self.tick_input.apply(&event, paused);
    }

    fn start(&mut self, game_loop: &Loop, hidden: bool) -> Entry<'_> {
        let elapsed = game_loop.ledger().elapsed;
        while let Some(action) = self.script.next_at_time(elapsed) {
            self.input(game_loop, action);
            self.deferred.push_back(action);
        }
        self.cursor = LiveCursor::BetweenTicks;
        Entry::FrameStart(FrameStart { length: game_loop.frame().length, hidden })
    }

    /// The script's lines for this tick, one a call, and then the tick.
    fn tick(&mut self, step: Step) -> Entry<'_> {
        if let Some(action) = self.script.next_at_tick(step.number()) {
            self.latch(action, false);
            self.cursor = LiveCursor::BeforeTick(step);
            return Entry::Action(action);
        }
        self.cursor = LiveCursor::AfterTick;
        Entry::Tick { step, input: &self.tick_input.input, expected: None }
    }

    fn tick_or_update(&mut self, game_loop: &mut Loop, now: Duration) -> Entry<'_> {
        if let Some(step) = game_loop.next_tick(now) {
            if game_loop.state() != State::Paused {
                self.step_input = None;
            } else if let Some(input) = self.step_input.take() {
                self.tick_input = Latch { input, has_events: true };
            }
            return self.tick(step);
        }
        let (frame, settings) = (game_loop.frame(), LoopSettings::of(game_loop));
        let dt = if settings.paused { Duration::ZERO } else { frame.duration };
        let timing = UpdateTiming { dt, real_dt: frame.real_duration, settings };
        self.cursor = LiveCursor::AfterUpdate;
        Entry::Update { timing, input: &self.update_input.input }
    }

    /// The deferred actions, one a call, and then the end of the frame.
    fn end(&mut self, game_loop: &mut Loop) -> Entry<'_> {
        if let Some(action) = self.deferred.pop_front() {
            return Entry::Action(action);
        }
        game_loop.end_frame();
        self.update_input.clear_edges();
        self.status = Status::of(game_loop);
        self.cursor = LiveCursor::BetweenFrames;
        Entry::FrameEnd { status: &self.status, expected: None }
    }
}

impl Source for Live {
    fn begin_frame(&mut self, game_loop: &mut Loop, at: Timestamp, hidden: bool) -> bool {
        let is_frame = game_loop.begin_frame(at);
        if is_frame {
            self.cursor = LiveCursor::Start { hidden };
        } else {
            self.status = Status::of(game_loop);
        }
        is_frame
    }

    fn next(&mut self, game_loop: &mut Loop, now: Duration) -> Result<Option<Entry<'_>>, Error> {
        Ok(Some(match self.cursor {
            LiveCursor::BetweenFrames => return Ok(None),
            LiveCursor::Start { hidden } => self.start(game_loop, hidden),
            LiveCursor::BetweenTicks => self.tick_or_update(game_loop, now),
            LiveCursor::BeforeTick(step) => self.tick(step),
            LiveCursor::AfterTick => {
                self.tick_input.clear_edges();
                self.tick_or_update(game_loop, now)
            }
            LiveCursor::AfterUpdate => self.end(game_loop),
        }))
    }

    fn finish(&mut self, game_loop: &Loop) {
        self.status = Status::of(game_loop);
    }

    fn status(&self) -> &Status {
        &self.status
    }

    fn is_live(&self) -> bool {
        true
    }

    fn input(&mut self, game_loop: &Loop, action: Action) {
        self.latch(action, game_loop.state() == State::Paused);
    }

    fn script(&self) -> Option<&ScriptPlayer> {
        Some(&self.script)
    }
}
