//! However a run ends, its report and its recording are complete.

use window_tests::Wine;

use crate::open;

#[test]
#[ignore = "needs wine"]
fn closing_the_console_stops_cleanly() {
    let wine = Wine::start();
    let recording = wine.desktop.path("run.rec");
    let run = open(&wine, wine.program("balls").file("--record", &recording));
    wine.close_console("Balls");
    let report = run.finish().report_after(0);

    let replay = wine.program("balls").flags("--headless").file("--replay", &recording);
    let replay = replay.start().finish();
    assert!(!replay.output.contains("cut off"), "{}", replay.output);
    assert_eq!(replay.report_after(0)["ticks"], report["ticks"]);
}
