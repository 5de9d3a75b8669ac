use evenstep_input::{Event, Input, Key, KeyLabels, MouseButton};
use evenstep_render::{Canvas, Color, Rect, Vec2, vec2};
use evenstep_ui::{Button, Choice, Scale, Slider, Theme};

/// A slider's track here runs from x = 7 to 207.
const RECT: Rect = Rect::new(0.0, 0.0, 214.0, 36.0);

#[derive(Clone, Copy, Debug)]
enum Device {
    Mouse,
    Finger,
}

impl Device {
    const BOTH: [Self; 2] = [Self::Mouse, Self::Finger];

    fn down(self, x: f32) -> Vec<Event> {
        match self {
            Self::Mouse => vec![Event::PointerMove(at(x)), Event::ButtonDown(MouseButton::Left)],
            Self::Finger => vec![Event::TouchStart { id: 1, position: at(x) }],
        }
    }

    fn drag(self, x: f32) -> Vec<Event> {
        match self {
            Self::Mouse => vec![Event::PointerMove(at(x))],
            Self::Finger => vec![Event::TouchMove { id: 1, position: at(x) }],
        }
    }

    fn up(self, x: f32) -> Vec<Event> {
        match self {
            Self::Mouse => vec![Event::PointerMove(at(x)), Event::ButtonUp(MouseButton::Left)],
            Self::Finger => vec![Event::TouchEnd { id: 1, position: at(x) }],
        }
    }

    fn click(self, x: f32) -> Vec<Event> {
        [self.down(x), self.up(x)].concat()
    }
}

fn at(x: f32) -> Vec2 {
    vec2(x, 20.0)
}

fn tap(key: Key) -> Vec<Event> {
    vec![Event::KeyDown(key), Event::KeyUp(key)]
}

/// What `update` returns in each of these frames.
fn play<T, const N: usize>(frames: [Vec<Event>; N], mut update: impl FnMut(&Input) -> T) -> [T; N] {
    let mut input = Input::default();
    frames.map(|events| {
        input.clear_edges();
        events.iter().for_each(|event| input.apply(event));
        update(&input)
    })
}

fn slider() -> Slider {
    let scale = Scale::linear(0.0, 100.0).unwrap().with_step(10.0).unwrap();
    Slider::new(RECT, "Size", scale).with_keys(Key::Minus, Key::Equal)
}

#[test]
fn a_button_fires_once_when_a_press_begins_and_ends_on_it() {
    for device in Device::BOTH {
        let mut button = Button::new(RECT, "Go");
        let slow = [device.down(50.0), vec![], device.up(60.0), vec![]];
        assert_eq!(play(slow, |input| button.update(input)), [false, false, true, false]);
        let missed = [device.down(50.0), device.up(300.0), device.down(300.0), device.up(50.0)];
        assert_eq!(play(missed, |input| button.update(input)), [false; 4]);
        let cancelled = [device.down(50.0), vec![Event::FocusLost], device.up(50.0)];
        assert_eq!(play(cancelled, |input| button.update(input)), [false; 3]);
    }
}

#[test]
fn a_button_counts_every_press_within_one_frame() {
    for device in Device::BOTH {
        let mut button = Button::new(RECT, "Go").with_key(Key::KeyG);
        let busy = [device.click(9.0), tap(Key::KeyG), device.click(99.0), device.click(300.0)];
        assert_eq!(play([busy.concat()], |input| button.update(input)), [true]);
        assert_eq!(button.presses(), 3);
        button.set_enabled(false);
        assert_eq!(play([busy.concat()], |input| button.update(input)), [false]);
    }
}

#[test]
fn keycaps_show_the_labels_of_the_layout() {
    let pictures = |key, labels: KeyLabels| {
        let mut canvases = [(); 3].map(|()| Canvas::new(214, 36).unwrap());
        let [first, second, third] = &mut canvases;
        Button::new(RECT, "Pause").with_key(key).draw_with_labels(first, &labels);
        Choice::new(RECT, [("On", true)]).with_keys([key]).draw_with_labels(second, &labels);
        slider().with_keys(Key::ArrowLeft, key).draw_with_labels(third, &labels);
        canvases.map(|mut canvas| canvas.to_image().to_rgba())
    };
    let dvorak = pictures(Key::KeyP, KeyLabels::from_iter([(Key::KeyP, 'l')]));
    assert!(dvorak == pictures(Key::KeyL, KeyLabels::new()));
    assert!(dvorak.iter().zip(pictures(Key::KeyP, KeyLabels::new())).all(|(l, p)| *l != p));
}

#[test]
fn a_hinted_key_is_shown_but_does_not_fire() {
    let picture = |button: &Button| {
        let mut canvas = Canvas::new(214, 36).unwrap();
        button.draw(&mut canvas);
        canvas.to_image().to_rgba()
    };
    let plain = Button::new(RECT, "Pause");
    let mut hinted = plain.clone().with_key_hint(Key::KeyP);
    assert_eq!(play([tap(Key::KeyP)], |input| hinted.update(input)), [false]);
    assert!(picture(&hinted) != picture(&plain));
    assert!(picture(&hinted) == picture(&plain.with_key(Key::KeyP)));
}

#[test]
fn a_button_is_lighter_under_the_mouse_and_darker_while_held() {
    let theme = Theme::new().with_accent(Color::hex(0x808080));
    let (mut button, mouse) = (Button::new(RECT, "").with_theme(theme), Device::Mouse);
    let frames = [mouse.drag(50.0), mouse.down(50.0), mouse.up(300.0), Device::Finger.click(50.0)];
    let shades = play(frames, |input| {
        button.update(input);
        let mut canvas = Canvas::new(214, 36).unwrap();
        button.draw(&mut canvas);
        canvas.to_image().pixel(20, 18).unwrap().to_rgba()[0].cmp(&0x80) as i8
    });
    assert_eq!(shades, [1, -1, 0, 0]);
}

#[test]
fn a_choice_follows_clicks_keys_and_the_game() {
    for device in Device::BOTH {
        let mut choice = Choice::new(RECT, [("a", 1), ("b", 2), ("c", 3)]).with_keys([Key::KeyA]);
        let frames = [
            device.click(107.0),
            vec![],
            tap(Key::KeyA),
            [device.click(10.0), device.click(200.0)].concat(),
            [device.down(10.0), device.up(107.0)].concat(),
        ];
        let picks = play(frames, |input| choice.update(input).copied());
        assert_eq!(picks, [Some(2), None, Some(1), Some(3), None]);
        assert_eq!(choice.value(), Some(&3));
        choice.set_value(&7);
        assert_eq!(choice.value(), None);
    }
}

#[test]
fn a_choice_of_nothing_is_harmless() {
    let mut choice = Choice::new(RECT, Vec::<(&str, u8)>::new());
    assert_eq!(play([Device::Mouse.click(9.0)], |input| choice.update(input).copied()), [None]);
    assert_eq!(choice.value(), None);
}

#[test]
fn a_slider_follows_a_drag_that_began_on_it() {
    for device in Device::BOTH {
        let mut slider = slider();
        let drag = [device.down(107.0), vec![], device.drag(900.0), device.up(47.0), vec![]];
        let values = play(drag, |input| slider.update(input));
        assert_eq!(values, [Some(50.0), None, Some(100.0), Some(20.0), None]);
        let from_outside = [device.down(300.0), device.drag(107.0), device.up(107.0)];
        assert_eq!(play(from_outside, |input| slider.update(input)), [None; 3]);
        assert_eq!(play([device.click(167.0)], |input| slider.update(input)), [Some(80.0)]);
    }
}

#[test]
fn a_slider_steps_by_key_and_stops_at_its_ends() {
    let mut slider = slider().with_value(80.0).with_value(f32::NAN);
    let (less, more) = (tap(Key::Minus), tap(Key::Equal));
    let frames = [more.repeat(2), more.clone(), less.clone(), less.repeat(20)];
    assert_eq!(
        play(frames, |input| slider.update(input)),
        [Some(100.0), None, Some(90.0), Some(0.0)]
    );

    slider.set_value(500.0);
    assert_eq!(play([more, less], |input| slider.update(input)), [None, Some(100.0)]);
}

#[test]
fn a_press_on_a_sliders_keycap_steps_it_and_does_not_grab_the_knob() {
    let scale = Scale::linear(0.0, 100.0).unwrap().with_step(5.0).unwrap();
    let slider = Slider::new(RECT, "Volume", scale).with_value(50.0);
    let with_keys = slider.clone().with_keys(Key::ArrowLeft, Key::PageUp);
    for (mut slider, x, values) in [
        (with_keys.clone(), 152.0, [50.0, 45.0]),
        (with_keys.clone(), 175.0, [50.0, 55.0]),
        (with_keys, 127.0, [60.0, 60.0]),
        (slider, 207.0, [100.0, 100.0]),
    ] {
        let (mut input, id, position) = (Input::default(), 1, vec2(x, 8.0));
        let seen =
            [Event::TouchStart { id, position }, Event::TouchEnd { id, position }].map(|event| {
                input.apply(&event);
                slider.update(&input);
                slider.value()
            });
        assert_eq!(seen, values, "at {x}");
    }
}
