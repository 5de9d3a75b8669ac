//! Plain lists of milliseconds.

use crate::{micros, refusal};

#[test]
fn a_list_may_have_comments_blank_lines_and_any_line_ending() {
    assert_eq!(micros("# capture\r\n16.667\r\n\r\n  0 # idle\r33 ms\n"), [16_667, 0, 33_000]);
}

#[test]
fn a_list_from_a_spreadsheet_reads_the_same() {
    assert_eq!(micros("FrameTime\n16,667\n\"33,333\"\n100;;\n"), [16_667, 33_333, 100_000]);
    assert_eq!(micros("16,5\n1.250,5\n"), [16_500, 1_250_500]);
    assert_eq!(micros("16.5\n\"1,250\"\n"), [16_500, 1_250_000]);
}

#[test]
fn a_column_of_something_else_is_refused() {
    for (title, quantity) in [
        ("FPS", "frame rates"),
        ("# fps", "frame rates"),
        ("Frames per second", "frame rates"),
        ("\"Framerate [FPS]\";;", "frame rates"),
        ("frametime_us", "microseconds"),
        ("Frame time (µs)", "microseconds"),
        ("seconds per frame", "seconds"),
        ("dt in ns", "nanoseconds"),
        ("Timestamp (ms)", "the readings of a clock"),
    ] {
        let error = refusal(&format!("My run\n{title}\n60\n59\n"));
        assert!(error.starts_with("line 2: under"), "{title}: {error}");
        assert!(error.contains(&format!("the numbers are {quantity},")), "{title}: {error}");
    }
}

#[test]
fn a_title_that_only_mentions_a_unit_is_skipped() {
    for title in ["Level 2 at 60 FPS", "Among Us", "A run of 30 s", "ms per frame", "Time (ms)"] {
        assert_eq!(micros(&format!("{title}\n16\n17\n")), [16_000, 17_000], "{title}");
    }
}
