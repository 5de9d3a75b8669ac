//! Names for the combinations of features and target that decide which hosts are built.

fn main() {
    cfg_aliases::cfg_aliases! {
        desktop_window: { all(feature = "window", not(target_family = "wasm")) },
        browser: { all(feature = "window", feature = "cli", target_family = "wasm") },
        display: { any(desktop_window, browser) },
        gamepads: { all(feature = "gamepad", display) },
        command_line: { all(feature = "cli", not(target_family = "wasm")) },
    }
    println!("cargo::rerun-if-changed=build.rs");
}
