//! Sources of time. This is the only file that reads the system's clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, SystemTime};

use web_time::Instant;

use crate::nanos;

/// This many readings take tens of milliseconds, in which even a coarse clock moves.
const READINGS_OF_A_STOPPED_CLOCK: u32 = 1 << 21;
/// Timeouts on Windows end at the system's tick, of 64 Hz. Only `thread::sleep` has a finer timer.
const WINDOWS_TICK: Duration = Duration::from_micros(15_625);

/// A source of timestamps, and a way to wait for one. A timestamp is the time since the clock's
/// own origin, so those of different clocks cannot be compared.
pub trait Clock {
    /// The time since this clock's origin.
    fn now(&self) -> Duration;

    /// Gives up the processor for about `duration`. It may wake late, or early.
    fn sleep(&self, duration: Duration);

    /// Waits until `deadline` without giving up the processor, and returns the time then. If the
    /// clock has stopped, it gives up and returns an earlier time.
    #[inline]
    fn spin_until(&self, deadline: Duration) -> Duration {
        let mut now = self.now();
        let mut same_readings = 0;
        while now < deadline && same_readings < READINGS_OF_A_STOPPED_CLOCK {
            // A yield here would cost a whole time slice whenever another thread wants the core.
            std::hint::spin_loop();
            let before = std::mem::replace(&mut now, self.now());
            same_readings = if now == before { same_readings + 1 } else { 0 };
        }
        now
    }

    /// How much too long a wait with a timeout may be, on a channel or a lock, where
    /// [`sleep`](Self::sleep) is exact. A limiter sleeps through that last part instead.
    fn timeout_resolution(&self) -> Duration {
        Duration::ZERO
    }

    /// Whether waiting moves this clock instead of taking real time. Check this before blocking on
    /// something else, such as a channel: simulated time would not pass meanwhile.
    fn is_simulated(&self) -> bool {
        false
    }
}

/// The system's monotonic clock, with its origin at the moment it was made. Copies share it.
///
/// In a browser it reads `performance.now()` and cannot sleep: [`poll`](crate::Limiter::poll) the
/// limiter there.
#[derive(Clone, Copy, Debug)]
pub struct RealClock {
    origin: Instant,
}

impl RealClock {
    /// A clock that reads zero now.
    pub fn new() -> Self {
        Self { origin: Instant::now() }
    }

    /// The `Instant` at which this clock read zero, to turn a timestamp into the deadline that an
    /// event loop takes. In a browser this is `web_time::Instant`, as it is in winit.
    pub fn origin(&self) -> Instant {
        self.origin
    }

    /// The date and time of day. Unlike `SystemTime::now`, it works in a browser.
    pub fn wall_time() -> SystemTime {
        SystemTime::UNIX_EPOCH + web_time::UNIX_EPOCH.elapsed().unwrap_or_default()
    }
}

impl Default for RealClock {
    fn default() -> Self {
        Self::new()
    }
}

impl Clock for RealClock {
    #[inline]
    fn now(&self) -> Duration {
        self.origin.elapsed()
    }

    fn sleep(&self, duration: Duration) {
        #[cfg(target_os = "linux")]
        let _slack = crate::timer_slack::NoSlackGuard::new();
        if !cfg!(all(target_family = "wasm", target_os = "unknown")) {
            std::thread::sleep(duration);
        }
    }

    fn timeout_resolution(&self) -> Duration {
        if cfg!(windows) { WINDOWS_TICK } else { Duration::ZERO }
    }
}

/// A clock that moves only when told to, or when something waits on it. Clones share one time.
///
/// ```
/// # use std::time::Duration;
/// # use evenstep_time::{Clock, ManualClock};
/// let clock = ManualClock::new();
/// clock.clone().advance(Duration::from_secs(1));
/// clock.sleep(Duration::from_secs(3599)); // returns at once
/// assert_eq!(clock.now(), Duration::from_secs(3600));
/// ```
#[derive(Clone, Debug, Default)]
pub struct ManualClock {
    nanos: Arc<AtomicU64>,
}

impl ManualClock {
    /// A clock that reads zero.
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves the clock forward. It saturates at 584 years.
    pub fn advance(&self, by: Duration) {
        let by = nanos::from_duration(by);
        let _ = self.nanos.fetch_update(SeqCst, SeqCst, |now| Some(now.saturating_add(by)));
    }

    /// Sets the time, which may be earlier than it was.
    pub fn set(&self, now: Duration) {
        self.nanos.store(nanos::from_duration(now), SeqCst);
    }
}

impl Clock for ManualClock {
    fn now(&self) -> Duration {
        Duration::from_nanos(self.nanos.load(SeqCst))
    }

    fn sleep(&self, duration: Duration) {
        self.advance(duration);
    }

    fn spin_until(&self, deadline: Duration) -> Duration {
        self.nanos.fetch_max(nanos::from_duration(deadline), SeqCst);
        self.now()
    }

    fn is_simulated(&self) -> bool {
        true
    }
}
