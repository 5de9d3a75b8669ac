//! The program that drives winit with only `time` and `loop`.

use window_tests::{Desktop, Program, eventually, until};

use crate::OPENBOX;

/// The square as the last tick left it, and the one that is blended by alpha.
const STEPPED: u32 = 0xe94560;
const BLENDED: u32 = 0x16c79a;
/// Across 600 px in 2 s, at 10 Hz.
const PIXELS_PER_TICK: i32 = 30;

#[test]
#[ignore = "needs Xvfb"]
fn it_interpolates_pauses_steps_and_sums_up() {
    let desktop = Desktop::start(OPENBOX);
    let mut run = Program::on(&desktop, "plain-winit").start();
    let window = run.window(&desktop, "plain-winit");
    let area = desktop.area_of(window);
    let left_of = |color| desktop.picture(area).find(color).map(|square| square.x);
    let between_ticks = |x: i32| (5..PIXELS_PER_TICK - 5).contains(&(x % PIXELS_PER_TICK));
    until("a square is between two ticks", || left_of(BLENDED).is_some_and(between_ticks));

    desktop.xdotool("key p");
    let title = || desktop.xdotool(&format!("getwindowname {window}"));
    until("the title says that it is paused", || title().contains("paused"));
    let before = eventually("the square is drawn", || left_of(STEPPED));
    assert!(!between_ticks(before), "{before}");
    desktop.xdotool("key s");
    let after = eventually("the square moves", || left_of(STEPPED).filter(|&x| x != before));
    assert!((after - before).abs().abs_diff(PIXELS_PER_TICK) <= 1, "{before} to {after}");

    run.expect("timing");
    desktop.xdotool("key Escape");
    let outcome = run.finish();
    assert_eq!(outcome.status, Some(0));
    assert!(["\ntick ", "\ndraw ", "\npresent "].iter().all(|row| outcome.output.contains(row)));
}
