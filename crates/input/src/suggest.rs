//! Help for a mistyped word.

/// Longer than any word we know, and short enough to compare quickly and to print on one line.
const MAX_WORD_CHARS: usize = 40;

fn truncated(word: &str) -> &str {
    word.char_indices().nth(MAX_WORD_CHARS).map_or(word, |(end, _)| &word[..end])
}

/// The entry whose name is most like `word`; the first, if there is a tie.
pub(crate) fn nearest<'a, T>(
    word: &str,
    known: impl IntoIterator<Item = (&'a str, T)>,
) -> Option<(&'a str, T)> {
    let word = truncated(word).to_lowercase();
    let distance = |name: &str| 1.0 - strsim::jaro_winkler(&word, &name.to_lowercase());
    known.into_iter().min_by(|a, b| distance(a.0).total_cmp(&distance(b.0)))
}

/// `word` for a message: in backticks, cut if long, with invisible characters spelled out.
pub(crate) fn quoted(word: &str) -> String {
    let shown = truncated(word);
    let more = if shown.len() < word.len() { "..." } else { "" };
    format!("`{}{more}`", shown.escape_debug().to_string().replace("\\\"", "\""))
}
