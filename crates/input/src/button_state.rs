/// Whether a change is recorded as an edge: a press or a release that the next reader sees.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EdgeMode {
    Record,
    Ignore,
}

/// Whether a key, a button or the pointer is down, with the edges that no reader has seen yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ButtonState {
    pub(crate) held: bool,
    pub(crate) presses: u8,
    pub(crate) releases: u8,
}

impl ButtonState {
    pub(crate) const IDLE: ButtonState = ButtonState { held: false, presses: 0, releases: 0 };

    /// Returns whether it changed.
    pub(crate) fn set(&mut self, held: bool, edges: EdgeMode) -> bool {
        let changed = self.held != held;
        self.held = held;
        if changed && edges == EdgeMode::Record {
            let count = if held { &mut self.presses } else { &mut self.releases };
            *count = count.saturating_add(1);
        }
        changed
    }

    pub(crate) fn clear_edges(&mut self) {
        self.presses = 0;
        self.releases = 0;
    }

    pub(crate) fn is_idle(self) -> bool {
        self == ButtonState::IDLE
    }
}
