//! The name of one object in a pool.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::num::NonZeroU32;

/// Names one object of a [`Pool`](crate::Pool) until that object is released, and nothing after.
///
/// It takes 8 bytes, and so does an `Option` of it. A handle belongs to the pool that issued it,
/// and to that pool's clones and saves. Another pool of the same type cannot tell it from its own.
///
/// ```
/// use evenstep_pool::{Handle, Pool};
///
/// let mut pool = Pool::new();
/// let handle = pool.insert("crate")?;
/// assert_eq!(Handle::from_bits(handle.to_bits()), Some(handle));
/// # Ok::<(), evenstep_pool::Error>(())
/// ```
pub struct Handle<T> {
    pub(crate) slot: u32,
    /// Always odd. A free slot's generation is even, so no handle matches a free slot.
    pub(crate) generation: NonZeroU32,
    marker: PhantomData<fn() -> T>,
}

impl<T> Handle<T> {
    /// The handle of a slot that is in use.
    #[inline]
    pub(crate) fn new(slot: u32, generation: u32) -> Self {
        debug_assert!(generation % 2 == 1);
        Self { slot, generation: NonZeroU32::MIN | generation, marker: PhantomData }
    }

    /// A small number that no other live object of the pool has, and that stays the same while
    /// this one lives: an index for a side table. It is used again after the object is released.
    #[inline]
    pub fn slot(self) -> usize {
        self.slot as usize
    }

    /// The handle as a number that is the same on every platform, for checksums and user values.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.slot)
    }

    /// The reverse of [`to_bits`](Self::to_bits), or `None` for a number that no handle has.
    #[inline]
    pub fn from_bits(bits: u64) -> Option<Self> {
        let generation = (bits >> 32) as u32;
        (generation % 2 == 1).then(|| Self::new(bits as u32, generation))
    }
}

// Deriving these would require the same traits of `T`.

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.to_bits() == other.to_bits()
    }
}

impl<T> Eq for Handle<T> {}

impl<T> PartialOrd for Handle<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// By slot, then by generation.
impl<T> Ord for Handle<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.slot, self.generation).cmp(&(other.slot, other.generation))
    }
}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_bits().hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Handle({}v{})", self.slot, self.generation)
    }
}
