//! A quick way to find that a contact's touch is already known.
//!
//! In a pile nearly every touch goes on from step to step. Such a touch is only ticked off here,
//! which saves logging, sorting and merging it.

use super::touch_log::pair_key;
use crate::bodies::Bodies;
use crate::event::Event;

/// How many of a slot's touches are searched. Its others go through the log.
const WINDOW: usize = 8;

/// Matches no slot.
const NO_SLOT: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct TouchIndex {
    /// It was built from the world's present touches, and no body has been taken out since.
    pub(super) is_current: bool,
    /// Each touch's [`pair_key`].
    keys: Vec<u64>,
    /// Each touch's higher slot, or `NO_SLOT` if a contact cannot continue it. Then some padding.
    higher: Vec<u32>,
    /// For each slot, its first touch as the lower slot. For a slot with none it is outdated.
    first: Vec<u32>,
    confirmed: Vec<bool>,
}

impl TouchIndex {
    /// Starts a step with no touch confirmed.
    pub(super) fn prepare(&mut self, touches: &[Event], bodies: &Bodies) {
        self.confirmed.clear();
        self.confirmed.resize(touches.len(), false);
        self.first.resize(bodies.slots(), 0);
        if std::mem::replace(&mut self.is_current, true) {
            return;
        }
        self.keys.resize(touches.len(), 0);
        self.higher.resize(touches.len() + WINDOW, 0);
        self.higher[touches.len()..].fill(NO_SLOT);
        for (index, touch) in touches.iter().enumerate().rev() {
            let (a, b) = (touch.a.id, touch.b.id);
            let can_continue = !touch.is_sensor && bodies.contains(a) && bodies.contains(b);
            self.keys[index] = pair_key(a.slot, b.slot);
            self.higher[index] = if can_continue { b.slot } else { NO_SLOT };
            if let Some(first) = self.first.get_mut(a.slot as usize) {
                *first = index as u32;
            }
        }
    }

    /// Ticks off the touch of two solid bodies. Returns false if it was not found.
    #[inline(always)]
    pub(super) fn confirm(&mut self, a: u32, b: u32) -> bool {
        let first = self.first[a.min(b) as usize] as usize;
        let Some(window) = self.higher.get(first..first + WINDOW) else { return false };
        // No branches: which entry matches is unpredictable.
        let mut matches = 1u32 << WINDOW;
        for (lane, &higher) in window.iter().enumerate() {
            matches |= u32::from(higher == a.max(b)) << lane;
        }
        let lane = matches.trailing_zeros() as usize;
        let is_found = lane < WINDOW && self.keys[first + lane] == pair_key(a, b);
        if is_found {
            self.confirmed[first + lane] = true;
        }
        is_found
    }

    pub(super) fn is_confirmed(&self, touch: usize) -> bool {
        self.confirmed[touch]
    }

    pub(super) fn are_all_confirmed(&self) -> bool {
        self.confirmed.iter().fold(true, |all, &it| all & it)
    }

    /// How many touches in a row, from `start`, are confirmed and come before `key`.
    #[inline]
    pub(super) fn confirmed_run(&self, start: usize, key: u64) -> usize {
        let touches = self.confirmed[start..].iter().zip(&self.keys[start..]);
        touches.take_while(|&(&is_confirmed, &it)| is_confirmed & (it < key)).count()
    }
}
