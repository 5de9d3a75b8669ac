//! The settings of a flight recorder.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tracing::Level;

use super::folder::Folder;
use super::rate_limit::RateLimit;
use super::recorder::FlightRecorder;
use super::retention::Retention;
use super::ring::Ring;
use super::shared::{Recording, Shared};
use super::snapshot::TimelineSettings;
use super::worker::{Destination, Worker};
use crate::collector::Collector;

/// More is surely a mistake, and failing to allocate it would abort the program.
const MAX_CAPACITY: usize = 1 << 30;

/// The settings of a [`FlightRecorder`], from [`FlightRecorder::builder`].
#[derive(Clone, Debug)]
#[must_use = "call `build`"]
pub struct FlightRecorderBuilder {
    dir: PathBuf,
    process_name: Option<String>,
    window: Duration,
    capacity: usize,
    min_interval: Duration,
    retention: Retention,
    trigger_level: Option<Level>,
}

impl FlightRecorderBuilder {
    pub(super) fn new(dir: PathBuf) -> Self {
        Self {
            dir,
            process_name: None,
            window: Duration::from_secs(10),
            capacity: 6 << 20,
            min_interval: Duration::from_secs(30),
            retention: Retention { max_dumps: 20, max_bytes: 100_000_000 },
            trigger_level: None,
        }
    }

    /// The name of the process in the timeline. The default is that of the executable.
    pub fn process_name(mut self, name: &str) -> Self {
        self.process_name = Some(name.to_owned());
        self
    }

    /// How far before the request a dump reaches. The default is 10 s.
    ///
    /// A span that reaches into the window is there whole, after a lead-in as long as itself but no
    /// longer than the window. So a long freeze comes with what led to it, if the ring has that.
    pub fn window(mut self, window: Duration) -> Self {
        self.window = window;
        self
    }

    /// The size of the ring in bytes, up to 1 GiB. Less than 16 KiB is raised to that.
    ///
    /// The default, 6 MiB, holds about 55,000 spans and events with five numbers each: more than
    /// 10 s of 30 spans a frame at 144 FPS.
    pub fn capacity(mut self, bytes: usize) -> Self {
        self.capacity = bytes;
        self
    }

    /// For this long after a dump, another is refused unless it is at least twice as severe, or
    /// [urgent](crate::Dump::with_urgency). The default is 30 s.
    pub fn min_interval(mut self, interval: Duration) -> Self {
        self.min_interval = interval;
        self
    }

    /// How many dumps the folder may hold, those of earlier runs included. The default is 20.
    ///
    /// After each dump, others are deleted until the folder is within its bounds: of the older
    /// half, the least severe first, and then the oldest. The one just written always stays. A dump
    /// is every file `NAME.extension` with a NAME as [`Dump`](crate::Dump) describes, and no other
    /// file is touched.
    pub fn max_dumps(mut self, count: usize) -> Self {
        self.retention.max_dumps = count;
        self
    }

    /// How many bytes of dumps the folder may hold. The default is 100 MB. They are deleted as for
    /// [`max_dumps`](Self::max_dumps).
    pub fn max_bytes(mut self, bytes: u64) -> Self {
        self.retention.max_bytes = bytes;
        self
    }

    /// Events at least this severe ask for a dump, with their level as the reason. By default none
    /// do.
    pub fn trigger_level(mut self, level: Level) -> Self {
        self.trigger_level = Some(level);
        self
    }

    /// Creates the folder, allocates the ring and starts the thread that writes dumps.
    ///
    /// # Errors
    ///
    /// If the folder cannot be created or written to, the capacity is too large, or the thread
    /// cannot be started.
    pub fn build(self) -> io::Result<FlightRecorder> {
        if self.capacity > MAX_CAPACITY {
            let message =
                format!("a ring of {} bytes is too large: the limit is 1 GiB", self.capacity);
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        let folder = Folder::open(&self.dir)?;
        let origin = Instant::now();
        let process_name = self.process_name.or_else(executable_name).unwrap_or_default();
        let timeline = TimelineSettings { process_name, origin, window: self.window };
        let worker = Worker::spawn(Destination {
            folder,
            retention: self.retention,
            timeline,
            extensions: Default::default(),
        })?;
        let ring = Ring::new(self.capacity);
        let rate_limit = RateLimit::new(self.min_interval);
        let collector = Collector::new(Recording { ring, rate_limit });
        let (trigger_level, last_span_id) = (self.trigger_level, 0.into());
        Ok(FlightRecorder(Arc::new(Shared {
            collector,
            worker,
            origin,
            trigger_level,
            last_span_id,
        })))
    }
}

fn executable_name() -> Option<String> {
    Some(std::env::current_exe().ok()?.file_stem()?.to_string_lossy().into_owned())
}
