//! Reaching a deadline on time for little CPU: one long sleep, a few naps, then a short spin.
//!
//! A core that idles long sinks into a deep state and wakes late. After a short nap it wakes
//! promptly. So each stage ends a margin before the next must, and only the last one spins.

use std::time::Duration;

use crate::Clock;

/// Naps this short keep a core, or a virtual machine's host, from idling deeply.
const MAX_NAP: Duration = Duration::from_micros(150);
/// A sleep shorter than this costs as much CPU as spinning through it.
const MIN_NAP: Duration = Duration::from_micros(5);
/// The long sleep ends early enough to leave room for a nap, but by no more than the period over this.
/// At high rates a core has no time to idle deeply, and a second wake-up in each frame costs more CPU
/// than it saves.
const PERIODS_PER_NAP_ROOM: u32 = 200;
/// A margin costs CPU in every frame. So at high rates the long sleep may overrun it more often: in
/// the fraction of frames that this time is of the period, up to `MAX_MISS_RATE`.
const MISS_ALLOWANCE: Duration = Duration::from_micros(80);
/// It keeps nine frames in ten punctual, as far as `SPIN_BUDGET` allows.
const MAX_MISS_RATE: f64 = 0.08;
/// At this period or less, the long sleep's margin does not grow once frames have more than
/// `SPIN_BUDGET` left after it. A host that often wakes very late would otherwise cost a wide spin
/// in every frame.
const BUDGETED_PERIOD: Duration = Duration::from_millis(1);
const SPIN_BUDGET: Duration = Duration::from_micros(18);
/// The number of frames over which the time left is averaged.
const FRAMES_AVERAGED: u32 = 8;
/// The longest sleep between two checks for an interruption, where timeouts are too coarse to use.
const MAX_UNINTERRUPTED_SLEEP: Duration = Duration::from_millis(4);

/// A running estimate of a high quantile of how late sleeps end, used as a margin. A sleep that
/// overruns it is a miss. The estimate moves by a fixed factor whatever the size of a miss, so that
/// one huge oversleep counts no more than a small one.
#[derive(Clone, Debug)]
struct OversleepQuantile {
    seconds: f64,
    /// The fraction of sleeps that may overrun the margin.
    miss_rate: f64,
    max_seconds: f64,
}

impl OversleepQuantile {
    /// The growth after a miss.
    const GAIN: f64 = 0.2;
    /// The shrinkage in a wait that had no such sleep.
    const FORGETTING: f64 = 0.0005;
    const MIN_SECONDS: f64 = 1e-6;

    /// For the long sleep. Naps are cheap, so few misses are allowed. The maximum covers systems
    /// whose timers fire once a millisecond.
    const SLEEP: Self = Self { seconds: 200e-6, miss_rate: 0.03, max_seconds: 2e-3 };
    /// For naps. This margin is spun through, and a miss costs only microseconds.
    const NAP: Self = Self { seconds: 30e-6, miss_rate: 0.04, max_seconds: 1e-3 };

    fn get(&self) -> Duration {
        Duration::from_nanos((self.seconds * 1e9) as u64)
    }

    fn update(&mut self, oversleep: Duration) {
        let missed = f64::from(oversleep > self.get());
        self.seconds *= 1.0 + Self::GAIN * (missed - self.miss_rate);
        self.seconds = self.seconds.clamp(Self::MIN_SECONDS, self.max_seconds);
    }

    /// A margin so wide that no sleep fits before it would otherwise never learn that it can shrink.
    fn forget_a_little(&mut self) {
        self.seconds = (self.seconds * (1.0 - Self::FORGETTING)).max(Self::MIN_SECONDS);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Sleeper {
    sleep: OversleepQuantile,
    nap: OversleepQuantile,
    /// From the end of the long sleep to the deadline, on average.
    time_left: Duration,
}

impl Sleeper {
    pub(crate) const fn new() -> Self {
        Self {
            sleep: OversleepQuantile::SLEEP,
            nap: OversleepQuantile::NAP,
            time_left: Duration::ZERO,
        }
    }

    /// How long before a deadline the long sleep ends.
    pub(crate) fn margin(&self, period: Duration) -> Duration {
        self.sleep.get().min(period / 4) + self.nap.get().min(period / PERIODS_PER_NAP_ROOM)
    }

    /// Both margins are bounded by the period, so that some sleep always remains to learn from.
    fn spin_margin(&self, period: Duration) -> Duration {
        self.nap.get().min(period / 4)
    }

    /// Sleeps until only the spin to `deadline` remains. False if `block`, which does the long
    /// sleep, was interrupted.
    pub(crate) fn sleep_until_spin(
        &mut self,
        clock: &(impl Clock + ?Sized),
        deadline: Duration,
        period: Duration,
        mut block: impl FnMut(Duration) -> bool,
    ) -> bool {
        let sleep_end = deadline.saturating_sub(self.margin(period));
        if clock.now() < sleep_end {
            if !block_until(clock, sleep_end, &mut block) {
                return false;
            }
            self.learn_from_sleep(clock.now(), sleep_end, deadline, period);
        }
        let spin_start = deadline.saturating_sub(self.spin_margin(period));
        let mut now = clock.now();
        if spin_start.saturating_sub(now) < MIN_NAP {
            self.nap.forget_a_little();
        }
        while spin_start.saturating_sub(now) >= MIN_NAP {
            let nap = (spin_start - now).min(MAX_NAP);
            let nap_end = now + nap;
            clock.sleep(nap);
            let before = std::mem::replace(&mut now, clock.now());
            if now <= before {
                // The clock has stopped, perhaps for good, so the wait must stay interruptible.
                return block_until(clock, spin_start, block);
            }
            self.nap.update(now.saturating_sub(nap_end));
        }
        true
    }

    fn learn_from_sleep(
        &mut self,
        woke: Duration,
        end: Duration,
        deadline: Duration,
        period: Duration,
    ) {
        let left = deadline.saturating_sub(woke).min(BUDGETED_PERIOD);
        self.time_left = (self.time_left * (FRAMES_AVERAGED - 1) + left) / FRAMES_AVERAGED;
        let miss_rate = MISS_ALLOWANCE.div_duration_f64(period);
        self.sleep.miss_rate = miss_rate.clamp(OversleepQuantile::SLEEP.miss_rate, MAX_MISS_RATE);
        let is_over_budget = period <= BUDGETED_PERIOD && self.time_left > SPIN_BUDGET;
        // Over budget, a miss counts as none.
        self.sleep.update(if is_over_budget { Duration::ZERO } else { woke.saturating_sub(end) });
    }
}

/// Calls `block` until the clock reaches `end`, since a sleep may end early. False if `block` was
/// interrupted.
pub(crate) fn block_until(
    clock: &(impl Clock + ?Sized),
    end: Duration,
    mut block: impl FnMut(Duration) -> bool,
) -> bool {
    loop {
        let remaining = end.saturating_sub(clock.now());
        if remaining.is_zero() {
            return true;
        }
        if block(remaining) {
            return false;
        }
    }
}

/// Waits for at most `time`, on a clock whose timeouts may be coarse: in `block` while it cannot
/// overrun, and then asleep. True if `block` was interrupted.
pub(crate) fn block_punctually(
    clock: &(impl Clock + ?Sized),
    time: Duration,
    mut block: impl FnMut(Duration) -> bool,
) -> bool {
    let timeout = time.saturating_sub(clock.timeout_resolution());
    let is_interrupted = block(timeout);
    if timeout.is_zero() && !is_interrupted {
        clock.sleep(time.min(MAX_UNINTERRUPTED_SLEEP));
    }
    is_interrupted
}
