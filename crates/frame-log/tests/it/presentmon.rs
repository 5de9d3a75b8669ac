//! PresentMon captures, and the choice among their streams.

use evenstep_frame_log::{Layout, parse};

use crate::{micros, notices};

const CAPTURE: &str = "\
Application,ProcessID,SwapChainAddress,FrameTime,msBetweenPresents
game.exe,7,0xA,1.0,16.5
shell.exe,2,0xB,1.0,33.0
game.exe,7,0xA,1.0,NA
game.exe,7,0xC,1.0,5.0
game.exe,7,0xA,1.0,17.25
";

#[test]
fn the_longest_stream_is_used_and_named() {
    assert_eq!(micros(CAPTURE), [16_500, 17_250]);
    let notices = notices(CAPTURE);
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

const VERSION_2_0: &str = "\
Application,ProcessID,SwapChainAddress,CPUStartQPC,CPUBusy,CPUWait,GPUBusy
dwm.exe,1,0xD,100,16.300000,0.089300,1.0
Game.exe,7,0xA,101,10.000000,0.500000,1.0
dwm.exe,1,0xD,102,33.315000,0.152400,1.0
Game.exe,8,0xB,103,4.000000,1.000000,1.0
Game.exe,7,0xA,104,12.250000,0.250000,1.0
dwm.exe,1,0xD,105,16.000000,0.000000,1.0
";

fn stream(name: &str) -> Result<String, String> {
    let log = parse(VERSION_2_0, Some(name)).map_err(|error| error.to_string())?;
    Ok(format!("{}: {}", log.stream.unwrap(), log.lengths.len()))
}

#[test]
fn version_2_0_has_the_frame_in_two_parts() {
    assert_eq!(micros(VERSION_2_0), [10_500, 12_500]);
    assert_eq!(parse(VERSION_2_0, None).unwrap().layout, Layout::PresentMon);
    assert_eq!(micros("MsCPUBusy,MsCPUWait\n1,2\n1,NA\n3,4\n"), [3_000, 7_000]);
}

#[test]
fn the_desktop_is_used_only_if_it_is_alone() {
    let expected = "of its 3 streams the longest after the desktop's (dwm.exe) is used: \
                    Game.exe 7 0xA, 2 frames";
    assert_eq!(notices(VERSION_2_0), [expected]);
    assert_eq!(micros("Application,FrameTime\ndwm.exe,8\ngame.exe,NA\n"), [8_000]);
}

#[test]
fn a_stream_is_chosen_by_name_or_process_id() {
    assert_eq!(stream("DWM").unwrap(), "dwm.exe 1 0xD: 3");
    assert_eq!(stream("game.EXE").unwrap(), "Game.exe 7 0xA: 2");
    assert_eq!(stream("8").unwrap(), "Game.exe 8 0xB: 1");
}

#[test]
fn an_unknown_stream_is_refused_with_those_there_are() {
    let expected = "it has no stream \"gam\"; it has dwm.exe (3 frames), Game.exe (2 frames)";
    assert_eq!(stream("gam").unwrap_err(), expected);

    let rows = String::from_iter((0..20).map(|n| format!("\x1b[2J{n},16\n")));
    let error = parse(&format!("Application,FrameTime\n{rows}"), Some("x")).unwrap_err();
    assert!(error.to_string().ends_with("and 12 more"), "{error}");
    assert!(!error.to_string().contains('\x1b'));
}

#[test]
fn a_file_without_streams_has_none_to_choose() {
    for text in ["16\n17\n", "fps,frametime\n100,10\n", "Frame, Time (ms)\n1, 0\n2, 16\n"] {
        let error = parse(text, Some("game")).unwrap_err().to_string();
        assert!(error.ends_with("names no applications"), "{error}");
    }
}

#[test]
fn an_unknown_table_is_read_with_a_notice() {
    let text = "Time,Frametime\n1,16\n2,17\n";
    assert_eq!(micros(text), [16_000, 17_000]);
    assert!(notices(text)[0].contains("each row is taken as one frame"));
}
