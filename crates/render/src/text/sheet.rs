//! Bitmap fonts.

use std::collections::BTreeMap;

use glam::{UVec2, Vec2, uvec2, vec2};
use skrifa::GlyphId;

use crate::{Error, Filter, Image, Rect, Sprite};

/// Describes a bitmap font for [`Font::from_sheet`](crate::Font::from_sheet): an image of equal
/// cells, and the character in each.
///
/// The style's colour multiplies the image, so draw the glyphs in white on a transparent ground.
/// The style's size is the height of a cell; at whole multiples of it, all pixels are equally
/// large.
///
/// ```
/// use evenstep_render::{Color, Font, FontSheet, Image, TextStyle};
///
/// let ink = |cell| if cell == '#' { Color::WHITE } else { Color::TRANSPARENT };
/// let image = Image::from_text("#.#.#.\n###.#.\n#.#.#.\n#.#.#.", ink)?;
/// let font = Font::from_sheet(FontSheet::new(&image, 3, 4, "HI").with_proportional_widths(1))?;
/// let style = TextStyle::new(4.0, Color::WHITE).with_font(&font);
/// assert_eq!(style.measure("HI").x, 6.0);
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FontSheet<'a> {
    image: &'a Image,
    cell: UVec2,
    characters: &'a str,
    /// The gap after each glyph, if widths are proportional.
    gap: Option<u32>,
    space_width: Option<u32>,
    baseline: u32,
}

impl<'a> FontSheet<'a> {
    /// A font in which every character is one cell wide. `characters` go row after row from the top
    /// left, and a newline skips what is left of a row. A character that is repeated keeps its
    /// first cell. The sheet need not have a space.
    pub const fn new(
        image: &'a Image,
        cell_width: u32,
        cell_height: u32,
        characters: &'a str,
    ) -> Self {
        let cell = uvec2(cell_width, cell_height);
        Self { image, cell, characters, gap: None, space_width: None, baseline: cell_height }
    }

    /// Makes each character as wide as its glyph's visible pixels, and then `gap` more.
    #[must_use]
    pub const fn with_proportional_widths(mut self, gap: u32) -> Self {
        self.gap = Some(gap);
        self
    }

    /// Sets the width of a space, and of any other blank cell. The default is a cell, or with
    /// proportional widths half of one, rounded up.
    #[must_use]
    pub const fn with_space_width(mut self, width: u32) -> Self {
        self.space_width = Some(width);
        self
    }

    /// Sets how many rows of a cell are above the baseline. The default is all of them.
    #[must_use]
    pub const fn with_baseline(mut self, rows: u32) -> Self {
        self.baseline = rows;
        self
    }

    /// The glyph in the cell whose top left pixel is `corner`.
    fn glyph_at(&self, corner: UVec2) -> SheetGlyph {
        let is_visible = |x, y| self.image.pixel(x, y).is_some_and(|color| color.alpha() > 0.0);
        let has_ink = |&x: &u32| (corner.y..corner.y + self.cell.y).any(|y| is_visible(x, y));
        let columns = corner.x..corner.x + self.cell.x;
        let (Some(first), Some(last)) =
            (columns.clone().find(has_ink), columns.rev().find(has_ink))
        else {
            return self.blank();
        };
        let (left, width, gap) = match self.gap {
            Some(gap) => (first, last + 1 - first, gap),
            None => (corner.x, self.cell.x, 0),
        };
        let region = Rect::new(left as f32, corner.y as f32, width as f32, self.cell.y as f32);
        SheetGlyph { region: Some(region), advance: width as f32 + gap as f32 }
    }

    fn blank(&self) -> SheetGlyph {
        let default = if self.gap.is_some() { self.cell.x.div_ceil(2) } else { self.cell.x };
        SheetGlyph { region: None, advance: self.space_width.unwrap_or(default) as f32 }
    }
}

/// Its lengths are in pixels of the sheet.
pub(super) struct SheetFace {
    pub(super) image: Image,
    cell_height: f32,
    /// From the top of a cell down to the baseline.
    ascent: f32,
    /// Sorted by character. A glyph's id is its index.
    glyphs: Vec<(char, SheetGlyph)>,
}

struct SheetGlyph {
    /// `None` if it is blank.
    region: Option<Rect>,
    advance: f32,
}

impl SheetFace {
    pub(super) fn new(sheet: FontSheet<'_>) -> Result<Self, Error> {
        let refuse = |cause| Err(Error::Font { cause });
        let (cell, size) = (sheet.cell, sheet.image.size());
        if cell.min_element() == 0 || cell.cmpgt(size).any() {
            return refuse(format!(
                "a cell is {}x{}, but must be from 1x1 to the sheet's {}x{}",
                cell.x, cell.y, size.x, size.y
            ));
        }
        let UVec2 { x: columns, y: rows } = size / cell;
        let mut glyphs = BTreeMap::new();
        let mut index: u32 = 0;
        for line in sheet.characters.lines() {
            for character in line.chars() {
                if index >= columns * rows {
                    return refuse(format!(
                        "the sheet has {columns}x{rows} cells of {}x{}, and none is left for \
                         {character:?}",
                        cell.x, cell.y
                    ));
                }
                let corner = uvec2(index % columns, index / columns) * cell;
                glyphs.entry(character).or_insert_with(|| sheet.glyph_at(corner));
                index += 1;
            }
            index = index.next_multiple_of(columns);
        }
        if glyphs.is_empty() {
            return refuse("the sheet's list of characters is empty".to_owned());
        }
        for space in [' ', '\u{a0}'] {
            glyphs.entry(space).or_insert_with(|| sheet.blank());
        }
        Ok(Self {
            image: sheet.image.clone(),
            cell_height: cell.y as f32,
            ascent: sheet.baseline as f32,
            glyphs: glyphs.into_iter().collect(),
        })
    }

    /// How far the baseline is below the middle of a line, in ems.
    pub(super) fn baseline(&self) -> f32 {
        self.ascent / self.cell_height - 0.5
    }

    pub(super) fn glyph_for(&self, character: char) -> Option<GlyphId> {
        let index = self.glyphs.binary_search_by_key(&character, |entry| entry.0).ok()?;
        Some(GlyphId::new(index as u32))
    }

    /// How far a glyph moves the pen, in ems.
    pub(super) fn advance(&self, glyph: GlyphId) -> f32 {
        self.glyphs[glyph.to_u32() as usize].1.advance / self.cell_height
    }

    /// A glyph at a size, anchored at the pen. It is `None` if the glyph is blank.
    pub(super) fn sprite(&self, glyph: GlyphId, size: f32) -> Option<Sprite<'_>> {
        let sprite = Sprite::new(&self.image)
            .with_region(self.glyphs[glyph.to_u32() as usize].1.region?)
            .with_anchor(vec2(0.0, self.ascent / self.cell_height))
            .with_scale(Vec2::splat(size / self.cell_height))
            .with_filter(Filter::Nearest);
        Some(sprite)
    }
}
