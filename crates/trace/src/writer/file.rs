//! A trace file, and the thread that writes it.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::mem;
use std::path::Path;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};

use crate::collector::Sink;
use crate::entry::Entry;
use crate::json::{CLOSING, Encoder};
use crate::threads::Threads;

/// Entries go to the thread once there are this many bytes of them, or the oldest is this old.
const CHUNK_BYTES: usize = 64 << 10;
const CHUNK_AGE: Duration = Duration::from_millis(250);
/// Chunks that may wait for the disk: with `CHUNK_BYTES`, the bound on memory.
const QUEUE: usize = 64;

pub(super) struct TraceFile {
    encoder: Encoder,
    chunk: Vec<u8>,
    sent: Instant,
    /// `None` once finished.
    thread: Option<WriterThread>,
}

struct WriterThread {
    chunks: Sender<Vec<u8>>,
    handle: JoinHandle<io::Result<()>>,
}

impl TraceFile {
    pub(super) fn create(path: &Path, process_name: &str) -> io::Result<Self> {
        let file = File::create(path)?;
        let (chunks, queued) = crossbeam_channel::bounded(QUEUE);
        let builder = thread::Builder::new().name("trace writer".into());
        let handle = builder.spawn(move || write_chunks(file, queued))?;
        let now = Instant::now();
        let mut chunk = Vec::new();
        let encoder = Encoder::open(&mut chunk, process_name, now)?;
        let mut file =
            Self { encoder, chunk, sent: now, thread: Some(WriterThread { chunks, handle }) };
        file.send();
        Ok(file)
    }

    pub(super) fn finish(&mut self) -> io::Result<()> {
        self.send();
        let Some(WriterThread { chunks, handle }) = self.thread.take() else { return Ok(()) };
        drop(chunks);
        handle.join().map_err(|_| io::Error::other("the trace's writer panicked"))?
    }

    fn send(&mut self) {
        if let Some(thread) = &self.thread {
            // If the thread has failed, its error comes out of `finish`.
            thread.chunks.send(mem::take(&mut self.chunk)).ok();
        }
    }
}

impl Drop for TraceFile {
    fn drop(&mut self) {
        self.finish().ok();
    }
}

impl Sink for Option<TraceFile> {
    const MAX_TEXT_BYTES: usize = usize::MAX;

    fn add(&mut self, entry: Entry<'_>, threads: &Threads) {
        let Some(file) = self else { return };
        file.encoder.write(&mut file.chunk, entry, threads).expect("a Vec takes every write");
        let now = entry.header.end;
        if file.chunk.len() >= CHUNK_BYTES || now.saturating_duration_since(file.sent) >= CHUNK_AGE
        {
            file.sent = now;
            file.send();
        }
    }
}

fn write_chunks(mut file: File, chunks: Receiver<Vec<u8>>) -> io::Result<()> {
    if !file.metadata()?.is_file() {
        chunks.iter().try_for_each(|chunk| file.write_all(&chunk))?;
        return file.write_all(CLOSING);
    }
    // In a file that can seek, every chunk is closed and the closing then overwritten, so the JSON
    // is whole even if the process is killed.
    for mut chunk in chunks {
        chunk.extend_from_slice(CLOSING);
        file.write_all(&chunk)?;
        file.seek(SeekFrom::Current(-(CLOSING.len() as i64)))?;
    }
    Ok(())
}
