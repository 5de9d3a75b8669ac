//! The values of a span or event, packed into bytes.
//!
//! A field is its index in the callsite (1 byte), a tag (1 byte) and a word (8 bytes). The word is
//! the value or, for text, the number of bytes that follow. Names stay in the callsite's metadata.

use std::iter;

use tracing::Metadata;

pub(crate) const HEAD_BYTES: usize = 10;

pub(crate) mod tag {
    pub(crate) const BOOL: u8 = 0;
    pub(crate) const I64: u8 = 1;
    pub(crate) const U64: u8 = 2;
    pub(crate) const F64: u8 = 3;
    pub(crate) const TEXT: u8 = 4;
}

#[inline]
pub(crate) fn head(index: u8, tag: u8, word: u64) -> [u8; HEAD_BYTES] {
    let mut head = [index, tag, 0, 0, 0, 0, 0, 0, 0, 0];
    head[2..].copy_from_slice(&word.to_le_bytes());
    head
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    Bool(bool),
    I64(i64),
    U64(u64),
    F64(f64),
    Text(&'a str),
}

impl Value<'_> {
    pub(crate) fn as_number(self) -> Option<f64> {
        match self {
            Self::I64(number) => Some(number as f64),
            Self::U64(number) => Some(number as f64),
            Self::F64(number) => Some(number),
            Self::Bool(_) | Self::Text(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fields<'a>(pub(crate) &'a [u8]);

impl<'a> Fields<'a> {
    /// Each field's name and value.
    pub(crate) fn named(
        self,
        metadata: &'static Metadata<'static>,
    ) -> impl Iterator<Item = (&'static str, Value<'a>)> {
        self.split().filter_map(|field| {
            let name = metadata.fields().iter().nth(field.index.into())?.name();
            Some((name, field.value()?))
        })
    }

    /// The leading fields that fit whole in so many bytes.
    pub(crate) fn truncated(self, max_bytes: usize) -> Self {
        let ends = self.split().scan(0, |end, field| {
            *end += field.size();
            Some(*end)
        });
        Self(&self.0[..ends.take_while(|&end| end <= max_bytes).last().unwrap_or(0)])
    }

    /// Adds these fields to `packed`. Earlier values are removed, so that a span which is recorded
    /// to again and again does not grow.
    pub(crate) fn merge_into(self, packed: &mut Vec<u8>) {
        for new in self.split() {
            let mut start = 0;
            let earlier = Fields(packed).split().find_map(|old| {
                let range = start..start + old.size();
                start = range.end;
                (old.index == new.index).then_some(range)
            });
            if let Some(range) = earlier {
                packed.drain(range);
            }
        }
        packed.extend_from_slice(self.0);
    }

    fn split(self) -> impl Iterator<Item = PackedField<'a>> {
        let mut rest = self.0;
        iter::from_fn(move || {
            let (&[index, tag, ref word @ ..], after) = rest.split_first_chunk::<HEAD_BYTES>()?;
            let word = u64::from_le_bytes(*word);
            let text_bytes = if tag == tag::TEXT { word as usize } else { 0 };
            let (text, after) = after.split_at_checked(text_bytes)?;
            rest = after;
            Some(PackedField { index, tag, word, text })
        })
    }
}

struct PackedField<'a> {
    index: u8,
    tag: u8,
    word: u64,
    text: &'a [u8],
}

impl<'a> PackedField<'a> {
    fn size(&self) -> usize {
        HEAD_BYTES + self.text.len()
    }

    fn value(&self) -> Option<Value<'a>> {
        Some(match self.tag {
            tag::BOOL => Value::Bool(self.word != 0),
            tag::I64 => Value::I64(self.word.cast_signed()),
            tag::U64 => Value::U64(self.word),
            tag::F64 => Value::F64(f64::from_bits(self.word)),
            _ => Value::Text(str::from_utf8(self.text).ok()?),
        })
    }
}
