//! Polylines with round corners, which are drawn as a chain of rounded boxes and not as a path.

use glam::{Vec2, vec2};

use super::fills::MAX_ROUNDED;
use crate::area::{Area, Bounds};
use crate::list::{Profile, Rounded, Shape};
use crate::{Canvas, LineCap, LineJoin, MAX_SIDE, Stroke};

/// Up to this width in physical pixels the shape of a corner hardly shows, and it is drawn round.
/// Such lines are graphs and trails, which are many times slower as paths.
const THIN: f32 = 2.0;

impl Canvas {
    /// Records a line through the points of `self.outline`, which has no curves. Returns false,
    /// having done nothing, if it must be drawn as a path.
    pub(super) fn push_chain(&mut self, closed: bool, stroke: &Stroke) -> bool {
        let stroke = self.at_least_a_pixel_wide(stroke);
        let (transform, radius) =
            (self.state.precise_transform(), stroke.width * self.state.scale / 2.0);
        // A square cap reaches this far from its point, with a pixel for the soft edge.
        let reach = f64::from(radius) * std::f64::consts::SQRT_2 + 1.0;
        let bounds = self.outline.bounds().transformed(transform).grown(reach);
        let precise =
            Bounds::from(Area::of_size([MAX_SIDE; 2].into())).grown(f64::from(MAX_ROUNDED) / 2.0);
        let is_round = stroke.join == LineJoin::Round || 2.0 * radius <= THIN;
        let points = self.outline.points();
        let count = points.len();
        if !(is_round
            && !stroke.is_dashed()
            && self.state.uniform
            && count > 1
            && precise.encloses(bounds))
        {
            return false;
        }
        let Some(area) = self.state.clip.touched_by(bounds.min.as_vec2(), bounds.max.as_vec2())
        else {
            return true;
        };

        let links = &mut self.list.rounded;
        let first = links.len();
        let point = |index: usize| transform.transform_point2(points[index % count]).as_vec2();
        let segments =
            (0..count - usize::from(!closed)).map(|index| (point(index), point(index + 1)));
        let mut segments =
            segments.filter(|(from, to)| from.distance_squared(*to) > 1e-12).peekable();
        while let Some((from, to)) = segments.next() {
            let has_caps = !closed && stroke.cap != LineCap::Round;
            let capped = [has_caps && links.len() == first, has_caps && segments.peek().is_none()];
            let overshoot = if stroke.cap == LineCap::Square { radius } else { 0.0 };
            add_segment(links, [from, to], radius, capped, overshoot);
        }
        let count = links.len() - first;
        if count == 0 {
            return false;
        }
        let ink = self.ink(&stroke.paint);
        self.list.push(area, Shape::Chain { first: first as u32, count: count as u32, ink });
        true
    }
}

/// Adds a segment. Each end is round, or if `capped` is cut square, `overshoot` past its point.
fn add_segment(
    links: &mut Vec<Rounded>,
    ends: [Vec2; 2],
    radius: f32,
    capped: [bool; 2],
    overshoot: f32,
) {
    let axis = (ends[1] - ends[0]).normalize_or(Vec2::X);
    let link = |past: [f32; 2], corner_radius: f32| {
        let (from, to) = (ends[0] - axis * past[0], ends[1] + axis * past[1]);
        let outer =
            Profile { half_size: vec2(from.distance(to) / 2.0, radius), radius: corner_radius };
        Rounded { center: from.midpoint(to), axis, outer, hole: None }
    };
    if capped == [false; 2] {
        return links.push(link([radius; 2], radius));
    }
    links.push(link(capped.map(|capped| if capped { overshoot } else { 0.0 }), 0.0));
    for (end, _) in ends.into_iter().zip(capped).filter(|&(_, capped)| !capped) {
        links.push(Rounded::filled(end, Profile { half_size: Vec2::splat(radius), radius }));
    }
}
