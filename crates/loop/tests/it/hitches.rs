use std::time::Duration;

use evenstep_loop::{Hitch, HitchCause, Phase, Profiler};

use crate::{hz, ms};

/// Frames with a 16 ms budget, in which drawing is by far the longest phase.
struct ProfiledFrames {
    profiler: Profiler,
    now: Duration,
    frames: u64,
}

impl ProfiledFrames {
    fn new(budget: Option<Duration>) -> Self {
        let mut profiler = Profiler::new();
        profiler.set_budget(budget);
        profiler.begin_frame(0, ms(0));
        let mut profiled = Self { profiler, now: ms(0), frames: 0 };
        assert!((0..20).all(|_| profiled.frame(None, 0).is_none()));
        profiled
    }

    /// A frame with `extra` milliseconds in one phase, or in none.
    fn frame(&mut self, slow: Option<Phase>, extra: u64) -> Option<Hitch> {
        let deadline = self.now + ms(16);
        for &phase in Phase::ALL {
            if phase == Phase::Wait {
                self.profiler.begin_wait(self.now, Some(deadline));
                self.now = self.now.max(deadline);
            } else {
                self.profiler.begin_phase(phase, self.now);
            }
            self.now += ms(if phase == Phase::Draw { 14 } else { 0 });
            self.now += ms(if Some(phase) == slow { extra } else { 0 });
        }
        self.profiler.end_phase(self.now);
        self.now += ms(if slow.is_none() { extra } else { 0 });
        self.frames += 1;
        self.profiler.begin_frame(self.frames, self.now)
    }
}

#[test]
fn the_blame_goes_to_what_grew_not_to_what_is_longest() {
    let mut profiled = ProfiledFrames::new(Some(ms(16)));
    for (slow, cause) in [
        (Some(Phase::Input), HitchCause::Outside),
        (Some(Phase::Tick), HitchCause::Tick),
        (Some(Phase::Update), HitchCause::Update),
        (Some(Phase::Draw), HitchCause::Draw),
        (Some(Phase::Raster), HitchCause::Draw),
        (Some(Phase::Present), HitchCause::Present),
        (Some(Phase::Wait), HitchCause::Oversleep),
        (None, HitchCause::Outside),
    ] {
        assert_eq!(profiled.frame(slow, 5), None);
        let hitch = profiled.frame(slow, 12).unwrap();
        assert_eq!((hitch.cause, hitch.frame), (cause, profiled.frames));
    }
    let last = profiled.profiler.history().next_back().unwrap();
    assert_eq!((last.get(Phase::Draw), last.get(Phase::Wait)), (ms(14), ms(2)));
    assert_eq!((last.outside(), last.length()), (ms(12), ms(28)));
}

#[test]
fn with_no_budget_frames_are_compared_with_the_recent_average() {
    let mut profiled = ProfiledFrames::new(None);
    assert_eq!(profiled.profiler.budget(), Some(ms(16)));
    assert_eq!(profiled.frame(None, 60_000).unwrap().cause, HitchCause::Outside);
    assert_eq!(profiled.frame(Some(Phase::Tick), 40).unwrap().cause, HitchCause::Tick);
    (0..30).for_each(|_| _ = profiled.frame(Some(Phase::Tick), 40));
    assert_eq!(profiled.frame(Some(Phase::Tick), 40), None);
}

#[test]
fn a_planned_or_abandoned_wait_is_no_hitch_but_one_without_a_deadline_is() {
    let mut profiler = Profiler::new();
    profiler.set_budget(ms(16));
    profiler.begin_frame(0, ms(0));
    profiler.begin_wait(ms(1), Some(ms(100)));
    assert_eq!(profiler.begin_frame(1, ms(100)), None);
    profiler.abandon_frame();
    assert_eq!(profiler.begin_frame(2, ms(9000)), None);
    profiler.begin_wait(ms(5), None);
    assert_eq!(profiler.begin_frame(3, ms(9100)).unwrap().cause, HitchCause::Outside);
}

#[test]
fn it_keeps_the_worst_hundred_without_allocating() {
    let mut profiled = ProfiledFrames::new(Some(ms(16)));
    let memory = allocation_counter::measure(|| {
        (0..1000).for_each(|n| _ = profiled.frame(None, 100 + n * 7 % 1000));
    });
    let ProfiledFrames { profiler, .. } = profiled;
    assert!(
        profiler.worst_hitches().iter().map(|hitch| hitch.length).eq((1016..1116).rev().map(ms))
    );
    assert_eq!((profiler.hitch_count(), profiler.last_hitch().unwrap().frame), (1000, 1020));
    assert_eq!((profiler.history().len(), memory.count_total), (Profiler::HISTORY, 0));
}

/// How a host waits for the next refresh.
#[derive(Clone, Copy, Debug)]
enum RefreshWait {
    InPresent,
    WithNoDeadline,
    WithDeadline,
}

/// The hitches under 60 Hz vsync, if every `spacing`th tick takes `slow` milliseconds, 100 times.
fn vsync_hitches(
    mut profiler: Profiler,
    wait: RefreshWait,
    [usual, slow]: [u64; 2],
    spacing: u64,
) -> Vec<HitchCause> {
    let (display, mut now) = (hz(60), ms(0));
    let frames = (0..=30 + 100 * spacing).filter_map(|frame| {
        let hitch = profiler.begin_frame(frame, now);
        profiler.begin_phase(Phase::Tick, now);
        now += ms(if frame >= 30 && frame % spacing == 0 { slow } else { usual });
        let refresh = display.time_of(display.count_in(now) + 1);
        match wait {
            RefreshWait::InPresent => profiler.begin_phase(Phase::Present, now),
            RefreshWait::WithNoDeadline => profiler.begin_wait(now, None),
            RefreshWait::WithDeadline => profiler.begin_wait(now, Some(refresh)),
        }
        now = refresh;
        Some(hitch?.cause)
    });
    frames.collect()
}

#[test]
fn waiting_for_the_next_refresh_is_a_result_and_not_a_cause() {
    use RefreshWait::*;
    for wait in [InPresent, WithNoDeadline, WithDeadline] {
        for (budget, ticks) in
            [(Some(hz(60).period()), [10, 18]), (None, [2, 25]), (None, [10, 18])]
        {
            for spacing in [2, 3, 30] {
                let mut profiler = Profiler::new();
                profiler.set_budget(budget);
                let hitches = vsync_hitches(profiler, wait, ticks, spacing);
                assert_eq!(hitches, [HitchCause::Tick; 100], "{wait:?} {budget:?} {spacing}");
            }
        }
    }
}

#[test]
fn a_missed_refresh_is_one_hitch_with_the_cause_of_a_recent_frame() {
    let mut profiled = ProfiledFrames::new(Some(ms(16)));
    let mut miss_after = |slow, extra| {
        (0..100).for_each(|_| assert_eq!(profiled.frame(None, 0), None));
        let own = profiled.frame(slow, extra);
        profiled.profiler.miss_refresh(ms(32));
        let reported = profiled.frame(None, 0);
        if slow == Some(Phase::Tick) {
            let Hitch { slow_frame, phases, .. } = own.or(reported).unwrap();
            assert_eq!(
                (slow_frame, phases.get(Phase::Tick)),
                (Some(profiled.frames - 2), ms(extra))
            );
        }
        [own, reported].map(|hitch| hitch.map(|hitch| (hitch.cause, hitch.length)))
    };
    assert_eq!(miss_after(Some(Phase::Tick), 1), [None, Some((HitchCause::Tick, ms(32)))]);
    assert_eq!(miss_after(Some(Phase::Wait), 3), [None, Some((HitchCause::Oversleep, ms(32)))]);
    assert_eq!(miss_after(None, 0), [None, Some((HitchCause::Present, ms(32)))]);
    assert_eq!(miss_after(Some(Phase::Tick), 20), [Some((HitchCause::Tick, ms(34))), None]);
}
