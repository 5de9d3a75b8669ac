//! Recordings and their replays.

use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use evenstep::prelude::*;
use evenstep::{ErrorKind, Report};
use tempfile::TempDir;

use crate::probe::*;

const PLAY: &str = "0t down ArrowRight\n20t tap Space\n1s tap P\n1200ms click 5 5\n1300ms tap F6
    1400ms tap F8\n1500ms tap P\n2s hide\n2200ms show\n2500ms down ArrowLeft";

fn record(options: Options) -> (TempDir, PathBuf, Report) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run.rec");
    let report = run(options.with_record(&path));
    (folder, path, report)
}

fn replay_error(path: &Path, change: impl FnOnce(&mut Probe)) -> evenstep::Error {
    let changed = |setup: &Setup| {
        let mut probe = Probe::new(setup);
        change(&mut probe);
        probe
    };
    app().run_with(headless().with_replay(path), changed).unwrap_err()
}

#[test]
fn a_replay_restores_the_seed_and_flags_and_ends_on_the_same_report() {
    let options = scripted(PLAY).with_fps(144).with_seed(9).with_flag(&PACE, 33).with_ticks(200);
    let (_folder, path, recorded) = record(options);
    assert_eq!(recorded.game.number("clicks"), Some(1.0));
    assert_eq!(run(scripted("0t quit").with_seed(1).with_replay(path)), recorded);
}

#[test]
fn a_variable_step_run_with_uneven_frames_replays_to_the_same_picture() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run.rec");
    let options = scripted(PLAY).with_record(&path);
    let mut live = app().with_variable_step().test_with(options, Probe::new).unwrap();
    let mut rng = Rng::new(3);
    for _ in 0..150 {
        live.run_frame_of(Duration::from_nanos(rng.below(40_000_000).into()));
    }
    let (picture, recorded) = (live.screenshot(), live.finish().unwrap());

    let mut replay = app().test_with(headless().with_replay(path), Probe::new).unwrap();
    assert!(replay.press(Key::ArrowRight).tap(Key::KeyP).run_frames(150).is_over());
    assert_eq!(replay.screenshot().to_rgba(), picture.to_rgba());
    let replayed = replay.finish().unwrap();
    assert_eq!((replayed.checksum, replayed.ledger), (recorded.checksum, recorded.ledger));
}

#[test]
fn limits_stop_a_replay_early() {
    let (_folder, path, _) = record(scripted(PLAY).with_fps(15));
    let replayed = run(headless().with_replay(&path).with_ticks(22));
    assert_eq!(
        (replayed.ticks, replayed.checksum),
        (22, run(scripted(PLAY).with_ticks(22)).checksum)
    );
    assert_eq!(run(headless().with_replay(&path).with_frames(7)).frames, 7);
}

#[test]
fn a_divergence_names_its_first_tick() {
    let (_folder, path, _) = record(headless().with_fps(15));
    let error = replay_error(&path, |probe| probe.diverges_at = Some(137));
    assert!(error.to_string().ends_with("the replay diverged at tick 137, in `noise`"), "{error}");
    assert_eq!((error.kind(), error.exit_status()), (ErrorKind::Diverged, 1));
}

#[test]
fn thinned_checksums_name_the_range() {
    let (_folder, path, _) = record(headless().with_checksum_every(100));
    let error = replay_error(&path, |probe| probe.diverges_at = Some(137)).to_string();
    assert!(error.contains("at tick 199") && error.contains("from tick 100 on"), "{error}");

    let (_folder, path, _) = record(headless().with_checksum_every(1000));
    let error = replay_error(&path, |probe| probe.diverges_at = Some(137)).to_string();
    assert!(error.contains("at its end, after 300 ticks"), "{error}");
}

#[test]
fn a_panic_leaves_a_whole_recording_that_holds_the_fatal_tick() {
    let folder = TempDir::new().unwrap();
    let (path, report) = (folder.path().join("run.rec"), folder.path().join("report.json"));
    let doomed = |setup: &Setup| Probe { panics_at: Some(42), ..Probe::new(setup) };
    let crashes = |options| {
        panic::catch_unwind(AssertUnwindSafe(|| app().run_with(options, doomed))).is_err()
    };
    assert!(crashes(headless().with_fps(15).with_record(&path).with_report(&report)));
    assert!(fs::read_to_string(report).unwrap().contains("\"ticks\": 43"));
    assert!(crashes(headless().with_replay(&path)));
    assert_eq!(run(headless().with_replay(&path)).ticks, 43, "the fixed game plays it through");
}

#[test]
fn a_cut_off_recording_plays_what_it_has() {
    let (_folder, path, recorded) = record(headless());
    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..bytes.len() - 1]).unwrap();
    let replayed = run(headless().with_replay(&path));
    assert!((recorded.ticks - 30..recorded.ticks).contains(&replayed.ticks), "{}", replayed.ticks);
}

#[test]
fn files_that_are_not_this_apps_recordings_are_refused() {
    let (_folder, path, _) = record(headless());
    let other = App::new("Other", 8, 8).run_with(headless().with_replay(&path), Probe::new);
    assert!(other.unwrap_err().to_string().ends_with("a recording of \"Probe\", not of \"Other\""));

    let good = fs::read(&path).unwrap();
    let with_byte = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    for (bytes, expected) in [
        (Vec::new(), "not an evenstep recording"),
        (b"0t down Space\n".to_vec(), "not an evenstep recording"),
        (good[..20].to_vec(), "cut off inside its header"),
        (with_byte(8, 3), "format version 3, newer than"),
        (with_byte(8, 1), "its header is of another format version"),
        (with_byte(good.len() / 2, !good[good.len() / 2]), "damaged"),
        ([&good[..], b"x"].concat(), "data after its end"),
    ] {
        fs::write(&path, bytes).unwrap();
        let error = try_run(headless().with_replay(&path)).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
        assert_eq!(error.exit_status(), 2);
    }
}

/// The file is never made anew: it stands for the recordings that users have.
#[test]
fn a_version_1_recording_always_opens() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/probe-v1.rec");
    let report = run(headless().with_replay(path));
    assert_eq!((report.frames, report.ticks, report.seed), (143, 200, 9));
    assert_eq!(report.checksum, Some(0x8bdb_d3e3_439a_97eb));
    assert_eq!((report.ledger.elapsed, report.ledger.paused), (ms(2860), ms(700)));
}

#[test]
fn a_recording_of_other_versions_that_diverges_says_so() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/probe-v1.rec");
    let changed = |setup: &Setup| Probe { diverges_at: Some(5), ..Probe::new(setup) };
    let error = app().with_version("2").run_with(headless().with_replay(path), changed);
    let expected = format!(
        "the replay diverged at tick 5; it was recorded with version \"\" of the game, and this is \
         \"2\"; it was recorded with version \"0.1.0\" of evenstep, and this is {:?}",
        env!("CARGO_PKG_VERSION")
    );
    let error = error.unwrap_err().to_string();
    assert!(error.ends_with(&expected), "{error}");
}
