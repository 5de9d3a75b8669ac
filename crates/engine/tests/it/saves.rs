//! Saves, and which kinds of run write them.

use std::cell::{Cell, RefCell};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use evenstep::prelude::*;
use evenstep::{Error, ErrorKind, RunKind};
use tempfile::TempDir;

use crate::probe::{headless, scripted};

/// Space finds a gem, and Delete removes the save.
#[derive(Clone)]
struct Gems {
    gems: u8,
    kinds: Rc<RefCell<Vec<RunKind>>>,
}

impl Gems {
    fn new(setup: &Setup) -> Self {
        let kinds = Rc::new(RefCell::new(vec![setup.run_kind()]));
        Self { gems: setup.load("gems").map_or(0, |bytes| bytes[0]), kinds }
    }
}

impl Game for Gems {
    fn tick(&mut self, tick: &mut Tick) {
        self.kinds.borrow_mut().push(tick.run_kind());
        if tick.input().pressed(Key::Space) {
            self.gems += 1;
            tick.control().store("gems", [self.gems]).unwrap();
        } else if tick.input().pressed(Key::Delete) {
            tick.control().remove_save("gems").unwrap();
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.gems);
    }

    fn report(&self, fields: &mut Fields) {
        fields.set("gems", self.gems);
    }
}

fn app() -> App {
    App::new("Gems", 8, 8).with_rewind::<Gems>()
}

fn gems_after(options: Options) -> Result<f64, Error> {
    Ok(app().run_with(options, Gems::new)?.game.number("gems").unwrap())
}

fn on_disk(folder: &Path) -> Option<Vec<u8>> {
    fs::read(folder.join("gems")).ok()
}

#[test]
fn a_save_lasts_from_run_to_run_until_it_is_removed() {
    let folder = TempDir::new().unwrap();
    let saves = folder.path().join("not/yet/there");
    let play = |script| gems_after(scripted(script).with_save_dir(&saves)).unwrap();
    assert!(play("") == 0.0 && !saves.exists());
    assert_eq!([play("1t tap Space\n2t tap Space"), play("1t tap Space")], [2.0, 3.0]);
    assert_eq!([play("1t tap Delete"), play("1t tap Delete")], [3.0, 0.0]);
    assert_eq!(
        gems_after(scripted("1t tap Space")).unwrap(),
        gems_after(scripted("1t tap Space")).unwrap()
    );
}

#[test]
fn a_recording_holds_what_was_loaded_and_its_replay_never_writes() {
    let [player, developer] = [(); 2].map(|()| TempDir::new().unwrap());
    let recording = player.path().join("run.rec");
    fs::write(player.path().join("gems"), [5]).unwrap();
    fs::write(player.path().join("diary"), "private").unwrap();
    fs::write(developer.path().join("gems"), [99]).unwrap();
    gems_after(scripted("9t tap Space").with_save_dir(player.path()).with_record(&recording))
        .unwrap();

    let replay =
        || scripted("20t tap Space").with_replay(&recording).with_save_dir(developer.path());
    assert_eq!(gems_after(replay()), Ok(6.0));
    assert_eq!(gems_after(replay().with_take_over(15)), Ok(7.0));
    assert_eq!(on_disk(developer.path()), Some(vec![99]));
    let build = |setup: &Setup| {
        assert_eq!(setup.load("diary"), None);
        Gems::new(setup)
    };
    app().run_with(replay(), build).unwrap();
}

#[test]
fn a_test_loads_and_stores_and_writes_nothing() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("gems"), [5]).unwrap();
    for (options, gems) in
        [(headless().with_save_dir(folder.path()), 6), (headless().with_save("gems", [8]), 9)]
    {
        let mut run = app().test_with(options, Gems::new).unwrap();
        assert_eq!(run.stored("gems"), None);
        assert_eq!(run.tap(Key::Space).run_ticks(1).stored("gems"), Some(&[gems][..]));
        run.finish().unwrap();
    }
    assert_eq!(on_disk(folder.path()), Some(vec![5]));
}

#[test]
fn ticks_that_are_skipped_or_run_again_store_nothing_and_know_it() {
    let folder = TempDir::new().unwrap();
    let options = scripted("9t tap Space").with_fps(7).with_save_dir(folder.path());
    assert_eq!(
        (gems_after(options.clone().with_from(10)), on_disk(folder.path())),
        (Ok(1.0), None)
    );
    assert_eq!(
        (gems_after(options.with_from(9)), on_disk(folder.path())),
        (Ok(1.0), Some(vec![1]))
    );

    let mut run = app().test_with(headless().with_self_check(), Gems::new).unwrap();
    run.tap(Key::Space).run_ticks(1).tap(Key::Delete).run_ticks(1).seek(1).unwrap();
    assert_eq!(run.run_ticks(1).stored("gems"), None);
    let (test, rerun) = (RunKind::Test, RunKind::Rerun);
    assert_eq!(*run.game().kinds.borrow(), [test, test, rerun, test, rerun, rerun, test, rerun]);
}

#[test]
fn a_game_is_told_its_kind_of_run() {
    let folder = TempDir::new().unwrap();
    let recording = folder.path().join("run.rec");
    for (options, expected) in [
        (headless().with_record(&recording), RunKind::Simulated),
        (headless().with_replay(&recording), RunKind::Replay),
        (headless().with_realtime().with_save_dir(folder.path()), RunKind::Live),
    ] {
        let mut kinds = Rc::default();
        let build =
            |setup: &Setup| Some(Gems::new(setup)).inspect(|it| kinds = it.kinds.clone()).unwrap();
        app().run_with(options.with_ticks(1), build).unwrap();
        assert_eq!(*kinds.borrow(), [expected; 2]);
    }
}

#[test]
fn a_name_cannot_leave_the_folder() {
    struct Storer(&'static str, usize, Option<Error>);
    impl Game for Storer {
        fn tick(&mut self, tick: &mut Tick) {
            self.2 = tick.control().store(self.0, vec![0; self.1]).err();
        }
    }
    let app = || App::new("Storer", 8, 8);
    let refusal = |name, size| {
        app().test(|_| Storer(name, size, None)).unwrap().run_ticks(1).game().2.clone()
    };
    for name in [
        "", "..", "../up", "/etc/x", "a/b", "a\\b", "c:x", ".lock", "a.", "Slot", "nul",
        "com1.sav", "a\0",
    ] {
        assert!(refusal(name, 1).unwrap().to_string().starts_with("invalid save `"), "{name}");
        let loading =
            app().test(|setup| Storer(name, setup.load(name).map_or(0, |it| it.len()), None));
        assert_eq!(loading.unwrap_err().kind(), ErrorKind::Setting, "{name}");
    }
    assert_eq!(refusal("slot-1_b.json", 4 << 20), None);
    assert!(refusal("slot", (4 << 20) + 1).unwrap().to_string().contains("over 4 MiB"));
}

#[test]
fn a_save_that_cannot_be_read_stops_the_start_and_one_that_cannot_be_written_is_reported() {
    let folder = TempDir::new().unwrap();
    let options = || scripted("1t tap Space").with_save_dir(folder.path());
    fs::create_dir(folder.path().join("gems")).unwrap();
    let error = gems_after(options()).unwrap_err();
    assert!(error.kind() == ErrorKind::File && error.to_string().contains("gems"), "{error}");

    fs::remove_dir(folder.path().join("gems")).unwrap();
    fs::write(folder.path().join("gems"), [5]).unwrap();
    fs::create_dir(folder.path().join(".new")).unwrap();
    let error = gems_after(options()).unwrap_err();
    assert!(error.kind() == ErrorKind::Output && error.to_string().contains("gems"), "{error}");
    assert_eq!(on_disk(folder.path()), Some(vec![5]));
}

#[test]
fn drawing_sees_a_failed_store_until_a_later_one_succeeds() {
    /// Stores in every tick. Once it is shown the failure it removes the cause, and once that shows, it stops.
    struct Patient {
        obstacle: PathBuf,
        is_done: Cell<bool>,
    }
    impl Game for Patient {
        fn tick(&mut self, tick: &mut Tick) {
            tick.control().store("slot", "bytes").unwrap();
            if self.is_done.get() {
                tick.control().stop();
            }
        }

        fn draw(&self, _: &mut Canvas, frame: &Frame) {
            match frame.save_error() {
                Some(_) => _ = fs::remove_dir(&self.obstacle),
                None => self.is_done.set(!self.obstacle.exists()),
            }
        }
    }
    let folder = TempDir::new().unwrap();
    let obstacle = folder.path().join(".new");
    fs::create_dir(&obstacle).unwrap();
    let options =
        headless().with_save_dir(folder.path()).with_export(folder.path().join("run.y4m"));
    let game = Patient { obstacle, is_done: Cell::new(false) };
    let report =
        App::new("Patient", 1, 1).run_with(options.with_ticks(5_000_000), |_| game).unwrap();
    assert!(report.ticks < 5_000_000 && folder.path().join("slot").exists());
}
