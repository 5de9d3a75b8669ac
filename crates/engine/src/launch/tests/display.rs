//! What a window and a browser both decide, each test under every kind of vsync that it applies to.

use std::rc::Rc;
use std::time::Duration;

use evenstep_input::{Action, Event, Key};
use evenstep_loop::{Handle, HitchCause, State};
use evenstep_render::{MAX_SIDE, Target};
use evenstep_time::{Clock, ManualClock, Rate};
use glam::{UVec2, uvec2, vec2};

use crate::game::{Error, ErrorKind, Fields, Game, Tick, Update};
use crate::host::Driver;
use crate::host::display::{self, Display, Surface, Vsync, WindowChange};
use crate::launch::{App, Launch, Options, boxed};
use crate::session::Report;

const EVERY_VSYNC: [Vsync; 3] = [Vsync::Off, Vsync::Throttled, Vsync::Callback];
const SECOND: Duration = Duration::from_secs(1);

/// Counts the ticks in which Space is held. T changes the title, and C hides the cursor.
#[derive(Default)]
struct Holder(u32);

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
struct FakeSurface {
    size: UVec2,
    changes: Vec<String>,
    pictures: u64,
    is_broken: bool,
}

impl Surface for FakeSurface {
    fn size(&self) -> UVec2 {
        self.size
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
struct FakeHost {
    clock: ManualClock,
    driver: Driver,
    display: Display,
    surface: FakeSurface,
    handle: Handle,
    vsync: Vsync,
    rate: Rate,
}

fn app() -> App {
    App::new("Holder", 4, 4).with_standard_keys()
}

impl FakeHost {
    fn new(vsync: Vsync, hertz: u64, app: App) -> Self {
        Self::with_options(vsync, hertz, app, Options::new())
    }

    fn with_options(vsync: Vsync, hertz: u64, app: App, options: Options) -> Self {
        let (clock, handle) = (ManualClock::new(), app.handle());
        let launch = Launch::check(app, options.with_threads(1)).unwrap();
        let build = boxed(|_| Holder::default());
        let (mut driver, _) = launch.open(Rc::new(clock.clone()), build).unwrap();
        let mut display = Display::new(vsync, driver.session.window().clone(), true);
        let rate = Rate::new(hertz, 1).unwrap();
        display.set_rate(&mut driver, rate);
        let surface = FakeSurface { size: uvec2(8, 8), ..FakeSurface::default() };
        let mut host = Self { clock, driver, display, surface, handle, vsync, rate };
        host.frame();
        host
    }

    fn next_refresh(&self) -> Duration {
        self.rate.time_of(self.rate.count_in(self.clock.now()) + 1)
    }

    /// Waits for the next frame, and runs it.
    fn frame(&mut self) {
        let at = loop {
            let at = if self.vsync == Vsync::Callback {
                let at = self.display.poll(&mut self.driver, self.clock.now());
                at.is_none().then(|| self.clock.set(self.next_refresh()));
                at
            } else {
                self.clock.spin_until(self.display.handover(&mut self.driver));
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
        }
        if self.vsync == Vsync::Throttled && is_drawn {
            self.clock.set(self.next_refresh());
        }
        self.display.begin_wait(&mut self.driver);
        if self.vsync == Vsync::Callback {
            self.clock.set(self.next_refresh());
        }
    }

    /// Runs for this long, and returns how many frames, ticks and pictures there were.
    fn run_for(&mut self, time: Duration) -> [u64; 3] {
        let counts =
            |host: &Self| [host.report().frames, host.report().ticks, host.surface.pictures];
        let (before, end) = (counts(self), self.driver.session.status().ledger.elapsed + time);
        while self.driver.session.status().ledger.elapsed < end && !self.driver.session.is_over() {
            self.frame();
        }
        let after = counts(self);
        [0, 1, 2].map(|index| after[index] - before[index])
    }

    fn press(&mut self, key: Key) {
        self.driver.session.act(Action::Input(Event::KeyDown(key)));
    }

    fn set_hidden(&mut self, hidden: bool) {
        self.display.set_hidden(&mut self.driver, hidden);
    }

    fn set_focused(&mut self, focused: bool) {
        self.display.set_focused(&mut self.driver, focused);
    }

    fn report(&self) -> Report {
        self.driver.session.report()
    }
}

#[track_caller]
fn assert_about(counts: [u64; 3], expected: [u64; 3], vsync: Vsync) {
    let is_near = |(count, expected): (&u64, u64)| count.abs_diff(expected) <= expected.min(1);
    assert!(counts.iter().zip(expected).all(is_near), "{vsync:?}: {counts:?}, not {expected:?}");
}

#[test]
fn frames_follow_the_display_unless_a_cap_is_chosen() {
    for vsync in EVERY_VSYNC {
        let mut host = FakeHost::new(vsync, 144, app());
        assert_about(host.run_for(SECOND), [144, 60, 144], vsync);
        host.handle.set_frame_cap(36).unwrap();
        host.frame();
        assert_about(host.run_for(SECOND), [36, 60, 36], vsync);
        host.display.set_rate(&mut host.driver, Rate::new(145, 1).unwrap());
        assert_about(host.run_for(SECOND), [36, 60, 36], vsync);
        assert_eq!(host.report().hitches, [], "{vsync:?}");
    }
}

#[test]
fn a_browser_takes_every_refresh_even_if_its_rate_is_estimated_low() {
    let mut host = FakeHost::new(Vsync::Callback, 60, app());
    host.display.set_rate(&mut host.driver, Rate::new(59, 1).unwrap());
    assert_eq!(host.run_for(10 * SECOND)[0], 600);
}

#[test]
fn a_hidden_game_pauses_and_idles_and_that_is_no_hitch() {
    for vsync in EVERY_VSYNC {
        let mut host = FakeHost::new(vsync, 60, app());
        host.run_for(SECOND);
        host.set_hidden(true);
        host.frame();
        assert_about(host.run_for(SECOND), [10, 0, 0], vsync);
        assert_eq!(host.handle.state(), State::Paused);
        host.set_hidden(false);
        host.frame();
        assert_about(host.run_for(SECOND), [60, 60, 60], vsync);
        let report = host.report();
        assert_eq!((report.hitch_count, report.ledger.dropped), (0, Duration::ZERO), "{vsync:?}");
        assert!(report.frame_times.unwrap().max < Duration::from_millis(20), "{vsync:?}");
    }
}

#[test]
fn a_game_that_runs_while_hidden_keeps_the_displays_rate_even_with_no_cap() {
    for vsync in EVERY_VSYNC {
        let mut host = FakeHost::new(vsync, 120, app().with_pause_when_hidden(false));
        host.handle.lift_frame_cap().unwrap();
        host.set_hidden(true);
        host.frame();
        assert_about(host.run_for(SECOND), [120, 60, 0], vsync);
    }
}

#[test]
fn showing_a_window_does_not_end_the_users_pause() {
    for vsync in EVERY_VSYNC {
        let mut host = FakeHost::new(vsync, 60, app());
        host.handle.pause().unwrap();
        host.frame();
        host.set_hidden(true);
        host.set_hidden(false);
        assert_about(host.run_for(SECOND), [60, 0, 60], vsync);
    }
}

#[test]
fn losing_the_focus_releases_keys_and_pauses_only_on_request() {
    for (vsync, pauses) in EVERY_VSYNC.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut host = FakeHost::new(vsync, 60, app().with_pause_when_unfocused(pauses));
        host.press(Key::Space);
        let [_, ticks, _] = host.run_for(SECOND);
        host.set_focused(false);
        assert_about(host.run_for(SECOND), [60, if pauses { 0 } else { 60 }, 60], vsync);
        host.set_focused(true);
        assert_about(host.run_for(SECOND), [60, 60, 60], vsync);
        assert_eq!(host.report().game.number("held"), Some(ticks as f64));
    }
}

#[test]
fn the_budget_is_what_the_display_can_give() {
    let (refresh, two_refreshes) = (Rate::HZ_60.period(), Rate::HZ_60.time_of(2));
    let (fast, slow) = (Duration::from_millis(5), Duration::from_millis(25));
    for (vsync, cap, budget) in [
        (Vsync::Off, 200, fast),
        (Vsync::Off, 40, slow),
        (Vsync::Throttled, 200, refresh),
        (Vsync::Throttled, 40, slow),
        (Vsync::Callback, 200, refresh),
        (Vsync::Callback, 40, two_refreshes),
    ] {
        let mut host = FakeHost::new(vsync, 60, app().with_frame_cap(cap));
        host.run_for(SECOND);
        assert_eq!(host.driver.session.meter.profiler.budget(), Some(budget), "{vsync:?} {cap}");
        assert_eq!(host.report().hitches, [], "{vsync:?} {cap}");
    }
}

#[test]
fn a_late_wake_is_oversleep_unless_the_display_starts_the_frames() {
    for (vsync, cause) in
        [(Vsync::Off, HitchCause::Oversleep), (Vsync::Callback, HitchCause::Outside)]
    {
        let mut host = FakeHost::new(vsync, 60, app());
        host.run_for(SECOND);
        host.clock.advance(Duration::from_millis(80));
        host.frame();
        let causes: Vec<_> = host.report().hitches.iter().map(|hitch| hitch.cause).collect();
        assert_eq!(causes, [cause]);
    }
}

#[test]
fn the_surface_is_told_of_each_change_once() {
    let mut host = FakeHost::new(Vsync::Callback, 60, app());
    for key in [Key::KeyT, Key::F11, Key::KeyC] {
        host.press(key);
        host.run_for(SECOND / 10);
    }
    assert_eq!(host.surface.changes, ["title New", "fullscreen true", "cursor false"]);

    // The user leaves fullscreen, so the next F11 enters it again.
    host.surface.changes.clear();
    host.display.set_fullscreen(&mut host.driver, false);
    host.driver.session.act(Action::Input(Event::KeyUp(Key::F11)));
    host.frame();
    host.press(Key::F11);
    host.frame();
    assert_eq!(host.surface.changes, ["fullscreen true"]);
}

#[test]
fn the_scene_is_fitted_to_the_surface_up_to_the_largest_size() {
    let mut host = FakeHost::new(Vsync::Off, 60, app());
    host.surface.size = uvec2(12, 8);
    assert_eq!(
        display::viewport(&host.driver, &host.surface).to_logical(vec2(6.0, 2.0)),
        vec2(2.0, 1.0)
    );
    host.surface.size = uvec2(100_000, 8);
    assert_eq!(display::viewport(&host.driver, &host.surface).physical_size(), uvec2(MAX_SIDE, 8));
}

#[test]
fn an_empty_surface_is_not_drawn_and_a_broken_one_ends_the_run() {
    let mut host = FakeHost::new(Vsync::Off, 60, app());
    host.surface.size = uvec2(8, 0);
    assert_eq!(host.run_for(SECOND), [60, 60, 0]);
    host.surface = FakeSurface { size: uvec2(8, 8), is_broken: true, ..FakeSurface::default() };
    assert_eq!(host.run_for(SECOND), [1, 1, 0]);
    assert_eq!(host.driver.finish(false).1.unwrap_err().kind(), ErrorKind::Window);
}

#[test]
fn a_replay_keeps_its_recorded_pace_at_speed_1_and_the_displays_otherwise() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let options = Options::new().with_headless().with_fps(12).with_seconds(10 * SECOND);
    app().run_with(options.with_record(file.path()), |_| Holder::default()).unwrap();
    let mut host =
        FakeHost::with_options(Vsync::Off, 100, app(), Options::new().with_replay(file.path()));
    let run_for_a_second = |host: &mut FakeHost| {
        let (ticks, pictures) = (host.report().ticks, host.surface.pictures);
        let end = host.clock.now() + SECOND;
        while host.clock.now() < end {
            host.frame();
        }
        [host.report().ticks - ticks, host.surface.pictures - pictures]
    };
    assert_eq!(run_for_a_second(&mut host), [60, 12]);
    host.handle.set_speed(0.5).unwrap();
    assert_eq!(run_for_a_second(&mut host), [30, 100]);
    host.handle.pause().unwrap();
    assert_eq!(run_for_a_second(&mut host), [0, 100]);
    host.handle.resume().unwrap();
    host.handle.set_speed(1).unwrap();
    assert_eq!(run_for_a_second(&mut host), [60, 12]);
    host.set_hidden(true);
    assert_eq!(run_for_a_second(&mut host), [0, 0]);
    assert_eq!(host.report().hitches, []);
}
