//! The display's rate, from what a monitor says of itself.

use std::ops::RangeInclusive;

use evenstep_time::Rate;

/// Virtual displays report 0 and other nonsense. Real ones lie well within this.
const PLAUSIBLE_MILLIHERTZ: RangeInclusive<u32> = 10_000..=2_000_000;
/// The rates that also come slowed by 1000/1001, for video.
const VIDEO_RATES: [u32; 7] = [24, 30, 48, 60, 120, 144, 240];

/// `None` if the monitor does not know.
pub(super) fn rate(millihertz: Option<u32>) -> Option<Rate> {
    let millihertz = millihertz.filter(|rate| PLAUSIBLE_MILLIHERTZ.contains(rate))?;
    // Windows rounds down to whole hertz, so 59.94 comes as 59: a frame short in every second.
    match VIDEO_RATES.iter().find(|&&whole| millihertz == (whole - 1) * 1000) {
        Some(&whole) => Rate::new(u64::from(whole) * 1000, 1001).ok(),
        None => Rate::new(millihertz.into(), 1000).ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_is_exact_restored_or_unknown() {
        assert_eq!(rate(Some(143_912)), Rate::new(143_912, 1000).ok());
        assert_eq!(rate(Some(60_000)), Some(Rate::HZ_60));
        assert_eq!(rate(Some(59_000)), Rate::new(60_000, 1001).ok());
        assert_eq!([None, Some(0), Some(1000), Some(u32::MAX)].map(rate), [None; 4]);
    }
}
