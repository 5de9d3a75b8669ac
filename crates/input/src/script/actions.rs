//! The events of a script, and what each takes.

use glam::Vec2;

use super::{Action, words::Words};
use crate::{Event, Input, Key, MouseButton, suggest::quoted};

type Parsed = Result<Vec<Action>, String>;

/// Reads what follows a word.
type Parser = fn(&mut Words) -> Parsed;

const EVENTS: [(&str, Parser); 16] = [
    ("down", |words| key(words, &[Event::KeyDown])),
    ("up", |words| key(words, &[Event::KeyUp])),
    ("tap", |words| key(words, &[Event::KeyDown, Event::KeyUp])),
    ("move", |words| input([Event::PointerMove(words.position()?)])),
    ("leave", |_| input([Event::PointerLeave])),
    ("press", |words| button(words, &[Event::ButtonDown])),
    ("release", |words| button(words, &[Event::ButtonUp])),
    ("click", |words| button(words, &[Event::ButtonDown, Event::ButtonUp])),
    ("wheel", wheel),
    ("text", text),
    ("touch", |words| words.one_of("touch phase", &TOUCH_PHASES)?(words)),
    ("hide", |_| Ok(vec![Action::Hide])),
    ("show", |_| Ok(vec![Action::Show])),
    ("blur", |_| Ok(vec![Action::Blur])),
    ("focus", |_| Ok(vec![Action::Focus])),
    ("quit", |_| Ok(vec![Action::Quit])),
];

const TOUCH_PHASES: [(&str, Parser); 4] = [
    ("start", |w| input([Event::TouchStart { id: finger(w)?, position: w.position()? }])),
    ("move", |w| input([Event::TouchMove { id: finger(w)?, position: w.position()? }])),
    ("end", |w| input([Event::TouchEnd { id: finger(w)?, position: w.position()? }])),
    ("cancel", |w| input([Event::TouchCancel { id: finger(w)? }])),
];

const BUTTONS: [(&str, MouseButton); MouseButton::SLOTS] = [
    ("left", MouseButton::Left),
    ("right", MouseButton::Right),
    ("middle", MouseButton::Middle),
    ("back", MouseButton::Back),
    ("forward", MouseButton::Forward),
];

pub(super) fn parse(words: &mut Words) -> Parsed {
    words.one_of("event", &EVENTS)?(words)
}

fn input(events: impl IntoIterator<Item = Event>) -> Parsed {
    Ok(events.into_iter().map(Action::Input).collect())
}

fn key(words: &mut Words, edges: &[fn(Key) -> Event]) -> Parsed {
    let key = words.word("the key")?.parse::<Key>().map_err(|error| error.to_string())?;
    input(edges.iter().map(|edge| edge(key)))
}

/// `[X Y] [BUTTON]`
fn button(words: &mut Words, edges: &[fn(MouseButton) -> Event]) -> Parsed {
    if let Some(Ok(key)) = words.peek().filter(|_| !words.at_number()).map(str::parse::<Key>) {
        return Err(format!("`{key}` is a key, not a mouse button: use `down`, `up` or `tap`"));
    }
    let position = words.at_number().then(|| words.position()).transpose()?;
    let button = match words.peek() {
        Some(_) => words.one_of("mouse button", &BUTTONS)?,
        None => MouseButton::Left,
    };
    input(position.map(Event::PointerMove).into_iter().chain(edges.iter().map(|edge| edge(button))))
}

/// `[DX] DY`
fn wheel(words: &mut Words) -> Parsed {
    let first = words.number("the wheel's turn")?;
    let turn = match words.peek() {
        Some(_) => Vec2::new(first, words.number("DY")?),
        None => Vec2::new(0.0, first),
    };
    input([Event::Wheel(turn)])
}

fn text(words: &mut Words) -> Parsed {
    let text = words.text()?;
    let (length, limit) = (text.len(), Input::MAX_TEXT_BYTES);
    if text.contains(char::REPLACEMENT_CHARACTER) {
        Err("the text is in an unknown encoding: save the file as UTF-8".into())
    } else if text.contains(char::is_control) {
        Err("the text has a tab or another control character: use `tap` for its key".into())
    } else if length > limit {
        Err(format!("the text has {length} bytes, and one tick holds {limit}: spread it out"))
    } else {
        input(text.chars().map(Event::Text))
    }
}

fn finger(words: &mut Words) -> Result<u64, String> {
    let word = words.word("the touch's ID")?;
    word.parse()
        .map_err(|_| format!("the touch's ID is {}, and must be a whole number", quoted(word)))
}
