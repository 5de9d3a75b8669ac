//! Random numbers that repeat with the seed.

use std::ops::Range;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;

use super::checksum::{Checksum, Checksummed};

/// The stream that PCG's own demonstration uses; any fixed one would do.
const STREAM: u64 = 54;

/// Random numbers that are the same for a seed on every platform and in every release, which
/// recordings rely on. It is PCG32, and no use for secrets.
///
/// ```
/// let mut rng = evenstep::Rng::new(7);
/// let radius = rng.range(15.0..35.0);
/// assert!((15.0..35.0).contains(&radius));
/// assert_eq!(radius, evenstep::Rng::new(7).range(15.0..35.0));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rng(Pcg32);

impl Rng {
    /// A generator that starts from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, STREAM))
    }

    /// 32 random bits.
    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f32 {
        const STEPS: u32 = 1 << f32::MANTISSA_DIGITS;
        self.below(STEPS) as f32 / STEPS as f32
    }

    /// A number within `range`; its start, if it is empty.
    pub fn range(&mut self, range: Range<f32>) -> f32 {
        let value = range.start + (range.end - range.start) * self.fraction();
        if range.contains(&value) { value } else { range.start }
    }

    /// A whole number from 0 up to, but not including, `count`; 0 if `count` is 0.
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(count)) >> 32) as u32
    }

    /// True with the given probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.fraction() < probability
    }
}

impl Checksummed for Rng {
    fn add_to(&self, sum: &mut Checksum) {
        // The next two outputs stand for the 64 bits of state, which are private to `Pcg32`.
        sum.add(self.0.clone().next_u64());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sequence_is_the_published_one() {
        let mut rng = Rng::new(42);
        assert_eq!([rng.bits(), rng.bits(), rng.bits()], [0xa15c_02b7, 0x7b47_f409, 0xba1d_3330]);
    }

    #[test]
    fn derived_values_never_change() {
        let mut rng = Rng::new(42);
        assert_eq!(rng.fraction(), 0xa1_5c02 as f32 / 16_777_216.0);
        assert_eq!(rng.below(100), 48);
        assert_eq!(rng.range(0.0..256.0), 0xba_1d33 as f32 / 65_536.0);
    }

    #[test]
    fn an_empty_range_gives_its_start() {
        let mut rng = Rng::new(1);
        assert_eq!(rng.range(3.0..3.0), 3.0);
        assert_eq!(rng.range(3.0..f32::NAN), 3.0);
        assert_eq!(rng.below(0), 0);
    }
}
