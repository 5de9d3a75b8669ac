use std::time::Duration;

use evenstep_time::{Clock, DeltaTimer, ManualClock, Moment, RealClock, Stopwatch};

use crate::ms;

#[test]
fn a_manual_clock_is_shared_and_saturates() {
    let clock = ManualClock::new();
    clock.clone().set(ms(5));
    assert_eq!(clock.spin_until(ms(3)), ms(5));
    clock.advance(Duration::MAX);
    assert_eq!(clock.now(), Duration::from_nanos(u64::MAX));
}

#[test]
fn a_real_spin_never_ends_early() {
    let clock = RealClock::new();
    assert!(clock.spin_until(ms(1)) >= ms(1));
    assert!(clock.origin().elapsed() >= ms(1));
}

#[cfg(target_os = "linux")]
#[test]
fn a_real_sleep_leaves_the_timer_slack_as_it_was() {
    use rustix::thread::{current_timer_slack, set_current_timer_slack};
    set_current_timer_slack(std::num::NonZeroU64::new(123_456)).unwrap();
    let before = current_timer_slack().unwrap();
    RealClock::new().sleep(Duration::from_micros(1));
    assert_eq!(current_timer_slack().unwrap(), before);
}

#[test]
fn a_stopwatch_counts_only_while_it_runs() {
    let clock = ManualClock::new();
    let mut watch = Stopwatch::started(clock.clone());
    clock.advance(ms(10));
    watch.resume();
    watch.pause();
    clock.advance(ms(100));
    assert!(!watch.is_running());
    watch.resume();
    clock.advance(ms(5));
    assert_eq!(watch.lap(), ms(15));
    clock.advance(ms(2));
    assert_eq!(watch.elapsed(), ms(2));
}

#[test]
fn a_delta_is_zero_at_first_clamped_and_never_counted_twice() {
    let mut timer = DeltaTimer::new().with_clamp(ms(50));
    let deltas = [18_000_000, 18_000_010, 18_000_004, 18_000_012, 18_001_012]
        .map(|now| timer.advance_to(ms(now)));
    assert_eq!(deltas, [0, 10, 0, 2, 50].map(ms));
    assert_eq!(timer.raw(), ms(1000));
    timer.reset();
    assert_eq!(timer.advance_to(ms(99_000_000)), ms(0));
}

#[test]
fn a_moment_keeps_its_alpha_in_range() {
    let alphas = [-1.0, 0.5, 7.0, f32::NAN].map(|alpha| Moment::new(3, alpha).alpha());
    assert_eq!(alphas, [0.0, 0.5, 1.0, 1.0]);
    assert_eq!((Moment::START.tick(), Moment::new(3, 0.0).tick()), (None, Some(3)));
}
