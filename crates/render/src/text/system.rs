//! The fonts that are installed on this computer.

use fontdb::{Database, FaceInfo, Stretch, Style, Weight};
use skrifa::FontRef;

use super::Font;
use super::font::outlined_glyph;
use crate::TRACING;

/// Nothing is scanned until a character is asked for.
#[derive(Default)]
pub(super) struct SystemFonts {
    database: Option<Database>,
    loaded: Vec<Font>,
}

impl SystemFonts {
    /// The best installed font that has a character, by [`fallback_rank`]. One that is already
    /// loaded comes first, so that all of a script is drawn in one font.
    pub(super) fn font_with(&mut self, character: char) -> Option<&Font> {
        let known = self.loaded.iter().position(|font| font.glyph_for(character).is_some());
        if let Some(index) = known {
            return self.loaded.get(index);
        }
        let _span = tracing::debug_span!(target: TRACING, "font_search", ?character).entered();
        let database = self.database.get_or_insert_with(|| {
            let mut database = Database::new();
            database.load_system_fonts();
            database
        });
        let load = |bytes: &[u8], index: u32| {
            outlined_glyph(&FontRef::from_index(bytes, index).ok()?, character)?;
            Font::from_collection(bytes.to_vec().into(), index).ok()
        };
        let mut faces: Vec<_> = database.faces().collect();
        faces.sort_by_key(|face| (fallback_rank(face), &face.post_script_name));
        let (face, font) = faces
            .into_iter()
            .find_map(|face| Some((face, database.with_face_data(face.id, load)??)))?;
        tracing::debug!(target: TRACING, font = face.post_script_name, "system font loaded");
        self.loaded.push(font);
        self.loaded.last()
    }
}

/// Orders upright, regular, sans-serif faces first.
fn fallback_rank(face: &FaceInfo) -> impl Ord + use<> {
    (
        // macOS has a font of this name with a placeholder for every character.
        face.post_script_name.contains("LastResort"),
        face.style != Style::Normal,
        face.weight.0.abs_diff(Weight::NORMAL.0),
        face.stretch != Stretch::Normal,
        !face.post_script_name.contains("Sans"),
    )
}
