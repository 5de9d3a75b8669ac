//! Which control the keys and the pad work.

use std::time::Duration;

use evenstep_input::{Direction, Input};
use evenstep_render::{Canvas, Rect, Stroke};

use crate::Theme;
use crate::navigation::{Navigation, unit};

// In multiples of the theme's text size: a ring of 2 pixels, 2 outside its control, by default.
const RING_WIDTH: f32 = 1.0 / 7.0;
const RING_OFFSET: f32 = 3.0 / 14.0;

/// A control that can have the [`Focus`]. It acts on what it is told here in its next `update`.
pub trait Focusable {
    /// Where it is, or `None` while it cannot have the focus.
    fn focus_rect(&self) -> Option<Rect>;

    /// The player has pressed the key or button that accepts.
    fn accept(&mut self) {}

    /// The player has pressed left (-1) or right (1). Return false to let that move the focus.
    fn adjust(&mut self, _by: i32) -> bool {
        false
    }
}

/// Lets keys and pads work a set of controls: call [`update`](Self::update) before their own.
///
/// | To | Keys | Pad |
/// |---|---|---|
/// | Move, or adjust a slider or a choice | The arrows, or W, A, S and D | The D-pad, or the left stick |
/// | Accept | Enter, Space | South |
/// | Go back | Escape | East, Start |
///
/// The focus goes to the nearest control in the direction pressed, and round to the far side from the
/// last. It skips disabled controls, and follows the pointer. A held direction repeats.
///
/// ```
/// use std::time::Duration;
/// use evenstep_input::{Event, Input, Key};
/// use evenstep_render::Rect;
/// use evenstep_ui::{Button, Focus};
///
/// let mut play = Button::new(Rect::new(10.0, 10.0, 100.0, 30.0), "Play");
/// let mut quit = Button::new(Rect::new(10.0, 50.0, 100.0, 30.0), "Quit");
/// let mut focus = Focus::new();
///
/// let mut input = Input::default();
/// input.apply(&Event::KeyDown(Key::ArrowDown));
/// input.apply(&Event::KeyDown(Key::Enter));
/// focus.update(&input, Duration::from_millis(16), &mut [&mut play, &mut quit]);
/// assert_eq!((play.update(&input), quit.update(&input)), (false, true));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Focus {
    index: usize,
    rect: Option<Rect>,
    navigation: Navigation,
    theme: Theme,
}

impl Focus {
    /// On the first control that can have it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how its ring looks.
    #[must_use]
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Reads this frame's input, `dt` of real time after the last, and returns whether the player wants to
    /// go back. Give the controls in the same order each time.
    pub fn update(
        &mut self,
        input: &Input,
        dt: Duration,
        controls: &mut [&mut dyn Focusable],
    ) -> bool {
        let steps = self.navigation.read(input, dt);
        let under = steps.pointed_at.and_then(|at| rects(controls).find(|it| it.1.contains(at)));
        let kept = rects(controls).find(|it| it.0 >= self.index).or(rects(controls).last());
        let Some(mut focused) = under.or(kept) else {
            self.rect = None;
            return steps.goes_back;
        };
        if let Some(direction) = steps.direction {
            let by = unit(direction).x as i32;
            if by == 0 || !controls[focused.0].adjust(by) {
                focused = next(controls, focused.1, direction).unwrap_or(focused);
            }
        }
        (self.index, self.rect) = (focused.0, Some(focused.1));
        if steps.accepts {
            controls[self.index].accept();
        }
        steps.goes_back
    }

    /// Which of the controls has it.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Forgets what is held and where the pointer was, for a time in which it is not updated.
    pub(crate) fn rest(&mut self) {
        self.navigation = Navigation::default();
    }

    /// Draws a ring round the control that has it.
    pub fn draw(&self, canvas: &mut Canvas) {
        let Some(rect) = self.rect else { return };
        let Theme { text, text_size, corner_radius, .. } = self.theme;
        let (offset, ring) = (RING_OFFSET * text_size, Stroke::new(RING_WIDTH * text_size, text));
        canvas.stroke_rounded_rect(rect.inset(-offset), corner_radius + offset, ring);
    }
}

fn rects<'a>(controls: &'a [&mut dyn Focusable]) -> impl Iterator<Item = (usize, Rect)> + 'a {
    controls.iter().enumerate().filter_map(|(index, control)| Some((index, control.focus_rect()?)))
}

/// Of the controls that way from `from`, the most in line and then the nearest. If there are none, it is
/// the furthest the other way.
fn next(controls: &[&mut dyn Focusable], from: Rect, way: Direction) -> Option<(usize, Rect)> {
    let (forward, sideways) = (unit(way), unit(way).perp().abs());
    let ahead = |rect: Rect| (rect.center() - from.center()).dot(forward);
    let gap = |rect: Rect| (rect.min() - from.max()).max(from.min() - rect.max());
    let aside = |rect: Rect| gap(rect).dot(sideways).max(0.0);
    // One that is level with it, such as the next of a column for left, is in neither direction.
    let is_apart =
        |rect: Rect| gap(rect).dot(forward.abs()) > -0.5 * from.size().dot(forward.abs());
    let best = |side: f32| {
        let found = rects(controls).filter(|it| is_apart(it.1) && ahead(it.1) * side > 0.0);
        found.min_by(|(_, a), (_, b)| {
            aside(*a).total_cmp(&aside(*b)).then(ahead(*a).total_cmp(&ahead(*b)))
        })
    };
    best(1.0).or_else(|| best(-1.0))
}
