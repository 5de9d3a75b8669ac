use arrayvec::ArrayVec;

use super::{Pad, PadEvent};
use crate::{Input, button_state::EdgeMode};

const MAX_PADS: usize = 8;

/// What stands in for each absent pad. The last is for every number that is too high.
static IDLE: [Pad; MAX_PADS + 1] = {
    let mut pads = [const { Pad::idle(0) }; MAX_PADS + 1];
    let mut number = 0;
    while number < pads.len() {
        pads[number].number = number as u8;
        number += 1;
    }
    pads
};

impl Input {
    /// The most gamepads, 8, which is also the most players that have actions.
    pub const MAX_PADS: usize = MAX_PADS;

    /// The pad with this number. One that is absent is disconnected, with nothing held.
    pub fn pad(&self, number: u8) -> &Pad {
        let found = self.pads.0.iter().find(|pad| pad.number == number);
        found.unwrap_or(&IDLE[usize::from(number).min(MAX_PADS)])
    }

    /// The pads that are connected, in order of number.
    pub fn pads(&self) -> impl Iterator<Item = &Pad> {
        self.pads.0.iter().filter(|pad| pad.is_connected())
    }
}

/// The pads that are not idle, in order of number.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Pads(pub(crate) ArrayVec<Pad, MAX_PADS>);

impl Pads {
    pub(crate) fn apply(&mut self, number: u8, event: PadEvent, edges: EdgeMode) {
        if usize::from(number) >= MAX_PADS || !event.is_finite() {
            return;
        }
        let index = self.0.binary_search_by_key(&number, Pad::number).unwrap_or_else(|index| {
            self.0.insert(index, Pad::idle(number));
            index
        });
        self.0[index].apply(event, edges);
        if self.0[index].is_idle() {
            self.0.remove(index);
        }
    }

    pub(crate) fn release_all(&mut self, edges: EdgeMode) {
        self.0.iter_mut().for_each(|pad| pad.release_all(edges));
    }

    pub(crate) fn clear_edges(&mut self) {
        self.0.retain(|pad| {
            pad.clear_edges();
            pad.is_connected()
        });
    }
}
