//! `--from`, `--paused`, `--no-verify`, `--speed`, `--scale`, `--take-over` and `--to-script`, in a game
//! that has not opted in to anything.

use std::cell::RefCell;
use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::rc::Rc;

use evenstep::game_loop::State;
use evenstep::prelude::*;
use evenstep::{ErrorKind, Report};
use tempfile::TempDir;

use crate::probe::*;

const PLAY: &str = "0t down ArrowRight\n20t tap Space\n70t click 5 5\n90t up ArrowRight
    100t down ArrowLeft\n150t tap Space";
const VERSION_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/probe-v1.rec");

struct Recorded {
    folder: TempDir,
    report: Report,
}

impl Recorded {
    fn new(options: Options) -> Self {
        let folder = TempDir::new().unwrap();
        let options = options.with_record(folder.path().join("run.rec"));
        Self { report: rewindable().run_with(options, Probe::new).unwrap(), folder }
    }

    fn play() -> Self {
        Self::new(scripted(PLAY).with_seed(5).with_ticks(200))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn replay(&self) -> Options {
        headless().with_replay(self.path("run.rec"))
    }
}

fn exported(options: Options) -> Vec<Vec<u8>> {
    let folder = TempDir::new().unwrap();
    run(options.with_export(folder.path()));
    let frame = |index| fs::read(folder.path().join(format!("{index:06}.png"))).ok();
    (0..).map_while(frame).collect()
}

fn faster(setup: &Setup) -> Probe {
    Probe { pace: 61.0, ..Probe::new(setup) }
}

#[test]
fn from_changes_nothing_but_where_the_run_is_first_seen() {
    let recorded = Recorded::play();
    assert_eq!(run(recorded.replay().with_from(150)), recorded.report);
    let live = scripted(PLAY).with_seed(5).with_ticks(200);
    assert_eq!(run(live.with_from(150)), recorded.report);
    let timed =
        || scripted("1s down ArrowRight\n2500ms up ArrowRight").with_fps(20).with_ticks(240);
    for from in 99..103 {
        assert_eq!(run(timed().with_from(from)).checksum, run(timed()).checksum);
    }
    for options in [recorded.replay(), timed()] {
        assert_eq!(run(options.with_from(99).with_frames(0)).ticks, 99);
    }
    for from in [0, 1, 77, 200] {
        let whole = run(headless().with_replay(VERSION_1));
        assert_eq!(run(headless().with_replay(VERSION_1).with_from(from)), whole);
    }
}

#[test]
fn paused_after_from_is_at_exactly_that_tick_even_in_the_middle_of_a_frame() {
    let slow = || scripted(PLAY).with_fps(7);
    let recorded = Recorded::new(slow());
    for options in [recorded.replay(), slow()] {
        for from in [0, 30, 31] {
            let report = run(options.clone().with_from(from).with_paused());
            assert_eq!((report.ticks, report.state), (from, State::Paused));
            assert_eq!(report.checksum, run(slow().with_ticks(from)).checksum);
        }
    }
}

#[test]
fn an_export_starts_and_ends_at_any_tick() {
    let recorded = Recorded::play();
    for options in [recorded.replay(), scripted(PLAY)] {
        let whole = exported(options.clone().with_ticks(80));
        assert!(exported(options.clone().with_from(65).with_ticks(80)) == whole[65..]);
        assert!(exported(options.clone().with_from(9).with_frames(3)) == whole[9..12]);
        assert!(exported(options.with_from(9).with_seconds(ms(100))) == whole[9..15]);
    }
    let slow = || scripted(PLAY).with_fps(20).with_ticks(60);
    assert!(exported(slow().with_from(31)) == exported(slow())[10..]);
    assert_eq!(exported(recorded.replay().with_speed(4).with_seconds(ms(500))).len(), 30);
}

#[test]
fn wherever_an_export_starts_each_of_its_frames_has_one_new_tick() {
    struct Counter(Rc<RefCell<Vec<u64>>>);
    impl Game for Counter {
        fn tick(&mut self, _: &mut Tick) {}

        fn draw(&self, _: &mut Canvas, frame: &Frame) {
            self.0.borrow_mut().push(frame.ticks());
        }
    }
    let (at_60, at_20) = (Recorded::play(), Recorded::new(headless().with_fps(20)));
    let replay = |recorded: &Recorded| recorded.replay().with_no_verify();
    for options in [replay(&at_60), replay(&at_20), scripted(PLAY)] {
        for from in 10..16 {
            let drawn = Rc::default();
            let export = options.clone().with_from(from).with_export(at_60.path("clip.y4m"));
            app().run_with(export.with_ticks(30), |_| Counter(Rc::clone(&drawn))).unwrap();
            assert_eq!(RefCell::take(&drawn), Vec::from_iter(from + 1..=30), "{options:?}");
        }
    }
}

#[test]
fn speed_and_scale_shape_an_export() {
    let recorded = Recorded::play();
    let clip = || recorded.replay().with_from(20).with_ticks(40);
    assert_eq!([0.25, 2.0].map(|speed| exported(clip().with_speed(speed)).len()), [80, 10]);

    let frame = exported(clip().with_scale(3).with_screenshot(recorded.path("last.png"))).pop();
    assert_eq!(frame, fs::read(recorded.path("last.png")).ok());
    let mut test = app().test_with(clip(), Probe::new).unwrap();
    let window = test.run_ticks(20).screenshot_at(384, 48).unwrap();
    assert!(Image::decode_png(&frame.unwrap()).unwrap().to_rgba() == window.to_rgba());
}

#[test]
fn no_verify_plays_a_changed_game_to_the_end_and_can_record_it_anew() {
    let recorded = Recorded::play();
    let error = app().run_with(recorded.replay(), faster).unwrap_err();
    assert!(error.to_string().ends_with("diverged at tick 0, in `x`"), "{error}");
    let options = recorded.replay().with_no_verify().with_record(recorded.path("new.rec"));
    let changed = app().run_with(options, faster).unwrap();
    assert_eq!(changed.ticks, 200);
    let again = app().run_with(headless().with_replay(recorded.path("new.rec")), faster);
    assert_eq!(again.unwrap(), changed);
}

#[test]
fn taking_over_with_the_same_script_comes_to_the_same_end() {
    let script = format!("{PLAY}\n2s down Space\n3s up ArrowLeft\n1s tap F8");
    let options = || scripted(&script).with_seconds(secs(4));
    let recorded = Recorded::new(options().with_seed(5));
    for tick in [0, 22, 96, 130, 200, 420] {
        let report = run(options().with_replay(recorded.path("run.rec")).with_take_over(tick));
        assert_eq!((report.checksum, report.seed), (recorded.report.checksum, 5), "{tick}");
        assert!(report.ledger.elapsed.abs_diff(recorded.report.ledger.elapsed) < ms(1));
    }
}

#[test]
fn a_changed_game_is_taken_over_with_its_keys_released_and_recorded_whole() {
    let recorded = Recorded::new(scripted(PLAY).with_fps(25).with_tick_rate(50));
    let new = recorded.path("new.rec");
    for from in [None, Some(10), Some(61)] {
        let mut options = recorded.replay().with_take_over(51).with_ticks(120).with_record(&new);
        options = from.into_iter().fold(options, Options::with_from);
        let report = app().run_with(options, faster).unwrap();
        assert!((report.game.number("x").unwrap() - 51.0 * 61.0 / 50.0).abs() < 0.001);
        assert_eq!((report.ticks, report.ledger.simulated), (120, ms(2400)));
        assert!(report.ledger.is_balanced());
        assert_eq!(app().run_with(headless().with_replay(&new), faster).unwrap(), report);
    }
}

#[test]
fn after_a_take_over_a_headless_run_has_its_default_length_and_an_export_has_no_seam() {
    let recorded = Recorded::play();
    assert_eq!(run(recorded.replay().with_take_over(150)).ticks, 450);
    assert_eq!(
        run(headless().with_replay(VERSION_1).with_take_over(99).with_ticks(500)).ticks,
        500
    );
    let script = scripted(PLAY).with_replay(recorded.path("run.rec"));
    let whole = exported(recorded.replay().with_ticks(60));
    assert!(exported(script.with_take_over(30).with_ticks(60)) == whole);
}

#[test]
fn a_take_over_goes_on_from_the_attempt_that_was_kept() {
    let script = "30t down ArrowRight\n3s rewind 150\n3s up ArrowRight";
    let recorded = Recorded::new(scripted(script).with_seconds(secs(4)));
    let take_over = |tick| {
        let options = recorded.replay().with_take_over(tick).with_ticks(tick + 5);
        rewindable().run_with(options, Probe::new).unwrap().game.number("x").unwrap().round()
    };
    // Only the attempt that was undone reaches the last of these.
    assert_eq!([20, 60, 90, 100].map(take_over), [0.0, 0.0, 0.0, 70.0]);

    let mut run = rewindable().test_with(recorded.replay(), Probe::new).unwrap();
    let error = run.run_frames(200).seek(100).unwrap_err().to_string();
    assert!(error.contains("a rewind undid it"), "{error}");
}

#[test]
fn a_take_over_in_a_pause_stays_paused() {
    let recorded = Recorded::new(scripted("1s tap P\n2s tap P\n3s tap P").with_seconds(secs(4)));
    let state = |tick| run(recorded.replay().with_take_over(tick)).state;
    assert_eq!([60, recorded.report.ticks].map(state), [State::Running, State::Paused]);
}

#[test]
fn a_script_made_from_a_crash_holds_the_fatal_input() {
    let folder = TempDir::new().unwrap();
    let (recording, script) = (folder.path().join("run.rec"), folder.path().join("play.txt"));
    let doomed = |setup: &Setup| Probe { panics_at: Some(40), ..Probe::new(setup) };
    let convert = headless().with_replay(&recording).with_to_script(&script);
    for options in [scripted("40t down X").with_record(&recording), convert] {
        assert!(panic::catch_unwind(AssertUnwindSafe(|| app().run_with(options, doomed))).is_err());
    }
    let text = fs::read_to_string(script).unwrap();
    assert!(text.contains("--ticks 41") && text.ends_with("40t down KeyX\n"), "{text}");
}

#[test]
fn a_test_takes_over_wherever_it_is() {
    let recorded = Recorded::play();
    let mut run = rewindable().test_with(recorded.replay(), Probe::new).unwrap();
    run.seek(200).unwrap().seek(30).unwrap().game_mut().clicks = 9;
    run.take_over().tap(Key::Space).run_ticks(300);
    assert_eq!((run.report().ticks, run.game().jumps, run.game().x.get().round()), (330, 2, 30.0));
    assert_eq!(run.seek(31).unwrap().game().clicks, 9);
}

#[test]
fn a_script_made_from_a_recording_plays_the_same_ticks() {
    // Keys change during the pause, and the rewind undoes a jump.
    let play = format!("{PLAY}\n1s tap P\n1100ms down ArrowLeft\n1200ms tap P\n3s rewind 40");
    let recorded = Recorded::new(scripted(&play).with_seed(5).with_ticks(250));
    let script = recorded.path("play.txt");
    let options = Options::new().with_replay(recorded.path("run.rec")).with_to_script(&script);
    rewindable().run_with(options, faster).unwrap();
    let text = fs::read_to_string(&script).unwrap();
    assert!(text.contains("--seed 5 --ticks 250 --tick-rate 60\n# --pace 60\n"), "{text}");
    for fps in [24, 144] {
        let report = run(headless().with_input(&script).with_seed(5).with_fps(fps).with_ticks(250));
        assert_eq!(report.checksum, recorded.report.checksum, "{text}");
    }

    run(Options::new().with_replay(VERSION_1).with_to_script(&script));
    let options = headless().with_input(&script).with_seed(9).with_flag(&PACE, 33).with_ticks(200);
    let (scripted, replayed) = (run(options), run(headless().with_replay(VERSION_1)));
    for field in ["x", "jumps"] {
        assert_eq!(scripted.game.number(field), replayed.game.number(field));
    }
}

#[test]
fn a_tick_past_the_end_and_a_flag_with_nothing_to_act_on_are_refused() {
    let recorded = Recorded::play();
    let (report, replay) = (recorded.path("report.json"), || recorded.replay());
    for (options, expected) in [
        (replay().with_from(201), "run.rec, which has 200 ticks"),
        (replay().with_take_over(999), "tick 999 is past the end of"),
        (replay().with_from(50).with_ticks(49), "--from 50 is past --ticks 49"),
        (replay().with_to_script(recorded.path("run.rec")), "--to-script would overwrite"),
        (replay().with_record(recorded.path("copy.rec")), "would only copy the file"),
        (replay().with_scale(0), "invalid --scale `0`: it must be from 1 to 64"),
        (headless().with_from(5), "--from needs --replay or --input"),
        (headless().with_take_over(5), "--take-over needs --replay"),
        (headless().with_no_verify(), "--no-verify needs --replay"),
        (headless().with_to_script("play.txt"), "--to-script needs --replay"),
    ] {
        let error = try_run(options.with_report(&report)).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
        assert_eq!((error.exit_status(), report.exists()), (2, false));
    }
    let error = App::new("Wide", 9000, 9).run_with(headless().with_scale(2), Probe::new);
    assert!(error.unwrap_err().to_string().contains("it makes 18000x18"));

    let mut run = app().test_with(replay(), Probe::new).unwrap();
    assert_eq!(run.seek(201).unwrap_err().kind(), ErrorKind::Setting);
    assert_eq!(run.seek(200).unwrap().report().checksum, recorded.report.checksum);
}

#[test]
fn a_script_that_never_reaches_from_is_an_error() {
    for (script, cause) in [("9t quit", "it ends after 10"), ("9t tap P", "it is paused")] {
        let error = try_run(scripted(script).with_from(50)).unwrap_err().to_string();
        assert!(error.starts_with("the run does not reach tick 50") && error.contains(cause));
    }
}

#[test]
fn a_replay_starts_at_a_frame_even_in_a_pause_or_after_a_rewind() {
    let script = "0t down ArrowRight\n1s rewind 40\n1.5s tap KeyP\n1.8s click 5 5\n2s tap KeyP";
    let recorded = Recorded::new(scripted(script).with_fps(144).with_seconds(secs(3)));
    let replay = |options| rewindable().test_with(options, Probe::new);
    for frame in [0, 1, 100, 144, 145, 200, 250, 270, 431, 432] {
        let there = replay(recorded.replay()).unwrap().run_frames(frame).report();
        let mut run = replay(recorded.replay().with_from_frame(frame)).unwrap();
        let start = run.report();
        assert_eq!(
            (start.frames, start.ticks, start.checksum),
            (frame, there.ticks, there.checksum)
        );
        let end = run.run_frames(1000).report();
        assert_eq!((end.frames, end.checksum), (432, recorded.report.checksum), "{frame}");
    }
    let error = |options| rewindable().run_with(options, Probe::new).unwrap_err().to_string();
    assert!(error(recorded.replay().with_from_frame(433)).ends_with("run.rec, which has 432"));
    assert_eq!(error(headless().with_from_frame(1)), "--from-frame needs --replay");
    assert!(error(recorded.replay().with_from_frame(1).with_from(1)).contains("cannot go with"));
}
