//! Faces of either kind, and their instances.

use std::fmt;
use std::sync::Arc;

use skrifa::GlyphId;
use skrifa::instance::Location;

use super::outline_face::{OutlineFace, has_outline};
use super::sheet::SheetFace;

#[derive(Clone)]
pub(super) enum Face {
    Outline(Arc<OutlineFace>),
    Sheet(Arc<SheetFace>),
}

impl Face {
    pub(super) fn ptr_eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Outline(a), Self::Outline(b)) => Arc::ptr_eq(a, b),
            (Self::Sheet(a), Self::Sheet(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }

    /// How far the baseline is below the middle of a line, in ems.
    pub(super) fn baseline(&self) -> f32 {
        match self {
            Self::Outline(face) => face.baseline,
            Self::Sheet(face) => face.baseline(),
        }
    }

    pub(super) fn glyph_for(&self, character: char) -> Option<GlyphId> {
        match self {
            Self::Outline(face) => face.glyph_for(character),
            Self::Sheet(face) => face.glyph_for(character),
        }
    }

    pub(super) fn is_blank(&self, glyph: GlyphId) -> bool {
        match self {
            Self::Outline(face) => face.tables().is_none_or(|font| !has_outline(&font, glyph)),
            Self::Sheet(face) => face.sprite(glyph, 1.0).is_none(),
        }
    }
}

/// A weight that a style names.
#[derive(Clone, Copy)]
pub(super) struct Weight {
    pub(super) value: u16,
    /// Called through a pointer, so that a program which names no weight does not link the code
    /// for variation axes. That is several kilobytes of a browser game's download.
    locate: fn(&OutlineFace, u16) -> Location,
}

impl Weight {
    pub(super) const fn new(value: u16) -> Self {
        Self { value, locate: OutlineFace::location }
    }
}

impl PartialEq for Weight {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl fmt::Debug for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

/// A face at one weight.
pub(super) struct Instance {
    pub(super) face: Face,
    weight: Option<Weight>,
    pub(super) location: Location,
}

impl Instance {
    pub(super) fn new(face: &Face, weight: Option<Weight>) -> Self {
        let location = match (face, weight) {
            (Face::Outline(face), Some(weight)) if face.is_variable => {
                (weight.locate)(face, weight.value)
            }
            _ => Location::default(),
        };
        Self { face: face.clone(), weight, location }
    }

    /// Whether this is `face` at `weight`. A face that cannot vary has one instance for all
    /// weights, so that its masks are cached once.
    pub(super) fn is(&self, face: &Face, weight: Option<Weight>) -> bool {
        let varies = matches!(face, Face::Outline(face) if face.is_variable);
        self.face.ptr_eq(face) && (!varies || self.weight == weight)
    }

    /// How far a glyph moves the pen, in ems.
    pub(super) fn advance(&self, glyph: GlyphId) -> f32 {
        match &self.face {
            Face::Outline(face) => face.advance(glyph, &self.location),
            Face::Sheet(face) => face.advance(glyph),
        }
    }
}
