use evenstep::TestRun;

use super::*;

const SECOND: Duration = Duration::from_secs(1);

fn start(options: Options) -> TestRun<Fountain> {
    app().test_with(options, Fountain::new).unwrap()
}

#[test]
fn dead_particles_are_recycled_and_the_count_holds() {
    let mut run = start(Options::new());
    let first = run.game().particles.handle_at(0).unwrap();
    assert!(!run.run_until(10 * SECOND, |game| game.particles.len() != 200));
    let particles = &run.game().particles;
    assert!(!particles.contains(first));
    assert_eq!((particles.counts().peak, particles.counts().misses), (200, 200));
}

#[test]
fn motion_has_the_same_speed_at_any_frame_rate() {
    // No particle dies within its first second.
    let [slow, fast] = [15, 240].map(|fps| start(Options::new().with_fps(fps))).map(|mut run| {
        let particles = run.run_for(SECOND).game().particles.iter();
        particles.map(|particle| particle.position).collect::<Vec<_>>()
    });
    assert!(slow.iter().any(|position| position.distance(SCENE.center()) > 150.0));
    assert!(slow.iter().zip(&fast).all(|(a, b)| a.distance(*b) < 0.02));
}

#[test]
fn the_keys_and_buttons_cap_the_frame_rate() {
    let mut run = start(Options::new());
    for (key, fps) in [(Key::Digit1, 15), (Key::Digit2, 30), (Key::Digit3, 60)] {
        let before = run.tap(key).run_frames(1).report().frames;
        assert_eq!(run.run_for(SECOND).report().frames - before, fps);
        assert_eq!(run.game().cap.value(), Some(&Rate::new(fps, 1).ok()));
    }
    let last_option = run.game().cap.rect().max() - 10.0;
    assert_eq!(run.click(last_option).run_frames(3).game().cap.value(), Some(&None));
}

#[test]
fn the_slider_goes_from_50_through_1000_to_200_000_even_while_paused() {
    let mut run = start(Options::new());
    let slider = run.tap(Key::KeyP).run_frames(2).game().count.rect();
    let mut count_at =
        |x| run.click(vec2(x, slider.center().y)).run_frames(1).report().game.number("particles");
    let counts = [slider.right() - 1.0, slider.center().x, slider.left()].map(&mut count_at);
    assert_eq!(counts, [200_000.0, 1000.0, 50.0].map(Some));
    assert_eq!(run.tap(Key::ArrowRight).run_frames(1).game().particles.len(), 100);
}

#[test]
fn a_click_on_an_arrow_does_what_its_key_does() {
    for (x, key, count) in [(752.0, Key::ArrowLeft, 150), (772.0, Key::ArrowRight, 250)] {
        let (mut clicked, mut tapped) = (start(Options::new()), start(Options::new()));
        assert_eq!(clicked.click(vec2(x, 511.0)).run_frames(1).game().particles.len(), count);
        assert_eq!(tapped.tap(key).run_frames(1).game().particles.len(), count);
    }
}

#[test]
fn the_count_flag_is_exact_and_has_a_limit() {
    for count in [0, 7, 1234] {
        let mut run = start(Options::new().with_flag(&COUNT, count));
        assert_eq!(run.run_frames(5).game().particles.len(), count);
    }
    let too_many = Options::new().with_flag(&COUNT, MAX_PARTICLES + 1);
    assert!(app().test_with(too_many, Fountain::new).is_err());
}

#[test]
fn released_runs_play_the_same() {
    compat::assert_plays_as_released("particles", app, Fountain::new);
}
