//! Rust source, as coloured HTML.

use crate::html::escape;

const KEYWORDS: [&str; 24] = [
    "as", "const", "else", "enum", "false", "fn", "for", "if", "impl", "in", "let", "loop",
    "match", "mod", "move", "mut", "pub", "return", "self", "struct", "trait", "true", "use",
    "while",
];

/// The first block of Rust in a Markdown text.
pub(crate) fn first_block(markdown: &str) -> Option<String> {
    let lines = markdown.lines().skip_while(|line| !line.starts_with("```rust")).skip(1);
    let lines: Vec<_> = lines.take_while(|line| !line.starts_with("```")).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// It knows only words, numbers, plain strings and line comments. A wrong guess costs only a colour.
pub(crate) fn highlight(mut source: &str) -> String {
    let mut html = String::new();
    while let Some((class, length)) = next_token(source) {
        let (token, rest) = source.split_at(length);
        html += &match class {
            Some(class) => format!(r#"<span class="{class}">{}</span>"#, escape(token)),
            None => escape(token),
        };
        source = rest;
    }
    html
}

/// The class and the length of what `source` starts with.
fn next_token(source: &str) -> Option<(Option<&'static str>, usize)> {
    let first = source.chars().next()?;
    let until = |ends: fn(char) -> bool| source.find(ends).unwrap_or(source.len());
    let word = &source[..until(|it| !it.is_alphanumeric() && it != '_')];
    Some(match first {
        _ if source.starts_with("//") => (Some("comment"), until(|it| it == '\n')),
        '"' => (Some("literal"), source[1..].find(['"', '\n']).map_or(1, |end| end + 2)),
        '0'..='9' => (Some("literal"), until(|it| !it.is_ascii_alphanumeric() && it != '.')),
        'A'..='Z' => (Some("type"), word.len()),
        _ if KEYWORDS.contains(&word) => (Some("keyword"), word.len()),
        _ => (None, word.len().max(first.len_utf8())),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_block_of_rust_is_found() {
        let markdown = "```sh\nls\n```\n```rust,no_run\na\r\n\nb\n```\n```rust\nc\n```";
        assert_eq!(first_block(markdown).unwrap(), "a\n\nb");
        assert_eq!(first_block("```sh\nls\n```"), None);
    }

    #[test]
    fn source_is_coloured_and_stays_text() {
        let html = highlight("let é2: Vec<_> = 1.5 & \"<b>\"; // </pre>\n→\"");
        assert_eq!(
            html.replace("<span class=\"", "[").replace("\">", " ").replace("</span>", "]"),
            "[keyword let] é2: [type Vec]&lt;_&gt; = [literal 1.5] &amp; \
             [literal &quot;&lt;b&gt;&quot;]; [comment // &lt;/pre&gt;]\n→[literal &quot;]"
        );
    }
}
