//! Where a line enters and leaves a view.

use glam::DVec2;

use crate::bounds::Bounds;

/// The points, in order, at which a segment crosses the four lines that bound the view.
pub(crate) fn crossings(from: DVec2, to: DVec2, view: Bounds) -> impl Iterator<Item = DVec2> {
    let delta = to - from;
    let crossing = |axis: usize, boundary: f64| {
        if (from[axis] < boundary) == (to[axis] < boundary) {
            return None;
        }
        // Measuring from the nearer end keeps the precision when the other is very far away.
        let near =
            if (from[axis] - boundary).abs() < (to[axis] - boundary).abs() { from } else { to };
        let mut point = near + delta * ((boundary - near[axis]) / delta[axis]);
        point[axis] = boundary;
        Some(point)
    };
    let mut points = [
        crossing(0, view.min.x),
        crossing(0, view.max.x),
        crossing(1, view.min.y),
        crossing(1, view.max.y),
    ];
    let progress = |point: &Option<DVec2>| point.map_or(0.0, |point| point.dot(delta));
    points.sort_unstable_by(|a, b| progress(a).total_cmp(&progress(b)));
    points.into_iter().flatten()
}
