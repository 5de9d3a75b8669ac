//! The pool for objects that need no handle.

use alloc::vec::Vec;

use crate::error::{check_at_most, try_reserve_total};
use crate::{Counts, Error, MAX_CAPACITY, Recycle};

/// Lends objects by value and takes them back: scratch buffers, strings, messages.
///
/// It never refuses, since it creates an object when none is spare. An object that is not given
/// back is simply dropped, and still counts as live.
///
/// ```
/// use evenstep_pool::PlainPool;
///
/// let mut lines = PlainPool::<String>::new();
/// for score in 0..100 {
///     let mut line = lines.get();
///     line.extend(["score ", &score.to_string()]);
///     lines.release(line);
/// }
/// assert_eq!(lines.counts().misses, 1);
/// ```
#[derive(Debug)]
pub struct PlainPool<T> {
    spares: Vec<T>,
    max_spare: usize,
    live: usize,
    peak: usize,
    misses: u64,
}

impl<T: Clone> Clone for PlainPool<T> {
    fn clone(&self) -> Self {
        Self { spares: self.spares.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.spares.clone_from(&source.spares);
        *self = Self { spares: core::mem::take(&mut self.spares), ..*source };
    }
}

impl<T> Default for PlainPool<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Recycle> PlainPool<T> {
    /// Hands out the spare object that was released last, or a new one. Either way it is reset.
    #[inline]
    pub fn get(&mut self) -> T {
        self.get_with(T::create, T::reset)
    }

    /// Creates objects until `count` are spare.
    ///
    /// # Errors
    ///
    /// If `count` is more than the pool keeps, or than memory holds.
    pub fn prefill(&mut self, count: usize) -> Result<(), Error> {
        self.prefill_with(count, T::create)
    }
}

impl<T> PlainPool<T> {
    /// An empty pool that keeps up to [`MAX_CAPACITY`] spare objects. It does not allocate yet.
    pub const fn new() -> Self {
        Self { spares: Vec::new(), max_spare: MAX_CAPACITY, live: 0, peak: 0, misses: 0 }
    }

    /// An empty pool that keeps at most `max_spare` objects and drops the rest, so that one burst
    /// does not hold its memory forever.
    ///
    /// # Errors
    ///
    /// If `max_spare` is over [`MAX_CAPACITY`].
    pub fn with_max_spare(max_spare: usize) -> Result<Self, Error> {
        check_at_most("max_spare", max_spare, MAX_CAPACITY)?;
        Ok(Self { max_spare, ..Self::new() })
    }

    /// [`get`](Self::get), with the hooks given here.
    #[inline]
    pub fn get_with(&mut self, create: impl FnOnce() -> T, reset: impl FnOnce(&mut T)) -> T {
        let mut object = self.spares.pop().unwrap_or_else(|| {
            self.misses += 1;
            create()
        });
        reset(&mut object);
        self.live = self.live.saturating_add(1);
        self.peak = self.peak.max(self.live);
        object
    }

    /// [`prefill`](Self::prefill), with the create hook given here.
    ///
    /// # Errors
    ///
    /// As for `prefill`.
    pub fn prefill_with(&mut self, count: usize, create: impl FnMut() -> T) -> Result<(), Error> {
        check_at_most("the prefill count", count, self.max_spare)?;
        try_reserve_total(&mut self.spares, count)?;
        self.spares.resize_with(count.max(self.spares.len()), create);
        Ok(())
    }

    /// Keeps an object for the next [`get`](Self::get). It need not have come from this pool.
    #[inline]
    pub fn release(&mut self, object: T) {
        self.live = self.live.saturating_sub(1);
        if self.spares.len() < self.max_spare {
            self.spares.push(object);
        }
    }

    /// Drops the spare objects, which frees whatever they own.
    pub fn drop_spares(&mut self) {
        self.spares.clear();
    }

    /// How the pool has been used.
    pub fn counts(&self) -> Counts {
        Counts { live: self.live, spare: self.spares.len(), peak: self.peak, misses: self.misses }
    }
}
