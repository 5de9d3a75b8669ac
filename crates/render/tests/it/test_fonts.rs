//! Tiny TrueType fonts, built here so that no test needs an installed one.

use evenstep_render::Font;

/// A test font is drawn on a grid of 8 squares to the em: 7 above the baseline, and 1 below.
const SQUARE: i16 = 125;

/// The characters that share a glyph, its advance, and its rectangles as left, bottom, right and
/// top. Lengths are in squares.
pub(crate) type TestGlyph = (&'static str, i16, &'static [[i16; 4]]);

/// The Hebrew letters look like `X`, `Y` and `Z`, so that a test can spell out their visual order.
pub(crate) const PIXEL_GLYPHS: &[TestGlyph] = &[
    (" \u{a0}", 3, &[]),
    ("H", 5, &[[0, 0, 1, 5], [1, 2, 3, 3], [3, 0, 4, 5]]),
    ("I", 2, &[[0, 0, 1, 5]]),
    ("T", 4, &[[1, 0, 2, 4], [0, 4, 3, 5]]),
    ("o", 4, &[[0, 0, 3, 3]]),
    ("Xא", 3, &[[0, 0, 2, 1]]),
    ("Yב", 3, &[[0, 2, 2, 3]]),
    ("Zג", 3, &[[0, 4, 2, 5]]),
    ("1", 2, &[[0, 0, 1, 2]]),
    ("2", 2, &[[0, 3, 1, 5]]),
    ("(", 3, &[[0, -1, 1, 6]]),
    (")", 3, &[[1, -1, 2, 6]]),
    ("日本語。「」", 8, &[[0, 0, 7, 6]]),
];

pub(crate) struct TestFont {
    glyphs: &'static [TestGlyph],
    tables: Vec<(&'static [u8; 4], Vec<u8>)>,
}

fn words(values: &[i16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

pub(crate) fn pixel_font() -> Font {
    TestFont::new(PIXEL_GLYPHS).font()
}

impl TestFont {
    pub(crate) fn new(glyphs: &'static [TestGlyph]) -> Self {
        let count = glyphs.len() as i16 + 1;
        // Glyph 0, for missing characters, is empty.
        let (mut glyf, mut loca, mut hmtx) = (Vec::new(), vec![0, 0], words(&[0, 0]));
        let mut groups = Vec::new();
        for (id, &(characters, advance, rects)) in (1..).zip(glyphs) {
            glyf.extend(outline(rects));
            loca.push(glyf.len() as u32);
            hmtx.extend(words(&[advance * SQUARE, bounds(rects)[0]]));
            groups.extend(characters.chars().map(|code| [code as u32, code as u32, id]));
        }
        groups.sort();
        let cmap = [
            words(&[0, 1, 3, 10, 0, 12, 12, 0]),
            longs(&[16 + 12 * groups.len() as u32, 0, groups.len() as u32]),
            longs(groups.as_flattened()),
        ];
        let head = [
            longs(&[0x1_0000, 0, 0, 0x5f0f_3cf5]),
            words(&[0, 8 * SQUARE]),
            vec![0; 30],
            words(&[1, 0]),
        ];
        let hhea = [words(&[1, 0, 7 * SQUARE, -SQUARE]), vec![0; 26], words(&[count])];
        let tables = vec![
            (b"cmap", cmap.concat()),
            (b"glyf", glyf),
            (b"head", head.concat()),
            (b"hhea", hhea.concat()),
            (b"hmtx", hmtx),
            (b"loca", longs(&loca)),
            (b"maxp", words(&[0, 0x5000, count])),
        ];
        Self { glyphs, tables }
    }

    fn with(mut self, tag: &'static [u8; 4], table: Vec<u8>) -> Self {
        self.tables.push((tag, table));
        self.tables.sort();
        self
    }

    fn id(&self, character: char) -> i16 {
        self.glyphs.iter().position(|glyph| glyph.0.contains(character)).unwrap() as i16 + 1
    }

    pub(crate) fn named(self, name: &str) -> Self {
        let name: Vec<_> = name.encode_utf16().flat_map(u16::to_be_bytes).collect();
        self.with(
            b"name",
            [words(&[0, 1, 18, 3, 1, 0x409, 4, name.len() as i16, 0]), name].concat(),
        )
    }

    /// Draws `base` as one colour layer, which has the outline of `layer`.
    pub(crate) fn with_color_glyph(self, base: char, layer: char) -> Self {
        let colr = words(&[0, 1, 0, 14, 0, 20, 1, self.id(base), 0, 1, self.id(layer), 0]);
        self.with(b"COLR", colr)
    }

    /// Adds a weight axis from 400 to 800, over which the first glyph and its advance get two
    /// squares wider. It must be one rectangle.
    pub(crate) fn with_weight_axis(self) -> Self {
        let fvar = [
            words(&[1, 0, 16, 2, 1, 20, 0, 8]),
            b"wght".to_vec(),
            words(&[400, 0, 400, 0, 800, 0, 0, 256]),
        ];
        // For all points, x as 8 words and y as 8 zeros. The last four are the phantom points.
        let wider = 2 * SQUARE;
        let deltas = [vec![0, 0x47], words(&[0, 0, wider, wider, 0, wider, 0, 0]), vec![0x87]];
        let deltas = deltas.concat();
        let variation = [words(&[1, 10, deltas.len() as i16, 0xa000_u16 as i16, 0x4000]), deltas];
        let variation = variation.concat();
        let count = self.glyphs.len() + 1;
        let mut offsets = vec![0, 0];
        offsets.resize(count + 1, variation.len() as u32);
        let data = 20 + 4 * offsets.len() as i16;
        let header = words(&[1, 0, 1, 0, 0, data, count as i16, 1, 0, data]);
        self.with(b"fvar", fvar.concat())
            .with(b"gvar", [header, longs(&offsets), variation].concat())
    }

    #[cfg(feature = "shaping")]
    pub(crate) fn with_kerning(self, left: char, right: char, squares: i16) -> Self {
        let pair = [self.id(left), self.id(right), squares * SQUARE];
        self.with(b"kern", [words(&[0, 1, 0, 20, 1, 1, 6, 0, 0]), words(&pair)].concat())
    }

    pub(crate) fn font(&self) -> Font {
        Font::from_bytes(self.bytes_at(0)).unwrap()
    }

    pub(crate) fn collection(faces: &[Self]) -> Vec<u8> {
        let mut file = [b"ttcf".to_vec(), longs(&[0x1_0000, faces.len() as u32])].concat();
        let start = file.len() + 4 * faces.len();
        let mut bodies = Vec::new();
        for face in faces {
            file.extend(longs(&[(start + bodies.len()) as u32]));
            bodies.extend(face.bytes_at(start + bodies.len()));
        }
        [file, bodies].concat()
    }

    /// The font as it is written at byte `start` of a file.
    fn bytes_at(&self, start: usize) -> Vec<u8> {
        let mut directory = words(&[1, 0, self.tables.len() as i16, 0, 0, 0]);
        let data_start = start + directory.len() + 16 * self.tables.len();
        let mut data = Vec::new();
        for (tag, table) in &self.tables {
            directory.extend(*tag);
            directory.extend(longs(&[0, (data_start + data.len()) as u32, table.len() as u32]));
            data.extend(table);
            data.resize(data.len().next_multiple_of(4), 0);
        }
        [directory, data].concat()
    }
}

fn bounds(rects: &[[i16; 4]]) -> [i16; 4] {
    let side = |index: usize| rects.iter().map(move |rect| rect[index] * SQUARE);
    [side(0).min(), side(1).min(), side(2).max(), side(3).max()].map(Option::unwrap_or_default)
}

/// A glyph's entry in the `glyf` table.
fn outline(rects: &[[i16; 4]]) -> Vec<u8> {
    if rects.is_empty() {
        return Vec::new();
    }
    let count = rects.len() as i16;
    let contour_ends: Vec<_> = (0..count).map(|index| 4 * index + 3).collect();
    let deltas = |corners: [usize; 4]| {
        let values = rects.iter().flat_map(|rect| corners.map(|side| rect[side] * SQUARE));
        let deltas = values.scan(0, |last, value| Some(value - std::mem::replace(last, value)));
        words(&deltas.collect::<Vec<_>>())
    };
    let parts = [
        words(&[count]),
        words(&bounds(rects)),
        words(&contour_ends),
        // It has no instructions, and every point is on the curve.
        words(&[0]),
        vec![1; 4 * rects.len()],
        deltas([0, 0, 2, 2]),
        deltas([1, 3, 3, 1]),
    ];
    parts.concat()
}

/// An installed face by its PostScript name. A test that gets none checks less.
#[cfg(feature = "system-fonts")]
pub(crate) fn installed(name: &str) -> Option<Font> {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    let id = database.faces().find(|face| face.post_script_name == name)?.id;
    database.with_face_data(id, |bytes, index| {
        Font::from_bytes(bytes.to_vec()).unwrap().face(index).unwrap()
    })
}
