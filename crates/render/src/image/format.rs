//! Telling image formats apart.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Png,
    Jpeg,
    Gif,
    Bmp,
    /// Recognized only so that an error can name it.
    Unsupported(&'static str),
}

impl Format {
    /// The format whose signature a file starts with. A file's name is often wrong about it.
    pub(super) fn of(start: &[u8]) -> Option<Self> {
        let has = |offset: usize, signature: &[u8]| {
            start.get(offset..).is_some_and(|rest| rest.starts_with(signature))
        };
        let signatures: [(usize, &[u8], Self); 11] = [
            (0, b"\x89PNG", Self::Png),
            (0, b"\xff\xd8\xff", Self::Jpeg),
            (0, b"GIF8", Self::Gif),
            (0, b"BM", Self::Bmp),
            (8, b"WEBP", Self::Unsupported("WebP")),
            (4, b"ftypavif", Self::Unsupported("AVIF")),
            (4, b"ftypheic", Self::Unsupported("HEIC")),
            (0, b"II*\0", Self::Unsupported("TIFF")),
            (0, b"MM\0*", Self::Unsupported("TIFF")),
            (0, b"8BPS", Self::Unsupported("Photoshop")),
            (0, b"qoif", Self::Unsupported("QOI")),
        ];
        signatures.iter().find(|(offset, signature, _)| has(*offset, signature)).map(|row| row.2)
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::Gif => "GIF",
            Self::Bmp => "BMP",
            Self::Unsupported(name) => name,
        }
    }

    /// Why a file of this format was not read, and what to do about it.
    pub(super) fn refusal(self) -> String {
        let advice = match self {
            Self::Unsupported(_) => "is not supported; save it as a PNG",
            _ => "needs `Image::load` or `Image::decode` and the feature `image-formats`",
        };
        format!("its format is {}, which {advice}", self.name())
    }
}
