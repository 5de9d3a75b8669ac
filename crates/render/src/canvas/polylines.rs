//! Polylines with round joins, which are drawn as a union of rounded boxes and not as a path.

use glam::{Vec2, vec2};

use crate::bounds::Bounds;
use crate::draw_list::{BoxExtent, MAX_BOX_HALF_SIZE, Primitive, RoundedBox};
use crate::pixel_rect::PixelRect;
use crate::{Canvas, LineCap, LineJoin, MAX_SIDE, Stroke};

/// Up to this width in physical pixels the shape of a join hardly shows, and it is drawn round.
/// Such lines are graphs and trails, which are many times slower as paths.
const MAX_THIN_WIDTH: f32 = 2.0;

impl Canvas {
    /// Records a line through the points of `self.outline`, which has no curves. Returns false,
    /// having done nothing, if it must be drawn as a path.
    pub(super) fn push_polyline(&mut self, closed: bool, stroke: &Stroke) -> bool {
        let stroke = self.widen_to_one_pixel(stroke);
        let transform = self.state.transform_f64();
        let radius = stroke.width * self.state.scale / 2.0;
        // A square cap extends this far from its point, with a pixel for anti-aliasing.
        let margin = f64::from(radius) * std::f64::consts::SQRT_2 + 1.0;
        let bounds = self.outline.bounds().transformed(transform).outset(margin);
        let safe_bounds = Bounds::from(PixelRect::from_size([MAX_SIDE; 2].into()))
            .outset(f64::from(MAX_BOX_HALF_SIZE) / 2.0);
        let is_round = stroke.join == LineJoin::Round || 2.0 * radius <= MAX_THIN_WIDTH;
        let points = self.outline.points();
        let count = points.len();
        if !(is_round
            && !stroke.is_dashed()
            && self.state.is_similarity
            && count > 1
            && safe_bounds.contains(bounds))
        {
            return false;
        }
        let Some(area) = self.state.clip.touched_by(bounds.min.as_vec2(), bounds.max.as_vec2())
        else {
            return true;
        };

        let boxes = &mut self.list.rounded_boxes;
        let first = boxes.len();
        let point = |index: usize| transform.transform_point2(points[index % count]).as_vec2();
        let segments =
            (0..count - usize::from(!closed)).map(|index| (point(index), point(index + 1)));
        let mut segments =
            segments.filter(|(from, to)| from.distance_squared(*to) > 1e-12).peekable();
        while let Some((from, to)) = segments.next() {
            let has_caps = !closed && stroke.cap != LineCap::Round;
            let capped = [has_caps && boxes.len() == first, has_caps && segments.peek().is_none()];
            let cap_length = if stroke.cap == LineCap::Square { radius } else { 0.0 };
            add_segment(boxes, [from, to], radius, capped, cap_length);
        }
        let count = boxes.len() - first;
        if count == 0 {
            return false;
        }
        let paint = self.resolve_paint(&stroke.paint);
        self.list
            .push(area, Primitive::Polyline { first: first as u32, count: count as u32, paint });
        true
    }
}

/// Adds the boxes of one segment. An end is round unless it is `capped`. A capped end is flat, and
/// lies `cap_length` past its point.
///
/// ```text
///  .-----------.        +-----------.
/// ( o         o )       | o        o )
///  '-----------'        +-----------'
///  one round box        a sharp box and a circle
/// ```
fn add_segment(
    boxes: &mut Vec<RoundedBox>,
    ends: [Vec2; 2],
    radius: f32,
    capped: [bool; 2],
    cap_length: f32,
) {
    let axis = (ends[1] - ends[0]).normalize_or(Vec2::X);
    let rounded_box = |extension: [f32; 2], corner_radius: f32| {
        let (from, to) = (ends[0] - axis * extension[0], ends[1] + axis * extension[1]);
        let outer =
            BoxExtent { half_size: vec2(from.distance(to) / 2.0, radius), radius: corner_radius };
        RoundedBox { center: from.midpoint(to), axis, outer, hole: None }
    };
    if capped == [false; 2] {
        return boxes.push(rounded_box([radius; 2], radius));
    }
    boxes.push(rounded_box(capped.map(|capped| if capped { cap_length } else { 0.0 }), 0.0));
    for (end, _) in ends.into_iter().zip(capped).filter(|&(_, capped)| !capped) {
        boxes.push(RoundedBox::filled(end, BoxExtent { half_size: Vec2::splat(radius), radius }));
    }
}
