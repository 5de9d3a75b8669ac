//! From what ticks saw, back to a script.

mod pads;

use std::fmt::{Arguments, Write};

use glam::Vec2;

use super::BUTTONS;
use crate::button_state::ButtonState;
use crate::{DeadZone, Event, Input, Key, MouseButton, Touch};

/// Writes the [`Script`](crate::Script) that shows ticks the same input again.
///
/// ```
/// use evenstep_input::{Event, Input, Key, ScriptWriter};
///
/// let mut input = Input::default();
/// input.apply(&Event::KeyDown(Key::Space));
/// let mut writer = ScriptWriter::default();
/// assert!(writer.add(30, &input));
/// assert_eq!(writer.text(), "30t down Space\n");
/// ```
#[derive(Clone, Debug, Default)]
pub struct ScriptWriter {
    text: String,
    tick: u64,
    /// What that tick would see from the lines so far.
    seen: Input,
    left_out: Vec<Key>,
    dead_zone: DeadZone,
}

impl ScriptWriter {
    /// Writes this key's lines as comments.
    pub fn comment_out(&mut self, key: Key) {
        self.left_out.push(key);
    }

    /// Sets the dead zone that the script's pad lines will pass when it is played, if that is not
    /// the default one. Axes are written so that they come out of it as they were seen.
    pub fn set_dead_zone(&mut self, dead_zone: DeadZone) {
        self.dead_zone = dead_zone;
    }

    /// Adds the lines that make `tick` see `input`. Give the ticks in order; one in which nothing
    /// changed may be skipped.
    ///
    /// An `Input` does not keep the order of its events. Returns false if the order that was chosen
    /// gives another result, as it can when several fingers and the mouse press within one tick.
    /// Also returns false if `input` has messages, for which there are no lines. Actions are not
    /// compared, since they follow from the rest.
    pub fn add(&mut self, tick: u64, input: &Input) -> bool {
        self.tick = tick;
        self.seen.clear_edges();
        for (name, button) in BUTTONS {
            self.button(name, button, input);
        }
        self.touches(input.touches());
        self.move_mouse(input.mouse);
        for &key in Key::ALL {
            self.key(key, input.keys[key as usize]);
        }
        for number in 0..Input::MAX_PADS as u8 {
            self.pad(input.pad(number));
        }
        if input.wheel != Vec2::ZERO {
            let Vec2 { x, y } = input.wheel;
            self.event(Event::Wheel(input.wheel), false, format_args!("wheel {x} {y}"));
        }
        // A script cannot hold these two: they stand for a wrong encoding, and for a BOM.
        self.typed(&input.text().replace(['\u{fffd}', '\u{feff}'], ""));
        self.seen.carry_actions(input);
        self.seen == *input
    }

    /// The script so far.
    pub fn text(&self) -> &str {
        &self.text
    }

    fn key(&mut self, key: Key, wanted: ButtonState) {
        while let Some((down, quietly)) = next_change(self.seen.keys[key as usize], wanted) {
            if self.left_out.contains(&key) {
                self.text += "# ";
            }
            let (event, word) =
                if down { (Event::KeyDown(key), "down") } else { (Event::KeyUp(key), "up") };
            self.event(event, quietly, format_args!("{word} {key}"));
        }
    }

    fn button(&mut self, name: &str, button: MouseButton, input: &Input) {
        let index = button as usize;
        while let Some((down, quietly)) =
            next_change(self.seen.buttons[index], input.buttons[index])
        {
            if button == MouseButton::Left {
                let click = input.pointer.clicks.get(self.seen.pointer.clicks.len());
                match click {
                    Some(click) if down => self.move_mouse(Some(click.pressed_at)),
                    None if down => self.move_mouse(input.pointer.pressed_at),
                    Some(click) if !quietly => self.move_mouse(Some(click.released_at)),
                    // Only a loss of focus releases the button with no click.
                    None if !quietly && self.seen.pointer.pressed_at.is_some() => {
                        self.event(Event::FocusLost, false, format_args!("blur"));
                        self.line(format_args!("focus"));
                        continue;
                    }
                    _ => {}
                }
            }
            let (event, word) = if down {
                (Event::ButtonDown(button), "press")
            } else {
                (Event::ButtonUp(button), "release")
            };
            self.event(event, quietly, format_args!("{word} {name}"));
        }
    }

    fn move_mouse(&mut self, to: Option<Vec2>) {
        match to {
            _ if to == self.seen.mouse => {}
            Some(to) => {
                self.event(Event::PointerMove(to), false, format_args!("move {} {}", to.x, to.y));
            }
            None => self.event(Event::PointerLeave, false, format_args!("leave")),
        }
    }

    fn touches(&mut self, wanted: &[Touch]) {
        let goes_on = |old: &Touch, new: &Touch| {
            !new.pressed && (old.id, old.pressed_at) == (new.id, new.pressed_at)
        };
        let before = self.seen.touches.0.clone();
        for gone in before.iter().filter(|old| !wanted.iter().any(|new| goes_on(old, new))) {
            let id = gone.id;
            self.event(Event::TouchCancel { id }, true, format_args!("touch cancel {id}"));
        }
        for touch in wanted {
            let Touch { id, position, pressed_at, .. } = *touch;
            let old = before.iter().find(|old| goes_on(old, touch));
            if old.is_none() {
                let (event, Vec2 { x, y }) =
                    (Event::TouchStart { id, position: pressed_at }, pressed_at);
                self.event(event, !touch.pressed, format_args!("touch start {id} {x} {y}"));
            }
            let Vec2 { x, y } = position;
            if touch.released && !touch.cancelled {
                let event = Event::TouchEnd { id, position };
                self.event(event, false, format_args!("touch end {id} {x} {y}"));
            } else if position != old.map_or(pressed_at, Touch::position) {
                let event = Event::TouchMove { id, position };
                self.event(event, false, format_args!("touch move {id} {x} {y}"));
            }
            if touch.cancelled {
                self.event(Event::TouchCancel { id }, false, format_args!("touch cancel {id}"));
            }
        }
    }

    fn typed(&mut self, text: &str) {
        if !text.is_empty() {
            text.chars().for_each(|typed| self.seen.apply(&Event::Text(typed)));
            self.line(format_args!("text \"{}\"", text.replace('"', "\"\"")));
        }
    }

    /// Writes the line, whose `words` must stand for `event`.
    fn event(&mut self, event: Event, quietly: bool, words: Arguments<'_>) {
        if quietly {
            self.seen.apply_quietly(&event);
            self.line(format_args!("quietly {words}"));
        } else {
            self.seen.apply(&event);
            self.line(words);
        }
    }

    fn line(&mut self, words: Arguments<'_>) {
        writeln!(self.text, "{}t {words}", self.tick).expect("a string takes any text");
    }
}

/// The next change that brings a key or a button nearer to `wanted`: whether it goes down, and whether
/// it must do so without an edge.
fn next_change(now: ButtonState, wanted: ButtonState) -> Option<(bool, bool)> {
    let (presses, releases) = (now.presses < wanted.presses, now.releases < wanted.releases);
    let has_edge = if now.held { releases } else { presses };
    (presses || releases || now.held != wanted.held).then_some((!now.held, !has_edge))
}
