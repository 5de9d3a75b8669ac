//! Input on its way to ticks and updates.

use evenstep::game_loop::State;
use evenstep::input::{Action, Event};
use evenstep::prelude::*;

use crate::probe::*;

#[test]
fn a_press_is_seen_once_by_a_tick_and_once_by_an_update() {
    let mut run = start();
    run.tap(Key::Space).run_frame_of(ms(1));
    assert_eq!((run.game().jumps, run.game().presses_in_update), (0, 1));
    run.run_frame_of(ms(40)).run_frames(5);
    assert_eq!((run.game().jumps, run.game().presses_in_update), (1, 1));
}

#[test]
fn holding_p_pauses_once() {
    let mut run = start();
    for _ in 0..4 {
        run.press(Key::KeyP).run_frames(1);
    }
    assert_eq!((run.report().state, run.report().ticks), (State::Paused, 1));
}

#[test]
fn what_happens_in_a_pause_is_not_saved_up() {
    let mut run = start();
    run.press(Key::ArrowRight).tap(Key::KeyP).run_frames(2);
    let x = run.game().x.get();
    run.tap(Key::Space).release(Key::ArrowRight).click(vec2(1.0, 1.0)).run_frames(2);
    run.tap(Key::KeyP).run_frames(10);
    assert_eq!(run.report().ticks, 10);
    assert_eq!((run.game().jumps, run.game().x.get(), run.game().clicks), (0, x, 1));
}

#[test]
fn a_single_step_sees_the_presses_of_the_pause_once() {
    let mut run = start();
    run.tap(Key::KeyP).run_frames(2).press(Key::Space).run_frames(2);
    let jumps = [(); 2].map(|()| run.tap(Key::F6).run_frames(3).game().jumps);
    assert_eq!((jumps, run.report().ticks), ([1, 1], 3));

    // A press after the last step is again left out by a resume, and by a step in the next pause.
    run.release(Key::Space).tap(Key::Space).run_frames(1).tap(Key::KeyP).run_frames(5);
    run.tap(Key::KeyP).run_frames(2).tap(Key::F6).run_frames(3);
    assert_eq!(run.game().jumps, 1);
}

#[test]
fn draw_sees_the_pointer_before_a_tick_does() {
    #[derive(Default)]
    struct Cursor(Option<Vec2>, std::cell::Cell<Option<Vec2>>);
    impl Game for Cursor {
        fn tick(&mut self, tick: &mut Tick) {
            self.0 = tick.input().mouse_position();
        }

        fn draw(&self, _: &mut Canvas, frame: &Frame) {
            self.1.set(frame.pointer());
        }
    }
    let mut run = app().test(|_| Cursor::default()).unwrap();
    run.send(Event::PointerMove(vec2(3.0, 4.0))).run_frame_of(ms(1)).screenshot();
    assert_eq!((run.game().0, run.game().1.get()), (None, Some(vec2(3.0, 4.0))));
}

#[test]
fn losing_the_focus_releases_keys_and_pauses_only_if_asked() {
    let mut run = start();
    run.press(Key::ArrowRight).act(Action::Blur).run_frames(10);
    assert_eq!((run.game().x.get(), run.report().ticks), (0.0, 10));

    let mut run = app().with_pause_when_unfocused(true).test(Probe::new).unwrap();
    assert_eq!(run.act(Action::Blur).run_frames(10).report().ticks, 0);
    assert_eq!(run.act(Action::Focus).run_frames(10).report().ticks, 9);
}

#[test]
fn a_hidden_window_pauses_unless_the_game_opts_out() {
    let options = || scripted("1s hide\n3s show").with_seconds(secs(4));
    let report = run(options());
    assert_eq!((report.ticks, report.ledger.paused), (120, secs(2)));
    assert_eq!(
        app().with_pause_when_hidden(false).run_with(options(), Probe::new).unwrap().ticks,
        240
    );
}

#[test]
fn a_long_hidden_spell_is_no_jump_and_no_hitch() {
    let mut run = start();
    run.run_frames(10).act(Action::Hide).run_frame_of(secs(60));
    let report = run.act(Action::Show).run_frame_of(secs(1)).run_frames(1).report();
    assert_eq!((report.ticks, report.hitch_count, report.ledger.paused), (11, 0, secs(61)));
    assert!(report.frame_times.unwrap().max < ms(17));
}

#[test]
fn the_users_pause_outlasts_hiding() {
    let report = run(scripted("1s tap P\n2s hide\n3s show"));
    assert_eq!((report.ticks, report.state), (60, State::Paused));
}

#[test]
fn the_standard_keys_step_retune_and_quit() {
    let mut run = start();
    run.tap(Key::KeyP).run_frames(3).tap(Key::F6).run_frames(3);
    assert_eq!(run.report().ticks, 2);
    run.tap(Key::F8).tap(Key::F8).tap(Key::F7).tap(Key::KeyP).run_frames(1).run_for(secs(1));
    assert_eq!(run.report().ticks, 122);
    assert!(run.tap(Key::Escape).run_frames(1).is_over());

    let mut plain = App::new("Plain", 8, 8).test(Probe::new).unwrap();
    assert_eq!(plain.tap(Key::KeyP).tap(Key::Escape).run_frames(5).report().ticks, 5);
}

#[test]
fn quit_ends_the_run() {
    assert_eq!(run(scripted("1s quit")).ticks, 60);
    assert_eq!(run(scripted("1s hide\n1s quit")).state, State::Paused);
    assert_eq!(run(scripted("9t quit").with_fps(15)).ticks, 10);
}
