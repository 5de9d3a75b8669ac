//! A frame whose ticks the loop decides.

use std::path::PathBuf;
use std::time::Duration;

use evenstep_input::{Action, Event, Input, ScriptPlayer};
use evenstep_loop::Phase;
use evenstep_time::Timestamp;

use super::Core;
use crate::Error;
use crate::api::control::Request;
use crate::files::recording::{self, Ending, FrameRecord, UpdateRecord, Writer};

/// The input of a live run, and its recording.
pub(crate) struct Live {
    tick_input: Input,
    update_input: Input,
    pub(super) script: ScriptPlayer,
    /// What timed lines ask of the loop. It waits for the end of the frame, as a key does.
    deferred: Vec<Action>,
    recorder: Option<Recorder>,
    /// The frame under way. It is still here if the game panicked.
    open_frame: Option<FrameRecord>,
}

pub(crate) struct Recorder {
    pub(crate) path: PathBuf,
    pub(crate) writer: Writer,
    pub(crate) checksum_every: u64,
}

impl Recorder {
    /// The checksum to store for the tick or frame that makes `count`.
    fn check(&self, core: &Core, count: u64) -> Option<u32> {
        let is_due = count.is_multiple_of(self.checksum_every);
        is_due.then(|| core.stage.checksum()).flatten().map(recording::short)
    }
}

impl Live {
    pub(crate) fn new(script: ScriptPlayer, recorder: Option<Recorder>) -> Self {
        Self {
            tick_input: Input::default(),
            update_input: Input::default(),
            script,
            deferred: Vec::new(),
            recorder,
            open_frame: None,
        }
    }

    /// Ticks are not told of what happens during a pause, only of what is held after it.
    pub(super) fn input(&mut self, event: &Event, paused: bool) {
        self.update_input.apply(event);
        if paused { self.tick_input.apply_quietly(event) } else { self.tick_input.apply(event) }
    }

    /// The part of an action that is input.
    pub(super) fn input_of(&mut self, action: Action, paused: bool) {
        match action {
            Action::Input(event) => self.input(&event, paused),
            Action::Blur | Action::Hide => self.input(&Event::FocusLost, paused),
            _ => {}
        }
    }

    /// Runs a frame up to its drawing. The first timestamp only starts the clock.
    pub(super) fn frame(&mut self, core: &mut Core, at: Timestamp) -> Result<(), Error> {
        if !core.steering.game_loop.begin_frame(at) {
            core.meter.start();
            core.status.follow(&core.steering.game_loop);
            return Ok(());
        }
        let unseen = core.steering.take_unseen();
        core.begin_frame(unseen);
        let (length, status) = (core.steering.game_loop.frame().length, core.status);
        self.open_frame = Some(FrameRecord { length, unseen, update: None, check: None, status });

        let elapsed = core.steering.game_loop.ledger().elapsed;
        while let Some(action) = self.script.next_at_time(elapsed) {
            self.input_of(action, core.steering.is_paused());
            self.deferred.push(action);
        }
        self.run_ticks(core)?;
        self.run_update(core);
        self.deferred.drain(..).for_each(|action| core.act(action));

        let steps = core.steering.game_loop.end_frame().steps;
        core.status.follow(&core.steering.game_loop);
        core.meter.count(length, unseen, steps, &core.status);
        let check = self.recorder.as_ref().and_then(|it| it.check(core, core.meter.frames));
        self.close_frame(core, check)?;
        self.update_input.clear_edges();
        Ok(())
    }

    fn run_ticks(&mut self, core: &mut Core) -> Result<(), Error> {
        let mut now = core.meter.begin(Phase::Tick);
        while let Some(step) = core.steering.game_loop.next_tick(now) {
            while let Some(action) = self.script.next_at_tick(step.number()) {
                self.input_of(action, false);
                core.act(action);
            }
            if let Some(Recorder { writer, path, .. }) = &mut self.recorder {
                let written = writer.begin_tick(step, &self.tick_input);
                written.map_err(|error| Error::output(path, error))?;
            }
            core.stage.tick(step, &self.tick_input);
            self.tick_input.clear_edges();
            let count = step.number() + 1;
            if let Some(recorder) = &mut self.recorder {
                recorder.writer.end_tick(recorder.check(core, count));
            }
            core.obey_game();
            if core.limits.ticks == Some(count) {
                core.obey(Request::Stop);
            }
            now = core.meter.clock.now();
        }
        Ok(())
    }

    fn run_update(&mut self, core: &mut Core) {
        core.meter.begin(Phase::Update);
        core.status.follow(&core.steering.game_loop);
        let (frame, settings) = (core.steering.game_loop.frame(), core.status.settings);
        let dt = if settings.paused { Duration::ZERO } else { frame.duration };
        let update = UpdateRecord { dt, real_dt: frame.real_duration, settings };
        if let Some(open) = &mut self.open_frame {
            open.update = Some(update);
        }
        core.stage.update(update, core.status.ticks, &self.update_input);
        core.obey_game();
    }

    fn close_frame(&mut self, core: &Core, check: Option<u32>) -> Result<(), Error> {
        let (Some(frame), Some(recorder)) = (self.open_frame.take(), &mut self.recorder) else {
            return Ok(());
        };
        let frame = FrameRecord { check, status: core.status, ..frame };
        let written = recorder.writer.end_frame(&frame, &self.update_input);
        written.map_err(|error| Error::output(&recorder.path, error))
    }

    /// Completes the recording, with the frame in which the game panicked if it did.
    pub(super) fn finish(&mut self, core: &mut Core, checksum: Option<u64>) -> Result<(), Error> {
        core.status.follow(&core.steering.game_loop);
        if let Some(frame) = &self.open_frame {
            let steps = core.status.ticks - frame.status.ticks;
            core.meter.count(frame.length, frame.unseen, steps, &core.status);
        }
        self.close_frame(core, None)?;
        let Some(Recorder { writer, path, .. }) = self.recorder.take() else { return Ok(()) };
        let written = writer.finish(&Ending { checksum, status: core.status });
        written.map_err(|error| Error::output(&path, error))
    }
}
