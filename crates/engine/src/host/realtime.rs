//! No window, on the real clock: a server.

use std::thread;

use super::Driver;
use super::pacer::Pacer;

pub(crate) fn run(driver: &mut Driver) {
    let this_thread = thread::current();
    driver.session.transport.set_waker(move || this_thread.unpark());
    let mut pacer = Pacer::new();
    while !driver.session.is_over() {
        let deadline = pacer.schedule(driver);
        driver.begin_wait(deadline, None);
        if let Some(timestamp) = pacer.wait(driver, thread::park_timeout) {
            driver.frame(timestamp);
        }
    }
}
