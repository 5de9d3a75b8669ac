//! Real sound, as PulseAudio's null sink plays it. A loaded machine makes some frames and blocks late, so
//! these wait for some beats to be exact, and not all. The mixer's own tests have a manual clock.

use std::fs;

use window_tests::{Capture, Desktop, Manager, Program, SoundServer, until};

use crate::open;

/// In samples.
const TICK: usize = 800;
const CLICK: f64 = 48.0;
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
    let desktop = Desktop::start(Manager::None);
    let server = SoundServer::start(&desktop);
    // A frame is 2,087 samples long, so clicks that started with their frames would be 487 or 1,600 off.
    let _run = Program::on(&desktop, "metronome").flags("--fps 23 --beat 2").start();
    let is_exact = |pair: &[usize]| (pair[1] - pair[0]).abs_diff(2 * TICK) <= 3;
    until("eight beats in a row are exact", || {
        server.wait(0.5);
        server.capture().onsets().windows(9).any(|clicks| clicks.windows(2).all(is_exact))
    });
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn each_click_is_heard_once_though_frames_are_slow() {
    // The clicks of ticks 84 and 175 come late. It runs on after the last, since a program's end cuts
    // off what has yet to be mixed.
    let capture = capture("--fps 23 --stall 200 --beat 7 --clicks 26 --ticks 300");
    // An underrun can cut a click in two, so onsets would not count them.
    assert_eq!((capture.loud_length() as f64 / CLICK).round(), 26.0, "{:?}", capture.onsets());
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
    until("it has scored", || fs::read(saves.join("best")).unwrap() != b"1");
    assert!(server.capture().samples.iter().any(|sample| sample[0].abs() > 0.1));
    let best = crate::quit(&desktop, game.run)["game"]["best"].to_string();
    assert_eq!(fs::read_to_string(saves.join("best")).unwrap(), best);
}
