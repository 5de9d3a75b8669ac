//! The events of a script, and what each takes.

use glam::Vec2;

use super::{Action, pad, tokens::Tokens};
use crate::{Event, Input, Key, MouseButton};

type ParseResult = Result<Vec<Action>, String>;

/// Reads what follows a word.
type Parser = fn(&mut Tokens) -> ParseResult;

const EVENTS: [(&str, Parser); 19] = [
    ("down", |tokens| key(tokens, &[Event::KeyDown])),
    ("up", |tokens| key(tokens, &[Event::KeyUp])),
    ("tap", |tokens| key(tokens, &[Event::KeyDown, Event::KeyUp])),
    ("move", |tokens| input([Event::PointerMove(tokens.position()?)])),
    ("leave", |_| input([Event::PointerLeave])),
    ("press", |tokens| button(tokens, &[Event::ButtonDown])),
    ("release", |tokens| button(tokens, &[Event::ButtonUp])),
    ("click", |tokens| button(tokens, &[Event::ButtonDown, Event::ButtonUp])),
    ("wheel", wheel),
    ("text", text),
    ("touch", |tokens| tokens.one_of("touch phase", &TOUCH_PHASES)?(tokens)),
    ("hide", |_| Ok(vec![Action::Hide])),
    ("show", |_| Ok(vec![Action::Show])),
    ("blur", |_| Ok(vec![Action::Blur])),
    ("focus", |_| Ok(vec![Action::Focus])),
    ("quit", |_| Ok(vec![Action::Quit])),
    ("quietly", quietly),
    ("rewind", |tokens| Ok(vec![Action::Rewind(tokens.whole_number("the count of ticks")?)])),
    ("pad", pad::parse),
];

const TOUCH_PHASES: [(&str, Parser); 4] = [
    ("start", |w| input([Event::TouchStart { id: finger(w)?, position: w.position()? }])),
    ("move", |w| input([Event::TouchMove { id: finger(w)?, position: w.position()? }])),
    ("end", |w| input([Event::TouchEnd { id: finger(w)?, position: w.position()? }])),
    ("cancel", |w| input([Event::TouchCancel { id: finger(w)? }])),
];

pub(crate) const BUTTONS: [(&str, MouseButton); MouseButton::TABLE_LEN] = [
    ("left", MouseButton::Left),
    ("right", MouseButton::Right),
    ("middle", MouseButton::Middle),
    ("back", MouseButton::Back),
    ("forward", MouseButton::Forward),
];

pub(super) fn parse(tokens: &mut Tokens) -> ParseResult {
    tokens.one_of("event", &EVENTS)?(tokens)
}

fn input(events: impl IntoIterator<Item = Event>) -> ParseResult {
    Ok(events.into_iter().map(Action::Input).collect())
}

fn quietly(tokens: &mut Tokens) -> ParseResult {
    const RULE: &str = "`quietly` goes before a key, the mouse or a touch, or before `pad`";
    if tokens.peek().is_some_and(|word| word.eq_ignore_ascii_case("quietly")) {
        return Err(RULE.into());
    }
    let quiet = |action| match action {
        Action::Input(event) => Ok(Action::Quietly(event)),
        _ => Err(RULE.into()),
    };
    parse(tokens)?.into_iter().map(quiet).collect()
}

fn key(tokens: &mut Tokens, edges: &[fn(Key) -> Event]) -> ParseResult {
    let key = tokens.name("the key")?;
    input(edges.iter().map(|edge| edge(key)))
}

/// `[X Y] [BUTTON]`
fn button(tokens: &mut Tokens, edges: &[fn(MouseButton) -> Event]) -> ParseResult {
    if let Some(Ok(key)) = tokens.peek().filter(|_| !tokens.at_number()).map(str::parse::<Key>) {
        return Err(format!("`{key}` is a key, not a mouse button: use `down`, `up` or `tap`"));
    }
    let position = tokens.at_number().then(|| tokens.position()).transpose()?;
    let button = match tokens.peek() {
        Some(_) => tokens.one_of("mouse button", &BUTTONS)?,
        None => MouseButton::Left,
    };
    input(position.map(Event::PointerMove).into_iter().chain(edges.iter().map(|edge| edge(button))))
}

/// `[DX] DY`
fn wheel(tokens: &mut Tokens) -> ParseResult {
    let first = tokens.number("the wheel's turn")?;
    let turn = match tokens.peek() {
        Some(_) => Vec2::new(first, tokens.number("DY")?),
        None => Vec2::new(0.0, first),
    };
    input([Event::Wheel(turn)])
}

fn text(tokens: &mut Tokens) -> ParseResult {
    let text = tokens.text()?;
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

fn finger(tokens: &mut Tokens) -> Result<u64, String> {
    tokens.whole_number("the touch's ID")
}
