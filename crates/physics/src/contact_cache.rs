//! The forces that contacts bore in the last step, from which the solver starts the next.

use glam::Vec2;

/// A circle has room for six neighbours of its own size or larger.
const CAPACITY: usize = 6;

/// Set in the keys of supports, and in no slot.
const STATIC_BIT: u32 = 1 << 31;

/// A body's share of them. They stay with it through sleep, so a pile wakes without sagging.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ContactCache {
    len: u32,
    keys: [u32; CAPACITY],
    /// Along the normal (x) and across it (y).
    forces: [Vec2; CAPACITY],
}

impl ContactCache {
    /// A support is known by its direction and not by its body, so that its load carries over from
    /// one tile to the next.
    #[inline]
    pub(crate) fn static_key(normal: Vec2) -> u32 {
        /// Directions are told apart to within about 7 degrees.
        const STEPS: f32 = 8.0;
        let quantize = |component: f32| (component * STEPS + (STEPS + 0.5)) as u32;
        STATIC_BIT | quantize(normal.x) << 8 | quantize(normal.y)
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: u32) -> Vec2 {
        // Without branches: which entry matches cannot be predicted.
        let mut matches = 0u32;
        for (index, &stored) in self.keys.iter().enumerate() {
            matches |= u32::from(stored == key) << index;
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
    pub(crate) fn insert(&mut self, key: u32, force: Vec2) {
        let index = self.len as usize;
        if index < CAPACITY {
            self.keys[index] = key;
            self.forces[index] = force;
            self.len += u32::from(force.x > 0.0);
        }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (u32, Vec2)> {
        self.keys.into_iter().zip(self.forces).take(self.len as usize)
    }
}
