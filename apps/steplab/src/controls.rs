//! The toolbar's controls.

use evenstep::game_loop::{Command, PauseReason, State};
use evenstep::prelude::*;
use evenstep::time::Error;
use evenstep::ui::Theme;

use crate::TOOLBAR;
use crate::draw::HITCH_COLOR;
use crate::lab::Lab;

/// Large enough to read on a phone, as the controls are to hit.
const THEME: Theme = Theme::new().with_text_size(15.0);

// The toolbar is two controls wide. Each caption heads two rows, and the timing faults come last.
const CAPTIONS: [&str; 3] = ["Tick rate", "Frame cap", "Loop"];
const CAPTION_HEIGHT: f32 = 24.0;
const ROW_HEIGHT: f32 = 56.0;
const GAP: f32 = 5.0;

fn row(index: usize) -> Rect {
    let captions = (index / 2 + 1).min(CAPTIONS.len());
    let top = CAPTION_HEIGHT * captions as f32 + (ROW_HEIGHT + GAP) * index as f32;
    Rect::new(TOOLBAR.left() + GAP, top, TOOLBAR.width() - 2.0 * GAP, ROW_HEIGHT)
}

fn cell(index: usize, column: usize) -> Rect {
    let row = row(index);
    let width = (row.width() - GAP) / 2.0;
    Rect::new(row.left() + (width + GAP) * column as f32, row.top(), width, row.height())
}

/// Recordings of version 0.1.0 have this size, and their clicks are on controls under the scene.
const RELEASED_SIZE: Vec2 = vec2(800.0, 628.0);

/// [`row`] as it was then. Two of today's rows made one.
fn released_row(index: usize) -> Rect {
    Rect::new(104.0 + 224.0 * (index % 2) as f32, 511.0 + 38.0 * (index / 2) as f32, 220.0, 30.0)
}

fn released_cell(index: usize, column: usize) -> Rect {
    let (row, column) = (released_row(index), column as f32);
    match index {
        6 => Rect::new(620.0, 511.0 + 38.0 * column, 164.0, 30.0),
        _ => Rect::new(row.left() + 112.0 * column, row.top(), 108.0, 30.0),
    }
}

const PAUSE: Command = Command::Pause(PauseReason::User);
const RESUME: Command = Command::Resume(PauseReason::User);

/// Four rates, in two rows.
type Rates = [Choice<Option<Rate>>; 2];

/// Shows which rate is `current`, and returns the one that the user picked.
fn pick(rates: &mut Rates, current: Option<Rate>, input: &Input) -> Option<Option<Rate>> {
    let picked = rates.each_mut().map(|choice| choice.update(input).copied());
    let picked = picked.into_iter().flatten().next();
    rates.iter_mut().for_each(|choice| choice.set_value(&picked.unwrap_or(current)));
    picked
}

#[derive(Clone)]
pub(crate) struct Controls {
    tick_rate: Rates,
    frame_cap: Rates,
    /// Start, pause or resume, stop and reset.
    pub(crate) commands: [Button; 4],
    jitter: Button,
    pub(crate) hitch: Button,
}

impl Controls {
    pub(crate) fn new(size: Vec2) -> Result<Self, Error> {
        let row = if size == RELEASED_SIZE { released_row } else { row };
        let cell = if size == RELEASED_SIZE { released_cell } else { cell };
        let hz = |hz| Rate::new(hz, 1).map(Some);
        let choice = |index, options: [(&'static str, Option<Rate>); 2], keys: [Key; 2]| {
            Choice::new(row(index), options).with_keys(keys).with_theme(THEME)
        };
        let command = |index: usize, label, key| {
            Button::new(cell(4 + index / 2, index % 2), label).with_key(key).with_theme(THEME)
        };
        let fault_button = |column, label, key| {
            let button = Button::new(cell(6, column), label);
            button.with_key(key).with_theme(THEME.with_accent(HITCH_COLOR))
        };
        Ok(Self {
            tick_rate: [
                choice(0, [("5 Hz", hz(5)?), ("10 Hz", hz(10)?)], [Key::Digit1, Key::Digit2]),
                choice(1, [("30 Hz", hz(30)?), ("60 Hz", hz(60)?)], [Key::Digit3, Key::Digit4]),
            ],
            frame_cap: [
                choice(2, [("15 FPS", hz(15)?), ("30 FPS", hz(30)?)], [Key::Digit5, Key::Digit6]),
                choice(3, [("60 FPS", hz(60)?), ("No cap", None)], [Key::Digit7, Key::Digit8]),
            ],
            commands: [
                command(0, "Start", Key::KeyS),
                command(1, "Pause", Key::Space).with_key_hint(Key::KeyP),
                command(2, "Stop", Key::KeyX),
                command(3, "Reset", Key::KeyR),
            ],
            jitter: fault_button(0, "Jitter", Key::KeyJ),
            hitch: fault_button(1, "Hitch", Key::KeyH),
        })
    }

    pub(crate) fn update(&mut self, update: &mut Update, lab: &mut Lab) {
        self.update_rates(update, lab);
        let state = self.update_commands(update, lab);
        lab.jitter ^= self.jitter.update(update.input());
        self.jitter.set_label(if lab.jitter { "Steady" } else { "Jitter" });
        self.hitch.set_enabled(state == State::Running);
        if self.hitch.update(update.input()) {
            lab.cause_hitch();
        }
    }

    /// Both rates are the app's own, so `--tick-rate` and `--fps` set them too.
    fn update_rates(&mut self, update: &mut Update, lab: &mut Lab) {
        if let Some(Some(rate)) = pick(&mut self.tick_rate, update.tick_rate(), update.input()) {
            update.control().set_tick_rate(rate);
        }
        if let Some(rate) =
            update.tick_rate().filter(|&rate| lab.game_loop.tick_rate() != Some(rate))
        {
            lab.apply(Command::SetTickRate(rate)).expect("any state takes a tick rate");
        }

        match pick(&mut self.frame_cap, update.frame_cap(), update.input()) {
            Some(Some(cap)) => update.control().set_frame_cap(cap),
            Some(None) => update.control().lift_frame_cap(),
            None => {}
        }
    }

    /// The button pauses the lab's loop, and P the app's. To the user they are one pause, which
    /// either lifts. Returns the state that the user then sees.
    fn update_commands(&mut self, update: &mut Update, lab: &mut Lab) -> State {
        let (input, before) = (update.input(), lab.state(update.is_paused()));
        let fired = self.commands.each_mut().map(|button| button.update(input));
        let is_resumed = before == State::Paused && input.pressed(Key::KeyP);
        let mut commands = allowed_commands(before).into_iter().zip(fired);
        let command = commands.find_map(|(command, fired)| command.filter(|_| fired));
        let command = command.or(is_resumed.then_some(RESUME));
        if let Some(command) = command {
            update.control().resume();
            if command != RESUME || lab.game_loop.state() == State::Paused {
                lab.apply(command).expect("the state allows it");
            }
        }

        let state = lab.state(update.is_paused() && command.is_none());
        for (button, command) in self.commands.iter_mut().zip(allowed_commands(state)) {
            button.set_enabled(command.is_some());
        }
        self.commands[1].set_label(if state == State::Paused { "Resume" } else { "Pause" });
        state
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.rect(TOOLBAR, Color::hex(0x14142c));
        let style = TextStyle::new(15.0, Color::hex(0xc8cce0));
        for (index, caption) in CAPTIONS.into_iter().enumerate() {
            let position = row(2 * index).min() + vec2(GAP, -CAPTION_HEIGHT / 2.0);
            canvas.text(caption, position, style.with_vertical_align(VerticalAlign::Middle));
        }
        for choice in self.tick_rate.iter().chain(&self.frame_cap) {
            choice.draw_with_labels(canvas, frame.key_labels());
        }
        for button in self.commands.iter().chain([&self.jitter, &self.hitch]) {
            button.draw_with_labels(canvas, frame.key_labels());
        }
    }
}

/// What each of the command buttons does in this state, if anything.
fn allowed_commands(state: State) -> [Option<Command>; 4] {
    match state {
        State::Idle => [Some(Command::Start), None, None, None],
        State::Running => [None, Some(PAUSE), Some(Command::Stop), None],
        State::Paused => [None, Some(RESUME), Some(Command::Stop), None],
        _ => [None, None, None, Some(Command::Reset)],
    }
}
