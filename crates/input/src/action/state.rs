use crate::axis;

/// The age of the oldest press that is remembered: 255 looks see it, at ages 0 to 254.
pub(crate) const MAX_AGE: u8 = 254;

/// What a player is doing with one action, from [`Input::action`](crate::Input::action).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActionState {
    pub(crate) held: bool,
    pub(crate) released: bool,
    /// How often the edges were cleared since the last press.
    pub(crate) age: Option<u8>,
    /// In steps.
    pub(crate) value: i16,
    /// A bit for each kind of analog or touch source that holds it. These have no edges of their own.
    pub(crate) analog_held: u16,
}

impl ActionState {
    /// Whether any of its sources is held now.
    pub fn held(self) -> bool {
        self.held
    }

    /// Whether any of its sources was pressed since the edges were cleared, even if it is up again
    /// or another was held already.
    pub fn pressed(self) -> bool {
        self.pressed_within(1)
    }

    /// Whether its last source was let go since the edges were cleared.
    pub fn released(self) -> bool {
        self.released
    }

    /// From 0 to 1, in steps of 1/256: the largest of its sources. A key gives 0 or 1.
    pub fn value(self) -> f32 {
        axis::to_f32(self.value)
    }

    /// Whether it was pressed in this tick or in the `ticks - 1` before, for a jump buffer. More
    /// than 255 ticks count as 255.
    pub fn pressed_within(self, ticks: u32) -> bool {
        self.ticks_since_press().is_some_and(|age| age < ticks)
    }

    /// 0 in the tick that sees a press, and one more each time the edges are cleared. `None` before
    /// the first press, and after 254.
    pub fn ticks_since_press(self) -> Option<u32> {
        self.age.map(u32::from)
    }

    pub(crate) fn is_idle(self) -> bool {
        self == ActionState::default()
    }

    pub(super) fn clear_edges(&mut self) {
        self.released = false;
        self.age = self.age.filter(|&age| age < MAX_AGE).map(|age| age + 1);
    }
}
