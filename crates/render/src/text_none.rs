//! What stands in for `text` without that feature.

#[derive(Default)]
pub(crate) struct TextContext {}

impl TextContext {
    pub(crate) fn glyph_masks(&self) -> &[u8] {
        &[]
    }

    pub(crate) fn clear_if_full(&mut self) {}
}
