//! The game's own part of the report.

use std::collections::BTreeMap;

/// The game's own fields in the report, under `game`.
///
/// ```
/// let mut fields = evenstep::Fields::default();
/// fields.set("score", 1200).set("x", 0.1_f32).set("alive", true);
/// assert_eq!(fields.number("score"), Some(1200.0));
/// assert_eq!(fields.number("x"), Some(0.1));
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Fields(pub(crate) BTreeMap<String, serde_json::Value>);

/// A value for [`Fields::set`]: a number, a `bool` or text. NaN and infinities become `null`.
#[derive(Debug, Clone, PartialEq)]
pub struct FieldValue(serde_json::Value);

impl Fields {
    /// Sets a field, replacing any of that name.
    pub fn set(&mut self, name: &str, value: impl Into<FieldValue>) -> &mut Self {
        self.0.insert(name.to_owned(), value.into().0);
        self
    }

    /// The field of this name, if it is a number.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.0.get(name)?.as_f64()
    }

    /// The field of this name, if it is a `bool`.
    pub fn boolean(&self, name: &str) -> Option<bool> {
        self.0.get(name)?.as_bool()
    }

    /// The field of this name, if it is text.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.as_str()
    }
}

macro_rules! field_values {
    ($($source:ty),*) => {$(
        impl From<$source> for FieldValue {
            fn from(value: $source) -> Self {
                Self(value.into())
            }
        }
    )*};
}
field_values!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, f64, &str, String);

impl From<f32> for FieldValue {
    fn from(value: f32) -> Self {
        // Through text, so that 0.1 is not widened to 0.10000000149011612.
        value.to_string().parse().unwrap_or(f64::NAN).into()
    }
}
