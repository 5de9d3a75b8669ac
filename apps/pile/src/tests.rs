use evenstep::TestRun;

use super::*;

fn start(count: usize, options: Options) -> TestRun<Pile> {
    app().test_with(options.with_flag(&COUNT, count), Pile::new).unwrap()
}

fn settle(run: &mut TestRun<Pile>) {
    let is_asleep = |pile: &Pile| pile.simulation.world.asleep() == pile.count;
    assert!(run.run_until(Duration::from_secs(40), is_asleep));
    assert_eq!(run.report().game.number("escaped"), Some(0.0));
}

#[test]
fn the_pour_comes_to_rest_and_a_click_scatters_it() {
    let mut run = start(1000, Options::new());
    settle(&mut run);
    let lowest =
        |pile: &Pile| pile.simulation.grains().map(|it| it.position()).find(|it| it.y > 480.0);
    let place = lowest(run.game()).unwrap();
    let brightness = |run: &mut TestRun<Pile>| {
        let pixel = run.screenshot().pixel(place.x as u32, place.y as u32).unwrap();
        pixel.to_rgba()[..3].iter().copied().max().unwrap()
    };
    let dim = brightness(&mut run);
    run.game_mut().simulation.world.set_gravity(vec2(0.0, 421.0)).unwrap();
    assert!(brightness(run.run_frames(1)) > dim + 50);

    let near = |pile: &Pile| {
        pile.simulation.grains().filter(|it| it.position().distance(place) < 50.0).count()
    };
    let before = near(run.game());
    assert!(near(run.click(place).run_frames(10).game()) < before / 2);
    settle(&mut run);
}

#[test]
fn the_same_ticks_give_the_same_checksum_at_any_frame_rate() {
    let checksum = |fps: u32, seed| {
        let mut run = start(300, Options::new().with_fps(fps).with_seed(seed));
        run.run_for(Duration::from_secs(3)).report().checksum
    };
    assert_eq!(checksum(15, 1), checksum(144, 1));
    assert_ne!(checksum(15, 1), checksum(15, 2));
}

#[test]
fn every_count_fits_within_the_bounds() {
    for count in [0, 1, 220, 5000, MAX_BODIES] {
        let report = start(count, Options::new()).run_frames(1).report();
        assert_eq!(report.game.number("bodies"), Some(count as f64));
        assert_eq!(report.game.number("escaped"), Some(0.0));
    }
}

/// In version 0.1.0, grains that landed together rebounded, so its checksums do not hold.
#[test]
fn the_released_recording_plays_to_its_end_as_the_script_does() {
    let replay = compat::replay_options("pile").with_no_verify();
    let [script, recording] = [compat::script_options("pile"), replay].map(|options| {
        let report = app().run_with(options, Pile::new).unwrap();
        (report.ticks, report.game.number("escaped"), report.checksum)
    });
    assert_eq!(recording, (469, Some(0.0), script.2));
}
