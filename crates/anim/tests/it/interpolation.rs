use std::f32::consts::FRAC_PI_2;

use evenstep_anim::glam::{Vec2, vec2};
use evenstep_anim::{AnimationState, Interpolated, Lerp, Moment};
use proptest::prelude::*;

#[test]
fn a_value_that_stops_being_set_rests() {
    let mut x = Interpolated::new(0.0);
    x.set(0, 8.0);
    assert_eq!(x.at(Moment::new(0, 0.5)), 4.0);
    for (tick, alpha) in [(1, 0.0), (1, 0.5), (2, 0.1), (900, 0.9)] {
        assert_eq!(x.at(Moment::new(tick, alpha)), 8.0);
    }
    x.set(901, 10.0);
    assert_eq!(x.at(Moment::new(901, 0.5)), 9.0, "it moves on from where it rested");
}

#[test]
fn a_teleport_is_drawn_at_the_new_place_at_once() {
    let mut x = Interpolated::new(-40.0);
    x.set(3, -30.0);
    x.teleport(30.0);
    assert_eq!(x.at(Moment::new(3, 0.5)), 30.0);
    x.set(3, 32.0);
    assert_eq!(x.at(Moment::new(3, 0.5)), 31.0);
}

#[test]
fn a_second_set_in_a_tick_replaces_the_first() {
    let mut x = Interpolated::new(0.0);
    x.set(5, 100.0);
    x.set(5, 10.0);
    assert_eq!((x.at(Moment::new(5, 0.5)), x.get()), (5.0, 10.0));
}

#[test]
fn before_any_tick_the_first_value_is_drawn() {
    assert_eq!(Interpolated::from(vec2(1.0, 2.0)).at(Moment::START), vec2(1.0, 2.0));
    assert_eq!(Interpolated::<AnimationState>::default().at(Moment::START).scale, Vec2::ONE);
}

#[test]
fn a_state_follows_one_path_at_any_step_length() {
    for steps in [1, 15, 240] {
        let mut state = AnimationState::default();
        state.velocity = vec2(30.0, -100.0);
        state.acceleration = vec2(0.0, 500.0);
        state.angular_velocity = 2.0;
        state.advance(f32::NAN);
        (0..steps).for_each(|_| state.advance(1.0 / steps as f32));
        assert!(state.position.abs_diff_eq(vec2(30.0, 150.0), 0.01), "{state:?}");
        assert!((state.rotation - 2.0).abs() < 1e-4);
    }
}

#[test]
fn a_state_scales_then_turns_clockwise_then_moves() {
    let mut to = AnimationState::new(vec2(20.0, 0.0));
    to.rotation = 2.0 * FRAC_PI_2;
    to.scale = vec2(5.0, 1.0);
    to.opacity = 0.0;
    let halfway = AnimationState::default().blend(&to, 0.5);
    assert!(halfway.transform().transform_point2(Vec2::X).abs_diff_eq(vec2(10.0, 3.0), 1e-5));
    assert_eq!((halfway.opacity, halfway.blend(&to, 1.3).opacity), (0.5, 0.0));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_blend_is_exact_at_its_ends_and_at_rest(a in -1e6..1e6_f32, b in -1.0..1.0_f32, t in 0.0..1.0_f32) {
        prop_assert_eq!([a.blend(&b, 0.0), a.blend(&b, 1.0), a.blend(&a, t)], [a, b, a]);
    }
}
