use evenstep::TestRun;
use evenstep::input::Script;

use super::*;

const SECOND: Duration = Duration::from_secs(1);

fn tour() -> Options {
    Options::new().with_script(Script::parse(include_bytes!("../tour.txt")).unwrap())
}

/// A run in which the player has just landed on the floor.
fn landed(options: Options) -> TestRun<Platformer> {
    let mut run = app().test_with(options, Platformer::new).unwrap();
    assert_eq!(run.game().player().top_left(), SPAWN.min());
    assert!(run.run_until(SECOND, |game| game.player().on_ground()));
    run
}

fn top_left(run: &TestRun<Platformer>) -> Vec2 {
    run.game().player().top_left()
}

#[test]
fn the_tour_reaches_every_platform() {
    let mut run = landed(tour());
    for platform in PLATFORMS {
        let stands_on_it = |game: &Platformer| {
            let feet = game.player().top_left().y + SPAWN.height();
            game.player().on_ground() && (feet - platform.top()).abs() < 0.1
        };
        assert!(run.run_until(4 * SECOND, stands_on_it), "{platform:?}, from {}", top_left(&run));
    }
    assert_eq!(run.report().game.number("jumps"), Some(5.0));
}

#[test]
fn the_tour_has_one_checksum_at_every_frame_rate_and_speed() {
    let checksum = |options: Options| {
        let report = app().run_with(options.with_headless().with_ticks(600), Platformer::new);
        report.unwrap().checksum.unwrap()
    };
    let expected = checksum(tour());
    for fps in [15.0, 59.94, 144.0, 240.0] {
        for speed in [0.25, 1.0, 100.0] {
            let options = tour().with_fps(fps).with_speed(speed);
            assert_eq!(checksum(options), expected, "{fps} FPS at speed {speed}");
        }
    }
    assert_ne!(checksum(Options::new()), expected);
}

#[test]
fn the_player_runs_at_200_and_the_sides_stop_it() {
    let mut run = landed(Options::new());
    run.press(Key::KeyD).press(Key::ArrowRight).run_ticks(60);
    assert!(top_left(&run).abs_diff_eq(vec2(300.0, 410.0), 0.1), "{}", top_left(&run));
    assert!((top_left(run.run_ticks(200)).x - 760.0).abs() < 0.1);
    run.release(Key::KeyD).release(Key::ArrowRight).press(Key::KeyA);
    assert!(top_left(run.run_ticks(300)).x.abs() < 0.1);
}

#[test]
fn a_jump_rises_144_and_starts_only_from_the_ground() {
    let mut run = landed(Options::new());
    run.tap(Key::KeyW).run_ticks(20).tap(Key::Space).run_ticks(25);
    assert!((410.0 - top_left(&run).y - 144.0).abs() < 4.0, "{}", top_left(&run));
    assert_eq!(run.game().jumps, 1);
}

#[test]
fn r_or_a_fall_respawns_with_no_streak() {
    for key in [Key::KeyR, Key::ArrowDown] {
        let mut run = landed(Options::new().with_fps(240));
        assert!(run.tap(key).run_until(SECOND, |game| game.player().top_left() == SPAWN.min()));
        let picture = run.run_frames(2).screenshot();
        let is_player = |y| picture.pixel(120, y).unwrap().to_rgba() == [0x4a, 0x90, 0xd9, 0xff];
        assert_eq!([249, 250, 289, 290].map(is_player), [false, true, true, false], "{key}");
    }
}

#[test]
fn released_runs_play_the_same() {
    compat::assert_plays_as_released("platformer", app, Platformer::new);
}
