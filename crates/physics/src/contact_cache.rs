//! The contact forces of the last step, from which the solver warm-starts the next.

use glam::Vec2;

/// At most six circles of its own size or larger can touch a circle.
const CAPACITY: usize = 6;

/// Set in the key of a static contact. A dynamic contact's key is the other body's slot, which
/// never has this bit.
const STATIC_BIT: u32 = 1 << 31;

/// The forces of the contacts that one body owns. They are kept while it sleeps, so a pile wakes
/// without sagging.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactCache {
    len: u32,
    keys: [u32; CAPACITY],
    /// The normal force in x, and the friction force in y.
    forces: [Vec2; CAPACITY],
}

impl ContactCache {
    pub(crate) const EMPTY: Self =
        Self { len: 0, keys: [0; CAPACITY], forces: [Vec2::ZERO; CAPACITY] };

    /// The key of a static contact. It comes from the normal, not from the other body, so that the
    /// force carries over from one tile to the next.
    #[inline]
    pub(crate) fn static_key(normal: Vec2) -> u32 {
        /// Directions are told apart to within about 7 degrees.
        const STEPS: f32 = 8.0;
        let quantize = |component: f32| (component * STEPS + (STEPS + 0.5)) as u32;
        STATIC_BIT | quantize(normal.x) << 8 | quantize(normal.y)
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: u32) -> Vec2 {
        // No branches: which entry matches is unpredictable.
        let mut matches = 0u32;
        for (index, &stored) in self.keys.iter().enumerate() {
            matches |= u32::from(stored == key) << index;
        }
        let index = (matches | u32::MAX << self.len).trailing_zeros();
        let force = &self.forces[(index as usize).min(CAPACITY - 1)];
        *std::hint::select_unpredictable(index < self.len, force, &Vec2::ZERO)
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (u32, Vec2)> {
        self.keys.into_iter().zip(self.forces).take(self.len as usize)
    }
}

/// Refills one of a list of caches. It only writes to the cache, so it never waits for memory.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CacheWriter {
    cache: u32,
    len: u32,
}

impl CacheWriter {
    pub(crate) fn new(cache: usize) -> Self {
        Self { cache: cache as u32, len: 0 }
    }

    /// Stores a force if its normal part is positive and there is room.
    #[inline(always)]
    pub(crate) fn push(&mut self, caches: &mut [ContactCache], key: u32, force: Vec2) {
        let (cache, index) = (&mut caches[self.cache as usize], self.len as usize);
        if index < CAPACITY {
            cache.keys[index] = key;
            cache.forces[index] = force;
            self.len += u32::from(force.x > 0.0);
        }
    }

    #[inline(always)]
    pub(crate) fn finish(self, caches: &mut [ContactCache]) {
        caches[self.cache as usize].len = self.len;
    }
}
