//! The hash function behind checksums.

/// Folds a word into a hash. A change to either input alone always changes the result.
#[inline]
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    /// Odd, with no pattern in its bits: 2⁶⁴ over the golden ratio.
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = (hash.wrapping_mul(MULTIPLIER) ^ word).wrapping_mul(MULTIPLIER);
    product ^ (product >> 32)
}
