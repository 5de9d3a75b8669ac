//! A limiter that is locked to a display.

use std::collections::VecDeque;
use std::time::Duration;

use evenstep_time::{Clock, Limiter, ManualClock, Pacing, Rate, Timestamp, Wake};

use crate::{hz, ms};

/// A limiter, and a display that reports either its refreshes or its presentations.
struct Rig {
    clock: ManualClock,
    limiter: Limiter,
    display: Rate,
    next_refresh: u64,
    /// How long before a refresh the compositor takes its pictures, if there is one.
    compositor: Option<Duration>,
    queued: VecDeque<(Timestamp, Duration)>,
}

impl Rig {
    /// A rig that has run long enough to lock.
    fn new(display: Rate, cap: Rate, compositor: Option<Duration>) -> Self {
        let mut rig = Self { compositor, ..Self::starting_at(ms(5), display, cap) };
        rig.run(60, 2);
        rig
    }

    fn starting_at(start: Duration, display: Rate, cap: Rate) -> Self {
        let (clock, mut limiter) = (ManualClock::new(), Limiter::new(cap));
        clock.set(start);
        limiter.set_nominal_rate(display);
        Self { clock, limiter, display, next_refresh: 1, compositor: None, queued: VecDeque::new() }
    }

    fn frame(&mut self, work: u64) -> Wake {
        let now = self.clock.now();
        while self.compositor.is_none() && self.display.time_of(self.next_refresh) <= now {
            self.limiter.observe_refresh(self.display.time_of(self.next_refresh));
            self.next_refresh += 1;
        }
        while let Some((frame, shown)) = self.queued.pop_front_if(|(_, shown)| *shown <= now) {
            self.limiter.observe_presentation(frame, shown);
        }
        let wake = self.limiter.wait(&self.clock);
        self.clock.advance(ms(work));
        self.limiter.finish_picture(self.clock.now());
        if let Some(lead) = self.compositor {
            let shown = self.display.time_of(self.display.count_in(self.clock.now() + lead) + 1);
            self.queued.retain(|&(_, earlier)| earlier != shown);
            self.queued.push_back((wake.timestamp(), shown));
        }
        wake
    }

    /// How many refreshes these frames missed, and the last one's latency in tenths of a millisecond.
    fn run(&mut self, frames: u64, work: u64) -> (u64, u128) {
        let before = self.limiter.display_stats().unwrap_or_default();
        (0..frames).for_each(|_| _ = self.frame(work));
        let after = self.limiter.display_stats().unwrap_or_default();
        (
            after.missed_refreshes - before.missed_refreshes,
            (after.last_latency.as_micros() + 50) / 100,
        )
    }
}

#[test]
fn frames_are_aimed_at_every_first_second_or_third_refresh() {
    let display = Rate::new(60_000, 1001).unwrap();
    for (cap, refreshes) in [(60, 1), (30, 2), (20, 3)] {
        for compositor in [None, Some(ms(0))] {
            let mut rig = Rig::new(display, hz(cap), compositor);
            let first = display.count_in(rig.frame(2).timestamp().time() + ms(1));
            for n in 1..2000 {
                let refresh = display.time_of(first + n * refreshes);
                assert!(rig.frame(2).timestamp().time().abs_diff(refresh).as_nanos() < 10);
            }
            assert_eq!((rig.run(100, 2), rig.limiter.pacing()), ((0, 35), Pacing::Display));
        }
    }
}

#[test]
fn locking_moves_frames_by_at_most_half_a_refresh_whatever_the_phase() {
    for cap in [hz(60), hz(20)] {
        for start in (0..17).map(ms) {
            let mut rig = Rig::starting_at(start, hz(60), cap);
            for n in 0..60 {
                let shift = rig.frame(2).now().abs_diff(start + cap.time_of(n));
                assert!(shift <= hz(120).period(), "from {start:?}, frame {n}: {shift:?}");
            }
            assert_eq!((rig.run(1, 2), rig.limiter.pacing()), ((0, 35), Pacing::Display));
        }
    }
}

#[test]
fn a_cap_that_does_not_divide_the_rate_stays_on_the_timer() {
    for cap in [50, 59, 144, 1] {
        let mut rig = Rig::new(hz(60), hz(cap), None);
        assert_eq!(rig.frame(2).now(), ms(5) + hz(cap).time_of(60));
        assert_eq!((rig.limiter.pacing(), rig.limiter.display_stats()), (Pacing::Timer, None));
    }
}

#[test]
fn the_start_backs_off_at_once_and_recovers_within_seconds() {
    let mut rig = Rig::new(hz(60), hz(60), None);
    assert_eq!(rig.run(100, 10), (1, 115));
    assert_eq!(rig.run(200, 2), (0, 115));
    assert_eq!(rig.run(101, 2), (0, 35));
    assert_eq!(rig.run(1, 40).0, 3);
    assert_eq!(rig.run(302, 2), (0, 35));
}

#[test]
fn work_that_is_longer_than_a_frame_never_waits() {
    let mut rig = Rig::new(hz(60), hz(60), None);
    rig.run(2, 20);
    let start = rig.clock.now();
    assert_eq!((rig.run(100, 20).0, rig.clock.now() - start), (20, ms(2000)));
}

#[test]
fn the_end_of_a_slow_spell_brings_no_pause_of_its_own() {
    for work in [20, 50, 500] {
        let mut rig = Rig::new(hz(60), hz(60), None);
        rig.run(2, work);
        let start = rig.clock.now();
        let missed = rig.run(10, 2).0;
        assert!(missed <= 1 && rig.clock.now() - start < hz(60).time_of(11), "{work}: {missed}");
    }
}

#[test]
fn a_compositors_earlier_deadline_is_learned_and_seldom_tried_again() {
    for lead in [3, 7, 12, 24] {
        let mut rig = Rig::new(hz(60), hz(60), Some(ms(lead)));
        let (missed, latency) = rig.run(36_000, 2);
        assert!(missed <= 6, "{lead} ms: {missed} missed");
        let spare = latency - u128::from(lead + 2) * 10;
        assert!(spare <= 30, "{lead} ms: {spare}");
    }
}

#[test]
fn one_late_presentation_is_forgotten_within_seconds() {
    let mut rig = Rig::new(hz(60), hz(60), Some(ms(0)));
    rig.compositor = Some(ms(10));
    rig.run(1, 2);
    rig.compositor = Some(ms(0));
    assert_eq!(rig.run(10, 2), (1, 50));
    assert_eq!(rig.run(400, 2), (0, 35));
}

#[test]
fn a_display_that_falls_silent_leaves_the_timer_to_go_on_evenly() {
    let mut rig = Rig::new(hz(60), hz(60), None);
    let mut last = rig.frame(2).timestamp().time();
    rig.next_refresh = u64::MAX;
    for _ in 0..100 {
        let time = rig.frame(2).timestamp().time();
        assert!((time - last).abs_diff(hz(60).period()).as_nanos() < 10);
        last = time;
    }
    assert_eq!(rig.limiter.pacing(), Pacing::Timer);
}

#[test]
fn frames_that_draw_nothing_miss_nothing() {
    let mut rig = Rig::new(hz(60), hz(60), None);
    (0..20).for_each(|_| _ = rig.limiter.wait(&rig.clock));
    assert_eq!(rig.run(10, 2), (0, 35));
}

#[test]
fn a_polled_refresh_loses_its_noise_but_not_a_real_delay() {
    let mut limiter = Limiter::new(hz(60));
    let mut errors = (0..1200).map(|n| {
        // A variable refresh rate: one frame in 120 really takes 8 ms longer.
        let refresh = hz(60).time_of(n) + ms(8 * (n / 120));
        let reading = refresh + Duration::from_micros(n % 2 * 200);
        limiter.observe_refresh(reading);
        let timestamp = limiter.poll(reading).unwrap().timestamp();
        assert_eq!(timestamp.is_exact(), n >= 7);
        timestamp.time().abs_diff(refresh).as_micros()
    });
    assert!(errors.all(|error| error <= 250));
}

#[test]
fn a_picture_is_never_shown_at_the_refresh_that_asked_for_it() {
    for hertz in [60, 144, 240] {
        let mut limiter = Limiter::new(hz(hertz));
        for n in 0..2000 {
            // A browser rounds its clock, so a quick frame can seem to end before its refresh.
            let reading = ms((n * 1000 + hertz / 2) / hertz);
            limiter.observe_refresh(reading);
            limiter.poll(reading).unwrap();
            assert_eq!(limiter.finish_picture(reading), 0, "{hertz} Hz, frame {n}");
        }
        let latency = limiter.display_stats().unwrap().mean_latency().unwrap();
        assert!(latency.abs_diff(hz(hertz).period()) < ms(1) / 10, "{hertz} Hz: {latency:?}");
    }
}
