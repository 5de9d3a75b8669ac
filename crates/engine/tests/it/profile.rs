//! The work in each phase, in the report.

use std::cell::Cell;
use std::thread;

use evenstep::Report;
use evenstep::game_loop::Phase;
use evenstep::prelude::*;

use crate::probe::*;

/// Its ticks take at least 2 ms of real time.
#[derive(Default)]
struct Sleeper {
    draws: Cell<u64>,
}

impl Game for Sleeper {
    fn tick(&mut self, _: &mut Tick) {
        thread::sleep(ms(2));
    }

    fn draw(&self, _: &mut Canvas, _: &Frame) {
        self.draws.set(self.draws.get() + 1);
    }
}

#[test]
fn a_profile_times_real_work_draws_every_frame_and_changes_nothing_else() {
    let [plain, profiled] = [headless(), headless().with_profile()].map(|options| {
        let mut run = app().test_with(options, |_| Sleeper::default()).unwrap();
        (run.run_frames(10).game().draws.get(), run.finish().unwrap())
    });
    assert_eq!((plain.0, plain.1.work, profiled.0), (0, None, 10));
    let mut report: Report = profiled.1;
    let work = report.work.take().unwrap();
    let [tick, raster] = [Phase::Tick, Phase::Raster].map(|phase| work.get(phase).unwrap());
    assert!(tick.count == 10 && tick.min >= ms(2) && !raster.min.is_zero(), "{work:?}");
    assert!(work.total().total >= tick.total + raster.total);
    assert_eq!(report, plain.1);
}

#[test]
fn a_run_in_real_time_always_reports_its_work() {
    let options = Options::new().with_realtime().with_frames(3).with_tick_rate(1000);
    let report = app().run_with(options, |_| Sleeper::default()).unwrap();
    assert!(report.work.unwrap().get(Phase::Tick).unwrap().max >= ms(2));
    let json: serde_json::Value = serde_json::from_str(&report.to_json()).unwrap();
    let names: Vec<_> = json["work_ms"].as_object().unwrap().keys().collect();
    assert_eq!(names, ["draw", "input", "present", "raster", "tick", "total", "update"]);
}
