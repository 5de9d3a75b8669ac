//! Turns a run's frames into the contents of a recording's blocks.

use std::mem;
use std::time::Duration;

use evenstep_input::Input;
use evenstep_loop::Step;
use serde::Serialize;

use super::block::{MAX_BLOCK, VERSION};
use super::records::{
    CheckRecord, FrameRecord, HeaderRecord, HeaderTail, InputTrack, LedgerRecord, PartBytes,
    Record, SeekRecord, SettingsRecord, TickRecord, UpdateRecord, delta,
};
use crate::game::{Status, UpdateTiming};
use crate::timeline::{Ending, FrameStart, Header, ShortChecksum};

/// A block is complete once it spans this long, so a killed run loses under a second.
const BLOCK_SPAN: Duration = Duration::from_millis(400);
/// Or once it is this large, which only fast-forward reaches.
const BLOCK_BYTES: usize = 64 << 10;
/// Leaves room in a block for earlier frames, and for deflate's overhead on data it cannot shrink.
const MAX_FRAME_BYTES: usize = MAX_BLOCK - (1 << 20);

/// Encodes frames into blocks, which a [`BlockWriter`](super::BlockWriter) then compresses and
/// writes. The two are apart so that the slow half can run on another thread.
#[derive(Clone)]
pub(crate) struct Encoder {
    block: Vec<u8>,
    block_span: Duration,
    /// The ticks of the open frame. In the file they follow the frame's own record.
    ticks: Vec<u8>,
    tick_count: u32,
    tick_spans: Duration,
    is_in_tick: bool,
    update: Option<UpdateTiming>,
    /// Those of the open frame, or of the next. In the file they come before its record.
    seeks: Vec<u8>,
    tick_input: InputTrack,
    update_input: InputTrack,
    // Values are stored as differences from these.
    last_length: Duration,
    last_dt: Duration,
    last_checksum: Option<ShortChecksum>,
    last_status: Status,
}

impl Encoder {
    /// Returns the encoder, and the first block, which holds the header.
    pub(crate) fn new(header: &Header) -> (Self, Vec<u8>) {
        let mut first_block = Vec::new();
        let saves = header.setup.saves.loaded();
        let tail = HeaderTail { version: VERSION, has_actions: header.has_actions, saves };
        append(&mut first_block, &(HeaderRecord::encode(header), tail));
        let encoder = Self {
            block: Vec::new(),
            block_span: Duration::ZERO,
            ticks: Vec::new(),
            tick_count: 0,
            tick_spans: Duration::ZERO,
            is_in_tick: false,
            update: None,
            seeks: Vec::new(),
            tick_input: InputTrack::default(),
            update_input: InputTrack::default(),
            last_length: Duration::ZERO,
            last_dt: Duration::ZERO,
            last_checksum: None,
            last_status: Status::initial(header.settings),
        };
        (encoder, first_block)
    }

    /// Fails if the frame has too many ticks to fit in a block.
    pub(crate) fn begin_tick(&mut self, step: Step, input: &Input) -> Result<(), String> {
        if self.ticks.len() + self.seeks.len() > MAX_FRAME_BYTES {
            let (count, limit) = (self.tick_count, MAX_FRAME_BYTES >> 20);
            return Err(format!("one frame's {count} ticks take over {limit} MB; lower the speed"));
        }
        self.tick_input.encode(input);
        let tick = TickRecord {
            dt: delta(step.duration(), self.last_dt),
            span: delta(step.span(), step.duration()),
            input: self.tick_input.snapshot(),
        };
        append(&mut self.ticks, &tick);
        self.last_dt = step.duration();
        self.tick_spans += step.span();
        self.tick_count += 1;
        self.is_in_tick = true;
        Ok(())
    }

    pub(crate) fn end_tick(&mut self, checksum: Option<ShortChecksum>) {
        if mem::take(&mut self.is_in_tick) {
            let parts = &mut PartBytes::default();
            append(&mut self.ticks, &CheckRecord::encode(checksum, &mut self.last_checksum, parts));
        }
    }

    pub(crate) fn update(&mut self, timing: UpdateTiming, input: &Input) {
        self.update = Some(timing);
        self.update_input.encode(input);
    }

    pub(crate) fn seek(&mut self, tick: u64) {
        let after = self.tick_count + u32::from(self.update.is_some());
        append(&mut self.seeks, &Record::Seek(SeekRecord { after, tick }));
    }

    /// Ends the frame, and its last tick if that never returned. Returns a block if one is complete.
    pub(crate) fn end_frame(
        &mut self,
        start: FrameStart,
        status: &Status,
        checksum: Option<ShortChecksum>,
    ) -> Option<Vec<u8>> {
        self.end_tick(None);
        let last = &mut self.last_status;
        let update = self.update.take().map(|timing| UpdateRecord {
            real_dt: delta(timing.real_dt, start.length),
            dt: delta(timing.dt, timing.real_dt),
            settings: SettingsRecord::encode_change(timing.settings, &mut last.settings),
            input: self.update_input.snapshot(),
        });
        let tick_spans = mem::take(&mut self.tick_spans);
        let parts = &mut PartBytes::default();
        let frame = FrameRecord {
            length: delta(start.length, self.last_length),
            hidden: start.hidden,
            ticks: mem::take(&mut self.tick_count),
            alpha: status.alpha,
            update,
            checksum: CheckRecord::encode(checksum, &mut self.last_checksum, parts),
            ledger: LedgerRecord::encode(&status.ledger, &last.ledger, start.length, tick_spans),
            settings: SettingsRecord::encode_change(status.settings, &mut last.settings),
        };
        self.block.append(&mut self.seeks);
        append(&mut self.block, &Record::Frame(frame));
        self.block.append(&mut self.ticks);
        self.last_status = *status;
        self.last_length = start.length;
        self.block_span += start.length;
        (self.block_span >= BLOCK_SPAN || self.block.len() >= BLOCK_BYTES)
            .then(|| self.take_block())
    }

    /// Marks the recording as whole, and returns its last block.
    pub(crate) fn finish(mut self, ending: &Ending) -> Vec<u8> {
        let (status, last) = (&ending.status, &mut self.last_status);
        let end = Record::End {
            checksum: ending.checksum,
            ledger: LedgerRecord::encode(
                &status.ledger,
                &last.ledger,
                Duration::ZERO,
                Duration::ZERO,
            ),
            settings: SettingsRecord::encode_change(status.settings, &mut last.settings),
        };
        // A frame that is still open is left out, and its seeks with it.
        if self.tick_count == 0 && self.update.is_none() {
            self.block.append(&mut self.seeks);
        }
        append(&mut self.block, &end);
        self.block
    }

    fn take_block(&mut self) -> Vec<u8> {
        self.block_span = Duration::ZERO;
        let next = Vec::with_capacity(self.block.capacity().min(BLOCK_BYTES));
        mem::replace(&mut self.block, next)
    }
}

pub(crate) fn append(bytes: &mut Vec<u8>, record: &impl Serialize) {
    *bytes =
        postcard::to_extend(record, mem::take(bytes)).expect("plain data is written to memory");
}
