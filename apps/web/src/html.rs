//! Templates, and text that is safe to put in them.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::workspace::GameBinary;

const HEAD: &str = include_str!("page/head.html");
const BASE_STYLE: &str = include_str!("page/base.css");
const LOGO: &str =
    r#"<svg viewBox="0 0 3 3" aria-hidden="true"><path d="M0 3V2h1V1h1V0h1v3z"/></svg>"#;
const UNSAFE_IN_LINKS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

/// Puts the HTML of each slot in place of its `@@name@@`. Every page has `head`, `base` and `logo`.
pub(crate) fn fill(template: &str, slots: &[(&str, &str)]) -> String {
    let shared = [("head", HEAD), ("base", BASE_STYLE), ("logo", LOGO)];
    let slot = |name| shared.iter().chain(slots).find(|slot| slot.0 == name).map(|slot| slot.1);
    // Every second piece names a slot. One pass, so that no value is mistaken for one.
    let pieces = template.split("@@").enumerate();
    let fill = |(index, piece)| if index % 2 == 0 { Some(piece) } else { slot(piece) };
    pieces.map(fill).collect::<Option<_>>().expect("the template has an unknown slot")
}

/// Escapes text for use between tags, or in an attribute's double quotes.
pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// `root` is the relative path from a page to the top of the site, which can be hosted anywhere.
pub(crate) fn address(root: &str, game: &GameBinary) -> String {
    format!("{root}{}/", utf8_percent_encode(&game.name, UNSAFE_IN_LINKS))
}
