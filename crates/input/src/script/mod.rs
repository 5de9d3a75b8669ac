//! Input from a text file.

mod actions;
mod due_at;
mod pad;
mod tokens;
mod writer;

use std::{collections::VecDeque, time::Duration};

use self::due_at::DueAt;
pub(crate) use self::{actions::BUTTONS, tokens::Tokens};
use crate::{Error, Event, decode_text};

pub use writer::ScriptWriter;

/// What a line of a [`Script`] asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Apply this event.
    Input(Event),
    /// Act as if the window were minimised.
    Hide,
    /// Act as if the window were restored.
    Show,
    /// Act as if the window had lost the keyboard.
    Blur,
    /// Act as if the window had the keyboard again.
    Focus,
    /// End the run.
    Quit,
    /// Apply this event [quietly](crate::Input::apply_quietly), as if it had come during a pause.
    Quietly(Event),
    /// Go back this many ticks, at the end of the frame.
    Rewind(u64),
}

/// Input written as text: on each line a time, then an event.
///
/// | Time | Meaning |
/// |---|---|
/// | `30t` | The tick that sees it, counted from 0: the same at any frame rate |
/// | `1.5s`, `1500ms` | Elapsed time, which runs on during a pause |
///
/// The events are `down KEY`, `up KEY`, `tap KEY`, `move X Y`, `leave`, `click`, `press` and
/// `release` (each with an optional `X Y` and button), `wheel [DX] DY`, `text "WORDS"`,
/// `touch start|move|end ID X Y`, `touch cancel ID`, `pad N connect|disconnect`,
/// `pad N down|up|tap BUTTON`, `pad N stick left|right X Y`, `pad N trigger left|right VALUE`,
/// `hide`, `show`, `blur`, `focus`, `rewind TICKS` and `quit`.
/// After `quietly`, input changes what is held and is not seen as a press or a release.
/// `#` starts a comment. Lines may come in any order; those with the same time apply in file order.
///
/// ```
/// use evenstep_input::{Action, Event, Key, Script};
///
/// let mut player = Script::parse(b"30t down Space  # jump")?.into_player();
/// assert_eq!(player.next_at_tick(29), None);
/// assert_eq!(player.next_at_tick(30), Some(Action::Input(Event::KeyDown(Key::Space))));
/// # Ok::<(), evenstep_input::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    by_tick: Vec<(u64, Action)>,
    by_time: Vec<(Duration, Action)>,
}

impl Script {
    /// The size of the largest script: about a million lines.
    pub const MAX_BYTES: usize = 16 << 20;

    /// Reads a file's contents, in UTF-8 or UTF-16, with any line ends and in any letter case.
    ///
    /// # Errors
    /// Names the first line that is wrong and why, with the nearest known word for an unknown one.
    pub fn parse(bytes: &[u8]) -> Result<Script, Error> {
        if bytes.len() > Script::MAX_BYTES {
            return Err(Error::TooLarge { bytes: bytes.len() });
        }
        let mut script = Script::default();
        for (line, text) in (1..).zip(decode_text(bytes)?.lines()) {
            script.add_line(Tokens::new(text)).map_err(|cause| Error::Script { line, cause })?;
        }
        script.by_tick.sort_by_key(|&(tick, _)| tick);
        script.by_time.sort_by_key(|&(time, _)| time);
        Ok(script)
    }

    /// What its lines ask for: first those timed in ticks, and then the others.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        let by_tick = self.by_tick.iter().map(|&(_, action)| action);
        by_tick.chain(self.by_time.iter().map(|&(_, action)| action))
    }

    /// A player at the start of this script.
    pub fn into_player(self) -> ScriptPlayer {
        ScriptPlayer { by_tick: self.by_tick.into(), by_time: self.by_time.into() }
    }

    fn add_line(&mut self, mut tokens: Tokens) -> Result<(), String> {
        if tokens.peek().is_none() {
            return Ok(());
        }
        let due_at = DueAt::parse(&mut tokens)?;
        let actions = actions::parse(&mut tokens)?.into_iter();
        tokens.finish("event")?;
        match due_at {
            DueAt::Tick(tick) => self.by_tick.extend(actions.map(|action| (tick, action))),
            DueAt::Time(time) => self.by_time.extend(actions.map(|action| (time, action))),
        }
        Ok(())
    }
}

/// Hands out a [`Script`]'s actions as they fall due, each once. The default has none.
#[derive(Clone, Debug, Default)]
pub struct ScriptPlayer {
    by_tick: VecDeque<(u64, Action)>,
    by_time: VecDeque<(Duration, Action)>,
}

impl ScriptPlayer {
    /// Takes the next action of the `t` lines up to `tick`. Call it until `None` before that tick.
    pub fn next_at_tick(&mut self, tick: u64) -> Option<Action> {
        self.by_tick.pop_front_if(|(due, _)| *due <= tick).map(|(_, action)| action)
    }

    /// Takes the next action of the `s` and `ms` lines up to `elapsed`. Call it until `None` at
    /// the start of each frame.
    pub fn next_at_time(&mut self, elapsed: Duration) -> Option<Action> {
        self.by_time.pop_front_if(|(due, _)| *due <= elapsed).map(|(_, action)| action)
    }

    /// The tick of the next `t` line, or `None` if none remains.
    pub fn due_tick(&self) -> Option<u64> {
        self.by_tick.front().map(|&(tick, _)| tick)
    }

    /// The time of the next `s` or `ms` line, or `None` if none remains.
    pub fn due_time(&self) -> Option<Duration> {
        self.by_time.front().map(|&(time, _)| time)
    }
}
