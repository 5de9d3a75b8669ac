//! The figures by which a pool is sized.

/// How a pool has been used. Prefill `peak` objects, and the same run has no misses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Objects in use now.
    pub live: usize,
    /// Objects waiting to be used.
    pub spare: usize,
    /// The most that were ever live at once.
    pub peak: usize,
    /// Requests that found no spare object, and so added one, replaced one or were refused.
    pub misses: u64,
}
