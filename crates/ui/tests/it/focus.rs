use std::time::Duration;

use evenstep_input::{Binding, Direction, Event, Input, Key, PadButton, PadEvent, Side};
use evenstep_render::{Canvas, Color, Rect, TextStyle, Vec2, vec2};
use evenstep_ui::{Button, Choice, Focus, Focusable, Menu, MenuEvent, Scale, Slider};

const FRAME: Duration = Duration::from_millis(10);

fn tap(key: Key) -> [Event; 2] {
    [Event::KeyDown(key), Event::KeyUp(key)]
}

fn pad(event: PadEvent) -> Event {
    Event::Pad { pad: 1, event }
}

fn touch(position: Vec2) -> [Event; 2] {
    [Event::TouchStart { id: 1, position }, Event::TouchEnd { id: 1, position }]
}

/// The input of the next frame.
fn then<'a>(input: &'a mut Input, events: &[Event]) -> &'a Input {
    input.clear_edges();
    events.iter().for_each(|event| input.apply(event));
    input
}

/// Rows 20 high, from y = 0: an item, a setting and an item.
fn menu() -> Menu<char> {
    let menu = Menu::new(Rect::new(0.0, 0.0, 200.0, 20.0));
    menu.with_item('a', "Play").with_setting('b', "Volume").with_item('c', "Quit")
}

#[test]
fn the_focus_moves_by_place_skips_what_is_disabled_and_goes_round() {
    // 0 1 2
    // 3 4 5, of which 4 is disabled
    let at = |n: u8| Rect::new(f32::from(n % 3) * 60.0, f32::from(n / 3) * 30.0, 50.0, 20.0);
    let mut buttons = [0, 1, 2, 3, 4, 5].map(|n| Button::new(at(n), "Go"));
    buttons[4].set_enabled(false);
    let (mut focus, mut input) = (Focus::new(), Input::default());
    let keys = [Key::ArrowDown, Key::KeyD, Key::ArrowUp, Key::ArrowLeft, Key::KeyA, Key::ArrowLeft];
    let visited = keys.map(|key| {
        let mut controls = buttons.each_mut().map(|it| it as &mut dyn Focusable);
        focus.update(then(&mut input, &tap(key)), FRAME, &mut controls);
        focus.index()
    });
    assert_eq!(visited, [3, 5, 2, 1, 0, 2]);
}

#[test]
fn a_pad_works_a_button_a_choice_and_a_slider() {
    let row = |n: f32| Rect::new(0.0, 40.0 * n, 200.0, 36.0);
    let mut button = Button::new(row(0.0), "Go");
    let mut choice = Choice::new(row(1.0), [("Easy", 'e'), ("Hard", 'h')]);
    let scale = Scale::linear(0.0, 10.0).unwrap().with_step(1.0).unwrap();
    let mut slider = Slider::new(row(2.0), "Volume", scale);
    let (mut focus, mut input) = (Focus::new(), Input::default());
    let mut press = |it| {
        let input = then(&mut input, &[pad(PadEvent::Down(it)), pad(PadEvent::Up(it))]);
        let back = focus.update(input, FRAME, &mut [&mut button, &mut choice, &mut slider]);
        (button.update(input), choice.update(input).copied(), slider.update(input), back)
    };
    let nothing = (false, None, None, false);
    assert_eq!(press(PadButton::DPadRight), nothing);
    assert_eq!(press(PadButton::South), (true, None, None, false));
    assert_eq!(press(PadButton::DPadDown), nothing);
    assert_eq!(press(PadButton::DPadLeft), nothing);
    assert_eq!(press(PadButton::DPadRight), (false, Some('h'), None, false));
    assert_eq!(press(PadButton::South), (false, Some('e'), None, false));
    assert_eq!(press(PadButton::DPadDown), nothing);
    assert_eq!(press(PadButton::DPadRight), (false, None, Some(1.0), false));
    assert_eq!(press(PadButton::East), (false, None, None, true));

    let mut canvas = Canvas::new(220, 130).unwrap();
    focus.draw(&mut canvas);
    let image = canvas.to_image();
    assert_ne!(image.pixel(100, 77), image.pixel(100, 37), "the ring is round the slider");
}

#[test]
fn a_focus_with_nothing_to_focus_can_still_go_back() {
    assert!(Focus::new().update(then(&mut Input::default(), &tap(Key::Escape)), FRAME, &mut []));
    let mut empty = Menu::<u8>::new(Rect::new(0.0, 0.0, 9.0, 9.0));
    assert_eq!(empty.update(then(&mut Input::default(), &tap(Key::Enter)), FRAME), None);
    assert_eq!(empty.focused(), None);
}

#[test]
fn a_menu_tells_what_keys_and_fingers_did() {
    let (mut menu, mut input) = (menu(), Input::default());
    let mut send = |events: &[Event]| menu.update(then(&mut input, events), FRAME);
    assert_eq!(send(&tap(Key::ArrowRight)), None);
    assert_eq!(send(&tap(Key::Enter)), Some(MenuEvent::Chosen('a')));
    assert_eq!(send(&tap(Key::ArrowDown)), Some(MenuEvent::Moved));
    assert_eq!(send(&tap(Key::ArrowLeft)), Some(MenuEvent::Adjusted('b', -1)));
    assert_eq!(send(&tap(Key::Space)), Some(MenuEvent::Adjusted('b', 1)));
    assert_eq!(send(&tap(Key::Escape)), Some(MenuEvent::Back));
    assert_eq!(send(&touch(vec2(50.0, 50.0))), Some(MenuEvent::Chosen('c')));
    assert_eq!(send(&touch(vec2(50.0, 30.0))), Some(MenuEvent::Moved));
    assert_eq!(send(&touch(vec2(110.0, 30.0))), Some(MenuEvent::Adjusted('b', -1)));
    assert_eq!(send(&touch(vec2(190.0, 30.0))), Some(MenuEvent::Adjusted('b', 1)));
    assert_eq!(send(&touch(vec2(50.0, 90.0))), None);
}

#[test]
fn a_binding_row_takes_the_next_press_which_does_nothing_else() {
    let (mut menu, mut input) = (menu().with_binding('d', "Jump"), Input::default());
    let mut send =
        |events: &[Event]| (menu.update(then(&mut input, events), FRAME), menu.focused());
    let (nothing, moved) = ((None, Some('d')), (Some(MenuEvent::Moved), Some('d')));
    let bound = |binding| (Some(MenuEvent::Bound('d', binding)), Some('d'));
    assert_eq!([send(&tap(Key::ArrowUp)), send(&tap(Key::Enter))], [moved; 2]);
    assert_eq!([send(&[]), send(&tap(Key::Enter))], [nothing, bound(Key::Enter.into())]);
    for cancel in [tap(Key::Escape), touch(vec2(50.0, 10.0))] {
        assert_eq!([send(&tap(Key::Space)), send(&cancel), send(&[])], [moved, moved, nothing]);
    }
    send(&tap(Key::Space));
    let tilt = pad(PadEvent::Stick(Side::Left, Vec2::Y));
    assert_eq!(
        [send(&[tilt]), send(&[])],
        [bound(Binding::Stick(Side::Left, Direction::Down)), nothing]
    );
}

#[test]
fn only_a_mouse_that_moves_takes_the_focus() {
    let (mut menu, mut input) = (menu(), Input::default());
    let mut send = |events: &[Event]| {
        menu.update(then(&mut input, events), FRAME);
        menu.focused()
    };
    assert_eq!(send(&[Event::PointerMove(vec2(9.0, 50.0))]), Some('a'));
    assert_eq!(send(&[Event::PointerMove(vec2(10.0, 50.0))]), Some('c'));
    assert_eq!(send(&tap(Key::ArrowUp)), Some('b'));
    assert_eq!(send(&[]), Some('b'));
}

#[test]
fn a_held_direction_repeats_but_not_if_it_was_held_as_the_menu_opened() {
    let tilt = pad(PadEvent::Stick(Side::Left, vec2(0.2, 0.9)));
    for hold in [Event::KeyDown(Key::ArrowDown), pad(PadEvent::Down(PadButton::DPadDown)), tilt] {
        let (mut first, mut input) = (menu(), Input::default());
        first.update(&input, FRAME);
        assert_eq!(first.update(then(&mut input, &[hold]), FRAME), Some(MenuEvent::Moved));
        let mut steps = |menu: &mut Menu<char>| -> Vec<_> {
            (1..=70).filter(|_| menu.update(then(&mut input, &[]), FRAME).is_some()).collect()
        };
        assert_eq!(steps(&mut first), [40, 52, 64], "{hold:?}");
        assert_eq!(steps(&mut menu()), [0; 0], "{hold:?}");
    }
}

#[test]
fn a_trembling_stick_steps_once() {
    let (mut menu, mut input) = (menu(), Input::default());
    let steps = [0.0, 0.52, 0.48, 0.53, 0.1, 0.6].map(|y| {
        let tilt = pad(PadEvent::Stick(Side::Left, vec2(0.0, y)));
        menu.update(then(&mut input, &[tilt]), FRAME).is_some()
    });
    assert_eq!(steps, [false, true, false, false, false, true]);
}

#[test]
fn a_menu_draws_its_focus_and_asks_for_each_value() {
    let (mut canvas, mut asked) = (Canvas::new(200, 60).unwrap(), String::new());
    canvas.clear(Color::BLACK);
    menu().draw(&mut canvas, TextStyle::new(12.0, Color::WHITE), Color::WHITE, |row| {
        asked.push(row);
        None
    });
    let image = canvas.to_image();
    let is_lit = [10, 30, 50].map(|y| image.pixel(1, y) != Some(Color::BLACK));
    assert_eq!((asked.as_str(), is_lit), ("abc", [true, false, false]));
}
