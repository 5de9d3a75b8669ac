//! Sound files. `tests/files/make` makes them.

use std::fs;
use std::path::PathBuf;

use evenstep_audio::Sound;
use proptest::prelude::*;

use crate::rig::*;

const SHORT: [&str; 4] = ["short.wav", "short.ogg", "short.flac", "short.mp3"];
const LONG: [&str; 3] = ["long.ogg", "long.flac", "long.mp3"];

fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/files", name].iter().collect()
}

fn sweep(seconds: f64) -> f32 {
    0.5 * (std::f64::consts::TAU * (200.0 + 10.0 * seconds) * seconds).sin() as f32
}

/// Checks that `samples` are the sweep from this time on. One sample early or late would be 0.03 off.
fn assert_sweep(name: &str, samples: &[Sample], start: f64) {
    let squares = samples.iter().enumerate().map(|(index, [left, right])| {
        let expected = sweep(start + index as f64 / 48_000.0);
        (left - expected).powi(2) + (right - expected / 2.0).powi(2)
    });
    let error = (squares.sum::<f32>() / samples.len() as f32).sqrt();
    assert!(error < 0.025, "{name} from {start} s: {error}");
}

#[test]
fn every_format_plays_whole_and_with_no_padding() {
    for name in SHORT {
        let sound = Sound::load(path(name)).unwrap();
        assert_eq!((sound.duration(), sound.is_streamed()), (ms(250), false), "{name}");
        let out = mix(1, once(sound));
        assert_sweep(name, &out[..SECOND / 4], 0.0);
        assert!(out[SECOND / 4 + 10..].iter().all(|&sample| sample == [0.0; 2]));
    }
}

#[test]
fn a_long_file_is_streamed_and_loops_and_seeks_to_the_sample() {
    for name in LONG {
        let sound = Sound::load(path(name)).unwrap().with_looping();
        assert_eq!((sound.duration(), sound.is_streamed()), (ms(11_000), true), "{name}");
        let whole = mix(13, once(sound.clone()));
        assert_sweep(name, &whole[..11 * SECOND], 0.0);
        assert_sweep(name, &whole[11 * SECOND..], 0.0);

        for start in [300, 4321, 10_500] {
            let skip = |frame, game: &mut Game| {
                if frame == 0 {
                    game.soundtrack.set_heard(false);
                    game.soundtrack.tick(ms(start)).play(&sound);
                    game.soundtrack.set_heard(true);
                }
            };
            let part = mix_with(60, 1, skip, |_, _| {});
            let pairs = part.iter().zip(&whole[start as usize * 48..]).skip(300);
            let worst = pairs.map(|(a, b)| (a[0] - b[0]).abs()).fold(0.0, f32::max);
            assert!(worst < 1e-4, "{name} from {start} ms: {worst}");
        }
    }
}

#[test]
fn a_file_that_is_cut_off_or_has_a_hole_is_an_error_that_names_it() {
    for name in SHORT.into_iter().chain(LONG) {
        let whole = fs::read(path(name)).unwrap();
        let (cut, mut holed) = (&whole[..whole.len() * 9 / 10], whole.clone());
        holed.drain(whole.len() * 7 / 10..whole.len() * 9 / 10);
        for (how, bytes) in [("cut", cut), ("holed", &holed)] {
            let error = Sound::decode(name, bytes).expect_err(&format!("{how} {name}")).to_string();
            assert!(error.starts_with(name) && error.contains("damaged"), "{error}");
        }
    }
}

#[test]
fn other_files_are_errors_that_name_them() {
    for bytes in [b"".as_slice(), b"RIFF", b"hello, world"] {
        let error = Sound::decode("odd.wav", bytes).unwrap_err().to_string();
        assert!(error.starts_with("odd.wav: this is not a WAV, Ogg"), "{error}");
    }
    let mut crowded = fs::read(path("short.wav")).unwrap();
    crowded[23] = 255;
    assert!(Sound::decode("odd.wav", &crowded).unwrap_err().to_string().starts_with("odd.wav: "));
    assert!(Sound::load("nowhere.ogg").unwrap_err().to_string().starts_with("nowhere.ogg: "));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn changed_bytes_never_panic(
        name in prop::sample::select(SHORT.to_vec()),
        changes in prop::collection::vec((0_usize..200, any::<u8>()), 1..4),
    ) {
        let mut bytes = fs::read(path(name)).unwrap();
        changes.into_iter().for_each(|(index, byte)| bytes[index] = byte);
        match Sound::decode(name, &bytes) {
            Ok(sound) => prop_assert!(sound.duration() < ms(60_000)),
            Err(error) => prop_assert!(error.to_string().starts_with(name)),
        }
    }
}
