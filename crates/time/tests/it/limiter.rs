use std::cell::Cell;
use std::time::Duration;

use evenstep_time::{Clock, FrameStats, Limiter, ManualClock, Timestamp};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::{hz, ms};

/// A clock whose sleeps end late, and which adds up the time spent spinning.
#[derive(Default)]
struct OversleepingClock {
    clock: ManualClock,
    oversleep: Duration,
    extra_once: Cell<Duration>,
    spin_time: Cell<Duration>,
    sleeps: Cell<u32>,
}

impl OversleepingClock {
    fn by_micros(micros: u64) -> Self {
        Self { oversleep: Duration::from_micros(micros), ..Self::default() }
    }

    /// The lateness of the last of so many frames.
    fn run(&self, limiter: &mut Limiter, frames: u32) -> Duration {
        (0..frames).fold(ms(0), |_, _| limiter.wait(self).lateness())
    }
}

impl Clock for OversleepingClock {
    fn now(&self) -> Duration {
        self.clock.now()
    }

    fn sleep(&self, duration: Duration) {
        self.sleeps.set(self.sleeps.get() + 1);
        self.clock.advance(duration + self.oversleep + self.extra_once.take());
    }

    fn spin_until(&self, deadline: Duration) -> Duration {
        self.spin_time.set(self.spin_time.get() + deadline.saturating_sub(self.now()));
        self.clock.spin_until(deadline)
    }
}

fn started(hertz: u64) -> (ManualClock, Limiter) {
    let (clock, mut limiter) = (ManualClock::new(), Limiter::new(hz(hertz)));
    assert_eq!(limiter.wait(&clock).deadline(), None);
    (clock, limiter)
}

fn frames_of_polls(cap: u64, polls: impl Iterator<Item = Duration>) -> FrameStats {
    let mut limiter = Limiter::new(hz(cap));
    let frames: Vec<_> = polls.filter_map(|now| limiter.poll(now)).collect();
    let mut stats = FrameStats::new();
    for pair in frames.windows(2) {
        assert!(!pair[1].timestamp().is_exact());
        stats.record(pair[1].timestamp().time() - pair[0].timestamp().time());
    }
    stats
}

#[test]
fn polling_faster_than_the_cap_gives_the_cap_and_loses_no_time() {
    for (cap, display) in [(15, 60), (60, 144)] {
        let stats = frames_of_polls(cap, (0..=display * 10).map(|n| hz(display).time_of(n)));
        let overall = stats.overall().unwrap();
        assert_eq!((overall.count, overall.total), (cap * 10, ms(10_000)));
        assert!((stats.fps().unwrap() - cap as f64).abs() < 1e-6);
    }
}

#[test]
fn at_the_display_rate_every_jittery_poll_is_a_frame() {
    let mut rng = Pcg32::seed_from_u64(1);
    for display in [hz(60), "59.94".parse().unwrap()] {
        let jittery = |n| display.time_of(n) + Duration::from_micros(rng.random_range(0..=1000));
        assert_eq!(frames_of_polls(60, (0..=6000).map(jittery)).count(), 6000);
    }
}

#[test]
fn a_slow_frame_does_not_shift_the_grid() {
    let (clock, mut limiter) = started(100);
    clock.advance(ms(12));
    let wake = limiter.wait(&clock);
    assert_eq!((wake.now(), wake.lateness()), (ms(12), ms(2)));
    assert_eq!(limiter.deadline(), Some(ms(20)));
}

#[test]
fn a_stall_is_not_made_up_in_a_burst() {
    let (clock, mut limiter) = started(100);
    clock.advance(ms(5003));
    assert_eq!([(); 3].map(|()| limiter.wait(&clock).now()), [5003, 5010, 5020].map(ms));

    let polls = [0].into_iter().chain(5000..=5100).map(ms);
    assert_eq!(frames_of_polls(100, polls).count(), 11);
}

#[test]
fn work_does_not_lower_the_rate() {
    let (clock, mut limiter) = started(250);
    for _ in 0..250 {
        clock.advance(Duration::from_micros(500));
        limiter.wait(&clock);
    }
    assert_eq!(clock.now(), ms(1000));
}

#[test]
fn the_rate_can_change_or_be_lifted_in_mid_run() {
    let (clock, mut limiter) = started(100);
    limiter.wait(&clock);
    limiter.set_rate(hz(20));
    assert_eq!(limiter.wait(&clock).now(), ms(60));
    limiter.set_rate(None);
    clock.advance(ms(3));
    assert_eq!((limiter.handover(), limiter.wait(&clock).now()), (None, ms(63)));
    limiter.set_rate(hz(100));
    assert_eq!(limiter.wait(&clock).now(), ms(73));
}

#[test]
fn a_frame_takes_its_deadline_as_timestamp_unless_visibly_late() {
    let (clock, mut limiter) = started(100);
    clock.set(Duration::from_micros(10_400));
    assert_eq!(limiter.wait(&clock).timestamp(), Timestamp::exact(ms(10)));
    clock.set(ms(24));
    assert_eq!(limiter.wait(&clock).timestamp(), Timestamp::exact(ms(24)));
}

#[test]
fn an_interrupted_wait_keeps_its_deadline() {
    let (clock, mut limiter) = started(100);
    assert_eq!(limiter.wait_or(&clock, |_| true), None);
    clock.set(limiter.handover().unwrap());
    assert_eq!((clock.now(), limiter.wait(&clock).now()), (ms(8), ms(10)));
}

#[test]
fn it_learns_how_late_the_machine_wakes_and_spins_little() {
    for oversleep in [10, 100, 600] {
        let (clock, mut limiter) = (OversleepingClock::by_micros(oversleep), Limiter::new(hz(60)));
        clock.run(&mut limiter, 600);
        clock.spin_time.take();
        let late = (0..600).filter(|_| !clock.run(&mut limiter, 1).is_zero()).count();
        assert!(late < 90, "{late} of 600 frames were late");
        assert!(clock.spin_time.get() / 600 < clock.oversleep * 2);
    }
}

#[test]
fn at_a_high_rate_a_frame_takes_one_sleep_and_nine_in_ten_are_punctual() {
    let mut rng = Pcg32::seed_from_u64(1);
    let (mut clock, mut limiter) = (OversleepingClock::default(), Limiter::new(hz(1000)));
    let mut is_late = |_: &u32| {
        // A virtual machine: about 35 µs, with a long tail.
        clock.oversleep = Duration::from_secs_f64(25e-6 - 12e-6 * rng.random::<f64>().ln());
        !clock.run(&mut limiter, 1).is_zero()
    };
    let late = (0..10_000).filter(&mut is_late).count();
    let (sleeps, spin) = (clock.sleeps.get(), clock.spin_time.get() / 10_000);
    assert!(late < 1000 && sleeps < 12_000 && spin.as_micros() < 30, "{late} {sleeps} {spin:?}");
}

#[test]
fn at_a_high_rate_a_host_that_often_wakes_very_late_costs_no_wide_spin() {
    let mut rng = Pcg32::seed_from_u64(1);
    let (mut clock, mut limiter) = (OversleepingClock::default(), Limiter::new(hz(1000)));
    let mut is_late = |_: &u32| {
        let micros = if rng.random_bool(0.15) { 150..600 } else { 40..60 };
        clock.oversleep = Duration::from_micros(rng.random_range(micros));
        !clock.run(&mut limiter, 1).is_zero()
    };
    let late = (0..10_000).filter(&mut is_late).count();
    let (sleeps, spin) = (clock.sleeps.get(), clock.spin_time.get() / 10_000);
    assert!(late < 2000 && sleeps < 12_000 && spin.as_micros() < 30, "{late} {sleeps} {spin:?}");
}

#[test]
fn a_spell_of_late_naps_does_not_leave_it_spinning_for_good() {
    let (mut clock, mut limiter) = (OversleepingClock::by_micros(900), Limiter::new(hz(60)));
    clock.run(&mut limiter, 600);
    clock.oversleep = Duration::from_micros(20);
    clock.run(&mut limiter, 12_000);
    clock.spin_time.take();
    clock.run(&mut limiter, 100);
    assert!(clock.spin_time.get() / 100 < clock.oversleep, "{:?}", clock.spin_time.get());
}

#[test]
fn one_huge_oversleep_is_soon_forgotten() {
    let (clock, mut limiter) = (OversleepingClock::by_micros(100), Limiter::new(hz(60)));
    clock.run(&mut limiter, 600);
    let normal = limiter.margin();
    clock.extra_once.set(ms(50));
    assert!(clock.run(&mut limiter, 1) > ms(49));
    assert!(limiter.margin() < normal * 3 / 2);
    clock.run(&mut limiter, 120);
    assert!(limiter.margin() < normal * 5 / 4);
}

#[test]
fn eco_mode_never_spins_and_keeps_the_rate() {
    let (clock, mut limiter) =
        (OversleepingClock::by_micros(100), Limiter::new(hz(60)).with_eco(true));
    assert_eq!(clock.run(&mut limiter, 61), clock.oversleep);
    assert_eq!((clock.now(), clock.spin_time.get()), (ms(1000) + clock.oversleep, ms(0)));
}

/// Windows: a sleep is exact, but a timeout ends only at a tick of the system's 64 Hz timer.
struct CoarseTimeouts(ManualClock);

impl CoarseTimeouts {
    fn block(&self, timeout: Duration) -> bool {
        if !timeout.is_zero() {
            self.0.set(hz(64).time_of(hz(64).count_in(self.now() + timeout) + 1));
        }
        false
    }
}

impl Clock for CoarseTimeouts {
    fn now(&self) -> Duration {
        self.0.now()
    }

    fn sleep(&self, duration: Duration) {
        self.0.sleep(duration);
    }

    fn spin_until(&self, deadline: Duration) -> Duration {
        self.0.spin_until(deadline)
    }

    fn timeout_resolution(&self) -> Duration {
        hz(64).period()
    }
}

#[test]
fn timeouts_that_follow_a_system_tick_cost_no_frames() {
    for (hertz, eco) in [(10, false), (144, false), (240, false), (240, true)] {
        let clock = CoarseTimeouts(ManualClock::new());
        let mut limiter = Limiter::new(hz(hertz)).with_eco(eco);
        for _ in 0..=hertz {
            let wake = limiter.wait_or(&clock, |timeout| clock.block(timeout));
            assert_eq!(wake.unwrap().lateness(), ms(0));
        }
        assert_eq!(clock.now(), ms(1000));
        assert_eq!(limiter.wait_or(&clock, |_| true), None);
    }
}

#[test]
fn a_deadline_can_be_moved_and_the_grid_goes_on_from_it() {
    let (clock, mut limiter) = started(100);
    limiter.set_deadline(ms(3));
    assert_eq!([(); 2].map(|()| limiter.wait(&clock).now()), [ms(3), ms(13)]);
    limiter.set_deadline(ms(500));
    limiter.set_deadline(None);
    assert_eq!(limiter.deadline(), Some(ms(23)));
}
