//! winit's mouse and touch events, as ours.

use evenstep_input::{Event, MouseButton, Vec2};
use evenstep_render::Viewport;
use winit::dpi::PhysicalPosition;
use winit::event::{self, MouseScrollDelta, TouchPhase, WindowEvent};

/// A touchpad scrolls in pixels. This many, at scale 1, count as one notch of a wheel: about the
/// three lines of text that a notch moves.
const PIXELS_PER_NOTCH: f64 = 50.0;

/// Gives `emit` the input in `event`, if any, with positions in the viewport's logical pixels.
pub(super) fn input(
    event: &WindowEvent,
    viewport: Viewport,
    scale_factor: f64,
    mut emit: impl FnMut(Event),
) {
    let logical = |position| viewport.to_logical(point(position));
    match *event {
        WindowEvent::CursorMoved { position, .. } => emit(Event::PointerMove(logical(position))),
        WindowEvent::CursorLeft { .. } => emit(Event::PointerLeave),
        WindowEvent::MouseInput { state, button: which, .. } => {
            let edge = if state.is_pressed() { Event::ButtonDown } else { Event::ButtonUp };
            button(which).map(edge).into_iter().for_each(emit);
        }
        WindowEvent::MouseWheel { delta, .. } => emit(Event::Wheel(notches(delta, scale_factor))),
        WindowEvent::Touch(event::Touch { id, phase, location, .. }) => {
            let position = logical(location);
            emit(match phase {
                TouchPhase::Started => Event::TouchStart { id, position },
                TouchPhase::Moved => Event::TouchMove { id, position },
                TouchPhase::Ended => Event::TouchEnd { id, position },
                TouchPhase::Cancelled => Event::TouchCancel { id },
            });
        }
        _ => {}
    }
}

fn point(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}

fn button(button: event::MouseButton) -> Option<MouseButton> {
    match button {
        event::MouseButton::Left => Some(MouseButton::Left),
        event::MouseButton::Right => Some(MouseButton::Right),
        event::MouseButton::Middle => Some(MouseButton::Middle),
        event::MouseButton::Back => Some(MouseButton::Back),
        event::MouseButton::Forward => Some(MouseButton::Forward),
        event::MouseButton::Other(_) => None,
    }
}

/// winit gives the way the content moves, and we give the way the view does.
fn notches(delta: MouseScrollDelta, scale_factor: f64) -> Vec2 {
    -match delta {
        MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y),
        MouseScrollDelta::PixelDelta(by) => point(by) / (PIXELS_PER_NOTCH * scale_factor) as f32,
    }
}

#[cfg(test)]
mod tests {
    use winit::event::DeviceId;

    use super::*;

    fn translated(event: WindowEvent) -> Vec<Event> {
        let mut events = Vec::new();
        let with_bars = Viewport::new(100, 100).unwrap().with_physical_size(300, 200).unwrap();
        input(&event, with_bars, 2.0, |event| events.push(event));
        events
    }

    #[test]
    fn a_touchpad_scrolls_in_notches_at_any_scale() {
        let delta = MouseScrollDelta::PixelDelta(PhysicalPosition::new(50.0, -100.0));
        let (device_id, phase) = (DeviceId::dummy(), TouchPhase::Moved);
        let events = translated(WindowEvent::MouseWheel { device_id, delta, phase });
        assert_eq!(events, [Event::Wheel(Vec2::new(-0.5, 1.0))]);
    }

    #[test]
    fn each_phase_of_a_touch_keeps_its_finger_and_is_in_logical_pixels() {
        let (id, position) = (7, Vec2::new(3.0, 4.0));
        let (device_id, location) = (DeviceId::dummy(), PhysicalPosition::new(56.0, 8.0));
        for (phase, expected) in [
            (TouchPhase::Started, Event::TouchStart { id, position }),
            (TouchPhase::Moved, Event::TouchMove { id, position }),
            (TouchPhase::Ended, Event::TouchEnd { id, position }),
            (TouchPhase::Cancelled, Event::TouchCancel { id }),
        ] {
            let touch = event::Touch { device_id, phase, location, force: None, id };
            assert_eq!(translated(WindowEvent::Touch(touch)), [expected]);
        }
    }
}
