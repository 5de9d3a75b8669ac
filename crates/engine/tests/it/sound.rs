//! What `--audio` holds, and which sounds count as started.

use std::fs;

use evenstep::audio::{Bus, SAMPLE_RATE, Sound};
use evenstep::input::Script;
use evenstep::prelude::*;
use evenstep::{ErrorKind, Report};
use tempfile::{NamedTempFile, TempDir};

use crate::probe::{headless, ms, scripted, secs};

const TICK: usize = 800;

/// Every 20th tick clicks on the left, and so does M in an update. On the right is music whose level
/// tells its place: it rises by 1 every 10 samples. R rewinds while it is held, and S slows time.
#[derive(Clone)]
struct Band {
    click: Sound,
    music: Sound,
    ticks: u64,
}

impl Band {
    fn new(_: &Setup) -> Self {
        let click = Sound::from_mono("click", SAMPLE_RATE, [0.5; 4]).unwrap().with_pan(-1.0);
        let music =
            Sound::from_mono("music", SAMPLE_RATE, (0..300_000).map(|i| i as f32 / 327_680.0));
        Self { click, music: music.unwrap().with_pan(1.0).with_bus(Bus::Music), ticks: 0 }
    }
}

impl Game for Band {
    fn tick(&mut self, tick: &mut Tick) {
        self.ticks += 1;
        if tick.number() == 0 {
            tick.audio().play(&self.music);
        }
        if tick.number().is_multiple_of(20) {
            tick.audio().play(&self.click);
        }
        if tick.input().held(Key::KeyR) {
            tick.control().rewind(2);
        } else if tick.input().pressed(Key::KeyB) {
            tick.control().rewind(31);
        } else if tick.input().pressed(Key::KeyS) {
            tick.control().set_time_scale(0.5);
        }
    }

    fn update(&mut self, update: &mut Update) {
        if update.input().pressed(Key::KeyM) {
            update.audio().play(&self.click);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.ticks);
    }
}

fn app() -> App {
    App::new("Band", 8, 8).with_standard_keys().with_rewind::<Band>()
}

#[derive(PartialEq)]
struct Wav(Vec<[i16; 2]>);

impl Wav {
    fn of(app: App, options: Options) -> (Self, Report) {
        let file = NamedTempFile::new().unwrap();
        let report = app.run_with(options.with_audio(file.path()), Band::new).unwrap();
        let bytes = fs::read(file.path()).unwrap();
        let sample = |&[a, b, c, d]: &[u8; 4]| [[a, b], [c, d]].map(i16::from_le_bytes);
        (Self(bytes[44..].as_chunks().0.iter().map(sample).collect()), report)
    }

    /// When the clicks start, in ticks.
    fn clicks(&self) -> Vec<f64> {
        let is_loud = |index: usize| self.0[index][0] > 8000;
        let starts = (0..self.0.len()).filter(|&i| is_loud(i) && (i == 0 || !is_loud(i - 1)));
        starts.map(|index| (index as f64 / TICK as f64 * 100.0).round() / 100.0).collect()
    }

    /// Where the music is at this time, both in ticks.
    fn music_at(&self, ticks: usize) -> f64 {
        f64::from(self.0[ticks * TICK][1]) * 10.0 / TICK as f64
    }
}

fn wav(options: Options) -> Wav {
    Wav::of(app(), options).0
}

#[test]
fn the_file_is_as_long_as_the_run_and_the_same_at_any_frame_rate() {
    let timed = |options: Options| options.with_seconds(secs(2));
    let counted = |options: Options| options.with_ticks(101);
    let quit = |options: Options| {
        options.with_script(Script::parse(b"100t quit").unwrap()).with_seconds(secs(9))
    };
    for (limit, ticks) in [(timed as fn(Options) -> Options, 120), (counted, 101), (quit, 101)] {
        let (first, report) = Wav::of(app(), limit(headless()));
        assert_eq!((first.0.len(), report.sounds), (ticks * TICK, 7));
        assert_eq!(first.clicks(), [0.0, 20.0, 40.0, 60.0, 80.0, 100.0]);
        for fps in [7.0, 24.0, 59.94, 144.0, 1000.0] {
            assert!(wav(limit(headless().with_fps(fps).with_self_check())) == first, "{fps}");
        }
    }
    assert_eq!(wav(headless().with_fps(144).with_frames(100)).0.len(), 33_333);
    let variable = Wav::of(app().with_variable_step(), timed(headless().with_fps(30))).0;
    assert_eq!((variable.clicks(), variable.music_at(100)), (vec![0.0, 40.0, 80.0], 100.0));
}

#[test]
fn it_follows_pauses_hiding_and_speed_and_the_menu_plays_in_a_pause() {
    let script = "500ms tap P\n750ms tap M\n1s tap P\n1500ms hide\n2s show\n3s quit";
    let paused = wav(scripted(script));
    assert_eq!(paused.clicks(), [0.0, 20.0, 44.0, 70.0, 120.0, 140.0, 160.0]);
    assert_eq!([20, 50, 70, 100, 130].map(|at| paused.music_at(at)), [20.0, 0.0, 40.0, 0.0, 70.0]);

    let fast = wav(headless().with_speed(2).with_ticks(120));
    assert_eq!((fast.0.len(), fast.clicks()[1], fast.music_at(30)), (60 * TICK, 10.0, 60.0));
    let slowed = wav(scripted("29t tap S").with_seconds(secs(2)));
    assert_eq!(slowed.music_at(110) - slowed.music_at(70), 20.0);
    assert!(wav(headless().with_speed(8).with_ticks(480)) == Wav(vec![[0; 2]; 60 * TICK]));
}

#[test]
fn a_replay_sounds_as_its_run_did_and_so_does_its_export_at_another_rate() {
    let folder = TempDir::new().unwrap();
    let (recording, video) = (folder.path().join("run.rec"), folder.path().join("run.y4m"));
    let script = "29t tap S\n1s tap P\n1200ms tap M\n1500ms tap P\n70t tap B\n4s quit";
    let (live, report) = Wav::of(app(), scripted(script).with_record(&recording));
    let (replayed, again) = Wav::of(app(), headless().with_replay(&recording));
    assert!(live == replayed && report.sounds == again.sounds);

    let exported = wav(headless().with_replay(&recording).with_export(video).with_fps(25));
    let (live, exported) = (live.clicks(), exported.clicks());
    assert!(
        live.len() == exported.len()
            && live.iter().zip(&exported).all(|(a, b)| (a - b).abs() < 2.5),
        "{live:?} {exported:?}"
    );
}

#[test]
fn from_starts_with_the_music_in_its_place_and_no_burst() {
    let recording = NamedTempFile::new().unwrap();
    let whole = wav(headless().with_fps(37).with_ticks(180).with_record(recording.path()));
    let replay = headless().with_replay(recording.path());
    for options in [scripted("").with_fps(7), scripted("").with_fps(144), replay] {
        let (part, report) = Wav::of(app(), options.with_from(70).with_ticks(180));
        assert_eq!((part.clicks(), report.sounds), (vec![10.0, 30.0, 50.0, 70.0, 90.0], 5));
        assert!(part.0[300..] == whole.0[70 * TICK + 300..]);
    }
}

#[test]
fn a_rewind_is_silent_and_the_music_goes_on_from_where_it_ends() {
    let jump = |fps| wav(scripted("65t tap B").with_fps(fps).with_seconds(secs(2)));
    assert_eq!(
        (jump(60).clicks(), jump(60).music_at(76)),
        (vec![0.0, 20.0, 40.0, 60.0, 71.0, 91.0, 111.0], 45.0)
    );
    assert!(jump(60) == jump(13));

    for key in ["R", "Backspace"] {
        let held = wav(scripted(&format!("1100ms down {key}\n1600ms up {key}\n2s quit")));
        assert!(held.0[68 * TICK..95 * TICK].iter().all(|&sample| sample == [0; 2]), "{key}");
        assert!((held.music_at(110) - 50.0).abs() <= 3.0, "{key}: {}", held.music_at(110));
    }
}

#[test]
fn noisy_frames_and_a_stall_keep_the_sound_in_step_with_no_gap_but_the_stall() {
    let times = NamedTempFile::new().unwrap();
    let noisy = "16.1\n17.9\n15.2\n17.5\n".repeat(20);
    fs::write(times.path(), format!("{noisy}750\n{noisy}")).unwrap();
    let (wav, report) = Wav::of(app(), headless().with_frame_times(times.path()));
    assert!(wav.0.len().abs_diff((report.ledger.elapsed.as_secs_f64() * 48e3) as usize) <= TICK);
    let silent = wav.0[TICK..].iter().filter(|sample| sample[1] == 0).count();
    assert!(silent.abs_diff(30 * TICK) < TICK, "{silent}");
    assert!((wav.music_at(200) - 170.0).abs() < 1.0, "{}", wav.music_at(200));
}

#[test]
fn a_test_sees_which_sounds_were_started_and_a_seek_starts_none() {
    let mut run = app().test(Band::new).unwrap();
    run.run_ticks(30).tap(Key::KeyM).run_for(ms(200)).seek(25).unwrap().seek(41).unwrap();
    let sounds: Vec<_> = run.sounds().iter().map(|it| (it.tick, it.sound.name(), it.bus)).collect();
    let click = |tick| (tick, "click", Bus::Effects);
    assert_eq!(
        sounds,
        [(0, "music", Bus::Music), click(0), click(20), (31, "click", Bus::Menu), click(40)]
    );
    assert_eq!(run.report().sounds, 5);
}

#[test]
fn a_replay_is_heard_again_after_going_back_in_it() {
    let (recording, file) = (NamedTempFile::new().unwrap(), NamedTempFile::new().unwrap());
    wav(headless().with_ticks(200).with_record(recording.path()));
    let options = headless().with_replay(recording.path()).with_audio(file.path());
    let mut run = app().test_with(options, Band::new).unwrap();
    run.run_ticks(10).seek(150).unwrap().run_ticks(5).seek(70).unwrap().run_ticks(115);
    let ticks: Vec<_> = run.sounds().iter().map(|sound| sound.tick).collect();
    assert_eq!(ticks, [0, 0, 80, 100, 120, 140, 160, 180]);
    run.finish().unwrap();

    let bytes = fs::read(file.path()).unwrap();
    let music =
        bytes[44..].as_chunks().0.iter().map(|&[_, _, low, high]| i16::from_le_bytes([low, high]));
    assert!(music.skip(16 * TICK).is_sorted(), "the music has a gap");
}

#[test]
fn a_bad_path_is_refused_before_the_run() {
    let recording = NamedTempFile::new().unwrap();
    let path = recording.path();
    for audio in [path.to_owned(), path.with_extension("mp3"), path.join("x.wav")] {
        let error = app().run_with(headless().with_record(path).with_audio(audio), Band::new);
        assert_eq!(error.unwrap_err().kind(), ErrorKind::File);
    }
}
