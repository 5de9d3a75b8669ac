use evenstep_loop::PauseReason::{Hidden, User};
use evenstep_loop::{Command, Event, Ledger, Loop, Moment, State};

use crate::{TestLoop, hz, ms, unsmoothed};

#[test]
fn each_command_works_in_exactly_its_states() {
    use Command::{Pause, Reset, Resume, Start, Step, Stop};
    use State::{Idle, Paused, Running, Stopped};
    let all = [Start, Pause(User), Pause(Hidden), Resume(User), Resume(Hidden), Step, Stop, Reset];
    let while_paused =
        [(Pause(Hidden), Paused), (Resume(User), Running), (Step, Paused), (Stop, Stopped)];
    let table: [(&[_], &[_]); 4] = [
        (&[], &[(Start, Running)]),
        (&[Start], &[(Pause(User), Paused), (Pause(Hidden), Paused), (Stop, Stopped)]),
        (&[Start, Pause(User)], &while_paused),
        (&[Start, Pause(User), Stop], &[(Reset, Idle)]),
    ];
    for (history, allowed) in table {
        for command in all {
            let mut game_loop = unsmoothed().build().unwrap();
            history.iter().for_each(|&earlier| game_loop.apply(earlier).unwrap());
            let (state, before) = (game_loop.state(), format!("{game_loop:?}"));
            let result = game_loop.apply(command);
            if let Some(&(_, to)) = allowed.iter().find(|(other, _)| *other == command) {
                assert_eq!((result, game_loop.state()), (Ok(()), to));
            } else {
                let message = result.unwrap_err().to_string();
                assert!(
                    message.starts_with(&format!("cannot {command} while the loop is {state}"))
                );
                assert_eq!(format!("{game_loop:?}"), before);
            }
        }
    }
}

#[test]
fn a_transition_is_an_event_with_both_states() {
    let mut game_loop = unsmoothed().build().unwrap();
    let events = game_loop.subscribe();
    for command in [Loop::start, Loop::pause, Loop::resume, Loop::stop, Loop::reset] {
        let from = game_loop.state();
        command(&mut game_loop).unwrap();
        assert_eq!(events.try_recv(), Ok(Event::StateChanged { from, to: game_loop.state() }));
    }
}

#[test]
fn a_pause_keeps_alpha_with_frames_or_without() {
    for (frames, length) in [(1000, ms(10)), (1, ms(10_000))] {
        let mut test_loop = TestLoop::new(unsmoothed().tick_rate(ms(16)));
        test_loop.frame(ms(24));
        test_loop.game_loop.pause().unwrap();
        for _ in 1..frames {
            let frame = test_loop.frame(length);
            assert_eq!((frame.duration, frame.real_duration, frame.alpha()), (ms(0), length, 0.5));
        }
        test_loop.game_loop.resume().unwrap();
        let frame = test_loop.frame(length);
        assert_eq!((frame.steps, frame.alpha(), frame.state), (0, 0.5, State::Running));
        let ledger = test_loop.game_loop.ledger();
        assert_eq!((ledger.paused, ledger.dropped), (ms(10_000), ms(0)));
        assert_eq!(test_loop.frame(ms(4)).alpha(), 0.75);
    }
}

#[test]
fn a_pause_from_one_frame_to_another_is_the_time_between_them() {
    let mut test_loop = TestLoop::new(unsmoothed());
    for (now, command) in [(10, Loop::pause as fn(&mut Loop) -> _), (510, Loop::resume)] {
        test_loop.game_loop.begin_frame(ms(now));
        command(&mut test_loop.game_loop).unwrap();
        test_loop.finish();
    }
    assert_eq!(
        (test_loop.frame_at(ms(520)).steps, test_loop.game_loop.ledger().paused),
        (1, ms(500))
    );
}

#[test]
fn a_gap_without_frames_can_be_skipped() {
    let mut test_loop = TestLoop::new(unsmoothed().frame_cap(100));
    test_loop.game_loop.pause_for(Hidden).unwrap();
    test_loop.game_loop.skip_to(ms(10_003));
    test_loop.game_loop.resume_from(Hidden).unwrap();
    assert_eq!(test_loop.game_loop.limiter().deadline(), Some(ms(10_013)));
    let frame = test_loop.frame_at(ms(10_013));
    assert_eq!((frame.number, frame.length, frame.duration), (0, ms(10), ms(10)));
    assert_eq!(test_loop.game_loop.ledger().paused, ms(10_003));
}

#[test]
fn showing_the_window_does_not_undo_the_users_pause() {
    let mut game_loop = TestLoop::new(unsmoothed()).game_loop;
    game_loop.pause().unwrap();
    game_loop.pause_for(Hidden).unwrap();
    game_loop.resume_from(Hidden).unwrap();
    assert_eq!(game_loop.state(), State::Paused);
    assert!(game_loop.is_paused_for(User) && !game_loop.is_paused_for(Hidden));
}

#[test]
fn a_pause_or_stop_in_a_tick_cuts_off_the_rest() {
    for (command, paused, dropped) in [(Command::Pause(User), 30, 0), (Command::Stop, 0, 30)] {
        let mut test_loop = TestLoop::new(unsmoothed().tick_rate(100));
        let events = test_loop.game_loop.subscribe();
        test_loop.game_loop.begin_frame(ms(45));
        test_loop.game_loop.next_tick(ms(45)).unwrap();
        test_loop.game_loop.apply(command).unwrap();
        let (frame, ledger) = (test_loop.finish(), test_loop.game_loop.ledger());
        assert_eq!((frame.steps, frame.alpha()), (1, 0.5));
        assert_eq!((ledger.paused, ledger.dropped), (ms(paused), ms(dropped)));
        assert!(events.try_iter().all(|event| matches!(event, Event::StateChanged { .. })));
    }
}

#[test]
fn single_steps_gain_their_own_time() {
    for builder in [unsmoothed().tick_rate(50), unsmoothed().variable_step().frame_cap(50)] {
        let mut test_loop = TestLoop::new(builder);
        test_loop.game_loop.pause().unwrap();
        test_loop.game_loop.step().unwrap();
        test_loop.game_loop.step().unwrap();
        assert_eq!([test_loop.frame(ms(5)).steps, test_loop.frame(ms(5)).steps], [2, 0]);
        let ledger = test_loop.game_loop.ledger();
        assert_eq!(
            (ledger.gained_ns, ledger.simulated, ledger.paused),
            (40_000_000, ms(40), ms(10))
        );
    }
}

#[test]
fn no_time_counts_while_stopped_and_a_reset_starts_over() {
    let mut test_loop = TestLoop::new(unsmoothed().tick_rate(100));
    test_loop.frame(ms(25));
    test_loop.game_loop.pause().unwrap();
    test_loop.game_loop.stop().unwrap();
    test_loop.frame(ms(1000));
    assert_eq!(test_loop.game_loop.ledger().elapsed, ms(25));

    test_loop.game_loop.reset().unwrap();
    test_loop.frame(ms(1000));
    test_loop.game_loop.start().unwrap();
    assert_eq!(test_loop.frame(ms(1000)).moment, Moment::START);
    assert_eq!(test_loop.game_loop.ledger(), Ledger::default());
    assert_eq!(test_loop.frame(ms(10)).moment, Moment::new(0, 0.0));
    assert_eq!(test_loop.game_loop.tick_rate(), Some(hz(100)));
}

#[test]
fn a_ledger_that_is_a_nanosecond_out_does_not_balance() {
    let mut ledger = Ledger::default();
    ledger.elapsed = ms(1);
    ledger.pending_ns = 1_000_000;
    assert!(ledger.is_balanced());
    ledger.gained_ns = 1;
    assert!(!ledger.is_balanced());
}
