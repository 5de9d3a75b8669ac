//! Running cargo.

use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::workspace::{GameBinary, Target};

/// Names the cargo to build with, where the default toolchain lacks the target.
pub(crate) const CARGO_VARIABLE: &str = "EVENSTEP_WEB_CARGO";
const TARGET: &str = "wasm32-unknown-unknown";
const SIMD: &str = "-Ctarget-feature=+simd128";
/// The engine's crates that loop over no pixels, bodies or samples in a frame. These are optimised
/// for size.
const COLD_CRATES: [&str; 10] = [
    "evenstep",
    "evenstep-input",
    "evenstep-loop",
    "evenstep-time",
    "evenstep-ui",
    "miniz_oxide",
    "png",
    "read-fonts",
    "serde_json",
    "skrifa",
];

pub(crate) struct Cargo {
    program: PathBuf,
    /// The compiler beside a chosen cargo, which would otherwise use the default toolchain's.
    rustc: Option<PathBuf>,
    manifest: Option<PathBuf>,
}

/// What a build made.
#[derive(Default)]
pub(crate) struct BuildOutput {
    modules: HashMap<String, PathBuf>,
    /// The version of wasm-bindgen that the games were linked with, if any.
    pub(crate) bindgen_version: Option<String>,
}

/// The fields that we use of cargo's `compiler-artifact` message.
#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    target: Target,
    executable: Option<PathBuf>,
}

impl BuildOutput {
    /// `None` for a program that needs features that are off.
    pub(crate) fn module(&self, game: &GameBinary) -> Option<&Path> {
        self.modules.get(&game.name).map(PathBuf::as_path)
    }
}

impl Cargo {
    pub(crate) fn new(manifest: Option<PathBuf>) -> Self {
        let chosen = env::var_os(CARGO_VARIABLE).filter(|it| !it.is_empty()).map(PathBuf::from);
        let beside = |cargo: &PathBuf| {
            cargo.with_file_name("rustc").with_extension(env::consts::EXE_EXTENSION)
        };
        let rustc = chosen.as_ref().map(beside).filter(|rustc| rustc.is_file());
        let program = chosen.or(env::var_os("CARGO").map(PathBuf::from)).unwrap_or("cargo".into());
        Self { program, rustc, manifest }
    }

    fn command(&self, subcommand: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.arg(subcommand).envs(self.rustc.iter().map(|rustc| ("RUSTC", rustc)));
        if let Some(manifest) = &self.manifest {
            command.arg("--manifest-path").arg(manifest);
        }
        command
    }

    pub(crate) fn metadata(&self) -> Result<Vec<u8>> {
        output(self.command("metadata").args(["--format-version=1", "--no-deps"]))
    }

    /// Without the target, cargo would fail once for each crate, and at length.
    pub(crate) fn check_target(&self) -> Result<()> {
        let rustc = self.rustc.clone().or(env::var_os("RUSTC").map(PathBuf::from));
        let mut rustc = Command::new(rustc.unwrap_or("rustc".into()));
        let folder = output(rustc.args(["--print=target-libdir", "--target", TARGET]))?;
        ensure!(
            Path::new(String::from_utf8_lossy(&folder).trim()).is_dir(),
            "this Rust toolchain has no {TARGET} target; run `rustup target add {TARGET}`, or set \
             {CARGO_VARIABLE} to the cargo of a toolchain that has it"
        );
        Ok(())
    }

    /// Builds all the games in one call, so that they share the engine.
    pub(crate) fn build(
        &self,
        games: &[GameBinary],
        profile: Option<&str>,
        features: Option<&str>,
    ) -> Result<BuildOutput> {
        let mut command = self.command("build");
        command.args(["--target", TARGET, "--message-format=json-render-diagnostics"]);
        match profile {
            Some(profile) => command.arg(format!("--profile={profile}")),
            None => command.arg("--release").args(small_download()),
        };
        command.args(features.map(|features| format!("--features={features}")));
        command.args(games.iter().map(|game| format!("--package={}", game.package)));
        turn_on_simd(&mut command);

        let mut build_output = BuildOutput::default();
        let messages = output(&mut command)?;
        let lines = messages.split(|&byte| byte == b'\n');
        for artifact in lines.filter_map(|line| serde_json::from_slice::<Artifact>(line).ok()) {
            if let Some(module) = artifact.executable {
                build_output.modules.insert(artifact.target.name, module);
            } else if artifact.target.name == "wasm_bindgen" {
                let version = artifact.package_id.rsplit(['@', '#']).next();
                build_output.bindgen_version = version.map(str::to_owned);
            }
        }
        Ok(build_output)
    }
}

/// Changes to the release profile. One unit leaves fewer copies of generic code.
fn small_download() -> impl Iterator<Item = String> {
    let cold = COLD_CRATES.into_iter().map(|name| format!("package.{name}.opt-level='s'"));
    cold.chain(["codegen-units=1".to_owned()]).map(|it| format!("--config=profile.release.{it}"))
}

/// Adds to the user's own flags. Cargo uses only the first of these three places that is set.
fn turn_on_simd(cargo: &mut Command) {
    for (variable, separator) in [("CARGO_ENCODED_RUSTFLAGS", "\x1f"), ("RUSTFLAGS", " ")] {
        if let Ok(own) = env::var(variable) {
            // The user's flags come last, and so may turn it off again.
            cargo.env(variable, format!("{SIMD}{separator}{own}").trim_end_matches(separator));
        }
    }
    cargo.arg("--config").arg(format!("target.{TARGET}.rustflags=[{SIMD:?}]"));
}

/// Runs a tool, whose own messages go straight to the user.
fn output(command: &mut Command) -> Result<Vec<u8>> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run `{program}`"))?;
    ensure!(output.status.success(), "`{program}` failed ({})", output.status);
    Ok(output.stdout)
}
