use std::cell::Cell;

use evenstep_loop::{Clock, Event, HitchCause, Loop, ManualClock, Runner, State};

use crate::{ms, unsmoothed};

#[test]
fn callbacks_come_in_order_and_a_stop_is_exact() {
    let mut log = String::new();
    let renders = Cell::new(0);
    let context = Runner::new(unsmoothed().tick_rate(100).frame_cap(40).build().unwrap())
        .on_tick(|log: &mut String, step, context| {
            log.push('a');
            if step.number() == 3 {
                context.stop();
            }
        })
        .on_tick(|log, _, _| log.push('b'))
        .on_update(|log, frame, _| *log += &format!(" {} ", frame.alpha()))
        .on_render(|_, _| renders.set(renders.get() + 1))
        .run_on(&ManualClock::new(), &mut log)
        .unwrap();
    assert_eq!((log.as_str(), renders.get()), ("abab 0.5 abab 0 ", 2));
    assert_eq!((context.game_loop().ticks(), context.stats().fps()), (4, Some(40.0)));
}

#[test]
fn with_no_cap_frames_follow_the_tick_rate() {
    let clock = ManualClock::new();
    let context = Runner::new(Loop::builder().tick_rate(128).build().unwrap())
        .on_update(|(), frame, context| {
            assert_eq!((frame.steps, context.lateness()), (1, ms(0)));
            match frame.number {
                127 => context.game_loop_mut().set_tick_rate(7).unwrap(),
                134 => context.game_loop_mut().set_tick_rate(600).unwrap(),
                734 => context.stop(),
                _ => {}
            }
        })
        .run_on(&clock, &mut ())
        .unwrap();
    assert_eq!((clock.now(), context.profiler().hitch_count()), (ms(3000), 0));
}

#[test]
fn update_runs_while_paused_and_can_resume() {
    let context = Runner::new(unsmoothed().tick_rate(100).build().unwrap())
        .on_update(|(), frame, context| match frame.number {
            9 => context.game_loop_mut().pause().unwrap(),
            59 => context.game_loop_mut().resume().unwrap(),
            69 => context.stop(),
            _ => {}
        })
        .run_on(&ManualClock::new(), &mut ())
        .unwrap();
    assert_eq!((context.game_loop().ticks(), context.game_loop().ledger().paused), (20, ms(500)));
}

#[test]
fn slow_ticks_give_overload_not_a_spiral() {
    let (clock, game_loop) = (ManualClock::new(), unsmoothed().build().unwrap());
    let (handle, events) = (game_loop.handle(), game_loop.subscribe());
    let context = Runner::new(game_loop)
        .on_tick(|(), step, _| {
            clock.advance(ms(20));
            if step.number() == 500 {
                handle.stop().unwrap();
            }
        })
        .run_on(&clock, &mut ())
        .unwrap();
    assert_eq!((context.game_loop().ticks(), context.game_loop().state()), (501, State::Stopped));
    assert_eq!(context.stats().overall().unwrap().max, ms(260));
    assert!(context.game_loop().is_overloaded() && context.game_loop().ledger().is_balanced());
    assert!(events.try_iter().any(|event| event == Event::OverloadChanged(true)));
}

#[test]
fn hitches_are_blamed_and_published() {
    let (clock, game_loop) = (ManualClock::new(), unsmoothed().build().unwrap());
    let events = game_loop.subscribe();
    let stall = |now: bool| clock.advance(ms(if now { 50 } else { 0 }));
    Runner::new(game_loop)
        .on_tick(|_, step, _| stall(step.number() == 10))
        .on_update(|number, frame, context| {
            *number = frame.number;
            stall(frame.number == 20);
            if frame.number == 40 {
                context.stop();
            }
        })
        .on_render(|&number, _| stall(number == 30))
        .run_on(&clock, &mut 0)
        .unwrap();
    let hitches = events.try_iter().filter_map(|event| match event {
        Event::Hitch(hitch) => Some((hitch.frame, hitch.cause)),
        _ => None,
    });
    assert!(hitches.eq([(11, HitchCause::Tick), (21, HitchCause::Update), (31, HitchCause::Draw)]));
}

#[test]
fn a_stopped_loop_cannot_be_run() {
    let mut game_loop = unsmoothed().build().unwrap();
    game_loop.start().unwrap();
    game_loop.stop().unwrap();
    let error = Runner::new(game_loop).run(&mut ()).unwrap_err();
    assert_eq!(error.to_string(), "cannot start while the loop is stopped");
}

#[test]
fn frames_allocate_nothing_even_with_stalls_and_a_subscriber() {
    let clock = ManualClock::new();
    let game_loop = Loop::builder().speed(1.5).max_steps(4).build().unwrap();
    let _events = game_loop.subscribe();
    let runner = Runner::new(game_loop).on_tick(|(), step, context| {
        clock.advance(ms(if step.number() % 50 == 49 { 300 } else { 1 }));
        if step.number() == 5000 {
            context.stop();
        }
    });
    let memory = allocation_counter::measure(|| _ = runner.run_on(&clock, &mut ()).unwrap());
    assert_eq!(memory.count_total, 0);
}

#[test]
fn waiting_on_the_real_clock_allocates_nothing_after_the_first_time() {
    let clock = evenstep_loop::RealClock::new();
    let mut game_loop = unsmoothed().frame_cap(500).build().unwrap();
    game_loop.start().unwrap();
    let mut wait = |frames| (0..frames).for_each(|_| _ = game_loop.wait(&clock));
    wait(20);
    assert_eq!(allocation_counter::measure(|| wait(20)).count_total, 0);
}
