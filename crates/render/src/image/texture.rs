//! An image's pixels, as the rasterizer reads them.

use std::ops::BitAnd;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use glam::UVec2;

/// Which of 64 texels in a row are opaque, and which are clear. The lowest bit is the leftmost.
#[derive(Clone, Copy)]
pub(crate) struct OpacityWord {
    pub(crate) opaque: u64,
    pub(crate) clear: u64,
}

impl OpacityWord {
    pub(crate) const ALL: Self = Self { opaque: u64::MAX, clear: u64::MAX };
}

impl BitAnd for OpacityWord {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self { opaque: self.opaque & other.opaque, clear: self.clear & other.clear }
    }
}

/// A number that no other call in this process returns.
pub(crate) fn unique_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Premultiplied pixels with red in the low byte, between two margins. The margins let a whole
/// block, or a texel's neighbours, be read at any edge; what is read there gets no weight.
pub(crate) struct Texture {
    size: UVec2,
    padded: Vec<u32>,
    /// These two are made when first needed, and dropped when the pixels may change.
    version: OnceLock<u64>,
    opacity: OnceLock<Vec<OpacityWord>>,
    /// The memory of the last `opacity`, for an image that changes every frame.
    spare_opacity: Mutex<Vec<OpacityWord>>,
}

impl Clone for Texture {
    fn clone(&self) -> Self {
        Self::from_padded(self.size, self.padded.clone())
    }
}

impl Texture {
    /// The length of each margin, in texels: two blocks. The layout is a margin, the rows, one
    /// spare row, and a margin.
    const MARGIN: usize = 16;

    pub(super) fn new(size: UVec2) -> Self {
        Self::from_padded(size, vec![0; (size.x * (size.y + 1)) as usize + 2 * Self::MARGIN])
    }

    fn from_padded(size: UVec2, padded: Vec<u32>) -> Self {
        let (version, opacity, spare_opacity) = Default::default();
        Self { size, padded, version, opacity, spare_opacity }
    }

    /// A number that stands for these very pixels. Those that are first asked for later are greater.
    #[inline]
    pub(crate) fn version(&self) -> u64 {
        *self.version.get_or_init(unique_id)
    }

    /// The words of each row in turn. `classify` writes them, once for each version.
    #[inline]
    pub(crate) fn opacity(&self, classify: impl FnOnce(&mut Vec<OpacityWord>)) -> &[OpacityWord] {
        self.opacity.get_or_init(|| {
            let spare = self.spare_opacity.lock().map(|mut spare| std::mem::take(&mut *spare));
            let mut words = spare.unwrap_or_default();
            classify(&mut words);
            words
        })
    }

    #[inline]
    pub(crate) fn size(&self) -> UVec2 {
        self.size
    }

    #[inline]
    pub(crate) fn padded(&self) -> &[u32] {
        &self.padded
    }

    /// Where a texel is in [`Self::padded`].
    #[inline]
    pub(crate) fn index(&self, x: i32, y: i32) -> usize {
        (Self::MARGIN as i32 + y * self.size.x as i32 + x) as usize
    }

    pub(super) fn pixels(&self) -> &[u32] {
        &self.padded[Self::MARGIN..][..self.size.element_product() as usize]
    }

    pub(super) fn pixels_mut(&mut self) -> &mut [u32] {
        self.version.take();
        if let Some(words) = self.opacity.take() {
            self.spare_opacity = Mutex::new(words);
        }
        &mut self.padded[Self::MARGIN..][..self.size.element_product() as usize]
    }
}
