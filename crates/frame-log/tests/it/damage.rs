//! Files that are wrong, cut off or too large.

use crate::{micros, notices, refusal};

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, expected) in [
        ("16\nfast\n", "line 2: \"fast\" is not a length"),
        ("16\n-1\n", "line 2: \"-1\" is not from 0 to"),
        ("NaN\n", "line 1: \"NaN\" is not from 0 to"),
        ("1e30\n", "line 1: \"1e30\" is not from 0 to"),
        ("16\n17\n1,000\n", "line 3: \"1,000\" could have a decimal comma"),
        ("16.5\n16,5\n", "line 2: \"16,5\" is not one number"),
        ("Title\nApp,FrameTime\na,16\na,x\n", "line 4: \"x\" is not a length"),
        ("App,FrameTime\na,16,5\n", "line 2: it has 3 cells"),
        ("App,Other\nname,16\n", "it holds no frame times"),
        ("frame,ms\n1,16\n2,17\n", "it holds no frame times"),
        ("1,16\n2,17\n", "its lines seem to start with frame numbers"),
        ("0,16\n1,17\n2,16\n", "its lines seem to start with frame numbers"),
        ("", "it holds no frame times"),
    ] {
        let error = refusal(text);
        assert!(error.starts_with(expected), "{text:?} gave {error}");
    }
}

#[test]
fn blank_lines_count_in_a_line_number() {
    assert!(refusal("App,FrameTime\na,16\n\n\na,x\n").starts_with("line 5:"));
}

#[test]
fn an_open_quote_does_not_swallow_the_rest() {
    let error = refusal("FrameTime,Note\n16,\"oops\n17,\n18,\n");
    assert_eq!(error, "line 2: a quote is opened and never closed");
}

#[test]
fn a_number_that_is_cut_off_is_skipped() {
    let text = "Application,FrameTime,CPUBusy\na,16.5,1\na,1";
    assert_eq!(micros(text), [16_500]);
    assert_eq!(notices(text), ["line 3 ends before its frame time and is skipped"]);
}

#[test]
fn rows_that_end_early_get_one_notice() {
    let text = format!("Application,FrameTime\na,16\n{}", "a\n".repeat(300_000));
    let expected = "300000 lines end before their frame time and are skipped; the first is line 3";
    assert_eq!(notices(&text), [expected]);
}

#[test]
fn too_many_streams_are_refused_at_the_first_one_over() {
    let rows = String::from_iter((0..20_000).map(|n| format!("{n},1\n")));
    let error = refusal(&format!("ProcessID,FrameTime\n{rows}"));
    assert_eq!(error, "line 10002: the file has over 10000 streams");
}

#[test]
fn an_afterburner_log_is_refused_as_samples() {
    let title = "00, 07-03-2024 21:00:00, Hardware monitoring log v1.6\n";
    let rest = "\
01, 07-03-2024 21:00:00, Some GPU
02, 07-03-2024 21:00:00, GPU usage           ,Framerate           ,Frametime
80, 07-03-2024 21:00:01, 90.000              ,60.000              ,19.500
80, 07-03-2024 21:00:02, 91.000              ,60.000              ,18.250
";
    for text in [format!("{title}{rest}"), rest.to_owned(), rest.replace("02,", "2,")] {
        assert!(refusal(&text).contains("it is an Afterburner log, which has samples"), "{text}");
    }
}
