//! The buttons and sticks that a touch screen shows.

use std::fmt::{self, Write};

use evenstep_input::{Binding, Bindings, Touch, TouchArea};
use evenstep_render::{Canvas, Color, Stroke, TextStyle, Vec2};

// A dark fill under light lines shows on any scene, and the scene shows through it.
const FILL: Color = Color::hex(0x10121f).with_alpha(0.42);
const HELD_FILL: Color = Color::WHITE.with_alpha(0.62);
const RIM: Color = Color::WHITE.with_alpha(0.6);
const HELD_RIM: Color = Color::WHITE.with_alpha(0.95);
const KNOB: Color = Color::WHITE.with_alpha(0.45);
const HELD_KNOB: Color = Color::WHITE.with_alpha(0.85);
const LABEL: Color = Color::WHITE.with_alpha(0.95);
const HELD_LABEL: Color = Color::hex(0x10121f);

// In multiples of the control's radius.
const RIM_WIDTH: f32 = 0.045;
const KNOB_RADIUS: f32 = 0.42;
const LABEL_SIZE: f32 = 0.46;
const MAX_LABEL_WIDTH: f32 = 1.55;
const DOT_DISTANCE: f32 = 0.74;
const DOT_RADIUS: f32 = 0.055;

/// Draws the touch buttons and touch sticks of some [`Bindings`]. It only draws:
/// [`Bindings::resolve`] makes them work.
///
/// ```
/// use evenstep_input::{Binding, Bindings, Input, TouchArea, Vec2};
/// use evenstep_render::Canvas;
/// use evenstep_ui::TouchControls;
///
/// let area = TouchArea::new(Vec2::new(280.0, 140.0), 24.0);
/// let bindings = Bindings::new().with("jump", Binding::TouchButton(area));
/// let mut canvas = Canvas::new(320, 180)?;
/// TouchControls::new(&bindings).draw(&mut canvas, Input::default().touches());
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct TouchControls<'a> {
    bindings: &'a Bindings,
}

impl<'a> TouchControls<'a> {
    /// The controls of these bindings.
    pub const fn new(bindings: &'a Bindings) -> Self {
        Self { bindings }
    }

    /// Draws each area once, after resetting the canvas's transform, clip and opacity. A button
    /// shows the name of its first action.
    pub fn draw(&self, canvas: &mut Canvas, touches: &[Touch]) {
        canvas.reset_state();
        canvas.full_resolution(|canvas| self.draw_areas(canvas, touches));
    }

    fn draw_areas(&self, canvas: &mut Canvas, touches: &[Touch]) {
        let all = || self.bindings.iter();
        for (index, (action, binding)) in all().enumerate() {
            let is_first = || !all().take(index).any(|(_, it)| is_same_control(it, binding));
            match binding {
                Binding::TouchButton(area) if is_first() => {
                    let is_held = self.bindings.touch_button_held(area, touches);
                    draw_button(canvas, area, action.name(), is_held);
                }
                Binding::TouchStick(area, _) if is_first() => {
                    draw_stick(canvas, area, self.bindings.touch_stick_tilt(area, touches));
                }
                _ => {}
            }
        }
    }
}

fn is_same_control(a: Binding, b: Binding) -> bool {
    match (a, b) {
        (Binding::TouchStick(a, _), Binding::TouchStick(b, _)) => a == b,
        _ => a == b,
    }
}

fn draw_button(canvas: &mut Canvas, area: TouchArea, name: &str, is_held: bool) {
    draw_disc(canvas, area, is_held);
    if is_held {
        canvas.circle(area.center(), area.radius() - 2.0 * rim_width(canvas, area), HELD_FILL);
    }
    let size = LABEL_SIZE * area.radius();
    let style = TextStyle::new(size, if is_held { HELD_LABEL } else { LABEL }).centered();
    let width = canvas.measure_text(Capitals(name), style).x;
    let fit = (MAX_LABEL_WIDTH * area.radius() / width).min(1.0);
    canvas.text(Capitals(name), area.center(), style.with_size(size * fit));
}

fn draw_stick(canvas: &mut Canvas, area: TouchArea, tilt: Option<Vec2>) {
    let (center, radius) = (area.center(), area.radius());
    draw_disc(canvas, area, tilt.is_some());
    for outwards in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        canvas.circle(center + outwards * DOT_DISTANCE * radius, DOT_RADIUS * radius, KNOB);
    }
    // At full tilt the knob touches the rim.
    let knob = center + tilt.unwrap_or_default() * (1.0 - KNOB_RADIUS) * radius;
    canvas.circle(knob, KNOB_RADIUS * radius, if tilt.is_some() { HELD_KNOB } else { KNOB });
}

/// The fill reaches past the rim, and so gives it a dark edge on a light scene.
fn draw_disc(canvas: &mut Canvas, area: TouchArea, is_held: bool) {
    let width = rim_width(canvas, area);
    let rim = Stroke::new(width, if is_held { HELD_RIM } else { RIM });
    canvas.circle(area.center(), area.radius() + width, FILL);
    canvas.stroke_circle(area.center(), area.radius() - width / 2.0, rim);
}

/// At least one physical pixel.
fn rim_width(canvas: &Canvas, area: TouchArea) -> f32 {
    (RIM_WIDTH * area.radius()).max(canvas.viewport().scale().recip())
}

/// An action's name as a label, without allocating: `wall_jump` is `WALL JUMP`.
struct Capitals<'a>(&'a str);

impl fmt::Display for Capitals<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let capital = |c: char| if c == '_' { ' ' } else { c.to_ascii_uppercase() };
        self.0.chars().map(capital).try_for_each(|c| f.write_char(c))
    }
}
