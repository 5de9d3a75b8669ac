//! After a deliberate change to the rules, the level or the physics, record `play.rec` anew:
//!
//! ```sh
//! cargo run -p shooter -- --headless --seconds 60 --checksum-every 10 \
//!     --input apps/shooter/play.txt --record apps/shooter/play.rec
//! ```

use evenstep::input::{Event, PadButton, PadEvent, Script, Side};
use evenstep::{ErrorKind, TestRun};

use super::*;
use crate::actor::ActorKind;
use crate::flight::{FULL_CHARGE, SHIELDS};
use crate::level::LAP;

const SECOND: Duration = Duration::from_secs(1);

fn replay() -> TestRun<Shooter> {
    let options = Options::new().with_replay(concat!(env!("CARGO_MANIFEST_DIR"), "/play.rec"));
    app().test_with(options, Shooter::new).unwrap()
}

fn flying() -> TestRun<Shooter> {
    let mut run = app().test(Shooter::new).unwrap();
    run.tap(Key::Enter).run_ticks(1);
    run
}

#[test]
fn the_recorded_play_through_scores_dies_and_restarts() {
    let mut run = replay();
    for screen in
        [GameScreen::Title, GameScreen::Playing, GameScreen::GameOver, GameScreen::Playing]
    {
        let came = run.run_until(30 * SECOND, |game| game.screen == screen);
        assert!(came, "no {screen:?}: {:?}", run.finish().err());
    }
    let Shooter { flight, best, flights, .. } = run.game();
    assert_eq!((flight.score, flight.shields, *flights), (0, SHIELDS, 2));
    assert!(*best >= 500, "{best}");
    assert!(run.run_for(30 * SECOND).is_over());
    run.finish().unwrap();
}

#[test]
fn the_recording_notices_a_single_point() {
    let mut run = replay();
    run.run_ticks(100).game_mut().flight.score += 1;
    run.run_ticks(20);
    assert_eq!(run.finish().unwrap_err().kind(), ErrorKind::Diverged);
}

#[test]
fn the_script_ends_as_the_recording_does_at_other_frame_rates() {
    let recorded = replay().run_for(60 * SECOND).report().checksum;
    for fps in [24, 144] {
        let script = Script::parse(include_bytes!("../play.txt")).unwrap();
        let options = Options::new().with_script(script).with_fps(fps);
        let mut run = app().test_with(options, Shooter::new).unwrap();
        assert_eq!(run.run_for(60 * SECOND).report().checksum, recorded, "{fps} FPS");
    }
}

#[test]
fn a_gem_completes_the_charge_and_triples_the_shot() {
    let mut run = flying();
    run.game_mut().flight.charge = FULL_CHARGE - 1;
    run.game_mut().flight.invulnerable_for = f32::MAX;
    assert!(run.run_until(10 * SECOND, |game| game.flight.charge == FULL_CHARGE));
    let actors = &run.tap(Key::Space).run_ticks(1).game().flight.actors;
    assert_eq!(actors.iter().filter(|actor| actor.kind == ActorKind::Bolt).count(), 3);
}

#[test]
fn on_the_third_lap_rock_still_hurts_and_nothing_has_piled_up() {
    let mut run = flying();
    run.game_mut().flight.invulnerable_for = f32::MAX;
    assert!(run.press(Key::Space).run_until(90 * SECOND, |it| it.flight.scroll.get() > 2.0 * LAP));
    let flight = &run.game().flight;
    assert_eq!(flight.world.len(), flight.actors.len() + 3);
    assert!(flight.actors.counts().peak < 64, "{:?}", flight.actors.counts());

    let on_rock = |game: &Shooter| game.flight.body(game.flight.ship).on_wall();
    assert!(run.press(Key::ArrowDown).run_until(2 * SECOND, on_rock));
    run.game_mut().flight.invulnerable_for = 0.0;
    assert_eq!(run.run_ticks(30).game().flight.shields, SHIELDS - 1);
}

#[test]
fn each_screen_is_drawn_with_its_own_words() {
    let mut run = replay();
    let count = |picture: &Image, color: u32, rows: std::ops::Range<u32>| {
        let pixels = rows.flat_map(|y| (360..600).map(move |x| picture.pixel(x, y)));
        pixels.filter(|&pixel| pixel == Some(Color::hex(color))).count()
    };
    // The logo's orange, the score's gold, and the pink of "GAME OVER".
    let text_areas = [(0xff8f3f, 90..150), (0xffe27a, 10..40), (0xff4f8b, 160..210)];
    for (index, screen) in
        [GameScreen::Title, GameScreen::Playing, GameScreen::GameOver].into_iter().enumerate()
    {
        assert!(run.run_until(30 * SECOND, |it| it.screen == screen && it.intro.is_finished()));
        let picture = run.screenshot();
        let shown = text_areas.clone().map(|(color, rows)| count(&picture, color, rows) > 100);
        assert_eq!(shown, [0, 1, 2].map(|other| other == index), "{screen:?}");
    }
}

#[test]
fn a_pad_or_two_fingers_fly_fire_and_pause() {
    let pad = |event| Event::Pad { pad: 2, event };
    let finger = |id, x, y| Event::TouchStart { id, position: vec2(x, y) };
    let by_pad = [
        PadEvent::Down(PadButton::South),
        PadEvent::Stick(Side::Left, -Vec2::Y),
        PadEvent::Down(PadButton::Start),
    ];
    let by_touch = [finger(0, 840.0, 420.0), finger(1, 130.0, 330.0), finger(2, 900.0, 105.0)];
    for [fire, up, pause] in [by_pad.map(pad), by_touch] {
        let mut run = app().test(Shooter::new).unwrap();
        let flight = &run.send(fire).send(up).run_ticks(12).game().flight;
        assert!(flight.body(flight.ship).position().y < 75.0);
        let ticks = run.send(pause).run_frames(10).report().ticks;
        assert_eq!(ticks, 13);
        let names: Vec<_> = run.sounds().iter().map(|it| it.sound.name()).collect();
        assert_eq!(names, ["theme", "shot", "shot", "pause"]);
    }
}

#[test]
fn the_play_through_makes_every_sound_and_a_hit_rumbles() {
    let script = Script::parse(include_bytes!("../play.txt")).unwrap();
    let mut run = app().test_with(Options::new().with_script(script), Shooter::new).unwrap();
    run.pad(0, PadEvent::Connected).run_for(60 * SECOND);
    for name in ["theme", "shot", "enemy shot", "hit", "explosion", "gem", "hurt", "wreck"] {
        assert!(run.sounds().iter().any(|it| it.sound.name() == name), "no {name}");
    }
    assert!(run.rumbles().len() >= SHIELDS as usize);
}

#[test]
fn the_best_score_lasts_and_a_replay_neither_needs_nor_changes_it() {
    let folder = tempfile::TempDir::new().unwrap();
    let (recording, save) = (folder.path().join("run.rec"), folder.path().join(BEST));
    let best = |options: Options| {
        let options = options.with_headless().with_save_dir(folder.path());
        app().run_with(options, Shooter::new).map(|report| report.game.number("best").unwrap())
    };
    let script = Script::parse(include_bytes!("../play.txt")).unwrap();
    let first = best(Options::new().with_script(script).with_seconds(20 * SECOND)).unwrap();
    assert!(first > 0.0);
    assert_eq!(best(Options::new().with_record(&recording)), Ok(first));

    std::fs::write(&save, "oops").unwrap();
    assert_eq!(best(Options::new().with_replay(&recording)), Ok(first));
    assert!(best(Options::new()).unwrap_err().to_string().contains("`best`"));
    assert_eq!(std::fs::read(save).unwrap(), b"oops");
}

#[test]
fn a_rewind_never_lowers_the_stored_best() {
    let mut run = flying();
    let best = run.press(Key::Space).run_for(20 * SECOND).game().best;
    run.seek(5).unwrap();
    assert!(run.run_until(20 * SECOND, |game| game.best > 0) && run.game().best < best);
    assert_eq!(run.stored(BEST), Some(best.to_string().as_bytes()));
}

#[test]
fn released_runs_play_the_same() {
    compat::assert_plays_as_released("shooter", app, Shooter::new);
}
