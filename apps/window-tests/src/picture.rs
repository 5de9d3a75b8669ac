/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its left edge.
    pub x: i32,
    /// Its top edge.
    pub y: i32,
    /// Its width.
    pub width: i32,
    /// Its height.
    pub height: i32,
}

impl Area {
    /// The area with this top left corner and size.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Area {
        Area { x, y, width, height }
    }

    /// The part of this area that `inner` gives, relative to its corner.
    pub const fn part(self, inner: Area) -> Area {
        Area { x: self.x + inner.x, y: self.y + inner.y, ..inner }
    }
}

/// Pixels read from the screen. Colours are `0xRRGGBB`.
#[derive(PartialEq, Eq)]
pub struct Picture {
    width: usize,
    pixels: Vec<u32>,
}

impl Picture {
    pub(crate) fn from_bgrx(width: usize, bytes: &[u8]) -> Picture {
        let pixels =
            bytes.as_chunks().0.iter().map(|&[b, g, r, _]| u32::from_be_bytes([0, r, g, b]));
        Picture { width, pixels: pixels.collect() }
    }

    /// The colour of one pixel.
    pub fn at(&self, x: i32, y: i32) -> u32 {
        self.pixels[y as usize * self.width + x as usize]
    }

    /// How many pixels have a colour that `wanted` accepts.
    pub fn count(&self, wanted: impl Fn(u32) -> bool) -> usize {
        self.pixels.iter().filter(|&&pixel| wanted(pixel)).count()
    }

    /// The smallest area that holds every pixel of this colour.
    pub fn find(&self, color: u32) -> Option<Area> {
        let places = self.pixels.iter().enumerate().filter(|&(_, &pixel)| pixel == color);
        let places = places.map(|(i, _)| ((i % self.width) as i32, (i / self.width) as i32));
        let corners = places.map(|(x, y)| (x, y, x, y));
        let (left, top, right, bottom) =
            corners.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1), a.2.max(b.2), a.3.max(b.3)))?;
        Some(Area::new(left, top, right - left + 1, bottom - top + 1))
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a {}x{} picture", self.width, self.pixels.len() / self.width)
    }
}
