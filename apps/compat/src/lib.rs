//! Files that a release wrote, and the check that a game still plays them the same.
//!
//! The files in `data` stand for those that users have, so they are never made again. For each game,
//! version 0.1.0 played `NAME.txt` and wrote the other two:
//!
//! ```sh
//! NAME --headless --fps 50 --seed 7 --seconds 60 \
//!     --input NAME.txt --record NAME.rec --report NAME.json
//! ```

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use evenstep::{App, IntoGame, Options, Report, Setup};
use serde_json::Value;

/// The path of a file that version 0.1.0 wrote.
pub fn released_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("data/0.1.0").join(name)
}

/// The options with which version 0.1.0 played the game's script.
pub fn script_options(name: &str) -> Options {
    let options = Options::new().with_headless().with_fps(50).with_seed(7);
    options.with_seconds(Duration::from_secs(60)).with_input(released_file(&format!("{name}.txt")))
}

/// The options that play the game's released recording.
pub fn replay_options(name: &str) -> Options {
    Options::new().with_headless().with_replay(released_file(&format!("{name}.rec")))
}

/// Plays the game's released script and its released recording, the latter also under the self-check
/// and out of order.
///
/// # Panics
/// If a checksum in the recording differs, or a field of a report is not as released.
pub fn assert_plays_as_released<G: IntoGame>(
    name: &str,
    app: impl Fn() -> App,
    build: impl Fn(&Setup) -> G,
) {
    for (what, options) in [("script", script_options(name)), ("recording", replay_options(name))] {
        let report = app().run_with(options, &build).unwrap();
        assert_reports_as_released(name, what, &report);
    }
    let mut run = app().test_with(replay_options(name).with_self_check(), &build).unwrap();
    let middle = run.run_frames(100).report().ticks / 2;
    run.seek(middle).unwrap().rewind(7).unwrap().seek(0).unwrap().seek(middle).unwrap();
    assert!(run.run_for(Duration::from_secs(120)).is_over());
    let report = run.finish().unwrap();
    assert_reports_as_released(name, "recording, after seeks", &report);
}

/// Compares the report of a run of `what` with the game's released one.
///
/// # Panics
/// If a field differs.
pub fn assert_reports_as_released(name: &str, what: &str, report: &Report) {
    let released = fs::read(released_file(&format!("{name}.json"))).unwrap();
    let released: Value = serde_json::from_slice(&released).unwrap();
    let report = serde_json::from_str(&report.to_json()).unwrap();
    assert_has_fields(&report, &released, &format!("the report of {name}'s {what}"));
}

/// Later releases may add fields, so only the released ones are compared.
fn assert_has_fields(actual: &Value, released: &Value, place: &str) {
    match released {
        Value::Object(fields) => {
            for (name, value) in fields {
                assert_has_fields(&actual[name], value, &format!("{place}.{name}"));
            }
        }
        _ => assert_eq!(actual, released, "{place}"),
    }
}
