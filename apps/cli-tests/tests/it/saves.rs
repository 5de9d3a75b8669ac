//! Saves, when the process is killed or the disk is full.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use crate::test_dir::TestDir;

const STORING: &str = "FAULT=store@0 --headless --seconds 100000";

/// The byte that fills the save, if there is one yet.
fn whole_save(folder: &Path) -> Option<u8> {
    let bytes = fs::read(folder.join("slot")).ok()?;
    assert!(bytes == vec![bytes[0]; 1 << 20], "{} bytes", bytes.len());
    Some(bytes[0])
}

#[test]
fn after_a_kill_at_any_moment_the_save_is_whole_even_with_two_games_writing() {
    let (dir, saves) = (TestDir::new(), TempDir::new().unwrap());
    for round in 0..12 {
        let before = whole_save(saves.path());
        let start = |_| dir.command(STORING).arg("--save-dir").arg(saves.path()).spawn().unwrap();
        let mut games = [0, 1].map(start);
        while whole_save(saves.path()) == before {
            assert!(games.iter_mut().all(|game| game.try_wait().unwrap().is_none()));
        }
        thread::sleep(Duration::from_millis(round));
        for game in &mut games {
            game.kill().unwrap();
            game.wait().unwrap();
        }
        assert!(whole_save(saves.path()).is_some());
    }
    assert!(fs::read_dir(saves.path()).unwrap().count() <= 3, "unfinished files pile up");
}

#[test]
fn on_a_full_disk_the_old_save_stays_and_the_game_goes_on_and_the_failure_is_reported() {
    let saves = TempDir::new().unwrap();
    fs::write(saves.path().join("slot"), "old").unwrap();
    // A limit on the size of files fails a write half way, as a full disk does.
    let mut limited = Command::new("sh");
    limited.args([
        "-c",
        r#"trap '' XFSZ; ulimit -f 100; exec "$0" "$@""#,
        env!("CARGO_BIN_EXE_faulty"),
    ]);
    limited.env("FAULT", "store@0").args(["--headless", "--ticks=200", "--report=-", "--save-dir"]);
    let output = limited.arg(saves.path()).output().unwrap();

    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.code() == Some(1) && stdout.contains(r#""ticks": 200"#), "{stderr}");
    let counts =
        ["warning: cannot write", "error: cannot write"].map(|it| stderr.matches(it).count());
    assert!(counts == [1, 1] && stderr.contains("slot"), "{stderr}");
    assert_eq!(fs::read(saves.path().join("slot")).unwrap(), b"old");
}
