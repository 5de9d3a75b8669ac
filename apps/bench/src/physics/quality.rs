//! Measuring the quality of an engine's result, with no help from any engine.

use evenstep_physics::Vec2;

use super::scenes::{DynamicBody, PhysicsScene};

/// The metrics that apply to the scene, by name.
pub(super) fn measure(scene: &PhysicsScene, end: &[DynamicBody]) -> Vec<(&'static str, f64)> {
    let overlaps = overlaps(scene, end);
    let is_inside = |it: &&DynamicBody| {
        it.position.cmpgt(Vec2::ZERO).all() && it.position.cmplt(scene.size).all()
    };
    let mut metrics = vec![
        (
            "mean_overlap",
            overlaps.iter().fold(0.0, |sum, it| sum + it) / overlaps.len().max(1) as f64,
        ),
        ("max_overlap", overlaps.iter().copied().fold(0.0, f64::max)),
        ("escaped", (end.len() - end.iter().filter(is_inside).count()) as f64),
    ];
    if scene.restitution == 1.0 {
        metrics.push(("energy_change", energy(scene, end) / energy(scene, &scene.bodies) - 1.0));
    }
    metrics
}

fn energy(scene: &PhysicsScene, bodies: &[DynamicBody]) -> f64 {
    bodies.iter().map(|it| f64::from(0.5 * scene.mass(it) * it.velocity.length_squared())).sum()
}

/// The depth of each overlap, as a fraction of the smaller moving body's width.
fn overlaps(scene: &PhysicsScene, bodies: &[DynamicBody]) -> Vec<f64> {
    let mut sorted = bodies.to_vec();
    sorted.sort_by(|a, b| (a.position.x - a.radius).total_cmp(&(b.position.x - b.radius)));
    let mut depths = Vec::new();
    let mut add_depth = |depth: f32, radius: f32| {
        depths.extend((depth > 0.0).then(|| f64::from(depth / (2.0 * radius))));
    };
    for (index, a) in sorted.iter().enumerate() {
        let is_in_reach = |b: &&DynamicBody| b.position.x - b.radius < a.position.x + a.radius;
        for b in sorted[index + 1..].iter().take_while(is_in_reach) {
            let separation = (a.position - b.position).abs();
            let separation =
                if scene.squares { separation.max_element() } else { separation.length() };
            add_depth(a.radius + b.radius - separation, a.radius.min(b.radius));
        }
        // Circles meet only the long sides of walls, where they act as squares do.
        for static_box in &scene.static_boxes {
            add_depth(
                (static_box.half_size + a.radius - (a.position - static_box.center).abs())
                    .min_element(),
                a.radius,
            );
        }
    }
    depths
}

#[cfg(test)]
mod tests {
    use evenstep_physics::vec2;

    use super::*;

    #[test]
    fn overlaps_escapes_and_lost_energy_are_all_seen() {
        let circle = |x, speed| DynamicBody {
            position: vec2(x, 5.0),
            velocity: vec2(speed, 0.0),
            radius: 0.5,
        };
        let bodies = vec![circle(1.0, 2.0), circle(3.0, 0.0), circle(5.0, 0.0)];
        let scene = PhysicsScene {
            bodies,
            size: Vec2::splat(9.0),
            restitution: 1.0,
            ..PhysicsScene::default()
        };
        let end = [circle(1.0, 1.0), circle(1.75, 0.0), circle(10.0, 0.0)];
        let values: Vec<_> = measure(&scene, &end).into_iter().map(|(_, value)| value).collect();
        assert_eq!(values, [0.25, 0.25, 1.0, -0.75]);
    }
}
