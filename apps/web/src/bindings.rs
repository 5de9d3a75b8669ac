//! From a compiled module to one that a page can load, with its JavaScript.

use std::fs::File;
use std::path::Path;
use std::{panic, thread};

use anyhow::{Context, Error, Result, anyhow};
use wasm_bindgen_cli_support::Bindgen;

use crate::cargo::Built;
use crate::workspace::Game;

/// Writes `game.js` and `game_bg.wasm` in a folder for each game.
pub(crate) fn write(folder: &Path, games: &[Game], built: &Built) -> Result<()> {
    let version = built.bindgen_version.as_deref().context(
        "nothing in this build can reach a browser: a game must depend on evenstep, with its \
         `window` and `cli` features, and call `App::main`",
    )?;
    thread::scope(|scope| {
        let start = |game| {
            let (module, folder) = (built.module(game)?, folder.join(&game.name));
            Some(scope.spawn(move || {
                let bound = bind(module, &folder).map_err(|error| explain(error, version));
                bound.with_context(|| format!("cannot prepare {}", folder.display()))
            }))
        };
        let jobs: Vec<_> = games.iter().filter_map(start).collect();
        jobs.into_iter()
            .try_for_each(|job| job.join().unwrap_or_else(|it| panic::resume_unwind(it)))
    })
}

/// The result takes the module's time of change, so that a game that is as it was is skipped.
fn bind(module: &Path, folder: &Path) -> Result<()> {
    let changed = |path: &Path| path.metadata()?.modified();
    let (built_at, result) = (changed(module)?, folder.join("game_bg.wasm"));
    if changed(&result).is_ok_and(|at| at == built_at) && folder.join("game.js").is_file() {
        return Ok(());
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("game").web(true)?.omit_default_module_path(false);
    // Functions' names add to the download, and a panic names its file and line without them.
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;
    Ok(File::options().write(true).open(result)?.set_modified(built_at)?)
}

/// wasm-bindgen's own advice on a mismatch is about a program that our user does not have.
fn explain(error: Error, theirs: &str) -> Error {
    let version = wasm_bindgen_shared::version();
    let ours = version.split(' ').next().unwrap_or_default();
    if theirs == ours || error.root_cause().is::<std::io::Error>() {
        return error;
    }
    anyhow!(
        "the game uses wasm-bindgen {theirs}, and this evenstep-web was built with {ours}; they must \
         match. Run `cargo update wasm-bindgen js-sys web-sys` in the game's folder, then install \
         evenstep-web again, so that both have the newest"
    )
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    #[test]
    fn only_a_mismatch_of_versions_is_called_one() {
        let text = |error, theirs| explain(error, theirs).to_string();
        assert!(text(anyhow!("schema"), "0.2.1").starts_with("the game uses wasm-bindgen 0.2.1,"));
        assert_eq!(text(io::Error::other("disk full").into(), "0.2.1"), "disk full");
        let ours = wasm_bindgen_shared::version();
        assert_eq!(text(anyhow!("other"), ours.split(' ').next().unwrap()), "other");
    }
}
