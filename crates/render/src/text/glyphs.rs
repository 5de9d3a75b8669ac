//! Finding the face and the glyph for each character.

use rustc_hash::FxHashMap;
use skrifa::GlyphId;

use super::characters::is_invisible;
use super::face::{Face, Instance, Weight};
use super::font::BUILT_IN;
use crate::outline::Outline;
use crate::{Font, Sprite, TextStyle};

/// How many stacks, instances and characters are cached before the cache is emptied. Only a game
/// that loads a font every frame, or walks through all of Unicode, comes near.
const MAX_FONTS: usize = 128;
const MAX_CHARACTERS: usize = 65_536;

/// A tab is as wide as this many spaces.
const TAB_SPACES: f32 = 4.0;

#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    /// Its instance's index in [`GlyphLookup`].
    pub(super) font: u32,
    pub(super) id: GlyphId,
    /// How far it moves the pen, in ems.
    pub(crate) advance: f32,
    pub(crate) kind: GlyphKind,
}

/// It is as wide as a glyph's other fields, or each copy of a glyph would stall on its odd bytes.
#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub(crate) enum GlyphKind {
    Outline,
    /// An outline that is known to draw nothing, as a space's does.
    Blank,
    Bitmap,
}

/// A stack's index in [`GlyphLookup`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct StackId(u32);

/// The parts of a style that choose glyphs.
pub(super) struct Stack {
    pub(super) font: Font,
    weight: Option<Weight>,
    pub(super) language: String,
    uses_system_fonts: bool,
    #[cfg(all(feature = "system-fonts", not(target_family = "wasm")))]
    system: Option<super::system::SystemFallback>,
    /// Most text is ASCII, and an index is faster than a hash.
    ascii: [Option<Glyph>; 128],
}

#[derive(Default)]
pub(crate) struct GlyphLookup {
    instances: Vec<Instance>,
    stacks: Vec<Stack>,
    /// The characters beyond ASCII.
    cache: FxHashMap<(StackId, char), Glyph>,
    fallbacks: Vec<Font>,
    /// For styles that do not say.
    pub(crate) without_system_fonts: bool,
}

impl GlyphLookup {
    pub(super) fn is_full(&self) -> bool {
        self.instances.len().max(self.stacks.len()) > MAX_FONTS || self.cache.len() > MAX_CHARACTERS
    }

    pub(super) fn clear(&mut self) {
        self.instances.clear();
        self.stacks.clear();
        self.cache.clear();
    }

    /// Returns whether the font is new, in which case every stack is forgotten.
    pub(super) fn add_fallback(&mut self, font: Font) -> bool {
        let is_new = !self.fallbacks.iter().any(|known| known.ptr_eq(&font));
        if is_new {
            self.fallbacks.push(font);
            self.stacks.clear();
            self.cache.clear();
        }
        is_new
    }

    /// A style's stack, which is added if it is new.
    pub(crate) fn stack_for(&mut self, style: &TextStyle<'_>) -> StackId {
        let font = style.font.unwrap_or_else(|| &BUILT_IN);
        let uses_system_fonts = style.system_fonts.unwrap_or(!self.without_system_fonts);
        let known = self.stacks.iter().position(|stack| {
            stack.font.ptr_eq(font)
                && stack.weight == style.weight
                && stack.uses_system_fonts == uses_system_fonts
                && stack.language == style.language
        });
        let index = known.unwrap_or_else(|| {
            self.stacks.push(Stack {
                font: font.clone(),
                weight: style.weight,
                language: style.language.to_owned(),
                uses_system_fonts,
                #[cfg(all(feature = "system-fonts", not(target_family = "wasm")))]
                system: None,
                ascii: [None; 128],
            });
            self.stacks.len() - 1
        });
        StackId(index as u32)
    }

    pub(super) fn stack(&self, stack: StackId) -> &Stack {
        &self.stacks[stack.0 as usize]
    }

    pub(super) fn instance(&self, index: u32) -> &Instance {
        &self.instances[index as usize]
    }

    /// How far the baseline is below the middle of a line, in ems.
    pub(crate) fn baseline(&self, stack: StackId) -> f32 {
        self.stack(stack).font.primary().baseline()
    }

    /// Sets `outline` to a glyph's, in ems with y down.
    pub(crate) fn load_outline(&self, glyph: Glyph, outline: &mut Outline) {
        let instance = self.instance(glyph.font);
        match &instance.face {
            Face::Outline(face) => face.load_outline(glyph.id, &instance.location, outline),
            Face::Sheet(_) => outline.clear(),
        }
    }

    /// For a bitmap glyph, its image. This does not borrow the lookup, so that the canvas which
    /// owns the lookup can draw it.
    pub(crate) fn bitmap(&self, glyph: Glyph) -> Bitmap {
        Bitmap { face: self.instance(glyph.font).face.clone(), id: glyph.id }
    }

    #[inline]
    pub(crate) fn get(&mut self, stack: StackId, character: char) -> Glyph {
        let cached = match self.stack(stack).ascii.get(character as usize) {
            Some(&glyph) => glyph,
            None => self.cache.get(&(stack, character)).copied(),
        };
        cached.unwrap_or_else(|| self.resolve(stack, character))
    }

    #[cold]
    fn resolve(&mut self, stack: StackId, character: char) -> Glyph {
        let glyph = if is_invisible(character) {
            let space = self.get(stack, ' ');
            let spaces = if character == '\t' { TAB_SPACES } else { 0.0 };
            Glyph { advance: space.advance * spaces, ..space }
        } else {
            let found = self.instance_with(stack, &[character]);
            let font = found.unwrap_or_else(|| self.instance_of(BUILT_IN.primary(), None));
            let instance = self.instance(font);
            let id = instance.face.glyph_for(character).unwrap_or(GlyphId::NOTDEF);
            let kind = match instance.face {
                Face::Sheet(_) => GlyphKind::Bitmap,
                _ if character == ' ' && instance.face.is_blank(id) => GlyphKind::Blank,
                _ => GlyphKind::Outline,
            };
            Glyph { font, id, advance: instance.advance(id), kind }
        };
        match self.stacks[stack.0 as usize].ascii.get_mut(character as usize) {
            Some(slot) => *slot = Some(glyph),
            None => _ = self.cache.insert((stack, character), glyph),
        }
        glyph
    }

    /// The instance of the first face of a stack that has all of these characters.
    pub(super) fn instance_with(&mut self, stack: StackId, characters: &[char]) -> Option<u32> {
        let stack = &mut self.stacks[stack.0 as usize];
        let has_all = |face: &&Face| characters.iter().all(|&c| face.glyph_for(c).is_some());
        let fonts = [&stack.font].into_iter().chain(&self.fallbacks).chain([&*BUILT_IN]);
        let face = fonts.flat_map(Font::faces).find(has_all).cloned();
        #[cfg(all(feature = "system-fonts", not(target_family = "wasm")))]
        let face = face.or_else(|| {
            let weight = stack.weight.map(|weight| weight.value);
            let rank = || super::system::SystemFallback::new(&stack.language, weight);
            let system = stack.uses_system_fonts.then(|| stack.system.get_or_insert_with(rank))?;
            system.face_with(characters)
        });
        let weight = stack.weight;
        Some(self.instance_of(&face?, weight))
    }

    /// The index of an instance, which is added if it is new.
    fn instance_of(&mut self, face: &Face, weight: Option<Weight>) -> u32 {
        let known = self.instances.iter().position(|instance| instance.is(face, weight));
        let index = known.unwrap_or_else(|| {
            self.instances.push(Instance::new(face, weight));
            self.instances.len() - 1
        });
        index as u32
    }
}

/// A glyph of a bitmap font.
pub(crate) struct Bitmap {
    face: Face,
    id: GlyphId,
}

impl Bitmap {
    /// The glyph at a size, anchored at the pen. It is `None` if the glyph is blank.
    pub(crate) fn sprite(&self, size: f32) -> Option<Sprite<'_>> {
        match &self.face {
            Face::Sheet(face) => face.sprite(self.id, size),
            Face::Outline(_) => None,
        }
    }
}
