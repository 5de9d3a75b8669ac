//! Cutting a small polygon that crosses itself, such as a star, into trapezoids that do not.
//!
//! Coverage by signed areas is wrong in a pixel where edges cross. In a few long edges that shows,
//! and there are few enough pairs to find every crossing.

use glam::{DVec2, dvec2};

use super::Polylines;
use crate::FillRule;

/// A closed polygon of 16 points ends with its first one again.
const MAX_EDGES: usize = 17;
const MAX_CUTS: usize = MAX_EDGES + MAX_EDGES * (MAX_EDGES - 1) / 2;

/// Further from the origin than this, in pixels, a crossing could not be placed precisely.
const MAX_COORDINATE: f64 = 1e9;

type Edge = [DVec2; 2];

/// Emits trapezoids that cover just the inside, and returns true. If the outline has too many edges
/// or does not cross itself, it only returns false.
pub(crate) fn untangle(lines: &Polylines, rule: FillRule, mut emit: impl FnMut(&[DVec2])) -> bool {
    if !(4..=MAX_EDGES).contains(&lines.vertex_count()) {
        return false;
    }
    let mut edges = [[DVec2::ZERO; 2]; MAX_EDGES];
    let all = lines.contours().flat_map(|(vertices, _)| {
        (0..vertices.len())
            .map(|index| [vertices[index].at, vertices[(index + 1) % vertices.len()].at])
    });
    let count = edges.iter_mut().zip(all).map(|(slot, edge)| *slot = edge).count();
    let edges = &mut edges[..count];

    // Between two of these heights, the edges keep their order from left to right.
    let mut cuts = [0.0; MAX_CUTS];
    let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
    let crossings = pairs.filter_map(|(a, b)| crossing_y(edges[a], edges[b]));
    let heights = edges.iter().map(|[from, _]| from.y).chain(crossings);
    let cut_count = cuts.iter_mut().zip(heights).map(|(slot, y)| *slot = y).count();
    if cut_count == count || edges.iter().any(|[from, _]| from.abs().max_element() > MAX_COORDINATE)
    {
        return false;
    }
    cuts[..cut_count].sort_unstable_by(f64::total_cmp);

    for slab in cuts[..cut_count].windows(2).filter(|slab| slab[0] < slab[1]) {
        let (top, bottom) = (slab[0], slab[1]);
        let x_in_slab = |&edge: &Edge| {
            let is_in_slab = edge[0].y.min(edge[1].y) <= top && edge[0].y.max(edge[1].y) >= bottom;
            if is_in_slab { at_y(edge, top.midpoint(bottom)).x } else { f64::INFINITY }
        };
        edges.sort_unstable_by(|a, b| x_in_slab(a).total_cmp(&x_in_slab(b)));
        let (mut winding, mut left) = (0, None);
        for &edge in edges.iter().take_while(|edge| x_in_slab(edge).is_finite()) {
            winding += if edge[0].y < edge[1].y { 1 } else { -1 };
            let is_inside = if rule == FillRule::Winding { winding != 0 } else { winding % 2 != 0 };
            if is_inside {
                left.get_or_insert(edge);
            } else if let Some(left) = left.take() {
                emit(&[at_y(left, top), at_y(left, bottom), at_y(edge, bottom), at_y(edge, top)]);
            }
        }
    }
    true
}

fn at_y([from, to]: Edge, y: f64) -> DVec2 {
    dvec2(from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y)), y)
}

/// The height at which two edges cross, other than at an end.
fn crossing_y([a, b]: Edge, [c, d]: Edge) -> Option<f64> {
    let sides = [a, b].map(|end| (d - c).perp_dot(end - c));
    let is_crossing =
        sides[0] * sides[1] < 0.0 && (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0;
    is_crossing.then(|| a.y + (b.y - a.y) * (sides[0] / (sides[0] - sides[1])))
}
