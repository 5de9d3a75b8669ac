//! What a window and a browser both decide: focus, hiding, the frame budget, and when to draw.
//!
//! Each host finds out the facts in its own way, and tells a [`Display`]. It knows neither winit nor
//! the DOM, so tests drive it on a manual clock.

mod beat;
#[cfg(any(gamepads, test))]
pub(crate) mod pads;
mod surface;
mod vsync;

use std::mem;
use std::time::Duration;

use evenstep_input::Action;
use evenstep_time::{Rate, Timestamp};

use super::Driver;
use super::pacer::Pacer;
use crate::TARGET;
use crate::game::WindowSettings;

pub(crate) use beat::BeatEvent;
pub(crate) use surface::{Surface, WindowChange, paint, viewport};
pub(crate) use vsync::Vsync;

/// The time between the frames of a hidden game that is paused. They keep scripts, limits and the
/// recording going.
pub(crate) const IDLE_INTERVAL: Duration = Duration::from_millis(100);

/// A session that is shown on a display.
pub(crate) struct Display {
    pacer: Pacer,
    vsync: Vsync,
    rate: Rate,
    /// Whether the host has given the rate.
    has_nominal_rate: bool,
    is_hidden: bool,
    is_focused: bool,
    /// The settings that the surface has.
    applied: WindowSettings,
    last_hidden_frame: Option<HiddenFrame>,
    #[cfg(any(gamepads, test))]
    pads: Option<pads::Pads>,
}

#[derive(Clone, Copy)]
struct HiddenFrame {
    time: Duration,
    was_halted: bool,
}

impl Display {
    /// A visible display at 60 Hz, whose surface has these settings.
    pub(crate) fn new(vsync: Vsync, applied: WindowSettings, is_focused: bool) -> Self {
        Self {
            pacer: Pacer::new(),
            vsync,
            rate: Rate::HZ_60,
            has_nominal_rate: false,
            is_hidden: false,
            is_focused,
            applied,
            last_hidden_frame: None,
            #[cfg(any(gamepads, test))]
            pads: None,
        }
    }

    #[cfg(any(gamepads, test))]
    pub(crate) fn with_pads(self, pads: Option<pads::Pads>) -> Self {
        Self { pads, ..self }
    }

    pub(crate) fn is_hidden(&self) -> bool {
        self.is_hidden
    }

    /// Hiding releases all keys, and pauses unless the app opted out.
    pub(crate) fn set_hidden(&mut self, driver: &mut Driver, hidden: bool) {
        if mem::replace(&mut self.is_hidden, hidden) != hidden {
            tracing::debug!(target: TARGET, hidden, "window visibility");
            driver.session.act(if hidden { Action::Hide } else { Action::Show });
            self.pacer.limiter.skip_pictures();
            #[cfg(any(gamepads, test))]
            self.pads.iter_mut().filter(|_| hidden).for_each(pads::Pads::forget_states);
        }
    }

    /// Losing the focus releases all keys, and pauses if the app opted in.
    pub(crate) fn set_focused(&mut self, driver: &mut Driver, focused: bool) {
        if mem::replace(&mut self.is_focused, focused) != focused {
            tracing::debug!(target: TARGET, focused, "window focus");
            driver.session.act(if focused { Action::Focus } else { Action::Blur });
            #[cfg(any(gamepads, test))]
            self.pads.iter_mut().filter(|_| !focused).for_each(pads::Pads::forget_states);
        }
    }

    /// Sets the refresh rate, which the frame cap follows by default.
    pub(crate) fn set_rate(&mut self, driver: &mut Driver, rate: Rate) {
        self.has_nominal_rate = true;
        self.use_rate(driver, rate);
    }

    fn use_rate(&mut self, driver: &mut Driver, rate: Rate) {
        self.pacer.limiter.set_nominal_rate(self.has_nominal_rate.then_some(rate));
        if mem::replace(&mut self.rate, rate) != rate {
            tracing::debug!(target: TARGET, %rate, "display rate");
            driver.session.transport.set_display_rate(rate);
        }
        self.update_ceiling();
    }

    /// Runs a frame's ticks and update, and gives the surface what the game changed of its window.
    pub(crate) fn frame(&mut self, driver: &mut Driver, surface: &mut impl Surface, at: Timestamp) {
        #[cfg(any(gamepads, test))]
        if let Some(pads) = &mut self.pads {
            pads.poll(driver, self.is_focused && !self.is_hidden);
        }
        driver.frame(at);
        #[cfg(any(gamepads, test))]
        self.pads.iter_mut().for_each(|pads| pads.rumble(driver));
        let was_halted = driver.session.transport.is_halted();
        self.last_hidden_frame =
            self.is_hidden.then_some(HiddenFrame { time: at.time(), was_halted });
        if driver.session.is_over() {
            return;
        }
        surface::apply_changes(surface, &mut self.applied, driver.session.window());
        // A window that leaves fullscreen goes back to its old size, so a new one waits for that.
        let is_windowed = |_: &mut u32| !self.applied.fullscreen && !surface.is_fullscreen();
        if let Some(scale) = driver.session.window.wanted_scale.take_if(is_windowed) {
            surface::apply_scale(surface, driver.session.viewport().logical_size(), scale);
        }
    }

    /// The surface has entered or left fullscreen, perhaps because the user made it.
    pub(crate) fn set_fullscreen(&mut self, driver: &mut Driver, fullscreen: bool) {
        self.applied.fullscreen = fullscreen;
        driver.session.window().fullscreen = fullscreen;
    }

    /// Marks the end of a frame's work, and sets how long frames should be.
    pub(crate) fn begin_wait(&mut self, driver: &mut Driver) {
        // If the display starts each frame, a late one is never our oversleep.
        let deadline = self.pacer.schedule(driver).filter(|_| !self.vsync.starts_frames());
        let cap = driver.session.status().settings.frame_cap;
        driver.begin_wait(deadline, self.vsync.budget(self.rate, cap));
        self.publish_pacing(driver);
    }

    fn takes_every_refresh(&self, driver: &Driver) -> bool {
        vsync::refreshes_per_frame(self.rate, driver.session.status().settings.frame_cap) == 1
    }

    /// While the game is hidden and halted, the time before which no frame is needed.
    fn idle_until(&self, driver: &Driver) -> Option<Duration> {
        let last = self.last_hidden_frame.filter(|_| self.is_hidden)?;
        let is_idle = last.was_halted && driver.session.transport.is_halted();
        is_idle.then(|| last.time + IDLE_INTERVAL)
    }
}

/// For a host that sleeps in an event loop.
#[cfg(any(desktop_window, test))]
impl Display {
    /// Applies the commands from handles, and returns when to leave the event loop and call
    /// [`wait`](Self::wait).
    pub(crate) fn handover(&mut self, driver: &mut Driver) -> Duration {
        self.pacer.reschedule(driver);
        let handover = self.pacer.limiter.handover();
        match (self.idle_until(driver), self.last_hidden_frame.filter(|_| self.is_hidden)) {
            (Some(idle_until), _) => handover.unwrap_or_default().max(idle_until),
            // With no cap and nothing to draw, frames would take a whole core.
            (None, Some(last)) => handover.unwrap_or(last.time + self.rate.period()),
            (None, None) => handover.unwrap_or_default(),
        }
    }

    /// Blocks for the last milliseconds before a frame. `None` if a command came first.
    pub(crate) fn wait(&mut self, driver: &mut Driver) -> Option<Timestamp> {
        let clock = driver.clock.clone();
        self.pacer.wait(driver, |time| clock.sleep(time))
    }
}

/// For a host that is called once for each refresh.
#[cfg(any(browser, test))]
impl Display {
    /// Applies the commands from handles, and returns the timestamp if a call at `now` is a frame.
    pub(crate) fn poll(&mut self, driver: &mut Driver, now: Duration) -> Option<Timestamp> {
        self.pacer.reschedule(driver);
        if self.idle_until(driver).is_some_and(|idle_until| now < idle_until) {
            return None;
        }
        // The display's rate is only an estimate. If it is low, a limiter at that rate would skip a
        // refresh now and then.
        let wake = self.pacer.limiter.poll(now);
        wake.map(Timestamp::from).or(self.takes_every_refresh(driver).then(|| now.into()))
    }
}
