use evenstep_anim::{CubicBezier, Easing, Easing::*};
use proptest::prelude::*;

const PENNER: [Easing; 9] = [
    BackIn,
    BackOut,
    BackInOut,
    ElasticIn,
    ElasticOut,
    ElasticInOut,
    BounceIn,
    BounceOut,
    BounceInOut,
];

fn numbers(text: &str, separator: char) -> Vec<f32> {
    text.split(separator).map(|number| number.parse().unwrap()).collect()
}

fn css(name: &str) -> Easing {
    match name {
        "linear" => Linear,
        "ease" => Ease,
        "ease-in" => EaseIn,
        "ease-out" => EaseOut,
        "ease-in-out" => EaseInOut,
        _ => {
            let p = numbers(name.trim_start_matches("cubic-bezier(").trim_end_matches(')'), ',');
            CubicBezier::new(p[0], p[1], p[2], p[3]).unwrap().into()
        }
    }
}

fn samples(easing: Easing) -> impl Iterator<Item = f32> {
    (0..=2000).map(move |step| easing.at(step as f32 / 2000.0))
}

#[test]
fn css_curves_match_chromium() {
    let lines = include_str!("chromium.txt").lines().skip(1);
    let rows: Vec<_> = lines.map(|line| line.split_once(' ').unwrap()).collect();
    assert_eq!(rows.len(), 13);
    for (name, outputs) in &rows[1..] {
        for (t, expected) in numbers(rows[0].1, ' ').into_iter().zip(numbers(outputs, ' ')) {
            let ours = css(name).at(t);
            assert!((ours - expected).abs() < 2e-6, "{name} at {t}: {ours}, not {expected}");
        }
    }
}

#[test]
fn the_other_curves_have_their_customary_values() {
    for (easing, t, expected) in [
        (BackIn, 0.5, -0.087_697_5),
        (BackOut, 0.5, 1.087_697_5),
        (BackInOut, 0.25, -0.099_681_8),
        (ElasticOut, 0.15, 1.353_553_4),
        (ElasticIn, 0.7, 0.125),
        (ElasticInOut, 0.725, 0.977_902_9),
        (BounceOut, 0.2, 0.3025),
        (BounceOut, 1.5 / 2.75, 0.75),
        (BounceOut, 2.25 / 2.75, 0.9375),
        (BounceOut, 2.625 / 2.75, 0.984_375),
        (BounceInOut, 0.6, 0.651_25),
    ] {
        assert!((easing.at(t) - expected).abs() < 1e-5, "{easing:?} at {t}: {}", easing.at(t));
    }
}

#[test]
fn every_curve_runs_from_exactly_0_to_exactly_1_without_a_jump() {
    for easing in PENNER.into_iter().chain([Linear, Ease, EaseIn, EaseOut, EaseInOut]) {
        let outside = [f32::NAN, f32::NEG_INFINITY, 0.0, 1.0, f32::INFINITY];
        assert_eq!(outside.map(|t| easing.at(t)), [0.0, 0.0, 0.0, 1.0, 1.0]);
        for (a, b) in samples(easing).zip(samples(easing).skip(1)) {
            assert!((a - b).abs() < 0.01, "{easing:?} jumps from {a} to {b}");
        }
    }
}

#[test]
fn the_bits_are_the_same_on_every_platform() {
    let values = PENNER.into_iter().chain([Ease, EaseInOut]).flat_map(samples);
    let mix = |hash: u64, value: f32| hash.wrapping_mul(1_000_003) ^ u64::from(value.to_bits());
    assert_eq!(values.fold(0, mix), 1_961_247_750_376_982_125);
}

#[test]
fn a_bad_control_point_is_named() {
    let error = |points: [f32; 4]| CubicBezier::try_from(points).unwrap_err().to_string();
    assert_eq!(error([0.0, 0.0, 1.5, 1.0]), "x2 is 1.5, but must be from 0 to 1");
    assert_eq!(error([0.0, f32::NAN, 1.0, 1.0]), "y1 is NaN, but must be from -1000 to 1000");
}

#[cfg(feature = "serde")]
#[test]
fn a_loaded_curve_is_checked() {
    let curve = css("cubic-bezier(0.1,0.7,1,0.1)");
    assert_eq!(serde_json::from_value(serde_json::to_value(curve).unwrap()).ok(), Some(curve));
    let error = serde_json::from_str::<CubicBezier>("[-1, 0, 1, 1]").unwrap_err();
    assert!(error.to_string().contains("x1 is -1"), "{error}");
}

fn control_x() -> impl Strategy<Value = f32> {
    prop_oneof![Just(0.0), Just(1.0), 0.0..=1.0_f32]
}

proptest! {
    #![proptest_config(crate::seeded())]

    /// With each y equal to its x, the curve is the diagonal however its parameter bunches up.
    #[test]
    fn the_solver_finds_every_x(x1 in control_x(), x2 in control_x(), t in 0.0..=1.0_f32) {
        let diagonal = Easing::from(CubicBezier::new(x1, x1, x2, x2).unwrap());
        for t in [t, t * 1e-6, 0.5 + t * 1e-6, 1.0 - t * 1e-6] {
            prop_assert!((diagonal.at(t) - t).abs() < 1e-7);
        }
    }
}
