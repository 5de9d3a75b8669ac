//! The forces that contacts bore in the last step, from which the solver starts the next.

use glam::Vec2;

/// A circle has room for six neighbours of its own size or larger.
const KEPT: usize = 6;

/// Set in the keys of supports, and in no slot.
const SUPPORT: u32 = 1 << 31;

/// A body's share of them. They stay with it through sleep, so a pile wakes without sagging.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Loads {
    len: u32,
    keys: [u32; KEPT],
    /// Along the normal (x) and across it (y).
    forces: [Vec2; KEPT],
}

impl Loads {
    /// A support is known by its direction and not by its body, so that its load carries over from
    /// one tile to the next.
    #[inline]
    pub(crate) fn support_key(normal: Vec2) -> u32 {
        /// Directions are told apart to within about 7 degrees.
        const STEPS: f32 = 8.0;
        let step = |component: f32| (component * STEPS + (STEPS + 0.5)) as u32;
        SUPPORT | step(normal.x) << 8 | step(normal.y)
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: u32) -> Vec2 {
        // Without branches: which entry matches cannot be predicted.
        let mut matches = 0u32;
        for (index, &kept) in self.keys.iter().enumerate() {
            matches |= u32::from(kept == key) << index;
        }
        let index = (matches & ((1 << self.len) - 1)).trailing_zeros();
        self.forces.get(index as usize).copied().unwrap_or(Vec2::ZERO)
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    /// Keeps a force if it presses, and there is room.
    #[inline(always)]
    pub(crate) fn keep(&mut self, key: u32, force: Vec2) {
        let index = self.len as usize;
        if index < KEPT {
            (self.keys[index], self.forces[index]) = (key, force);
            self.len += u32::from(force.x > 0.0);
        }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (u32, Vec2)> {
        self.keys.into_iter().zip(self.forces).take(self.len as usize)
    }
}
