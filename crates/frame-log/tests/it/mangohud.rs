//! MangoHud's logs, across its versions and settings.

use crate::{micros, notices, refusal};

const SYSTEM: &str = "os,cpu,gpu,ram,kernel,driver,cpuscheduler\nLinux,CPU,GPU,16,6.1,Mesa,\n";
const HEADER: &str = "fps,frametime,cpu_load,gpu_load,elapsed\n";
const FRAMES: &str = "160,6.25,9,9,300000000\n25,40,9,9,340002000\n125,8,9,9,348001000\n";

#[test]
fn a_log_of_every_frame_is_read() {
    let text = format!("{SYSTEM}{HEADER}{FRAMES}");
    assert_eq!(micros(&text), [6_250, 40_000, 8_000]);
    assert_eq!(notices(&text), [""; 0]);
    assert_eq!(micros(&text.replace(',', ";").replace('.', ",")), [6_250, 40_000, 8_000]);
}

#[test]
fn log_versioning_only_adds_lines_above() {
    let text =
        format!("v1\nv0.8.1\n---SYSTEM INFO---\n{SYSTEM}---FRAME METRICS---\n{HEADER}{FRAMES}");
    assert_eq!(micros(&text), [6_250, 40_000, 8_000]);
}

#[test]
fn samples_are_refused_with_the_setting_to_change() {
    let log = |fps, frametime| {
        let row = |n: u64| format!("{fps},{frametime},9,9,{}\n", n * 100_000_000);
        format!("{SYSTEM}{HEADER}{}", String::from_iter((0..=300).map(row)))
    };
    let expected = "its rows are samples and not every frame: they add up to 1.251 s, while \
                    30.000 s elapsed; in MangoHud, set log_interval=0 to log every frame";
    assert_eq!(refusal(&log("240", "4.17")), expected);
    assert_eq!(refusal(&log("240", "4170")), expected);
    assert!(refusal(&log("5", "200")).contains("they add up to 60.000 s"));
}

#[test]
fn the_rate_tells_microseconds_from_milliseconds() {
    assert_eq!(micros("fps,frametime\n160,6250\n"), [6_250]);
    assert_eq!(micros("fps,frametime\n0.16,6250\n"), [6_250_000]);
    assert_eq!(micros("fps,frametime\n4000,250\n"), [250]);
    let rows = "160,6250,9,9,300000000\n25,40000,9,9,340002000\n";
    assert_eq!(micros(&format!("{SYSTEM}{HEADER}{rows}")), [6_250, 40_000]);
    assert!(refusal("fps,frametime\n60,0.0167\n").contains("neither in milliseconds nor"));
    let no_rate = refusal("frametime,cpu_load,gpu_load,elapsed\n6250,9,9,300000000\n");
    assert!(no_rate.ends_with("without the fps column, which tells its unit"), "{no_rate}");
}

#[test]
fn without_a_clock_the_reader_is_told_what_is_assumed() {
    assert!(notices("fps,frametime\n160,6250\n")[0].contains("each row is taken as one frame"));
}

#[test]
fn a_gap_or_a_second_run_is_not_taken_for_sampling() {
    let gap = "125,NA,9,9,356001000\n125,8,9,9,364001000\n";
    let lengths = micros(&format!("{HEADER}{FRAMES}{gap}{HEADER}{FRAMES}"));
    assert_eq!(lengths, [6_250, 40_000, 8_000, 8_000, 6_250, 40_000, 8_000]);
}

#[test]
fn its_files_without_frame_times_are_refused() {
    let oldest = refusal(&format!("{SYSTEM}fps,cpu_load,gpu_load,elapsed\n60,9,9,100000\n"));
    assert!(oldest.starts_with("line 3: it is a MangoHud log with samples"), "{oldest}");
    let summary = refusal("0.1% Min FPS,1% Min FPS,97% Percentile FPS,Average FPS\n40,50,61,60\n");
    assert!(summary.starts_with("line 1: it is MangoHud's summary"), "{summary}");
}
