//! A window or a browser, on a manual clock.

use std::rc::Rc;
use std::time::Duration;

use evenstep_input::{Action, Event, Key};
use evenstep_loop::Handle;
use evenstep_render::Target;
use evenstep_time::{Clock, ManualClock, Rate, Timestamp};
use glam::{UVec2, uvec2};

use crate::game::{Error, ErrorKind, Fields, Game, Tick, Update};
use crate::host::Driver;
use crate::host::display::{self, BeatEvent, Display, Surface, Vsync, WindowChange};
use crate::launch::{App, Build, Launch, Options, boxed};
use crate::session::Report;

pub(super) const EVERY_VSYNC: [Vsync; 3] = [Vsync::Off, Vsync::Throttled, Vsync::Callback];
pub(super) const SECOND: Duration = Duration::from_secs(1);

/// Counts the ticks in which Space is held. T changes the title, and C hides the cursor.
#[derive(Default)]
pub(super) struct Holder(u32);

impl Game for Holder {
    fn tick(&mut self, tick: &mut Tick<'_>) {
        self.0 += u32::from(tick.input().held(Key::Space));
    }

    fn update(&mut self, update: &mut Update<'_>) {
        if update.input().held(Key::KeyT) {
            update.control().set_title("New");
        }
        if update.input().held(Key::KeyC) {
            update.control().set_cursor_visible(false);
        }
    }

    fn report(&self, fields: &mut Fields) {
        fields.set("held", self.0);
    }
}

#[derive(Default)]
pub(super) struct FakeSurface {
    pub(super) size: UVec2,
    /// `None` is 1.
    pub(super) pixel_ratio: Option<f64>,
    pub(super) max_size: Option<UVec2>,
    /// A request does not change it, since a desktop may take its time or refuse.
    pub(super) is_fullscreen: bool,
    pub(super) changes: Vec<String>,
    pub(super) pictures: u64,
    pub(super) is_broken: bool,
}

impl Surface for FakeSurface {
    fn size(&self) -> UVec2 {
        self.size
    }

    fn pixel_ratio(&self) -> f64 {
        self.pixel_ratio.unwrap_or(1.0)
    }

    fn is_fullscreen(&self) -> bool {
        self.is_fullscreen
    }

    fn max_size(&self) -> Option<UVec2> {
        self.max_size
    }

    fn resize(&mut self, size: UVec2) {
        self.changes.push(format!("size {}x{}", size.x, size.y));
        self.size = size;
    }

    fn apply(&mut self, change: WindowChange<'_>) {
        self.changes.push(match change {
            WindowChange::Title(title) => format!("title {title}"),
            WindowChange::Fullscreen(on) => format!("fullscreen {on}"),
            WindowChange::CursorVisible(on) => format!("cursor {on}"),
        });
    }

    fn present(&mut self, size: UVec2, raster: impl FnOnce(Target<'_>)) -> Result<(), Error> {
        if self.is_broken {
            return Err(Error::new(ErrorKind::Window, "broken"));
        }
        raster(Target::argb(&mut vec![0; size.element_product() as usize]));
        self.pictures += 1;
        Ok(())
    }
}

/// The least that a host is: it sleeps until a frame is due, or is called at each refresh.
pub(super) struct FakeHost {
    pub(super) clock: ManualClock,
    pub(super) driver: Driver,
    pub(super) display: Display,
    pub(super) surface: FakeSurface,
    pub(super) handle: Handle,
    vsync: Vsync,
    /// The display's true rate.
    pub(super) rate: Rate,
    pub(super) feed: Feed,
    /// How long presenting a picture takes.
    pub(super) work: Duration,
    /// The pictures that a compositor has taken, each with the refresh that will show it.
    in_flight: Vec<(Timestamp, Duration)>,
    throttled_until: Duration,
    last_report: Duration,
}

/// What the display reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Feed {
    Nothing,
    Refreshes,
    Presentations,
}

/// A clock as on Windows, where only a sleep is finer than the system's tick.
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
        SECOND / 64
    }
}

pub(super) fn app() -> App {
    App::new("Holder", 4, 4).with_standard_keys()
}

impl FakeHost {
    pub(super) fn new(vsync: Vsync, hertz: u64, app: App) -> Self {
        Self::with_options(vsync, hertz, app, Options::new())
    }

    pub(super) fn with_options(vsync: Vsync, hertz: u64, app: App, options: Options) -> Self {
        let mut host = Self::of_unknown_rate(vsync, hertz, app, options);
        host.display.set_rate(&mut host.driver, host.rate);
        host.frame();
        host
    }

    pub(super) fn of_unknown_rate(vsync: Vsync, hertz: u64, app: App, options: Options) -> Self {
        Self::open(vsync, hertz, app, options, boxed(|_| Holder::default()))
    }

    pub(super) fn open(
        vsync: Vsync,
        hertz: u64,
        app: App,
        options: Options,
        build: Build<'_>,
    ) -> Self {
        let (clock, handle) = (ManualClock::new(), app.handle());
        let mut launch = Launch::check(app, options.with_threads(1).with_mute()).unwrap();
        let start = launch.start();
        let (mut driver, _) = launch.open(Rc::new(CoarseTimeouts(clock.clone())), build).unwrap();
        start.apply(&mut driver);
        Self {
            clock,
            display: Display::new(vsync, driver.session.window().clone(), true),
            driver,
            surface: FakeSurface { size: uvec2(8, 8), ..FakeSurface::default() },
            handle,
            vsync,
            rate: Rate::new(hertz, 1).unwrap(),
            feed: Feed::Nothing,
            work: Duration::ZERO,
            in_flight: Vec::new(),
            throttled_until: Duration::ZERO,
            last_report: Duration::ZERO,
        }
    }

    fn report_beat(&mut self) {
        let now = self.clock.now();
        let refreshes = self.rate.count_in(self.last_report) + 1..=self.rate.count_in(now);
        self.last_report = now;
        for refresh in refreshes.filter(|_| self.feed == Feed::Refreshes) {
            self.display.observe(&mut self.driver, BeatEvent::Refresh(self.rate.time_of(refresh)));
        }
        for (frame, shown) in self.in_flight.extract_if(.., |(_, shown)| *shown <= now) {
            self.display.observe(&mut self.driver, BeatEvent::Presented { frame, shown });
        }
    }

    fn next_refresh(&self) -> Duration {
        self.rate.time_of(self.rate.count_in(self.clock.now()) + 1)
    }

    /// Waits for the next frame, and runs it.
    pub(super) fn frame(&mut self) {
        let at = loop {
            let at = if self.vsync == Vsync::Callback {
                self.report_beat();
                let at = self.display.poll(&mut self.driver, self.clock.now());
                at.is_none().then(|| self.clock.set(self.next_refresh()));
                at
            } else {
                self.clock.spin_until(self.display.handover(&mut self.driver));
                if self.clock.now() < self.throttled_until {
                    self.driver.begin_present();
                    self.clock.set(self.throttled_until);
                }
                self.display.wait(&mut self.driver)
            };
            if let Some(at) = at {
                break at;
            }
        };
        self.display.frame(&mut self.driver, &mut self.surface, at);
        let is_drawn = !self.display.is_hidden();
        if is_drawn {
            display::paint(&mut self.driver, &mut self.surface);
            self.clock.advance(self.work);
            self.display.finish_picture(&mut self.driver);
            if self.feed == Feed::Presentations {
                self.in_flight.push((at, self.next_refresh()));
            }
        }
        if self.vsync == Vsync::Throttled && is_drawn {
            self.throttled_until = self.next_refresh();
        }
        if self.vsync != Vsync::Callback && is_drawn {
            self.report_beat();
        }
        self.display.begin_wait(&mut self.driver);
        if self.vsync == Vsync::Callback {
            self.clock.set(self.next_refresh());
        }
    }

    /// Runs for this long, and returns how many frames, ticks and pictures there were.
    pub(super) fn run_for(&mut self, time: Duration) -> [u64; 3] {
        let counts =
            |host: &Self| [host.report().frames, host.report().ticks, host.surface.pictures];
        let (before, end) = (counts(self), self.driver.session.status().ledger.elapsed + time);
        while self.driver.session.status().ledger.elapsed < end && !self.driver.session.is_over() {
            self.frame();
        }
        let after = counts(self);
        [0, 1, 2].map(|index| after[index] - before[index])
    }

    pub(super) fn press(&mut self, key: Key) {
        self.driver.session.act(Action::Input(Event::KeyDown(key)));
    }

    pub(super) fn set_hidden(&mut self, hidden: bool) {
        self.display.set_hidden(&mut self.driver, hidden);
    }

    pub(super) fn set_focused(&mut self, focused: bool) {
        self.display.set_focused(&mut self.driver, focused);
    }

    pub(super) fn report(&self) -> Report {
        self.driver.session.report()
    }
}

#[track_caller]
pub(super) fn assert_about(counts: [u64; 3], expected: [u64; 3], vsync: Vsync) {
    let is_near = |(count, expected): (&u64, u64)| count.abs_diff(expected) <= expected.min(1);
    assert!(counts.iter().zip(expected).all(is_near), "{vsync:?}: {counts:?}, not {expected:?}");
}
