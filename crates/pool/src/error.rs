//! What a pool refuses, and the checks behind it.

use alloc::vec::Vec;
use core::fmt;

/// The most objects that one pool holds: 2<sup>28</sup>, far more than a frame could visit.
pub const MAX_CAPACITY: usize = 1 << 28;

/// Why a pool refused. The pool's objects and handles are as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// Every object is live, and the pool may neither grow nor replace one.
    #[non_exhaustive]
    Full {
        /// The pool's capacity.
        capacity: usize,
    },
    /// A number of objects is more than is allowed.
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
    #[non_exhaustive]
    OutOfMemory {
        /// How many were asked for.
        count: usize,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full { capacity } => write!(
                f,
                "the pool is full: its capacity is {capacity}, and that many objects are live"
            ),
            Self::TooMany { field, value, limit } => {
                write!(f, "{field} is {value}, but must be at most {limit}")
            }
            Self::OutOfMemory { count } => {
                write!(f, "there is not enough memory for {count} objects")
            }
        }
    }
}

impl core::error::Error for Error {}

pub(crate) fn check_at_most(field: &'static str, value: usize, limit: usize) -> Result<(), Error> {
    if value <= limit { Ok(()) } else { Err(Error::TooMany { field, value, limit }) }
}

/// Makes room for `count` elements in all, with an error where `Vec::reserve` would abort.
pub(crate) fn try_reserve_total<T>(vec: &mut Vec<T>, count: usize) -> Result<(), Error> {
    vec.try_reserve_exact(count.saturating_sub(vec.len())).map_err(|_| Error::OutOfMemory { count })
}
