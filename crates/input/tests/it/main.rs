//! The input crate, through its public API.

mod actions;
mod bindings;
mod labels;
mod latching;
mod pads;
mod pointer;
mod script;
mod snapshot;
mod writer;

use evenstep_input::{
    Action, Binding, Bindings, Event, Input, Key, MouseButton, PadButton, PadEvent, Script, Side,
    TouchArea, Vec2,
};
use proptest::{
    prelude::*,
    sample,
    test_runner::{Config, RngSeed},
};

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

fn any_pad_event() -> impl Strategy<Value = Event> {
    let button = || sample::select(&[PadButton::South, PadButton::LeftTrigger, PadButton::Mode]);
    let side = || sample::select(&[Side::Left, Side::Right]);
    let axis = || prop_oneof![-1.2_f32..1.2, -0.02_f32..0.02, Just(0.0)];
    let event = prop_oneof![
        Just(PadEvent::Connected),
        Just(PadEvent::Disconnected),
        button().prop_map(PadEvent::Down),
        button().prop_map(PadEvent::Up),
        (side(), axis(), axis()).prop_map(|(side, x, y)| PadEvent::Stick(side, Vec2::new(x, y))),
        (side(), axis()).prop_map(|(side, pull)| PadEvent::Trigger(side, pull)),
    ];
    (sample::select(&[0, 0, 0, 7, 8]), event).prop_map(|(pad, event)| Event::Pad { pad, event })
}

const MOVE: [&str; 4] = ["left", "right", "up", "down"];

fn bindings() -> Bindings {
    Bindings::new()
        .with("jump", Key::Space)
        .with("jump", PadButton::South)
        .with("jump", Binding::TouchButton(TouchArea::new(Vec2::new(280.0, 140.0), 24.0)))
        .with("fire", MouseButton::Left)
        .with("fire", PadButton::RightTrigger)
        .with_keys(MOVE, [Key::KeyA, Key::KeyD, Key::KeyW, Key::KeyS])
        .with_dpad(MOVE)
        .with_stick(MOVE, Side::Left)
        .with_touch_stick(MOVE, TouchArea::new(Vec2::new(50.0, 130.0), 30.0))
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
