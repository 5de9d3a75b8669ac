//! Sprite animation: which cell of a sheet to show at a time.

use std::ops::Range;
use std::time::Duration;

use crate::Repeat;

/// Consecutive cells of a sprite sheet, each shown for the same time. It loops by default.
///
/// A clip has no state, so a torch can be drawn from the game's time alone. For a character that
/// changes between clips, use a [`ClipPlayer`].
///
/// ```
/// use std::time::Duration;
/// use evenstep_anim::{Clip, Repeat};
///
/// const RUN: Clip = Clip::new(4..8, Duration::from_millis(100));
/// assert_eq!(RUN.cell_at(Duration::from_millis(250)), 6);
/// assert_eq!(RUN.cell_at(Duration::from_millis(400)), 4);
/// assert_eq!(RUN.with_repeat(Repeat::Times(1)).cell_at(Duration::from_millis(400)), 7);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Clip {
    first: u32,
    end: u32,
    cell_time: Duration,
    repeat: Repeat,
}

impl Clip {
    /// Shows each of `cells` for `cell_time`. With no cells or no time, it stays on `cells.start`.
    pub const fn new(cells: Range<u32>, cell_time: Duration) -> Self {
        Self { first: cells.start, end: cells.end, cell_time, repeat: Repeat::Forever }
    }

    /// One cell, for ever.
    pub const fn still(cell: u32) -> Self {
        Self::new(cell..cell, Duration::ZERO)
    }

    /// Makes this many passes, and then stays on the last cell.
    pub const fn with_repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// How long one pass takes.
    pub const fn duration(self) -> Duration {
        self.cell_time.saturating_mul(self.end.saturating_sub(self.first))
    }

    /// The cell that shows this long after the start.
    pub fn cell_at(self, elapsed: Duration) -> u32 {
        let count = u128::from(self.end.saturating_sub(self.first).max(1));
        let passed = elapsed.as_nanos().checked_div(self.cell_time.as_nanos()).unwrap_or(0);
        let last = match self.repeat {
            Repeat::Times(passes) => (u128::from(passes) * count).saturating_sub(1),
            Repeat::Forever => u128::MAX,
        };
        self.first + (passed.min(last) % count) as u32
    }
}

/// The [`Clip`] that a sprite is showing, and how far it has got.
///
/// ```
/// use std::time::Duration;
/// use evenstep_anim::{Clip, ClipPlayer};
///
/// const IDLE: Clip = Clip::still(0);
/// const RUN: Clip = Clip::new(4..8, Duration::from_millis(100));
///
/// let mut hero = ClipPlayer::new(IDLE);
/// for _tick in 0..6 {
///     hero.play(RUN); // starts it only the first time
///     hero.advance(Duration::from_millis(20));
/// }
/// assert_eq!(hero.cell(), 5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ClipPlayer {
    clip: Clip,
    elapsed: Duration,
}

impl ClipPlayer {
    /// At the start of this clip.
    pub const fn new(clip: Clip) -> Self {
        Self { clip, elapsed: Duration::ZERO }
    }

    /// Changes to the start of this clip, unless it is the one that is playing.
    pub fn play(&mut self, clip: Clip) {
        if clip != self.clip {
            *self = Self::new(clip);
        }
    }

    /// Lets `dt` pass.
    pub fn advance(&mut self, dt: Duration) {
        self.elapsed = self.elapsed.saturating_add(dt);
    }

    /// The cell to draw.
    pub fn cell(&self) -> u32 {
        self.clip.cell_at(self.elapsed)
    }

    /// Whether the clip has made all its passes.
    pub fn is_finished(&self) -> bool {
        let Repeat::Times(passes) = self.clip.repeat else { return false };
        self.elapsed >= self.clip.duration().saturating_mul(passes)
    }
}
