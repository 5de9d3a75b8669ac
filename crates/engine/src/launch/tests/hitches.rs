//! Each kind of hitch, caused on a manual clock by a host that goes through every phase.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use evenstep_loop::HitchCause;
use evenstep_render::{Canvas, Target};
use evenstep_time::{Clock, ManualClock};

use crate::game::{Frame, Game, Tick, Update};
use crate::host::Pacer;
use crate::launch::{App, Launch, Options, boxed};

const STALL: Duration = Duration::from_millis(50);

/// Work that takes a usual time, and once a stall on top.
#[derive(Clone, Default)]
struct Work {
    clock: ManualClock,
    stalls_in: Rc<Cell<Option<HitchCause>>>,
}

impl Work {
    fn spend(&self, part: HitchCause, usual_ms: u64) {
        self.clock.advance(Duration::from_millis(usual_ms));
        if self.stalls_in.get() == Some(part) {
            self.stalls_in.set(None);
            self.clock.advance(STALL);
        }
    }
}

impl Game for Work {
    fn tick(&mut self, _: &mut Tick<'_>) {
        self.spend(HitchCause::Tick, 1);
    }

    fn update(&mut self, _: &mut Update<'_>) {
        self.spend(HitchCause::Update, 1);
    }

    fn draw(&self, _: &mut Canvas, _: &Frame<'_>) {
        self.spend(HitchCause::Draw, 5);
    }
}

impl Clock for Work {
    fn now(&self) -> Duration {
        self.clock.now()
    }

    fn sleep(&self, duration: Duration) {
        self.clock.sleep(duration);
        self.spend(HitchCause::Oversleep, 0);
    }

    fn spin_until(&self, deadline: Duration) -> Duration {
        self.clock.spin_until(deadline)
    }

    fn is_simulated(&self) -> bool {
        true
    }
}

fn hitches(stall: Option<HitchCause>) -> Vec<(u64, HitchCause)> {
    let work = Work::default();
    let launch = Launch::check(App::new("Work", 2, 2), Options::new().with_headless()).unwrap();
    let (mut driver, _) = launch.open(Rc::new(work.clone()), boxed(|_| work.clone())).unwrap();
    let mut pacer = Pacer::new();
    for pass in 0..60 {
        let timestamp = pacer.wait(&mut driver, |time| work.sleep(time)).unwrap();
        work.stalls_in.set(stall.filter(|_| pass == 30).or(work.stalls_in.get()));
        driver.frame(timestamp);
        driver.draw(driver.session.viewport());
        driver.raster(Target::argb(&mut [0; 4]));
        driver.begin_present();
        work.spend(HitchCause::Present, 2);
        if work.stalls_in.get() == Some(HitchCause::Outside) {
            driver.begin_wait(None, None);
            work.spend(HitchCause::Outside, 0);
        } else {
            let deadline = pacer.schedule(&driver);
            driver.begin_wait(deadline, None);
        }
    }
    driver.session.report().hitches.iter().map(|hitch| (hitch.frame, hitch.cause)).collect()
}

#[test]
fn each_kind_of_hitch_is_blamed_on_its_cause() {
    use HitchCause::{Draw, Outside, Oversleep, Present, Tick, Update};
    assert_eq!(hitches(None), []);
    for cause in [Tick, Update, Draw, Present, Oversleep, Outside] {
        assert_eq!(hitches(Some(cause)), [(30, cause)]);
    }
}
