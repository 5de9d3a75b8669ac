//! A replay under pause, steps and speed, and the time that it draws.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use evenstep::game_loop::{Event, Handle, State};
use evenstep::input::Action;
use evenstep::prelude::*;
use evenstep::{Report, TestRun};
use proptest::prelude::{ProptestConfig, prop, prop_assert, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;
use tempfile::NamedTempFile;

use crate::probe::*;

/// Has pauses, a single step, a change of speed and a hidden window of its own.
const PLAY: &str = "0t down ArrowRight\n20t tap Space\n1s tap P\n1200ms click 5 5\n1300ms tap F6
    1400ms tap F8\n1500ms tap P\n2s hide\n2200ms show\n2500ms down ArrowLeft\n3s quit";

fn record(app: App, options: Options) -> (NamedTempFile, Report) {
    let file = NamedTempFile::new().unwrap();
    let report = app.run_with(options.with_record(file.path()), Probe::new).unwrap();
    (file, report)
}

fn replay(path: &Path) -> (TestRun<Probe>, Handle) {
    let app = app();
    let handle = app.handle();
    (app.test_with(headless().with_replay(path), Probe::new).unwrap(), handle)
}

/// The probe, with a note of the time in each picture.
struct Timed<F> {
    probe: Probe,
    times: Rc<RefCell<Vec<Duration>>>,
    on_tick: F,
}

impl<F: FnMut(&mut Tick) + 'static> Game for Timed<F> {
    fn tick(&mut self, tick: &mut Tick) {
        self.probe.tick(tick);
        (self.on_tick)(tick);
    }

    fn update(&mut self, update: &mut Update) {
        self.probe.update(update);
    }

    fn draw(&self, _: &mut Canvas, frame: &Frame) {
        self.times.borrow_mut().push(frame.time());
    }

    fn checksum(&self, sum: &mut Checksum) {
        self.probe.checksum(sum);
    }
}

/// Builds a [`Timed`] that notes its times in `times`.
fn timed<F>(times: &Rc<RefCell<Vec<Duration>>>, on_tick: F) -> impl FnOnce(&Setup) -> Timed<F>
where
    F: FnMut(&mut Tick),
{
    |setup| Timed { probe: Probe::new(setup), times: Rc::clone(times), on_tick }
}

/// The time in each frame of an export.
fn exported_times(options: Options, on_tick: fn(&mut Tick)) -> Vec<Duration> {
    let (video, times) = (NamedTempFile::with_suffix(".y4m").unwrap(), Rc::default());
    app().run_with(options.with_export(video.path()), timed(&times, on_tick)).unwrap();
    RefCell::take(&times)
}

#[test]
fn time_rises_evenly_in_a_fast_export_of_a_slow_recording() {
    for app in [app(), app().with_variable_step(), app().with_capped_step(ms(30))] {
        let (file, _) = record(app, headless().with_fps(12).with_seconds(secs(2)));
        let times = exported_times(headless().with_replay(file.path()).with_fps(100), |_| {});
        assert_eq!(times.len(), 200);
        // Fixed steps are drawn a tick behind, so time starts to move in the second frame.
        for pair in times[1..].windows(2) {
            assert!(pair[1].abs_diff(pair[0] + ms(10)) < Duration::from_micros(1), "{pair:?}");
        }
    }
}

#[test]
fn a_variable_step_that_is_drawn_in_parts_is_not_extrapolated() {
    struct Mover(Rc<RefCell<Vec<f32>>>, Interpolated<f32>);
    impl Game for Mover {
        fn tick(&mut self, tick: &mut Tick) {
            self.1.set(tick.number(), self.1.get() + 1.0);
        }

        fn draw(&self, _: &mut Canvas, frame: &Frame) {
            self.0.borrow_mut().push(self.1.extrapolated(frame.moment()));
        }
    }
    let (file, video) =
        (NamedTempFile::new().unwrap(), NamedTempFile::with_suffix(".y4m").unwrap());
    let drawn = Rc::new(RefCell::new(Vec::new()));
    for options in [
        headless().with_fps(10).with_frames(3).with_record(file.path()),
        headless().with_fps(20).with_replay(file.path()).with_export(video.path()),
    ] {
        let game = |_: &Setup| Mover(Rc::clone(&drawn), Interpolated::new(0.0));
        app().with_variable_step().run_with(options, game).unwrap();
    }
    assert_eq!(*drawn.borrow(), [0.5, 1.0, 1.5, 2.0, 2.5, 3.0]);
}

#[test]
fn time_does_not_go_back_when_the_tick_rate_changes() {
    let change_rate = |tick: &mut Tick| {
        let rate = if tick.number() % 6 < 3 { 7 } else { 60 };
        tick.control().set_tick_rate(rate);
    };
    let file = NamedTempFile::new().unwrap();
    let live = exported_times(headless().with_fps(25).with_record(file.path()), change_rate);
    let replayed = exported_times(headless().with_fps(144).with_replay(file.path()), change_rate);
    for times in [live, replayed] {
        assert!(times.is_sorted() && times.last() > Some(&ms(4800)), "{times:?}");
    }
}

#[test]
fn a_limit_ends_an_export_with_the_last_frame_that_ran() {
    let (file, _) = record(app(), headless());
    let export = headless().with_replay(file.path()).with_fps(50).with_ticks(21);
    let last = exported_times(export, |_| {}).pop().unwrap();
    // 21 whole ticks, drawn a tick behind.
    assert!(last.abs_diff(secs(20) / 60) < Duration::from_micros(1), "{last:?}");
}

#[test]
fn a_handles_tick_rate_does_not_change_a_replay() {
    let (file, _) = record(app(), headless());
    let times = [None, Some(7), Some(1000)].map(|tick_rate| {
        let (app, times) = (app(), Rc::default());
        app.handle().set_speed(0.3).unwrap();
        if let Some(rate) = tick_rate {
            app.handle().set_tick_rate(rate).unwrap();
        }
        let build = timed(&times, |_| {});
        let mut run = app.test_with(headless().with_replay(file.path()), build).unwrap();
        for _ in 0..100 {
            run.run_frames(1).screenshot();
        }
        RefCell::take(&times)
    });
    for changed in &times[1..] {
        for (time, expected) in changed.iter().zip(&times[0]) {
            assert!(time.abs_diff(*expected) < Duration::from_micros(1), "{time:?}, {expected:?}");
        }
    }
}

#[test]
fn a_handle_pauses_steps_and_resumes_a_replay() {
    let (file, recorded) = record(app(), scripted(PLAY).with_fps(15));
    let (mut run, handle) = replay(file.path());
    let events = handle.subscribe();
    let playing = run.run_frames(3).screenshot().to_rgba();
    handle.pause().unwrap();
    let paused = run.run_for(secs(20)).report();
    assert_eq!((paused.ticks, paused.state, handle.state()), (12, State::Paused, State::Paused));
    assert_ne!(run.screenshot().to_rgba(), playing, "the picture says that it is paused");

    // Through whole frames, and through the recording's own pause.
    for ticks in 13..=80 {
        handle.step().unwrap();
        assert_eq!(run.run_frames(2).report().ticks, ticks);
    }
    handle.resume().unwrap();
    assert!(run.run_for(secs(3)).is_over());
    assert_eq!(run.finish().unwrap(), recorded);
    let change = |from, to| Event::StateChanged { from, to };
    let expected = [
        change(State::Running, State::Paused),
        change(State::Paused, State::Running),
        change(State::Running, State::Stopped),
    ];
    assert_eq!(events.try_iter().collect::<Vec<_>>(), expected);
}

#[test]
fn a_handle_changes_a_replays_speed() {
    let (file, recorded) = record(app(), headless().with_fps(30).with_seconds(secs(10)));
    let (mut run, handle) = replay(file.path());
    let mut ticks = 0;
    for (speed, more_ticks) in [(4.0, 240), (0.25, 15), (0.0, 0), (2.0, 120)] {
        handle.set_speed(speed).unwrap();
        ticks += more_ticks;
        assert!(run.run_for(secs(1)).report().ticks.abs_diff(ticks) <= 1, "speed {speed}");
    }
    assert!(run.run_for(secs(2)).is_over());
    assert_eq!(run.finish().unwrap(), recorded);
}

#[test]
fn a_pause_during_a_tick_lets_no_further_tick_run() {
    let (file, recorded) = record(app(), headless().with_fps(10));
    let app = app();
    let (handle, pauser) = (app.handle(), app.handle());
    let on_tick = move |tick: &mut Tick| {
        if tick.number() == 7 {
            pauser.pause().unwrap();
        }
    };
    let replay = headless().with_replay(file.path());
    let mut run = app.test_with(replay, timed(&Rc::default(), on_tick)).unwrap();
    assert_eq!(run.run_ticks(100).report().ticks, 8);
    handle.resume().unwrap();
    assert_eq!(run.run_ticks(1000).report().checksum, recorded.checksum);
}

#[test]
fn hiding_the_window_pauses_a_replay() {
    let (file, _) = record(app(), headless());
    let (mut run, _) = replay(file.path());
    assert_eq!(run.run_frames(10).act(Action::Hide).run_frames(10).report().ticks, 10);
    assert_eq!(run.act(Action::Show).run_frames(10).report().ticks, 20);
}

#[test]
fn a_headless_replay_that_stays_paused_ends() {
    let (file, _) = record(app(), headless());
    let app = app();
    app.handle().pause().unwrap();
    let options = headless().with_replay(file.path()).with_seconds(secs(1));
    let report = app.run_with(options, Probe::new).unwrap();
    assert_eq!((report.ticks, report.frames, report.state), (0, 0, State::Paused));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_playback_changes_what_a_replay_comes_to(
        is_variable: bool,
        fps in 7_u32..200,
        commands in prop::collection::vec((0..7_u8, 0..8_u64), 0..40),
    ) {
        let recorder = if is_variable { app().with_variable_step() } else { app() };
        let (file, recorded) = record(recorder, scripted(PLAY).with_fps(fps));
        let (app, times) = (app(), Rc::default());
        let handle = app.handle();
        let build = timed(&times, |_| {});
        let mut run = app.test_with(headless().with_replay(file.path()), build).unwrap();
        for (command, frames) in commands {
            match command {
                0 => handle.pause(),
                1 => handle.resume(),
                2 => handle.step(),
                3 => handle.set_speed(1),
                4 => handle.set_speed(0.3),
                5 => handle.set_speed(2.5),
                _ => handle.set_tick_rate(20),
            }.unwrap();
            run.run_frames(frames).screenshot();
            prop_assert!(run.report().ledger.is_balanced());
        }
        handle.resume().unwrap();
        prop_assert!(run.run_for(secs(20)).is_over());
        prop_assert!(RefCell::take(&times).is_sorted());
        let replayed = run.finish().unwrap();
        prop_assert_eq!(
            (replayed.checksum, replayed.ticks, replayed.ledger, replayed.steps_per_frame),
            (recorded.checksum, recorded.ticks, recorded.ledger, recorded.steps_per_frame),
        );
    }
}
