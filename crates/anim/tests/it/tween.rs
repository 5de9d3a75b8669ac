use std::time::Duration;

use evenstep_anim::{Easing, Repeat, Tween};
use proptest::prelude::*;

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn over_100_ms() -> Tween<f32> {
    Tween::new(0.0, 8.0, ms(100))
}

#[test]
fn it_ends_once_and_exactly_and_can_be_reset() {
    let mut tween = Tween::new(0.1, 0.7, ms(100)).with_easing(Easing::ElasticOut);
    for _ in 0..2 {
        assert_eq!((tween.value(), tween.is_finished()), (0.1_f32, false));
        assert_eq!([60, 60, 60].map(|dt| tween.advance(ms(dt))), [None, Some(ms(20)), None]);
        assert_eq!((tween.value(), tween.elapsed(), tween.is_finished()), (0.7, ms(100), true));
        tween.reset();
    }
}

#[test]
fn delay_repeat_and_alternation_shape_the_timeline() {
    let tween = over_100_ms().with_delay(ms(50)).with_repeat(Repeat::Times(2));
    let timeline =
        |tween: Tween<f32>| [0, 50, 75, 150, 175, 250, 999].map(|t| tween.value_at(ms(t)));
    assert_eq!(timeline(tween), [0.0, 0.0, 2.0, 0.0, 2.0, 8.0, 8.0]);
    assert_eq!(timeline(tween.with_alternate(true)), [0.0, 0.0, 2.0, 8.0, 6.0, 0.0, 0.0]);
    assert_eq!(timeline(tween.with_repeat(Repeat::Times(0))), [0.0; 7]);
}

#[test]
fn an_endless_tween_is_in_phase_after_a_year() {
    let mut tween = over_100_ms().with_repeat(Repeat::Forever);
    assert_eq!(tween.advance(Duration::from_secs(365 * 86_400) + ms(25)), None);
    assert_eq!(tween.progress(), 0.25);
}

#[test]
fn extreme_durations_are_harmless() {
    let mut instant = Tween::new(0.0, 8.0, Duration::ZERO);
    assert_eq!((instant.value(), instant.advance(ms(5))), (8.0, Some(ms(5))));
    assert_eq!(instant.with_repeat(Repeat::Forever).value(), 8.0);

    let mut slow = Tween::new(0.0, 8.0, Duration::MAX).with_repeat(Repeat::Times(u32::MAX));
    slow.advance(Duration::MAX / 2);
    assert_eq!(slow.value(), 4.0);
    slow.advance(Duration::MAX);
    assert_eq!(slow.elapsed(), Duration::MAX);
}

#[test]
fn a_new_target_does_not_make_the_value_jump() {
    let mut tween = over_100_ms();
    tween.seek(ms(50));
    tween.retarget(-4.0);
    assert_eq!([0, 50, 100].map(|t| tween.value_at(ms(t))), [4.0, 0.0, -4.0]);
    assert_eq!(tween.value(), 4.0);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn only_the_total_time_matters(steps in prop::collection::vec(0..40_000_000_u64, 0..30)) {
        let mut tween = over_100_ms().with_easing(Easing::Ease).with_repeat(Repeat::Times(3));
        let expected = tween.value_at(Duration::from_nanos(steps.iter().sum()));
        for step in steps {
            tween.advance(Duration::from_nanos(step));
        }
        prop_assert_eq!(tween.value(), expected);
    }
}

#[test]
fn it_is_drawn_between_advances_and_rests_after_its_end_or_a_seek() {
    let drawn = |tween: &Tween<f32>| [-1.0, 0.5, 1.0, f32::NAN].map(|a| tween.value_between(a));
    let mut tween = over_100_ms();
    tween.seek(ms(50));
    assert_eq!(drawn(&tween), [4.0; 4]);
    tween.advance(ms(50));
    assert_eq!(drawn(&tween), [4.0, 6.0, 8.0, 8.0]);
    tween.advance(ms(50));
    assert_eq!(drawn(&tween), [8.0; 4]);
}
