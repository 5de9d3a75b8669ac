use evenstep_ui::Scale;

#[test]
fn every_scale_rises_from_end_to_end_and_finds_its_values_again() {
    for (scale, min, max) in [
        (Scale::linear(-1.0, 1.0), -1.0, 1.0),
        (Scale::linear(-1e15, 1e15), -1e15, 1e15),
        (Scale::linear(0.3, 9.9).and_then(|scale| scale.with_step(2.0)), 0.3, 9.9),
        (Scale::log(0.0125, 17.5), 0.0125, 17.5),
        (Scale::linear_then_log(-5.0, 1234.0, 200_000.0), -5.0, 200_000.0),
    ] {
        let scale = scale.unwrap();
        let values: Vec<_> = (0..=500).map(|step| scale.value_at(step as f32 / 500.0)).collect();
        assert!(values.is_sorted(), "{scale:?}");
        assert_eq!([values[0], values[500]], [min, max]);
        assert_eq!([f32::NAN, -1.0, 2.0].map(|position| scale.value_at(position)), [min, min, max]);
        assert_eq!([f32::NAN, f32::MIN, f32::MAX].map(|v| scale.position_of(v)), [0.0, 0.0, 1.0]);
        for value in values {
            let again = scale.value_at(scale.position_of(value));
            assert!((again - value).abs() <= (max - min) * 1e-6, "{scale:?}: {value}, {again}");
        }
    }
}

#[test]
fn a_logarithmic_scale_has_the_geometric_mean_in_its_middle() {
    assert_eq!(Scale::log(0.25, 400.0).unwrap().value_at(0.5), 10.0);
}

#[test]
fn a_bad_scale_is_refused_with_its_cause() {
    for (scale, message) in [
        (Scale::linear(5.0, 5.0), "max is 5, but must be more than min"),
        (Scale::linear(f32::NAN, 5.0), "min is NaN, but must be a number from -1e15 to 1e15"),
        (Scale::log(0.0, 5.0), "min is 0, but must be more than 0"),
        (
            Scale::linear_then_log(0.0, 9.0, 5.0),
            "knee is 9, but must be between min and max, and over 0",
        ),
        (Scale::linear(0.0, 5.0).unwrap().with_step(0.0), "step is 0, but must be more than 0"),
    ] {
        assert_eq!(scale.unwrap_err().to_string(), message);
    }
}
