use evenstep::TestRun;
use evenstep::game_loop::State;

use super::*;

fn start(options: Options) -> TestRun<Balls> {
    app().test_with(options, Balls::new).unwrap()
}

#[test]
fn balls_stay_inside_and_take_the_same_path_at_any_frame_rate() {
    let after_20_s = |fps: u32| {
        let mut run = start(Options::new().with_fps(fps));
        let is_out = |ball: &Ball| !SCENE.inset(ball.radius - 0.01).contains(ball.center(0.0));
        assert!(!run.run_until(Duration::from_secs(20), |game| game.balls.iter().any(is_out)));
        run.game().balls.iter().map(|ball| ball.center(0.0)).collect::<Vec<_>>()
    };
    let (slow, fast) = (after_20_s(15), after_20_s(240));
    assert_eq!(slow.len(), 5);
    assert!(slow.iter().zip(&fast).all(|(a, b)| a.distance(*b) < 0.5), "{slow:?} {fast:?}");
}

#[test]
fn the_trail_lies_where_the_ball_was_even_across_a_bounce() {
    let mut run = start(Options::new());
    for _ in 0..80 {
        let before = run.game().balls[0].center(0.0);
        run.run_frames(15);
        assert!(run.game().balls[0].center(0.25).distance(before) < 0.01);
    }
}

#[test]
fn the_buttons_work_while_paused() {
    let mut run = start(Options::new());
    let [pause, add] = [&run.game().pause, &run.game().add].map(|button| button.rect().center());
    run.click(pause).run_frames(2).click(add).tap(Key::KeyN).run_frames(30);
    assert_eq!((run.report().state, run.report().game.number("balls")), (State::Paused, Some(7.0)));
    assert!(run.game().balls[6].center(0.0).distance(SCENE.center()) < 0.01);

    run.tap(Key::KeyC).run_frames(1);
    assert!(run.game().balls.is_empty());
    assert_eq!(run.tap(Key::KeyP).run_frames(2).report().state, State::Running);
}

#[test]
fn the_count_has_a_limit() {
    let mut run = start(Options::new().with_flag(&COUNT, MAX_BALLS - 1));
    run.tap(Key::KeyN).tap(Key::KeyN).run_frames(1);
    assert_eq!(run.game().balls.len(), MAX_BALLS);
    assert!(app().test_with(Options::new().with_flag(&COUNT, MAX_BALLS + 1), Balls::new).is_err());
}

#[test]
fn a_ball_is_drawn_where_it_is() {
    let mut run = start(Options::new().with_flag(&COUNT, 0));
    let center = run.tap(Key::KeyN).run_frames(30).game().balls[0].center(0.0) + 4.0;
    let pixel = run.screenshot().pixel(center.x as u32, center.y as u32).unwrap();
    assert_eq!(pixel.to_rgba(), [0xe9, 0x45, 0x60, 0xff]);
}

#[test]
fn the_seed_decides_the_checksum() {
    let checksum = |seed| start(Options::new().with_seed(seed)).run_frames(60).report().checksum;
    assert_eq!(checksum(1), checksum(1));
    assert_ne!(checksum(1), checksum(2));
}

#[test]
fn released_runs_play_the_same() {
    compat::assert_plays_as_released("balls", app, Balls::new);
}
