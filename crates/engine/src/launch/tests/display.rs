//! What a window and a browser both decide, each test under every kind of vsync that it applies to.

use std::time::Duration;

use evenstep_input::{Action, Event, Key};
use evenstep_loop::{HitchCause, State};
use evenstep_render::MAX_SIDE;
use evenstep_time::{Clock, Rate};
use glam::{uvec2, vec2};

use super::fake_host::*;
use crate::game::ErrorKind;
use crate::host::display::{self, Vsync};
use crate::launch::Options;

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
fn a_window_keeps_a_rate_above_the_systems_tick() {
    let mut host = FakeHost::new(Vsync::Off, 240, app());
    assert_about(host.run_for(SECOND), [240, 60, 240], Vsync::Off);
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
        assert_eq!(
            host.driver.session.meter.tracer.profiler().budget(),
            Some(budget),
            "{vsync:?} {cap}"
        );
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
    assert_about(host.run_for(SECOND), [60, 60, 0], Vsync::Off);
    host.surface = FakeSurface { size: uvec2(8, 8), is_broken: true, ..FakeSurface::default() };
    assert_eq!(host.run_for(SECOND), [1, 1, 0]);
    assert_eq!(host.driver.finish(None).1.unwrap_err().kind(), ErrorKind::Window);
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
