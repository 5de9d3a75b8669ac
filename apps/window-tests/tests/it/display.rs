//! Displays that are missing or stale, or that lack a library.

use std::fs;
use std::os::unix::net::UnixListener;

use window_tests::{Desktop, Manager, Program};

use crate::find_probe;

#[test]
#[ignore = "builds the demos"]
fn with_no_display_a_game_gets_an_error_and_a_demo_runs_headless() {
    for display in ["", "nonsense"] {
        let game = Program::without_display("probe").env("DISPLAY", display).start().finish();
        assert_eq!(game.status, Some(1));
        assert!(game.output.contains("error: there is no display"), "{}", game.output);
        assert!(!game.output.contains(".rs"), "{}", game.output);

        let demo = Program::without_display("balls").env("DISPLAY", display).start().finish();
        assert!(
            demo.output.contains("headless") && demo.output.contains(".png"),
            "{}",
            demo.output
        );
        assert_eq!(demo.report_after(0)["frames"], 300);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_stale_wayland_socket_does_not_hide_a_working_x_server() {
    let desktop = Desktop::start(Manager::None);
    drop(UnixListener::bind(desktop.path("stale")).unwrap());
    let _run = Program::on(&desktop, "probe").env("WAYLAND_DISPLAY", "stale").start();
    find_probe(&desktop);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_library_is_named_with_its_package() {
    for (manager, library, package) in [
        (Manager::None, "libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        (Manager::None, "libXcursor.so.1", "libxcursor1"),
        (Manager::None, "libXi.so.6", "libxi6"),
        (Manager::Weston, "libwayland-client.so.0", "libwayland-client0"),
    ] {
        let desktop = Desktop::start(manager);
        // An empty file, found first, makes the library fail to load.
        fs::write(desktop.path(library), "").unwrap();
        fs::write(desktop.path(library).with_extension(""), "").unwrap();
        let program = Program::on(&desktop, "probe").env("LD_LIBRARY_PATH", desktop.path(""));
        let outcome = program.start().finish();
        assert_eq!(outcome.status, Some(1), "{}", outcome.output);
        let advice = format!("without {library}: run `apt install {package}`");
        assert!(outcome.output.contains(&advice), "{}", outcome.output);
    }
}
