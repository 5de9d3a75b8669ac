//! A front page that presents the games.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::html::{self, address, escape};
use crate::listing;
use crate::workspace::{GameBinary, Workspace};

const TEMPLATE: &str = include_str!("page/front.html");
const STYLE: &str = include_str!("page/front.css");
/// In a game's folder on the site.
const PICTURE: &str = "picture.png";

pub(crate) struct FrontPage {
    about: String,
    /// A folder with a `NAME.png` for any of the games.
    pictures: Option<PathBuf>,
    /// A program's source.
    example: Option<String>,
}

impl FrontPage {
    /// Reads what the settings name. `None` if they ask for no such page.
    pub(crate) fn read(workspace: &Workspace) -> Result<Option<Self>> {
        let Some(settings) = workspace.settings() else { return Ok(None) };
        let [pictures, example] = [&settings.pictures, &settings.example]
            .map(|path| Some(workspace.root.join(path.as_ref()?)));
        if let Some(folder) = &pictures {
            ensure!(folder.is_dir(), "`pictures` must be a folder: {}", folder.display());
        }
        let is_wanted = settings.about.is_some() || pictures.is_some() || example.is_some();
        let example = example.as_deref().map(read_example).transpose()?;
        let about = settings.about.clone().unwrap_or_default();
        Ok(is_wanted.then_some(Self { about, pictures, example }))
    }

    fn picture(&self, game: &GameBinary) -> Option<PathBuf> {
        Some(self.pictures.as_ref()?.join(format!("{}.png", game.name))).filter(|it| it.is_file())
    }

    pub(crate) fn copy_pictures(&self, site: &Path, games: &[GameBinary]) -> Result<()> {
        for (game, picture) in games.iter().filter_map(|game| Some((game, self.picture(game)?))) {
            let copied = fs::read(&picture)
                .and_then(|bytes| fs::write(site.join(&game.name).join(PICTURE), bytes));
            copied.with_context(|| format!("cannot copy {}", picture.display()))?;
        }
        Ok(())
    }

    pub(crate) fn html(&self, title: &str, first: &GameBinary, others: &[GameBinary]) -> String {
        let cards: String = others.iter().map(|game| self.card(game)).collect();
        let others = (!others.is_empty())
            .then(|| format!(r#"<h2>More to play</h2><div id="games">{cards}</div>"#));
        let example = self.example.as_deref().map(listing::highlight).map(|listing| {
            format!(r#"<h2>A first program</h2><pre tabindex="0"><code>{listing}</code></pre>"#)
        });
        let slots = [
            ("style", STYLE),
            ("site", &escape(title)),
            ("about", &escape(&self.about)),
            ("name", &escape(&first.name)),
            ("folder", &address("./", first)),
            ("first", &self.card(first)),
            ("others", &others.unwrap_or_default()),
            ("example", &example.unwrap_or_default()),
        ];
        html::fill(TEMPLATE, &slots)
    }

    fn card(&self, game: &GameBinary) -> String {
        let folder = address("./", game);
        let picture =
            self.picture(game).map(|_| format!(r#"<img src="{folder}{PICTURE}" alt="">"#));
        let (picture, name) = (picture.unwrap_or_default(), escape(&game.name));
        let text = escape(&game.description);
        format!(r#"<a class="game" href="{folder}">{picture}<h3>{name}</h3><p>{text}</p></a>"#)
    }
}

fn read_example(path: &Path) -> Result<String> {
    let name = path.display();
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read `example`, {name}"))?;
    if path.extension().is_some_and(|extension| extension == "md") {
        listing::first_block(&text).with_context(|| format!("{name} has no block of Rust"))
    } else {
        Ok(text)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn read(root: &Path, settings: Value) -> Result<Option<FrontPage>> {
        let tools = json!({"evenstep-web": settings});
        let metadata = json!({"workspace_root": root, "target_directory": "", "packages": [], "metadata": tools});
        FrontPage::read(&Workspace::parse(metadata.to_string().as_bytes())?)
    }

    #[test]
    fn there_is_one_only_if_the_settings_ask_and_a_wrong_path_is_named() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("notes.md"), "No code.").unwrap();
        assert!(read(root.path(), json!({"title": "Games"})).unwrap().is_none());
        for (settings, expected) in [
            (json!({"pictures": "shots"}), "`pictures` must be a folder"),
            (json!({"example": "main.rs"}), "cannot read `example`"),
            (json!({"example": "notes.md"}), "notes.md has no block of Rust"),
        ] {
            let error = read(root.path(), settings).err().unwrap().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }

    #[test]
    fn text_stays_text_and_a_game_may_lack_a_picture() {
        let (root, odd) = (tempfile::tempdir().unwrap(), r#""><i>&@@style@@"#);
        fs::write(root.path().join("main.rs"), odd).unwrap();
        fs::write(root.path().join("pâté.png"), "").unwrap();
        let settings = json!({"about": odd, "pictures": ".", "example": "main.rs"});
        let game = |name: &str| GameBinary {
            package: String::new(),
            name: name.into(),
            description: odd.into(),
        };
        let front = read(root.path(), settings).unwrap().unwrap();
        let html = front.html(odd, &game(odd), &[game("pâté")]);
        assert!(!html.contains("<i>"));
        assert!(html.contains(r#"<p id="about">&quot;&gt;&lt;i&gt;&amp;@@style@@</p>"#));
        assert!(html.contains(r#"<img src="./p%C3%A2t%C3%A9/picture.png""#));
        assert_eq!(html.matches("<img").count(), 1);
    }
}
