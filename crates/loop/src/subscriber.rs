//! One subscription: a bounded channel, and what waits for room in it.

use std::mem::discriminant;

use crossbeam_channel::{Receiver, Sender, TrySendError};

use crate::{Event, Handle, State};

const CAPACITY: usize = Handle::EVENT_CAPACITY;
/// One for each kind of event that says what something now is.
const WAITING_SLOTS: usize = 6;

/// The loop's end of a subscription. Changes of state have their own room in the channel, so that no
/// flood of other events keeps them out.
pub(crate) struct Subscriber {
    sender: Sender<Event>,
    /// At least as many as are unread, of changes of state and of the rest.
    unread_states: usize,
    unread_others: usize,
    /// The latest change of each kind for which there was no room.
    waiting: Vec<Event>,
    is_gone: bool,
}

impl Subscriber {
    pub(crate) fn new() -> (Self, Receiver<Event>) {
        let (sender, events) = crossbeam_channel::bounded(2 * (CAPACITY + WAITING_SLOTS));
        let waiting = Vec::with_capacity(WAITING_SLOTS);
        (Self { sender, unread_states: 0, unread_others: 0, waiting, is_gone: false }, events)
    }

    /// Sends the event, or if there is no room and it is a change, has it wait.
    pub(crate) fn offer(&mut self, event: Event) {
        self.flush();
        let is_state = is_state_change(event);
        let is_in_turn = !self.waiting.iter().any(|&it| !is_state || is_state_change(it));
        if self.has_room(event) && is_in_turn {
            // The settings that came before it should not arrive after it. They may take half of the
            // spare slots, since the rest are for a stop.
            while !self.waiting.is_empty() && self.unread_others < CAPACITY + WAITING_SLOTS {
                self.send_first_waiting();
            }
            self.send(event);
        } else if is_change(event) {
            self.coalesce(event);
            // No frame follows a stop, so nothing would send it later.
            if matches!(event, Event::StateChanged { to: State::Stopped, .. }) {
                self.flush_all();
            }
        }
    }

    /// Sends the changes that were waiting, as far as the reader has made room.
    pub(crate) fn flush(&mut self) {
        let unread = self.sender.len();
        self.unread_states = self.unread_states.min(unread);
        self.unread_others = self.unread_others.min(unread);
        while self.waiting.first().is_some_and(|&event| self.has_room(event)) {
            self.send_first_waiting();
        }
    }

    /// Sends all that waits, into the channel's spare slots.
    pub(crate) fn flush_all(&mut self) {
        while !self.waiting.is_empty() && !self.sender.is_full() {
            self.send_first_waiting();
        }
    }

    pub(crate) fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Whether the reader is known to have dropped its end.
    pub(crate) fn is_gone(&self) -> bool {
        self.is_gone
    }

    fn has_room(&self, event: Event) -> bool {
        let unread = if is_state_change(event) { self.unread_states } else { self.unread_others };
        unread < CAPACITY && !self.sender.is_full()
    }

    fn send_first_waiting(&mut self) {
        let event = self.waiting.remove(0);
        self.send(event);
    }

    fn send(&mut self, event: Event) {
        *if is_state_change(event) { &mut self.unread_states } else { &mut self.unread_others } +=
            1;
        self.is_gone |= matches!(self.sender.try_send(event), Err(TrySendError::Disconnected(_)));
    }

    fn coalesce(&mut self, event: Event) {
        let same_kind = self.waiting.iter().position(|it| discriminant(it) == discriminant(&event));
        match (same_kind.map(|index| self.waiting.remove(index)), event) {
            (Some(Event::StateChanged { from, .. }), Event::StateChanged { to, .. }) => {
                self.waiting.extend((from != to).then_some(Event::StateChanged { from, to }));
            }
            _ => self.waiting.push(event),
        }
    }
}

fn is_state_change(event: Event) -> bool {
    matches!(event, Event::StateChanged { .. })
}

/// Whether a later event of the same kind makes this one out of date.
fn is_change(event: Event) -> bool {
    !matches!(event, Event::TimeDropped { .. } | Event::Hitch(_) | Event::Refused { .. })
}
