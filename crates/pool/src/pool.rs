//! The dense pool: how objects enter and leave it. Reading it is in `access`.

use alloc::vec::Vec;

use crate::age_list::AgeList;
use crate::error::{check_at_most, try_reserve_total};
use crate::slots::SlotMap;
use crate::{Counts, Error, Handle, MAX_CAPACITY, Recycle};

/// What an empty pool first grows to: enough to skip the smallest reallocations.
const INITIAL_CAPACITY: usize = 8;

/// What a [`Pool`] does when it is asked for an object and as many are live as its capacity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum WhenFull {
    /// Doubles the capacity, up to [`MAX_CAPACITY`].
    #[default]
    Grow,
    /// Returns [`Error::Full`].
    Refuse,
    /// Releases the object that has been live the longest, and recycles it.
    ReplaceOldest,
}

/// A dense pool: live objects lie in one slice, and released ones wait behind it to be recycled.
///
/// Acquiring, releasing and looking up take constant time. A new object goes to the end of the
/// slice; [`release`](Self::release) fills the gap with the last one, and [`retain`](Self::retain)
/// keeps the order. Order and handles depend only on the calls made, so a clone or a loaded save
/// behaves exactly as the original does.
///
/// ```
/// use evenstep_pool::{Pool, WhenFull};
///
/// let mut decals = Pool::with_capacity(2, WhenFull::ReplaceOldest)?;
/// let first = decals.insert("scorch")?;
/// decals.insert("crack")?;
/// decals.insert("dent")?;
/// assert_eq!(decals.get(first), None);
/// assert_eq!(decals.as_slice(), ["crack", "dent"]);
/// # Ok::<(), evenstep_pool::Error>(())
/// ```
pub struct Pool<T> {
    /// The `live` objects, then the spare ones. Never more than `capacity` in all.
    pub(crate) objects: Vec<T>,
    pub(crate) live: usize,
    pub(crate) slots: SlotMap,
    /// Kept only under `WhenFull::ReplaceOldest`, so that other pools do not pay for it.
    pub(crate) ages: AgeList,
    pub(crate) capacity: usize,
    pub(crate) when_full: WhenFull,
    pub(crate) peak: usize,
    pub(crate) misses: u64,
}

impl<T: Clone> Clone for Pool<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        copy.clone_from(self);
        copy
    }

    /// Reuses this pool's buffers, and those of its objects as far as their `clone_from` does.
    fn clone_from(&mut self, source: &Self) {
        // If an object's clone panics, what is left is an empty pool.
        let Self { mut objects, mut slots, mut ages, .. } = core::mem::take(self);
        objects.clone_from(&source.objects);
        slots.copy_from(&source.slots);
        ages.copy_from(&source.ages);
        *self = Self { objects, slots, ages, ..*source };
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Recycle> Pool<T> {
    /// Makes an object live: a spare one if there is one, else a new one. Either way it is reset.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] or [`Error::OutOfMemory`], if the pool is full and cannot make room.
    #[inline]
    pub fn acquire(&mut self) -> Result<(Handle<T>, &mut T), Error> {
        self.acquire_with(T::create, T::reset)
    }

    /// Creates spare objects until the pool has `count` in all, live or spare.
    ///
    /// # Errors
    ///
    /// If `count` is over the capacity of a pool that does not grow, over [`MAX_CAPACITY`], or more
    /// than memory holds.
    pub fn prefill(&mut self, count: usize) -> Result<(), Error> {
        self.prefill_with(count, T::create)
    }
}

impl<T> Pool<T> {
    /// An empty pool that grows as needed. It does not allocate yet.
    pub const fn new() -> Self {
        Self {
            objects: Vec::new(),
            live: 0,
            slots: SlotMap::new(),
            ages: AgeList::new(),
            capacity: 0,
            when_full: WhenFull::Grow,
            peak: 0,
            misses: 0,
        }
    }

    /// An empty pool with room for `capacity` objects. To create them now too, call
    /// [`prefill`](Self::prefill).
    ///
    /// # Errors
    ///
    /// If `capacity` is over [`MAX_CAPACITY`], or more than memory holds.
    pub fn with_capacity(capacity: usize, when_full: WhenFull) -> Result<Self, Error> {
        check_at_most("capacity", capacity, MAX_CAPACITY)?;
        let mut pool = Self { when_full, ..Self::new() };
        pool.reserve(capacity)?;
        Ok(pool)
    }

    /// [`prefill`](Self::prefill), with the create hook given here.
    ///
    /// # Errors
    ///
    /// As for `prefill`.
    pub fn prefill_with(&mut self, count: usize, create: impl FnMut() -> T) -> Result<(), Error> {
        check_at_most("the prefill count", count, self.max_capacity())?;
        self.reserve(count)?;
        self.objects.resize_with(count.max(self.objects.len()), create);
        Ok(())
    }

    /// [`acquire`](Self::acquire), with the hooks given here. Neither runs if the pool refuses.
    ///
    /// # Errors
    ///
    /// As for `acquire`.
    #[inline]
    pub fn acquire_with(
        &mut self,
        create: impl FnOnce() -> T,
        reset: impl FnOnce(&mut T),
    ) -> Result<(Handle<T>, &mut T), Error> {
        let position = self.next_position()?;
        if position == self.objects.len() {
            self.objects.push(create());
        }
        reset(&mut self.objects[position]);
        Ok((self.make_live(position), &mut self.objects[position]))
    }

    /// Makes `object` live as it is, with no hook. It takes the place of a spare object, which is
    /// dropped, so this suits objects that own no buffer.
    ///
    /// # Errors
    ///
    /// As for [`acquire`](Self::acquire); `object` is then dropped.
    #[inline]
    pub fn insert(&mut self, object: T) -> Result<Handle<T>, Error> {
        let position = self.next_position()?;
        match self.objects.get_mut(position) {
            Some(spare) => *spare = object,
            None => self.objects.push(object),
        }
        Ok(self.make_live(position))
    }

    /// Ends an object's life and keeps it as a spare, with all that it owns. The last live object
    /// moves into its place. Returns `false`, and changes nothing, if the handle is stale.
    #[inline]
    pub fn release(&mut self, handle: Handle<T>) -> bool {
        let Some(position) = self.slots.position(handle) else { return false };
        self.make_spare(handle.slot, position);
        true
    }

    /// Like [`release`](Self::release), but gives the object to the caller and keeps no spare.
    pub fn remove(&mut self, handle: Handle<T>) -> Option<T> {
        self.release(handle).then(|| self.objects.swap_remove(self.live))
    }

    /// Visits every live object once, in order, and releases those for which `keep` returns
    /// `false`. The others keep their order and their handles.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        self.retain_entries(|_, object| keep(object));
    }

    /// [`retain`](Self::retain), with each object's handle.
    pub fn retain_entries(&mut self, mut keep: impl FnMut(Handle<T>, &mut T) -> bool) {
        // Nothing is released until all are visited, so the pool is valid even if `keep` panics.
        let mut kept = 0;
        for position in 0..self.live {
            let handle = self.slots.handle(self.slots.by_position[position]);
            if keep(handle, &mut self.objects[position]) {
                if kept != position {
                    self.objects.swap(kept, position);
                    self.slots.swap(kept, position);
                }
                kept += 1;
            }
        }
        self.truncate(kept);
    }

    /// Releases the objects after the first `len`.
    pub fn truncate(&mut self, len: usize) {
        for position in (len..self.live).rev() {
            self.make_spare(self.slots.by_position[position], position);
        }
    }

    /// Releases every object.
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// Drops the spare objects, which frees whatever they own.
    pub fn drop_spares(&mut self) {
        self.objects.truncate(self.live);
    }

    /// How many objects can be live before the pool is full.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// What the pool does when it is full.
    pub fn when_full(&self) -> WhenFull {
        self.when_full
    }

    /// How the pool has been used.
    pub fn counts(&self) -> Counts {
        let spare = self.objects.len() - self.live;
        Counts { live: self.live, spare, peak: self.peak, misses: self.misses }
    }

    /// Where the next object goes: onto a spare, or just past the end of `objects`.
    #[inline]
    fn next_position(&mut self) -> Result<usize, Error> {
        if self.live == self.objects.len() {
            self.handle_miss()?;
        }
        Ok(self.live)
    }

    /// Counts a request that found no spare, and makes room for it if the pool is full.
    #[cold]
    fn handle_miss(&mut self) -> Result<(), Error> {
        self.misses = self.misses.saturating_add(1);
        if self.live < self.capacity {
            return Ok(());
        }
        if self.capacity < self.max_capacity() {
            return self.grow();
        }
        let oldest = self.ages.oldest_first().next().ok_or(Error::Full { capacity: self.live })?;
        self.release(self.slots.handle(oldest));
        Ok(())
    }

    fn grow(&mut self) -> Result<(), Error> {
        let from = self.capacity;
        let to = (from * 2).clamp(INITIAL_CAPACITY, MAX_CAPACITY);
        self.reserve(to)?;
        #[cfg(feature = "tracing")]
        tracing::debug!(
            target: "evenstep::pool", object = core::any::type_name::<T>(), from, to, "pool grew"
        );
        Ok(())
    }

    /// The largest capacity that this pool may reach.
    fn max_capacity(&self) -> usize {
        if self.when_full == WhenFull::Grow { MAX_CAPACITY } else { self.capacity }
    }

    fn reserve(&mut self, capacity: usize) -> Result<(), Error> {
        try_reserve_total(&mut self.objects, capacity)?;
        self.slots.try_reserve_total(capacity)?;
        if self.when_full == WhenFull::ReplaceOldest {
            self.ages.try_reserve_total(capacity)?;
        }
        self.capacity = self.capacity.max(capacity);
        Ok(())
    }

    #[inline]
    fn make_live(&mut self, position: usize) -> Handle<T> {
        let handle = self.slots.occupy(position);
        self.live = position + 1;
        if position >= self.peak {
            self.peak = position + 1;
        }
        if self.when_full == WhenFull::ReplaceOldest {
            self.ages.push(handle.slot);
        }
        handle
    }

    #[inline]
    fn make_spare(&mut self, slot: u32, position: usize) {
        let last = self.live - 1;
        self.live = last;
        // Two references let the objects swap in registers; `slice::swap` goes through the stack.
        let (others, from_last) = self.objects.split_at_mut(last);
        if let Some(released) = others.get_mut(position) {
            core::mem::swap(released, &mut from_last[0]);
        }
        self.slots.vacate(slot, position, last);
        if self.when_full == WhenFull::ReplaceOldest {
            self.ages.remove(slot);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handle_stays_stale_when_its_generation_would_wrap() {
        let mut pool = Pool::with_capacity(1, WhenFull::ReplaceOldest).unwrap();
        let mut stale = alloc::vec![pool.insert(0).unwrap()];
        pool.clear();
        pool.slots.by_number[0].generation = u32::MAX - 3;
        for value in 1..6 {
            let handle = pool.insert(value).unwrap();
            assert_eq!(pool.get(handle), Some(&value));
            assert!(stale.iter().all(|&old| pool.get(old).is_none()));
            assert_eq!(handle.slot(), usize::from(value > 2), "slot 0 has two uses left");
            stale.push(handle);
        }
    }
}
