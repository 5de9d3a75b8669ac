//! Reads a recording as a stream, one block at a time.

use std::io::Read;
use std::time::Duration;

use evenstep_input::Input;
use evenstep_loop::Step;
use serde::Deserialize;

use super::block::Blocks;
use super::wire::{self, Check, InputTrack, Record, plus};
use super::{Ending, FrameRecord, Header, TickRecord, UpdateRecord};
use crate::Setup;
use crate::session::Status;

const BAD_LEDGER: &str = "its ledger is out of range";

/// Gives a recording's frames and ticks in order. Errors are text that names the cause.
pub(crate) struct Reader {
    blocks: Blocks<Box<dyn Read>>,
    block: Vec<u8>,
    /// Where the next frame starts in `block`, and where the current frame's next tick does.
    frame_at: usize,
    tick_at: usize,
    ticks_left: u32,
    tick_input: InputTrack,
    update_input: InputTrack,
    last_length: Duration,
    last_dt: Duration,
    /// The last checksum stored before the next tick, and before the next frame.
    tick_check: Option<u32>,
    frame_check: Option<u32>,
    last: Status,
    ending: Option<Ending>,
}

impl Reader {
    pub(crate) fn open(source: impl Read + 'static) -> Result<(Header, Self), String> {
        let mut blocks = Blocks::open(Box::new(source) as Box<dyn Read>)?;
        let contents = blocks.next()?.ok_or("the recording is cut off inside its header")?;
        let stored: wire::Header = take(&contents, &mut 0)?;
        let header = Header {
            app: stored.app,
            game_version: stored.game_version,
            engine_version: stored.engine_version,
            setup: Setup { seed: stored.seed, size: stored.size, flags: stored.flags },
            settings: stored.settings.load().map_err(damaged)?,
        };
        let reader = Self {
            blocks,
            block: Vec::new(),
            frame_at: 0,
            tick_at: 0,
            ticks_left: 0,
            tick_input: InputTrack::default(),
            update_input: InputTrack::default(),
            last_length: Duration::ZERO,
            last_dt: Duration::ZERO,
            tick_check: None,
            frame_check: None,
            last: Status::start(header.settings),
            ending: None,
        };
        Ok((header, reader))
    }

    /// The next frame, or `None` at the end. Ticks of the last frame that were not taken are
    /// passed over.
    pub(crate) fn next_frame(&mut self) -> Result<Option<FrameRecord>, String> {
        while self.next_tick()?.is_some() {}
        if self.ending.is_some() {
            return Ok(None);
        }
        while self.frame_at == self.block.len() {
            let Some(block) = self.blocks.next()? else { return Ok(None) };
            (self.block, self.frame_at) = (block, 0);
        }
        let frame = match take(&self.block, &mut self.frame_at)? {
            Record::Frame(frame) => frame,
            Record::End { checksum, ledger, settings } => {
                if self.frame_at != self.block.len() || !self.blocks.at_end()? {
                    return Err(damaged("there is data after its end"));
                }
                let ledger = ledger.load(&self.last.ledger, Duration::ZERO, Duration::ZERO);
                self.last.ledger = ledger.ok_or_else(|| damaged(BAD_LEDGER))?;
                wire::Settings::load_change(settings, &mut self.last.settings).map_err(damaged)?;
                self.ending = Some(Ending { checksum, status: self.last });
                return Ok(None);
            }
        };

        // The frame's totals depend on its ticks, so walk over them once now.
        (self.tick_at, self.ticks_left) = (self.frame_at, frame.ticks);
        self.tick_check = self.frame_check;
        let (mut dt, mut ticked) = (self.last_dt, Duration::ZERO);
        for _ in 0..frame.ticks {
            let (tick, check): (wire::Tick<'_>, Check) = take(&self.block, &mut self.frame_at)?;
            check.load(&mut self.frame_check);
            dt = plus(dt, tick.dt);
            ticked += plus(dt, tick.span);
        }

        let length = plus(self.last_length, frame.length);
        self.last_length = length;
        let update = frame.update.map(|update| -> Result<_, String> {
            self.update_input.load(update.input)?;
            let real_dt = plus(length, update.real_dt);
            let settings = wire::Settings::load_change(update.settings, &mut self.last.settings)?;
            Ok(UpdateRecord { dt: plus(real_dt, update.dt), real_dt, settings })
        });
        let update = update.transpose().map_err(damaged)?;
        if !(0.0..=1.0).contains(&frame.alpha) {
            return Err(damaged(format!("a frame has alpha {}", frame.alpha)));
        }
        wire::Settings::load_change(frame.settings, &mut self.last.settings).map_err(damaged)?;
        self.last.ticks += u64::from(frame.ticks);
        self.last.alpha = frame.alpha;
        let ledger = frame.ledger.load(&self.last.ledger, length, ticked);
        self.last.ledger = ledger.ok_or_else(|| damaged(BAD_LEDGER))?;
        let check = frame.check.load(&mut self.frame_check);
        Ok(Some(FrameRecord { length, unseen: frame.unseen, update, check, status: self.last }))
    }

    /// The current frame's next tick, or `None` after its last.
    pub(crate) fn next_tick(&mut self) -> Result<Option<TickRecord<'_>>, String> {
        let Some(left) = self.ticks_left.checked_sub(1) else { return Ok(None) };
        self.ticks_left = left;
        let (tick, check): (wire::Tick<'_>, Check) = take(&self.block, &mut self.tick_at)?;
        self.tick_input.load(tick.input).map_err(damaged)?;
        self.last_dt = plus(self.last_dt, tick.dt);
        let check = check.load(&mut self.tick_check);
        let step = Step::new(self.last.ticks - u64::from(left) - 1, self.last_dt);
        let step = step.with_span(plus(step.duration(), tick.span));
        Ok(Some(TickRecord { step, input: &self.tick_input.input, check }))
    }

    /// The input that the current frame's update saw.
    pub(crate) fn update_input(&self) -> &Input {
        &self.update_input.input
    }

    /// Once `next_frame` has given `None`: how the run ended, unless the file was cut off.
    pub(crate) fn ending(&self) -> Option<Ending> {
        self.ending
    }
}

fn take<'a, T: Deserialize<'a>>(bytes: &'a [u8], at: &mut usize) -> Result<T, String> {
    let (value, rest) =
        postcard::take_from_bytes(&bytes[*at..]).map_err(|_| damaged("a record is malformed"))?;
    *at = bytes.len() - rest.len();
    Ok(value)
}

fn damaged(cause: impl AsRef<str>) -> String {
    format!("the recording is damaged: {}", cause.as_ref())
}
