//! The figures of a real window under Xvfb and openbox, as Markdown rows.
//!
//! `cargo run --release -p window-tests --bin measure [rate] [beat] [hidden] [latency] [particles] [fullscreen] [sound]`

use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::Value;
use window_tests::{Area, Desktop, Manager, Program, Run, SoundServer, eventually, until};

type Measurement = (&'static str, fn(&Desktop));
const MEASUREMENTS: [Measurement; 7] = [
    ("rate", rate),
    ("beat", beat),
    ("hidden", hidden),
    ("latency", latency),
    ("particles", particles),
    ("fullscreen", fullscreen),
    ("sound", sound),
];

fn main() -> ExitCode {
    let chosen: Vec<String> = env::args().skip(1).collect();
    let names = MEASUREMENTS.map(|(name, _)| name);
    if cfg!(debug_assertions) || chosen.iter().any(|name| !names.contains(&name.as_str())) {
        eprintln!("run this with --release, and with none or some of: {}", names.join(" "));
        return ExitCode::from(2);
    }
    let desktop = Desktop::start(Manager::Openbox { animated: false });
    println!("| What | Measured |\n|---|---|");
    for (name, measure) in MEASUREMENTS {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            measure(&desktop);
        }
    }
    ExitCode::SUCCESS
}

/// Starts a program as a player would, with no log.
fn start(desktop: &Desktop, name: &str, flags: &str) -> (Run, u32) {
    let mut run = Program::on(desktop, name).env("RUST_LOG", "").flags(flags).start();
    let window = run.window(desktop, name);
    (run, window)
}

fn number(value: &Value) -> f64 {
    value.as_f64().expect("the report has this field")
}

fn rate(desktop: &Desktop) {
    for cap in [60, 144] {
        let (run, _) = start(desktop, "platformer", &format!("--fps {cap} --seconds 10"));
        let cpu = 100.0 * run.cpu_share(Duration::from_secs(8));
        let report = run.finish().report_after(0);
        let (fps, p99) = (number(&report["fps"]), number(&report["frame_ms"]["p99"]));
        let error = 100.0 * (fps / f64::from(cap) - 1.0).abs();
        println!(
            "| `platformer --fps {cap}`, 10 s | {fps:.2} FPS ({error:.2}% off), p99 {p99:.1} ms, \
             {cpu:.1}% of a core |"
        );
    }
}

fn beat(_: &Desktop) {
    for hertz in [60, 75] {
        let desktop = Desktop::with_beat(Manager::Openbox { animated: false }, hertz);
        let report = start(&desktop, "platformer", "--seconds 20").0.finish().report_after(0);
        let [fps, latency] = ["fps", "latency_ms"].map(|field| number(&report[field]));
        let (pacing, missed) = (&report["pacing"], &report["missed_refreshes"]);
        println!(
            "| `platformer` at {hertz} Hz, 20 s | {fps:.2} FPS, pacing {pacing}, {missed} missed \
             refreshes, latency {latency:.1} ms |"
        );
    }
}

fn hidden(desktop: &Desktop) {
    let (run, window) = start(desktop, "platformer", "");
    desktop.xdotool(&format!("windowminimize {window}"));
    until("it is minimised", || !desktop.shows(window));
    thread::sleep(Duration::from_millis(500));
    let cpu = 100.0 * run.cpu_share(Duration::from_secs(3));
    println!("| `platformer`, minimised | {cpu:.2}% of a core |");
}

/// From a key press at the X server to the first pixel that differs there. The probe draws its
/// last tick as it is, and the platformer interpolates.
fn latency(desktop: &Desktop) {
    const SAMPLES: usize = 40;
    /// X keycodes.
    const SPACE: u8 = 65;
    const RIGHT_AND_LEFT: [u8; 2] = [114, 113];
    let (corner, feet) = (Area::new(0, 0, 1, 1), Area::new(0, 440, 800, 1));
    for (name, cap, keys, watched) in [
        ("probe", 60, [SPACE; 2], corner),
        ("platformer", 60, RIGHT_AND_LEFT, feet),
        ("platformer", 144, RIGHT_AND_LEFT, feet),
    ] {
        let (_run, window) = start(desktop, name, &format!("--fps {cap}"));
        let watched = desktop.area_of(window).part(watched);
        // The player falls to the ground first.
        thread::sleep(Duration::from_millis(1200));
        let mut times: Vec<_> = (0..SAMPLES)
            .map(|sample| {
                // The golden ratio spreads the presses evenly over a tick.
                let phase = (sample as f64 * 0.618_034).fract() / 60.0;
                let rest = Duration::from_secs_f64(0.05 + phase);
                time_to_change(desktop, keys[sample % 2], watched, rest)
            })
            .collect();
        times.sort();
        let [min, median, max] =
            [0, SAMPLES / 2, SAMPLES - 1].map(|i| times[i].as_secs_f64() * 1e3);
        println!(
            "| Key press to pixels, `{name} --fps {cap}` | median {median:.1} ms, \
             from {min:.1} to {max:.1} |"
        );
    }
}

/// Presses a key once `area` has stood still for `rest`.
fn time_to_change(desktop: &Desktop, keycode: u8, area: Area, rest: Duration) -> Duration {
    let before = eventually("the picture is still", || {
        let picture = desktop.picture(area);
        thread::sleep(rest);
        (desktop.picture(area) == picture).then_some(picture)
    });
    let start = Instant::now();
    desktop.set_key(keycode, true);
    while desktop.picture(area) == before {
        assert!(start.elapsed() < Duration::from_secs(2), "the key changed nothing");
        thread::sleep(Duration::from_micros(100));
    }
    let time = start.elapsed();
    desktop.set_key(keycode, false);
    time
}

/// Bisects for the largest count that loses under 1% of its frames. On the timer a short frame makes
/// up for a long one, so this is throughput.
fn particles(desktop: &Desktop) {
    const STEP: u32 = 4000;
    for threads in [1, 2] {
        let keeps_up = |steps: u32| {
            let count = steps * STEP;
            let flags =
                format!("--fps 60 --pacing timer --seconds 3 --threads {threads} --count {count}");
            let run = Program::on(desktop, "particles").env("RUST_LOG", "").flags(&flags).start();
            number(&run.finish().report_after(0)["fps"]) >= 59.4
        };
        let (mut passed, mut failed) = (0, 64);
        while failed - passed > 1 {
            let middle = u32::midpoint(passed, failed);
            if keeps_up(middle) {
                passed = middle;
            } else {
                failed = middle;
            }
        }
        println!("| `particles --threads {threads}` at 60 FPS | {} particles |", passed * STEP);
    }
}

fn fullscreen(_: &Desktop) {
    for (width, height) in [(1920, 1080), (3840, 2160)] {
        let screen = Area::new(0, 0, width, height);
        let desktop = Desktop::with_screen(Manager::Openbox { animated: false }, 60, screen);
        let mut run = Program::on(&desktop, "shooter").env("RUST_LOG", "").start();
        let window = run.window(&desktop, "Afterglow");
        desktop.xdotool("key F11");
        until("it fills the screen", || desktop.area_of(window) == screen);
        let [playing, paused] = ["keydown space", "keyup space key p"].map(|keys| {
            desktop.xdotool(keys);
            thread::sleep(Duration::from_secs(2));
            100.0 * run.cpu_share(Duration::from_secs(8))
        });
        desktop.xdotool("key Escape");
        let fps = number(&run.finish().report_after(0)["fps"]);
        println!(
            "| `shooter` at {width}x{height} | {fps:.1} FPS, {playing:.1}% of a core, {paused:.1}% paused |"
        );
    }
}

/// From a tick's call to the moment that a recorder on the null sink has the sound's first sample.
fn sound(_: &Desktop) {
    for flags in ["", "--pacing timer", "--fps 144", "--fps 30", "--stall 100"] {
        let desktop = Desktop::with_beat(Manager::Openbox { animated: false }, 60);
        let server = SoundServer::start(&desktop);
        let output =
            start(&desktop, "metronome", &format!("--ticks 1510 {flags}")).0.finish().output;
        server.wait(0.3);
        let capture = server.capture();
        let onsets = capture.onsets();
        let ticks: Vec<f64> =
            output.lines().filter_map(|it| it.strip_prefix("click ")?.parse().ok()).collect();
        assert_eq!(onsets.len(), ticks.len());

        let delay = |(&onset, tick)| 1e3 * (capture.arrival(onset) - tick);
        let error = |pair: &[usize]| (pair[1] - pair[0]).abs_diff(12_000) as f64 / 48.0;
        let spread = |mut values: Vec<f64>| {
            values.sort_by(f64::total_cmp);
            let [p50, p95, max] = [50, 95, 100].map(|rank| values[(values.len() - 1) * rank / 100]);
            format!("p50 {p50:.1} ms, p95 {p95:.1}, max {max:.1}")
        };
        println!(
            "| `metronome {flags}`, {} clicks | delay {}; error in the beat {}; {} gaps in the music |",
            onsets.len(),
            spread(onsets.iter().zip(ticks).map(delay).collect()),
            spread(onsets.windows(2).map(error).collect()),
            capture.silences().len(),
        );
    }
}
