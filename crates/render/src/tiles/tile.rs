//! What one cell of a tile layer shows.

/// A tile of a [`Tileset`](crate::Tileset), and how it is flipped. As in Tiled, the diagonal flip
/// comes first, so a quarter turn clockwise is a diagonal flip and then one in x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub(crate) index: u32,
    pub(crate) flip_x: bool,
    pub(crate) flip_y: bool,
    pub(crate) flip_diagonal: bool,
}

impl Tile {
    /// The tile at an index, counted from 0 row after row.
    pub const fn new(index: u32) -> Self {
        Self { index, flip_x: false, flip_y: false, flip_diagonal: false }
    }

    /// Its index in the tileset.
    pub const fn index(self) -> u32 {
        self.index
    }

    /// Mirrors it from left to right.
    #[must_use]
    pub const fn with_flip_x(mut self, flip: bool) -> Self {
        self.flip_x = flip;
        self
    }

    /// Mirrors it from top to bottom.
    #[must_use]
    pub const fn with_flip_y(mut self, flip: bool) -> Self {
        self.flip_y = flip;
        self
    }

    /// Swaps its x and y, which mirrors it in the line from its top left to its bottom right.
    #[must_use]
    pub const fn with_flip_diagonal(mut self, flip: bool) -> Self {
        self.flip_diagonal = flip;
        self
    }
}
