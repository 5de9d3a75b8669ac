//! No window, on a simulated clock: headless runs, exports and tests.

use std::path::Path;
use std::time::Duration;
use std::vec;

use evenstep_time::{Clock, Limiter, ManualClock, Rate, Timestamp};

use super::progress::Progress;
use crate::api::options::Limits;
use crate::files::export::Exporter;
use crate::run::open_recording;
use crate::session::Session;
use crate::{Error, Options};

/// How long a run lasts when nothing says when to stop.
const DEFAULT_LENGTH: Duration = Duration::from_secs(5);
/// How long game time may stand still before a wait for ticks is given up. An update can end a
/// pause by itself, as after a countdown, so it is not given up at once.
const PATIENCE: Duration = Duration::from_secs(5);

/// Gives a session frames on a simulated clock.
pub(crate) struct Simulation {
    clock: ManualClock,
    pace: Pace,
    /// The rate when the game has no cap, and always under an export.
    rate: Rate,
    limiter: Limiter,
    limits: Limits,
    export: Option<(Exporter, Progress)>,
    /// When a tick last ran or game time last passed.
    moved_at: Duration,
}

/// What decides when the next frame is.
enum Pace {
    /// The frame cap.
    Cap,
    Listed(vec::IntoIter<Duration>),
    Recorded,
    /// An even rate, at which a replay is sampled.
    Resampled,
}

impl Simulation {
    /// Starts the session's clock.
    pub(crate) fn new(
        clock: ManualClock,
        rate: Rate,
        frame_lengths: Option<Vec<Duration>>,
        size: (u32, u32),
        options: &Options,
        session: &mut Session,
    ) -> Result<Self, Error> {
        let pace = match (frame_lengths, &options.replay, &options.export) {
            (Some(lengths), ..) => {
                session.set_budget(options.fps.is_none().then(|| median(&lengths)));
                Pace::Listed(lengths.into_iter())
            }
            (None, Some(_), Some(_)) => Pace::Resampled,
            (None, Some(_), None) => Pace::Recorded,
            (None, None, _) => Pace::Cap,
        };
        let export = options.export.as_deref().map(|path| Exporter::create(path, size, rate));
        let progress =
            || Progress::new(options.attended, || expected_frames(options, rate, session));
        let export = export.transpose()?.map(|exporter| (exporter, progress()));
        let mut limiter = Limiter::new(rate).with_eco(true);
        limiter.restart(Duration::ZERO);
        let (limits, moved_at) = (options.limits, Duration::ZERO);
        let simulation = Self { clock, pace, rate, limiter, limits, export, moved_at };
        session.frame(simulation.timestamp());
        Ok(simulation)
    }

    pub(crate) fn clock(&self) -> &ManualClock {
        &self.clock
    }

    /// Runs the session to its end.
    pub(crate) fn run(&mut self, session: &mut Session) {
        let is_open_ended = matches!(self.pace, Pace::Cap);
        let Limits { elapsed, frames, ticks } = self.limits;
        let needs_ticks = is_open_ended && elapsed.is_none() && frames.is_none();
        while !session.is_over() {
            self.frame(session);
            if session.is_over() || !needs_ticks {
                continue;
            }
            if ticks.is_none() && self.clock.now() >= DEFAULT_LENGTH {
                if session.has_script_left() {
                    let remedy = if session.is_still() && session.next_script_time().is_none() {
                        "they wait for ticks, and it is paused or at speed 0: time them in s or ms"
                    } else {
                        "give --seconds or --ticks"
                    };
                    session.notices().give(format_args!(
                        "the run ends after the default 5 s with script lines left; {remedy}"
                    ));
                }
                session.stop();
            } else if self.is_stuck(session) {
                let ticks = session.status().ticks;
                session.notices().give(format_args!(
                    "the run ends before tick {ticks}: it is paused or at speed 0, with nothing \
                     left to resume it"
                ));
                session.stop();
            }
        }
        self.finish(session);
    }

    /// Whether no more ticks can be expected.
    pub(crate) fn is_stuck(&self, session: &Session) -> bool {
        matches!(self.pace, Pace::Cap)
            && self.clock.now().saturating_sub(self.moved_at) >= PATIENCE
            && session.next_script_time().is_none()
    }

    pub(crate) fn renew_patience(&mut self) {
        self.moved_at = self.clock.now();
    }

    /// Moves the clock to the next frame, and runs it.
    pub(crate) fn frame(&mut self, session: &mut Session) {
        match &mut self.pace {
            Pace::Listed(lengths) => {
                let (length, is_last) = (lengths.next().unwrap_or_default(), lengths.len() == 0);
                self.frame_of(session, length);
                if is_last {
                    session.stop();
                }
            }
            Pace::Recorded => {
                let due = self.clock.now() + session.next_recorded_length().unwrap_or_default();
                session.begin_wait_until(Some(due));
                self.clock.set(due);
                self.play(session, self.timestamp());
            }
            Pace::Cap | Pace::Resampled => {
                let cap = session.status().settings.frame_cap.filter(|_| self.export.is_none());
                self.limiter.set_rate(cap.unwrap_or(self.rate));
                session.begin_wait_until(self.limiter.deadline());
                let wake = self.limiter.wait(&self.clock);
                self.play(session, wake.timestamp());
            }
        }
    }

    /// Runs a frame of just this length. If it is late, that is blamed on `outside`.
    pub(crate) fn frame_of(&mut self, session: &mut Session, length: Duration) {
        session.pass(&self.clock, length);
        self.limiter.restart(self.clock.now());
        self.play(session, self.timestamp());
    }

    /// Listed lengths stand for real readings, with their noise. All others are exact.
    fn timestamp(&self) -> Timestamp {
        let now = self.clock.now();
        if matches!(self.pace, Pace::Listed(_)) { now.into() } else { Timestamp::exact(now) }
    }

    fn play(&mut self, session: &mut Session, at: Timestamp) {
        session.apply_commands();
        if session.is_over() {
            return;
        }
        let ticks = session.status().ticks;
        if matches!(self.pace, Pace::Resampled) {
            session.seek(at.time());
        } else {
            session.frame(at);
        }
        if !session.is_still() || session.status().ticks > ticks {
            self.moved_at = at.time();
        }

        let Some((exporter, progress)) = &mut self.export else { return };
        let picture = session.picture_bytes(session.viewport());
        session.begin_present();
        let pushed = exporter.push(picture);
        progress.advance();
        let is_enough = self.limits.frames.is_some_and(|limit| exporter.frames() >= limit)
            || self.limits.elapsed.is_some_and(|limit| at.time() >= limit);
        match pushed {
            Ok(is_read) if is_read && !is_enough => {}
            Ok(_) => session.stop(),
            Err(error) => session.fail(error),
        }
    }

    /// Waits for the export to be written.
    pub(crate) fn finish(&mut self, session: &mut Session) {
        match self.export.take().map(|(exporter, _)| exporter.finish()) {
            Some(Err(error)) => session.fail(error),
            Some(Ok(stale @ 1..)) => session.notices().warn(format_args!(
                "the folder also holds later frames of an earlier export, {stale} in all"
            )),
            _ => {}
        }
    }
}

fn median(lengths: &[Duration]) -> Duration {
    *lengths.to_vec().select_nth_unstable(lengths.len() / 2).1
}

/// How many frames an export will have, as far as that can be known beforehand.
fn expected_frames(options: &Options, rate: Rate, session: &Session) -> Option<u64> {
    let Limits { elapsed, frames, ticks } = options.limits;
    let length = match &options.replay {
        Some(path) => recorded_length(path),
        None => (options.limits == Limits::default()).then_some(DEFAULT_LENGTH),
    };
    let settings = session.status().settings;
    let of_ticks = ticks.map(|ticks| match settings.tick_rate {
        Some(tick_rate) => {
            let seconds = tick_rate.time_of(ticks).as_secs_f64() / settings.speed.as_f64();
            (seconds * rate.as_f64()).ceil() as u64
        }
        None => ticks,
    });
    let of_times = [length, elapsed].map(|time| time.map(|time| rate.count_in(time)));
    of_times.into_iter().chain([frames, of_ticks]).flatten().min()
}

fn recorded_length(path: &Path) -> Option<Duration> {
    // A pipe cannot be read twice.
    let (_, mut reader) = path.is_file().then(|| open_recording(path).ok())??;
    let mut length = Duration::ZERO;
    while let Ok(Some(frame)) = reader.next_frame() {
        length = frame.status.ledger.elapsed;
    }
    Some(length)
}
