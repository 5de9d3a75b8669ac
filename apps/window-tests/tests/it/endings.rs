//! However a run ends, its report and its recording are complete.

use window_tests::{Desktop, Manager, Outcome, Program, Run, until};

use crate::{FOCUSED, HEARTBEAT, OPENBOX, OpenWindow, PAUSED, find_probe, open};

/// Records the probe until `end` has ended it with `status`, then replays that.
pub(crate) fn record_end_and_replay(
    desktop: &mut Desktop,
    status: i32,
    end: impl FnOnce(&mut Desktop, Run) -> Outcome,
) -> String {
    let recording = desktop.path("run.rec");
    let run = Program::on(desktop, "probe").file("--record", &recording).start();
    find_probe(desktop);
    run.expect(HEARTBEAT);
    let outcome = end(desktop, run);
    let output = outcome.output.clone();
    let report = outcome.report_after(status);

    let replay = Program::without_display("probe").flags("--headless").file("--replay", &recording);
    let replay = replay.start().finish();
    assert!(!replay.output.contains("cut off"), "{}", replay.output);
    assert_eq!(replay.report_after(0)["ticks"], report["ticks"]);
    output
}

#[test]
#[ignore = "needs Xvfb"]
fn ctrl_c_and_sigterm_stop_cleanly_even_while_minimised() {
    let mut desktop = Desktop::start(OPENBOX);
    record_end_and_replay(&mut desktop, 0, |_, run| run.stop_with("INT"));
    record_end_and_replay(&mut desktop, 0, |desktop, mut run| {
        desktop.xdotool(&format!("windowminimize {}", run.window(desktop, "Probe")));
        run.expect(PAUSED);
        run.stop_with("TERM")
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn closing_the_window_stops_cleanly() {
    record_end_and_replay(&mut Desktop::start(OPENBOX), 0, |desktop, mut run| {
        run.window(desktop, "Probe");
        desktop.xdotool("key alt+F4");
        run.finish()
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_destroyed_from_outside_stops_cleanly() {
    record_end_and_replay(&mut Desktop::start(OPENBOX), 0, |desktop, mut run| {
        desktop.xdotool(&format!("windowclose {}", run.window(desktop, "Probe")));
        run.finish()
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_death_of_the_x_server_or_the_compositor_is_an_error_that_loses_nothing() {
    for manager in [Manager::None, Manager::Weston] {
        let output = record_end_and_replay(&mut Desktop::start(manager), 1, |desktop, run| {
            desktop.shut_down();
            run.finish()
        });
        assert!(output.contains("error: "), "{output}");
    }
}

/// winit answers a loss of focus with a request, and panics if that cannot be sent.
#[test]
#[ignore = "needs Xvfb"]
fn the_last_events_of_a_dead_x_server_cause_no_panic() {
    let output = record_end_and_replay(&mut Desktop::start(OPENBOX), 1, |desktop, mut run| {
        let window = run.window(desktop, "Probe");
        run.expect(FOCUSED);
        run.signal("STOP");
        desktop.xdotool(&format!("windowminimize {window}"));
        until("the window is minimised", || !desktop.shows(window));
        desktop.shut_down();
        run.stop_with("CONT")
    });
    assert!(output.contains("error: the connection to the display was lost"), "{output}");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_panic_in_the_game_still_writes_the_report() {
    let desktop = Desktop::start(Manager::None);
    let OpenWindow { run, .. } = open(&desktop, Program::on(&desktop, "probe"), "Probe");
    desktop.xdotool("key x");
    let outcome = run.finish();
    assert_eq!(outcome.status, Some(101), "{}", outcome.output);
    assert!(outcome.report["ticks"].as_u64() > Some(0));
}
