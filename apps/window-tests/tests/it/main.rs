//! Real programs in real windows. Run these with `cargo test -p window-tests -- --ignored`.

#![cfg(target_os = "linux")]

mod beat;
mod demos;
mod display;
mod endings;
mod hiding;
mod input;
mod monitor;
mod plain_winit;
mod sound;
mod timeline;
mod wayland;
mod window;

use serde_json::Value;
use window_tests::{Area, Desktop, Manager, Program, Run, eventually, until};

const OPENBOX: Manager = Manager::Openbox { animated: true };

/// The probe's colours.
const GREEN: u32 = 0x00c000;
const RED: u32 = 0xff0000;
const WHITE: u32 = 0xffffff;

/// What the log says.
const PAUSED: &str = "to=paused";
const RESUMED: &str = "from=paused to=running";
const FOCUSED: &str = "focused=true";
/// The probe prints this every 30 ticks.
const HEARTBEAT: &str = "heartbeat";
/// The probe prints this before what drawing is told of its window.
const WINDOW: &str = "window: ";

/// A program whose X window has the keyboard.
struct OpenWindow {
    run: Run,
    window: u32,
    area: Area,
}

fn open(desktop: &Desktop, program: Program, title: &str) -> OpenWindow {
    let mut run = program.start();
    let window = run.window(desktop, title);
    run.expect(FOCUSED);
    OpenWindow { run, window, area: desktop.area_of(window) }
}

fn open_probe(desktop: &Desktop, mode: &str) -> OpenWindow {
    open(desktop, Program::on(desktop, "probe").env("PROBE", mode), "Probe")
}

/// Waits until the pixels of `color` in `area` span exactly `expected`, relative to its corner.
#[track_caller]
fn expect_color(desktop: &Desktop, area: Area, color: u32, expected: Area) {
    let what = format!("#{color:06x} spans {expected:?}");
    until(&what, || desktop.picture(area).find(color) == Some(expected));
}

/// Waits for the probe's scene to show anywhere on the screen, and returns where.
fn find_probe(desktop: &Desktop) -> Area {
    eventually("the probe is drawn", || desktop.picture(Desktop::SCREEN).find(GREEN))
}

/// Waits until the probe has run at least 30 more ticks.
fn expect_ticks(run: &Run) {
    run.expect_times(HEARTBEAT, run.output().matches(HEARTBEAT).count() + 2);
}

/// Presses Escape, and returns the report.
#[track_caller]
fn quit(desktop: &Desktop, run: Run) -> Value {
    desktop.xdotool("key Escape");
    run.finish().report_after(0)
}
