//! Part of a screenshot.

use std::io::Cursor;
use std::ops::Range;

pub(crate) struct Screenshot {
    /// Each pixel as `0xRRGGBB`.
    pub(crate) rows: Vec<Vec<u32>>,
}

impl Screenshot {
    pub(crate) fn crop(png: &[u8], [left, top, width, height]: [usize; 4]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let color = |pixel: &[u8]| u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]);
        let samples = frame.color_type.samples();
        let row = |row: &[u8]| row.chunks(samples).skip(left).take(width).map(color).collect();
        Self { rows: bytes.chunks(frame.line_size).skip(top).take(height).map(row).collect() }
    }

    pub(crate) fn part(&self, xs: Range<usize>, ys: Range<usize>) -> Vec<u32> {
        self.rows[ys].iter().flat_map(|row| &row[xs.clone()]).copied().collect()
    }

    /// From the first pixel of exactly this colour in row `y`, to the last.
    pub(crate) fn span(&self, y: usize, color: u32) -> Option<Range<usize>> {
        let mut places = self.rows[y].iter().enumerate().filter(|(_, it)| **it == color);
        let first = places.next()?.0;
        Some(first..places.next_back().map_or(first, |(last, _)| last) + 1)
    }
}
