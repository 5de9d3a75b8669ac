//! What each request does to the samples.

use std::time::Duration;

use evenstep_audio::{Audio, Bus, SAMPLE_RATE, Sound, Soundtrack, Voice};

use crate::rig::*;

/// Plays `sound` from the start, and calls `change` half a second later.
fn changed(sound: Sound, change: impl Fn(&mut Audio, Voice)) -> Vec<Sample> {
    let mut voice = None;
    mix(2, |tick, audio| match tick {
        0 => voice = Some(audio.play(&sound)),
        30 => change(audio, voice.unwrap()),
        _ => {}
    })
}

#[test]
fn volume_pan_and_bus_multiply() {
    let sound = level().with_volume(0.5).with_pan(0.5).with_bus(Bus::Music);
    let out = changed(sound, |audio, _| {
        audio.set_bus_volume(Bus::Effects, 0.0);
        audio.set_bus_volume(Bus::Music, 0.5);
    });
    assert_eq!((out[0], out[SECOND]), ([0.125, 0.25], [0.0625, 0.125]));
    assert_eq!(changed(level(), |audio, it| audio.set_pan(it, -1.0))[SECOND], [0.5, 0.0]);
}

#[test]
fn fades_are_even_and_end_on_time() {
    let out = changed(level().with_fade_in(ms(250)), |audio, it| audio.fade_out(it, ms(1000)));
    let levels = [0, 6000, 12_000, 24_000, 48_000, 72_000].map(|index| out[index][0]);
    assert_eq!(levels, [0.0, 0.25, 0.5, 0.5, 0.25, 0.0]);
    let out = changed(level(), |audio, it| audio.fade(it, 0.5, ms(1000)));
    assert_eq!((out[SECOND][0], out[2 * SECOND - 1][0]), (0.375, 0.25));
    let out = changed(level(), |audio, _| audio.fade_bus(Bus::Effects, 0.0, ms(1000)));
    assert_eq!(out[SECOND][0], 0.25);
}

#[test]
fn no_sudden_change_clicks() {
    let changes: [fn(&mut Audio, Voice); 4] = [
        |audio, it| audio.stop(it),
        |audio, it| audio.set_volume(it, 0.0),
        |audio, _| audio.set_bus_volume(Bus::Effects, 0.0),
        |audio, _| audio.fade_out_bus(Bus::Effects, Duration::ZERO),
    ];
    for change in changes {
        let out = changed(level(), change);
        assert_eq!((out[30 * TICK - 1][0], out[30 * TICK + 241][0]), (0.5, 0.0));
        assert!(steepest(&out) < 0.003);
    }
}

#[test]
fn a_change_of_pitch_goes_on_from_the_same_place() {
    let out = changed(circle(), |audio, it| audio.set_pitch(it, 2.0));
    assert!(lead(out[36_000], 24_000.0 + 2.0 * 12_000.0).abs() < 1.0);
    assert!(steepest(&out) < 0.001);
}

#[test]
fn another_sample_rate_keeps_its_pitch_and_loops_with_no_seam() {
    let wave = |turns: f64| 0.5 * (turns * std::f64::consts::TAU).sin() as f32;
    let tone = Sound::from_mono("tone", 44_100, (0..100).map(|i| wave(f64::from(i) / 100.0)));
    let out = mix(1, once(tone.unwrap().with_looping()));
    for (index, sample) in out.iter().enumerate().skip(2) {
        assert!((sample[0] - wave(index as f64 * 441.0 / 48_000.0)).abs() < 1e-4, "{index}");
    }
}

#[test]
fn past_the_limit_effects_give_way_and_music_stays() {
    let long = Sound::from_mono("long", SAMPLE_RATE, vec![1.0 / 256.0; 2 * SECOND]).unwrap();
    let out = mix(1, |tick, audio| {
        if tick == 0 {
            audio.play(&level().with_bus(Bus::Music).with_pan(1.0));
            (0..10_000).for_each(|_| _ = audio.play(&long.with_pan(-1.0)));
        }
    });
    assert_eq!(out[0], [(Soundtrack::MAX_VOICES - 1) as f32 / 256.0, 0.5]);
}

#[test]
fn a_loud_mix_is_turned_down_and_not_clipped() {
    let out = mix(1, once(circle().with_volume(8.0)));
    assert!(lead(out[4000], 4000.0).abs() < 2.0, "clipping would change the angle");
}

#[test]
fn wild_values_are_clamped_or_ignored() {
    let sound = level().with_volume(f32::NAN).with_pitch(-3.0).with_pan(f32::INFINITY);
    assert_eq!((sound.volume(), sound.pitch(), sound.pan()), (1.0, 1.0 / 16.0, 1.0));
    let out = changed(sound, |audio, it| {
        audio.set_volume(it, f32::NAN);
        audio.set_pitch(it, f32::INFINITY);
        audio.fade_out(it, Duration::MAX);
        audio.queue_samples(0, &[[f32::NAN; 2]; 50]);
    });
    assert_eq!(out[SECOND], [0.0, 0.5]);
    for (rate, sample, cause) in [(0, 0.0, "sample rate is 0"), (8000, f32::NAN, "not a finite")] {
        let error = Sound::from_mono("odd", rate, [sample]).unwrap_err().to_string();
        assert!(error.starts_with("odd: ") && error.contains(cause), "{error}");
    }
    assert!(Sound::from_mono("empty", 8000, []).is_err());
}

#[test]
fn raw_samples_join_up_across_ticks_though_their_count_is_a_little_off() {
    for per_tick in [544.5, 546.13, 548.0] {
        let wave = |i: u64| [0.5 * (i as f32 * 0.02).sin(); 2];
        let out = mix(5, |tick, audio| {
            let [from, to] = [tick, tick + 1].map(|tick| (tick as f64 * per_tick) as u64);
            audio.queue_samples(32_768, &(from..to).map(wave).collect::<Vec<_>>());
        });
        let bends =
            out.windows(3).skip(1000).map(|it| (it[0][0] - 2.0 * it[1][0] + it[2][0]).abs());
        assert!(bends.fold(0.0, f32::max) < 0.0005, "{per_tick}");
        assert!(out[4 * SECOND..].iter().any(|sample| sample[0] > 0.49));
    }
}
