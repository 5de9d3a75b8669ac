//! When the flight recorder dumps, and what its recordings lead to.

use std::fs;
use std::path::{Path, PathBuf};

use evenstep::prelude::*;
use evenstep::{ErrorKind, Report, StandardKey};
use tempfile::TempDir;

use crate::probe::*;

/// The recordings in the folder, oldest first. Each has its timeline.
fn dumps(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|path| path.extension().unwrap() == "rec").collect();
    paths.sort();
    assert!(paths.iter().all(|path| path.with_extension("json").exists()));
    paths
}

/// What follows the date and the time in each dump's name.
fn reasons(folder: &Path) -> Vec<String> {
    let name = |path: &PathBuf| path.file_stem().unwrap().to_str().unwrap().to_owned();
    dumps(folder).iter().map(|path| name(path).splitn(4, '-').last().unwrap().to_owned()).collect()
}

fn replay(path: &Path) -> Report {
    rewindable().run_with(headless().with_replay(path), Probe::new).unwrap()
}

#[test]
fn a_hitch_late_in_a_run_is_a_recording_that_ends_with_it() {
    let folder = TempDir::new().unwrap();
    let options = scripted("0t down ArrowRight\n9s rewind 100\n20s tap Space").with_seed(3);
    let mut run = rewindable().test_with(options.with_flight(folder.path()), Probe::new).unwrap();
    let late = run.run_for(secs(120)).run_frame_of(ms(90)).report();
    run.run_frames(100);
    run.finish().unwrap();
    assert_eq!(reasons(folder.path()), ["hitch-90"]);
    let again = replay(&dumps(folder.path())[0]);
    assert_eq!((again.frames, again.ledger, again.checksum), (7201, late.ledger, late.checksum));
    assert_eq!(again.frame_times.unwrap().max, ms(90));
}

#[test]
fn hitches_are_rate_limited_but_a_small_one_does_not_hide_a_big_one() {
    let folder = TempDir::new().unwrap();
    let mut run = app().test_with(headless().with_flight(folder.path()), Probe::new).unwrap();
    for (after, length) in [(1, 40), (1, 50), (1, 70), (1, 200), (20, 210), (11, 45)] {
        run.run_for(secs(after)).run_frame_of(ms(length));
    }
    assert_eq!(run.finish().unwrap().hitch_count, 6);
    assert_eq!(reasons(folder.path()), ["hitch-40", "hitch-200", "hitch-45"]);
}

#[test]
fn the_key_dumps_at_most_once_a_second_and_can_be_moved() {
    let requests = |app: App| {
        let folder = TempDir::new().unwrap();
        let script = scripted("1s tap F9\n1.5s tap F9\n2.5s tap F9\n4s tap F10");
        app.run_with(script.with_flight(folder.path()), Probe::new).unwrap();
        assert!(reasons(folder.path()).iter().all(|it| it == "request-urgent"));
        dumps(folder.path()).iter().map(|path| replay(path).frames).collect::<Vec<_>>()
    };
    assert_eq!(requests(App::new("Probe", 128, 16).with_flag(PACE)), [60, 150]);
    assert_eq!(requests(app().with_standard_key(StandardKey::Dump, Key::F10)), [240]);
}

#[test]
fn a_game_can_ask_for_a_dump_but_not_from_a_replay() {
    struct Asker;
    impl Game for Asker {
        fn tick(&mut self, tick: &mut Tick) {
            if tick.number() == 9 {
                tick.control().request_dump();
            }
        }
    }
    let folder = TempDir::new().unwrap();
    let run = |options: Options| app().run_with(options.with_flight(folder.path()), |_| Asker);
    run(headless()).unwrap();
    assert_eq!(run(headless().with_replay(&dumps(folder.path())[0])).unwrap().ticks, 10);
    assert_eq!(reasons(folder.path()), ["request-urgent"]);
}

#[test]
fn old_dumps_make_room_but_not_while_one_of_them_is_replayed() {
    let folder = TempDir::new().unwrap();
    let dump = |options: Options| {
        let mut run = app().test_with(options.with_flight(folder.path()), Probe::new).unwrap();
        run.run_frames(1).run_frame_of(ms(90)).run_frames(1);
        run.finish().unwrap();
        dumps(folder.path())
    };
    let first = dump(headless()).remove(0);
    let kept = (0..20).fold(Vec::new(), |_, _| dump(headless()));
    assert!(kept.len() == 20 && !first.exists() && !first.with_extension("json").exists());
    assert_eq!(dump(headless().with_replay(&kept[0]).with_speed(0.1)).len(), 21);
}

#[test]
fn it_changes_neither_the_run_nor_its_recording() {
    let folder = TempDir::new().unwrap();
    let [plain, flown] = [None, Some(folder.path().join("dumps"))].map(|flight| {
        let path = folder.path().join("run.rec");
        let options = scripted("0t down ArrowRight\n2s tap F9").with_record(&path);
        (run(flight.into_iter().fold(options, Options::with_flight)), fs::read(path).unwrap())
    });
    assert!(plain == flown && dumps(&folder.path().join("dumps")).len() == 1);
}

#[test]
fn a_folder_that_cannot_be_made_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for folder in [file.path(), Path::new(""), Path::new("-")] {
        let error = try_run(headless().with_flight(folder)).unwrap_err();
        assert!(error.kind() == ErrorKind::Setting && error.to_string().starts_with("--flight"));
    }
}
