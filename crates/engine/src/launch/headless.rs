//! A run on a simulated clock: its schedule, its export, and when it ends.

use std::time::Duration;

use evenstep_render::{Target, Viewport};
use evenstep_time::{Clock, ManualClock, Rate};

use super::export::Export;
use super::{Options, Outputs};
use crate::host::Driver;
use crate::host::simulated::{Schedule, SimulatedHost};
use crate::session::Limits;

/// How long a run lasts when nothing says when to stop.
pub(super) const DEFAULT_LENGTH: Duration = Duration::from_secs(5);

pub(super) struct HeadlessRun {
    pub(super) driver: Driver,
    pub(super) host: SimulatedHost,
    export: Option<Export>,
    /// For `--profile`, which draws frames that nobody sees: their size, and their pixels.
    unseen: Option<(Viewport, Vec<u32>)>,
    /// Whether it stops once it has been live for `DEFAULT_LENGTH`, and since when it has been.
    has_default_length: bool,
    live_since: Duration,
    /// Whether it could wait for ever for ticks that never come.
    can_get_stuck: bool,
}

impl HeadlessRun {
    /// `clock` is the driver's, and `rate` the frame rate at the start.
    pub(super) fn new(
        mut driver: Driver,
        clock: ManualClock,
        rate: Rate,
        frame_lengths: Option<Vec<Duration>>,
        export: Option<Export>,
        outputs: &Outputs,
        options: &Options,
    ) -> Self {
        let Limits { elapsed, frames, ticks } = options.limits;
        let is_open_ended = frame_lengths.is_none() && elapsed.is_none() && frames.is_none();
        let schedule = match frame_lengths {
            Some(lengths) => {
                let budget = options.fps.is_none().then(|| median(&lengths));
                Schedule::Listed { lengths: lengths.into_iter(), budget }
            }
            None if export.is_some() => Schedule::Constant(rate),
            None => Schedule::Session(rate),
        };
        let is_past_from = options.from.is_some_and(|from| driver.session.ticks() > from);
        let unseen = options.profile.then(|| {
            let size = outputs.viewport.physical_size();
            (outputs.viewport, vec![0; size.x as usize * size.y as usize])
        });
        let mut run = Self {
            host: SimulatedHost::new(clock, schedule, &mut driver),
            driver,
            export,
            unseen,
            has_default_length: is_open_ended && ticks.is_none(),
            live_since: Duration::ZERO,
            can_get_stuck: is_open_ended,
        };
        // A script's run-up is of whole frames, and its last may hold ticks that should be seen.
        if is_past_from {
            run.draw_frame();
        }
        run
    }

    /// Moves the clock to the next frame, and runs it.
    pub(super) fn frame(&mut self) {
        if self.host.frame(&mut self.driver) {
            self.draw_frame();
        }
    }

    /// Runs a frame of just this length.
    pub(super) fn frame_of(&mut self, length: Duration) {
        if self.host.frame_of(&mut self.driver, length) {
            self.draw_frame();
        }
    }

    fn draw_frame(&mut self) {
        if let Some(export) = &mut self.export {
            export.add_frame(&mut self.driver);
        } else if let Some((viewport, pixels)) = &mut self.unseen {
            self.driver.draw(*viewport);
            self.driver.raster(Target::argb(pixels));
        }
        // What a test does between two frames is not their work.
        self.driver.end_phase();
    }

    pub(super) fn run_to_end(&mut self) {
        while !self.driver.session.is_over() {
            self.frame();
            if !self.driver.session.is_over() {
                self.stop_if_endless();
            }
        }
        self.finish_export();
    }

    /// Stops a run that nothing else would stop.
    fn stop_if_endless(&mut self) {
        let Driver { session, notices, .. } = &self.driver;
        let now = self.host.clock().now();
        if !session.is_live() {
            self.live_since = now;
        }
        if self.has_default_length && now - self.live_since >= DEFAULT_LENGTH {
            let due = session.script().map(|script| (script.due_time(), script.due_tick()));
            let remedy = match due.unwrap_or_default() {
                (None, None) => None,
                (None, Some(_)) if session.transport.is_halted() => Some(
                    "they wait for ticks, and it is paused or at speed 0: time them in s or ms",
                ),
                _ => Some("give --seconds or --ticks"),
            };
            if let Some(remedy) = remedy {
                notices.note(format_args!(
                    "the run ends after the default 5 s with script lines left; {remedy}"
                ));
            }
        } else if let Some(cause) = self.host.why_stuck(&self.driver).filter(|_| self.can_get_stuck)
        {
            notices.note(format_args!("the run ends before tick {}: {cause}", session.ticks()));
        } else {
            return;
        }
        self.driver.session.stop();
    }

    /// Waits for the export to be written.
    pub(super) fn finish_export(&mut self) {
        if let Some(export) = self.export.take() {
            export.finish(&mut self.driver);
        }
    }
}

fn median(lengths: &[Duration]) -> Duration {
    *lengths.to_vec().select_nth_unstable(lengths.len() / 2).1
}
