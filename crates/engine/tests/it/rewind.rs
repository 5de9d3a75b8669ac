//! Going back, from a test, a script and the game itself.

use std::cell::RefCell;
use std::fs;
use std::rc::Rc;

use evenstep::prelude::*;
use evenstep::{ErrorKind, TestRun};
use tempfile::NamedTempFile;

use crate::probe::*;

/// Runs `on_tick` in each tick, and notes each picture's `x`, its time and whether it is rewinding.
#[derive(Clone)]
struct Mechanic {
    x: Interpolated<f32>,
    on_tick: fn(&mut Tick),
    drawn: Rc<RefCell<Vec<(f32, Duration, bool)>>>,
}

impl Game for Mechanic {
    fn tick(&mut self, tick: &mut Tick) {
        self.x.set(tick.number(), self.x.get() + 1.0);
        (self.on_tick)(tick);
    }

    fn draw(&self, _: &mut Canvas, frame: &Frame) {
        let x = self.x.at(frame.moment());
        self.drawn.borrow_mut().push((x, frame.time(), frame.is_rewinding()));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.x.get());
    }
}

fn mechanic(app: App, options: Options, on_tick: fn(&mut Tick)) -> TestRun<Mechanic> {
    let game = Mechanic { x: Interpolated::new(0.0), on_tick, drawn: Rc::default() };
    app.with_rewind::<Mechanic>().test_with(options, |_| game).unwrap()
}

fn rewind_while_held(tick: &mut Tick) {
    if tick.input().held(Key::KeyR) {
        tick.control().rewind(2);
    }
}

#[test]
fn a_test_goes_back_and_forth_until_a_frame_starts_a_new_future() {
    let mut run = rewindable().test(Probe::new).unwrap();
    let at_60 = run.press(Key::ArrowRight).run_ticks(60).report().checksum;
    let at_100 = run.run_ticks(40).report();
    let report = run.rewind(40).unwrap().report();
    assert_eq!((report.ticks, report.rewound_ticks, report.checksum), (60, 40, at_60));
    assert_eq!(report.ledger, at_100.ledger);
    assert_eq!(run.rewind(1000).unwrap().seek(100).unwrap().report(), at_100);

    run.seek(60).unwrap().release(Key::ArrowRight).run_ticks(10);
    assert_eq!(run.game().x.get().round(), 60.0);
    let error = run.seek(71).unwrap_err();
    assert_eq!(error.to_string(), "cannot go to tick 71: the run has reached only 70");
    assert_eq!(run.run_ticks(1).report().ticks, 71, "a refused seek loses nothing");
}

#[test]
fn a_seek_in_a_replay_finds_a_tick_that_a_recorded_seek_jumps_over() {
    let file = NamedTempFile::new().unwrap();
    let mut live = rewindable().test_with(headless().with_record(file.path()), Probe::new).unwrap();
    let at_50 = live.run_ticks(50).report().checksum;
    live.run_ticks(49).tap(Key::F4).run_frames(1).seek(10).unwrap().run_frames(5);
    live.seek(90).unwrap().tap(Key::KeyP).run_ticks(5);
    live.finish().unwrap();

    let mut run = rewindable().test_with(headless().with_replay(file.path()), Probe::new).unwrap();
    assert_eq!(run.run_frames(102).report().ticks, 10);
    assert_eq!(run.seek(50).unwrap().report().checksum, at_50);
}

#[test]
fn a_change_from_a_test_is_part_of_the_history() {
    let mut run = rewindable().with_keyframes(2).test(Probe::new).unwrap();
    run.run_ticks(10).game_mut().jumps = 5;
    run.run_ticks(200).game_mut().jumps += 1;
    run.run_ticks(200);
    for (tick, jumps) in [(9, 0), (10, 5), (209, 5), (410, 6), (0, 0), (300, 6)] {
        assert_eq!(run.seek(tick).unwrap().game().jumps, jumps, "{tick}");
    }
}

#[test]
fn a_change_in_every_frame_shortens_the_history_and_does_not_fill_memory() {
    let mut run = mechanic(app().with_keyframes(8), headless(), |_| {});
    for _ in 0..100 {
        run.run_frames(1).game_mut();
    }
    assert_eq!(run.rewind(100).unwrap().report().ticks, 93);
    assert_eq!(Rc::strong_count(&run.game().drawn), 9);
}

#[test]
fn a_scripts_rewind_fires_once_at_the_end_of_its_frame_and_is_recorded() {
    let file = NamedTempFile::new().unwrap();
    for (line, rewound) in [("5s rewind 120", 120), ("30t rewind 999", 32)] {
        let options = scripted(&format!("0t down ArrowRight\n{line}")).with_fps(30).with_ticks(400);
        let report = rewindable().run_with(options.with_record(file.path()), Probe::new).unwrap();
        assert_eq!((report.ticks, report.rewound_ticks), (400, rewound));
        assert!(report.ledger.simulated.abs_diff(Rate::HZ_60.time_of(400 + rewound)) < ms(1));
        assert_eq!(report.checksum, run(scripted("0t down ArrowRight").with_ticks(400)).checksum);
        let replay = || headless().with_replay(file.path());
        assert_eq!(rewindable().run_with(replay(), Probe::new).unwrap(), report);

        let error = try_run(replay()).unwrap_err();
        assert!(error.to_string().contains("holds a rewind, which needs snapshots"), "{error}");
    }
}

#[test]
fn a_game_that_rewinds_from_its_ticks_does_the_same_at_any_frame_rate() {
    for fps in [13, 60, 144] {
        let script = scripted("100t down R\n2500ms up R").with_fps(fps);
        let mut run = mechanic(app(), script, rewind_while_held);
        let report = run.run_for(secs(2)).report();
        let ticks_run = report.ticks + report.rewound_ticks;
        assert_eq!(report.ticks, 200 - ticks_run, "{fps} FPS");
        assert_eq!(run.game().x.get(), report.ticks as f32);
    }
}

#[test]
fn rewinding_from_ticks_is_drawn_smoothly_backwards_live_and_in_a_replay() {
    let file = NamedTempFile::new().unwrap();
    let live = scripted("100t down R").with_fps(144).with_record(file.path());
    for options in [live, headless().with_replay(file.path())] {
        let mut run = mechanic(app(), options, rewind_while_held);
        run.run_for(secs(1)).screenshot();
        assert!(!run.game().drawn.take()[0].2);
        run.run_for(secs(1));
        for _ in 0..50 {
            run.run_frames(1).screenshot();
        }
        for pair in run.game().drawn.take().windows(2) {
            let [(x, time, _), (next_x, next_time, is_rewinding)] = [pair[0], pair[1]];
            assert!((x - next_x - 60.0 / 144.0).abs() < 0.001 && is_rewinding, "{pair:?}");
            assert!((time - next_time).abs_diff(secs(1) / 144) < Duration::from_micros(1));
        }
        run.run_frames(1);
        run.finish().unwrap();
    }
}

/// Each press goes back two ticks, and adds 100 to `x`.
fn rewind_and_gain(tick: &mut Tick) {
    if tick.input().pressed(Key::KeyR) {
        tick.rewind_then(3, |past: &mut Mechanic| past.x.teleport(past.x.get() + 100.0));
    }
}

#[test]
fn what_a_rewind_changes_is_part_of_the_history_and_of_a_replay() {
    let file = NamedTempFile::new().unwrap();
    for keyframes in [2, 64] {
        let app = || app().with_keyframes(keyframes);
        let options = headless().with_record(file.path()).with_self_check();
        let mut live = mechanic(app(), options, rewind_and_gain);
        // More often than there are keyframes, and at every place between two of them.
        for _ in 0..100 {
            live.run_frames(12).tap(Key::KeyR).run_frames(1);
        }
        let end = live.run_frames(5).report();
        let check = |run: &mut TestRun<Mechanic>| {
            for tick in [1004, 0, 9, 10, 11, 1000, 999, 500, 499, 1004] {
                let x = run.seek(tick).unwrap().game().x.get();
                assert_eq!(x, (tick + tick / 10 * 100) as f32, "tick {tick}");
            }
        };
        check(&mut live);
        live.finish().unwrap();
        let mut replay = mechanic(app(), headless().with_replay(file.path()), rewind_and_gain);
        assert_eq!(replay.run_frames(end.frames - 1).report().ticks, 1004);
        check(&mut replay);
    }
}

#[test]
fn a_rewind_past_a_change_undoes_it_and_a_change_to_another_type_fails() {
    let mut run = mechanic(app(), headless(), rewind_and_gain);
    run.run_frames(12).tap(Key::KeyR).run_frames(1).rewind(1).unwrap().run_frames(20);
    assert_eq!(run.seek(0).unwrap().seek(29).unwrap().game().x.get(), 29.0);

    let mut run = mechanic(app(), headless(), |tick| tick.rewind_then(1, |_: &mut Probe| {}));
    run.run_frames(1);
    let error = run.finish().unwrap_err().to_string();
    assert!(error.ends_with("Probe`, which is not the game"), "{error}");
}

#[test]
fn what_the_game_asked_of_the_loop_goes_back_with_it_and_is_not_asked_again() {
    let on_tick = |tick: &mut Tick| match tick.number() {
        5 => tick.control().pause(),
        20 if tick.input().held(Key::Space) => {
            tick.control().set_time_scale(0.5);
            tick.control().set_tick_rate(10);
        }
        _ => {}
    };
    for app in [app(), app().with_variable_step()] {
        let mut run = mechanic(app, headless(), on_tick);
        run.press(Key::Space).run_frames(9).tap(Key::KeyP).run_ticks(30);
        let ticks_in_two_seconds = |run: &mut TestRun<Mechanic>, from| {
            run.seek(from).unwrap().run_for(secs(2)).report().ticks - from
        };
        assert!(ticks_in_two_seconds(&mut run, 25).abs_diff(10) <= 1);
        assert!(ticks_in_two_seconds(run.release(Key::Space), 10).abs_diff(120) <= 6);
    }
}

#[test]
fn a_headless_run_that_only_goes_in_circles_ends() {
    let game = Mechanic {
        x: Interpolated::new(0.0),
        on_tick: |tick| {
            let back = if tick.number() == 40 { 41 } else { 0 };
            tick.control().rewind(back);
        },
        drawn: Rc::default(),
    };
    let options = headless().with_ticks(100).with_speed(1000);
    let report = app().with_rewind::<Mechanic>().run_with(options, |_| game).unwrap();
    assert!(report.ticks <= 40 && report.rewound_ticks > 900_000, "{report:?}");
}

#[test]
fn without_the_opt_in_every_way_back_names_it() {
    let game = Mechanic { x: 0.0.into(), on_tick: rewind_while_held, drawn: Rc::default() };
    let errors = [
        (start().run_ticks(5).rewind(1).unwrap_err(), 2),
        (try_run(scripted("1s rewind 5")).unwrap_err(), 2),
        (try_run(headless().with_self_check()).unwrap_err(), 2),
        (app().run_with(scripted("9t down R"), |_| game).unwrap_err(), 1),
    ];
    for (error, status) in errors {
        assert!(error.to_string().ends_with("call `App::with_rewind`"), "{error}");
        assert_eq!(error.exit_status(), status, "{error}");
    }
}

#[test]
fn a_bad_opt_in_is_refused_before_anything_is_written() {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, "precious").unwrap();
    for (app, expected) in [
        (app().with_rewind::<Mechanic>(), "Mechanic`, but another game was built"),
        (rewindable().with_keyframes(1), "keyframes `1`: it must be from 2 to 4096"),
    ] {
        let error = app.run_with(headless().with_record(file.path()), Probe::new).unwrap_err();
        assert!(error.to_string().ends_with(expected), "{error}");
        assert_eq!(error.kind(), ErrorKind::Setting);
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), "precious");
}
