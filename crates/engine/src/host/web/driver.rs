//! When a page's frames run, and when they are drawn.
//!
//! The browser calls once for each refresh of the display, and the session's limiter picks the
//! calls that are frames. A hidden page gets no such calls, so a slow timer stands in.

use std::time::Duration;

use evenstep_input::Action;

use super::refresh::Refresh;
use super::screen::Screen;
use crate::session::Session;
use crate::{Error, Report, TARGET};

pub(super) struct Driver {
    pub(super) session: Session,
    pub(super) screen: Screen,
    /// The page's time when the session's clock read zero.
    origin_ms: f64,
    /// The latest timestamp. An animation frame's can be earlier than a timer's before it.
    now: Duration,
    refresh: Refresh,
    /// When the last animation frame began, and when our work in it ended.
    last_refresh: Option<(Duration, Duration)>,
    /// What the session was last told.
    hidden: bool,
    focused: bool,
}

impl Driver {
    pub(super) fn new(session: Session, screen: Screen, origin_ms: f64) -> Self {
        Self {
            session,
            screen,
            origin_ms,
            now: Duration::ZERO,
            refresh: Refresh::new(),
            last_refresh: None,
            hidden: false,
            focused: true,
        }
    }

    /// The browser wants a picture, for the refresh at `page_ms`.
    pub(super) fn animate(&mut self, page_ms: f64) {
        self.now = self.now.max(self.time_at(page_ms));
        if let Some((began, ended)) = self.last_refresh
            && let Some(rate) = self.refresh.observe(self.now - began, ended.saturating_sub(began))
        {
            tracing::debug!(target: TARGET, %rate, "display rate");
            self.session.set_display_rate(rate);
        }
        let is_resized = self.survey();
        if (self.frame_if_due() || is_resized) && !self.hidden {
            self.screen.paint(&mut self.session);
        }
        self.rest();
        self.last_refresh = Some((self.now, self.time_at(self.screen.page.now_ms())));
    }

    /// Keeps a hidden page's handles, limits and script going, and its game if that does not pause.
    pub(super) fn idle(&mut self) {
        if self.screen.page.document.hidden() {
            self.survey();
            self.now = self.now.max(self.time_at(self.screen.page.now_ms()));
            self.last_refresh = None;
            self.frame_if_due();
            self.rest();
        }
    }

    /// Tells the session whether anyone can see it, and returns whether the canvas was resized.
    pub(super) fn survey(&mut self) -> bool {
        let is_resized = self.screen.measure();
        let hidden = self.screen.page.document.hidden() || self.screen.is_empty();
        if hidden != self.hidden {
            self.hidden = hidden;
            tracing::debug!(target: TARGET, hidden, "window visibility");
            self.session.act(if hidden { Action::Hide } else { Action::Show });
        }
        is_resized
    }

    pub(super) fn set_focused(&mut self, focused: bool) {
        if std::mem::replace(&mut self.focused, focused) != focused {
            tracing::debug!(target: TARGET, focused, "window focus");
            self.session.act(if focused { Action::Focus } else { Action::Blur });
        }
    }

    fn frame_if_due(&mut self) -> bool {
        // The display's rate is only an estimate. Under a cap that follows it, the limiter would
        // turn away a refresh now and then if the estimate were low.
        let takes_all = self.refresh.is_within(self.session.status().settings.frame_cap);
        let Some(at) = self.session.poll(self.now).or(takes_all.then(|| self.now.into())) else {
            return false;
        };
        self.session.frame(at);
        self.screen.grant(self.session.window());
        true
    }

    /// The browser decides when the next frame is, so its lateness is never our oversleep.
    fn rest(&mut self) {
        let cap = self.session.status().settings.frame_cap;
        self.session.set_budget(Some(self.refresh.budget(cap)));
        self.session.begin_wait_until(None);
    }

    fn time_at(&self, page_ms: f64) -> Duration {
        Duration::try_from_secs_f64((page_ms - self.origin_ms) / 1e3).unwrap_or_default()
    }

    /// Ends the run, and gives the page back its cursor and its window.
    pub(super) fn finish(mut self) -> Result<Report, Error> {
        let wishes = self.session.window_mut();
        (wishes.fullscreen, wishes.cursor_visible) = (false, true);
        self.screen.grant(wishes);
        let (report, ended) = self.session.finish(false);
        ended.map(|()| report)
    }
}
