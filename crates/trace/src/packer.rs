//! Visits the values of a span or event, and packs them as [`Fields`].

use std::cell::Cell;
use std::fmt::{self, Write};

use tracing::field::{Field, Visit};

use crate::fields::{Fields, HEAD_BYTES, head, tag};

/// Ends a text that was cut.
const ELLIPSIS: &str = "…";

thread_local! {
    static BUFFER: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// Packing runs the program's `Debug` code, which may panic or emit events of its own. So it is
/// done with no lock held, and the thread's buffer is taken, not borrowed: a nested packer finds an
/// empty one.
pub(crate) struct Packer {
    bytes: Vec<u8>,
    max_text_bytes: usize,
}

impl Packer {
    #[inline]
    pub(crate) fn new(max_text_bytes: usize) -> Self {
        let mut bytes = BUFFER.try_with(Cell::take).unwrap_or_default();
        bytes.clear();
        Self { bytes, max_text_bytes }
    }

    #[inline]
    pub(crate) fn fields(&self) -> Fields<'_> {
        Fields(&self.bytes)
    }

    fn word(&mut self, field: &Field, tag: u8, word: u64) {
        if let Ok(index) = u8::try_from(field.index()) {
            self.bytes.extend_from_slice(&head(index, tag, word));
        }
    }

    fn text(&mut self, field: &Field, write: impl FnOnce(&mut LimitedText<'_>) -> fmt::Result) {
        let Ok(index) = u8::try_from(field.index()) else { return };
        let head_start = self.bytes.len();
        let text_start = head_start + HEAD_BYTES;
        self.bytes.extend_from_slice(&[0; HEAD_BYTES]);
        // What was written before an error is still worth having.
        write(&mut LimitedText { bytes: &mut self.bytes, room: Some(self.max_text_bytes) }).ok();
        let length = (self.bytes.len() - text_start) as u64;
        self.bytes[head_start..text_start].copy_from_slice(&head(index, tag::TEXT, length));
    }
}

impl Drop for Packer {
    #[inline]
    fn drop(&mut self) {
        BUFFER.try_with(|buffer| buffer.set(std::mem::take(&mut self.bytes))).ok();
    }
}

impl Visit for Packer {
    fn record_bool(&mut self, field: &Field, value: bool) {
        self.word(field, tag::BOOL, value.into());
    }

    fn record_i64(&mut self, field: &Field, value: i64) {
        self.word(field, tag::I64, value.cast_unsigned());
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.word(field, tag::U64, value);
    }

    fn record_f64(&mut self, field: &Field, value: f64) {
        self.word(field, tag::F64, value.to_bits());
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.text(field, |text| text.write_str(value));
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        self.text(field, |text| write!(text, "{value:?}"));
    }
}

/// Fails once it is full, which stops the formatting of a large value early.
struct LimitedText<'a> {
    bytes: &'a mut Vec<u8>,
    /// `None` after the cut.
    room: Option<usize>,
}

impl Write for LimitedText<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = self.room.ok_or(fmt::Error)?;
        self.room = room.checked_sub(text.len());
        if self.room.is_some() {
            self.bytes.extend_from_slice(text.as_bytes());
            return Ok(());
        }
        self.bytes.extend_from_slice(&text.as_bytes()[..text.floor_char_boundary(room)]);
        self.bytes.extend_from_slice(ELLIPSIS.as_bytes());
        Err(fmt::Error)
    }
}
