//! Which games a workspace has.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

/// A program that gets a page.
#[derive(Debug, PartialEq)]
pub(crate) struct GameBinary {
    pub(crate) package: String,
    /// The name of its binary.
    pub(crate) name: String,
    pub(crate) description: String,
}

/// What we use of `cargo metadata`.
#[derive(Deserialize)]
pub(crate) struct Workspace {
    #[serde(rename = "workspace_root")]
    pub(crate) root: PathBuf,
    pub(crate) target_directory: PathBuf,
    packages: Vec<Package>,
    metadata: Option<Tools>,
}

#[derive(Deserialize)]
struct Tools {
    #[serde(rename = "evenstep-web")]
    settings: Option<Settings>,
}

/// `[workspace.metadata.evenstep-web]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    title: Option<String>,
    packages: Option<Vec<String>>,
    pub(crate) about: Option<String>,
    pub(crate) pictures: Option<PathBuf>,
    pub(crate) example: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    description: Option<String>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
pub(crate) struct Target {
    pub(crate) name: String,
    kind: Vec<String>,
}

impl Package {
    fn games(&self) -> impl Iterator<Item = GameBinary> {
        self.targets.iter().filter(|target| target.kind == ["bin"]).map(|target| GameBinary {
            package: self.name.clone(),
            name: target.name.clone(),
            description: self.description.clone().unwrap_or_default(),
        })
    }
}

impl Workspace {
    pub(crate) fn parse(metadata: &[u8]) -> Result<Self> {
        serde_json::from_slice(metadata).context("invalid [workspace.metadata.evenstep-web]")
    }

    pub(crate) fn settings(&self) -> Option<&Settings> {
        self.metadata.as_ref()?.settings.as_ref()
    }

    pub(crate) fn title(&self) -> Option<&str> {
        self.settings()?.title.as_deref()
    }

    /// The programs of the `named` packages, or else of those in the settings, or else of all.
    pub(crate) fn games(&self, named: &[String]) -> Result<Vec<GameBinary>> {
        let all = self.packages.iter().filter(|package| package.games().next().is_some());
        let all: Vec<_> = all.map(|package| package.name.clone()).collect();
        ensure!(!all.is_empty(), "no package here has a program: a game needs a `fn main`");
        let listed = self.settings().and_then(|settings| settings.packages.as_ref());
        let wanted = if named.is_empty() { listed.unwrap_or(&all) } else { named };

        let mut games: Vec<GameBinary> = Vec::new();
        for name in wanted {
            let known = || all.join(", ");
            ensure!(all.contains(name), "no package `{name}` has a program; these do: {}", known());
            let package = self.packages.iter().filter(|package| package.name == *name);
            for game in package.flat_map(Package::games) {
                match games.iter().find(|earlier| earlier.name == game.name) {
                    None => games.push(game),
                    Some(same) => ensure!(*same == game, "two programs are named `{}`", game.name),
                }
            }
        }
        ensure!(!games.is_empty(), "`packages` in [workspace.metadata.evenstep-web] is empty");
        Ok(games)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn games(settings: Value, named: &[&str]) -> Result<String> {
        let package =
            |name, kind| json!({"name": name, "targets": [{"name": name, "kind": [kind]}]});
        let packages = [package("a", "bin"), package("b", "bin"), package("shared", "lib")];
        let tools = json!({"evenstep-web": settings});
        let metadata = json!({"workspace_root": "", "target_directory": "", "packages": packages, "metadata": tools});
        let named: Vec<_> = named.iter().map(ToString::to_string).collect();
        let games = Workspace::parse(metadata.to_string().as_bytes())?.games(&named)?;
        Ok(games.into_iter().map(|game| game.name).collect())
    }

    #[test]
    fn flags_choose_the_games_before_settings_do() {
        assert_eq!(games(Value::Null, &[]).unwrap(), "ab");
        assert_eq!(games(json!({"packages": ["b", "a"]}), &[]).unwrap(), "ba");
        assert_eq!(games(json!({"packages": ["b"]}), &["a", "a"]).unwrap(), "a");
    }

    #[test]
    fn a_wrong_name_or_setting_is_named() {
        let error = |settings, named| format!("{:#}", games(settings, named).unwrap_err());
        assert!(
            error(Value::Null, &["shared"]).ends_with("`shared` has a program; these do: a, b")
        );
        assert!(error(json!({"titel": ""}), &[]).contains("unknown field `titel`"));
        assert!(error(json!({"packages": []}), &[]).ends_with("is empty"));
    }
}
