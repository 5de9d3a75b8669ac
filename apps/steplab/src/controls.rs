//! The toolbar's controls.

use evenstep::game_loop::{Command, PauseReason, State};
use evenstep::prelude::*;
use evenstep::time::Error;
use evenstep::ui::Theme;

use crate::TOOLBAR;
use crate::lab::Lab;

const THEME: Theme = Theme::new().with_text_size(13.0);

// The toolbar has three rows, with captions on the left and buttons for timing faults on the right.
const CAPTIONS: [&str; 3] = ["Tick rate", "Frame cap", "Loop"];
const LEFT: f32 = 104.0;
const WIDTH: f32 = 444.0;
const FAULTS_LEFT: f32 = 620.0;
const FAULTS_WIDTH: f32 = 164.0;

const fn cell(row: usize, left: f32, width: f32) -> Rect {
    Rect::new(left, TOOLBAR.top() + 11.0 + 38.0 * row as f32, width, 30.0)
}

#[derive(Clone)]
pub(crate) struct Controls {
    tick_rate: Choice<Option<Rate>>,
    frame_cap: Choice<Option<Rate>>,
    /// Start, pause or resume, stop and reset.
    commands: [Button; 4],
    jitter: Button,
    hitch: Button,
}

impl Controls {
    pub(crate) fn new() -> Result<Self, Error> {
        let hz = |hz| Rate::new(hz, 1).map(Some);
        let rates = [("5 Hz", hz(5)?), ("10 Hz", hz(10)?), ("30 Hz", hz(30)?), ("60 Hz", hz(60)?)];
        let caps =
            [("15 FPS", hz(15)?), ("30 FPS", hz(30)?), ("60 FPS", hz(60)?), ("No cap", None)];
        let command = |column: f32, label, key| {
            let rect = cell(2, LEFT + column * (WIDTH + 4.0) / 4.0, (WIDTH - 12.0) / 4.0);
            Button::new(rect, label).with_key(key).with_theme(THEME)
        };
        let fault_button = |row, label, key| {
            let button = Button::new(cell(row, FAULTS_LEFT, FAULTS_WIDTH), label);
            button.with_key(key).with_theme(THEME.with_accent(Color::hex(0xe94560)))
        };
        Ok(Self {
            tick_rate: Choice::new(cell(0, LEFT, WIDTH), rates)
                .with_keys([Key::Digit1, Key::Digit2, Key::Digit3, Key::Digit4])
                .with_theme(THEME),
            frame_cap: Choice::new(cell(1, LEFT, WIDTH), caps)
                .with_keys([Key::Digit5, Key::Digit6, Key::Digit7, Key::Digit8])
                .with_theme(THEME),
            commands: [
                command(0.0, "Start", Key::KeyS),
                command(1.0, "Pause", Key::Space),
                command(2.0, "Stop", Key::KeyX),
                command(3.0, "Reset", Key::KeyR),
            ],
            jitter: fault_button(0, "Jitter: off", Key::KeyJ),
            hitch: fault_button(1, "Cause a hitch", Key::KeyH),
        })
    }

    pub(crate) fn update(&mut self, update: &mut Update, lab: &mut Lab) {
        self.update_rates(update, lab);
        self.update_commands(update.input(), lab);
        lab.jitter ^= self.jitter.update(update.input());
        self.jitter.set_label(if lab.jitter { "Jitter: on" } else { "Jitter: off" });
        if self.hitch.update(update.input()) {
            lab.cause_hitch();
        }
    }

    /// Both rates are the app's own, so `--tick-rate` and `--fps` set them too.
    fn update_rates(&mut self, update: &mut Update, lab: &mut Lab) {
        self.tick_rate.set_value(&update.tick_rate());
        if let Some(&Some(rate)) = self.tick_rate.update(update.input()) {
            update.control().set_tick_rate(rate);
        }
        if let Some(rate) =
            update.tick_rate().filter(|&rate| lab.game_loop.tick_rate() != Some(rate))
        {
            lab.apply(Command::SetTickRate(rate)).expect("any state takes a tick rate");
        }

        self.frame_cap.set_value(&update.frame_cap());
        match self.frame_cap.update(update.input()) {
            Some(&Some(cap)) => update.control().set_frame_cap(cap),
            Some(None) => update.control().lift_frame_cap(),
            None => {}
        }
    }

    fn update_commands(&mut self, input: &Input, lab: &mut Lab) {
        for (index, button) in self.commands.iter_mut().enumerate() {
            if button.update(input)
                && let Some(command) = allowed_commands(lab.game_loop.state())[index]
            {
                lab.apply(command).expect("the state allows it");
            }
        }
        let state = lab.game_loop.state();
        for (button, command) in self.commands.iter_mut().zip(allowed_commands(state)) {
            button.set_enabled(command.is_some());
        }
        self.commands[1].set_label(if state == State::Paused { "Resume" } else { "Pause" });
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.rect(TOOLBAR, Color::hex(0x14142c));
        let style = TextStyle::new(13.0, Color::hex(0xc8cce0));
        for (row, caption) in CAPTIONS.into_iter().enumerate() {
            let position = vec2(16.0, cell(row, 0.0, 0.0).center().y);
            canvas.text(caption, position, style.with_vertical_align(VerticalAlign::Middle));
        }
        self.tick_rate.draw_with_labels(canvas, frame.key_labels());
        self.frame_cap.draw_with_labels(canvas, frame.key_labels());
        for button in self.commands.iter().chain([&self.jitter, &self.hitch]) {
            button.draw_with_labels(canvas, frame.key_labels());
        }
    }
}

/// What each of the command buttons does in this state, if anything.
fn allowed_commands(state: State) -> [Option<Command>; 4] {
    let user = PauseReason::User;
    match state {
        State::Idle => [Some(Command::Start), None, None, None],
        State::Running => [None, Some(Command::Pause(user)), Some(Command::Stop), None],
        State::Paused => [None, Some(Command::Resume(user)), Some(Command::Stop), None],
        _ => [None, None, None, Some(Command::Reset)],
    }
}
