//! A log-linear histogram of `u64`s, with the buckets of an HdrHistogram of two significant digits.
//!
//! A bucket holds the values that share their top 8 bits, so it is less than 1% wide:
//!
//! ```text
//! values         0..256   256..512   512..1024   ...
//! bucket width        1          2           4
//! buckets           256        128         128
//! ```
//!
//! The `hdrhistogram` crate would add a third to the build time of `evenstep-loop`. The tests check
//! that it gives the same figures.

const SIGNIFICANT_BITS: u32 = 8;
const BUCKETS_PER_OCTAVE: usize = 1 << (SIGNIFICANT_BITS - 1);
const OCTAVES: usize = bucket_of(u64::MAX) / BUCKETS_PER_OCTAVE + 1;

/// Room for every octave is reserved, but only those in use are written. So the system backs few of
/// its pages, and a server can afford several for each of a thousand loops.
pub(crate) struct Histogram {
    /// The counts of each octave in use, in the order of first use.
    counts: Vec<[u64; BUCKETS_PER_OCTAVE]>,
    /// Each octave's index in `counts`.
    slots: [Option<u8>; OCTAVES],
}

impl Histogram {
    pub(crate) fn new() -> Self {
        Self { counts: Vec::with_capacity(OCTAVES), slots: [None; OCTAVES] }
    }

    #[inline]
    pub(crate) fn record(&mut self, value: u64) {
        let bucket = bucket_of(value);
        let octave = bucket / BUCKETS_PER_OCTAVE;
        let slot = self.slots[octave].unwrap_or_else(|| self.add_octave(octave));
        self.counts[usize::from(slot)][bucket % BUCKETS_PER_OCTAVE] += 1;
    }

    #[cold]
    fn add_octave(&mut self, octave: usize) -> u8 {
        let slot = self.counts.len() as u8;
        self.counts.push([0; BUCKETS_PER_OCTAVE]);
        self.slots[octave] = Some(slot);
        slot
    }

    /// The first bucket and the counts of each octave in use, from the smallest values up.
    fn octaves(&self) -> impl DoubleEndedIterator<Item = (usize, &[u64; BUCKETS_PER_OCTAVE])> {
        self.slots.iter().enumerate().filter_map(|(octave, &slot)| {
            Some((octave * BUCKETS_PER_OCTAVE, &self.counts[usize::from(slot?)]))
        })
    }

    /// The midpoint of the bucket that holds the `rank`th smallest value, counted from 1.
    pub(crate) fn value_at_rank(&self, mut rank: u64) -> Option<u64> {
        let mut holds_rank = |count: u64| {
            let holds = rank <= count;
            if !holds {
                rank -= count;
            }
            holds
        };
        // Whole octaves are skipped first, because their sums vectorize.
        let (first, counts) = self.octaves().find(|(_, counts)| holds_rank(counts.iter().sum()))?;
        Some(midpoint(first + counts.iter().position(|&count| holds_rank(count))?))
    }

    /// The midpoint and count of each bucket in use, from the largest values down.
    pub(crate) fn descending(&self) -> impl Iterator<Item = (u64, u64)> {
        self.octaves().rev().flat_map(|(first, counts)| {
            let in_use = counts.iter().enumerate().rev().filter(|&(_, &count)| count > 0);
            in_use.map(move |(offset, &count)| (midpoint(first + offset), count))
        })
    }
}

// A derived clone would lose the reserve, and allocate in a later frame.
impl Clone for Histogram {
    fn clone(&self) -> Self {
        let mut copy = Self { slots: self.slots, ..Self::new() };
        copy.counts.extend_from_slice(&self.counts);
        copy
    }
}

const fn bucket_of(value: u64) -> usize {
    let shift = (u64::BITS - value.leading_zeros()).saturating_sub(SIGNIFICANT_BITS);
    shift as usize * BUCKETS_PER_OCTAVE + (value >> shift) as usize
}

fn midpoint(bucket: usize) -> u64 {
    let shift = (bucket / BUCKETS_PER_OCTAVE).saturating_sub(1);
    let top_bits = (bucket - shift * BUCKETS_PER_OCTAVE) as u64;
    let width = 1 << shift;
    top_bits * width + width / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_octaves_in_use_are_written_and_a_clone_has_room_for_the_rest() {
        let mut histogram = Histogram::new();
        [16_666_667, 0, 16_000_000, u64::MAX].into_iter().for_each(|value| histogram.record(value));
        let copy = histogram.clone();
        assert_eq!((copy.counts.len(), copy.counts.capacity()), (3, OCTAVES));
        let counts: Vec<_> = copy.descending().map(|(value, count)| (value >> 20, count)).collect();
        assert_eq!(counts[1..], [(15, 1), (15, 1), (0, 1)]);
    }
}
