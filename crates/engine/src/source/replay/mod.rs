//! A timeline that a recording has decided.
//!
//! The transport's loop moves a playhead through the recording, so pause, speed and single steps
//! work as they do in a live run. The game sees only what was recorded.

mod playhead;
mod sampling;
mod skipping;

use std::path::{Path, PathBuf};
use std::time::Duration;

use evenstep_input::Input;
use evenstep_loop::{Loop, LoopBuilder};
use evenstep_time::Timestamp;

use crate::format::recording::{Reader, RecordedFrame};
use crate::game::{Error, LoopSettings, Status};
use crate::timeline::Entry;

use playhead::{Due, PlayUntil};
pub(crate) use sampling::sample;
pub(crate) use skipping::TakeOverPoint;

/// The most real time that a frame plays, forwards or backwards. As in a live run, neither a stall nor
/// fast-forward can then freeze the window.
pub(crate) const MAX_FRAME_TIME: Duration = Duration::from_millis(250);

/// How the host's frames relate to the recorded ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Playback {
    /// They are the same, stalls included. At any speed but 1 they are resampled.
    AsRecorded,
    /// The host has its own rate, and each of its frames plays up to that instant.
    Resampled,
}

impl Playback {
    /// The loop that moves the playhead. Each of its steps is a stretch of the recording.
    pub(crate) fn game_loop(self) -> LoopBuilder {
        let clamp = match self {
            Self::AsRecorded => MAX_FRAME_TIME,
            // An export loses no time, even at the lowest frame rate.
            Self::Resampled => Duration::from_secs(3600),
        };
        Loop::builder().capped_step(clamp).clamp(clamp).smoothing(false)
    }
}

/// Ticks and updates from a recording.
pub(crate) struct Replay {
    /// The recording's name, for errors.
    path: PathBuf,
    reader: Reader,
    playback: Playback,
    /// The frame that the playhead is in, and how far into it. Before the first, this is empty.
    frame: RecordedFrame,
    playhead: Duration,
    cursor: ReplayCursor,
    /// How many of that frame's ticks have run, and the game time that they cover.
    ticks_run: u32,
    tick_spans: Duration,
    play_until: PlayUntil,
    /// The tick up to which all plays at once, whatever the loop says.
    skip_to: Option<u64>,
    /// The frame before which that ends anyway, and how many have been read.
    skip_to_frame: Option<u64>,
    frames_read: u64,
    take_over: Option<TakeOverPoint>,
    /// While the game is shown in its past, the playhead stays where it is.
    pub(crate) is_held: bool,
    /// The host's last timestamp, and the sum of the time that the loop has been given.
    last_timestamp: Option<Duration>,
    loop_time: Duration,
    /// A handle can give the loop a tick rate, and its steps then leave time pending. The playhead
    /// does not wait for that time, and this is how much of it has been played.
    pending_played: Duration,
    /// The status at the end of the last whole frame.
    recorded: Status,
    /// The same, with the playhead's alpha and the transport's pause.
    status: Status,
}

/// How far the recorded frame has got.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ReplayCursor {
    /// It is over, and the next has not been read.
    Ended,
    NotStarted,
    Started,
    AfterUpdate,
    /// There are no more frames.
    BeforeEnd,
    /// The run is over.
    Finished,
}

impl Replay {
    pub(crate) fn new(
        path: PathBuf,
        reader: Reader,
        settings: LoopSettings,
        playback: Playback,
        take_over: Option<TakeOverPoint>,
    ) -> Self {
        let status = Status::initial(settings);
        Self {
            path,
            reader,
            playback,
            frame: RecordedFrame::empty(status),
            playhead: Duration::ZERO,
            cursor: ReplayCursor::Ended,
            ticks_run: 0,
            tick_spans: Duration::ZERO,
            play_until: PlayUntil::Here,
            skip_to: None,
            skip_to_frame: None,
            frames_read: 0,
            take_over,
            is_held: false,
            last_timestamp: None,
            loop_time: Duration::ZERO,
            pending_played: Duration::ZERO,
            recorded: status,
            status,
        }
    }

    fn has_seek(&self) -> bool {
        self.reader.has_seek(self.ticks_run + u32::from(self.cursor == ReplayCursor::AfterUpdate))
    }

    fn tick(&mut self) -> Result<Option<Entry<'_>>, Error> {
        self.ticks_run += 1;
        if self.play_until == PlayUntil::NextTick {
            let is_last = self.ticks_run == self.frame.ticks;
            self.play_until = if is_last { PlayUntil::FrameEnd } else { PlayUntil::Here };
            self.catch_up();
        }
        let tick = self.reader.next_tick().map_err(|cause| Error::file(&self.path, cause))?;
        if let Some(Entry::Tick { step, .. }) = tick {
            self.tick_spans += step.span();
        }
        Ok(tick)
    }

    fn is_frame_whole(&self) -> bool {
        self.ticks_run == self.frame.ticks && !self.reader.has_seek(u32::MAX)
    }

    fn close_frame(&mut self) {
        let is_whole = self.is_frame_whole();
        let mut status = self.frame.status;
        if !is_whole {
            // The ticks that did not run count as dropped, as they do when a live run stops.
            let simulated = self.recorded.ledger.simulated.saturating_add(self.tick_spans);
            let not_run = status.ledger.simulated.saturating_sub(simulated);
            status.ledger.simulated -= not_run;
            status.ledger.dropped = status.ledger.dropped.saturating_add(not_run);
        }
        self.recorded = status;
        self.status = status;
        self.playhead = self.playhead.saturating_sub(self.frame.start.length);
        self.cursor = if is_whole { ReplayCursor::Ended } else { ReplayCursor::Finished };
    }

    fn end_frame(&mut self) -> Entry<'_> {
        let expected = self.frame.checksum.filter(|_| self.is_frame_whole());
        self.close_frame();
        if self.play_until == PlayUntil::FrameEnd {
            self.play_until = PlayUntil::Here;
        }
        Entry::FrameEnd { status: &self.recorded, expected }
    }

    fn read_frame(&mut self) -> Result<(), Error> {
        let frame = self.reader.next_frame().map_err(|cause| Error::file(&self.path, cause))?;
        self.frames_read += u64::from(frame.is_some());
        self.cursor =
            if frame.is_some() { ReplayCursor::NotStarted } else { ReplayCursor::BeforeEnd };
        self.frame = frame.unwrap_or_else(|| RecordedFrame::empty(self.recorded));
        self.ticks_run = 0;
        self.tick_spans = Duration::ZERO;
        Ok(())
    }

    fn end(&mut self) -> Entry<'_> {
        self.cursor = ReplayCursor::Finished;
        self.skip_to = None;
        self.recorded = self.reader.ending().map_or(self.recorded, |ending| ending.status);
        self.status = self.recorded;
        Entry::End(self.reader.ending())
    }

    fn show_pause(&mut self, game_loop: &Loop) {
        self.status.settings.paused =
            self.recorded.settings.paused || LoopSettings::of(game_loop).paused;
    }

    pub(super) fn begin_frame(&mut self, game_loop: &mut Loop, at: Timestamp) -> bool {
        game_loop.apply_commands();
        let interval = self.last_timestamp.map(|last| at.time().saturating_sub(last));
        self.last_timestamp = Some(at.time());
        self.play_until = PlayUntil::Here;
        match interval {
            _ if self.is_held || self.skip_to.is_some() => {}
            // The recorded length is the frame's length, so the loop has nothing to count or clamp.
            Some(_) if self.is_frame_for_frame(game_loop) => self.play_until = PlayUntil::FrameEnd,
            Some(interval) => self.loop_time += interval,
            None => {}
        }
        game_loop.begin_frame(Timestamp::exact(self.loop_time))
    }

    pub(super) fn next(
        &mut self,
        game_loop: &mut Loop,
        now: Duration,
    ) -> Result<Option<Entry<'_>>, Error> {
        if self.cursor == ReplayCursor::Ended {
            self.read_frame()?;
        }
        let has_arrived = self.is_just_before(self.skip_to) || self.has_read_skips_frame();
        if has_arrived || self.cursor == ReplayCursor::Finished {
            self.skip_to(None);
        }
        let is_halted = self.is_held || self.is_at_last_tick();
        let has_seek = self.has_seek() && game_loop.state().is_active();
        match self.cursor {
            _ if is_halted || self.cursor == ReplayCursor::Finished => {
                game_loop.end_frame();
                self.show_pause(game_loop);
                return Ok(None);
            }
            ReplayCursor::AfterUpdate if !has_seek => return Ok(Some(self.end_frame())),
            ReplayCursor::BeforeEnd if !self.has_seek() => return Ok(Some(self.end())),
            ReplayCursor::BeforeEnd if !has_seek => return Ok(None),
            ReplayCursor::AfterUpdate | ReplayCursor::BeforeEnd => {}
            _ => _ = game_loop.apply_commands(),
        }
        let due = loop {
            if let Some(due) = self.due(game_loop.state()) {
                break due;
            }
            if !self.take_step(game_loop, now) {
                self.end_host_frame(game_loop);
                return Ok(None);
            }
        };
        Ok(match (self.cursor, due, self.frame.update) {
            (ReplayCursor::NotStarted, ..) => {
                self.cursor = ReplayCursor::Started;
                Some(Entry::FrameStart(self.frame.start))
            }
            (_, Due::Seek, _) => {
                self.take_over.iter_mut().for_each(|it| it.seeks = it.seeks.saturating_sub(1));
                self.reader.next_seek().map(Entry::Seek)
            }
            (_, Due::Tick, _) => self.tick()?,
            (ReplayCursor::Started, Due::End, Some(timing)) => {
                self.cursor = ReplayCursor::AfterUpdate;
                Some(Entry::Update { timing, input: self.reader.update_input() })
            }
            (_, Due::End, _) => Some(self.end_frame()),
        })
    }

    pub(crate) fn finish(&mut self, game_loop: &Loop) {
        if matches!(self.cursor, ReplayCursor::Started | ReplayCursor::AfterUpdate) {
            self.close_frame();
        }
        self.show_pause(game_loop);
    }

    pub(super) fn status(&self) -> &Status {
        &self.status
    }

    /// The same, as it was recorded.
    pub(crate) fn recorded_status(&self) -> &Status {
        &self.recorded
    }

    /// The time that the run had dropped by the end of the frame that the playhead is in.
    pub(crate) fn dropped(&self) -> Duration {
        self.frame.status.ledger.dropped
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn last_input(&self) -> &Input {
        self.reader.tick_input()
    }

    /// Whether a tick of the frame has run, and its update has not.
    pub(crate) fn is_among_ticks(&self) -> bool {
        self.cursor == ReplayCursor::Started && self.ticks_run > 0
    }

    /// Whether the run was paused here, and stayed so.
    pub(crate) fn is_in_recorded_pause(&self) -> bool {
        self.recorded.settings.paused && self.frame.status.settings.paused
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.cursor == ReplayCursor::Finished
    }
}
