use std::time::Duration;

use evenstep_loop::{Error, Ledger, Rate, Step, Stepper, Timer};

use crate::{TestLoop, hz, ms, unsmoothed};

#[test]
fn whole_steps_run_and_the_rest_is_pending() {
    let mut test_loop = TestLoop::new(unsmoothed().tick_rate(ms(16)));
    assert_eq!(test_loop.frame(ms(33)).steps, 2);
    assert_eq!(test_loop.game_loop.ledger().pending_ns, 1_000_000);
    let moment = test_loop.frame(ms(7)).moment;
    assert_eq!((moment.tick(), moment.alpha()), (Some(1), 0.5));
    assert_eq!(test_loop.steps, [Step::new(0, ms(16)), Step::new(1, ms(16))]);
}

#[test]
fn a_tick_is_due_on_the_nanosecond() {
    let mut test_loop = TestLoop::new(unsmoothed());
    for n in 1..100 {
        assert_eq!(test_loop.frame_at(hz(60).time_of(n) - Duration::from_nanos(1)).steps, 0);
        assert_eq!(test_loop.frame_at(hz(60).time_of(n)).steps, 1);
    }
}

#[test]
fn a_day_has_an_exact_number_of_ticks() {
    let game_boy = Rate::new(4_194_304, 70_224).unwrap();
    for (rate, seconds, ticks) in [(hz(60), 86_400, 5_184_000), (game_boy, 70_224, 4_194_304)] {
        let mut stepper = Stepper::fixed(rate);
        for _ in 0..seconds {
            stepper.advance(ms(1000));
            while stepper.next_step().is_some() {}
        }
        assert_eq!((stepper.ticks(), stepper.pending()), (ticks, ms(0)));
    }
}

#[test]
fn frames_at_the_tick_rate_run_one_tick_each_even_after_a_pause() {
    for paused_frames in 0..7 {
        let mut test_loop = TestLoop::new(unsmoothed());
        for n in 1..600 {
            let pauses = n % 50 < paused_frames;
            if pauses {
                test_loop.game_loop.pause().unwrap();
                test_loop.game_loop.resume().unwrap();
            }
            assert_eq!(
                test_loop.frame_at(hz(60).time_of(n)).steps,
                u64::from(!pauses),
                "frame {n}"
            );
        }
    }
}

#[test]
fn one_hertz_runs_at_full_speed() {
    for builder in [
        unsmoothed().tick_rate(1),
        unsmoothed().tick_rate(1).frame_cap(1),
        unsmoothed().variable_step().frame_cap(1),
    ] {
        let mut test_loop = TestLoop::new(builder);
        assert!((0..10).all(|_| test_loop.frame(ms(1000)).steps == 1));
        assert_eq!(
            (test_loop.game_loop.ledger().dropped, test_loop.game_loop.effective_speed()),
            (ms(0), 1.0)
        );
    }
}

#[test]
fn the_first_timestamp_only_starts_the_clock() {
    let mut game_loop = unsmoothed().build().unwrap();
    game_loop.start().unwrap();
    let late = Duration::from_secs(5 * 3600);
    assert!(!game_loop.begin_frame(late));
    assert_eq!((game_loop.next_tick(late), game_loop.end_frame().length), (None, ms(0)));
    assert_eq!((game_loop.ledger(), game_loop.frames()), (Ledger::default(), 0));
}

#[test]
fn a_clock_that_runs_backwards_counts_nothing_twice() {
    for smoothing in [false, true] {
        let mut test_loop = TestLoop::new(unsmoothed().smoothing(smoothing));
        let alpha = test_loop.frame_at(ms(25)).alpha();
        let backwards = test_loop.frame_at(ms(5));
        assert_eq!((backwards.duration, backwards.steps, backwards.alpha()), (ms(0), 0, alpha));
        assert_eq!(test_loop.frame_at(ms(30)).duration, ms(5));
        assert_eq!(test_loop.game_loop.ledger().elapsed, ms(30));
    }
}

#[test]
fn the_ticks_are_the_same_at_any_speed_and_frame_rate() {
    for speed in [0.25, 1.0, 100.0] {
        for fps in ["15", "59.94", "240"].map(|fps| fps.parse::<Rate>().unwrap()) {
            let mut test_loop = TestLoop::new(unsmoothed().speed(speed));
            while test_loop.steps.len() < 600 {
                test_loop.frame_at(fps.time_of(test_loop.game_loop.frames() + 1));
            }
            let seen = test_loop.steps.iter().map(|step| (step.number(), step.duration()));
            assert!(seen.take(600).eq((0..600).map(|n| (n, hz(60).period()))));
            assert_eq!(test_loop.game_loop.ledger().dropped, ms(0));
        }
    }
}

#[test]
fn rounding_at_a_fractional_speed_does_not_add_up() {
    let mut test_loop = TestLoop::new(unsmoothed().speed((1, 7)));
    (1..=7 * 144).for_each(|n| _ = test_loop.frame_at(hz(144).time_of(n)));
    let ledger = test_loop.game_loop.ledger();
    assert_eq!((ledger.simulated, ledger.gained_ns), (ms(1000), -6_000_000_000));

    test_loop.game_loop.set_speed(0).unwrap();
    let frozen = test_loop.frame(ms(50));
    assert_eq!((frozen.steps, frozen.duration, frozen.real_duration), (0, ms(0), ms(50)));
}

#[test]
fn the_tick_rate_can_change_in_mid_frame() {
    let mut test_loop = TestLoop::new(unsmoothed());
    test_loop.game_loop.begin_frame(ms(30));
    while test_loop.game_loop.next_tick(ms(30)).is_some() {}
    test_loop.game_loop.set_tick_rate(180).unwrap();
    assert_eq!(test_loop.finish().dropped, ms(0));
    assert_eq!(test_loop.frame_at(ms(40)).steps, 4);
    assert_eq!(test_loop.steps[0], Step::new(1, hz(180).period()));
}

#[test]
fn variable_and_capped_steps_use_the_whole_frame() {
    let dts = |builder, length| {
        let mut test_loop = TestLoop::new(builder);
        test_loop.frame(ms(length));
        assert_eq!(test_loop.game_loop.ledger().pending_ns, 0);
        test_loop.steps.iter().map(|step| step.duration().as_millis()).collect::<Vec<_>>()
    };
    assert_eq!(dts(unsmoothed().variable_step(), 37), [37]);
    assert_eq!(dts(unsmoothed().variable_step(), 5000), [100]);
    assert_eq!(dts(unsmoothed().variable_step(), 0), [0; 0]);
    assert_eq!(dts(unsmoothed().capped_step(ms(16)), 33), [11, 11, 11]);
    assert_eq!(dts(unsmoothed().capped_step(ms(16)), 32), [16, 16]);
}

#[test]
fn a_bad_setting_is_named_and_can_be_replaced() {
    for (builder, start) in [
        (unsmoothed().tick_rate(0), "invalid tick rate `0`"),
        (unsmoothed().tick_rate(f64::NAN), "invalid tick rate `NaN`"),
        (unsmoothed().tick_rate(ms(0)), "invalid tick rate `0ns`"),
        (unsmoothed().capped_step(ms(0)), "invalid max step `0ns`"),
        (unsmoothed().frame_cap(-30), "invalid frame cap `-30`"),
        (unsmoothed().speed(f32::INFINITY), "invalid speed `inf`"),
        (unsmoothed().max_steps(0), "invalid max steps `0`"),
        (unsmoothed().clamp(ms(0)), "invalid clamp `0ns`"),
    ] {
        let message = builder.build().unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
    let mut game_loop = unsmoothed().tick_rate(0).tick_rate(30).build().unwrap();
    assert!(matches!(game_loop.set_tick_rate(-1), Err(Error::Invalid { field: "tick rate", .. })));
    assert_eq!(game_loop.tick_rate(), Some(hz(30)));
}

#[test]
fn a_timer_fires_in_the_tick_that_reaches_it() {
    let mut test_loop = TestLoop::new(unsmoothed());
    (0..30).for_each(|_| _ = test_loop.frame(ms(100)));
    let firing = |mut timer: Timer| {
        let fired = test_loop.steps.iter().filter(|&&step| timer.tick(step) == 1);
        fired.map(|step| step.number()).collect::<Vec<_>>()
    };
    assert_eq!(firing(Timer::once(ms(1000))), [59]);
    assert_eq!(firing(Timer::once(ms(0))), [0]);
    assert_eq!(firing(Timer::repeating(ms(1000)).unwrap()), [59, 119, 179]);
    assert_eq!(firing(Timer::at_rate(60).unwrap()).len(), 180);
}

#[test]
fn a_timer_counts_every_firing_and_tells_its_progress() {
    let mut timer = Timer::repeating(ms(10)).unwrap();
    assert_eq!((timer.advance(ms(35)), timer.remaining(), timer.progress()), (3, ms(5), 0.5));
    assert!(timer.advance(Duration::MAX) > 0 && !timer.is_finished());

    let mut timer = Timer::once(ms(10));
    assert_eq!((timer.advance(ms(35)), timer.remaining(), timer.progress()), (1, ms(0), 1.0));
    assert!(timer.is_finished());
    timer.reset();
    assert_eq!(timer, Timer::once(ms(10)));
    assert!(Timer::repeating(ms(0)).unwrap_err().to_string().contains("timer period `0ns`"));
}

#[test]
fn a_ticks_span_does_not_depend_on_what_was_discarded() {
    for stall in [ms(0), ms(20), ms(40), ms(60)] {
        let mut stepper = evenstep_loop::Stepper::fixed(hz(60));
        stepper.advance(stall);
        stepper.discard();
        stepper.advance(ms(1000));
        let mut total = ms(0);
        while let Some(step) = stepper.next_step() {
            total += step.span();
            assert_eq!(total, hz(60).time_of(step.number() + 1), "after {stall:?}");
        }
    }
}

#[test]
fn a_timer_can_repeat_daily() {
    let day = ms(86_400_000);
    let mut timer = evenstep_loop::Timer::repeating(day).unwrap();
    assert_eq!((timer.advance(day * 5 / 2), timer.remaining()), (2, day / 2));
}
