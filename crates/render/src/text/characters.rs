//! Kinds of character.
//!
//! These few ranges stand in for Unicode's tables, which every browser game would otherwise have
//! to download.

/// Control and formatting characters, which have no shape of their own.
pub(super) fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            // The soft hyphen, the grapheme joiner and the byte order mark.
            '\u{ad}' | '\u{34f}' | '\u{feff}'
            // Joiners, separators and direction marks.
            | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            // Variation selectors and tags.
            | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}'
        )
}

/// Characters whose glyph is rightly empty.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || is_invisible(character)
        // The Hangul fillers and the blank Braille pattern.
        || matches!(character, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{2800}')
}

/// White space that a line may end at, which is all but the no-break spaces.
pub(super) fn is_breaking_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}

/// The common combining marks, and the skin tones of emoji.
pub(super) fn is_mark(character: char) -> bool {
    matches!(
        character,
        '\u{300}'..='\u{36f}' | '\u{20d0}'..='\u{20ff}' | '\u{3099}' | '\u{309a}'
        | '\u{1f3fb}'..='\u{1f3ff}'
    )
}

pub(super) fn is_hyphen(character: char) -> bool {
    matches!(character, '-' | '\u{2010}' | '\u{2012}'..='\u{2014}')
}

/// Chinese, Japanese and Korean characters, with their punctuation and full-width forms.
pub(super) fn is_cjk(character: char) -> bool {
    matches!(
        character,
        '\u{2e80}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}' | '\u{f900}'..='\u{faff}'
        | '\u{ff01}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}'
    )
}

/// Closing punctuation, small kana and marks of repetition, by the Japanese rules (kinsoku).
pub(super) fn cannot_start_line(character: char) -> bool {
    is_hyphen(character)
        || is_glue(character)
        || "!%),.:;?]}’”…‥、。々〉》」』】〕〗〜ゝゞ・ーヽヾ！％），．：；？］｝｡｣､ｰﾞﾟ\
            ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ"
            .chars()
            .any(|listed| listed == character)
}

/// Opening punctuation.
pub(super) fn cannot_end_line(character: char) -> bool {
    is_glue(character) || "([{‘“〈《「『【〔〖（［｛｢".chars().any(|listed| listed == character)
}

/// The no-break spaces and the word joiner.
fn is_glue(character: char) -> bool {
    matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}' | '\u{2060}')
}
