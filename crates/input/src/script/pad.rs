//! The lines that begin with `pad`.

use glam::Vec2;

use super::{Action, tokens::Tokens};
use crate::{Event, PadButton, PadEvent, Side};

type ParseResult = Result<Vec<PadEvent>, String>;

/// Reads what follows a word.
type Parser = fn(&mut Tokens) -> ParseResult;

const EVENTS: [(&str, Parser); 7] = [
    ("connect", |_| Ok(vec![PadEvent::Connected])),
    ("disconnect", |_| Ok(vec![PadEvent::Disconnected])),
    ("down", |tokens| button(tokens, &[PadEvent::Down])),
    ("up", |tokens| button(tokens, &[PadEvent::Up])),
    ("tap", |tokens| button(tokens, &[PadEvent::Down, PadEvent::Up])),
    ("stick", stick),
    ("trigger", trigger),
];

pub(super) fn parse(tokens: &mut Tokens) -> Result<Vec<Action>, String> {
    let pad = tokens.player("the pad's number")?;
    let events = tokens.one_of("pad event", &EVENTS)?(tokens)?;
    Ok(events.into_iter().map(|event| Action::Input(Event::Pad { pad, event })).collect())
}

fn button(tokens: &mut Tokens, edges: &[fn(PadButton) -> PadEvent]) -> ParseResult {
    let button = tokens.name("the pad's button")?;
    Ok(edges.iter().map(|edge| edge(button)).collect())
}

fn stick(tokens: &mut Tokens) -> ParseResult {
    let side = tokens.one_of("stick", &Side::NAMED)?;
    let tilt = Vec2::new(tokens.number_in("X", -1.0..=1.0)?, tokens.number_in("Y", -1.0..=1.0)?);
    Ok(vec![PadEvent::Stick(side, tilt)])
}

fn trigger(tokens: &mut Tokens) -> ParseResult {
    let side = tokens.one_of("trigger", &Side::NAMED)?;
    Ok(vec![PadEvent::Trigger(side, tokens.number_in("the trigger's value", 0.0..=1.0)?)])
}
