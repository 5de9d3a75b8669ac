use std::sync::mpsc;
use std::{mem, thread};

use evenstep_loop::{
    Clock, Command, Error, Event, Handle, ManualClock, PauseReason, Rate, RealClock, Speed, State,
};

use crate::{TestLoop, hz, ms, unsmoothed};

#[test]
fn a_handle_made_before_the_loop_keeps_its_commands_until_the_start() {
    let handle = Handle::new();
    let events = handle.subscribe();
    handle.pause().unwrap();
    let mut game_loop = unsmoothed().build_with(&handle).unwrap();
    assert!(!game_loop.apply_commands());
    game_loop.start().unwrap();
    assert!(game_loop.apply_commands());
    assert_eq!((handle.state(), events.len()), (State::Paused, 2));
    assert_eq!(unsmoothed().build_with(&handle).unwrap_err(), Error::HandleTaken);
}

#[test]
fn commands_apply_in_order_between_ticks() {
    let mut test_loop = TestLoop::new(unsmoothed());
    let (handle, events) = (test_loop.game_loop.handle(), test_loop.game_loop.subscribe());
    test_loop.game_loop.begin_frame(ms(100));
    test_loop.game_loop.next_tick(ms(100)).unwrap();
    handle.resume().unwrap();
    handle.set_speed(2).unwrap();
    handle.set_frame_cap(hz(30)).unwrap();
    handle.pause().unwrap();
    handle.set_tick_rate(120).unwrap();
    handle.step().unwrap();
    assert!(handle.set_speed(-1).is_err());
    assert_eq!(test_loop.finish().steps, 2);
    let expected = [
        Event::Refused { state: State::Running, command: Command::Resume(PauseReason::User) },
        Event::SpeedChanged(Speed::NORMAL.doubled()),
        Event::FrameCapChanged(Some(hz(30))),
        Event::StateChanged { from: State::Running, to: State::Paused },
        Event::TickRateChanged(hz(120)),
    ];
    assert_eq!(events.try_iter().collect::<Vec<_>>(), expected);
}

#[test]
fn a_handle_outlives_its_loop_harmlessly() {
    let handle = TestLoop::new(unsmoothed()).game_loop.handle();
    assert_eq!((handle.stop(), handle.state()), (Err(Error::Gone), State::Stopped));
    assert!(handle.subscribe().recv().is_err());
}

#[test]
fn the_waker_is_called_once_the_command_can_be_seen() {
    let mut game_loop = TestLoop::new(unsmoothed()).game_loop;
    let handle = game_loop.handle();
    let (notify, notified) = mpsc::channel();
    let own_handle = handle.clone();
    game_loop.set_waker(move || notify.send(own_handle.state()).unwrap());
    let sender = thread::spawn(move || handle.stop());
    assert!(notified.recv().is_ok() && game_loop.apply_commands());
    assert_eq!((game_loop.state(), sender.join().unwrap()), (State::Stopped, Ok(())));
}

#[test]
fn a_command_ends_a_real_wait() {
    // The frame is an hour away, so nothing else could end it.
    let mut game_loop = TestLoop::new(unsmoothed().frame_cap(Rate::MIN)).game_loop;
    let handle = game_loop.handle();
    let sender = thread::spawn(move || {
        thread::sleep(ms(20));
        handle.stop()
    });
    assert_eq!(game_loop.wait(&RealClock::new()), None);
    assert_eq!((game_loop.state(), sender.join().unwrap()), (State::Stopped, Ok(())));
}

#[test]
fn a_paused_loop_sleeps_even_with_no_cap() {
    let (clock, mut game_loop) = (ManualClock::new(), TestLoop::new(unsmoothed()).game_loop);
    game_loop.pause().unwrap();
    (0..60).for_each(|_| _ = game_loop.wait(&clock));
    assert_eq!((clock.now(), game_loop.limiter().margin()), (ms(1000), ms(0)));
    game_loop.resume().unwrap();
    assert_eq!(game_loop.limiter().deadline(), None);
}

#[test]
fn a_polled_loop_loses_no_time_to_its_cap() {
    let mut test_loop = TestLoop::new(unsmoothed().frame_cap(15));
    let mut total = ms(0);
    for now in (1..=600).map(|n| hz(60).time_of(n)) {
        if let Some(wake) = test_loop.game_loop.poll(now) {
            test_loop.game_loop.begin_frame(wake);
            total += test_loop.finish().duration;
        }
    }
    assert_eq!(
        (test_loop.game_loop.frames(), test_loop.game_loop.ticks(), total),
        (150, 600, ms(10_000))
    );
}

#[test]
fn an_unread_or_dropped_subscription_neither_blocks_nor_grows_the_loop() {
    let mut game_loop = TestLoop::new(unsmoothed()).game_loop;
    let unread = game_loop.subscribe();
    let mut churn = || {
        drop(game_loop.subscribe());
        game_loop.pause().unwrap();
        game_loop.resume().unwrap();
    };
    churn();
    let memory = allocation_counter::measure(|| (0..1000).for_each(|_| churn()));
    assert_eq!((unread.len(), memory.bytes_current), (Handle::EVENT_CAPACITY, 0));
}

#[test]
fn speeds_coalesce_and_a_change_of_state_is_never_lost() {
    for (command, to) in
        [(Command::Stop, State::Stopped), (Command::Pause(PauseReason::User), State::Paused)]
    {
        let mut game_loop = TestLoop::new(unsmoothed()).game_loop;
        let events = game_loop.subscribe();
        (2..=301).for_each(|speed| game_loop.set_speed(speed).unwrap());
        game_loop.apply(command).unwrap();
        let events: Vec<_> = events.try_iter().skip(Handle::EVENT_CAPACITY).collect();
        let last_speed = Event::SpeedChanged(301.try_into().unwrap());
        assert_eq!(events, [last_speed, Event::StateChanged { from: State::Running, to }]);
    }
}

#[test]
fn speeds_between_changes_of_state_crowd_out_neither_those_nor_a_stop() {
    for toggles in [200, 400] {
        let mut game_loop = TestLoop::new(unsmoothed()).game_loop;
        let events = game_loop.subscribe();
        (2..300).for_each(|speed| game_loop.set_speed(speed).unwrap());
        for speed in 300..300 + toggles {
            game_loop.set_speed(speed).unwrap();
            game_loop.pause().or_else(|_| game_loop.resume()).unwrap();
        }
        game_loop.stop().unwrap();
        let is_state = |event: &Event| matches!(event, Event::StateChanged { .. });
        let states: Vec<_> = events.try_iter().filter(is_state).collect();
        assert_eq!(states.len(), Handle::EVENT_CAPACITY.min(toggles as usize) + 1);
        assert!(matches!(states.last(), Some(Event::StateChanged { to: State::Stopped, .. })));
    }
}

#[test]
fn a_slow_reader_ends_up_with_the_loops_present_state_and_speed() {
    let mut test_loop = TestLoop::new(unsmoothed());
    let events = test_loop.game_loop.subscribe();
    let churn = |game_loop: &mut evenstep_loop::Loop| {
        for speed in 2..=1000 {
            game_loop.set_speed(speed).unwrap();
            game_loop.pause().or_else(|_| game_loop.resume()).unwrap();
        }
    };
    let (mut state, mut speed) = (State::Running, Speed::NORMAL);
    let mut read = || {
        for event in events.try_iter() {
            match event {
                Event::StateChanged { from, to } => assert_eq!(from, mem::replace(&mut state, to)),
                Event::SpeedChanged(new) => speed = new,
                _ => {}
            }
        }
        (state, speed.as_f64())
    };
    churn(&mut test_loop.game_loop);
    read();
    test_loop.frame(ms(1));
    assert_eq!(read(), (State::Paused, 1000.0));
    churn(&mut test_loop.game_loop);
    test_loop.game_loop.stop().unwrap();
    assert_eq!(read(), (State::Stopped, 1000.0));
}
