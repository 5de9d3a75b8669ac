//! Building for Windows.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use crate::program::build;

const DEMOS: [&str; 2] = ["balls", "platformer"];

/// `EVENSTEP_WINE_RUST` may name the `bin` folder of another Rust, which has the target.
static BINARIES: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    if let Some(bin) = env::var_os("EVENSTEP_WINE_RUST").map(PathBuf::from) {
        cargo = Command::new(bin.join("cargo"));
        cargo.env("RUSTC", bin.join("rustc"));
    }
    cargo.env("CARGO_BUILD_TARGET", "x86_64-pc-windows-gnu");
    build(cargo, &DEMOS)
});

static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = demo(DEMOS[0]).with_file_name("wine");
    fs::create_dir_all(&folder).unwrap();
    for words in [
        "close_console.c -o close_console.exe",
        "bcryptprimitives.c -shared -o bcryptprimitives.dll",
    ] {
        let (source, flags) = words.split_once(' ').unwrap();
        let mut gcc = Command::new("x86_64-w64-mingw32-gcc");
        gcc.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/wine").join(source));
        assert!(gcc.args(flags.split(' ')).current_dir(&folder).status().unwrap().success());
    }
    folder
});

pub(super) fn demo(name: &str) -> &'static Path {
    &BINARIES[name]
}

/// A folder beside the demos, for the prefix and for what is built from the C files here.
pub(super) fn folder() -> &'static Path {
    &FOLDER
}
