//! What an options menu does to the window, and what its drawing is told.

use std::any::Any;
use std::cell::Cell;
use std::mem;

use evenstep_input::{Event, Input, Key};
use evenstep_render::{Canvas, Image, MAX_SIDE};
use glam::uvec2;

use super::fake_host::FakeHost;
use super::trail::replaying;
use crate::game::{Checksum, Control, ErrorKind, Frame, Game, Tick, Update};
use crate::host::display::Vsync;
use crate::launch::{App, Options, boxed};

const SCALES: [(Key, u32); 4] =
    [(Key::Digit0, 0), (Key::Digit2, 2), (Key::Digit3, 3), (Key::Digit9, u32::MAX)];

/// While it is held, a digit asks for a scale and S for fullscreen. F toggles that, and R rewinds.
#[derive(Clone, Default)]
struct Menu {
    asks_in_updates: bool,
    drawn: Cell<(u32, bool)>,
}

fn ask(input: &Input, control: &mut Control) {
    let is_down = |key| input.pressed(key) || input.held(key);
    for (_, scale) in SCALES.into_iter().filter(|&(key, _)| is_down(key)) {
        control.set_window_scale(scale);
    }
    if is_down(Key::KeyS) {
        control.set_fullscreen(true);
    }
    if input.pressed(Key::KeyF) {
        control.toggle_fullscreen();
    }
    if input.pressed(Key::KeyR) {
        control.rewind(8);
    }
}

impl Game for Menu {
    fn tick(&mut self, tick: &mut Tick<'_>) {
        if !self.asks_in_updates {
            ask(tick.input(), tick.control());
        }
    }

    fn update(&mut self, update: &mut Update<'_>) {
        if self.asks_in_updates {
            ask(update.input(), update.control());
        }
    }

    fn draw(&self, _: &mut Canvas, frame: &Frame<'_>) {
        self.drawn.set((frame.window_scale(), frame.is_fullscreen()));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.asks_in_updates);
    }
}

fn app() -> App {
    App::new("Menu", 10, 5).with_standard_keys().with_rewind::<Menu>()
}

fn open(asks_in_updates: bool, mut options: Options) -> FakeHost {
    options.records_to_memory = true;
    let build = boxed(move |_| Menu { asks_in_updates, ..Menu::default() });
    let mut host = FakeHost::open(Vsync::Off, 60, app(), options, build);
    host.surface.size = uvec2(10, 5);
    host.frames(3);
    host
}

/// A menu that works in ticks, and one that works in updates.
fn both_menus() -> impl Iterator<Item = FakeHost> {
    [false, true].into_iter().map(|in_updates| open(in_updates, Options::new().with_self_check()))
}

impl FakeHost {
    /// What the surface has been asked since the last call, once the game has had time to ask.
    fn take_changes(&mut self) -> String {
        self.frames(2);
        mem::take(&mut self.surface.changes).join(", ")
    }

    fn drawn(&mut self) -> (u32, bool) {
        let game = self.frames(1).driver.session.game() as &dyn Any;
        game.downcast_ref::<Menu>().unwrap().drawn.get()
    }

    /// The desktop's doing, or the browser's.
    fn become_fullscreen(&mut self, is_fullscreen: bool) -> &mut Self {
        self.surface.is_fullscreen = is_fullscreen;
        self.display.set_fullscreen(&mut self.driver, is_fullscreen);
        self
    }
}

#[test]
fn a_scale_is_at_least_one_and_fits_the_monitor() {
    for mut host in both_menus() {
        host.surface.max_size = Some(uvec2(200, 39));
        for (key, size, scale) in
            [(Key::Digit3, "30x15", 3), (Key::Digit0, "10x5", 1), (Key::Digit9, "70x35", 7)]
        {
            assert_eq!(host.tap(key).take_changes(), format!("size {size}"));
            assert_eq!(host.drawn(), (scale, false));
        }
        host.surface.max_size = Some(uvec2(0, 0));
        assert_eq!(host.tap(Key::Digit3).take_changes(), "size 10x5");
    }
}

#[test]
fn on_an_unknown_monitor_a_scale_fits_the_largest_canvas() {
    let mut host = open(true, Options::new());
    host.set_hidden(true);
    let scale = MAX_SIDE / 10;
    assert_eq!(host.tap(Key::Digit9).take_changes(), format!("size {}x{}", 10 * scale, 5 * scale));
}

#[test]
fn a_scale_reads_back_the_same_at_any_pixel_ratio() {
    for (ratio, size) in [(1.1, "33x17"), (1.25, "38x19"), (1.75, "53x26"), (2.0, "60x30")] {
        let mut host = open(false, Options::new());
        host.surface.pixel_ratio = Some(ratio);
        assert_eq!(host.tap(Key::Digit3).take_changes(), format!("size {size}"));
        assert_eq!(host.drawn().0, 3, "at {ratio}");
    }
}

#[test]
fn drawing_sees_the_size_that_the_user_chose_and_the_game_can_ask_again() {
    for mut host in both_menus() {
        host.tap(Key::Digit2).take_changes();
        for (width, height, scale) in [(50, 24, 4), (49, 99, 4), (50, 25, 5), (3, 1, 1)] {
            host.surface.size = uvec2(width, height);
            assert_eq!(host.drawn().0, scale);
        }
        assert_eq!(host.tap(Key::Digit2).take_changes(), "size 20x10");
    }
}

#[test]
fn fullscreen_is_drawn_once_it_is_granted_and_toggled_from_how_it_is() {
    for mut host in both_menus() {
        assert_eq!(host.tap(Key::KeyF).take_changes(), "fullscreen true");
        assert!(!host.drawn().1);
        assert!(host.become_fullscreen(true).drawn().1);
        assert!(!host.become_fullscreen(false).drawn().1);
        assert_eq!(host.tap(Key::F11).take_changes(), "fullscreen true");
        assert_eq!(host.become_fullscreen(true).tap(Key::KeyF).take_changes(), "fullscreen false");
    }
}

#[test]
fn a_scale_waits_until_fullscreen_is_left() {
    for mut host in both_menus() {
        assert_eq!(host.tap(Key::KeyF).tap(Key::Digit2).take_changes(), "fullscreen true");
        host.become_fullscreen(true).tap(Key::Digit3);
        assert_eq!(host.tap(Key::KeyF).take_changes(), "fullscreen false");
        assert_eq!(host.become_fullscreen(false).take_changes(), "size 30x15");
    }
}

#[test]
fn asking_all_the_time_does_not_overrule_the_user() {
    for mut host in both_menus() {
        assert_eq!(host.send(Event::KeyDown(Key::Digit2)).take_changes(), "size 20x10");
        assert_eq!(host.send(Event::KeyDown(Key::KeyS)).take_changes(), "fullscreen true");
        host.become_fullscreen(true).frames(2).become_fullscreen(false);
        assert_eq!(host.frames(10).take_changes(), "");
        host.send(Event::KeyUp(Key::KeyS)).frames(2);
        assert_eq!(host.tap(Key::KeyS).take_changes(), "fullscreen true");
    }
}

#[test]
fn a_rewind_neither_undoes_a_request_nor_repeats_one() {
    for mut host in both_menus() {
        // Reaching a tick after these runs them again.
        host.tap(Key::Digit2).tap(Key::KeyF).frames(2).become_fullscreen(false).frames(12);
        host.tap(Key::Digit3).tap(Key::KeyF).frames(1).become_fullscreen(true);
        assert_eq!(host.take_changes(), "size 20x10, fullscreen true, size 30x15, fullscreen true");
        assert_eq!(host.tap(Key::KeyR).take_changes(), "");
        assert_eq!(host.drawn(), (3, true));
        assert_eq!(host.become_fullscreen(false).take_changes(), "");
        assert_eq!(host.end().0.rewound_ticks, 8);
    }
}

#[test]
fn a_replay_repeats_the_requests_but_for_those_that_it_skips() {
    let mut host = open(false, Options::new());
    host.tap(Key::Digit2).tap(Key::KeyF).tap(Key::KeyS).frames(2).become_fullscreen(false);
    host.frames(20).tap(Key::Digit3).frames(5);
    let recording = host.end().1;
    let changes = |options| open(false, options).frames(40).take_changes();
    assert_eq!(changes(replaying(&recording)), "size 20x10, fullscreen true");
    assert_eq!(changes(replaying(&recording).with_from(15)), "size 30x15");
}

#[test]
fn an_empty_or_huge_icon_is_a_bad_setting() {
    let run = |width, height| {
        let app = app().with_icon(&Image::new(width, height).unwrap());
        app.run_with(Options::new().with_headless().with_ticks(1), |_| Menu::default())
    };
    assert_eq!(run(1024, 1).unwrap().ticks, 1);
    assert_eq!(run(0, 16).unwrap_err().kind(), ErrorKind::Setting);
    let message = "invalid icon size `16x1025`: each side must be from 1 to 1024";
    assert_eq!(run(16, 1025).unwrap_err().to_string(), message);
}
