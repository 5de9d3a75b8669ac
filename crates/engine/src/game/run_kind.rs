//! Why a game's code is running.

/// Why a tick or an update is running. Ask before a side effect of the game's own, such as an
/// achievement or a message to a server. It is not recorded, so the game's state must not depend on it.
///
/// ```
/// use evenstep::prelude::*;
///
/// fn announce(tick: &Tick, score: u32) {
///     if tick.run_kind().is_live() {
///         println!("a new record: {score}");
///     }
/// }
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RunKind {
    /// The game is being played in real time: in a window, in a browser or on a server.
    Live,
    /// A headless run or an export, on a simulated clock.
    Simulated,
    /// A [`TestRun`](crate::TestRun).
    Test,
    /// A replay, also once it has been taken over.
    Replay,
    /// This tick or update is being skipped over or run again: for `--from`, a seek, a rewind or the
    /// self-check.
    Rerun,
}

impl RunKind {
    /// Whether what happens now is really happening, and for the first time.
    pub fn is_live(self) -> bool {
        self == Self::Live
    }
}
