//! Commands from the game and from other threads.

use std::thread;

use evenstep::game_loop::State;
use evenstep::prelude::*;
use evenstep::time::ManualClock;
use evenstep::{Control, Report};

use crate::probe::*;

/// Commands the loop once, from tick 0 or from the first update.
struct Commander(Option<fn(&mut Control)>, Option<fn(&mut Control)>);

impl Game for Commander {
    fn tick(&mut self, tick: &mut Tick) {
        self.0.take().inspect(|command| command(tick.control()));
    }

    fn update(&mut self, update: &mut Update) {
        self.1.take().inspect(|command| command(update.control()));
    }
}

fn one_second(game: Commander) -> Report {
    app().run_with(headless().with_fps(15).with_seconds(secs(1)), |_| game).unwrap()
}

#[test]
fn a_pause_or_stop_in_a_tick_lets_no_further_tick_run() {
    let paused = one_second(Commander(Some(Control::pause), None));
    assert_eq!((paused.ticks, paused.frames, paused.state), (1, 15, State::Paused));
    let stopped = one_second(Commander(Some(Control::stop), None));
    assert_eq!((stopped.ticks, stopped.frames, stopped.state), (1, 1, State::Running));
    assert_eq!(stopped.checksum, None);
}

#[test]
fn a_simulated_clock_follows_the_games_cap_with_no_hitch() {
    let report = one_second(Commander(None, Some(|control| control.set_frame_cap(30))));
    assert_eq!((report.frames, report.hitch_count), (30, 0));
    assert_eq!(one_second(Commander(None, Some(Control::lift_frame_cap))).frames, 15);
}

#[test]
fn a_bad_number_from_the_game_is_ignored() {
    let report = one_second(Commander(None, Some(|control| control.set_speed(f64::NAN))));
    assert_eq!(report.ticks, 60);
}

#[test]
fn the_games_time_scale_multiplies_the_users_speed() {
    let options = headless().with_speed(4);
    let mut run = app().test_with(options, |_| Commander(None, None)).unwrap();
    let mut ticks_in_a_second = |command| {
        run.game_mut().1 = Some(command);
        let before = run.run_frames(1).report().ticks;
        run.run_for(secs(1)).report().ticks - before
    };
    assert_eq!(ticks_in_a_second(|control| control.set_time_scale(0.25)), 60);
    assert_eq!(ticks_in_a_second(|control| control.set_time_scale(0)), 0);
    assert_eq!(ticks_in_a_second(|control| control.set_time_scale(1)), 240);
}

#[test]
fn a_run_that_waits_for_ticks_at_a_time_scale_of_0_gives_up() {
    let game = |_: &Setup| Commander(Some(|control| control.set_time_scale(0)), None);
    let report = app().run_with(headless().with_ticks(10), game).unwrap();
    assert_eq!((report.ticks, report.ledger.elapsed.as_secs()), (1, 5));
}

#[test]
fn a_run_with_a_time_scale_replays() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let game = |_: &Setup| Commander(Some(|control| control.set_time_scale(0.5)), None);
    let live = app().run_with(headless().with_record(file.path()), game).unwrap();
    let replay = app().run_with(headless().with_replay(file.path()), game).unwrap();
    assert_eq!((live.ticks, live.frames), (150, 300));
    assert_eq!((replay.ticks, replay.frames, replay.ledger), (150, 300, live.ledger));
}

#[test]
fn a_tick_budget_keeps_fast_forward_fluid() {
    struct Slow(Option<ManualClock>);
    impl Game for Slow {
        fn tick(&mut self, _: &mut Tick) {
            self.0.iter().for_each(|clock| clock.advance(ms(2)));
        }
    }
    for (speed, ticks) in [(1, 60), (16, 420)] {
        let options = headless().with_speed(speed);
        let mut run = app().with_tick_budget(ms(14)).test_with(options, |_| Slow(None)).unwrap();
        run.game_mut().0 = Some(run.clock().clone());
        let report = run.run_for(secs(1)).report();
        assert_eq!((report.frames, report.ticks), (60, ticks));
    }
}

#[test]
fn a_simulated_clock_draws_the_newest_tick_only_when_asked() {
    let drawn_x = |app: App| {
        let mut run = app.test(Probe::new).unwrap();
        let image = run.press(Key::ArrowRight).run_frames(100).screenshot();
        (0..128).filter(|&x| image.pixel(x, 0).unwrap().to_rgba()[0] > 128).count() as f32
            - run.game().x.get().round()
    };
    assert_eq!((drawn_x(app()), drawn_x(app().with_aligned_ticks(true))), (-1.0, 0.0));
}

#[test]
fn a_handle_stops_a_run_from_another_thread() {
    let app = app();
    let (handle, events) = (app.handle(), app.handle().subscribe());
    let stopper = thread::spawn(move || events.recv().map(|_started| handle.stop()));
    let report = app.run_with(headless().with_realtime().with_fps(0.01), Probe::new).unwrap();
    assert_eq!(stopper.join().unwrap(), Ok(Ok(())));
    assert_eq!(report.frames, 0, "the first frame was 100 s away");
}

#[test]
fn a_failure_in_a_tick_or_an_update_ends_the_run_with_its_message() {
    let fail: Option<fn(&mut Control)> = Some(|control| control.fail("out of fuel"));
    for game in [Commander(fail, None), Commander(None, fail)] {
        let mut run = app().test(|_| game).unwrap();
        assert_eq!(run.run_frames(9).report().ticks, 1);
        let error = run.finish().unwrap_err();
        assert_eq!((error.kind(), error.exit_status()), (evenstep::ErrorKind::Game, 1));
        assert_eq!(error.to_string(), "the game failed: out of fuel");
    }
}

#[test]
fn the_time_that_is_drawn_moves_between_ticks_and_obeys_speed_and_pause() {
    #[derive(Default)]
    struct Watch(std::cell::Cell<Duration>);
    impl Game for Watch {
        fn tick(&mut self, _: &mut Tick) {}

        fn draw(&self, _: &mut Canvas, frame: &Frame) {
            self.0.set(frame.time());
        }
    }
    let options = headless().with_tick_rate(10).with_fps(20).with_speed(0.5);
    let mut run = app().test_with(options, |_| Watch::default()).unwrap();
    let after_a_frame = |run: &mut evenstep::TestRun<Watch>| {
        run.run_frames(1).screenshot();
        (run.game().0.get().as_secs_f64() * 1e3).round()
    };
    // Drawing is a tick behind, so that it has two states to blend.
    let times = [(); 9].map(|()| after_a_frame(&mut run));
    assert_eq!(times, [0.0, 0.0, 0.0, 0.0, 25.0, 50.0, 75.0, 100.0, 125.0]);
    run.tap(Key::KeyP);
    assert_eq!([(); 3].map(|()| after_a_frame(&mut run)), [150.0; 3]);
}
