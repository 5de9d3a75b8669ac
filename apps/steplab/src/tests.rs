use evenstep::TestRun;
use evenstep::game_loop::State;

use super::*;

const SECOND: Duration = Duration::from_secs(1);
const BALL: usize = 0;
const BLOCK: usize = 1;

fn start(fps: u32) -> TestRun<Steplab> {
    app().test_with(Options::new().with_fps(fps), Steplab::new).unwrap()
}

/// Each lane's largest recent error: per frame, variable, fixed and interpolated.
fn worst(run: &TestRun<Steplab>, object: usize) -> [f32; 4] {
    let lanes = run.game().lab.lanes.each_ref();
    lanes.map(|lane| lane.errors.iter().map(|errors| errors[object]).fold(0.0, f32::max))
}

#[test]
fn moving_per_frame_is_right_only_at_60_fps() {
    assert!(worst(start(60).run_for(2 * SECOND), BLOCK)[0] < 0.01);
    assert!(worst(start(30).run_for(2 * SECOND), BLOCK)[0] > 200.0);
}

#[test]
fn the_frame_rate_changes_a_variable_arc_but_not_a_fixed_one() {
    let [slow, fast] = [10, 240].map(|fps| {
        let mut run = start(fps);
        run.run_for(SECOND / 2).game().lab.lanes.each_ref().map(|lane| lane.pose[BALL])
    });
    assert!(slow[1].distance(fast[1]) > 5.0);
    assert_eq!(slow[2..], fast[2..]);
}

#[test]
fn the_interpolated_lane_moves_in_every_frame_and_the_fixed_one_in_each_tick() {
    let mut run = start(60);
    let poses = |run: &TestRun<Steplab>| run.game().lab.lanes.each_ref().map(|lane| lane.pose);
    let (mut before, mut moves) = (poses(run.run_for(SECOND)), [0; 4]);
    for _ in 0..60 {
        let after = poses(run.run_frames(1));
        (0..4).for_each(|lane| moves[lane] += u32::from(before[lane] != after[lane]));
        before = after;
    }
    assert_eq!(moves, [60, 60, 10, 60]);
}

#[test]
fn a_hitch_or_jitter_leaves_only_the_per_frame_lane_behind() {
    for key in [Key::KeyH, Key::KeyJ] {
        let mut run = start(60);
        run.tap(Key::Digit4).run_frames(2).tap(key).run_for(SECOND);
        let [per_frame, variable, fixed, interpolated] = worst(&run, BLOCK);
        assert!(per_frame > 50.0 && variable < 0.01, "{key}: {per_frame}, {variable}");
        assert!(fixed < 8.0 && interpolated < 8.0, "{key}: {fixed}, {interpolated}");
    }
}

#[test]
fn the_buttons_walk_the_loop_through_its_states() {
    let mut run = start(60);
    for (key, state, ticks) in [
        (Key::KeyR, "running", 10.0),
        (Key::Space, "paused", 10.0),
        (Key::KeyS, "paused", 10.0),
        (Key::KeyX, "stopped", 10.0),
        (Key::Space, "stopped", 10.0),
        (Key::KeyR, "idle", 0.0),
        (Key::KeyS, "running", 10.0),
    ] {
        let fields = run.tap(key).run_for(SECOND).report().game;
        assert_eq!((fields.text("state"), fields.number("ticks")), (Some(state), Some(ticks)));
    }
    assert_eq!(run.game().lab.time, SECOND);
    assert_eq!(run.screenshot().pixel(242, 2).unwrap().to_rgba(), [0x0a, 0x0a, 0x1a, 0xff]);
}

/// How many pixels in `area` have this colour.
fn count(run: &mut TestRun<Steplab>, area: Rect, is_wanted: impl Fn([u8; 4]) -> bool) -> usize {
    let (picture, min, max) = (run.screenshot(), area.min().as_uvec2(), area.max().as_uvec2());
    let places = (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y)));
    places.filter(|&(x, y)| is_wanted(picture.pixel(x, y).unwrap().to_rgba())).count()
}

#[test]
fn p_and_the_button_are_one_pause() {
    let by_key: fn(&mut TestRun<Steplab>) = |run| _ = run.tap(Key::KeyP);
    let by_button: fn(&mut TestRun<Steplab>) = |run| {
        run.click(run.game().controls.commands[1].rect().center());
    };
    let badge_is_green = |run: &mut TestRun<Steplab>| {
        count(run, Rect::new(256.0, 10.0, 84.0, 24.0), |[red, green, ..]| green / 2 > red) > 100
    };
    for pause in [by_key, by_button] {
        for resume in [by_key, by_button] {
            let mut run = start(60);
            pause(run.run_frames(5));
            let time = run.run_frames(2).game().lab.time;
            assert_eq!(run.run_for(SECOND).game().lab.time, time);
            assert!(!badge_is_green(&mut run));

            resume(&mut run);
            assert!(run.run_for(SECOND).game().lab.time > time + SECOND / 2);
            assert_eq!(run.report().state, State::Running);
            assert!(badge_is_green(&mut run));
        }
    }
}

#[test]
fn a_hitch_is_offered_only_while_running() {
    for keys in [&[Key::KeyP][..], &[Key::Space], &[Key::KeyX], &[Key::KeyX, Key::KeyR]] {
        let mut run = start(60);
        assert!(run.run_frames(2).game().controls.hitch.is_enabled());
        keys.iter().for_each(|&key| _ = run.tap(key).run_frames(2));
        assert!(!run.game().controls.hitch.is_enabled(), "{keys:?}");
    }
}

#[test]
fn a_hitch_is_marked_on_every_plot_until_it_scrolls_away() {
    let marked_plots = |run: &mut TestRun<Steplab>| {
        let tops = (0..4).map(|lane| Rect::new(804.0, 72.0 + 114.0 * lane as f32, 220.0, 3.0));
        tops.filter(|&top| count(run, top, |pixel| pixel == [0xe9, 0x45, 0x60, 0xff]) > 10).count()
    };
    let mut run = start(60);
    assert_eq!(marked_plots(run.run_for(SECOND)), 0);
    assert_eq!(marked_plots(run.tap(Key::KeyH).run_for(SECOND)), 4);
    assert_eq!(marked_plots(run.run_for(4 * SECOND)), 0);
}

#[test]
fn the_lab_follows_single_steps_and_fast_forward() {
    let mut run = app().test_with(Options::new().with_speed(32), Steplab::new).unwrap();
    run.run_frames(59).tap(Key::KeyP).run_frames(2);
    assert_eq!(run.game().lab.game_loop.ticks(), 320);
    run.tap(Key::F6).run_frames(3);
    assert_eq!(run.game().lab.game_loop.ticks(), 321);
}

#[test]
fn released_runs_play_the_same() {
    compat::assert_plays_as_released("steplab", app, Steplab::new);
}
