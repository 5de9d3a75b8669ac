//! The three files that FRAPS writes.

use crate::{micros, refusal};

const LOG: &str = "Frame, Time (ms)\n    1,     0.000\n    2,    16.500\n    3,  1050.250\n";

#[test]
fn lengths_are_the_differences_of_the_clock() {
    assert_eq!(micros(LOG), [16_500, 1_033_750]);
    assert_eq!(micros(&LOG.replace(',', ";").replace('.', ",")), [16_500, 1_033_750]);
    assert_eq!(micros(&LOG.repeat(2)), [16_500, 1_033_750, 16_500, 1_033_750]);
}

#[test]
fn lengths_under_the_same_header_are_refused() {
    let error = refusal("Frame, Time (ms)\n1, 16.7\n2, 16.6\n");
    assert!(error.starts_with("line 3: \"16.6\" is less than the time before it"), "{error}");
}

#[test]
fn a_missing_frame_is_not_read_as_a_long_one() {
    let error = refusal("Frame, Time (ms)\n1, 0\n2, 16\n4, 48\n");
    assert!(error.starts_with("line 4: frame 4 follows frame 2"), "{error}");
}

#[test]
fn its_other_files_point_to_the_right_one() {
    for text in ["FPS\n60\n59\n", "Frames, Time (ms), Min, Max, Avg\n600, 10000, 58, 61, 60.000\n"]
    {
        assert!(refusal(text).ends_with("frametimes.csv"), "{text}");
        assert!(refusal(text).starts_with("line 1:"), "{text}");
    }
}
