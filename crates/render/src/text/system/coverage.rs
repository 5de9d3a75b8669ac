//! Which characters a face has.

use skrifa::{FontRef, MetadataProvider};

/// The characters in a face's character map, as sorted ranges with both ends included.
#[derive(Default)]
pub(super) struct Coverage(Box<[[u32; 2]]>);

impl Coverage {
    /// It is empty for a face with no outlines.
    pub(super) fn of(font: &FontRef<'_>) -> Self {
        if font.outline_glyphs().format().is_none() {
            return Self::default();
        }
        let charmap = font.charmap();
        // A damaged map may repeat its ranges without end.
        let mappings = charmap.mappings().take(char::MAX as usize);
        let mut codes: Vec<_> = mappings.map(|(code, _)| code).collect();
        if charmap.is_symbol() {
            // A symbol font also answers for these, from its private use area.
            codes.extend((0..=0xff_u32).filter(|&code| charmap.map(code).is_some()));
        }
        codes.sort_unstable();
        let runs = codes.chunk_by(|a, b| b - a <= 1);
        Self(runs.map(|run| [run[0], run[run.len() - 1]]).collect())
    }

    pub(super) fn contains(&self, character: char) -> bool {
        let code = u32::from(character);
        let index = self.0.partition_point(|&[_, last]| last < code);
        self.0.get(index).is_some_and(|&[first, _]| first <= code)
    }
}
