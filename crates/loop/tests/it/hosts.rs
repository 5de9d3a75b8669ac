//! Ticks on time, in a runner and in hosts that do their own waiting.

use std::time::Duration;

use evenstep_loop::{
    Clock, Event, Handle, Loop, LoopBuilder, ManualClock, Runner, Speed, State, Step, Timestamp,
};

use crate::{TestLoop, hz, ms, unsmoothed};

/// When a runner's first `count` ticks began, and how many frames it took. `work` runs in each.
fn tick_times(
    builder: LoopBuilder,
    count: usize,
    work: impl Fn(Step) -> Duration,
) -> (Vec<Duration>, u64) {
    let (clock, mut times) = (ManualClock::new(), Vec::new());
    let runner =
        Runner::new(builder.build().unwrap()).on_tick(|times: &mut Vec<_>, step, context| {
            times.push(clock.now());
            clock.advance(work(step));
            if times.len() == count {
                context.stop();
            }
        });
    let frames = runner.run_on(&clock, &mut times).unwrap().game_loop().frames();
    (times, frames)
}

#[test]
fn a_runners_ticks_are_on_time_again_after_a_stall() {
    let stall = |step: Step| ms(if step.number() == 10 { 300 } else { 0 });
    let (times, _) = tick_times(Loop::builder().tick_rate(64), 200, stall);
    let dropped = ms(50);
    assert!((30..200).all(|n| times[n] == hz(64).time_of(n as u64 + 1) + dropped));
}

#[test]
fn a_runners_ticks_are_even_at_any_speed_and_its_frames_stay_near_the_tick_rate() {
    for (speed, expected_frames) in
        [(1.0, 300), (0.98, 300), (1.03, 300), (0.3, 900), (0.01, 30_000)]
    {
        let builder = Loop::builder().tick_rate(64).speed(speed).aligned_ticks(true);
        let (times, frames) = tick_times(builder, 300, |_| ms(0));
        let gap = hz(64).period().div_f64(speed);
        assert!(times.windows(2).all(|pair| (pair[1] - pair[0]).abs_diff(gap).as_nanos() <= 1));
        assert_eq!(frames, expected_frames);
    }
    let (times, frames) = tick_times(Loop::builder().tick_rate(64).speed(4), 256, |_| ms(0));
    assert_eq!((times[255], frames), (ms(1000), 64));
}

#[test]
fn polling_on_each_packet_runs_each_tick_as_it_falls_due() {
    for speed in [1.0, 0.98, 3.0] {
        let builder = Loop::builder().tick_rate(64).speed(speed).aligned_ticks(true);
        let mut test_loop = TestLoop::new(builder);
        while test_loop.steps.len() < 500 {
            let next_packet = test_loop.now + ms(7);
            test_loop.now = test_loop.game_loop.next_tick_due().unwrap().min(next_packet);
            if let Some(timestamp) = test_loop.game_loop.poll_tick(test_loop.now) {
                test_loop.game_loop.begin_frame(timestamp);
                assert_eq!(test_loop.finish().steps, 1);
                let due = hz(64).time_of(test_loop.game_loop.ticks()).div_f64(speed);
                assert!(test_loop.now.abs_diff(due).as_nanos() <= 1);
            }
        }
    }
}

/// Sleeps until the next tick is due, wakes a millisecond late, and returns how many ticks ran.
fn wake_late(test_loop: &mut TestLoop) -> u64 {
    test_loop.now = test_loop.game_loop.next_tick_due().unwrap().max(test_loop.now) + ms(1);
    let Some(timestamp) = test_loop.game_loop.poll_tick(test_loop.now) else { return 0 };
    test_loop.game_loop.begin_frame(timestamp);
    test_loop.finish().steps
}

#[test]
fn polling_in_slow_motion_drops_no_time() {
    let mut test_loop = TestLoop::new(Loop::builder().tick_rate(20).speed(0.1));
    let ticks: u64 = (0..30).map(|_| wake_late(&mut test_loop)).sum();
    assert_eq!((ticks, test_loop.game_loop.ledger().dropped), (10, ms(0)));
}

#[test]
fn polling_makes_up_no_time_that_passed_at_speed_0() {
    let setters: [fn(&mut Loop, u32); 2] =
        [|it, to| it.set_speed(to).unwrap(), |it, to| it.set_time_scale(to).unwrap()];
    for (set, gap) in setters.into_iter().zip([10_000, 100]) {
        let mut test_loop = TestLoop::new(Loop::builder().tick_rate(100));
        wake_late(&mut test_loop);
        set(&mut test_loop.game_loop, 0);
        test_loop.now += ms(gap);
        set(&mut test_loop.game_loop, 1);
        assert_eq!([(); 3].map(|()| wake_late(&mut test_loop)), [0, 1, 1]);
        let ledger = test_loop.game_loop.ledger();
        assert_eq!((ledger.elapsed, ledger.dropped), (ms(gap + 32), ms(0)));
        assert!(ledger.is_balanced());
    }
}

#[test]
fn the_next_tick_follows_the_state() {
    let mut game_loop = unsmoothed().tick_rate(100).build().unwrap();
    assert_eq!(game_loop.next_tick_due(), None);
    game_loop.start().unwrap();
    let mut due_after = |now, command: fn(&mut Loop) -> Result<(), evenstep_loop::Error>| {
        game_loop.begin_frame(ms(now));
        while game_loop.next_tick(ms(now)).is_some() {}
        game_loop.end_frame();
        command(&mut game_loop).unwrap();
        game_loop.next_tick_due()
    };
    assert_eq!(due_after(1000, |_| Ok(())), Some(ms(1010)));
    assert_eq!(due_after(1004, Loop::pause), None);
    assert_eq!(due_after(2000, Loop::step), Some(ms(2000)));
    assert_eq!(due_after(2000, Loop::resume), Some(ms(2000)));
    assert_eq!(due_after(3000, |it| it.set_time_scale(0.5)), Some(ms(3012)));
    assert_eq!(due_after(3000, |it| it.set_speed(0.001)), Some(ms(3000) + ms(250) * 3 / 4));
    assert_eq!(due_after(3000, |it| it.set_speed(0)), None);
}

#[test]
fn a_tick_budget_keeps_fast_forward_fluid_and_leaves_normal_speed_alone() {
    let builder = || Loop::builder().frame_cap(60).tick_budget(ms(14));
    let (times, frames) = tick_times(builder().speed(16), 7 * 60, |_| ms(2));
    assert_eq!((times[7 * 59], frames), (ms(1000), 60));
    let (times, frames) = tick_times(builder(), 60, |_| ms(2));
    assert_eq!((times[59], frames), (ms(1000), 60));
    let error = builder().tick_budget(ms(0)).build().unwrap_err();
    assert_eq!(error.to_string(), "invalid tick budget `0ns`: it must be from 1 µs to 1 hour");
}

#[test]
fn the_time_scale_multiplies_the_speed() {
    let mut test_loop = TestLoop::new(unsmoothed().tick_rate(100).speed(4));
    let events = test_loop.game_loop.subscribe();
    let steps = [0.25, 0.0, 1.0].map(|scale| {
        test_loop.game_loop.set_time_scale(scale).unwrap();
        test_loop.frame(ms(100)).steps
    });
    assert_eq!((steps, test_loop.game_loop.speed().as_f64()), ([10, 0, 40], 4.0));
    assert_eq!(events.try_iter().last(), Some(Event::TimeScaleChanged(Speed::NORMAL)));
}

#[test]
fn ticks_after_a_seek_are_those_of_a_run_from_the_start() {
    let mut whole = TestLoop::new(unsmoothed());
    (0..20).for_each(|_| _ = whole.frame(ms(200)));
    let mut joined = TestLoop::new(unsmoothed().first_tick(100));
    joined.frame(ms(110));
    joined.game_loop.seek(200);
    joined.frame(ms(100));
    assert_eq!(joined.steps, [&whole.steps[100..106], &whole.steps[200..206]].concat());
    assert!(joined.game_loop.game_time().abs_diff(hz(60).time_of(206) + ms(10)).as_nanos() < 5);
    assert_eq!(joined.game_loop.ledger().elapsed, ms(210));

    joined.game_loop.seek(u64::MAX);
    joined.game_loop.begin_frame(Timestamp::exact(ms(300)));
    assert_eq!((joined.finish().steps, joined.game_loop.ticks()), (6, u64::MAX));
}

/// A clock in real time that stops for good at `stops_at`, and then has a handle stop the loop.
struct StoppingClock {
    time: ManualClock,
    stops_at: Duration,
    handle: Handle,
}

impl Clock for StoppingClock {
    fn now(&self) -> Duration {
        self.time.advance(Duration::from_micros(1));
        if self.time.now() >= self.stops_at && self.time.now() < ms(1000) {
            self.time.set(ms(1000));
            self.handle.stop().unwrap();
        }
        self.time.now().min(self.stops_at)
    }

    fn sleep(&self, duration: Duration) {
        self.time.advance(duration);
    }
}

#[test]
fn a_stop_ends_the_wait_on_a_clock_that_has_stopped() {
    // In the long sleep, in the naps, and in the spin.
    for micros_early in [500, 100, 5] {
        let game_loop = Loop::builder().tick_rate(1000).build().unwrap();
        let stops_at = ms(1) - Duration::from_micros(micros_early);
        let clock =
            StoppingClock { time: ManualClock::new(), stops_at, handle: game_loop.handle() };
        let context = Runner::new(game_loop).run_on(&clock, &mut ()).unwrap();
        assert_eq!((context.game_loop().state(), context.game_loop().ticks()), (State::Stopped, 0));
    }
}

/// A clock in real time whose timeouts are as coarse as on Windows. Only its sleeps move it, so a
/// runner that waited on its channel instead would get nowhere.
struct CoarseTimeouts(ManualClock);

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
fn a_runner_keeps_its_rate_where_timeouts_follow_a_system_tick() {
    let clock = CoarseTimeouts(ManualClock::new());
    let runner = Runner::new(Loop::builder().tick_rate(144).build().unwrap());
    let runner = runner.on_tick(|(), step, context| {
        if step.number() == 143 {
            context.stop();
        }
    });
    let frames = runner.run_on(&clock, &mut ()).unwrap().game_loop().frames();
    assert_eq!((clock.now(), frames), (ms(1000), 144));
}
