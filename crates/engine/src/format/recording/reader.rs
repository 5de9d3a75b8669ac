//! Reads a recording as a stream, one block at a time.

use std::collections::VecDeque;
use std::io::Read;
use std::time::Duration;

use evenstep_input::{Bindings, Input};
use evenstep_loop::Step;
use serde::Deserialize;

use super::block::BlockReader;
use super::records::{
    CheckRecord, FrameRecord, HeaderRecord, HeaderTail, InputTrack, LedgerRecord, Record,
    SeekRecord, SettingsRecord, TickRecord, add_delta,
};
use crate::game::{SaveMap, Status, UpdateTiming};
use crate::timeline::{Ending, Entry, FrameStart, Header, ShortChecksum};

const BAD_LEDGER: &str = "its ledger is out of range";

/// One frame of a recording. Its ticks come from [`Reader::next_tick`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct RecordedFrame {
    pub(crate) start: FrameStart,
    pub(crate) ticks: u32,
    /// `None` if it did not run.
    pub(crate) update: Option<UpdateTiming>,
    /// The checksum and the status at the end of the frame.
    pub(crate) checksum: Option<ShortChecksum>,
    pub(crate) status: Status,
}

impl RecordedFrame {
    /// A frame of no length in which nothing happens.
    pub(crate) fn empty(status: Status) -> Self {
        let start = FrameStart { length: Duration::ZERO, hidden: false };
        Self { start, ticks: 0, update: None, checksum: None, status }
    }
}

/// Gives a recording's frames and ticks in order. Errors are text that names the cause.
pub(crate) struct Reader {
    blocks: BlockReader<Box<dyn Read>>,
    block: Vec<u8>,
    /// Where the next frame starts in `block`, and where the current frame's next tick does.
    frame_offset: usize,
    tick_offset: usize,
    ticks_left: u32,
    next_tick_number: u64,
    /// Those of the current frame, or of the end, that have not been taken.
    seeks: VecDeque<SeekRecord>,
    tick_input: InputTrack,
    update_input: InputTrack,
    /// For a recording from before the game had actions. Otherwise there are none.
    pub(crate) bindings: Bindings,
    // Values are stored as differences from these.
    last_length: Duration,
    last_dt: Duration,
    last_status: Status,
    /// The last checksum stored before the next tick, and before the next frame.
    tick_checksum: Option<ShortChecksum>,
    frame_checksum: Option<ShortChecksum>,
    ending: Option<Ending>,
}

impl Reader {
    pub(crate) fn open(source: impl Read + 'static) -> Result<(Header, Self), String> {
        let mut blocks = BlockReader::open(Box::new(source) as Box<dyn Read>)?;
        let contents = blocks.next()?.ok_or("the recording is cut off inside its header")?;
        let mut offset = 0;
        let header: HeaderRecord = take(&contents, &mut offset)?;
        let tail = if offset == contents.len() {
            HeaderTail { version: 1, has_actions: false, saves: SaveMap::new() }
        } else {
            take(&contents, &mut offset)?
        };
        if tail.version != blocks.version {
            return Err(damaged("its header is of another format version"));
        }
        let header = header.decode(tail).map_err(damaged)?;
        let reader = Self {
            blocks,
            block: Vec::new(),
            frame_offset: 0,
            tick_offset: 0,
            ticks_left: 0,
            next_tick_number: 0,
            seeks: VecDeque::new(),
            tick_input: InputTrack::default(),
            update_input: InputTrack::default(),
            bindings: Bindings::new(),
            last_length: Duration::ZERO,
            last_dt: Duration::ZERO,
            last_status: Status::initial(header.settings),
            tick_checksum: None,
            frame_checksum: None,
            ending: None,
        };
        Ok((header, reader))
    }

    /// The next frame, or `None` at the end. What was not read of the last frame is skipped.
    pub(crate) fn next_frame(&mut self) -> Result<Option<RecordedFrame>, String> {
        while self.next_tick()?.is_some() {}
        self.seeks.clear();
        if self.ending.is_some() {
            return Ok(None);
        }
        while self.frame_offset == self.block.len() {
            let Some(block) = self.blocks.next()? else { return Ok(None) };
            self.block = block;
            self.frame_offset = 0;
        }
        let frame: FrameRecord<'_> = loop {
            match take(&self.block, &mut self.frame_offset)? {
                Record::Seek(seek) => self.seeks.push_back(seek),
                Record::Frame(frame) => break frame,
                Record::End { checksum, ledger, settings } => {
                    return self.read_end(checksum, &ledger, settings).map(|()| None);
                }
            }
        };
        self.check_seeks(frame.ticks.saturating_add(frame.update.is_some().into()))?;

        // The frame's ledger and checksum depend on its ticks, so look through them once now.
        self.tick_offset = self.frame_offset;
        self.ticks_left = frame.ticks;
        self.tick_checksum = self.frame_checksum;
        let (mut dt, mut tick_spans) = (self.last_dt, Duration::ZERO);
        for _ in 0..frame.ticks {
            let (tick, checksum): (TickRecord<'_>, CheckRecord<'_>) =
                take(&self.block, &mut self.frame_offset)?;
            checksum.decode(&mut self.frame_checksum);
            dt = add_delta(dt, tick.dt);
            tick_spans += add_delta(dt, tick.span);
        }

        let length = add_delta(self.last_length, frame.length);
        self.last_length = length;
        let status = &mut self.last_status;
        let update = frame.update.map(|update| -> Result<_, String> {
            self.update_input.decode_with(update.input, &self.bindings)?;
            let real_dt = add_delta(length, update.real_dt);
            let settings = SettingsRecord::decode_change(update.settings, &mut status.settings)?;
            Ok(UpdateTiming { dt: add_delta(real_dt, update.dt), real_dt, settings })
        });
        let update = update.transpose().map_err(damaged)?;
        if !(0.0..=1.0).contains(&frame.alpha) {
            return Err(damaged(format!("a frame has alpha {}", frame.alpha)));
        }
        SettingsRecord::decode_change(frame.settings, &mut status.settings).map_err(damaged)?;
        status.alpha = frame.alpha;
        let ledger = frame.ledger.decode(&status.ledger, length, tick_spans);
        status.ledger = ledger.ok_or_else(|| damaged(BAD_LEDGER))?;
        Ok(Some(RecordedFrame {
            start: FrameStart { length, hidden: frame.hidden },
            ticks: frame.ticks,
            update,
            checksum: frame.checksum.decode(&mut self.frame_checksum),
            status: *status,
        }))
    }

    /// Refuses seeks that would never be due in a frame of so many ticks and updates.
    fn check_seeks(&self, count: u32) -> Result<(), String> {
        let is_in_order = self.seeks.iter().map(|seek| seek.after).chain([count]).is_sorted();
        if is_in_order { Ok(()) } else { Err(damaged("a rewind is out of place")) }
    }

    fn read_end(
        &mut self,
        checksum: Option<u64>,
        ledger: &LedgerRecord,
        settings: Option<SettingsRecord>,
    ) -> Result<(), String> {
        if self.frame_offset != self.block.len() || !self.blocks.at_end()? {
            return Err(damaged("there is data after its end"));
        }
        self.check_seeks(0)?;
        let mut status = self.last_status;
        let ledger = ledger.decode(&status.ledger, Duration::ZERO, Duration::ZERO);
        status.ledger = ledger.ok_or_else(|| damaged(BAD_LEDGER))?;
        SettingsRecord::decode_change(settings, &mut status.settings).map_err(damaged)?;
        self.ending = Some(Ending { checksum, status });
        Ok(())
    }

    /// The current frame's next [`Entry::Tick`], or `None` after its last.
    pub(crate) fn next_tick(&mut self) -> Result<Option<Entry<'_>>, String> {
        let Some(left) = self.ticks_left.checked_sub(1) else { return Ok(None) };
        self.ticks_left = left;
        let (tick, checksum): (TickRecord<'_>, CheckRecord<'_>) =
            take(&self.block, &mut self.tick_offset)?;
        self.tick_input.decode_with(tick.input, &self.bindings).map_err(damaged)?;
        self.last_dt = add_delta(self.last_dt, tick.dt);
        let span = add_delta(self.last_dt, tick.span);
        let step = Step::new(self.next_tick_number, self.last_dt).with_span(span);
        self.next_tick_number = self.next_tick_number.saturating_add(1);
        let expected = checksum.decode(&mut self.tick_checksum);
        Ok(Some(Entry::Tick { step, input: &self.tick_input.input, expected }))
    }

    /// Whether a seek comes next, once `done` of the frame's ticks and its update have run.
    pub(crate) fn has_seek(&self, done: u32) -> bool {
        self.seeks.front().is_some_and(|seek| seek.after <= done)
    }

    /// Takes the next seek, and returns the tick that it goes to.
    pub(crate) fn next_seek(&mut self) -> Option<u64> {
        self.next_tick_number = self.seeks.pop_front()?.tick;
        Some(self.next_tick_number)
    }

    /// The number of the next tick, unless a seek comes first.
    pub(crate) fn position(&self) -> u64 {
        self.next_tick_number
    }

    /// The input that the last tick saw.
    pub(crate) fn tick_input(&self) -> &Input {
        &self.tick_input.input
    }

    /// The input that the current frame's update saw.
    pub(crate) fn update_input(&self) -> &Input {
        &self.update_input.input
    }

    /// Once `next_frame` has given `None`: how the run ended, unless the file was cut off.
    pub(crate) fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }
}

/// Reads a value at `offset`, and moves the offset past it.
fn take<'a, T: Deserialize<'a>>(bytes: &'a [u8], offset: &mut usize) -> Result<T, String> {
    let (value, rest) = postcard::take_from_bytes(&bytes[*offset..])
        .map_err(|_| damaged("a record is malformed"))?;
    *offset = bytes.len() - rest.len();
    Ok(value)
}

fn damaged(cause: impl AsRef<str>) -> String {
    format!("the recording is damaged: {}", cause.as_ref())
}
