/// Whether a change leaves a trace for the next reader.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edges {
    Keep,
    Skip,
}

/// Anything that is up or down, with the edges that no reader has seen yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Switch {
    pub(crate) held: bool,
    pub(crate) presses: u8,
    pub(crate) releases: u8,
}

impl Switch {
    /// Returns whether it changed.
    pub(crate) fn set(&mut self, held: bool, edges: Edges) -> bool {
        let changed = self.held != held;
        self.held = held;
        if changed && edges == Edges::Keep {
            let count = if held { &mut self.presses } else { &mut self.releases };
            *count = count.saturating_add(1);
        }
        changed
    }

    pub(crate) fn clear_edges(&mut self) {
        (self.presses, self.releases) = (0, 0);
    }

    pub(crate) fn is_idle(self) -> bool {
        self == Switch::default()
    }
}
