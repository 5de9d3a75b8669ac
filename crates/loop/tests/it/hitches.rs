use std::time::Duration;

use evenstep_loop::{Hitch, HitchCause, Phase, Profiler};

use crate::ms;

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
