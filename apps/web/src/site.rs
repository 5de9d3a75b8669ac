//! The pages around the games.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::workspace::GameBinary;

const TEMPLATE: &str = include_str!("page/page.html");
const STYLE: &str = include_str!("page/page.css");
const SCRIPT: &str = include_str!("page/page.js");
const UNSAFE_IN_LINKS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

/// Writes a page in each game's folder, and the first game's again as the front page.
pub(crate) fn write(folder: &Path, title: &str, games: &[GameBinary]) -> Result<()> {
    let own = games.iter().map(|game| (folder.join(&game.name), "../", game));
    let front = games.first().map(|game| (folder.to_owned(), "./", game));
    for (folder, root, game) in own.chain(front) {
        let path = folder.join("index.html");
        let written = fs::write(&path, page(title, games, game, root));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// `root` is the relative path from this page to the top of the site, which can be hosted anywhere.
fn page(title: &str, games: &[GameBinary], shown: &GameBinary, root: &str) -> String {
    let address =
        |game: &GameBinary| format!("{root}{}/", utf8_percent_encode(&game.name, UNSAFE_IN_LINKS));
    let link = |game: &GameBinary| {
        let current = if game == shown { r#" aria-current="page""# } else { "" };
        format!(r#"<a href="{}"{current}>{}</a>"#, address(game), escape(&game.name))
    };
    let is_alone = games.len() == 1;
    // Every second piece names a placeholder. One pass, so that no value is mistaken for one.
    let fill = |(index, piece): (usize, &str)| match (index % 2, piece) {
        (0, _) => piece.to_owned(),
        (_, "style") => STYLE.to_owned(),
        (_, "script") => SCRIPT.to_owned(),
        (_, "site") => escape(title),
        (_, "title") if title == shown.name => escape(title),
        (_, "title") => escape(&format!("{} · {title}", shown.name)),
        (_, "description") => escape(&shown.description),
        (_, "folder") => address(shown),
        (_, "links") => games.iter().filter(|_| !is_alone).map(link).collect(),
        _ => unreachable!("the template has an unknown slot, {piece}"),
    };
    TEMPLATE.split("@@").enumerate().map(fill).collect()
}

/// Escapes text for use between tags, or in an attribute's double quotes.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        let odd = r#""><i>&@@style@@"#;
        let game = |name: &str| GameBinary {
            package: String::new(),
            name: name.into(),
            description: odd.into(),
        };
        let games = [game(odd), game("pâté")];
        let html = page(odd, &games, &games[0], "./");
        assert!(!html.contains("<i>"));
        assert!(html.contains("<title>&quot;&gt;&lt;i&gt;&amp;@@style@@</title>"));
        assert!(html.contains(r#"<a href="./p%C3%A2t%C3%A9/">pâté</a>"#));
    }
}
