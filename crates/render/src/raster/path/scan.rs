//! The first pass over a frame's paths: from outlines to each band's edges.

use std::ops::Range;

use glam::DVec2;

use super::edge::{Edge, EdgeSorter};
use super::union::sort_boxes;
use crate::FillRule;
use crate::bounds::Bounds;
use crate::draw_list::{
    BAND_ROWS, DrawList, PathShape, PathStyle, RoundedBox, StrokeMethod, StrokeStyle,
};
use crate::outline::{OutlineRef, Polylines, Stroker, trace_pixels, untangle};
use crate::pixel_rect::cells;

/// The tolerance for flattening, in pixels. Most segments come within two thirds of it.
const TOLERANCE: f64 = 0.2;

/// A shape of up to this many pixels, such as a glyph, would look thin at the usual tolerance.
const MAX_FINE_SIDE: i32 = 32;

/// A flat cap or a dash ends square to its segment, so a stroke of a greater radius than this gets
/// shorter segments, down to the least tolerance.
const FINE_RADIUS: f64 = 1.5;
const MIN_TOLERANCE: f64 = 0.005;

/// A path's part of one band.
#[derive(Clone, Copy)]
pub(in crate::raster) enum BandShape<'a> {
    Edges { edges: &'a [Edge], rule: FillRule, hard_edges: bool },
    Union(&'a [RoundedBox]),
}

/// The paths of a frame, in batches of equal count. A thread scans a batch at a time.
#[derive(Default)]
pub(crate) struct ScannedPaths {
    batches: Vec<Batch>,
    batch_length: usize,
}

impl ScannedPaths {
    /// Divides `count` paths, which must be some, and returns each batch with its paths' indices.
    pub(in crate::raster) fn divide(
        &mut self,
        count: usize,
        max_batches: usize,
    ) -> impl DoubleEndedIterator<Item = (Range<usize>, &mut Batch)> + ExactSizeIterator {
        let length = count.div_ceil(max_batches);
        self.batch_length = length;
        self.batches.resize_with(max_batches, Batch::default);
        let ranges = (0..count).step_by(length).map(move |first| first..count.min(first + length));
        ranges.zip(&mut self.batches)
    }

    #[inline]
    pub(in crate::raster) fn get(&self, list: &DrawList, index: u32, band: usize) -> BandShape<'_> {
        let index = index as usize;
        self.batches[index / self.batch_length].get(
            index % self.batch_length,
            &list.paths[index],
            band,
        )
    }
}

#[derive(Default)]
pub(in crate::raster) struct Batch {
    /// A list for each band, of one path after another.
    edges: Vec<Vec<Edge>>,
    boxes: Vec<Vec<RoundedBox>>,
    /// For each path and each band of its area, its part of the band's list.
    parts: Vec<Range<usize>>,
    /// For each path, the index of its first part.
    first_parts: Vec<usize>,
}

/// A thread's working memory.
#[derive(Default)]
pub(in crate::raster) struct ScanBuffers {
    lines: Polylines,
    dashes: Polylines,
    stroker: Stroker,
    polygon: Vec<DVec2>,
}

impl Batch {
    pub(in crate::raster) fn clear(&mut self) {
        self.edges.iter_mut().for_each(Vec::clear);
        self.boxes.iter_mut().for_each(Vec::clear);
        self.parts.clear();
        self.first_parts.clear();
    }

    /// Takes the place of a path that will not be drawn.
    pub(in crate::raster) fn skip(&mut self) {
        self.first_parts.push(self.parts.len());
    }

    /// Fills in the place of a path.
    pub(in crate::raster) fn scan(
        &mut self,
        path: &PathShape,
        outline: OutlineRef<'_>,
        buffers: &mut ScanBuffers,
    ) {
        let first_part = self.parts.len();
        self.first_parts.push(first_part);
        let bands = cells(path.area.rows(), BAND_ROWS);
        if self.edges.len() < bands.end {
            self.edges.resize_with(bands.end, Vec::new);
            self.boxes.resize_with(bands.end, Vec::new);
        }
        for band in bands.clone() {
            let start = self.length(path, band);
            self.parts.push(start..start);
        }
        match &path.style {
            PathStyle::Fill(rule) => self.fill(path, *rule, outline, buffers),
            PathStyle::Stroke(stroke) => self.stroke(path, stroke, outline, buffers),
        }
        for (part, band) in (first_part..).zip(bands) {
            self.parts[part].end = self.length(path, band);
        }
    }

    fn length(&self, path: &PathShape, band: usize) -> usize {
        if is_union(path) { self.boxes[band].len() } else { self.edges[band].len() }
    }

    fn fill(
        &mut self,
        path: &PathShape,
        rule: FillRule,
        outline: OutlineRef<'_>,
        ScanBuffers { lines, polygon, .. }: &mut ScanBuffers,
    ) {
        let side = path.area.size().max_element();
        let tolerance = if side <= MAX_FINE_SIDE { TOLERANCE / 4.0 } else { TOLERANCE };
        lines.set_flattened(outline, Bounds::from(path.area), tolerance);
        let mut sorter = EdgeSorter { bands: &mut self.edges, area: path.area };
        if untangle(lines, rule, |trapezoid| sorter.polygon(trapezoid)) {
            return;
        }
        for (vertices, _) in lines.contours() {
            polygon.clear();
            polygon.extend(vertices.iter().map(|vertex| vertex.at));
            sorter.polygon(polygon);
        }
    }

    fn stroke(
        &mut self,
        path: &PathShape,
        &StrokeStyle { pen, dashes: pattern, view, method }: &StrokeStyle,
        outline: OutlineRef<'_>,
        ScanBuffers { lines, dashes, stroker, .. }: &mut ScanBuffers,
    ) {
        // A coarser curve is also shorter, which would move its dashes.
        let tolerance = if pattern.is_some() { TOLERANCE / 4.0 } else { TOLERANCE };
        let tolerance = tolerance.min(TOLERANCE * FINE_RADIUS / pen.radius).max(MIN_TOLERANCE);
        lines.set_flattened(outline, view, tolerance);
        let lines = match pattern {
            Some(pattern) => {
                dashes.set_dashes(lines, pattern, view);
                dashes
            }
            None => lines,
        };
        let mut sorter = EdgeSorter { bands: &mut self.edges, area: path.area };
        match method {
            StrokeMethod::Pixels => return trace_pixels(lines, |polygon| sorter.polygon(polygon)),
            StrokeMethod::Union => return sort_boxes(lines, pen, path.area, &mut self.boxes),
            StrokeMethod::Hairline(to_pixel) => lines.transform(to_pixel),
            StrokeMethod::Outline | StrokeMethod::Skewed(_) => {}
        }
        stroker.stroke(lines, pen, |polygon| {
            if let StrokeMethod::Skewed(to_pixel) = method {
                polygon.iter_mut().for_each(|point| *point = to_pixel.transform_point2(*point));
            }
            sorter.polygon(polygon);
        });
    }

    /// The part in a band of this batch's path number `index`.
    #[inline]
    pub(in crate::raster) fn get(
        &self,
        index: usize,
        path: &PathShape,
        band: usize,
    ) -> BandShape<'_> {
        let first_band = usize::from(path.area.top) / BAND_ROWS;
        let part = self.parts[self.first_parts[index] + band - first_band].clone();
        let rule = match path.style {
            _ if is_union(path) => return BandShape::Union(&self.boxes[band][part]),
            PathStyle::Fill(rule) => rule,
            PathStyle::Stroke(_) => FillRule::Winding,
        };
        BandShape::Edges { edges: &self.edges[band][part], rule, hard_edges: path.hard_edges }
    }
}

fn is_union(path: &PathShape) -> bool {
    matches!(path.style, PathStyle::Stroke(StrokeStyle { method: StrokeMethod::Union, .. }))
}

#[cfg(test)]
mod tests {
    use glam::{UVec2, vec2};

    use super::*;
    use crate::outline::{DashPattern, Outline, Pen};
    use crate::pixel_rect::PixelRect;
    use crate::{LineCap, LineJoin};

    /// The cost of a stroke is that of its edges. They must not multiply at some width, nor with the
    /// count of bands that the whole line crosses.
    #[test]
    fn a_long_polyline_has_a_few_edges_a_point_at_any_width_and_when_dashed() {
        const POINTS: usize = 1000;
        let area = PixelRect::from_size(UVec2::new(1280, 720));
        let mut outline = Outline::default();
        let point =
            |index: usize| vec2(1.25 * index as f32, 0.7 * index as f32 + (index * 7 % 5) as f32);
        outline.set_points((0..POINTS).map(point), false);
        let dashes = Some(DashPattern { dash: 4.0, gap: 4.0, offset: 0.0 });
        for (width, dashes) in [(1.0, dashes), (2.1, None), (3.0, None), (8.0, None)] {
            let pen = Pen { radius: width / 2.0, cap: LineCap::Butt, join: LineJoin::Miter };
            let stroke =
                StrokeStyle { pen, dashes, view: area.into(), method: StrokeMethod::Outline };
            let range = Outline::default().append(&outline);
            let path = PathShape {
                outline: range,
                area,
                style: PathStyle::Stroke(stroke),
                hard_edges: false,
            };
            let mut batch = Batch::default();
            batch.scan(&path, outline.get(&path.outline), &mut ScanBuffers::default());
            let edges: usize = batch.edges.iter().map(Vec::len).sum();
            assert!((POINTS..6 * POINTS).contains(&edges), "{edges} edges at a width of {width}");
        }
    }
}
