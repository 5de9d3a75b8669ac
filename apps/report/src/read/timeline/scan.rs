//! The first pass over a timeline. It keeps frames, phases and hitches in a few bytes each, and of
//! all other spans only an index, by which the second pass finds the few that it needs.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Deserialize;

use super::entry::{self, Entry, Interval, Next};
use super::threads::{ThreadId, Threads};
use crate::read::json::JsonReader;
use crate::series::{OUTSIDE, PHASES};
use crate::text::label;

/// Over seven hours at 144 FPS. With `MAX_PHASES` it bounds the memory, to about 1 GB.
const MAX_FRAMES: usize = 4_000_000;
const MAX_PHASES: usize = 32_000_000;
const MAX_HITCHES: usize = 1_000_000;
const MAX_TRACKS: usize = 1_000;
pub(super) const BLOCK_ENTRIES: usize = 1024;

#[derive(Default)]
pub(super) struct Scan {
    pub(super) process: Option<String>,
    pub(super) threads: Threads,
    /// By `cat`, and then by thread.
    pub(super) tracks: BTreeMap<String, BTreeMap<ThreadId, Track>>,
    pub(super) hitches: Vec<HitchEvent>,
    /// Events named `hitch` that lack a hitch's fields.
    pub(super) unread_hitches: u64,
    /// In a game's flight dump, the flag that starts its recording at the right frame.
    pub(super) replay_flag: Option<String>,
    /// The message of the panic that it ends in.
    pub(super) panic: Option<String>,
    pub(super) blocks: Vec<Block>,
    pub(super) is_cut_off: bool,
    /// Whether any span is written as a `B` and an `E`, which are not read.
    pub(super) has_pairs: bool,
    track_count: usize,
    frame_count: usize,
    phase_count: usize,
}

/// The frames and phases of one `cat` on one thread.
#[derive(Default)]
pub(super) struct Track {
    pub(super) frames: Vec<FrameSpan>,
    pub(super) phases: Vec<PhaseSpan>,
}

pub(super) struct FrameSpan {
    pub(super) interval: Interval,
    pub(super) number: Option<u64>,
}

/// There are millions of these, so they are packed into 17 bytes and not 24.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub(super) struct PhaseSpan {
    pub(super) start: i64,
    pub(super) end: i64,
    /// Its place in [`PHASES`].
    pub(super) phase: u8,
}

pub(super) struct HitchEvent {
    pub(super) thread: ThreadId,
    pub(super) at: i64,
    pub(super) args: HitchArgs,
}

#[derive(Deserialize)]
pub(super) struct HitchArgs {
    pub(super) frame: u64,
    pub(super) slow_frame: Option<u64>,
    pub(super) ms: f64,
    pub(super) cause: String,
    pub(super) unix_ms: Option<u64>,
}

/// [`BLOCK_ENTRIES`] entries in a row, and the time that their spans cover.
pub(super) struct Block {
    pub(super) offset: u64,
    pub(super) covers: Interval,
}

#[derive(Deserialize)]
struct FrameArgs {
    number: u64,
}

#[derive(Deserialize)]
struct NameArgs {
    name: String,
}

#[derive(Deserialize)]
struct DumpArgs {
    replay: String,
}

#[derive(Deserialize)]
struct PanicArgs {
    text: String,
}

impl Scan {
    /// Reads the array at which the reader stands.
    pub(super) fn read(reader: &mut JsonReader) -> Result<Self> {
        if !reader.skip(b'[')? {
            return Err(reader.error("traceEvents is not an array"));
        }
        let (mut scan, mut next) = (Self::default(), Next::Entry);
        while next == Next::Entry {
            let (offset, mut covers) = (reader.offset(), None);
            for _ in 0..BLOCK_ENTRIES {
                next = entry::next(reader, |entry| scan.add(entry, &mut covers))?;
                if next != Next::Entry {
                    break;
                }
            }
            scan.blocks.extend(covers.map(|covers| Block { offset, covers }));
        }
        scan.is_cut_off = next == Next::EndOfFile;
        // The array may be in an object, which goes on or ends.
        if !scan.is_cut_off && !matches!(reader.peek()?, None | Some(b',' | b'}')) {
            return Err(
                reader.error("there is more after the timeline's end; give one timeline a file")
            );
        }
        Ok(scan)
    }

    fn add(&mut self, entry: &Entry<'_>, covers: &mut Option<Interval>) -> Result<(), String> {
        match (&*entry.ph, &*entry.name) {
            ("X", _) => {
                let span = entry.interval()?;
                let all = covers.get_or_insert(span.clone());
                *all = all.start.min(span.start)..all.end.max(span.end);
                self.add_span(entry, span)?;
            }
            ("i" | "I", "hitch") => self.add_hitch(entry)?,
            ("i" | "I", "flight dump") => {
                self.replay_flag = args(entry).map(|DumpArgs { replay }| label(&replay));
            }
            ("i" | "I", "panic") => self.panic = args(entry).map(|PanicArgs { text }| label(&text)),
            ("M", "process_name") if self.process.is_none() => {
                self.process = args(entry).map(|NameArgs { name }| label(&name));
            }
            ("M", "thread_name") => {
                let thread = self.threads.id(entry.thread())?;
                if let Some(NameArgs { name }) = args(entry) {
                    self.threads.set_name(thread, &name);
                }
            }
            ("B", _) => self.has_pairs = true,
            _ => {}
        }
        Ok(())
    }

    fn add_span(&mut self, entry: &Entry<'_>, interval: Interval) -> Result<(), String> {
        if entry.name == "frame" {
            count_one(&mut self.frame_count, MAX_FRAMES, "frames")?;
            let number = args(entry).map(|FrameArgs { number }| number);
            self.track(entry)?.frames.push(FrameSpan { interval, number });
        } else if let Some(phase) = PHASES.iter().position(|&name| name == entry.name)
            && phase != OUTSIDE
        {
            count_one(&mut self.phase_count, MAX_PHASES, "spans of phases")?;
            let span = PhaseSpan { start: interval.start, end: interval.end, phase: phase as u8 };
            self.track(entry)?.phases.push(span);
        }
        Ok(())
    }

    /// An event of that name without a hitch's fields may be the game's own, so it is no error.
    fn add_hitch(&mut self, entry: &Entry<'_>) -> Result<(), String> {
        let Some(mut args) = args::<HitchArgs>(entry) else {
            self.unread_hitches += 1;
            return Ok(());
        };
        count_one(&mut self.hitches.len(), MAX_HITCHES, "hitches")?;
        if args.ms < 0.0 {
            return Err(format!("the hitch's ms is {:?}, which is not a time", args.ms));
        }
        args.cause = label(&args.cause);
        let thread = self.threads.id(entry.thread())?;
        self.hitches.push(HitchEvent { thread, at: entry.start()?, args });
        Ok(())
    }

    fn track(&mut self, entry: &Entry<'_>) -> Result<&mut Track, String> {
        let thread = self.threads.id(entry.thread())?;
        if !self.tracks.contains_key(&*entry.cat) {
            self.tracks.insert(entry.cat.to_string(), BTreeMap::new());
        }
        let tracks = self.tracks.get_mut(&*entry.cat).expect("it was just inserted");
        if !tracks.contains_key(&thread) {
            count_one(
                &mut self.track_count,
                MAX_TRACKS,
                "threads and targets with frames or phases",
            )?;
        }
        Ok(tracks.entry(thread).or_default())
    }
}

fn args<'a, T: Deserialize<'a>>(entry: &Entry<'a>) -> Option<T> {
    serde_json::from_str(entry.args()).ok()
}

fn count_one(count: &mut usize, max: usize, things: &str) -> Result<(), String> {
    *count += 1;
    if *count > max { Err(format!("the timeline has over {max} {things}")) } else { Ok(()) }
}
