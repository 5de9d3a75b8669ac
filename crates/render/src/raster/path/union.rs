//! A stroke with round joins as rounded boxes, sorted into bands.

use glam::{Vec2, vec2};

use crate::LineCap;
use crate::draw_list::{BAND_ROWS, BoxExtent, RoundedBox};
use crate::outline::{Pen, Polylines};
use crate::pixel_rect::{PixelRect, cells};

/// A shorter segment, in pixels, has no direction to speak of.
const MIN_LENGTH: f32 = 1e-6;

pub(super) fn sort_boxes(
    lines: &Polylines,
    pen: Pen,
    area: PixelRect,
    bands: &mut [Vec<RoundedBox>],
) {
    let mut add = |shape: RoundedBox| {
        let half_bounds = shape.half_bounds();
        if let Some(area) = area.touched_by(shape.center - half_bounds, shape.center + half_bounds)
        {
            bands[cells(area.rows(), BAND_ROWS)].iter_mut().for_each(|band| band.push(shape));
        }
    };
    for (vertices, is_closed) in lines.contours() {
        let has_flat_caps = !is_closed && pen.cap != LineCap::Round;
        let mut segments = vertices
            .windows(2)
            .map(|pair| [pair[0].at.as_vec2(), pair[1].at.as_vec2()])
            .filter(|[from, to]| from.distance_squared(*to) > MIN_LENGTH * MIN_LENGTH)
            .peekable();
        if segments.peek().is_none() && pen.cap != LineCap::Butt {
            add_segment(
                [vertices[0].at.as_vec2(); 2],
                pen,
                [pen.cap == LineCap::Square; 2],
                &mut add,
            );
        }
        let mut is_first = true;
        while let Some(ends) = segments.next() {
            let is_flat =
                [is_first, segments.peek().is_none()].map(|is_end| is_end && has_flat_caps);
            add_segment(ends, pen, is_flat, &mut add);
            is_first = false;
        }
    }
}

/// Adds the boxes of one segment. An end is round unless it `is_flat`.
///
/// ```text
///  .-----------.        +-----------.
/// ( o         o )       | o        o )
///  '-----------'        +-----------'
///  one round box        a sharp box and a circle
/// ```
fn add_segment(ends: [Vec2; 2], pen: Pen, is_flat: [bool; 2], add: &mut impl FnMut(RoundedBox)) {
    let radius = pen.radius as f32;
    let axis = (ends[1] - ends[0]).normalize_or(Vec2::X);
    let rounded_box = |extension: [f32; 2], corner_radius: f32| {
        let (from, to) = (ends[0] - axis * extension[0], ends[1] + axis * extension[1]);
        let outer =
            BoxExtent { half_size: vec2(from.distance(to) / 2.0, radius), radius: corner_radius };
        RoundedBox { center: from.midpoint(to), axis, outer, hole: None }
    };
    if is_flat == [false; 2] {
        return add(rounded_box([radius; 2], radius));
    }
    let cap_length = if pen.cap == LineCap::Square { radius } else { 0.0 };
    add(rounded_box(is_flat.map(|is_flat| if is_flat { cap_length } else { 0.0 }), 0.0));
    for (end, _) in ends.into_iter().zip(is_flat).filter(|&(_, is_flat)| !is_flat) {
        add(RoundedBox::filled(end, BoxExtent { half_size: Vec2::splat(radius), radius }));
    }
}
