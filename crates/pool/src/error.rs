//! What a pool refuses, and the checks behind it.

use alloc::vec::Vec;

/// The most objects that one pool holds: 2<sup>28</sup>, far more than a frame could visit.
pub const MAX_CAPACITY: usize = 1 << 28;

/// Why a pool refused. The pool's objects and handles are as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Every object is live, and the pool may neither grow nor replace one.
    #[error("the pool is full: its capacity is {capacity}, and that many objects are live")]
    #[non_exhaustive]
    Full {
        /// The pool's capacity.
        capacity: usize,
    },
    /// A number of objects is more than is allowed.
    #[error("{field} is {value}, but must be at most {limit}")]
    #[non_exhaustive]
    TooMany {
        /// The argument's name.
        field: &'static str,
        /// What was asked for.
        value: usize,
        /// The most that is allowed.
        limit: usize,
    },
    /// The allocator has no room for so many objects.
    #[error("there is not enough memory for {count} objects")]
    #[non_exhaustive]
    OutOfMemory {
        /// How many were asked for.
        count: usize,
    },
}

pub(crate) fn at_most(field: &'static str, value: usize, limit: usize) -> Result<(), Error> {
    if value <= limit { Ok(()) } else { Err(Error::TooMany { field, value, limit }) }
}

/// Makes room for `count` elements in all, with an error where `Vec::reserve` would abort.
pub(crate) fn make_room<T>(vec: &mut Vec<T>, count: usize) -> Result<(), Error> {
    vec.try_reserve_exact(count.saturating_sub(vec.len())).map_err(|_| Error::OutOfMemory { count })
}
