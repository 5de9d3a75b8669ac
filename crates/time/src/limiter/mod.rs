//! Holding frames to a rate.

use std::time::Duration;

use crate::beat_lock::{BeatLock, FramePlan};
use crate::sleeper::{Sleeper, block_punctually, block_until};
use crate::{Clock, Rate, Timestamp, Wake};

mod display;

/// A frame at most this late takes its deadline as its timestamp: the difference cannot be seen.
const ON_TIME_TOLERANCE: Duration = Duration::from_millis(1);
/// Event loops round their timeouts to a millisecond, and may then wake late as well.
const EVENT_LOOP_MARGIN: Duration = Duration::from_millis(2);

/// Lets frames begin at a steady rate.
///
/// Deadlines lie on a fixed grid, so neither rounding nor a late frame shifts those after it.
/// Deadlines that pass during a stall are skipped, not made up in a burst. The first wait or poll
/// starts the grid and returns at once.
///
/// | Your program | Call |
/// |---|---|
/// | Owns its thread | [`wait`](Self::wait) |
/// | Must also wake for messages | [`wait_or`](Self::wait_or) |
/// | Waits in an event loop | Wait there until [`handover`](Self::handover), then [`wait`](Self::wait) |
/// | Is called at the display's rate | [`poll`](Self::poll) |
///
/// Told of a display's refreshes, it locks to them: see [`observe_refresh`](Self::observe_refresh).
///
/// ```
/// # use std::time::Duration;
/// # use evenstep_time::{Clock, Limiter, ManualClock, Rate};
/// let clock = ManualClock::new(); // or RealClock::new()
/// let mut limiter = Limiter::new(Rate::HZ_60);
/// for _ in 0..=60 {
///     limiter.wait(&clock);
/// }
/// assert_eq!(clock.now(), Duration::from_secs(1));
/// ```
#[derive(Clone, Debug)]
pub struct Limiter {
    rate: Option<Rate>,
    eco: bool,
    grid: Option<DeadlineGrid>,
    sleeper: Sleeper,
    lock: BeatLock,
}

/// Frame `n` is due at `origin + rate.time_of(n)`.
#[derive(Clone, Copy, Debug)]
struct DeadlineGrid {
    origin: Duration,
    /// The last frame that was let through or skipped.
    last_frame: u64,
    last_poll: Duration,
    /// The next deadline, if it was set by hand. The grid goes on from there.
    moved_deadline: Option<Duration>,
}

impl DeadlineGrid {
    fn new(origin: Duration) -> Self {
        Self { origin, last_frame: 0, last_poll: origin, moved_deadline: None }
    }

    fn time_of(&self, rate: Rate, frame: u64) -> Duration {
        self.origin.saturating_add(rate.time_of(frame))
    }
}

impl Limiter {
    /// A limiter to `rate`. With `None` it lets every frame through.
    pub fn new(rate: impl Into<Option<Rate>>) -> Self {
        let lock = BeatLock::default();
        Self { rate: rate.into(), eco: false, grid: None, sleeper: Sleeper::new(), lock }
    }

    /// See [`set_eco`](Self::set_eco).
    #[must_use]
    pub fn with_eco(mut self, eco: bool) -> Self {
        self.eco = eco;
        self
    }

    /// In eco mode a wait is one sleep and never spins. The rate is as exact, but each frame begins
    /// as late as the system wakes the thread. Off by default.
    pub fn set_eco(&mut self, eco: bool) {
        self.eco = eco;
    }

    /// The limit, if any.
    pub fn rate(&self) -> Option<Rate> {
        self.rate
    }

    /// Changes or lifts the limit. The next frame is due one new period after the last one was.
    pub fn set_rate(&mut self, rate: impl Into<Option<Rate>>) {
        let rate = rate.into();
        if rate == self.rate {
            return;
        }
        if let (Some(grid), Some(old)) = (&mut self.grid, self.rate) {
            grid.origin = grid.time_of(old, grid.last_frame);
            grid.last_frame = 0;
            grid.moved_deadline = None;
        }
        self.rate = rate;
    }

    /// Starts a new grid: the next frame is due one period after `now`.
    pub fn restart(&mut self, now: Duration) {
        self.grid = Some(DeadlineGrid::new(now));
        self.lock.forget_frames();
    }

    /// Forgets the grid, so that the next wait or poll starts a new one. The learned
    /// [`margin`](Self::margin) stays, and so does the display's beat.
    pub fn reset(&mut self) {
        self.grid = None;
        self.lock.forget_frames();
    }

    /// Moves the next deadline, and with it the grid after it. `None` puts it back. This does nothing
    /// before the first frame, or while locked to a display, and a change of rate undoes it.
    pub fn set_deadline(&mut self, deadline: impl Into<Option<Duration>>) {
        if let Some(grid) = &mut self.grid {
            grid.moved_deadline = deadline.into();
        }
    }

    /// When the next frame is due. `None` means at once: there is no limit, or no frame yet.
    pub fn deadline(&self) -> Option<Duration> {
        self.plan().map(|plan| plan.start).or_else(|| self.grid_deadline())
    }

    fn grid_deadline(&self) -> Option<Duration> {
        let (grid, rate) = (self.grid?, self.rate?);
        grid.moved_deadline.or_else(|| Some(grid.time_of(rate, grid.last_frame.saturating_add(1))))
    }

    fn plan(&self) -> Option<FramePlan> {
        self.lock.plan(self.rate?)
    }

    /// When a host that waits in an event loop should stop doing so and call [`wait`](Self::wait),
    /// which then blocks for at most 2 ms. `None` means at once.
    pub fn handover(&self) -> Option<Duration> {
        let margin = EVENT_LOOP_MARGIN.min(self.rate?.period() / 2);
        Some(self.deadline()?.saturating_sub(if self.eco { Duration::ZERO } else { margin }))
    }

    /// How long before a deadline the long sleep ends, as learned from this machine's oversleep.
    pub fn margin(&self) -> Duration {
        let rate = self.rate.filter(|_| !self.eco);
        rate.map_or(Duration::ZERO, |rate| self.sleeper.margin(rate.period()))
    }

    /// Blocks until the next frame is due.
    #[inline]
    pub fn wait(&mut self, clock: &(impl Clock + ?Sized)) -> Wake {
        let sleep = |duration| {
            clock.sleep(duration);
            false
        };
        self.wait_in(clock, sleep).expect("a plain sleep is never interrupted")
    }

    /// As [`wait`](Self::wait), but the long sleep is yours: `block` waits up to the time it is
    /// given, on a channel perhaps, and returns true to interrupt the wait. The result is then
    /// `None`, and the deadline stays the same.
    ///
    /// Within the clock's [`timeout_resolution`](Clock::timeout_resolution) of the deadline, `block`
    /// is given no time, and is called between short sleeps.
    #[inline]
    pub fn wait_or(
        &mut self,
        clock: &(impl Clock + ?Sized),
        mut block: impl FnMut(Duration) -> bool,
    ) -> Option<Wake> {
        self.wait_in(clock, |time| block_punctually(clock, time, &mut block))
    }

    #[inline]
    fn wait_in(
        &mut self,
        clock: &(impl Clock + ?Sized),
        mut block: impl FnMut(Duration) -> bool,
    ) -> Option<Wake> {
        let (Some(rate), Some(deadline)) = (self.rate, self.deadline()) else {
            return Some(self.wake_at_once(clock.now()));
        };
        let period = rate.period();
        let reached = if self.eco {
            block_until(clock, deadline, &mut block)
        } else {
            self.sleeper.sleep_until_spin(clock, deadline, period, &mut block)
        };
        if !reached {
            return None;
        }
        // Any work after the spin delays the frame, so all that an on-time frame needs comes first.
        let (plan, has_display, grid) = (self.plan(), self.lock.has_display(), self.grid);
        let latest_on_time = deadline.saturating_add(ON_TIME_TOLERANCE.min(period / 4));
        self.advance_deadline();
        let mut now = clock.spin_until(deadline);
        if now < deadline {
            if !block_until(clock, deadline, block) {
                self.grid = grid;
                return None;
            }
            now = clock.now();
        }
        let mut time = deadline;
        if let Some(plan) = plan {
            time = self.lock.reachable_refresh(plan, now);
            self.grid = Some(DeadlineGrid::new(time));
        } else if now > latest_on_time {
            self.skip_missed(rate, now);
            time = now;
        }
        let wake = Wake { now, deadline: Some(deadline), timestamp: Timestamp::exact(time) };
        if has_display {
            self.lock.begin_frame(wake, plan);
        }
        Some(wake)
    }

    /// Whether a call at `now` should be a frame. It never blocks.
    ///
    /// The poll nearest to each deadline is chosen, even if it is a little early. So a limit equal
    /// to the display's rate lets every poll through, in spite of jitter. That suits a display, but
    /// not calls at odd times, as for each packet: wait for the [`deadline`](Self::deadline) there.
    pub fn poll(&mut self, now: Duration) -> Option<Wake> {
        let plan = self.plan();
        let (Some(rate), Some(deadline), Some(grid)) =
            (self.rate, self.grid_deadline(), &mut self.grid)
        else {
            return Some(self.wake_at_once(now));
        };
        let poll_interval = now.saturating_sub(grid.last_poll).min(rate.period());
        grid.last_poll = now;
        let mut timestamp = now.into();
        if let Some(plan) = plan {
            timestamp = self.lock.poll(plan, now)?;
            *grid = DeadlineGrid::new(now);
        } else if now.saturating_add(poll_interval / 2) < deadline {
            return None;
        } else {
            self.advance_deadline();
            self.skip_missed(rate, now);
        }
        let wake = Wake { now, deadline: Some(deadline), timestamp };
        self.lock.begin_polled_frame(wake, plan);
        Some(wake)
    }

    fn wake_at_once(&mut self, now: Duration) -> Wake {
        self.grid = Some(DeadlineGrid::new(now));
        let wake = Wake { now, deadline: None, timestamp: now.into() };
        self.lock.begin_frame(wake, None);
        wake
    }

    fn advance_deadline(&mut self) {
        let Some(grid) = &mut self.grid else { return };
        if let Some(deadline) = grid.moved_deadline.take() {
            grid.origin = deadline;
            grid.last_frame = 0;
        } else {
            grid.last_frame = grid.last_frame.saturating_add(1);
        }
    }

    /// Moves on to the first deadline that is still ahead.
    #[inline(never)]
    fn skip_missed(&mut self, rate: Rate, now: Duration) {
        let Some(grid) = &mut self.grid else { return };
        let count = rate.count_in(now.saturating_sub(grid.origin)).saturating_sub(grid.last_frame);
        if count > 0 {
            grid.last_frame += count;
            tracing::trace!(target: "evenstep::time", count, "deadlines skipped");
        }
    }
}
