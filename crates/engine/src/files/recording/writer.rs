//! Writes a recording as the run goes.

use std::io::{self, Write};
use std::mem;
use std::time::Duration;

use evenstep_input::Input;
use evenstep_loop::Step;
use serde::Serialize;

use super::block::{self, MAX_BLOCK};
use super::wire::{self, Check, InputTrack, LedgerChange, Record, less};
use super::{Ending, FrameRecord, Header};
use crate::files::Background;
use crate::session::Status;

/// A block is written once it spans this long, so a killed run loses under a second.
const BLOCK_SPAN: Duration = Duration::from_millis(400);
/// Or once it is this large, which only fast-forward reaches.
const BLOCK_BYTES: usize = 64 << 10;
/// Blocks that may wait for the disk: half a minute of play.
const QUEUE: usize = 75;
/// Leaves room in a block for earlier frames, and for deflate's overhead on data it cannot shrink.
const MAX_FRAME_BYTES: usize = MAX_BLOCK - (1 << 20);

/// Turns frames into records, and hands them to a thread that packs and writes them.
pub(crate) struct Writer {
    background: Background<Vec<u8>>,
    block: Vec<u8>,
    block_span: Duration,
    /// The ticks of the frame that is under way, which follow its head in the file.
    ticks: Vec<u8>,
    tick_count: u32,
    ticked: Duration,
    in_tick: bool,
    tick_input: InputTrack,
    update_input: InputTrack,
    last_length: Duration,
    last_dt: Duration,
    last_check: Option<u32>,
    last: Status,
}

impl Writer {
    pub(crate) fn new(mut file: impl Write + Send + 'static, header: &Header) -> io::Result<Self> {
        let mut contents = Vec::new();
        append(
            &mut contents,
            &wire::Header {
                app: header.app.clone(),
                game_version: header.game_version.clone(),
                engine_version: header.engine_version.clone(),
                seed: header.setup.seed,
                size: header.setup.size,
                flags: header.setup.flags.clone(),
                settings: wire::Settings::store(header.settings),
            },
        );
        file.write_all(&[block::preamble(), block::pack(0, &contents)].concat())?;
        let mut index = 0_u32;
        let write = move |contents: Vec<u8>| {
            index = index.wrapping_add(1);
            file.write_all(&block::pack(index, &contents))
        };
        Ok(Self {
            background: Background::spawn("recorder", QUEUE, [write])?,
            block: Vec::new(),
            block_span: Duration::ZERO,
            ticks: Vec::new(),
            tick_count: 0,
            ticked: Duration::ZERO,
            in_tick: false,
            tick_input: InputTrack::default(),
            update_input: InputTrack::default(),
            last_length: Duration::ZERO,
            last_dt: Duration::ZERO,
            last_check: None,
            last: Status::start(header.settings),
        })
    }

    /// Called before the game sees the tick, so that a tick that panics is in the recording.
    pub(crate) fn begin_tick(&mut self, step: Step, input: &Input) -> io::Result<()> {
        if self.ticks.len() > MAX_FRAME_BYTES {
            let (count, limit) = (self.tick_count, MAX_FRAME_BYTES >> 20);
            let cause = format!("one frame's {count} ticks take over {limit} MB; lower the speed");
            return Err(io::Error::other(cause));
        }
        self.tick_input.store(input);
        let (dt, span) = (less(step.duration(), self.last_dt), less(step.span(), step.duration()));
        let tick = wire::Tick { dt, span, input: self.tick_input.stored() };
        append(&mut self.ticks, &tick);
        (self.last_dt, self.ticked) = (step.duration(), self.ticked + step.span());
        (self.tick_count, self.in_tick) = (self.tick_count + 1, true);
        Ok(())
    }

    pub(crate) fn end_tick(&mut self, check: Option<u32>) {
        if mem::take(&mut self.in_tick) {
            append(&mut self.ticks, &Check::store(check, &mut self.last_check));
        }
    }

    pub(crate) fn end_frame(
        &mut self,
        frame: &FrameRecord,
        update_input: &Input,
    ) -> io::Result<()> {
        self.end_tick(None);
        let update = frame.update.map(|update| {
            self.update_input.store(update_input);
            wire::Update {
                real_dt: less(update.real_dt, frame.length),
                dt: less(update.dt, update.real_dt),
                settings: wire::Settings::store_change(update.settings, &mut self.last.settings),
                input: self.update_input.stored(),
            }
        });
        let (status, ticked) = (&frame.status, mem::take(&mut self.ticked));
        append(
            &mut self.block,
            &Record::Frame(wire::Frame {
                length: less(frame.length, self.last_length),
                unseen: frame.unseen,
                ticks: mem::take(&mut self.tick_count),
                alpha: status.alpha,
                update,
                check: Check::store(frame.check, &mut self.last_check),
                ledger: LedgerChange::store(
                    &status.ledger,
                    &self.last.ledger,
                    frame.length,
                    ticked,
                ),
                settings: wire::Settings::store_change(status.settings, &mut self.last.settings),
            }),
        );
        self.block.append(&mut self.ticks);
        (self.last, self.last_length) = (*status, frame.length);
        self.block_span += frame.length;
        if self.block_span >= BLOCK_SPAN || self.block.len() >= BLOCK_BYTES {
            self.flush()?;
        }
        Ok(())
    }

    /// Marks the recording as whole, and waits until it is written.
    pub(crate) fn finish(mut self, ending: &Ending) -> io::Result<()> {
        let (status, zero) = (&ending.status, Duration::ZERO);
        append(
            &mut self.block,
            &Record::End {
                checksum: ending.checksum,
                ledger: LedgerChange::store(&status.ledger, &self.last.ledger, zero, zero),
                settings: wire::Settings::store_change(status.settings, &mut self.last.settings),
            },
        );
        self.flush()?;
        self.background.finish()
    }

    fn flush(&mut self) -> io::Result<()> {
        self.block_span = Duration::ZERO;
        let next = Vec::with_capacity(self.block.capacity().min(BLOCK_BYTES));
        self.background.send(mem::replace(&mut self.block, next))
    }
}

fn append(bytes: &mut Vec<u8>, record: &impl Serialize) {
    *bytes =
        postcard::to_extend(record, mem::take(bytes)).expect("plain data is written to memory");
}
