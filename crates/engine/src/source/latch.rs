//! The input of a live run, as its ticks and its updates see it.

use std::mem;

use evenstep_input::{Action, Binding, Bindings, DeadZone, Event, Input, PadEvent};

/// What an action does to the input, if anything.
pub(crate) fn event_in(action: Action) -> Option<Event> {
    match action {
        Action::Input(event) | Action::Quietly(event) => Some(event),
        Action::Blur | Action::Hide => Some(Event::FocusLost),
        _ => None,
    }
}

/// The action as the game should see it. Each passes through here once, from a host or from a script.
pub(crate) fn without_dead_zone(action: Action, dead_zone: DeadZone) -> Action {
    match action {
        Action::Input(event) => Action::Input(dead_zone.filter(event)),
        Action::Quietly(event) => Action::Quietly(dead_zone.filter(event)),
        other => other,
    }
}

pub(super) struct Latches {
    pub(super) bindings: Bindings,
    pub(super) tick: Latch,
    /// The ticks' input with the presses and releases of a pause, in case a single step follows.
    step: Option<Input>,
    pub(super) update: Latch,
}

/// One reader's input.
pub(super) struct Latch {
    pub(super) input: Input,
    /// Most frames have no events, and clearing every key would be a tenth of such a frame's work.
    has_events: bool,
}

impl Latch {
    fn apply(&mut self, event: &Event, bindings: &Bindings) {
        self.has_events = true;
        self.input.apply(event);
        // These have no edges of their own, so a flick between two looks would be lost.
        if let Event::Pad { event: PadEvent::Stick(..), .. }
        | Event::TouchStart { .. }
        | Event::TouchMove { .. } = event
        {
            bindings.resolve(&mut self.input);
        }
    }

    fn apply_quietly(&mut self, event: &Event, bindings: &Bindings) {
        self.input.apply_quietly(event);
        bindings.resolve_quietly(&mut self.input);
    }

    /// The input with its actions, for a reader that is about to look.
    pub(super) fn look(&mut self, bindings: &Bindings) -> &Input {
        if !bindings.is_empty() {
            self.has_events = true;
            bindings.resolve(&mut self.input);
        }
        &self.input
    }

    pub(super) fn clear_edges(&mut self) {
        if mem::take(&mut self.has_events) {
            self.input.clear_edges();
        }
    }
}

impl Latches {
    /// Both readers start out with what `input` holds, and no edges.
    pub(super) fn holding(mut input: Input, bindings: Bindings) -> Self {
        input.clear_edges();
        bindings.resolve_quietly(&mut input);
        let latch = |input| Latch { input, has_events: false };
        Self { bindings, tick: latch(input.clone()), step: None, update: latch(input) }
    }

    /// Latches the input in `action`. After a resume, ticks do not see the presses and releases of the
    /// pause, only what is still held. A single step does see them.
    pub(super) fn apply(&mut self, action: Action, paused: bool) {
        let Some(event) = event_in(action) else { return };
        if let Action::Quietly(_) = action {
            return self.apply_quietly(&event);
        }
        self.update.apply(&event, &self.bindings);
        if paused {
            self.step.get_or_insert_with(|| self.tick.input.clone()).apply(&event);
            self.tick.apply_quietly(&event, &self.bindings);
        } else {
            self.step = None;
            self.tick.apply(&event, &self.bindings);
        }
    }

    pub(super) fn apply_quietly(&mut self, event: &Event) {
        self.update.apply_quietly(event, &self.bindings);
        self.tick.apply_quietly(event, &self.bindings);
        self.step.iter_mut().for_each(|input| input.apply_quietly(event));
    }

    /// A message waits for the next tick, however long the pause.
    pub(super) fn push_message(&mut self, message: &[u8]) {
        self.tick.has_events = true;
        self.tick.input.push_message(message);
        self.step.iter_mut().for_each(|input| input.push_message(message));
    }

    /// What is down as the bindings change is held, and not pressed. Nor is the `chosen` one.
    pub(super) fn rebind(&mut self, bindings: &Bindings, chosen: Option<Binding>) {
        self.bindings.clone_from(bindings);
        self.resolve_quietly(chosen);
    }

    /// Brings what the actions hold up to date with no edge, and drops the press of `chosen`.
    pub(super) fn resolve_quietly(&mut self, chosen: Option<Binding>) {
        for input in
            [&mut self.tick.input, &mut self.update.input].into_iter().chain(&mut self.step)
        {
            chosen.into_iter().for_each(|binding| input.forget_press(binding));
            self.bindings.resolve_quietly(input);
        }
    }

    /// The ticks' actions go on from those that the `last` tick saw, with the presses in their jump buffers.
    pub(super) fn continue_actions(&mut self, last: &Input) {
        let mut last = last.clone();
        last.clear_edges();
        for input in self.step.iter_mut().chain([&mut self.tick.input]) {
            input.carry_actions(&last);
        }
    }

    /// Readies the ticks' input for a tick, which is a single step if the loop is paused.
    pub(super) fn begin_tick(&mut self, paused: bool) {
        if !paused {
            self.step = None;
        } else if let Some(input) = self.step.take() {
            self.tick = Latch { input, has_events: true };
        }
    }
}
