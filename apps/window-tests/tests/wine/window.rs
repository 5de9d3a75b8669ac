//! The icon, the scale and fullscreen.

use window_tests::{Area, Desktop, Wine, until};

const WINDOW: &str = "window: ";
/// The probe's colours.
const ICON: u32 = 0x102030;
const GREEN: u32 = 0x00c000;

#[test]
#[ignore = "needs wine"]
fn a_game_has_its_icon_and_sets_its_scale_and_fullscreen() {
    let wine = Wine::start();
    let run = wine.program("probe").start();
    run.expect("focused=true");
    let corner = Area::new(0, 0, 24, 24);
    until("the icon is in the title bar", || wine.desktop.picture(corner).find(ICON).is_some());

    // The desktop is 1100 pixels wide.
    for (key, window, width) in [
        ("3", "3x, fullscreen false", 600),
        ("g", "5x, fullscreen true", 1100),
        ("F11", "3x, fullscreen false", 600),
        ("9", "5x, fullscreen false", 1000),
    ] {
        wine.desktop.xdotool(&format!("key {key}"));
        run.expect_latest(WINDOW, window);
        until(&format!("the scene is {width} wide"), || {
            wine.desktop.picture(Desktop::SCREEN).find(GREEN).is_some_and(|it| it.width == width)
        });
    }
    wine.desktop.xdotool("key Escape");
    run.finish().report_after(0);
}
