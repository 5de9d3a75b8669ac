use std::time::Duration;

use evenstep_time::{Rate, Speed};
use proptest::prelude::*;

use crate::{hz, ms, seeded};

#[test]
fn long_runs_count_exactly() {
    assert_eq!(hz(60).count_in(Duration::from_secs(24 * 3600)), 5_184_000);
    let game_boy = Rate::new(4_194_304, 70_224).unwrap();
    assert_eq!(game_boy.count_in(Duration::from_secs(70_224)), 4_194_304);
    assert_eq!(hz(60).time_of(2), Duration::from_nanos(33_333_333));
}

#[test]
fn every_way_to_write_a_rate_is_exact() {
    let ntsc = Rate::new(60_000, 1001).unwrap();
    assert_eq!(" 120000 / 2002 ".parse(), Ok(ntsc));
    assert_eq!("60/1.001".parse(), Ok(ntsc));
    assert_eq!(Rate::try_from(60_000.0 / 1001.0), Ok(ntsc));
    assert_eq!("59.940".parse(), Rate::new(2997, 50));
    assert_eq!(Rate::try_from(59.94_f32), Rate::new(2997, 50));
    assert_eq!(".5".parse(), Rate::try_from(Duration::from_secs(2)));
    assert_eq!(Rate::from_period(ms(16)).unwrap().to_string(), "62.5");
    assert_eq!(ntsc.to_string(), "60000/1001");
    assert!(ntsc < Rate::HZ_60);
}

#[test]
fn a_bad_value_is_named_in_its_error() {
    for value in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e7, 1e-9] {
        let message = Rate::try_from(value).unwrap_err().to_string();
        assert_eq!(
            message,
            format!("invalid rate `{value}`: it must be from 1/3600 to 1000000 Hz")
        );
    }
    for value in [-0.5, f64::NAN, f64::INFINITY, 1e5] {
        let message = Speed::try_from(value).unwrap_err().to_string();
        assert!(message.starts_with(&format!("invalid speed `{value}`")), "{message}");
    }
    let too_fine = "59.94005994005994005994";
    for text in ["", ".", "0", "-60", "nan", "inf", "60/0", "1/2/3", "60hz", "6 0", "٦٠", too_fine]
    {
        let message = text.parse::<Rate>().unwrap_err().to_string();
        assert!(message.starts_with(&format!("invalid rate `{text}`")), "{message}");
    }
    assert!(Rate::try_from((-60_i32, -1)).unwrap_err().to_string().contains("`-60/-1`"));
    assert!(Rate::from_period(Duration::ZERO).unwrap_err().to_string().contains("period `0ns`"));
    assert!(Rate::from_period(Duration::MAX).is_err());
    assert!(Speed::new(0, 0).is_err());
}

#[test]
fn speeds_halve_and_double_up_to_their_limits() {
    let repeat = |from, times, change: fn(Speed) -> Speed| (0..times).fold(from, |s, _| change(s));
    assert_eq!(repeat(Speed::try_from(3).unwrap(), 99, Speed::doubled), Speed::MAX);
    assert_eq!(repeat(Speed::NORMAL, 99, Speed::halved), Speed::MIN);
    assert_eq!(repeat(Speed::MIN, 16, Speed::doubled), Speed::NORMAL);
    assert_eq!("0".parse::<Speed>().unwrap().halved().doubled(), Speed::ZERO);
    assert_eq!(Speed::try_from(-0.0), Ok(Speed::ZERO));
    assert_eq!(Speed::new(1, 3).unwrap().scale(ms(30)), ms(10));
}

#[test]
fn huge_times_saturate() {
    let longest = Duration::from_nanos(u64::MAX);
    assert_eq!(Rate::MIN.time_of(u64::MAX), longest);
    assert_eq!(Rate::MAX.count_in(Duration::MAX), u64::MAX / 1000);
    assert_eq!(Speed::MAX.scale(Duration::MAX), longest);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn count_in_inverts_time_of(
        num in 100..1_000_000u64,
        den in 1..100_000u64,
        n in 1..1_000_000u64,
    ) {
        let rate = Rate::new(num, den).unwrap();
        prop_assert_eq!(rate.count_in(rate.time_of(n)), n);
        prop_assert_eq!(rate.count_in(rate.time_of(n) - Duration::from_nanos(1)), n - 1);
        prop_assert_eq!(rate.to_string().parse(), Ok(rate));
    }

    #[test]
    fn any_float_within_the_limits_is_taken(exponent in -3.5..6.0f64) {
        let value = 10f64.powf(exponent);
        prop_assert!((Rate::try_from(value).unwrap().as_f64() / value - 1.0).abs() < 1e-12);
    }

    #[test]
    fn any_text_is_refused_or_read_correctly(text in "[0-9]{0,22}[./]?[0-9]{0,22}[./e-]?[0-9]{0,3}") {
        if let (Ok(rate), Ok(float)) = (text.parse::<Rate>(), text.parse::<f64>()) {
            prop_assert!((rate.as_f64() / float - 1.0).abs() < 1e-12);
        }
    }
}

#[test]
fn a_product_of_speeds_is_exact_and_within_the_limits() {
    let speed = |num, den| Speed::new(num, den).unwrap();
    assert_eq!(speed(4, 1).times(speed(1, 3)), speed(4, 3));
    assert_eq!(Speed::MAX.times(Speed::MAX), Speed::MAX);
    assert_eq!(Speed::MIN.times(Speed::MIN), Speed::MIN);
    assert_eq!(Speed::MAX.times(Speed::ZERO), Speed::ZERO);
    let odd = speed(1_000_000_007, 1_000_000_009);
    assert!((odd.times(odd).as_f64() - odd.as_f64().powi(2)).abs() < 1e-12);
}
