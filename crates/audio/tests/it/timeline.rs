//! Where sounds land in a file, through frame rates, pauses, speeds and seeks.

use evenstep_audio::{Audio, Bus, Mixer, Playback, Sound, Soundtrack};
use evenstep_loop::{Command, PauseReason};
use evenstep_time::Speed;
use proptest::prelude::*;

use crate::rig::*;

fn command(game: &mut Game, command: Command) {
    game.game_loop.apply(command).unwrap();
}

fn speed(speed: f64) -> Command {
    Command::SetSpeed(Speed::try_from(speed).unwrap())
}

#[test]
fn a_sound_starts_at_its_ticks_own_sample_at_any_frame_rate() {
    for fps in [7, 24, 60, 144] {
        let out = mix_with(fps, 1, |_, _| {}, beat(1));
        assert_eq!(out.len(), SECOND);
        assert_eq!(onsets(&out), Vec::from_iter((0..60).map(|tick| tick * TICK)), "{fps}");
    }
}

#[test]
fn a_pause_holds_the_game_and_not_the_menu() {
    let pause = |frame, game: &mut Game| match frame {
        30 => command(game, Command::Pause(PauseReason::User)),
        45 => _ = game.soundtrack.update(ms(16)).play(&click()),
        // The gap before the next frame still counts as paused.
        89 => command(game, Command::Resume(PauseReason::User)),
        _ => {}
    };
    let out = mix_with(60, 2, pause, beat(20));
    assert_eq!(onsets(&out), [0, 20, 45, 100].map(|frame| frame * TICK));

    let out = mix_with(60, 2, pause, once(circle()));
    assert!(out[31 * TICK..45 * TICK].iter().all(|&sample| sample == [0.0; 2]));
    assert!(lead(out[100 * TICK], 40.0 * TICK as f64).abs() < 1.0);
    assert!(steepest(&out[46 * TICK..]) < 0.003);
}

#[test]
fn speed_changes_time_and_pitch_together() {
    let faster = |frame, game: &mut Game| match frame {
        30 => command(game, speed(2.0)),
        60 => command(game, speed(0.25)),
        _ => {}
    };
    let out = mix_with(60, 2, faster, once(circle()));
    assert!(steepest(&out) < 0.001);
    let advance = |from: usize| lead(out[from + 1000], lead(out[from], 0.0)).round();
    assert_eq!([10, 40, 100].map(|frame| advance(frame * TICK)), [1000.0, 2000.0, 250.0]);
}

#[test]
fn fast_forward_is_silent_and_music_comes_back_in_its_place() {
    let skim = |frame, game: &mut Game| match frame {
        30 => command(game, speed(10.0)),
        45 => command(game, speed(1.0)),
        _ => {}
    };
    let out = mix_with(60, 1, skim, once(circle()));
    assert!(out[31 * TICK..45 * TICK].iter().all(|&sample| sample == [0.0; 2]));
    assert!(lead(out[50 * TICK], (30.0 + 150.0 + 5.0) * TICK as f64).abs() < 1.0);
}

#[test]
fn ticks_that_are_not_heard_leave_only_what_would_still_sound() {
    let skip = |frame, game: &mut Game| {
        if frame == 0 {
            game.soundtrack.set_heard(false);
            let mut audio = game.soundtrack.tick(ms(250));
            let music = audio.play(&circle().with_bus(Bus::Music));
            audio.set_pitch(music, 0.5);
            audio.fade(music, 0.0, ms(1000));
            audio.play(&click());
            game.soundtrack.set_heard(true);
        }
        assert_eq!(game.soundtrack.started(), 0);
    };
    let out = mix_with(60, 1, skip, |_, _| {});
    assert!(steepest(&out) < 0.003);
    assert!(lead(out[12_000], 12_000.0).abs() < 2.0);
    assert_eq!(out[12_000][1], 0.25);
}

#[test]
fn a_restored_state_ends_later_voices_and_puts_music_back() {
    let mut saved = None;
    let rewind = |frame, game: &mut Game| match frame {
        10 => saved = Some(game.soundtrack.state().clone()),
        20 => _ = game.soundtrack.update(ms(16)).play(&level()),
        30 => game.soundtrack.restore(saved.as_ref().unwrap()),
        _ => {}
    };
    let out = mix_with(60, 1, rewind, |tick, audio| match tick {
        0 => _ = audio.play(&circle()),
        15 => _ = audio.play(&level().with_volume(0.1)),
        _ => {}
    });
    assert!(lead(out[35 * TICK], 15.0 * TICK as f64).abs() < 1.0);
    assert!(steepest(&out[21 * TICK..]) < 0.006);
}

#[test]
fn with_long_ticks_a_sound_starts_with_the_first_picture_of_its_tick() {
    let slow = |frame, game: &mut Game| {
        if frame == 0 {
            command(game, speed(0.1));
        }
    };
    for fps in [25, 60] {
        // Tick 0 runs in the tenth frame of sixty, which a video shows from the ninth's end.
        let out = mix_with(fps, 1, slow, beat(2));
        assert_eq!(
            (onsets(&out), out.len()),
            ([9, 29, 49].map(|frame| frame * TICK).to_vec(), SECOND)
        );
    }
}

#[test]
fn an_update_stops_a_menu_voice_at_once_in_a_pause_and_after_a_long_suspension() {
    let voice = std::cell::Cell::new(None);
    let pause = |frame, game: &mut Game| match frame {
        30 => command(game, Command::Pause(PauseReason::User)),
        45 => game.soundtrack.update(ms(16)).stop(voice.get().unwrap()),
        _ => {}
    };
    let out = mix_with(60, 1, pause, |tick, audio| {
        if tick == 0 {
            voice.set(Some(audio.play(&level().with_bus(Bus::Menu))));
        }
    });
    assert_eq!((out[44 * TICK][0], out[46 * TICK][0]), (0.5, 0.0));

    let (mut soundtrack, mut mixer) = (Soundtrack::new(), Mixer::new());
    let voice =
        soundtrack.update(ms(0)).play(&Sound::from_mono("long", 8000, [0.5; 8000]).unwrap());
    mixer.receive(soundtrack.end_frame(ms(0), Playback::default().with_suspended(true)));
    soundtrack.update(ms(5000)).stop(voice);
    mixer.receive(soundtrack.end_frame(ms(5000), Playback::default()));
    let mut out = [[0.0; 2]; 100];
    mixer.mix(&mut out);
    assert_eq!(out[99], [0.0; 2]);
}

/// A game that does something different in each tick.
fn busy(choices: &[u8]) -> impl FnMut(u64, &mut Audio) {
    let (mut voices, circle) = (Vec::new(), circle().with_volume(0.2));
    move |tick, audio| {
        let choice = choices[tick as usize % choices.len()];
        let amount = f32::from(choice) / 200.0;
        let voice = voices.get(usize::from(choice) % 5).copied();
        match (choice % 8, voice) {
            (0, Some(voice)) => audio.fade_out(voice, ms(choice.into())),
            (1, Some(voice)) => audio.set_pitch(voice, amount),
            (2, Some(voice)) => audio.set_pan(voice, amount - 0.5),
            (3, _) => audio.fade_bus(Bus::Effects, amount, ms(70)),
            (4, _) => audio.queue_samples(22_050, &[[amount / 4.0; 2]; 500]),
            (5, _) => _ = audio.play(&click().with_pitch(amount).with_bus(Bus::Menu)),
            _ if voices.len() < 5 => voices.push(audio.play(&circle.with_pitch(amount))),
            _ => {}
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_same_ticks_give_the_same_samples_at_any_frame_rate(
        choices in prop::collection::vec(any::<u8>(), 60),
        fps in 5_u32..300,
        factor in prop::sample::select(vec![1.0, 1.0, 0.1, 0.4, 2.0]),
    ) {
        let start = |frame, game: &mut Game| {
            if frame == 0 {
                command(game, speed(factor));
            }
        };
        let [first, second] = [60, fps].map(|fps| mix_with(fps, 1, start, busy(&choices)));
        prop_assert!(first == second, "{:?}", first.iter().zip(&second).position(|(a, b)| a != b));
    }
}
