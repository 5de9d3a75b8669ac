//! Judging where an engine left a scene, with no help from any engine.

use evenstep_physics::Vec2;

use super::scenes::{Mobile, Scene};

/// The metrics that apply to the scene, by name.
pub(super) fn measure(scene: &Scene, end: &[Mobile]) -> Vec<(&'static str, f64)> {
    let overlaps = overlaps(scene, end);
    let is_inside =
        |it: &&Mobile| it.position.cmpgt(Vec2::ZERO).all() && it.position.cmplt(scene.size).all();
    let mut metrics = vec![
        (
            "mean_overlap",
            overlaps.iter().fold(0.0, |sum, it| sum + it) / overlaps.len().max(1) as f64,
        ),
        ("max_overlap", overlaps.iter().copied().fold(0.0, f64::max)),
        ("escaped", (end.len() - end.iter().filter(is_inside).count()) as f64),
    ];
    if scene.restitution == 1.0 {
        metrics.push(("energy_change", energy(scene, end) / energy(scene, &scene.mobiles) - 1.0));
    }
    metrics
}

fn energy(scene: &Scene, mobiles: &[Mobile]) -> f64 {
    mobiles.iter().map(|it| f64::from(0.5 * scene.mass(it) * it.velocity.length_squared())).sum()
}

/// The depth of each overlap, as a share of the smaller moving body's width.
fn overlaps(scene: &Scene, mobiles: &[Mobile]) -> Vec<f64> {
    let mut sorted = mobiles.to_vec();
    sorted.sort_by(|a, b| (a.position.x - a.radius).total_cmp(&(b.position.x - b.radius)));
    let mut depths = Vec::new();
    let mut note = |depth: f32, radius: f32| {
        depths.extend((depth > 0.0).then(|| f64::from(depth / (2.0 * radius))));
    };
    for (index, a) in sorted.iter().enumerate() {
        let is_in_reach = |b: &&Mobile| b.position.x - b.radius < a.position.x + a.radius;
        for b in sorted[index + 1..].iter().take_while(is_in_reach) {
            let apart = (a.position - b.position).abs();
            let apart = if scene.squares { apart.max_element() } else { apart.length() };
            note(a.radius + b.radius - apart, a.radius.min(b.radius));
        }
        // Circles meet only the long sides of walls, where they act as squares do.
        for block in &scene.blocks {
            note(
                (block.half + a.radius - (a.position - block.center).abs()).min_element(),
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
        let circle =
            |x, speed| Mobile { position: vec2(x, 5.0), velocity: vec2(speed, 0.0), radius: 0.5 };
        let mobiles = vec![circle(1.0, 2.0), circle(3.0, 0.0), circle(5.0, 0.0)];
        let scene = Scene { mobiles, size: Vec2::splat(9.0), restitution: 1.0, ..Scene::default() };
        let end = [circle(1.0, 1.0), circle(1.75, 0.0), circle(10.0, 0.0)];
        let values: Vec<_> = measure(&scene, &end).into_iter().map(|(_, value)| value).collect();
        assert_eq!(values, [0.25, 0.25, 1.0, -0.75]);
    }
}
