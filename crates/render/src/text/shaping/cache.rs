//! The cache of shaped paragraphs.

use std::hash::BuildHasher;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::ShapedLine;
use super::paragraph::shape_paragraph;
use super::shaper::Shaper;
use crate::TRACING;
use crate::text::StackId;
use crate::text::glyphs::GlyphLookup;

/// The size of a generation: about 100,000 glyphs, or more than ten screens full of small text.
const MAX_GENERATION_BYTES: usize = 4 << 20;

type Lines = Arc<[Arc<ShapedLine>]>;

struct Entry {
    stack: StackId,
    limit: f32,
    paragraph: Box<str>,
    lines: Lines,
}

impl Entry {
    fn bytes(&self) -> usize {
        let line_bytes = |line: &Arc<ShapedLine>| {
            // The pointer to it, and its two reference counts.
            3 * size_of::<usize>() + size_of::<ShapedLine>() + size_of_val(&*line.glyphs)
        };
        size_of::<Self>() + self.paragraph.len() + self.lines.iter().map(line_bytes).sum::<usize>()
    }
}

/// Two generations of paragraphs. When the young one is full the old one is dropped, so text that
/// is still drawn stays, however much other text passes through.
#[derive(Default)]
pub(in crate::text) struct ShapeCache {
    /// harfrust's trait objects would otherwise take the unwind safety from a canvas. They only
    /// hold a font's bytes and tables read from them.
    shaper: AssertUnwindSafe<Shaper>,
    /// Keyed by a hash, so that a look-up need not own its text.
    young: FxHashMap<u64, Entry>,
    old: FxHashMap<u64, Entry>,
    young_bytes: usize,
}

impl ShapeCache {
    pub(in crate::text) fn clear(&mut self) {
        *self = Self::default();
    }

    /// The lines of a paragraph that is wrapped to `limit` ems.
    pub(in crate::text) fn lines(
        &mut self,
        glyphs: &mut GlyphLookup,
        stack: StackId,
        paragraph: &str,
        limit: f32,
    ) -> Lines {
        let key = FxBuildHasher.hash_one((stack, limit.to_bits(), paragraph));
        let matches = |entry: &Entry| {
            entry.stack == stack && entry.limit == limit && *entry.paragraph == *paragraph
        };
        if let Some(entry) = self.young.get(&key).filter(|entry| matches(entry)) {
            return Arc::clone(&entry.lines);
        }
        let entry = self.old.remove(&key).filter(matches).unwrap_or_else(|| {
            let _span =
                tracing::trace_span!(target: TRACING, "shape", bytes = paragraph.len()).entered();
            let lines = shape_paragraph(&mut self.shaper, glyphs, stack, paragraph, limit);
            let lines = lines.into_iter().map(Arc::new).collect();
            Entry { stack, limit, paragraph: paragraph.into(), lines }
        });
        let lines = Arc::clone(&entry.lines);
        self.insert(key, entry);
        lines
    }

    fn insert(&mut self, key: u64, entry: Entry) {
        let bytes = entry.bytes();
        if bytes > MAX_GENERATION_BYTES {
            return;
        }
        if self.young_bytes + bytes > MAX_GENERATION_BYTES {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
            self.young_bytes = 0;
        }
        self.young_bytes += bytes;
        self.young.insert(key, entry);
    }
}
