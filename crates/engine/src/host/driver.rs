//! What every host does for a session: it reads the clock, and carries out the effects.

use std::fs;
use std::rc::Rc;
use std::time::Duration;

use evenstep_loop::Phase;
use evenstep_render::{Image, Target, Viewport};
use evenstep_time::{Clock, Pacing, Rate, Timestamp};

use super::flight::Flight;
use super::saves::SaveStore;
use super::{Inbox, Notices, Recording, SoundOutputs};
use crate::game::{Error, Rumble};
use crate::session::{Report, Session};
use crate::sink::Effect;

/// A session, with the clock that times it and the places that its effects go to.
pub(crate) struct Driver {
    pub(crate) session: Session,
    pub(crate) clock: Rc<dyn Clock>,
    pub(crate) notices: Notices,
    /// What should pace the frames, where there is a choice.
    #[cfg_attr(not(any(display, test)), expect(dead_code, reason = "there is only the timer"))]
    pub(crate) pacing: Pacing,
    pub(crate) inbox: Inbox,
    pub(crate) destinations: Destinations,
}

/// Where a run's effects go.
pub(crate) struct Destinations {
    pub(crate) recording: Option<Recording>,
    pub(crate) flight: Option<Flight>,
    pub(crate) sound: SoundOutputs,
    pub(crate) saves: SaveStore,
    /// They wait here for a display's pads, or for a test to look. Otherwise they are dropped.
    pub(crate) rumbles: Option<Vec<Rumble>>,
}

impl Driver {
    /// Runs a frame's ticks and its update. The first timestamp only starts the clock.
    pub(crate) fn frame(&mut self, at: Timestamp) {
        if self.session.is_over() {
            return self.apply_effects();
        }
        self.inbox.deliver(&mut self.session);
        self.destinations.sound.begin_frame(&mut self.session, at.time());
        self.frame_timed_by(at, |driver| driver.clock.now());
        self.destinations.sound.end_frame(&mut self.session, self.notices);
    }

    /// The same for a frame that nobody waits for, in which no tick is dropped for being slow.
    pub(super) fn frame_without_clock(&mut self, at: Timestamp) {
        self.frame_timed_by(at, |_| at.time());
    }

    fn frame_timed_by(&mut self, at: Timestamp, now: impl Fn(&Self) -> Duration) {
        let mut has_more = self.session.begin_frame(at, now(self));
        while has_more {
            has_more = self.session.continue_frame(now(self));
        }
        self.apply_effects();
        if let Some(flight) = &mut self.destinations.flight {
            flight.end_frame(&mut self.session, self.clock.now());
        }
    }

    /// Completes a seek, between two frames.
    pub(crate) fn finish_seek(&mut self) {
        while self.session.continue_frame(self.clock.now()) || self.session.is_skipping() {
            self.apply_effects();
        }
        self.apply_effects();
    }

    pub(crate) fn draw(&mut self, viewport: Viewport) {
        self.session.draw(viewport, self.clock.now());
    }

    pub(crate) fn raster(&mut self, target: Target<'_>) {
        self.session.raster(target, self.clock.now());
    }

    /// Marks the start of work that hands pixels on, or waits for a buffer to put them in.
    pub(crate) fn begin_present(&mut self) {
        self.session.meter.tracer.begin_phase(Phase::Present, self.clock.now());
    }

    /// Marks the end of a frame's work, where what follows is no wait.
    pub(crate) fn end_phase(&mut self) {
        self.session.meter.tracer.end_phase(self.clock.now());
    }

    /// Ends the timing of frames. What is drawn from now on is not a frame's work.
    pub(crate) fn end_frames(&mut self) {
        self.session.meter.tracer.finish(self.clock.now());
    }

    /// Marks the end of a frame's work, when the next is due at `deadline`. `budget` is how long a
    /// frame should be, if that is not the frame cap's period.
    pub(crate) fn begin_wait(&mut self, deadline: Option<Duration>, budget: Option<Duration>) {
        let budget = budget.or_else(|| self.session.status().settings.frame_cap.map(Rate::period));
        self.session.meter.tracer.set_budget(budget);
        self.session.meter.tracer.begin_wait(self.clock.now(), deadline);
    }

    /// The game as it is now, as opaque RGBA bytes of the viewport's physical size.
    pub(crate) fn render_rgba(&mut self, viewport: Viewport) -> Vec<u8> {
        let size = viewport.physical_size();
        let mut bytes = vec![0; size.x as usize * size.y as usize * 4];
        self.draw(viewport);
        self.raster(Target::rgba(&mut bytes));
        bytes
    }

    /// The same as an image.
    pub(crate) fn render_image(&mut self, viewport: Viewport) -> Image {
        let size = viewport.physical_size();
        let image = Image::from_rgba(size.x, size.y, &self.render_rgba(viewport));
        image.expect("the viewport's size is valid, and the bytes are made for it")
    }

    /// Ends the run and completes its files. Returns the report, and the first thing that went
    /// wrong. `panic` is the message of the one that ended it.
    pub(crate) fn finish(&mut self, panic: Option<&str>) -> (Report, Result<(), Error>) {
        self.end_frames();
        let report = self.session.finish(panic.is_some());
        self.apply_effects();
        self.inbox.close();
        let Destinations { recording, flight, sound, saves, .. } = &mut self.destinations;
        let recorded = recording.as_mut().map_or(Ok(()), Recording::finish);
        let (mixed, stored) = (sound.finish(&self.session), saves.finish(self.notices));
        flight.iter_mut().for_each(|flight| flight.finish(&self.session, panic));
        (report, self.session.result().and(recorded).and(mixed).and(stored))
    }

    /// The recording so far as a whole file, if it is kept in memory.
    #[cfg(any(browser, test))]
    pub(crate) fn recording_bytes(&self) -> Option<Vec<u8>> {
        self.destinations.recording.as_ref()?.to_bytes(self.session.last_block())
    }

    fn apply_effects(&mut self) {
        let Destinations { recording, flight, saves, rumbles, .. } = &mut self.destinations;
        let mut result = Ok(());
        for effect in self.session.take_effects() {
            result = result.and(match effect {
                Effect::Warn(warning) => {
                    self.notices.warn(format_args!("{warning}"));
                    Ok(())
                }
                Effect::Dump => {
                    flight.iter_mut().for_each(Flight::request);
                    Ok(())
                }
                Effect::WriteBlock(block) => {
                    flight.iter_mut().for_each(|flight| flight.add_block(&block));
                    recording.as_mut().map_or(Ok(()), |recording| recording.write(block))
                }
                Effect::Store(name, bytes) => {
                    saves.store(name, bytes);
                    Ok(())
                }
                Effect::Rumble(rumble) => {
                    rumbles.iter_mut().for_each(|rumbles| rumbles.push(rumble));
                    Ok(())
                }
                Effect::WriteText(path, text) => {
                    fs::write(&path, text).map_err(|cause| Error::output(&path, cause))
                }
            });
        }
        if saves.poll(self.notices) {
            self.session.save_error = saves.failure();
        }
        if let Err(error) = result {
            self.session.fail(error);
        }
    }
}
