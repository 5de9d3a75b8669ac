//! Every kind of script line and of recorded input.

use evenstep::prelude::*;

/// A game whose checksum covers all that its ticks and updates have seen.
#[derive(Default)]
struct Observer(Checksum);

impl Observer {
    fn observe(&mut self, input: &Input) {
        let sum = &mut self.0;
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
        self.0.add((tick.number(), tick.duration(), tick.span()));
        self.observe(tick.input());
    }

    fn update(&mut self, update: &mut Update) {
        self.0.add((update.ticks(), update.duration(), update.real_duration()));
        self.0.add((update.is_paused(), update.speed().as_f64()));
        self.observe(update.input());
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.0.finish());
    }
}

fn app() -> App {
    App::new("Observer", 800, 500).with_standard_keys().with_pause_when_unfocused(true)
}

#[test]
fn ticks_and_updates_see_the_input_that_they_saw_when_released() {
    compat::assert_plays_as_released("observer", app, |_| Observer::default());
}
