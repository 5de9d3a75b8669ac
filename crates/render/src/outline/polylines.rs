//! Contours of straight lines.

use std::ops::Range;

use glam::{DAffine2, DVec2};

#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub(crate) at: DVec2,
    /// How much longer than the line to here the curve was that it replaces.
    pub(super) arc_excess: f32,
    /// False within a curve, where a stroke bends smoothly whatever its join.
    pub(super) is_corner: bool,
}

impl Vertex {
    #[inline]
    pub(super) fn corner(at: DVec2) -> Self {
        Self { at, arc_excess: 0.0, is_corner: true }
    }
}

/// Contours of at least two vertices each. A closed one ends with its first point again.
#[derive(Default)]
pub(crate) struct Polylines {
    vertices: Vec<Vertex>,
    contours: Vec<(Range<usize>, bool)>,
    /// The first vertex of the contour that is being added to.
    start: usize,
}

impl Polylines {
    pub(super) fn clear(&mut self) {
        self.vertices.clear();
        self.contours.clear();
        self.start = 0;
    }

    #[inline]
    pub(super) fn push(&mut self, vertex: Vertex) {
        self.vertices.push(vertex);
    }

    #[inline]
    pub(super) fn extend(&mut self, vertices: impl Iterator<Item = Vertex>) {
        self.vertices.extend(vertices);
    }

    /// The last point of the unfinished contour.
    #[inline]
    pub(super) fn pen(&self) -> Option<DVec2> {
        self.vertices[self.start..].last().map(|vertex| vertex.at)
    }

    pub(super) fn end_contour(&mut self, is_closed: bool) {
        if self.vertices.len() > self.start + 1 {
            self.contours.push((self.start..self.vertices.len(), is_closed));
        }
        self.start = self.vertices.len();
    }

    pub(super) fn vertex_count(&self) -> usize {
        self.vertices.len()
    }

    pub(super) fn contour_count(&self) -> usize {
        self.contours.len()
    }

    /// If contour number `index` starts at the pen, it becomes the rest of the unfinished contour.
    /// If it is the unfinished one, that is closed.
    pub(super) fn join_to_start_of(&mut self, index: usize) {
        let first = self.contours.get(index).map_or(self.start, |(range, _)| range.start);
        if Some(self.vertices[first].at) != self.pen() {
            return;
        }
        if index < self.contours.len() {
            let (range, _) = self.contours.remove(index);
            self.vertices.extend_from_within(range.start + 1..range.end);
        } else if self.vertices.len() > first + 2 {
            self.end_contour(true);
        }
    }

    /// Each contour's vertices, and whether it is closed.
    pub(crate) fn contours(&self) -> impl Iterator<Item = (&[Vertex], bool)> {
        self.contours.iter().map(|(range, is_closed)| (&self.vertices[range.clone()], *is_closed))
    }

    pub(crate) fn transform(&mut self, transform: DAffine2) {
        for vertex in &mut self.vertices {
            vertex.at = transform.transform_point2(vertex.at);
        }
    }
}
