//! The input crate, through its public API.

mod labels;
mod latching;
mod pointer;
mod script;
mod snapshot;
mod writer;

use evenstep_input::{Action, Event, Input, Key, MouseButton, Script, Vec2};
use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(60), failure_persistence: None, ..Config::default() }
}

const EVENT_KINDS: usize = 13;

/// One event of each kind, made of these parts.
fn every_event(
    key: Key,
    button: MouseButton,
    id: u64,
    position: Vec2,
    typed: char,
) -> [Event; EVENT_KINDS] {
    [
        Event::KeyDown(key),
        Event::KeyUp(key),
        Event::PointerMove(position),
        Event::PointerLeave,
        Event::ButtonDown(button),
        Event::ButtonUp(button),
        Event::Wheel(position),
        Event::Text(typed),
        Event::TouchStart { id, position },
        Event::TouchMove { id, position },
        Event::TouchEnd { id, position },
        Event::TouchCancel { id },
        Event::FocusLost,
    ]
}

/// The events of script lines without their times, separated by `;`.
fn events(lines: &str) -> Vec<Event> {
    let script: String = lines.split(';').map(|line| format!("0t {line}\n")).collect();
    let mut player = Script::parse(script.as_bytes()).unwrap().into_player();
    let event = |action| match action {
        Action::Input(event) => event,
        Action::Blur => Event::FocusLost,
        other => panic!("{other:?} is not input"),
    };
    std::iter::from_fn(|| player.next_at_tick(0)).map(event).collect()
}

fn play(input: &mut Input, lines: &str) {
    events(lines).iter().for_each(|event| input.apply(event));
}

fn after(lines: &str) -> Input {
    let mut input = Input::default();
    play(&mut input, lines);
    input
}

/// As [`after`], once a tick has seen it.
fn after_tick(lines: &str) -> Input {
    let mut input = after(lines);
    input.clear_edges();
    input
}
