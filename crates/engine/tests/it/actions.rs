//! Pads and actions: what ticks see of them, live and replayed.

use evenstep::input::{Action, Binding, Bindings, Event, PadButton, PadEvent, Side, TouchArea};
use evenstep::prelude::*;
use evenstep::{ErrorKind, TestRun};
use tempfile::{NamedTempFile, TempDir};

use crate::probe::{headless, ms, scripted};

const MOVE: [&str; 4] = ["left", "right", "up", "down"];
const BUTTON: TouchArea = TouchArea::new(vec2(80.0, 80.0), 16.0);

/// R rebinds the jump to J, and N has it back.
#[derive(Clone, Default)]
struct Runner {
    position: Vec2,
    jumps: Vec<u64>,
    buffered: Vec<u64>,
    second_pad: f32,
}

impl Game for Runner {
    fn tick(&mut self, tick: &mut Tick) {
        let input = tick.input();
        self.position += input.action_vector(MOVE);
        self.second_pad += input.pad(1).trigger(Side::Right);
        self.buffered.extend(input.action("jump").pressed_within(3).then_some(tick.number()));
        if input.action("jump").pressed() {
            self.jumps.push(tick.number());
            tick.control().rumble(0, 2.0, f32::NAN, ms(80));
        }
    }

    fn update(&mut self, update: &mut Update) {
        if update.input().pressed(Key::KeyR) {
            update.control().rebind("jump", Key::KeyJ);
        } else if update.input().pressed(Key::KeyN) {
            update.control().reset_bindings();
        } else if update.input().pressed(Key::KeyX) {
            update.control().rebind("jmup", Key::KeyJ);
        }
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        if frame.bindings().of("jump").any(|binding| binding == Key::KeyJ.into()) {
            canvas.clear(Color::WHITE);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add((
            self.position,
            self.second_pad,
            self.jumps.len() as u64,
            self.buffered.len() as u64,
        ));
    }
}

fn bare() -> App {
    App::new("Runner", 100, 100).with_standard_keys().with_rewind::<Runner>()
}

fn app_with(jump: Key) -> App {
    let bindings = Bindings::new().with("jump", jump).with("jump", PadButton::South);
    bare().with_bindings(
        bindings.with("jump", Binding::TouchButton(BUTTON)).with_stick(MOVE, Side::Left),
    )
}

fn start(options: Options) -> TestRun<Runner> {
    app_with(Key::Space).test_with(options, |_| Runner::default()).unwrap()
}

const PADS: &str = "0t pad 0 connect\n10t pad 0 tap South\n20t pad 0 stick left 1 0\n22t pad 1 trigger right 0.5
    30t pad 0 stick left 0.1 0.1\n32t pad 1 disconnect\n35t pad 0 stick left 0 0.2\n36t pad 0 disconnect";

#[test]
fn pads_give_the_same_ticks_at_any_frame_rate_and_in_a_replay_and_its_script() {
    let (file, script) = (NamedTempFile::new().unwrap(), NamedTempFile::new().unwrap());
    let mut checksums = Vec::new();
    for fps in [13, 60, 144] {
        let options = scripted(PADS).with_fps(fps).with_self_check().with_record(file.path());
        let mut run = start(options.with_ticks(60));
        let game = run.run_ticks(60).game();
        // The dead zone swallows the second tilt, and halves the third.
        assert_eq!((game.position, game.second_pad), (vec2(10.0, 26.0 / 256.0), 5.0));
        assert_eq!((&game.jumps[..], &game.buffered[..]), (&[10][..], &[10, 11, 12][..]));
        checksums.push(run.finish().unwrap().checksum);
    }
    let replayed = headless().with_replay(file.path()).with_to_script(script.path());
    for options in [replayed, headless().with_input(script.path()).with_ticks(60)] {
        checksums
            .push(app_with(Key::Space).run_with(options, |_| Runner::default()).unwrap().checksum);
    }
    checksums.dedup();
    assert_eq!(checksums.len(), 1);
}

#[test]
fn a_rebinding_is_saved_and_outlasts_a_rewind() {
    let mut run = start(headless());
    run.run_ticks(10).tap(Key::KeyR).run_ticks(10).rewind(15).unwrap();
    run.tap(Key::Space).run_ticks(1).tap(Key::KeyJ).run_ticks(1);
    assert_eq!(run.game().jumps, [6]);
    assert_eq!(run.screenshot().pixel(1, 1), Some(Color::WHITE));

    let mut next = start(headless().with_save("bindings", run.stored("bindings").unwrap()));
    assert_eq!(next.tap(Key::KeyJ).run_ticks(1).game().jumps, [0]);
    assert_eq!(next.tap(Key::KeyN).run_ticks(1).tap(Key::Space).run_ticks(1).game().jumps, [0, 2]);
    assert_eq!(run.tap(Key::KeyN).run_ticks(1).stored("bindings"), None);

    run.tap(Key::KeyX).run_ticks(1);
    let error = run.finish().unwrap_err();
    assert!(error.kind() == ErrorKind::Game && error.to_string().contains("`jump`"), "{error}");
}

#[test]
fn damaged_bindings_leave_the_defaults_and_bad_settings_are_refused() {
    let mut run = start(headless().with_save("bindings", "jump key Spcae"));
    assert_eq!(run.tap(Key::Space).run_ticks(1).game().jumps, [0]);
    for app in
        [bare().with_dead_zone(0.9), bare().with_bindings(Bindings::new().with("", Key::Space))]
    {
        assert_eq!(app.test(|_| Runner::default()).unwrap_err().kind(), ErrorKind::Setting);
    }
}

#[test]
fn no_rebinding_breaks_an_older_recording() {
    let (file, saves) = (NamedTempFile::new().unwrap(), TempDir::new().unwrap());
    let play =
        scripted("5t tap Space\n10t tap R\n15t tap Space\n20t tap J").with_save_dir(saves.path());
    app_with(Key::Space).run_with(play.with_record(file.path()), |_| Runner::default()).unwrap();

    let options = headless().with_replay(file.path()).with_save_dir(saves.path());
    let mut run = app_with(Key::Enter).test_with(options, |_| Runner::default()).unwrap();
    assert_eq!(run.run_ticks(999).game().jumps, [5, 20]);
    assert!(run.rumbles().is_empty());
    run.finish().unwrap();
}

#[test]
fn a_recording_from_before_the_game_had_actions_gets_them_from_the_default_keys() {
    let file = NamedTempFile::new().unwrap();
    let play = scripted("5t down Space\n9t up Space\n20t tap Space\n30t pad 0 tap South");
    bare().run_with(play.with_record(file.path()), |_| Runner::default()).unwrap();
    let mut run = start(headless().with_replay(file.path()).with_no_verify());
    assert_eq!(run.run_ticks(60).game().buffered, [5, 6, 7, 20, 21, 22]);
    assert_eq!(run.seek(7).unwrap().run_ticks(53).game().jumps, [5, 20]);
}

#[test]
fn a_pause_neither_buffers_a_press_nor_loses_a_tilt_and_a_rewind_empties_the_buffer() {
    let mut run = start(headless());
    run.tap(Key::KeyP).run_frames(2).pad(0, PadEvent::Down(PadButton::South));
    run.pad(0, PadEvent::Stick(Side::Left, Vec2::X)).run_frames(2).tap(Key::KeyP).run_ticks(4);
    assert_eq!((run.game().jumps.len(), run.game().position.x), (0, 4.0));
    assert_eq!(run.act(Action::Blur).run_ticks(4).game().position.x, 4.0);

    run.tap(Key::Space).run_ticks(1).rewind(4).unwrap().run_ticks(4);
    assert!(run.game().buffered.is_empty());
    let [rumble] = run.rumbles() else { panic!("{:?}", run.rumbles()) };
    assert_eq!((rumble.pad, rumble.strong, rumble.weak, rumble.duration), (0, 1.0, 0.0, ms(80)));
}

#[test]
fn touch_controls_work_and_show_from_the_first_touch_until_a_key() {
    let mut run = start(headless());
    let shows = |run: &mut TestRun<Runner>| run.screenshot().pixel(80, 69) != Some(Color::BLACK);
    assert!(!shows(run.run_ticks(1)));
    let position = BUTTON.center();
    run.send(Event::TouchStart { id: 1, position }).send(Event::TouchEnd { id: 1, position });
    assert!(shows(run.run_ticks(5)));
    assert_eq!(run.game().jumps, [1]);
    assert!(!shows(run.tap(Key::KeyA).run_ticks(1)));
}

#[test]
fn a_jump_buffer_is_as_it_was_after_a_rewind_and_a_take_over() {
    let file = NamedTempFile::new().unwrap();
    let mut run = start(scripted("10t tap Space\n30t rewind 20").with_record(file.path()));
    assert_eq!(run.run_ticks(60).game().buffered, [10, 11, 12]);
    run.finish().unwrap();
    let mut run = start(headless().with_replay(file.path()).with_take_over(11));
    assert_eq!(run.run_ticks(10).game().buffered, [10, 11, 12]);
}

#[test]
fn a_take_over_releases_the_recordings_pad() {
    struct Releases(u32);
    impl Game for Releases {
        fn tick(&mut self, tick: &mut Tick) {
            self.0 += u32::from(tick.input().action("jump").released());
            self.0 += 10 * u32::from(tick.input().pad(0).released(PadButton::South));
            self.0 += 100 * tick.input().pads().count() as u32;
        }
    }
    let app =
        || App::new("Releases", 8, 8).with_bindings(Bindings::new().with("jump", PadButton::South));
    let file = NamedTempFile::new().unwrap();
    app()
        .run_with(scripted("1t pad 0 down South").with_record(file.path()), |_| Releases(0))
        .unwrap();
    let mut run = app()
        .test_with(headless().with_replay(file.path()).with_take_over(3), |_| Releases(0))
        .unwrap();
    assert_eq!(run.run_ticks(5).game().0, 211);
}

#[test]
fn a_flick_between_two_ticks_is_a_press_and_the_key_that_rebinds_is_not() {
    let mut run = start(headless().with_fps(240).with_save("bindings", "jump stick left up"));
    run.pad(0, PadEvent::Stick(Side::Left, -Vec2::Y)).run_frames(1);
    assert_eq!(run.pad(0, PadEvent::Stick(Side::Left, Vec2::ZERO)).run_ticks(1).game().jumps, [0]);
    assert_eq!(run.press(Key::KeyJ).tap(Key::KeyR).run_ticks(3).game().jumps, [0]);
    assert_eq!(run.release(Key::KeyJ).press(Key::KeyJ).run_ticks(1).game().jumps, [0, 4]);
}
