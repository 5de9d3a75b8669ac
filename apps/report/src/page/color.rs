//! The page's colours. Phases have those of the engine's panel, which are Okabe and Ito's.

use maud::{Markup, html};
pub(super) use plotters::style::RGBColor as Color;

pub(super) const FRAMES: Color = hex(0x3b5bb5);
pub(super) const GRID: Color = hex(0xeceef2);
pub(super) const AXIS: Color = hex(0xc4c9d4);
pub(super) const LABEL: Color = hex(0x5b6375);

const RUNS: [u32; 8] =
    [0x3b5bb5, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x1c2130, 0x8a8f3c];

const fn hex(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color(red, green, blue)
}

/// The colour of a phase or of a hitch's cause.
pub(super) fn phase(name: &str) -> Color {
    hex(match name {
        "input" => 0xe3d32b,
        "tick" => 0x009e73,
        "update" => 0xcc79a7,
        "draw" => 0x56b4e9,
        "raster" => 0x0072b2,
        "present" => 0xe69f00,
        "outside" => 0x999999,
        "oversleep" => 0xd55e00,
        "wait" => 0xdfe3ec,
        _ => 0x4a5166,
    })
}

pub(super) fn run(index: usize) -> Color {
    hex(RUNS[index % RUNS.len()])
}

pub(super) fn background(Color(red, green, blue): Color) -> String {
    format!("background:#{red:02x}{green:02x}{blue:02x}")
}

/// A name with a square of its colour.
pub(super) fn key(color: Color, name: &str) -> Markup {
    html! { span.key { i style=(background(color)) {} (name) } }
}

pub(super) fn phase_key(name: &str) -> Markup {
    key(phase(name), name)
}
