use evenstep::TestRun;
use evenstep::game_loop::State;
use evenstep::input::{Event, PadButton, PadEvent, Script, Side};
use evenstep::ui::PauseOverlay;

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
fn r_respawns_with_no_streak() {
    let mut run = landed(Options::new().with_fps(240));
    assert!(run.tap(Key::KeyR).run_until(SECOND, |game| game.player().top_left() == SPAWN.min()));
    let picture = run.run_frames(2).screenshot();
    let is_player = |y| picture.pixel(120, y).unwrap().to_rgba() == [0x4a, 0x90, 0xd9, 0xff];
    assert_eq!([249, 250, 289, 290].map(is_player), [false, true, true, false]);
}

#[test]
fn down_drops_through_a_ledge_but_not_through_the_floor() {
    let mut run = landed(tour());
    assert!((top_left(run.run_ticks(85)).y - 310.0).abs() < 0.1, "{}", top_left(&run));
    let on_ledge = run.game().clone();

    let mut run = landed(Options::new());
    *run.game_mut() = on_ledge;
    for _ in 0..120 {
        assert!(top_left(run.tap(Key::ArrowDown).run_ticks(1)).y < 410.1);
    }
    assert!(run.game().player().on_ground() && top_left(&run).y > 409.9);
}

const PAUSE_BY_FINGER: Event = Event::TouchStart { id: 2, position: vec2(745.0, 55.0) };
const PAUSE_BY_PAD: Event = Event::Pad { pad: 0, event: PadEvent::Down(PadButton::Start) };

#[test]
fn a_pad_or_two_fingers_run_jump_and_pause() {
    let pad = |event| Event::Pad { pad: 0, event };
    let finger = |id, x, y| Event::TouchStart { id, position: vec2(x, y) };
    for [right, jump, pause] in [
        [
            pad(PadEvent::Stick(Side::Left, Vec2::X)),
            pad(PadEvent::Down(PadButton::South)),
            PAUSE_BY_PAD,
        ],
        [finger(0, 175.0, 400.0), finger(1, 710.0, 405.0), PAUSE_BY_FINGER],
    ] {
        let mut run = landed(Options::new());
        let place = top_left(run.send(right).send(jump).run_ticks(15));
        assert!((place.x - 150.0).abs() < 0.1 && place.y < 350.0, "{place}");
        assert_eq!(run.send(pause).run_frames(2).report().state, State::Paused);
    }
}

fn pixels(picture: &Image, area: Rect) -> Vec<Option<Color>> {
    let (min, max) = (area.min().as_uvec2(), area.max().as_uvec2());
    (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| picture.pixel(x, y))).collect()
}

#[test]
fn the_pause_names_the_way_out_for_the_device_in_hand() {
    for (pause, hint) in [
        (Event::KeyDown(Key::KeyP), "P resumes, F6 steps"),
        (PAUSE_BY_PAD, "Pad Start resumes"),
        (PAUSE_BY_FINGER, "Tap PAUSE to resume"),
    ] {
        let mut canvas = Canvas::new(800, 500).unwrap();
        draw::level(&mut canvas);
        PauseOverlay::new().with_hint(hint).draw(&mut canvas);
        let shown = landed(Options::new()).send(pause).run_frames(2).screenshot();
        let middle = Rect::new(250.0, 220.0, 300.0, 100.0);
        assert!(pixels(&shown, middle) == pixels(&canvas.to_image(), middle), "{hint}");
    }
}

#[test]
fn the_panel_covers_nothing_but_the_level() {
    let mut canvas = Canvas::new(800, 500).unwrap();
    draw::level(&mut canvas);
    let mut run = landed(Options::new());
    let with_panel = run.tap(Key::F3).run_frames(1).screenshot();
    let without = run.tap(Key::F3).run_frames(1).screenshot();
    // Right of the figures, which change in each frame.
    let area = Rect::new(200.0, 0.0, 600.0, 300.0);
    let [level, with_panel, without] =
        [canvas.to_image(), with_panel, without].map(|picture| pixels(&picture, area));
    let keys: Vec<_> = (0..level.len()).filter(|&at| without[at] != level[at]).collect();
    assert!(keys.len() > 1000 && with_panel != without);
    assert!(keys.iter().all(|&at| with_panel[at] == without[at]));
}

#[test]
fn the_speed_shows() {
    let row = |run: &mut TestRun<Platformer>| {
        pixels(&run.run_frames(2).screenshot(), Rect::new(0.0, 90.0, 200.0, 20.0))
    };
    let mut run = landed(Options::new());
    let normal = row(&mut run);
    assert!(row(run.tap(Key::F7)) != normal);
    assert!(row(run.tap(Key::F8)) == normal);
}

#[test]
fn released_runs_play_the_same() {
    compat::assert_plays_as_released("platformer", app, Platformer::new);
}
