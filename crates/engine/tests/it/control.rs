//! Commands from the game and from other threads.

use std::thread;

use evenstep::game_loop::State;
use evenstep::prelude::*;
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
fn a_handle_stops_a_run_from_another_thread() {
    let app = app();
    let (handle, events) = (app.handle(), app.handle().subscribe());
    let stopper = thread::spawn(move || events.recv().map(|_started| handle.stop()));
    let report = app.run_with(headless().with_realtime().with_fps(0.01), Probe::new).unwrap();
    assert_eq!(stopper.join().unwrap(), Ok(Ok(())));
    assert_eq!(report.frames, 0, "the first frame was 100 s away");
}

#[test]
fn a_game_can_fail_the_run() {
    let game = Commander(Some(|control| control.fail("out of cheese")), None);
    let error = app().run_with(headless(), |_| game).unwrap_err();
    assert_eq!((error.to_string().as_str(), error.exit_status()), ("out of cheese", 1));
}
