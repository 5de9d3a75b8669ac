//! A phase that ends with its scope.

use std::fmt;
use std::marker::PhantomData;

use evenstep_time::Clock;

use super::Tracer;

/// A phase that is being timed, and whose span is entered. Dropping it ends both.
#[must_use = "the phase ends when this is dropped"]
pub struct PhaseGuard<'a, C: Clock + ?Sized> {
    tracer: &'a mut Tracer,
    clock: &'a C,
    /// A span must be exited on the thread that entered it.
    not_send: PhantomData<*const ()>,
}

impl<'a, C: Clock + ?Sized> PhaseGuard<'a, C> {
    pub(super) fn new(tracer: &'a mut Tracer, clock: &'a C) -> Self {
        Self { tracer, clock, not_send: PhantomData }
    }
}

impl<C: Clock + ?Sized> Drop for PhaseGuard<'_, C> {
    fn drop(&mut self) {
        self.tracer.end_phase(self.clock.now());
    }
}

impl<C: Clock + ?Sized> fmt::Debug for PhaseGuard<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PhaseGuard").finish_non_exhaustive()
    }
}
