//! From a compiled module to one that a page can load, with its JavaScript.

use std::fs::File;
use std::path::Path;
use std::{panic, thread};

use anyhow::{Context, Error, Result, anyhow};
use wasm_bindgen_cli_support::Bindgen;

use crate::cargo::BuildOutput;
use crate::workspace::GameBinary;

pub(crate) const MODULE: &str = "game_bg.wasm";

/// Writes `game.js` and `game_bg.wasm` in a folder for each game.
pub(crate) fn write(folder: &Path, games: &[GameBinary], build_output: &BuildOutput) -> Result<()> {
    let version = build_output.bindgen_version.as_deref().context(
        "nothing in this build can reach a browser: a game must depend on evenstep, with its \
         `window` and `cli` features, and call `App::main`",
    )?;
    thread::scope(|scope| {
        let start = |game| {
            let (module, folder) = (build_output.module(game)?, folder.join(&game.name));
            Some(scope.spawn(move || {
                let bound = bind(module, &folder).map_err(|error| explain_mismatch(error, version));
                bound.with_context(|| format!("cannot prepare {}", folder.display()))
            }))
        };
        let jobs: Vec<_> = games.iter().filter_map(start).collect();
        jobs.into_iter()
            .try_for_each(|job| job.join().unwrap_or_else(|it| panic::resume_unwind(it)))
    })
}

/// The output gets the module's modification time, so that an unchanged game can be skipped.
fn bind(module: &Path, folder: &Path) -> Result<()> {
    let modified = |path: &Path| path.metadata()?.modified();
    let (built_at, result) = (modified(module)?, folder.join(MODULE));
    if modified(&result).is_ok_and(|at| at == built_at) && folder.join("game.js").is_file() {
        return Ok(());
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("game").web(true)?.omit_default_module_path(false);
    // Functions' names add to the download, and a panic names its file and line without them.
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?;
    Ok(File::options().write(true).open(result)?.set_modified(built_at)?)
}

/// wasm-bindgen's own advice on a mismatch is about a program that our user does not have.
fn explain_mismatch(error: Error, game_version: &str) -> Error {
    let version = wasm_bindgen_shared::version();
    let tool_version = version.split(' ').next().unwrap_or_default();
    if game_version == tool_version || error.root_cause().is::<std::io::Error>() {
        return error;
    }
    anyhow!(
        "the game uses wasm-bindgen {game_version}, and this evenstep-web was built with \
         {tool_version}; they must match. Run `cargo update wasm-bindgen js-sys web-sys` in the \
         game's folder, then install evenstep-web again, so that both have the newest"
    )
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    #[test]
    fn only_a_mismatch_of_versions_is_called_one() {
        let text = |error, game_version| explain_mismatch(error, game_version).to_string();
        assert!(text(anyhow!("schema"), "0.2.1").starts_with("the game uses wasm-bindgen 0.2.1,"));
        assert_eq!(text(io::Error::other("disk full").into(), "0.2.1"), "disk full");
        let tool_version = wasm_bindgen_shared::version();
        assert_eq!(text(anyhow!("other"), tool_version.split(' ').next().unwrap()), "other");
    }
}
