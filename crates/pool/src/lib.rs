//! Object pools that recycle objects together with their buffers, so that a game which spawns and
//! discards things by the thousand stops allocating. `no_std`, with `alloc`.
//!
//! - [`Pool`] keeps its live objects in one slice and names each by a [`Handle`], which notices
//!   when its object is gone.
//! - [`PlainPool`] lends objects by value, for those that need no handle.
//! - [`Recycle`] holds the two hooks: how to create an object, and how to reset one.
//!
//! ```
//! use evenstep_pool::Pool;
//!
//! let mut paths = Pool::<Vec<u32>>::new();
//! let (old, path) = paths.acquire()?;
//! path.extend([1, 2, 3]);
//! paths.release(old);
//!
//! let (_, path) = paths.acquire()?;
//! assert!(path.is_empty() && path.capacity() >= 3); // reset, but the same buffer
//! assert_eq!(paths.get(old), None);
//! # Ok::<(), evenstep_pool::Error>(())
//! ```
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `tracing` | on | A DEBUG event, with the target `evenstep::pool`, when a [`Pool`] grows |
//! | `serde` | off | Saving and loading of [`Pool`] and [`Handle`] |
#![no_std]

extern crate alloc;

mod access;
mod age_list;
mod counts;
mod error;
mod handle;
mod plain;
mod pool;
mod recycle;
#[cfg(feature = "serde")]
mod saved;
mod slots;

pub use counts::Counts;
pub use error::{Error, MAX_CAPACITY};
pub use handle::Handle;
pub use plain::PlainPool;
pub use pool::{Pool, WhenFull};
pub use recycle::Recycle;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
