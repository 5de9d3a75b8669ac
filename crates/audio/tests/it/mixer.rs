//! The real-time mixer, between simulated frames and a simulated device.

use std::time::Duration;

use evenstep_audio::{Audio, Bus, Mixer};
use evenstep_loop::{Command, PauseReason};
use evenstep_time::Speed;

use crate::rig::*;

/// A game and a device, each on its own clock.
struct Live {
    game: Game,
    mixer: Mixer,
    /// The samples that the device takes in one of the game's seconds.
    device_rate: f64,
    taken: usize,
    out: Vec<Sample>,
}

impl Live {
    fn new() -> Self {
        Self {
            game: Game::new(),
            mixer: Mixer::new(),
            device_rate: 48_000.0,
            taken: 0,
            out: Vec::new(),
        }
    }

    fn frames(&mut self, count: u32, length: Duration, tick: &mut impl FnMut(u64, &mut Audio)) {
        for _ in 0..count {
            let (now, mut block) = (self.game.now + length, [[0.0; 2]; 192]);
            while (self.taken as f64) < now.as_secs_f64() * self.device_rate {
                self.mixer.mix(&mut block);
                self.out.extend_from_slice(&block);
                self.taken += block.len();
            }
            self.mixer.receive(self.game.frame(now, tick));
        }
    }

    /// How far the music is behind the game's clock, in milliseconds.
    fn music_delay(&self) -> f64 {
        let game_time = self.game.game_loop.ledger().simulated.as_secs_f64();
        -lead(*self.out.last().unwrap(), game_time * 48_000.0) / 48.0
    }
}

fn period(fps: f64) -> Duration {
    Duration::from_secs_f64(1.0 / fps)
}

fn gaps(samples: &[Sample]) -> Vec<usize> {
    onsets(samples).windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[test]
fn a_beat_is_even_at_any_frame_rate() {
    for fps in [11.0, 24.0, 50.0, 59.94, 60.0, 144.0] {
        let mut live = Live::new();
        live.frames((20.0 * fps) as u32, period(fps), &mut beat(1));
        let gaps = gaps(&live.out[SECOND..]);
        assert!(gaps.len() > 18 * 60);
        assert!(gaps.iter().all(|gap| gap.abs_diff(TICK) <= 2), "{fps}: {gaps:?}");
    }
}

#[test]
fn at_60_fps_a_sound_waits_for_at_most_a_frame_and_a_half() {
    let mut live = Live::new();
    live.frames(600, period(60.0), &mut beat(60));
    for (second, onset) in onsets(&live.out).into_iter().enumerate() {
        let tick_ran = second * SECOND + TICK;
        assert!((tick_ran..tick_ran + 3 * TICK / 2).contains(&onset), "{second}: {onset}");
    }
}

#[test]
fn music_plays_evenly_through_slow_frames() {
    let (mut live, mut game) = (Live::new(), once(circle().with_bus(Bus::Music)));
    live.frames(60, period(60.0), &mut game);
    let before = live.music_delay();
    for stall in [40, 240, 100] {
        live.frames(1, ms(stall), &mut game);
        live.frames(200, period(60.0), &mut game);
    }
    let out = &live.out[SECOND / 2..];
    assert!(steepest(out) < 0.0001);
    assert!(out.iter().all(|[x, y]| x.hypot(*y) > 0.49));
    assert!((live.music_delay() - before).abs() < 20.0);
}

#[test]
fn the_ticks_of_a_slow_frame_do_not_come_in_a_burst_and_the_delay_falls_again() {
    let (mut live, mut game) = (Live::new(), beat(1));
    live.frames(60, period(60.0), &mut game);
    live.frames(1, ms(200), &mut game);
    live.frames(60, period(60.0), &mut game);
    let gaps = gaps(&live.out);
    let stall = gaps.iter().position(|&gap| gap > 5 * TICK).unwrap();
    assert!(gaps[stall + 1..stall + 12].iter().all(|gap| gap.abs_diff(TICK) <= 1), "{gaps:?}");
    assert!(gaps.iter().all(|&gap| gap >= TICK / 3), "{gaps:?}");
    assert!(gaps.len() as u64 + 4 >= live.game.game_loop.ticks(), "{}", gaps.len());
}

#[test]
fn after_lost_time_and_pauses_music_finds_its_place() {
    let (mut live, mut game) = (Live::new(), once(circle()));
    live.frames(1500, period(60.0), &mut game);
    let before = live.music_delay();
    live.frames(1, ms(2400), &mut game);
    assert_eq!(live.out.last(), Some(&[0.0; 2]));
    live.frames(60, period(60.0), &mut game);
    for _ in 0..20 {
        live.game.game_loop.apply(Command::Pause(PauseReason::User)).unwrap();
        live.frames(6, period(60.0), &mut game);
        assert_eq!(live.out.last(), Some(&[0.0; 2]));
        live.game.game_loop.apply(Command::Resume(PauseReason::User)).unwrap();
        live.frames(6, period(60.0), &mut game);
    }
    live.frames(1500, period(60.0), &mut game);
    assert!((live.music_delay() - before).abs() < 5.0, "{} {before}", live.music_delay());
    assert!(steepest(&live.out[SECOND / 2..]) < 0.005);
}

#[test]
fn a_device_whose_clock_is_off_does_not_drift_in_an_hour() {
    // Left alone, this much would be 0.72 s an hour.
    let mut live = Live { device_rate: 48_000.0 * 1.0002, ..Live::new() };
    let mut game = once(circle());
    live.frames(60, period(30.0), &mut game);
    let before = live.music_delay();
    for _ in 0..60 {
        live.out.clear();
        live.frames(1800, period(30.0), &mut game);
        assert!((live.music_delay() - before).abs() < 25.0);
        assert!(live.out.iter().step_by(64).all(|[x, y]| x * x + y * y > 0.24));
    }
}

/// How many ticks' clicks have not been mixed yet.
fn backlog(live: &Live) -> u64 {
    live.game.game_loop.ticks() - onsets(&live.out).len() as u64
}

#[test]
fn the_delay_falls_after_every_stall_though_they_recur_and_the_speed_varies() {
    let (mut live, mut game) = (Live::new(), beat(1));
    for round in 0..8 {
        live.frames(1, ms(200), &mut game);
        for frame in 0..120 {
            let speed = Speed::try_from((90 + (round + frame) % 10, 100)).unwrap();
            live.game.game_loop.apply(Command::SetSpeed(speed)).unwrap();
            live.frames(1, period(60.0), &mut game);
        }
        assert!(backlog(&live) <= 3, "{} in round {round}", backlog(&live));
    }
}

#[test]
fn raw_samples_do_not_click_at_a_stall() {
    let mut live = Live::new();
    let mut game = |tick: u64, audio: &mut Audio| {
        let wave = |i: u64| [0.5 * (i as f32 * 0.0127).sin(); 2];
        audio.queue_samples(48_000, &(800 * tick..800 * (tick + 1)).map(wave).collect::<Vec<_>>());
    };
    for stall in [16, 40, 100, 240, 900] {
        live.frames(1, ms(stall), &mut game);
        live.frames(90, period(60.0), &mut game);
    }
    assert!(steepest(&live.out) < 0.015, "{}", steepest(&live.out));
}

#[test]
fn with_long_ticks_a_pause_and_a_resume_are_still_heard_at_once() {
    let (mut live, mut game) = (Live::new(), once(circle()));
    live.game.game_loop.apply(Command::SetTickRate(2.try_into().unwrap())).unwrap();
    live.frames(65, period(60.0), &mut game);
    for (command, is_silent) in
        [(Command::Pause(PauseReason::User), true), (Command::Resume(PauseReason::User), false)]
    {
        live.game.game_loop.apply(command).unwrap();
        live.frames(5, period(60.0), &mut game);
        assert_eq!(live.out.last() == Some(&[0.0; 2]), is_silent);
    }
}
