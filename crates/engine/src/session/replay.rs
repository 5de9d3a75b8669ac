//! A frame whose ticks a recording decides.

use std::path::PathBuf;
use std::time::Duration;

use evenstep_loop::Phase;
use evenstep_time::{Limiter, Rate};

use super::{Core, Status};
use crate::api::control::Request;
use crate::files::recording::{self, FrameRecord, Reader};
use crate::{Error, ErrorKind};

pub(crate) struct Replay {
    path: PathBuf,
    reader: Reader,
    /// The frame to play next. Under an export, some of its ticks may have run.
    next: Option<FrameRecord>,
    /// How things stood after the last whole frame, and how long all the whole frames were.
    last: Status,
    played: Duration,
    /// How many ticks had run when a checksum last agreed.
    agreed: u64,
    /// Paces a real clock to the recorded lengths.
    pub(super) limiter: Limiter,
    is_started: bool,
}

impl Replay {
    pub(crate) fn new(path: PathBuf, reader: Reader, start: Status) -> Self {
        let (limiter, played) = (Limiter::new(None), Duration::ZERO);
        Self {
            path,
            reader,
            next: None,
            last: start,
            played,
            agreed: 0,
            limiter,
            is_started: false,
        }
    }

    /// The length of the frame to play next.
    pub(super) fn next_length(&self) -> Option<Duration> {
        self.next.as_ref().map(|frame| frame.length)
    }

    /// Plays the next frame up to its drawing. As in a live run, the first call only starts.
    pub(super) fn frame(&mut self, core: &mut Core) -> Result<(), Error> {
        if !std::mem::replace(&mut self.is_started, true) {
            core.meter.start();
            return self.load(core);
        }
        let Some(frame) = self.next.clone() else { return Ok(()) };
        let is_hidden = core.steering.take_unseen();
        core.begin_frame(frame.unseen || is_hidden);
        core.meter.begin(Phase::Tick);
        let is_whole = core.limits.ticks.is_none_or(|limit| frame.status.ticks <= limit);
        self.run_ticks(core, frame.status.ticks)?;
        self.book(core)?;
        let ticks = core.status.ticks;

        if let Some(update) = frame.update {
            core.meter.begin(Phase::Update);
            core.stage.update(update, ticks, self.reader.update_input());
            core.stage.control.requests.clear();
        }
        if !is_whole {
            return Ok(());
        }
        if differs(core, frame.check) {
            let place =
                format!("in the update of frame {}, before tick {ticks}", core.meter.frames - 1);
            return Err(self.diverged(&place, ticks));
        }
        self.load(core)
    }

    /// Counts the next frame as played. Ticks of it that have not run are dropped, as those that
    /// a stop cuts off are in a live run.
    fn book(&mut self, core: &mut Core) -> Result<(), Error> {
        let Some(frame) = self.next.take() else { return Ok(()) };
        let mut status = Status { ticks: core.status.ticks, ..frame.status };
        while let Some(tick) = self.reader.next_tick().map_err(|it| Error::file(&self.path, it))? {
            status.ledger.simulated = status.ledger.simulated.saturating_sub(tick.step.span());
            status.ledger.dropped = status.ledger.dropped.saturating_add(tick.step.span());
        }
        core.meter.count(frame.length, frame.unseen, status.ticks - self.last.ticks, &status);
        (core.status, self.last) = (status, status);
        self.played = self.played.saturating_add(frame.length);
        Ok(())
    }

    /// Counts the frame that the run ended in the middle of, if it did.
    pub(super) fn finish(&mut self, core: &mut Core) -> Result<(), Error> {
        if core.status.ticks > self.last.ticks { self.book(core) } else { Ok(()) }
    }

    /// Plays all that happened up to `time`, and works out the alpha for that instant.
    pub(super) fn seek(&mut self, core: &mut Core, time: Duration) -> Result<(), Error> {
        while self.next_length().is_some_and(|length| self.played.saturating_add(length) <= time) {
            self.frame(core)?;
            core.stop_at_limits();
            if core.is_over() {
                return Ok(());
            }
        }
        let Some(frame) = self.next.clone().filter(|_| time > self.played) else { return Ok(()) };
        let share = (time - self.played).div_duration_f64(frame.length);
        let (from, to) = (self.last, frame.status);
        let steps = (to.ticks - from.ticks) as f64;
        let (ticks, alpha) = if to.settings.tick_rate.is_some() {
            let start = f64::from(from.alpha);
            let position = start + (steps + f64::from(to.alpha) - start) * share;
            (position.floor().min(steps), position.fract())
        } else {
            // Without fixed steps the tick under way is run early, and drawn in part.
            let position = steps * share;
            (position.ceil(), 1.0 - (position.ceil() - position))
        };
        self.run_ticks(core, from.ticks + ticks as u64)?;
        core.status.alpha = alpha as f32;
        Ok(())
    }

    /// Runs the next frame's ticks until `total` have run in all, or the limit is reached.
    fn run_ticks(&mut self, core: &mut Core, total: u64) -> Result<(), Error> {
        while core.status.ticks < total.min(core.limits.ticks.unwrap_or(u64::MAX)) {
            let tick = self.reader.next_tick().map_err(|cause| Error::file(&self.path, cause))?;
            let Some(tick) = tick else { break };
            let (number, check) = (tick.step.number(), tick.check);
            core.status.ticks += 1;
            core.stage.tick(tick.step, tick.input);
            core.stage.control.requests.clear();
            if differs(core, check) {
                return Err(self.diverged(&format!("at tick {number}"), number));
            }
            if check.is_some() {
                self.agreed = number + 1;
            }
        }
        Ok(())
    }

    /// Reads the next frame, or else ends the run.
    fn load(&mut self, core: &mut Core) -> Result<(), Error> {
        self.next = self.reader.next_frame().map_err(|cause| Error::file(&self.path, cause))?;
        if let Some(length) = self.next_length() {
            self.limiter.set_rate(Rate::from_period(length).ok());
            return Ok(());
        }
        core.obey(Request::Stop);
        let Some(ending) = self.reader.ending() else {
            let (path, seconds) = (self.path.display(), self.played.as_secs_f64());
            core.notices
                .warn(format_args!("{path} was cut off, and plays only up to {seconds:.3} s"));
            return Ok(());
        };
        core.status = ending.status;
        if ending.checksum.is_some_and(|recorded| core.stage.checksum() != Some(recorded)) {
            let ticks = core.status.ticks;
            return Err(self.diverged(&format!("at its end, after {ticks} ticks"), ticks));
        }
        Ok(())
    }

    /// `place` is where a checksum differed, and `ticks` how many ran before that.
    fn diverged(&self, place: &str, ticks: u64) -> Error {
        let mut message = format!("{}: the replay diverged {place}", self.path.display());
        if self.agreed < ticks {
            let first = self.agreed;
            message +=
                &format!("; checksums were thinned, so it may have begun from tick {first} on");
        }
        Error::new(ErrorKind::Diverged, message)
    }
}

fn differs(core: &Core, check: Option<u32>) -> bool {
    check.is_some_and(|recorded| core.stage.checksum().map(recording::short) != Some(recorded))
}
