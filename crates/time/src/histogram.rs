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
const BUCKETS: usize = bucket_of(u64::MAX) + 1;

#[derive(Clone)]
pub(crate) struct Histogram {
    counts: Vec<u64>,
}

impl Histogram {
    pub(crate) fn new() -> Self {
        Self { counts: vec![0; BUCKETS] }
    }

    #[inline]
    pub(crate) fn record(&mut self, value: u64) {
        self.counts[bucket_of(value)] += 1;
    }

    /// The midpoint of the bucket that holds the `rank`th smallest value, counted from 1.
    pub(crate) fn value_at_rank(&self, mut rank: u64) -> Option<u64> {
        // Whole octaves are skipped first, because their sums vectorize.
        let (octaves, _) = self.counts.as_chunks::<BUCKETS_PER_OCTAVE>();
        let mut holds_rank = |count: u64| {
            let holds = rank <= count;
            if !holds {
                rank -= count;
            }
            holds
        };
        let octave = octaves.iter().position(|counts| holds_rank(counts.iter().sum()))?;
        let offset = octaves[octave].iter().position(|&count| holds_rank(count))?;
        Some(midpoint(octave * BUCKETS_PER_OCTAVE + offset))
    }

    /// The midpoint and count of each bucket in use, from that of `max` down.
    pub(crate) fn descending_from(&self, max: u64) -> impl Iterator<Item = (u64, u64)> {
        let buckets = self.counts[..=bucket_of(max)].iter().enumerate().rev();
        buckets.filter(|&(_, &count)| count > 0).map(|(bucket, &count)| (midpoint(bucket), count))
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
