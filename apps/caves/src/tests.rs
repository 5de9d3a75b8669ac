//! The game, played by its recording and by each device.

use evenstep::TestRun;
use evenstep::input::{Event, PadButton, PadEvent, Script, Side};

use super::*;

const SECOND: Duration = Duration::from_secs(1);
/// The first room's hill has a sheer side here, above the pit with the first shard.
const CLIFF: f32 = 240.0;

fn start_with(options: Options) -> TestRun<Caves> {
    app().test_with(options, Caves::new).unwrap()
}

fn tap<'a>(run: &'a mut TestRun<Caves>, keys: &[Key]) -> &'a mut TestRun<Caves> {
    keys.iter().fold(run, |run, &key| run.tap(key).run_frames(2))
}

fn page(run: &TestRun<Caves>) -> Option<Page> {
    run.game().pages.last().map(|it| it.0)
}

/// Past the owl, and running right.
fn running() -> TestRun<Caves> {
    let mut run = start_with(Options::new());
    tap(&mut run, &[Key::Enter]).press(Key::ArrowRight);
    assert!(run.run_until(SECOND, |game| !game.cave.dialogue.is_finished()));
    tap(&mut run, &[Key::Space; 6]);
    assert!(run.game().cave.dialogue.is_finished());
    assert!(!run.run_until(SECOND / 4, |game| game.cave.hero.ticks_in_air > 0), "talk is no jump");
    run
}

fn is_rising(game: &Caves) -> bool {
    game.cave.hero.body(&game.cave.world).velocity().y < -200.0
}

#[test]
fn the_recorded_play_through_reaches_the_ending_under_the_self_check() {
    let recording = concat!(env!("CARGO_MANIFEST_DIR"), "/play.rec");
    let options = Options::new().with_headless().with_replay(recording).with_self_check();
    let report = app().run_with(options, Caves::new).unwrap();
    assert_eq!(report.game.text("screen"), Some("Ending"));
    assert!(report.rewound_ticks > 400, "{report:?}");

    let script = Script::parse(include_bytes!("../play.txt")).unwrap();
    let mut run = start_with(Options::new().with_script(script));
    assert_eq!(run.run_frames(report.frames).report().checksum, report.checksum);
    let mut heard: Vec<_> = run.sounds().iter().map(|it| it.sound.name()).collect();
    heard.sort_unstable();
    heard.dedup();
    assert_eq!(heard.len(), Sfx::Choose as usize + 1, "{heard:?}");
}

#[test]
fn a_jump_works_just_after_a_ledge_and_just_before_a_landing() {
    for (late, jumps) in [(5, true), (6, false)] {
        let mut run = running();
        assert!(run.run_until(3 * SECOND, |game| game.cave.hero.ticks_in_air == late));
        assert!(run.game().cave.feet().x > CLIFF);
        assert_eq!(
            is_rising(run.press(Key::Space).run_ticks(1).game()),
            jumps,
            "{late} ticks late"
        );
    }

    let mut run = start_with(Options::new());
    tap(&mut run, &[Key::Enter, Key::KeyW, Key::Space]);
    assert!(run.run_until(SECOND, |game| game.cave.hero.ticks_in_air == 0));
    let landing = run.report().ticks - 1;
    for (early, jumps) in [(6, true), (7, false)] {
        run.seek(landing - early).unwrap().press(Key::Space).run_ticks(early + 1);
        assert_eq!(is_rising(run.game()), jumps, "{early} ticks early");
        run.release(Key::Space).run_ticks(1);
    }
}

#[test]
fn a_rewind_undoes_a_death_and_keeps_the_shard_and_the_options() {
    let mut run = running();
    assert!(run.run_until(3 * SECOND, |game| game.cave.feet().x > CLIFF + 32.0));
    assert!(run.release(Key::ArrowRight).run_until(SECOND, |game| game.cave.died_at.is_some()));
    run.run_for(5 * SECOND);
    tap(
        &mut run,
        &[Key::Escape, Key::ArrowDown, Key::Enter, Key::ArrowLeft, Key::Escape, Key::Escape],
    );
    assert_eq!(run.press(Key::KeyR).run_frames(1).game().cave.died_at, None);

    run.run_for(10 * SECOND).release(Key::KeyR).run_frames(5);
    let kept = Save { shards: 1, music: 7, ..Save::NEW };
    assert_eq!((run.game().save, page(&run)), (kept, None), "it stops short of the title");
    assert_eq!(run.game().cave.feet().x, 56.0);
    assert_eq!(run.stored(Save::NAME), Some(&*postcard::to_allocvec(&kept).unwrap()));
}

#[test]
fn a_blow_stops_the_world_and_shakes_the_camera_and_the_pad() {
    let mut run = running();
    run.pad(0, PadEvent::Connected);
    assert!(run.run_until(3 * SECOND, |game| game.cave.feet().x > CLIFF + 32.0));
    assert!(run.release(Key::ArrowRight).run_until(SECOND, |game| game.save.shards == 1));
    let (feet, view) = (run.game().cave.feet(), run.game().cave.view.get());
    assert_eq!(run.run_ticks(8).game().cave.feet(), feet);
    assert_ne!(run.game().cave.view.get(), view);
    assert!(run.run_ticks(1).game().cave.feet().y > feet.y);
    assert!(!run.rumbles().is_empty());
}

#[test]
fn a_saved_game_goes_on_in_its_room_and_a_bad_save_is_named() {
    let with = |bytes: &[u8]| Options::new().with_save(Save::NAME, bytes);
    let mut run = start_with(with(&[3, 0b111, 8, 8, 3]));
    tap(&mut run, &[Key::Enter]);
    assert_eq!((run.game().save.shards, run.game().cave.feet().x), (0b111, 1032.0));
    tap(&mut run, &[Key::Escape, Key::ArrowUp, Key::Enter, Key::ArrowDown, Key::Enter]);
    assert_eq!(tap(&mut run, &[Key::Enter]).game().save.shards, 0b111, "it asks first");
    tap(&mut run, &[Key::Enter, Key::ArrowDown, Key::Enter]);
    assert_eq!((run.game().save, page(&run)), (Save::NEW, None), "a new game");

    for (bytes, cause) in [
        (&[3][..], "`progress` is damaged"),
        (&[0, 0, 255, 8, 3], "damaged"),
        (&[9, 0, 8, 8, 3], "a room"),
    ] {
        let error = app().test_with(with(bytes), Caves::new).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_gate_is_shut_while_a_shard_is_missing() {
    for (shards, ending) in [(0b1011, None), (0b1111, Some(Page::Ending))] {
        let mut run = start_with(Options::new().with_save(Save::NAME, [4, shards, 8, 8, 3]));
        tap(&mut run, &[Key::Enter]).press(Key::ArrowLeft);
        assert!(run.run_until(3 * SECOND, |game| !game.cave.dialogue.is_finished()));
        tap(&mut run, &[Key::Space; 4]);
        assert_eq!(run.run_until(2 * SECOND, |game| !game.pages.is_empty()), ending.is_some());
        tap(&mut run, &[Key::Space]);
        assert_eq!(page(&run), ending);
    }
}

#[test]
fn the_options_swap_two_keys_and_escape_cancels() {
    let mut run = start_with(Options::new());
    tap(&mut run, &[Key::ArrowDown, Key::Enter, Key::ArrowUp, Key::ArrowUp, Key::Enter]);
    tap(&mut run, &[Key::ArrowDown, Key::ArrowDown, Key::ArrowDown, Key::Enter, Key::Escape]);
    assert_eq!((page(&run), run.stored("bindings")), (Some(Page::Controls), None));
    tap(&mut run, &[Key::Enter, Key::KeyR, Key::Escape, Key::Escape, Key::ArrowUp, Key::Enter]);
    assert!(is_rising(run.run_frames(5).press(Key::KeyR).run_frames(1).game()));
    assert_eq!(run.run_frames(5).press(Key::Space).run_frames(3).report().rewound_ticks, 6);
}

#[test]
fn the_press_that_starts_the_game_is_no_jump_at_any_frame_rate() {
    for (fps, frames) in [24, 60, 144].into_iter().flat_map(|fps| [(fps, 5), (fps, 6), (fps, 7)]) {
        let mut run = start_with(Options::new().with_fps(fps));
        run.run_frames(frames).press(Key::Space);
        assert!(!run.run_until(SECOND / 4, is_rising) && page(&run).is_none(), "{fps} FPS");
    }
}

#[test]
fn a_pad_or_fingers_start_run_jump_rewind_and_pause() {
    let pad = |event| Event::Pad { pad: 0, event };
    let finger = |id, x, y| Event::TouchStart { id, position: vec2(x, y) };
    let tapped = |x, y| vec![finger(0, x, y), Event::TouchEnd { id: 0, position: vec2(x, y) }];
    let by_pad = [
        vec![pad(PadEvent::Down(PadButton::South)), pad(PadEvent::Up(PadButton::South))],
        vec![pad(PadEvent::Stick(Side::Left, Vec2::X)), pad(PadEvent::Down(PadButton::South))],
        vec![pad(PadEvent::Down(PadButton::West))],
        vec![pad(PadEvent::Down(PadButton::Start)), pad(PadEvent::Up(PadButton::Start))],
    ];
    let by_touch = [
        tapped(160.0, 127.0),
        vec![finger(1, 64.0, 144.0), finger(2, 290.0, 152.0)],
        vec![finger(3, 294.0, 104.0)],
        tapped(302.0, 17.0),
    ];
    for [start, leap, rewind, pause] in [by_pad, by_touch] {
        let mut run = start_with(Options::new());
        let mut send = |events: Vec<Event>| {
            events.into_iter().for_each(|event| _ = run.send(event));
            (run.run_frames(12).game().cave.feet().round(), page(&run))
        };
        let (at_rest, playing) = send(start);
        assert_eq!((at_rest, playing), (vec2(56.0, 352.0), None));
        let (in_air, _) = send(leap);
        assert!(in_air.x > 66.0 && in_air.y < 320.0, "{in_air}");
        assert_eq!(send(rewind).0, at_rest);
        assert_eq!([send(pause.clone()).1, send(pause).1], [Some(Page::Paused), None]);
    }
}
