//! Frames on a display's beat, for each way in which a display tells of it.

use std::time::Duration;

use evenstep_loop::HitchCause;
use evenstep_time::{Pacing, Rate};

use super::fake_host::*;
use crate::host::display::Vsync;
use crate::launch::Options;

/// X11 and Windows, Wayland, and a browser.
const HOSTS: [(Vsync, Feed); 3] = [
    (Vsync::Off, Feed::Refreshes),
    (Vsync::Throttled, Feed::Presentations),
    (Vsync::Callback, Feed::Refreshes),
];
const WORK: Duration = Duration::from_millis(2);

/// A host that has run for two seconds.
fn settled((vsync, feed): (Vsync, Feed), hertz: u64, options: Options) -> FakeHost {
    let mut host = FakeHost::with_options(vsync, hertz, app(), options);
    (host.feed, host.work) = (feed, WORK);
    host.run_for(2 * SECOND);
    host
}

fn pacing(host: &FakeHost) -> (Pacing, Option<u64>) {
    (host.report().pacing, host.report().missed_refreshes)
}

#[test]
fn frames_lock_to_the_display_at_its_rate_or_a_fraction_of_it() {
    for (kind, fps) in HOSTS.into_iter().flat_map(|kind| [120, 60, 40].map(|fps| (kind, fps))) {
        let mut host = settled(kind, 120, Options::new().with_fps(fps as u32));
        assert_about(host.run_for(SECOND), [fps, 60, fps], kind.0);
        assert_eq!(pacing(&host), (Pacing::Display, Some(0)), "{kind:?} {fps}");
        assert_eq!(host.report().hitches, [], "{kind:?} {fps}");
    }
}

#[test]
fn a_window_starts_its_frames_late_and_says_so() {
    for kind in &HOSTS[..2] {
        let mut host = settled(*kind, 60, Options::new());
        host.run_for(20 * SECOND);
        let latest = host.driver.session.meter.display_stats.unwrap().last_latency;
        assert!(WORK < latest && latest < 2 * WORK, "{kind:?}: {latest:?}");
        // Until the beat is found, frames wait for the compositor, which is remembered as work.
        let mean = host.report().latency.unwrap();
        assert!(WORK < mean && mean < 3 * WORK, "{kind:?}: {mean:?}");
        assert!(host.report().to_json().contains(r#""pacing": "display""#));
    }
}

#[test]
fn a_display_that_runs_slower_than_it_says_is_followed() {
    let mut host = settled(HOSTS[0], 60, Options::new());
    host.rate = Rate::new(60_000, 1001).unwrap();
    host.run_for(2 * SECOND);
    let missed = host.report().missed_refreshes;
    assert_about(host.run_for(50 * SECOND), [2997, 3000, 2997], Vsync::Off);
    assert_eq!(pacing(&host), (Pacing::Display, missed));
}

#[test]
fn a_display_that_gives_no_rate_has_it_measured() {
    let mut host = FakeHost::of_unknown_rate(Vsync::Off, 75, app(), Options::new());
    host.feed = Feed::Refreshes;
    host.run_for(2 * SECOND);
    assert_about(host.run_for(SECOND), [75, 60, 75], Vsync::Off);
    assert_eq!((pacing(&host), host.report().hitch_count), ((Pacing::Display, Some(0)), 0));
}

#[test]
fn a_beat_of_our_own_pictures_never_holds_frames_below_the_displays_rate() {
    let (vsync, feed) = HOSTS[1];
    // Wayland tells the monitor only once the window is on it.
    let mut host = FakeHost::of_unknown_rate(vsync, 120, app(), Options::new());
    host.feed = feed;
    host.run_for(SECOND);
    for hertz in [120, 60, 240] {
        host.rate = Rate::new(hertz, 1).unwrap();
        host.display.set_rate(&mut host.driver, host.rate);
        host.run_for(SECOND);
        assert_about(host.run_for(SECOND), [hertz, 60, hertz], vsync);
        assert_eq!(host.report().pacing, Pacing::Display);
    }

    let mut host = FakeHost::of_unknown_rate(vsync, 60, app(), Options::new().with_fps(100));
    (host.feed, host.work) = (feed, Duration::from_millis(20));
    host.run_for(2 * SECOND);
    host.work = WORK;
    host.run_for(SECOND);
    assert_about(host.run_for(SECOND), [60, 60, 60], vsync);
}

#[test]
fn a_beat_that_contradicts_the_monitor_or_the_cap_leaves_the_timer_in_charge() {
    let mut host = settled(HOSTS[0], 60, Options::new());
    host.display.set_rate(&mut host.driver, Rate::new(144, 1).unwrap());
    host.frame();
    assert_about(host.run_for(SECOND), [144, 60, 144], Vsync::Off);
    assert_eq!(host.report().pacing, Pacing::Timer);

    let mut host = settled(HOSTS[0], 60, Options::new().with_fps(50));
    assert_about(host.run_for(SECOND), [50, 60, 50], Vsync::Off);
    assert_eq!(pacing(&host), (Pacing::Timer, None));
}

#[test]
fn the_timer_takes_over_from_a_beat_that_stops_and_gives_way_again() {
    let mut host = settled(HOSTS[0], 60, Options::new());
    for (feed, expected) in [(Feed::Nothing, Pacing::Timer), (Feed::Refreshes, Pacing::Display)] {
        host.feed = feed;
        assert_about(host.run_for(3 * SECOND), [180, 180, 180], Vsync::Off);
        assert_eq!((host.report().pacing, host.report().hitch_count), (expected, 0));
    }
}

#[test]
fn the_timer_can_be_asked_for() {
    for kind in HOSTS {
        let mut host = settled(kind, 60, Options::new().with_pacing(Pacing::Timer));
        assert_about(host.run_for(SECOND), [60, 60, 60], kind.0);
        assert_eq!((pacing(&host), host.report().latency), ((Pacing::Timer, None), None));
    }
}

#[test]
fn a_repeated_picture_is_one_hitch_with_its_cause() {
    // In a window, a frame that is too slow for its late start is still shorter than a refresh.
    for (kind, work) in HOSTS.into_iter().zip([8, 8, 20]) {
        let mut host = settled(kind, 60, Options::new());
        host.work = Duration::from_millis(work);
        host.frame();
        host.work = WORK;
        host.run_for(SECOND);
        let report = host.report();
        assert_eq!((report.missed_refreshes, report.hitch_count), (Some(1), 1), "{kind:?}");
        assert_eq!(report.hitches[0].cause, HitchCause::Present, "{kind:?}");
        assert_eq!(report.hitches[0].length.as_millis(), 33, "{kind:?}");
    }
}

#[test]
fn a_hidden_spell_misses_no_refresh() {
    for (kind, pauses) in HOSTS.into_iter().flat_map(|kind| [(kind, true), (kind, false)]) {
        let mut host = FakeHost::new(kind.0, 60, app().with_pause_when_hidden(pauses));
        (host.feed, host.work) = (kind.1, WORK);
        for (hidden, millis) in [(false, 2000), (true, 300), (false, 500), (true, 5000)] {
            host.set_hidden(hidden);
            host.run_for(Duration::from_millis(millis));
        }
        host.set_hidden(false);
        host.run_for(SECOND);
        assert_eq!(pacing(&host), (Pacing::Display, Some(0)), "{kind:?} {pauses}");
        assert_eq!(host.report().hitches, [], "{kind:?} {pauses}");
    }
}

#[test]
fn a_replay_keeps_its_recorded_frames_whatever_the_beat() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let options = Options::new().with_headless().with_fps(59.5).with_seconds(30 * SECOND);
    app().run_with(options.with_record(file.path()), |_| Holder::default()).unwrap();
    let mut host = settled(HOSTS[0], 60, Options::new().with_replay(file.path()));
    let start = host.driver.clock.now();
    assert_eq!(host.run_for(20 * SECOND)[0], 1190);
    assert!((host.driver.clock.now() - start).abs_diff(20 * SECOND) < WORK);
    assert_eq!(pacing(&host), (Pacing::Timer, None));
}
