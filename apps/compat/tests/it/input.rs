//! Every kind of script line and of recorded input.

use std::cell::RefCell;
use std::rc::Rc;

use evenstep::prelude::*;
use evenstep::{Options, Report};

/// A game whose checksum covers all that its ticks and updates have seen.
#[derive(Default)]
struct Observer {
    sum: Checksum,
    calls: Rc<RefCell<Vec<Call>>>,
}

/// What one tick or update saw.
#[derive(Debug, PartialEq)]
struct Call {
    timing: String,
    input: u64,
    pressed: Vec<Key>,
}

impl Observer {
    fn observe(&mut self, timing: String, input: &Input) {
        Self::add_input(&mut self.sum, input);
        let mut alone = Checksum::default();
        Self::add_input(&mut alone, input);
        let pressed = input.pressed_keys().collect();
        self.calls.borrow_mut().push(Call { timing, input: alone.finish(), pressed });
    }

    fn add_input(sum: &mut Checksum, input: &Input) {
        for key in input.held_keys().chain(input.pressed_keys()) {
            sum.add((
                key.name(),
                input.held(key),
                input.press_count(key),
                input.release_count(key),
            ));
        }
        use MouseButton::{Back, Forward, Left, Middle, Right};
        for button in [Left, Right, Middle, Back, Forward] {
            sum.add((input.button_held(button), input.button_press_count(button)));
            sum.add(input.button_release_count(button));
        }
        sum.add((input.mouse_position(), input.wheel(), input.text()));
        for touch in input.touches() {
            sum.add((touch.id(), touch.position(), touch.pressed_at()));
            sum.add((touch.held(), touch.pressed(), touch.released(), touch.cancelled()));
        }
        let pointer = input.pointer();
        sum.add((pointer.position(), pointer.pressed_at(), pointer.released_at()));
        sum.add((pointer.held(), pointer.pressed(), pointer.released(), pointer.is_touch()));
        for click in pointer.clicks() {
            sum.add((click.pressed_at, click.released_at));
        }
    }
}

impl Game for Observer {
    fn tick(&mut self, tick: &mut Tick) {
        let timing = (tick.number(), tick.duration(), tick.span());
        self.sum.add(timing);
        self.observe(format!("tick {timing:?}"), tick.input());
    }

    fn update(&mut self, update: &mut Update) {
        let timing = (update.ticks(), update.duration(), update.real_duration());
        let transport = (update.is_paused(), update.speed().as_f64());
        self.sum.add(timing);
        self.sum.add(transport);
        self.observe(format!("update {timing:?} {transport:?}"), update.input());
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.sum.finish());
    }
}

fn run(options: Options) -> (Report, Vec<Call>) {
    let app = App::new("Observer", 800, 500).with_standard_keys().with_pause_when_unfocused(true);
    let observer = Observer::default();
    let calls = Rc::clone(&observer.calls);
    (app.run_with(options, |_| observer).unwrap(), calls.take())
}

#[test]
fn a_recording_shows_ticks_and_updates_the_input_that_they_saw_when_released() {
    let (report, _) = run(compat::replay_options("observer"));
    compat::assert_reports_as_released("observer", "recording", &report);
}

/// Version 0.1.0 hid the presses of a pause from a single step too, which was wrong.
#[test]
fn a_script_does_too_except_that_a_single_step_sees_the_presses_of_its_pause() {
    let (_, released) = run(compat::replay_options("observer"));
    let (_, calls) = run(compat::script_options("observer"));
    assert_eq!(calls.len(), released.len());
    let changed: Vec<_> = released.iter().zip(&calls).filter(|(old, new)| old != new).collect();
    let [(old, new)] = changed[..] else { panic!("{changed:#?}") };
    assert_eq!(old.timing, new.timing);
    assert!(new.timing.starts_with("tick"));
    assert!(!old.pressed.contains(&Key::ShiftLeft) && new.pressed.contains(&Key::ShiftLeft));
}
