use super::parse;

fn micros(text: &str) -> Vec<u128> {
    parse(text).unwrap().lengths.iter().map(|length| length.as_micros()).collect()
}

const CAPTURE: &str = "\
Application,ProcessID,SwapChainAddress,FrameTime,msBetweenPresents
game.exe,7,0xA,1.0,16.5
shell.exe,2,0xB,1.0,33.0
game.exe,7,0xA,1.0,NA
game.exe,7,0xC,1.0,5.0
game.exe,7,0xA,1.0,17.25
";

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
fn the_longest_stream_is_used_and_named() {
    assert_eq!(micros(CAPTURE), [16_500, 17_250]);
    let notices = parse(CAPTURE).unwrap().notices;
    assert_eq!(notices, ["of its 3 streams the longest is used: game.exe 7 0xA, 2 frames"]);
}

#[test]
fn frame_time_is_the_second_choice_of_column() {
    assert_eq!(micros("Application,frametime\na,8\na,9\n"), [8_000, 9_000]);
}

#[test]
fn a_capture_from_a_spreadsheet_reads_the_same() {
    let body = CAPTURE.replace(',', ";").replace('.', ",");
    assert_eq!(micros(&format!("My capture;;;;\n;;;;\n{body};;;;\n")), [16_500, 17_250]);
    assert_eq!(micros(&CAPTURE.replace(',', "\t")), [16_500, 17_250]);
}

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
        let error = parse(text).unwrap_err();
        assert!(error.starts_with(expected), "{text:?} gave {error}");
    }
}
