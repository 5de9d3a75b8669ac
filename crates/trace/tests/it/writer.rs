//! The life of a trace file.

use std::io::ErrorKind;

use evenstep_trace::TraceWriter;
use tracing::{info, info_span};

use crate::support::{Timeline, under, written};

#[test]
fn only_what_ends_between_start_and_finish_is_written() {
    let dir = tempfile::tempdir().unwrap();
    let paths = ["first.json", "second.json"].map(|name| dir.path().join(name));
    let writer = TraceWriter::new();
    under(writer.clone(), || {
        info!("idle");
        let early = info_span!("early").entered();
        writer.start(&paths[0], "game").unwrap();
        drop(early);
        info!("one");
        writer.start(&paths[1], "game").unwrap();
        info!("two");
        writer.finish().unwrap();
        info!("finished");
    });
    writer.finish().unwrap();
    let [first, second] = paths.map(|path| Timeline::read(&path));
    assert_eq!(first.only("early")["ts"], 0.0);
    assert_eq!((first.names("i"), second.names("i")), (vec!["one"], vec!["two"]));
}

#[test]
fn dropping_the_guard_or_the_last_clone_finishes_the_file() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("trace.json");
    let (writer, guard) = TraceWriter::create(&path, "game").unwrap();
    under(writer.clone(), || info!("guarded"));
    drop(guard);
    assert_eq!(Timeline::read(&path).names("i"), ["guarded"]);

    writer.start(&path, "game").unwrap();
    under(writer, || info!("dropped"));
    assert_eq!(Timeline::read(&path).names("i"), ["dropped"]);
}

#[test]
fn many_chunks_and_long_text_arrive_whole() {
    let long = "x".repeat(100_000);
    let timeline = written(|| {
        (0..5000).for_each(|n| info_span!("tick", n).in_scope(|| {}));
        info!(long, "text");
    });
    let ticks = timeline.phase("X").into_iter().map(|tick| tick["args"]["n"].as_i64().unwrap());
    assert!(ticks.eq(0..5000));
    assert_eq!(timeline.only("text")["args"]["long"], long);
}

#[test]
fn a_missing_folder_fails_the_start() {
    let dir = tempfile::tempdir().unwrap();
    let error = TraceWriter::create(dir.path().join("no/trace.json"), "game").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotFound);
}

#[cfg(target_os = "linux")]
mod pipes {
    use std::io::{self, PipeReader};
    use std::os::fd::AsRawFd;

    use evenstep_trace::FinishGuard;

    use super::*;

    fn piped() -> (PipeReader, TraceWriter, FinishGuard) {
        let (reader, end) = io::pipe().unwrap();
        let path = format!("/dev/fd/{}", end.as_raw_fd());
        let (writer, guard) = TraceWriter::create(path, "game").unwrap();
        (reader, writer, guard)
    }

    #[test]
    fn a_pipe_gets_whole_json() {
        let (reader, writer, guard) = piped();
        under(writer, || info!("piped"));
        guard.finish().unwrap();
        assert_eq!(Timeline(serde_json::from_reader(reader).unwrap()).names("i"), ["piped"]);
    }

    #[test]
    fn a_failed_write_never_blocks_and_comes_out_of_finish() {
        let (reader, writer, guard) = piped();
        drop(reader);
        let chunk = "x".repeat(70_000);
        under(writer, || (0..100).for_each(|_| info!(chunk)));
        assert_eq!(guard.finish().unwrap_err().kind(), ErrorKind::BrokenPipe);
    }
}
