//! A timeline that the loop and the player decide as the run goes.

use std::collections::VecDeque;
use std::time::Duration;

use evenstep_input::{
    Action, Binding, Bindings, DeadZone, Event, Input, PadButton, PadEvent, ScriptPlayer,
};
use evenstep_loop::{Ledger, Loop, State, Step};
use evenstep_time::Timestamp;

use super::ROUNDING;
use super::latch::{Latches, event_in, without_dead_zone};
use crate::game::{LoopSettings, Status, UpdateTiming};
use crate::timeline::{Entry, FrameStart};

/// What a live run's input is made with.
pub(crate) struct LiveInput {
    pub(crate) script: ScriptPlayer,
    pub(crate) bindings: Bindings,
    pub(crate) dead_zone: DeadZone,
}

/// Ticks from the loop, with input from the host and from a script.
pub(crate) struct Live {
    latches: Latches,
    script: ScriptPlayer,
    dead_zone: DeadZone,
    /// What timed script lines ask of the transport, and any line's rewind. It takes effect after the
    /// update, as a standard key does.
    deferred: VecDeque<Action>,
    cursor: LiveCursor,
    status: Status,
    /// The ledger of the replay that this took over from. The loop's own is added to it.
    earlier: Option<Ledger>,
    /// A tick that must not run yet. The rest of its frame's ticks are dropped.
    pub(crate) barrier: Option<u64>,
    timestamps: TimestampShift,
}

/// Lets one clock go on where another stopped.
#[derive(Default)]
struct TimestampShift {
    /// The last time that the loop was given.
    last: Duration,
    /// A time of the host's, and the loop's for it. `None` until the new clock's first.
    origin: Option<(Duration, Duration)>,
    is_shifted: bool,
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
    pub(crate) fn new(input: LiveInput, settings: LoopSettings) -> Self {
        Self {
            latches: Latches::holding(Input::default(), input.bindings),
            script: input.script,
            dead_zone: input.dead_zone,
            deferred: VecDeque::new(),
            cursor: LiveCursor::BetweenFrames,
            status: Status::initial(settings),
            earlier: None,
            barrier: None,
            timestamps: TimestampShift::default(),
        }
    }

    /// Goes on from a replay whose ledger is `earlier`, with a loop that is at the same tick.
    ///
    /// What the player holds `now` stays held, as does what the script's earlier lines hold. The other
    /// keys and buttons that the `last` tick saw held are released.
    pub(crate) fn take_over(
        mut input: LiveInput,
        game_loop: &Loop,
        mut earlier: Ledger,
        [last, now]: [&Input; 2],
    ) -> Self {
        let mut held = now.clone();
        let last_tick = game_loop.ticks().checked_sub(1);
        let last_time = Some(earlier.elapsed).filter(|elapsed| !elapsed.is_zero());
        while let Some(action) = last_tick
            .and_then(|tick| input.script.next_at_tick(tick))
            .or_else(|| input.script.next_at_time(last_time?))
        {
            if let Some(event) = event_in(without_dead_zone(action, input.dead_zone)) {
                held.apply_quietly(&event);
            }
        }
        let mut latches = Latches::holding(held.clone(), input.bindings.clone());
        let mut release = |down, up| {
            latches.apply_quietly(&down);
            latches.apply(Action::Input(up), false);
        };
        for key in last.held_keys().filter(|&key| !held.held(key)) {
            release(Event::KeyDown(key), Event::KeyUp(key));
        }
        for (pad, now) in last.pads().map(|pad| (pad, held.pad(pad.number()))) {
            let event = |event| Event::Pad { pad: pad.number(), event };
            for &button in PadButton::ALL.iter().filter(|&&it| pad.held(it) && !now.held(it)) {
                release(event(PadEvent::Down(button)), event(PadEvent::Up(button)));
            }
            if !now.is_connected() {
                release(event(PadEvent::Connected), event(PadEvent::Disconnected));
            }
        }
        latches.continue_actions(last);
        // The new loop starts with nothing pending.
        earlier.gained_ns -= earlier.pending_ns;
        earlier.pending_ns = 0;
        let mut live = Self::new(input, LoopSettings::of(game_loop));
        live.latches = latches;
        live.earlier = Some(earlier);
        live.update_status(game_loop);
        live
    }

    /// The next timestamp is another clock's, and stands for the same instant as the last.
    pub(crate) fn change_clock(&mut self, game_loop: &mut Loop) {
        // After a seek, the loop allows for frames and ticks that are rounded differently.
        game_loop.seek(game_loop.ticks());
        self.timestamps.origin = None;
        self.timestamps.is_shifted = true;
    }

    pub(super) fn begin_frame(
        &mut self,
        game_loop: &mut Loop,
        at: Timestamp,
        hidden: bool,
    ) -> bool {
        let Some(at) = self.timestamps.shift(at) else { return false };
        let is_frame = game_loop.begin_frame(at);
        if is_frame {
            self.cursor = LiveCursor::Start { hidden };
        } else {
            self.update_status(game_loop);
        }
        is_frame
    }

    pub(super) fn next(&mut self, game_loop: &mut Loop, now: Duration) -> Option<Entry<'_>> {
        Some(match self.cursor {
            LiveCursor::BetweenFrames => return None,
            LiveCursor::Start { hidden } => self.start(game_loop, hidden),
            LiveCursor::BetweenTicks => self.tick_or_update(game_loop, now),
            LiveCursor::BeforeTick(step) => self.tick(step),
            LiveCursor::AfterTick => {
                self.latches.tick.clear_edges();
                self.tick_or_update(game_loop, now)
            }
            LiveCursor::AfterUpdate => self.end(game_loop),
        })
    }

    /// Takes the input in an action from the host.
    pub(crate) fn input(&mut self, game_loop: &Loop, action: Action) {
        self.latches.apply(action, game_loop.state() == State::Paused);
    }

    pub(crate) fn push_message(&mut self, message: &[u8]) {
        self.latches.push_message(message);
    }

    /// The messages that no tick has seen yet.
    pub(crate) fn waiting_messages(&self) -> impl Iterator<Item = &[u8]> {
        self.latches.tick.input.messages()
    }

    pub(crate) fn rebind(&mut self, bindings: &Bindings, chosen: Option<Binding>) {
        self.latches.rebind(bindings, chosen);
    }

    /// Follows a seek to just after the tick that saw `last`. What is held stays, and is not pressed again.
    pub(crate) fn seek(&mut self, last: &Input) {
        if matches!(self.cursor, LiveCursor::AfterTick) {
            self.latches.tick.clear_edges();
            self.cursor = LiveCursor::BetweenTicks;
        }
        self.latches.continue_actions(last);
        self.latches.resolve_quietly(None);
    }

    pub(super) fn status(&self) -> &Status {
        &self.status
    }

    pub(crate) fn update_status(&mut self, game_loop: &Loop) {
        self.status = Status::of(game_loop);
        if let Some(earlier) = &self.earlier {
            let ledger = &mut self.status.ledger;
            ledger.elapsed += earlier.elapsed;
            ledger.gained_ns += earlier.gained_ns;
            ledger.simulated += earlier.simulated;
            ledger.paused += earlier.paused;
            ledger.dropped += earlier.dropped;
        }
    }

    /// The lines of the input script that have not been played.
    pub(crate) fn script(&self) -> &ScriptPlayer {
        &self.script
    }

    fn start(&mut self, game_loop: &Loop, hidden: bool) -> Entry<'_> {
        let earlier = self.earlier.map_or(Duration::ZERO, |ledger| ledger.elapsed);
        let mut elapsed = earlier + game_loop.ledger().elapsed;
        if self.earlier.is_some() || self.timestamps.is_shifted {
            elapsed += ROUNDING;
        }
        while let Some(action) = self.script.next_at_time(elapsed) {
            let action = without_dead_zone(action, self.dead_zone);
            self.input(game_loop, action);
            self.deferred.push_back(action);
        }
        self.cursor = LiveCursor::BetweenTicks;
        Entry::FrameStart(FrameStart { length: game_loop.frame().length, hidden })
    }

    /// The script's lines for this tick, one a call, and then the tick.
    fn tick(&mut self, step: Step) -> Entry<'_> {
        while let Some(action) = self.script.next_at_tick(step.number()) {
            if let Action::Rewind(_) = action {
                self.deferred.push_back(action);
                continue;
            }
            self.latches.apply(without_dead_zone(action, self.dead_zone), false);
            self.cursor = LiveCursor::BeforeTick(step);
            return Entry::Action(action);
        }
        self.cursor = LiveCursor::AfterTick;
        Entry::Tick { step, input: self.latches.tick.look(&self.latches.bindings), expected: None }
    }

    fn tick_or_update(&mut self, game_loop: &mut Loop, now: Duration) -> Entry<'_> {
        let is_barred = self.barrier.is_some_and(|tick| game_loop.ticks() >= tick);
        if !is_barred && let Some(step) = game_loop.next_tick(now) {
            self.latches.begin_tick(game_loop.state() == State::Paused);
            return self.tick(step);
        }
        let (frame, settings) = (game_loop.frame(), LoopSettings::of(game_loop));
        let dt = if settings.paused { Duration::ZERO } else { frame.duration };
        let timing = UpdateTiming { dt, real_dt: frame.real_duration, settings };
        self.cursor = LiveCursor::AfterUpdate;
        Entry::Update { timing, input: self.latches.update.look(&self.latches.bindings) }
    }

    /// The deferred actions, one a call, and then the end of the frame.
    fn end(&mut self, game_loop: &mut Loop) -> Entry<'_> {
        if let Some(action) = self.deferred.pop_front() {
            return Entry::Action(action);
        }
        game_loop.end_frame();
        self.latches.update.clear_edges();
        self.update_status(game_loop);
        self.cursor = LiveCursor::BetweenFrames;
        Entry::FrameEnd { status: &self.status, expected: None }
    }
}

impl TimestampShift {
    /// The timestamp for the loop, or `None` for a new clock's first.
    fn shift(&mut self, at: Timestamp) -> Option<Timestamp> {
        if !self.is_shifted {
            self.last = at.time();
            return Some(at);
        }
        let Some((host, own)) = self.origin else {
            self.origin = Some((at.time(), self.last));
            return None;
        };
        self.last = own + at.time().saturating_sub(host);
        Some(if at.is_exact() { Timestamp::exact(self.last) } else { self.last.into() })
    }
}
