//! What ticks and updates saw, in memory: about 27 bytes a frame.

use std::collections::VecDeque;
use std::time::Duration;

use evenstep_loop::Step;
use serde::{Deserialize, Serialize};
use tracing::trace_span;

use crate::TARGET;
use crate::format::recording::{InputTrack, SettingsRecord, add_delta, append, delta};
use crate::game::{Amendment, LoopSettings, UpdateTiming};
use crate::sim::Sim;
use crate::timeline::Entry;

const OWN_BYTES: &str = "the log holds only what it wrote itself";
/// More than a record whose input has every key, touch and letter. One with messages can be longer, and
/// makes its chunk grow.
const MAX_RECORD_BYTES: usize = 2048;

/// Times are in nanoseconds, and an absent input is the last one without its edges.
#[derive(Serialize, Deserialize)]
enum Record<'a> {
    Tick { dt: i64, span: i64, input: Option<&'a [u8]> },
    Update { real_dt: i64, dt: i64, settings: Option<SettingsRecord>, input: Option<&'a [u8]> },
    FrameEnd { length: i64, alpha: f32 },
}

/// What can be told of a record without running it.
#[derive(Clone, Copy)]
pub(super) enum Outline {
    Tick { span: Duration },
    Update,
    FrameEnd { length: Duration, alpha: f32 },
}

/// Records in chunks, so that the log grows without being copied, and can lose its oldest part.
pub(super) struct Log {
    chunks: VecDeque<Vec<u8>>,
    first_chunk: u64,
    chunk_bytes: usize,
    /// In order, each with the index of the place at which the game has had it.
    amendments: Vec<(u64, Amendment)>,
    /// The index after the last record.
    pub(super) end: u64,
}

#[derive(Clone, Copy, Default)]
struct Place {
    chunk: u64,
    offset: usize,
}

/// A place between two records, with what the next ones are stored as differences from.
#[derive(Clone)]
pub(super) struct Cursor {
    /// How many records come before it.
    pub(super) index: u64,
    place: Place,
    pub(super) tick_input: InputTrack,
    update_input: InputTrack,
    settings: LoopSettings,
}

impl Cursor {
    pub(super) fn start(settings: LoopSettings) -> Self {
        let (tick_input, update_input) = Default::default();
        Self { index: 0, place: Place::default(), tick_input, update_input, settings }
    }

    pub(super) fn chunk(&self) -> u64 {
        self.place.chunk
    }
}

impl Log {
    pub(super) fn new(chunk_bytes: usize) -> Self {
        let chunks = VecDeque::from([Vec::new()]);
        Self { chunks, first_chunk: 0, chunk_bytes, amendments: Vec::new(), end: 0 }
    }

    /// Moves the cursor at the end to a new chunk, if the last is full. Returns whether it did.
    pub(super) fn make_room(&mut self, end: &mut Cursor) -> bool {
        let is_full = end.place.offset + MAX_RECORD_BYTES > self.chunk_bytes;
        if is_full {
            self.chunks.push_back(Vec::with_capacity(self.chunk_bytes));
            end.place = Place { chunk: end.place.chunk + 1, offset: 0 };
        }
        is_full
    }

    /// Adds a tick, an update or the end of a frame of this length, at the cursor at the end.
    pub(super) fn push(&mut self, end: &mut Cursor, entry: &Entry<'_>, length: Duration) {
        let nanos = |time| delta(time, Duration::ZERO);
        let record = match *entry {
            Entry::Tick { step, input, .. } => {
                end.tick_input.encode(input);
                let (dt, span) = (nanos(step.duration()), delta(step.span(), step.duration()));
                Record::Tick { dt, span, input: end.tick_input.snapshot() }
            }
            Entry::Update { timing, input } => {
                end.update_input.encode(input);
                Record::Update {
                    real_dt: nanos(timing.real_dt),
                    dt: delta(timing.dt, timing.real_dt),
                    settings: SettingsRecord::encode_change(timing.settings, &mut end.settings),
                    input: end.update_input.snapshot(),
                }
            }
            Entry::FrameEnd { status, .. } => {
                Record::FrameEnd { length: nanos(length), alpha: status.alpha }
            }
            _ => return,
        };
        let chunk = self.chunks.back_mut().expect("there is always a chunk");
        append(chunk, &record);
        end.place.offset = chunk.len();
        end.index += 1;
        self.end = end.index;
    }

    /// Adds a change to the game after the last record.
    pub(super) fn amend(&mut self, amendment: Amendment) {
        self.amendments.push((self.end, amendment));
    }

    /// Runs the record at the cursor again, and the amendments that follow it.
    pub(super) fn run_next(&self, cursor: &mut Cursor, sim: &mut Sim) {
        cursor.index += 1;
        match self.read(&mut cursor.place) {
            Record::Tick { dt, span, input } => {
                cursor.tick_input.decode(input).expect(OWN_BYTES);
                let step = Step::new(sim.ticks(), time(dt)).with_span(add_delta(time(dt), span));
                let _span = trace_span!(target: TARGET, "tick", number = step.number()).entered();
                sim.tick(step, &cursor.tick_input.input);
            }
            Record::Update { real_dt, dt, settings, input } => {
                cursor.update_input.decode(input).expect(OWN_BYTES);
                let settings = SettingsRecord::decode_change(settings, &mut cursor.settings);
                let timing = UpdateTiming {
                    dt: add_delta(time(real_dt), dt),
                    real_dt: time(real_dt),
                    settings: settings.expect(OWN_BYTES),
                };
                sim.update(timing, &cursor.update_input.input);
            }
            Record::FrameEnd { .. } => {}
        }
        sim.drop_requests();
        let due = self.amendments_before(cursor.index)..self.amendments_before(cursor.index + 1);
        self.amendments[due].iter().for_each(|(_, amendment)| amendment.apply(sim.game_mut()));
    }

    fn amendments_before(&self, index: u64) -> usize {
        self.amendments.partition_point(|&(at, _)| at < index)
    }

    /// Each record from the cursor on, with its index.
    pub(super) fn outline(&self, from: &Cursor) -> impl Iterator<Item = (u64, Outline)> {
        let mut place = from.place;
        (from.index..self.end).map(move |index| {
            let outline = match self.read(&mut place) {
                Record::Tick { dt, span, .. } => Outline::Tick { span: add_delta(time(dt), span) },
                Record::Update { .. } => Outline::Update,
                Record::FrameEnd { length, alpha } => {
                    Outline::FrameEnd { length: time(length), alpha }
                }
            };
            (index, outline)
        })
    }

    /// Drops all that comes after the cursor.
    pub(super) fn truncate(&mut self, at: &Cursor) {
        let last = (at.place.chunk - self.first_chunk) as usize;
        self.chunks.truncate(last + 1);
        self.chunks[last].truncate(at.place.offset);
        self.amendments.truncate(self.amendments_before(at.index + 1));
        self.end = at.index;
    }

    /// Drops the chunks before this one, and the amendments before the `first` place that is kept.
    pub(super) fn drop_before(&mut self, chunk: u64, first: &Cursor) {
        self.amendments.drain(..self.amendments_before(first.index));
        let count = chunk.saturating_sub(self.first_chunk);
        self.chunks.drain(..count as usize);
        self.first_chunk += count;
    }

    fn read(&self, place: &mut Place) -> Record<'_> {
        let chunk = |place: &Place| &self.chunks[(place.chunk - self.first_chunk) as usize];
        if place.offset == chunk(place).len() {
            *place = Place { chunk: place.chunk + 1, offset: 0 };
        }
        let bytes = chunk(place);
        let (record, rest) = postcard::take_from_bytes(&bytes[place.offset..]).expect(OWN_BYTES);
        place.offset = bytes.len() - rest.len();
        record
    }
}

fn time(nanos: i64) -> Duration {
    add_delta(Duration::ZERO, nanos)
}
