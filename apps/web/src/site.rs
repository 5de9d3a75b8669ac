//! The pages around the games.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::bindings::MODULE;
use crate::front::FrontPage;
use crate::html::{self, address, escape};
use crate::workspace::GameBinary;

const TEMPLATE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
/// One module, in which each part uses those before it.
const SCRIPT: &str = concat!(
    include_str!("page/notice.js"),
    include_str!("page/focus.js"),
    include_str!("page/download.js"),
    include_str!("page/recordings.js"),
    include_str!("page/page.js"),
);

/// Writes a page in each game's folder, and the front page, which by default is the first game's.
pub(crate) fn write(
    folder: &Path,
    title: &str,
    games: &[GameBinary],
    front: Option<&FrontPage>,
) -> Result<()> {
    let write_index = |folder: &Path, html: String| {
        let path = folder.join("index.html");
        fs::write(&path, html).with_context(|| format!("cannot write {}", path.display()))
    };
    let game_page = |game: &GameBinary, root| -> Result<String> {
        let module = folder.join(&game.name).join(MODULE);
        let file =
            module.metadata().with_context(|| format!("cannot read {}", module.display()))?;
        Ok(page(title, games, game, file.len(), root))
    };
    for game in games {
        write_index(&folder.join(&game.name), game_page(game, "../")?)?;
    }
    let Some(front) = front else { return write_index(folder, game_page(&games[0], "./")?) };
    front.copy_pictures(folder, games)?;
    write_index(folder, front.html(title, &games[0], &games[1..]))
}

/// `bytes` is the size of the game's module, and `root` the path to the top of the site.
fn page(site: &str, games: &[GameBinary], shown: &GameBinary, bytes: u64, root: &str) -> String {
    let link = |game: &GameBinary| {
        let current = if game == shown { r#" aria-current="page""# } else { "" };
        format!(r#"<a href="{}"{current}>{}</a>"#, address(root, game), escape(&game.name))
    };
    let links: String = games.iter().filter(|_| games.len() > 1).map(link).collect();
    let title = if site == shown.name { site.into() } else { format!("{} · {site}", shown.name) };
    let slots = [
        ("style", STYLE),
        ("script", SCRIPT),
        ("root", root),
        ("site", &escape(site)),
        ("title", &escape(&title)),
        ("description", &escape(&shown.description)),
        ("folder", &address(root, shown)),
        ("bytes", &bytes.to_string()),
        ("links", &links),
    ];
    html::fill(TEMPLATE, &slots)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn by_default_the_front_page_is_the_first_games() {
        let site = tempfile::tempdir().unwrap();
        let game = GameBinary { package: "a".into(), name: "a".into(), description: "".into() };
        fs::create_dir(site.path().join("a")).unwrap();
        fs::write(site.path().join("a").join(MODULE), "wasm").unwrap();
        write(site.path(), "a", &[game], None).unwrap();
        let html = fs::read_to_string(site.path().join("index.html")).unwrap();
        assert!(html.contains(r#"<canvas id="evenstep" data-folder="./a/" data-bytes="4""#));
    }

    #[test]
    fn names_stay_text() {
        let odd = r#""><i>&@@style@@"#;
        let game = |name: &str| GameBinary {
            package: String::new(),
            name: name.into(),
            description: odd.into(),
        };
        let games = [game(odd), game("pâté")];
        let html = page(odd, &games, &games[0], 0, "./");
        assert!(!html.contains("<i>"));
        assert!(html.contains("<title>&quot;&gt;&lt;i&gt;&amp;@@style@@</title>"));
        assert!(html.contains(r#"<a href="./p%C3%A2t%C3%A9/">pâté</a>"#));
    }
}
