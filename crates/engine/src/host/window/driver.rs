//! When a window's frames run, and when they are drawn.
//!
//! No platform's `present` waits for the display, so the session's limiter sets the pace. The wait
//! is spent in the event loop, where input stays live, but for its last stretch. Each picture is
//! followed by a request for a redraw, whose answer means that the window system wants another.

use std::time::Duration;

use evenstep_input::Action;
use evenstep_time::{Clock, Rate, RealClock, Timestamp};
use winit::event::WindowEvent;

use super::screen::Screen;
use super::translate;
use super::visibility::Visibility;
use crate::TARGET;
use crate::session::Session;

/// How often we ask whether the window is minimised, which no event tells.
const MINIMIZED_INTERVAL: Duration = Duration::from_millis(100);
/// How often we ask for the display's rate, which may be unknown at first, and differs by monitor.
const RATE_INTERVAL: Duration = Duration::from_secs(1);
/// The time between the frames of a hidden, paused game. They keep scripts, limits and the
/// recording going.
const HIDDEN_INTERVAL: Duration = Duration::from_millis(100);
/// The longest that a frame waits for the window system to want it, before it runs undrawn. It is
/// under the default clamps, so that no game time is dropped.
const LONGEST_HOLD: Duration = Duration::from_millis(70);
/// A damaged window is left to the next frame if that comes this soon.
const SOON: Duration = Duration::from_millis(20);
/// The longest sleep while the user drags the window, which cannot move meanwhile.
const DRAG_NAP: Duration = Duration::from_millis(4);

pub(super) struct Driver {
    screen: Screen,
    clock: RealClock,
    visibility: Visibility,
    /// What the session was last told.
    hidden: bool,
    focused: bool,
    /// Whether the Command key of macOS is down.
    command_held: bool,
    /// Whether the window lacks the latest picture.
    damaged: bool,
    /// Windows runs a loop of its own during a move or resize, and calls us only to redraw.
    dragged: bool,
    /// A frame that is due, and runs once the input of the wait's last stretch has been read.
    due_frame: Option<Timestamp>,
    /// Whether the frame that is due has been held up by the window system.
    held: bool,
    /// When the last frame ran, and whether game time stood still, if the window was hidden.
    unseen_frame: Option<(Duration, bool)>,
    display_rate: Rate,
    ask_minimized_at: Duration,
    ask_rate_at: Duration,
}

impl Driver {
    pub(super) fn new(screen: Screen, clock: RealClock) -> Self {
        Self {
            screen,
            clock,
            visibility: Visibility::default(),
            hidden: false,
            focused: false,
            command_held: false,
            damaged: false,
            dragged: false,
            due_frame: None,
            held: false,
            unseen_frame: None,
            display_rate: Rate::HZ_60,
            ask_minimized_at: Duration::ZERO,
            ask_rate_at: Duration::ZERO,
        }
    }

    pub(super) fn handle(&mut self, session: &mut Session, event: &WindowEvent) {
        match *event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => session.stop(),
            WindowEvent::Resized(size) => {
                self.screen.size = size;
                self.visibility.empty = size.width == 0 || size.height == 0;
                self.damaged = true;
                self.note_drag();
            }
            WindowEvent::Moved(_) => self.note_drag(),
            // A new size follows, if the scale calls for one.
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                self.screen.scale_factor = scale_factor;
            }
            WindowEvent::Occluded(occluded) => {
                self.visibility.occluded = occluded;
                self.ask_minimized_at = Duration::ZERO;
            }
            WindowEvent::Focused(focused) if focused != self.focused => {
                self.focused = focused;
                self.ask_minimized_at = Duration::ZERO;
                tracing::debug!(target: TARGET, focused, "window focus");
                session.act(if focused { Action::Focus } else { Action::Blur });
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.command_held = cfg!(target_os = "macos") && modifiers.state().super_key();
            }
            WindowEvent::KeyboardInput { ref event, .. }
                if self.command_held && event.logical_key.to_text() == Some("q") =>
            {
                session.stop();
            }
            WindowEvent::RedrawRequested => {
                self.damaged |= !self.visibility.redraw_came();
                if self.dragged && !session.is_over() {
                    let rest = self.turn(session).saturating_sub(self.clock.now());
                    self.clock.sleep(rest.min(DRAG_NAP));
                    self.request_redraw();
                }
            }
            _ => {
                let (viewport, scale) = (self.screen.viewport(session), self.screen.scale_factor);
                translate::input(event, viewport, scale, |input| session.input(&input));
            }
        }
    }

    /// The event loop has run out of events. Returns the latest time at which to call again.
    pub(super) fn idle(&mut self, session: &mut Session) -> Duration {
        self.dragged = false;
        self.turn(session)
    }

    fn note_drag(&mut self) {
        if cfg!(windows) {
            self.dragged = true;
            self.request_redraw();
        }
    }

    /// Does what is due, and returns when something next is.
    fn turn(&mut self, session: &mut Session) -> Duration {
        session.apply_commands();
        if let Err(error) = self.screen.check_connection() {
            session.fail(error);
        }
        if session.is_over() {
            return Duration::ZERO;
        }
        if let Some(at) = self.due_frame.take() {
            self.frame(session, at);
            return self.next_frame(session).min(self.ask_minimized_at);
        }
        self.survey(session);

        let (now, next_frame) = (self.clock.now(), self.next_frame(session));
        if now < next_frame {
            if self.damaged && self.wants_picture() && now + SOON < next_frame {
                self.paint(session);
                session.begin_wait();
            }
            return next_frame.min(self.ask_minimized_at);
        }
        let hold = self.visibility.unanswered_since().map(|since| since + LONGEST_HOLD);
        if let Some(until) = hold.filter(|&until| now < until && !self.hidden) {
            if !std::mem::replace(&mut self.held, true) {
                session.begin_present();
            }
            return until;
        }
        self.due_frame = session.wait();
        Duration::ZERO
    }

    /// When to leave the event loop for the next frame.
    fn next_frame(&self, session: &Session) -> Duration {
        let handover = session.handover();
        match self.unseen_frame.filter(|_| self.hidden) {
            // A replay has nothing to keep going, and would lose what it played.
            Some(_) if session.is_still() && session.next_recorded_length().is_some() => {
                Duration::MAX
            }
            Some((last, true)) if session.is_still() => {
                handover.unwrap_or_default().max(last + HIDDEN_INTERVAL)
            }
            // With no cap and no drawing, frames would race.
            Some((last, _)) => handover.unwrap_or(last + self.display_rate.period()),
            None => handover.unwrap_or_default(),
        }
    }

    fn frame(&mut self, session: &mut Session, at: Timestamp) {
        session.frame(at);
        if session.is_over() {
            return;
        }
        self.screen.grant(session.window());
        (self.damaged, self.held) = (true, false);
        if self.wants_picture() {
            self.paint(session);
        }
        self.unseen_frame = self.hidden.then(|| (self.clock.now(), session.is_still()));

        let cap = session.status().settings.frame_cap;
        let refresh = self.display_rate.period();
        let display_is_slower =
            self.screen.is_paced && cap.is_none_or(|cap| cap.period() < refresh);
        session.set_budget(display_is_slower.then_some(refresh));
        session.begin_wait();
    }

    fn wants_picture(&self) -> bool {
        !self.hidden && self.visibility.unanswered_since().is_none()
    }

    fn paint(&mut self, session: &mut Session) {
        self.damaged = false;
        match self.screen.paint(session) {
            Ok(()) => self.request_redraw(),
            Err(error) => session.fail(error),
        }
    }

    fn request_redraw(&mut self) {
        self.visibility.redraw_requested(self.clock.now());
        self.screen.request_redraw();
    }

    /// Asks what no event tells, and passes on to the session what has changed.
    fn survey(&mut self, session: &mut Session) {
        let now = self.clock.now();
        if now >= self.ask_minimized_at {
            self.ask_minimized_at = now + MINIMIZED_INTERVAL;
            self.visibility.minimized = self.screen.is_minimized();
        }
        if now >= self.ask_rate_at {
            self.ask_rate_at = now + RATE_INTERVAL;
            if let Some(rate) = self.screen.display_rate().filter(|&it| it != self.display_rate) {
                tracing::debug!(target: TARGET, %rate, "display rate");
                self.display_rate = rate;
                session.set_display_rate(rate);
            }
        }
        let hidden = self.visibility.is_hidden(now);
        if hidden != self.hidden {
            self.hidden = hidden;
            tracing::debug!(target: TARGET, hidden, "window visibility");
            session.act(if hidden { Action::Hide } else { Action::Show });
        }
    }
}
