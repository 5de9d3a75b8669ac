use std::time::Duration;

use evenstep_time::Smoother;
use proptest::prelude::{ProptestConfig, prop, prop_assert, prop_oneof, proptest};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::seeded;

const SIXTY_HZ: f64 = 1000.0 / 60.0;

/// The p99 of the error in dt, and the largest distance from the readings, both in milliseconds.
/// `frame` gives the true interval before a frame, and the error in its reading.
fn errors(mut frame: impl FnMut(&mut Pcg32, u32) -> (f64, f64)) -> (f64, f64) {
    let (mut smoother, mut rng) = (Smoother::new(), Pcg32::seed_from_u64(2));
    let (mut shown, mut before, mut drift) = (0.0, 0.0, 0.0_f64);
    let mut errors: Vec<f64> = (0..30_000)
        .map(|n| {
            let (interval, noise) = frame(&mut rng, n);
            shown += interval;
            let read = Duration::from_secs_f64((shown + noise) / 1e3);
            let smoothed = smoother.smooth(read).as_secs_f64() * 1e3;
            drift = drift.max((smoothed - shown - noise).abs());
            (smoothed - std::mem::replace(&mut before, smoothed) - interval).abs()
        })
        .collect();
    errors.sort_by(f64::total_cmp);
    (errors[errors.len() * 99 / 100], drift)
}

fn jitter(rng: &mut Pcg32) -> f64 {
    rng.random_range(-0.5..0.5)
}

#[test]
fn noise_is_removed_at_any_refresh_rate() {
    for period in [1000.0 / 24.0, SIXTY_HZ, SIXTY_HZ * 1.001, 1000.0 / 144.0, 1000.0 / 240.0] {
        let (error, drift) = errors(|rng, _| (period, jitter(rng)));
        assert!(error < 0.02 && drift < 1.0, "{period}: {error} {drift}");
    }
}

#[test]
fn missed_refreshes_are_followed_and_late_readings_ignored() {
    let (error, drift) = errors(|rng, _| {
        let refreshes = if rng.random_bool(0.02) { 2.0 } else { 1.0 };
        let late = if rng.random_bool(0.02) { rng.random_range(0.0..12.0) } else { 0.0 };
        (SIXTY_HZ * refreshes, jitter(rng) + late)
    });
    assert!(error < 0.02 && drift < SIXTY_HZ, "{error} {drift}");
}

#[test]
fn noise_that_lingers_for_a_few_frames_is_removed_too() {
    let mut noise = 0.0;
    let (error, _) = errors(|rng, _| {
        noise = noise / 2.0 + jitter(rng) / 2.0;
        (SIXTY_HZ, noise)
    });
    assert!(error < 0.02, "{error}");
}

#[test]
fn a_new_refresh_rate_is_found() {
    let periods = [SIXTY_HZ, 2.0 * SIXTY_HZ, SIXTY_HZ, 1000.0 / 75.0, 1000.0 / 144.0, 20.0];
    let (error, drift) = errors(|rng, n| (periods[n as usize / 5000], jitter(rng)));
    assert!(error < 0.05 && drift < SIXTY_HZ, "{error} {drift}");
}

#[test]
fn frames_that_really_vary_are_left_alone() {
    let (error, _) = errors(|rng, _| (rng.random_range(8.0..25.0), jitter(rng) / 10.0));
    assert!(error < 0.1, "{error}");
    for frames_per_radian in [5.0, 20.0, 100.0, 500.0, 3000.0, 20_000.0] {
        let sweep = |n| 14.0 + 3.0 * (f64::from(n) / frames_per_radian).sin();
        let (error, _) = errors(|rng, n| (sweep(n), jitter(rng) / 10.0));
        assert!(error < 0.1, "{frames_per_radian}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, ..seeded() })]

    #[test]
    fn it_never_runs_backwards_or_strays_a_frame(
        segments in prop::collection::vec(
            (prop_oneof![-3000..0i64, 0..40_000i64, 0..400_000i64], 1..80u32, 0..2000i64),
            1..12,
        ),
    ) {
        let (mut smoother, mut rng) = (Smoother::new(), Pcg32::seed_from_u64(3));
        let (mut beat, mut latest, mut before) = (10_000_000, Duration::ZERO, Duration::ZERO);
        let mut longest_frame = Duration::ZERO;
        for (period, frames, noise) in segments {
            let frame = Duration::from_micros((period.max(0) + noise) as u64);
            longest_frame = longest_frame.max(frame);
            for _ in 0..frames {
                beat += period;
                let read = Duration::from_micros((beat + rng.random_range(0..=noise)) as u64);
                let smoothed = smoother.smooth(read);
                latest = latest.max(read);
                prop_assert!(smoothed >= before);
                prop_assert!(smoothed.abs_diff(latest) <= longest_frame * 6 / 5);
                before = smoothed;
            }
        }
    }
}
