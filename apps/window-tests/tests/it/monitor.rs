//! Following the monitor's refresh rate.

use window_tests::{Desktop, Manager};

use crate::{OpenWindow, open_probe};

#[test]
#[ignore = "needs Xvfb"]
fn the_rate_follows_a_change_of_mode_while_the_window_stays_put() {
    let desktop = Desktop::start(Manager::None);
    desktop.set_refresh_rate(75);
    let OpenWindow { run, .. } = open_probe(&desktop, "");
    run.expect("display rate rate=75");
    for hertz in [30, 144] {
        desktop.set_refresh_rate(hertz);
        run.expect(&format!("display rate rate={hertz}"));
    }
}
