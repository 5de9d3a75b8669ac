use std::time::Duration;

use evenstep_loop::{DropCause, Event, FrameStats};

use crate::{TestLoop, ms, unsmoothed};

#[test]
fn an_hour_long_frame_is_clamped_and_reported() {
    let mut test_loop = TestLoop::new(unsmoothed());
    let events = test_loop.game_loop.subscribe();
    let (hour, lost) = (ms(3_600_000), ms(3_599_750));
    let frame = test_loop.frame(hour);
    assert_eq!(
        (frame.steps, frame.length, frame.duration, frame.dropped),
        (15, hour, ms(250), lost)
    );
    assert_eq!(test_loop.frame(ms(17)).steps, 1);
    let expected = Event::TimeDropped { amount: lost, cause: DropCause::Clamp };
    assert_eq!(events.try_iter().collect::<Vec<_>>(), [expected]);
    assert!(!test_loop.game_loop.is_overloaded());
}

#[test]
fn statistics_see_the_unclamped_length() {
    let (mut test_loop, mut stats) = (TestLoop::new(unsmoothed()), FrameStats::new());
    (0..10).for_each(|_| stats.record(test_loop.frame(ms(500)).length));
    assert_eq!((stats.overall().unwrap().mean, stats.fps()), (ms(500), Some(2.0)));
    assert_eq!(test_loop.game_loop.ledger().dropped, ms(2500));
}

#[test]
fn max_steps_drops_whole_steps_and_nothing_races_afterwards() {
    let mut test_loop = TestLoop::new(unsmoothed().max_steps(5));
    test_loop.frame(ms(4));
    for _ in 0..100 {
        let frame = test_loop.frame(ms(100));
        assert_eq!(frame.steps, 5);
        assert!((frame.alpha() - 0.24).abs() < 1e-5);
    }
    assert!(test_loop.game_loop.is_overloaded());
    assert!((test_loop.game_loop.effective_speed() - 5.0 / 6.0).abs() < 1e-6);
    assert!((0..100).all(|_| test_loop.frame(Duration::from_micros(16_700)).steps == 1));
    assert!(!test_loop.game_loop.is_overloaded());
}

#[test]
fn effective_speed_shows_the_clamp_which_comes_before_speed() {
    let mut test_loop = TestLoop::new(unsmoothed());
    test_loop.frame(ms(16));
    test_loop.frame(ms(1000));
    assert_eq!(test_loop.game_loop.effective_speed(), 0.25);
    test_loop.game_loop.set_speed(100).unwrap();
    assert_eq!(
        (test_loop.frame(ms(100)).steps, test_loop.game_loop.effective_speed()),
        (600, 100.0)
    );
}

#[test]
fn the_tick_budget_runs_from_the_first_tick_not_the_timestamp() {
    let mut game_loop = TestLoop::new(unsmoothed().speed(10)).game_loop;
    game_loop.begin_frame(ms(100));
    let readings = [9000, 9249, 9250, 9250].map(|now| game_loop.next_tick(ms(now)).is_some());
    assert_eq!(readings, [true, true, false, false]);
    assert!(game_loop.end_frame().dropped > ms(966));
}

#[test]
fn ticks_that_the_host_leaves_are_dropped() {
    let mut test_loop = TestLoop::new(unsmoothed().tick_rate(100));
    test_loop.game_loop.begin_frame(ms(35));
    assert!(test_loop.game_loop.is_tick_due());
    assert_eq!(
        (test_loop.frame_at(ms(45)).steps, test_loop.game_loop.ledger().dropped),
        (1, ms(30))
    );
    assert!(!test_loop.game_loop.is_tick_due());
}
