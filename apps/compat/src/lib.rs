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

use evenstep::{App, IntoGame, Options, Setup};
use serde_json::Value;

/// The path of a file that version 0.1.0 wrote.
pub fn released_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("data/0.1.0").join(name)
}

/// Plays the game's released script and its released recording.
///
/// # Panics
/// If a checksum in the recording differs, or a field of either report is not as released.
pub fn assert_plays_as_released<G: IntoGame>(
    name: &str,
    app: impl Fn() -> App,
    build: impl Fn(&Setup) -> G,
) {
    let file = |extension| released_file(&format!("{name}.{extension}"));
    let released: Value = serde_json::from_slice(&fs::read(file("json")).unwrap()).unwrap();
    let script = Options::new().with_fps(50).with_seed(7).with_seconds(Duration::from_secs(60));
    let script = script.with_input(file("txt"));
    let replay = Options::new().with_replay(file("rec"));
    for (what, options) in [("script", script), ("recording", replay)] {
        let report = app().run_with(options.with_headless(), &build).unwrap();
        let report = serde_json::from_str(&report.to_json()).unwrap();
        assert_has_fields(&report, &released, &format!("the report of {name}'s {what}"));
    }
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
