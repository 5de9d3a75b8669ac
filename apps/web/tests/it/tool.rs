//! The tool's errors, which need no browser.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::site::TOOL;

fn error_output(tool: &mut Command) -> String {
    let output = tool.arg("--no-serve").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_toolchain_without_the_target_is_told_how_to_get_it() {
    let toolchain = tempfile::tempdir().unwrap();
    let (cargo, rustc) = (toolchain.path().join("cargo"), toolchain.path().join("rustc"));
    std::os::unix::fs::symlink(env!("CARGO"), &cargo).unwrap();
    fs::write(&rustc, "#!/bin/sh\necho \"$0.missing\"").unwrap();
    fs::set_permissions(&rustc, fs::Permissions::from_mode(0o755)).unwrap();
    let error = error_output(Command::new(TOOL).env("EVENSTEP_WEB_CARGO", cargo));
    assert!(error.contains("run `rustup target add wasm32-unknown-unknown`"), "{error}");
}

#[test]
fn a_package_that_is_no_game_is_refused_before_any_build() {
    let error = error_output(Command::new(TOOL).args(["-p", "evenstep"]));
    assert!(error.starts_with("error: no package `evenstep` has a program; these do:"), "{error}");
}
