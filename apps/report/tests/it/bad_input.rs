//! Bad files and flags.

use crate::samples::{array, spread, summary, timeline};
use crate::support::run;

#[test]
fn a_bad_file_is_refused_with_its_name_its_line_and_the_cause() {
    let report = summary(600, spread(1.0, 2.0)).to_string();
    let long = array(&timeline(1000, None));
    let frame = r#"{"ph":"X","name":"frame","ts":0,"dur":1}"#;
    for (content, cause) in [
        ("", "it holds no frame times"),
        ("16\nfast\n", "line 2: \"fast\" is not a length"),
        ("{\"name\": \"x\"}", "it is JSON, but has neither"),
        ("{\"frames\": 1,\n\"ticks\": \"x\"}", "line 2: invalid type: string \"x\""),
        (&report[..40], "it is cut off"),
        (&format!("{report}\n{report}"), "line 2: there is more after the report's end"),
        (
            &report.replace("\"p99\":2.0", "\"p99\":-2.0"),
            "work_ms.tick has -2.0, which is not a time",
        ),
        ("[]", "the timeline has no frames: no span is named \"frame\""),
        (
            r#"[{"ph":"B","name":"frame","ts":0}]"#,
            "the timeline has no frames: its spans are pairs",
        ),
        (&format!("[{frame}]"), "the timeline is too short"),
        ("[16, 17]", "line 1: invalid type: integer `16`, expected an entry of a timeline"),
        ("{\"traceEvents\": 3}", "line 1: traceEvents is not an array"),
        (&format!("[{frame},\n{}]", frame.replace(":1", ":-1")), "line 2: dur is -1.0, which"),
        (&format!("[{frame},\n{}]", frame.replace(":0", ":1e300")), "line 2: ts is 1e300, which"),
        (&long.replace("\n]", ",\n{oops}]"), "line 6001: key must be a string"),
        (&format!("[{frame}]\n[{frame}]"), "line 2: there is more after the timeline's end"),
    ] {
        let outcome = run(&[("input", content)], "input --out page.html");
        outcome.refuses(&format!("error: input: {cause}"));
        assert_eq!(outcome.html, "");
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let outcome =
        run(&[("page.html", "16\n"), ("sub/a", "16\n")], "page.html --out sub/../page.html");
    outcome.refuses("it is one of the inputs");
    assert_eq!(outcome.html, "16\n");
}

#[test]
fn bad_flags_and_paths_are_refused() {
    let files = [("a", summary(600, spread(1.0, 2.0)).to_string())];
    for (args, cause) in [
        ("a", "--out"),
        ("--out page.html", "FILE"),
        ("missing --out page.html", "error: missing: "),
        (". --out page.html", "it is a folder"),
        ("a --out nowhere/page.html", "error: nowhere/page.html: "),
        ("a --out page.html --stream game", "--stream chooses within a PresentMon capture"),
        (&format!("{}--out page.html", "a ".repeat(33)), "at most 32 files"),
        ("compare a", "NEW"),
        ("compare a a --max-slower -1", "a percentage of 0 or more"),
        ("compare a a --max-slower NaN", "a percentage of 0 or more"),
    ] {
        run(&files, args).refuses(cause);
    }
}
