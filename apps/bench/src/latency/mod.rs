//! The `latency` suite: how long a press takes to reach a simulated display.

mod contenders;
mod scenes;

use std::time::Duration;

use evenstep_time::Rate;

use crate::harness::Bench;
use scenes::Trial;

/// Each trial starts at another phase of the display, and has its own seed.
const PHASES: u32 = 20;

/// One frame. Its times are from the display's first refresh.
#[derive(Clone, Copy)]
struct Picture {
    /// When the frame read its input.
    began: Duration,
    done: Duration,
    /// How many ticks had run, and how far into the last it was drawn.
    ticks: u64,
    alpha: f64,
}

pub(crate) fn run(bench: &mut Bench) {
    for scene in &scenes::ALL {
        if !bench.wants(scene.name) {
            continue;
        }
        for (name, play) in contenders::ALL {
            let (mut latencies, mut missed) = (Vec::new(), 0.0);
            for phase in 0..PHASES {
                let trial = Trial::new(scene, phase, PHASES);
                let pictures = play(trial.clone());
                latencies.push(latency_ms(trial.display, &pictures));
                missed += missed_share(trial.display, &pictures) / f64::from(PHASES);
            }
            latencies.sort_by(f64::total_cmp);
            let mean = latencies.iter().sum::<f64>() / f64::from(PHASES);
            let spread = latencies[latencies.len() - 1] - latencies[0];
            for (metric, value) in [("latency_ms", mean), ("missed", missed), ("spread_ms", spread)]
            {
                bench.record(scene.name, name, metric, value);
            }
        }
    }
}

/// The number of the first refresh after the picture is done.
fn refresh_of(display: Rate, picture: &Picture) -> u64 {
    display.count_in(picture.done) + 1
}

/// The mean, over all instants, of the time from a press then to the refresh that shows at least half
/// of the motion of the first tick to see it.
fn latency_ms(display: Rate, pictures: &[Picture]) -> f64 {
    let (mut weighted_sum, mut total) = (0.0, 0.0);
    let mut last_read = pictures[0];
    for (index, picture) in pictures.iter().enumerate() {
        if picture.ticks == last_read.ticks {
            continue;
        }
        let halfway = last_read.ticks as f64 + 0.5;
        let shows_it = |later: &&Picture| later.ticks as f64 - 1.0 + later.alpha >= halfway;
        let Some(shown) = pictures[index..].iter().find(shows_it) else { break };
        let presses = (picture.began - last_read.began).as_secs_f64();
        let after_read = display.time_of(refresh_of(display, shown)) - picture.began;
        weighted_sum += presses * (presses / 2.0 + after_read.as_secs_f64());
        total += presses;
        last_read = *picture;
    }
    weighted_sum / total * 1e3
}

/// The share of refreshes that had no new picture.
fn missed_share(display: Rate, pictures: &[Picture]) -> f64 {
    let mut refreshes: Vec<_> = pictures.iter().map(|it| refresh_of(display, it)).collect();
    refreshes.dedup();
    1.0 - refreshes.len() as f64 / (refreshes[refreshes.len() - 1] - refreshes[0] + 1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Frames of one tick that begin 4 ms before each of these refreshes, at 50 Hz.
    fn scores(refreshes: impl Iterator<Item = u64>, alpha: f64) -> (f64, f64) {
        let ms = Duration::from_millis;
        let picture = |n| Picture { began: ms(20 * n - 4), done: ms(20 * n - 1), ticks: n, alpha };
        let (display, pictures) =
            (Rate::new(50, 1).unwrap(), Vec::from_iter(refreshes.map(picture)));
        (latency_ms(display, &pictures).round(), missed_share(display, &pictures))
    }

    #[test]
    fn latency_is_half_a_frame_and_the_lead_and_a_frame_more_at_a_low_alpha() {
        assert_eq!([scores(1..100, 0.9), scores(1..100, 0.1)], [(14.0, 0.0), (34.0, 0.0)]);
        assert_eq!(scores([1, 2, 4].into_iter(), 0.9).1, 0.25);
    }
}
