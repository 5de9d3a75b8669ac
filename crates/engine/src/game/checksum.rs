//! A digest of a game's state that is the same on every platform.

use std::fmt;
use std::time::Duration;

use glam::Vec2;
use xxhash_rust::xxh64::{Xxh64, xxh64};

/// A digest of a game's state that is the same on every platform and Rust version.
///
/// It is XXH64, with seed 0, of the little-endian bytes of what was added, so order matters.
///
/// ```
/// use evenstep::prelude::*;
///
/// let (position, lives) = (vec2(3.0, 4.0), 3_u8);
/// let mut sum = Checksum::new();
/// sum.add(position).add(lives);
/// assert_ne!(sum.finish(), Checksum::new().add(position).add(2_u8).finish());
/// ```
#[derive(Clone, Default)]
pub struct Checksum {
    hasher: Xxh64,
    used: bool,
    /// Parts are hashed a second time, and so only when they are wanted.
    wants_parts: bool,
    parts: Vec<(&'static str, Xxh64)>,
    open_part: Option<usize>,
}

impl Checksum {
    /// A checksum of nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a number, flag, vector, text, or a tuple, option or slice of those.
    pub fn add(&mut self, value: impl Checksummed) -> &mut Self {
        value.add_to(self);
        self
    }

    /// Adds raw bytes, without their count. This is the quick way to add a large buffer.
    pub fn add_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.used = true;
        self.hasher.update(bytes);
        if let Some(index) = self.open_part {
            self.parts[index].1.update(bytes);
        }
        self
    }

    /// Names what is added from here to the next label, so that a replay that diverges, or a
    /// self-check that fails, says which part differs. A label does not change the digest.
    ///
    /// One that comes again adds to the same part. Recordings keep the first 16 parts.
    ///
    /// ```
    /// # let (mut sum, position, score) = (evenstep::Checksum::new(), 0.0, 0);
    /// sum.label("player").add(position).label("score").add(score);
    /// assert_eq!(sum.finish(), evenstep::Checksum::new().add(position).add(score).finish());
    /// ```
    pub fn label(&mut self, name: &'static str) -> &mut Self {
        if self.wants_parts {
            self.open_part =
                self.parts.iter().position(|(other, _)| *other == name).or_else(|| {
                    self.parts.push((name, Xxh64::new(xxh64(name.as_bytes(), 0))));
                    Some(self.parts.len() - 1)
                });
        }
        self
    }

    /// The digest of what has been added so far.
    pub fn finish(&self) -> u64 {
        self.hasher.digest()
    }

    /// A checksum of nothing, which also keeps a digest of each labelled part.
    pub(crate) fn with_parts() -> Self {
        Self { wants_parts: true, ..Self::default() }
    }

    /// Each label, with a digest of it and of what was added under it.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.parts.iter().map(|(name, hasher)| (*name, hasher.digest()))
    }

    /// The digest, unless the game added nothing and so has not opted in.
    pub(crate) fn finish_if_used(&self) -> Option<u64> {
        self.used.then(|| self.finish())
    }
}

impl fmt::Debug for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Checksum({:016x})", self.finish())
    }
}

/// A value that can be added to a [`Checksum`].
///
/// `usize` is left out on purpose, since its width depends on the platform: add `n as u64`.
#[diagnostic::on_unimplemented(note = "add a `usize` as `n as u64`, and a struct field by field")]
pub trait Checksummed {
    /// Adds this value's parts to `sum`.
    fn add_to(&self, sum: &mut Checksum);
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Checksummed for $integer {
            fn add_to(&self, sum: &mut Checksum) {
                sum.add_bytes(&self.to_le_bytes());
            }
        }
    )*};
}
integers!(u8, u16, u32, u64, u128, i8, i16, i32, i64, i128);

// Processors differ in the sign and payload that they give a NaN, so all NaNs count as one.
macro_rules! floats {
    ($($float:ty: $nan:literal),*) => {$(
        impl Checksummed for $float {
            fn add_to(&self, sum: &mut Checksum) {
                sum.add(if self.is_nan() { $nan } else { self.to_bits() });
            }
        }
    )*};
}
floats!(f32: 0x7fc0_0000, f64: 0x7ff8_0000_0000_0000);

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Checksummed),*> Checksummed for ($($part,)*) {
            fn add_to(&self, sum: &mut Checksum) {
                $(self.$index.add_to(sum);)*
            }
        }
    )*};
}
tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4));

impl Checksummed for bool {
    fn add_to(&self, sum: &mut Checksum) {
        sum.add(u8::from(*self));
    }
}

impl Checksummed for Vec2 {
    fn add_to(&self, sum: &mut Checksum) {
        sum.add(self.x).add(self.y);
    }
}

impl Checksummed for Duration {
    fn add_to(&self, sum: &mut Checksum) {
        sum.add(self.as_secs()).add(self.subsec_nanos());
    }
}

impl Checksummed for str {
    fn add_to(&self, sum: &mut Checksum) {
        sum.add(self.len() as u64).add_bytes(self.as_bytes());
    }
}

impl Checksummed for String {
    fn add_to(&self, sum: &mut Checksum) {
        self.as_str().add_to(sum);
    }
}

impl<T: Checksummed> Checksummed for Option<T> {
    fn add_to(&self, sum: &mut Checksum) {
        self.as_slice().add_to(sum);
    }
}

impl<T: Checksummed> Checksummed for [T] {
    fn add_to(&self, sum: &mut Checksum) {
        sum.add(self.len() as u64);
        self.iter().for_each(|item| item.add_to(sum));
    }
}

impl<T: Checksummed, const N: usize> Checksummed for [T; N] {
    fn add_to(&self, sum: &mut Checksum) {
        self.as_slice().add_to(sum);
    }
}

impl<T: Checksummed> Checksummed for Vec<T> {
    fn add_to(&self, sum: &mut Checksum) {
        self.as_slice().add_to(sum);
    }
}

impl<T: Checksummed + ?Sized> Checksummed for &T {
    fn add_to(&self, sum: &mut Checksum) {
        (**self).add_to(sum);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(value: impl Checksummed) -> u64 {
        Checksum::new().add(value).finish()
    }

    #[test]
    fn it_is_xxh64_of_little_endian_bytes() {
        assert_eq!(Checksum::new().finish(), 0xef46_db37_51d8_e999);
        assert_eq!(of((0x6261_u16, b'c')), 0x44bc_2cf5_ad77_0999, "the digest of \"abc\"");
    }

    #[test]
    fn every_nan_counts_as_one() {
        assert_eq!(of(f32::NAN), of(f32::from_bits(0xffc0_1234)));
        assert_ne!(of(f32::NAN), of(f32::INFINITY));
    }

    #[test]
    fn the_borders_between_parts_count() {
        assert_ne!(of(("ab", "c")), of(("a", "bc")));
        assert_ne!(of((Some(1_u8), None::<u8>)), of((None::<u8>, Some(1_u8))));
    }
}
