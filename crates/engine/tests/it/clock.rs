//! Frames, ticks and limits.

use evenstep::ErrorKind;
use evenstep::game_loop::{HitchCause, State};
use evenstep::prelude::*;

use crate::probe::*;

#[test]
fn a_run_with_no_limit_lasts_five_seconds_of_one_tick_a_frame() {
    let report = run(headless());
    assert_eq!((report.frames, report.ticks, report.seed), (300, 300, 0));
    assert_eq!((report.ledger.elapsed, report.fps()), (secs(5), Some(60.0)));
    assert_eq!(report.steps_per_frame, [(1, 300)].into());
    assert_eq!(report.hitch_count, 0);
}

#[test]
fn the_first_limit_reached_stops_the_run() {
    let all = || headless().with_fps(15).with_seconds(ms(990)).with_frames(99).with_ticks(999);
    assert_eq!(run(all()).frames, 15);
    assert_eq!(run(all().with_frames(4)).ticks, 16);
    let cut = run(all().with_ticks(5));
    assert_eq!((cut.frames, cut.ticks, cut.state), (2, 5, State::Running));
    assert_eq!(cut.ledger.dropped.as_millis(), 50, "three due ticks were cut off");
    assert_eq!(run(all().with_frames(0)).frames, 0);
    assert_eq!(run(all().with_ticks(0)).ticks, 0);
}

#[test]
fn tick_lines_give_one_checksum_at_every_frame_rate_and_speed() {
    let script = "0t down ArrowRight\n31t tap Space\n100t up ArrowRight\n599t tap Space";
    let expected = run(scripted(script).with_ticks(600));
    assert_eq!(expected.game.number("jumps"), Some(2.0));
    for fps in [15.0, 59.94, 144.0, 240.0] {
        for speed in [0.25, 1.0, 100.0] {
            let report = run(scripted(script).with_ticks(600).with_fps(fps).with_speed(speed));
            assert_eq!((report.ticks, report.checksum), (600, expected.checksum), "{fps} x{speed}");
        }
    }
    assert_ne!(run(scripted(script).with_ticks(600).with_seed(1)).checksum, expected.checksum);
}

#[test]
fn a_tick_rate_puts_a_variable_app_on_fixed_steps() {
    let ticks = |options: Options| {
        let options = options.with_fps(30).with_seconds(secs(1));
        app().with_variable_step().run_with(options, Probe::new).unwrap().ticks
    };
    assert_eq!((ticks(headless()), ticks(headless().with_tick_rate(120))), (30, 120));
}

#[test]
fn a_stall_is_clamped_reported_and_blamed_on_the_outside() {
    let mut run = start();
    run.run_frames(30).run_frame_of(secs(3600)).run_frames(1);
    let report = run.report();
    assert_eq!(report.steps_per_frame, [(1, 31), (15, 1)].into());
    assert_eq!(report.ledger.dropped, secs(3600) - ms(250));
    assert_eq!(report.frame_times.unwrap().max, secs(3600));
    let hitches: Vec<_> = report.hitches.iter().map(|it| (it.frame, it.length, it.cause)).collect();
    assert_eq!(hitches, [(30, secs(3600), HitchCause::Outside)]);
}

#[test]
fn a_wait_for_ticks_that_cannot_come_is_given_up() {
    let paused = run(scripted("1s tap P").with_ticks(600));
    assert_eq!((paused.ticks, paused.state), (60, State::Paused));
    assert_eq!(run(headless().with_ticks(600).with_speed(0)).ticks, 0);
    let resumed = run(scripted("1s tap P\n60s tap P").with_ticks(600));
    assert_eq!((resumed.ticks, resumed.ledger.paused), (600, secs(59)));
}

#[test]
fn bad_settings_are_refused_by_name() {
    for (options, expected) in [
        (headless().with_fps(-1), "fps: invalid rate `-1`"),
        (headless().with_uncapped_fps(), "a simulated clock needs a rate"),
        (headless().with_speed(f64::NAN), "speed: invalid speed `NaN`"),
        (headless().with_max_steps(0), "invalid max steps `0`"),
        (headless().with_threads(0), "invalid --threads `0`"),
        (headless().with_ticks(u64::MAX), "invalid --ticks"),
        (headless().with_flag(&PACE, 1001), "invalid --pace `1001`: it must be from 1 to 1000"),
        (headless().with_flag(&Flag::new("other", 1, ""), 2), "Probe has no flag --other"),
        (headless().with_realtime().with_export("out"), "--realtime cannot go with --export"),
    ] {
        let error = try_run(options).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
        assert_eq!((error.kind(), error.exit_status()), (ErrorKind::Setting, 2));
    }
    for app in
        [App::new("A", 0, 9), App::new("A", 9, 20_000), App::new("A", 9, 9).with_tick_rate(0)]
    {
        assert_eq!(app.test(Probe::new).unwrap_err().kind(), ErrorKind::Setting);
    }
}

#[test]
fn a_game_that_cannot_be_built_is_an_error() {
    let error = app().run_with(headless(), |_| Err::<Probe, _>("no level")).unwrap_err();
    assert_eq!(
        (error.to_string().as_str(), error.exit_status()),
        ("cannot build the game: no level", 1)
    );
}

#[test]
fn frames_allocate_nothing() {
    let mut run = start();
    run.press(Key::ArrowRight).run_frames(2);
    let counted = allocation_counter::measure(|| _ = run.tap(Key::Space).run_frames(1000));
    assert_eq!(counted.count_total, 0);
}
