use evenstep_input::{Binding, Bindings, Event, Input, Key, TouchArea};
use evenstep_render::{Canvas, Color, Image, Vec2, vec2};
use evenstep_ui::TouchControls;

const SCENE: Color = Color::hex(0x406080);
const STICK: TouchArea = TouchArea::new(vec2(60.0, 120.0), 40.0);
const BUTTON: Binding = Binding::TouchButton(TouchArea::new(vec2(260.0, 120.0), 30.0));

fn bindings() -> Bindings {
    Bindings::new().with_touch_stick(["left", "right", "up", "down"], STICK).with("jump", BUTTON)
}

fn drawn(bindings: &Bindings, fingers: &[Vec2]) -> Image {
    let mut input = Input::default();
    for (id, &position) in (0..).zip(fingers) {
        input.apply(&Event::TouchStart { id, position });
    }
    let mut canvas = Canvas::new(320, 180).unwrap();
    canvas.clear(SCENE);
    TouchControls::new(bindings).draw(&mut canvas, input.touches());
    canvas.to_image()
}

#[test]
fn a_held_button_is_brighter_and_the_knob_follows_its_finger() {
    let idle = drawn(&bindings(), &[]);
    let held = drawn(&bindings(), &[vec2(260.0, 120.0), vec2(100.0, 120.0)]);
    let red = |image: &Image, x, y| image.pixel(x, y).unwrap().to_rgba()[0];
    assert!(red(&held, 260, 102) > red(&idle, 260, 102));
    assert!(red(&held, 80, 120) > red(&idle, 80, 120));
    assert!(red(&held, 55, 120) < red(&idle, 55, 120));
}

#[test]
fn each_area_is_drawn_once() {
    let shared = bindings().with("confirm", BUTTON).with("pause", Key::KeyP);
    let shared = shared.with_touch_stick(["a", "b", "c", "d"], STICK);
    assert!(drawn(&shared, &[]).to_rgba() == drawn(&bindings(), &[]).to_rgba());
}

#[test]
fn a_long_name_stays_inside_its_disc() {
    let image = drawn(&Bindings::new().with("throw_the_boomerang", BUTTON), &[]);
    assert!((100..140).all(|y| [226, 293].iter().all(|&x| image.pixel(x, y) == Some(SCENE))));
}

#[test]
fn drawing_again_does_not_allocate() {
    let (bindings, mut canvas) = (bindings(), Canvas::new(320, 180).unwrap());
    let mut draw = || {
        canvas.begin(canvas.viewport());
        TouchControls::new(&bindings).draw(&mut canvas, &[]);
    };
    draw();
    assert_eq!(allocation_counter::measure(draw).count_total, 0);
}
