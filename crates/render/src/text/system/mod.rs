//! The fonts that are installed on this computer. They are scanned once in a process, when the
//! first character is asked for.

mod coverage;
mod rank;

use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use fontdb::{Database, FaceInfo, Source};
use rustc_hash::FxHashMap;
use skrifa::FontRef;

use super::face::Face;
use super::outline_face::{FontFile, OutlineFace, outlined_glyph};
use crate::TRACING;
use coverage::Coverage;
use rank::Preference;

static INSTALLED: LazyLock<Installed> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    tracing::debug!(target: TRACING, faces = database.len(), "system fonts scanned");
    let faces = database.faces().cloned().map(InstalledFace::new).collect();
    Installed { database, faces, files: Mutex::default() }
});

struct Installed {
    database: Database,
    faces: Vec<InstalledFace>,
    /// The files that are loaded. A collection is tens of megabytes, so its faces share one copy.
    files: Mutex<FxHashMap<PathBuf, FontFile>>,
}

struct InstalledFace {
    info: FaceInfo,
    /// Read when a search first reaches this face.
    coverage: OnceLock<Coverage>,
    loaded: OnceLock<Option<Face>>,
}

impl InstalledFace {
    fn new(info: FaceInfo) -> Self {
        Self { info, coverage: OnceLock::new(), loaded: OnceLock::new() }
    }

    /// This face, if it has outlines for all of the characters.
    fn with(&self, characters: &[char]) -> Option<Face> {
        let coverage = self.coverage.get_or_init(|| {
            tracing::trace!(target: TRACING, font = self.info.post_script_name, "system font indexed");
            self.read(|_, font| Some(Coverage::of(font))).unwrap_or_default()
        });
        if !characters.iter().all(|&character| coverage.contains(character)) {
            return None;
        }
        if let Some(loaded) = self.loaded.get() {
            let has_all = |face: &Face| characters.iter().all(|&c| face.glyph_for(c).is_some());
            return loaded.clone().filter(has_all);
        }
        // A colour font maps characters that it has no outlines for, and is large: look first.
        self.read(|bytes, font| {
            characters.iter().try_for_each(|&c| outlined_glyph(font, c).map(drop))?;
            self.loaded.get_or_init(|| self.load(bytes)).clone()
        })
    }

    /// Maps the file into memory for as long as `read` runs.
    fn read<T>(&self, read: impl FnOnce(&[u8], &FontRef<'_>) -> Option<T>) -> Option<T> {
        INSTALLED.database.with_face_data(self.info.id, |bytes, index| {
            read(bytes, &FontRef::from_index(bytes, index).ok()?)
        })?
    }

    fn load(&self, bytes: &[u8]) -> Option<Face> {
        let copy = || Arc::new(bytes.to_vec().into());
        let file = match &self.info.source {
            Source::File(path) => {
                let mut files = INSTALLED.files.lock().unwrap_or_else(PoisonError::into_inner);
                Arc::clone(files.entry(path.clone()).or_insert_with(copy))
            }
            _ => copy(),
        };
        let face = OutlineFace::new(file, self.info.index).ok()?;
        tracing::debug!(target: TRACING, font = self.info.post_script_name, "system font loaded");
        Some(Face::Outline(Arc::new(face)))
    }
}

/// The installed faces, from the best for a language and a weight to the worst.
pub(super) struct SystemFallback {
    /// Indices into [`Installed::faces`].
    order: Vec<usize>,
}

impl SystemFallback {
    pub(super) fn new(language: &str, weight: Option<u16>) -> Self {
        let _span = tracing::debug_span!(target: TRACING, "font_ranking", language).entered();
        let preference = Preference::new(language, weight);
        let mut order: Vec<_> = (0..INSTALLED.faces.len()).collect();
        order.sort_by_cached_key(|&index| preference.rank(&INSTALLED.faces[index].info));
        Self { order }
    }

    /// The best face that has all of these characters. It does not depend on what was asked for
    /// before, so every canvas and thread makes the same choice.
    pub(super) fn face_with(&self, characters: &[char]) -> Option<Face> {
        let character = characters.first()?;
        let _span = tracing::debug_span!(target: TRACING, "font_search", ?character).entered();
        self.order.iter().find_map(|&index| INSTALLED.faces[index].with(characters))
    }
}
