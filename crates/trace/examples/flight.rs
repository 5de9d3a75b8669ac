//! A loop with one slow frame, which asks for a dump. Open that in <https://ui.perfetto.dev>.

use std::time::{Duration, Instant};
use std::{env, io, thread};

use evenstep_trace::{Dump, FlightRecorder};
use tracing::{field, info_span};
use tracing_subscriber::prelude::*;

const HITCH: Duration = Duration::from_millis(30);

fn main() -> io::Result<()> {
    let recorder = FlightRecorder::builder(env::temp_dir().join("evenstep-flight")).build()?;
    tracing_subscriber::registry().with(recorder.clone()).init();
    recorder.dump_on_panic();

    for frame in 0..120 {
        let length = run_frame(frame);
        if length > HITCH {
            let dump = Dump::new("hitch").with_severity(length.as_millis() as u32);
            recorder.dump(dump.on_written(move |written| match written {
                Ok(path) => println!("frame {frame} took {length:.0?}: see {}", path.display()),
                Err(error) => eprintln!("{error}"),
            }));
        }
    }
    recorder.flush();
    Ok(())
}

fn run_frame(frame: u32) -> Duration {
    let start = Instant::now();
    let span = info_span!("frame", frame, counter.frame_ms = field::Empty).entered();
    info_span!("update").in_scope(|| work(2));
    if frame == 90 {
        info_span!("load", file = "boss.png").in_scope(|| work(60));
    }
    info_span!("draw").in_scope(|| work(3));
    let length = start.elapsed();
    span.record("counter.frame_ms", length.as_secs_f64() * 1e3);
    length
}

fn work(milliseconds: u64) {
    thread::sleep(Duration::from_millis(milliseconds));
}
