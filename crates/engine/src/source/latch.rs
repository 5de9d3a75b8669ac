//! The input of a live run, as its ticks and its updates see it.

use std::mem;

use evenstep_input::{Action, Event, Input};

/// What an action does to the input, if anything.
pub(crate) fn event_in(action: Action) -> Option<Event> {
    match action {
        Action::Input(event) | Action::Quietly(event) => Some(event),
        Action::Blur | Action::Hide => Some(Event::FocusLost),
        _ => None,
    }
}

#[derive(Default)]
pub(super) struct Latches {
    pub(super) tick: Latch,
    /// The ticks' input with the presses and releases of a pause, in case a single step follows.
    step: Option<Input>,
    pub(super) update: Latch,
}

/// One reader's input.
#[derive(Default)]
pub(super) struct Latch {
    pub(super) input: Input,
    /// Most frames have no events, and clearing every key would be a tenth of such a frame's work.
    has_events: bool,
}

impl Latch {
    fn apply(&mut self, event: &Event, quietly: bool) {
        self.has_events = true;
        if quietly { self.input.apply_quietly(event) } else { self.input.apply(event) }
    }

    pub(super) fn clear_edges(&mut self) {
        if mem::take(&mut self.has_events) {
            self.input.clear_edges();
        }
    }
}

impl Latches {
    /// Both readers start out with what `input` holds, and no edges.
    pub(super) fn holding(mut input: Input) -> Self {
        input.clear_edges();
        let latch = |input| Latch { input, has_events: false };
        Self { tick: latch(input.clone()), step: None, update: latch(input) }
    }

    /// Latches the input in `action`. After a resume, ticks do not see the presses and releases of the
    /// pause, only what is still held. A single step does see them.
    pub(super) fn apply(&mut self, action: Action, paused: bool) {
        let Some(event) = event_in(action) else { return };
        if let Action::Quietly(_) = action {
            return self.apply_quietly(&event);
        }
        self.update.apply(&event, false);
        if paused {
            self.step.get_or_insert_with(|| self.tick.input.clone()).apply(&event);
        } else {
            self.step = None;
        }
        self.tick.apply(&event, paused);
    }

    pub(super) fn apply_quietly(&mut self, event: &Event) {
        self.update.apply(event, true);
        self.tick.apply(event, true);
        self.step.iter_mut().for_each(|input| input.apply_quietly(event));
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
