//! No window, on the real clock: a server.

use crate::session::Session;

pub(crate) fn run(session: &mut Session) {
    while !session.is_over() {
        session.begin_wait();
        if let Some(timestamp) = session.wait() {
            session.frame(timestamp);
        }
    }
}
