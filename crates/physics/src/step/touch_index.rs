//! A quick way to find that a contact's touch is already known.
//!
//! In a pile nearly every touch goes on from step to step. Such a touch is only ticked off here,
//! which saves logging, sorting and merging it.

use crate::event::Event;
use crate::touches::{Touch, Touches};

/// How many of a slot's touches are searched. Its others go through the log.
const WINDOW: usize = 8;

/// Matches no slot.
const NO_SLOT: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct TouchIndex {
    /// It was built from the world's present touches.
    pub(super) is_current: bool,
    /// No body has been removed or edited since the touches were made.
    pub(super) has_same_bodies: bool,
    /// Each touch's higher slot, or `NO_SLOT` if it must end. Then some padding.
    higher: Vec<u32>,
    /// For each slot, its first touch as the lower slot. For a slot with none it is outdated.
    first: Vec<u32>,
    found: Vec<u32>,
    confirmed: Vec<bool>,
}

impl TouchIndex {
    /// Starts a step with no touch confirmed.
    pub(super) fn prepare(
        &mut self,
        touches: &Touches,
        slots: usize,
        can_go_on: impl Fn(&Event) -> bool,
    ) {
        let list = touches.list();
        self.confirmed.clear();
        self.confirmed.resize(list.len(), false);
        self.first.resize(slots, 0);
        if !std::mem::replace(&mut self.is_current, true) {
            self.higher.clear();
            self.higher.extend(list.iter().map(|touch| touch.higher).chain([NO_SLOT; WINDOW]));
            for (index, touch) in list.iter().enumerate().rev() {
                if let Some(first) = self.first.get_mut(touch.lower as usize) {
                    *first = index as u32;
                }
            }
        }
        if !std::mem::replace(&mut self.has_same_bodies, true) {
            let ending = touches.iter().zip(&mut self.higher).filter(|(it, _)| !can_go_on(it));
            ending.for_each(|(_, higher)| *higher = NO_SLOT);
        }
    }

    /// Ticks off the touch of two bodies. Returns false if it was not found.
    #[inline(always)]
    pub(super) fn confirm(&mut self, touches: &[Touch], a: u32, b: u32) -> bool {
        let first = self.first[a.min(b) as usize] as usize;
        let Some(window) = self.higher.get(first..first + WINDOW) else { return false };
        // No branches: which entry matches is unpredictable.
        let mut matches = 1u32 << WINDOW;
        for (lane, &higher) in window.iter().enumerate() {
            matches |= u32::from(higher == a.max(b)) << lane;
        }
        let lane = matches.trailing_zeros() as usize;
        let is_found = lane < WINDOW && touches[first + lane].lower == a.min(b);
        if is_found {
            self.found.push((first + lane) as u32);
        }
        is_found
    }

    /// For each touch, whether it has been ticked off.
    pub(super) fn confirmed(&mut self) -> &[bool] {
        self.found.drain(..).for_each(|touch| self.confirmed[touch as usize] = true);
        &self.confirmed
    }
}
