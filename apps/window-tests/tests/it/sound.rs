//! Real sound, as PulseAudio's null sink plays it. A loaded machine makes some frames and blocks late, so
//! these ask for most beats to be exact, and not all.

use std::fs;

use window_tests::{Capture, Desktop, Manager, Program, SoundServer};

use crate::open;

const BEAT: usize = 12_000;
const NOTICE: &str = "there is no sound";

fn capture(flags: &str) -> Capture {
    let desktop = Desktop::start(Manager::None);
    let server = SoundServer::start(&desktop);
    let outcome = Program::on(&desktop, "metronome").flags(flags).start().finish();
    assert!(!outcome.output.contains(NOTICE), "{}", outcome.output);
    outcome.report_after(0);
    server.wait(0.3);
    server.capture()
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn a_beat_is_even_at_a_frame_rate_that_does_not_divide_it() {
    // A frame is 2,087 samples long, so clicks that started with their frames would be 435 or 1,565 off.
    let onsets = capture("--fps 23 --ticks 400").onsets();
    let gaps: Vec<_> = onsets.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert_eq!(onsets.len(), 26, "{gaps:?}");
    let even = gaps.iter().filter(|gap| gap.abs_diff(BEAT) <= 24).count();
    assert!(even > gaps.len() / 2, "{gaps:?}");
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn music_plays_through_slow_frames_and_stops_for_a_pause() {
    let script = tempfile::NamedTempFile::new().unwrap();
    fs::write(&script, "5s tap P\n6s tap P\n7s quit").unwrap();
    let silences = capture(&format!("--stall 200 --input {}", script.path().display())).silences();
    let long: Vec<_> = silences.iter().filter(|&&seconds| seconds > 0.12).collect();
    assert!(matches!(long[..], [0.6..1.4]), "{silences:?}");
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn a_muted_or_headless_run_is_silent() {
    for flags in ["--mute --ticks 40", "--headless --realtime --ticks 40"] {
        assert!(capture(flags).samples.iter().all(|&sample| sample == [0.0; 2]), "{flags}");
    }
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn a_device_that_is_missing_or_goes_away_is_one_notice_and_one_that_hangs_stalls_nothing() {
    for (signal, notices) in [(None, 1), (Some("KILL"), 1), (Some("STOP"), 0)] {
        let desktop = Desktop::start(Manager::None);
        let mut server = signal.map(|_| SoundServer::start(&desktop));
        let run = Program::on(&desktop, "metronome").start();
        run.expect_times("click", 2);
        server.iter_mut().zip(signal).for_each(|(server, signal)| server.signal(signal));
        run.expect_times("click", run.output().matches("click").count() + 4);
        run.expect_times(NOTICE, notices);
        let outcome = run.stop_with("TERM");
        assert_eq!(outcome.output.matches(NOTICE).count(), notices, "{}", outcome.output);
        assert!(outcome.report["sounds"].as_u64().unwrap() > 6);
    }
    let desktop = Desktop::start(Manager::None);
    let silent_game = Program::on(&desktop, "probe").flags("--ticks 30").start().finish();
    assert!(!silent_game.output.contains(NOTICE), "{}", silent_game.output);
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn the_shooter_is_heard_and_finds_its_best_score_in_the_platforms_folder() {
    let desktop = Desktop::start(crate::OPENBOX);
    let (server, saves) = (SoundServer::start(&desktop), desktop.path("data/afterglow/saves"));
    fs::create_dir_all(&saves).unwrap();
    fs::write(saves.join("best"), "1").unwrap();
    let game = open(&desktop, Program::on(&desktop, "shooter"), "Afterglow");
    desktop.xdotool("keydown space");
    window_tests::until("it has scored", || fs::read(saves.join("best")).unwrap() != b"1");
    assert!(server.capture().samples.iter().any(|sample| sample[0].abs() > 0.1));
    let best = crate::quit(&desktop, game.run)["game"]["best"].to_string();
    assert_eq!(fs::read_to_string(saves.join("best")).unwrap(), best);
}
