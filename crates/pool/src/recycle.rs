//! The create and reset hooks.

use alloc::{collections::VecDeque, string::String, vec::Vec};

/// How a pool creates and resets objects of this type.
///
/// The hooks belong to the type, so they are inlined, and a pool still has them after it is saved
/// and loaded. For a type that is not yours, or hooks that capture something, pass closures to
/// [`Pool::acquire_with`](crate::Pool::acquire_with) instead.
///
/// ```
/// use evenstep_pool::Recycle;
///
/// struct Rocket { fuel: f32, trail: Vec<[f32; 2]> }
///
/// impl Recycle for Rocket {
///     fn create() -> Self {
///         Rocket { fuel: 0.0, trail: Vec::with_capacity(64) }
///     }
///
///     fn reset(&mut self) {
///         self.fuel = 1.0;
///         self.trail.clear(); // keeps the buffer
///     }
/// }
/// ```
pub trait Recycle {
    /// Makes an object, when none is spare.
    fn create() -> Self;

    /// Readies an object for use. It is called on every object that is handed out, new or not.
    fn reset(&mut self);
}

/// Collections start empty, and are reset by clearing, which keeps their buffers.
macro_rules! recycle_by_clearing {
    ($($collection:ident $(<$element:ident>)?),*) => {$(
        impl$(<$element>)? Recycle for $collection$(<$element>)? {
            fn create() -> Self {
                Self::new()
            }

            fn reset(&mut self) {
                self.clear();
            }
        }
    )*};
}

recycle_by_clearing!(Vec<T>, VecDeque<T>, String);
