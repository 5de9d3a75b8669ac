//! An emulator that follows its sound card's clock, over a simulated hour.
//!
//! Each emulated frame makes a fixed length of sound. No two crystals agree, so on its own clock the
//! emulator would in the end starve the card, or fall ever further behind its own sound.
//!
//!     cargo run --release -p evenstep-loop --example audio_sync

use std::time::Duration;

use evenstep_loop::{Clock, Error, Follower, Loop, ManualClock, Rate, Runner};

const SAMPLE_RATE: u64 = 48_000;
/// The card takes this many samples at a time.
const BLOCK: u64 = 512;
/// How far the emulator stays ahead of the card. It starts with this much silence.
const QUEUE_SAMPLES: u64 = 2048;

/// Stands in for a sound card, and the queue of samples that its callback reads.
struct SoundCard {
    /// The rate at which it really takes blocks, by our clock.
    blocks: Rate,
    blocks_taken: u64,
    queued: u64,
    most_queued: u64,
    underruns: u64,
}

impl SoundCard {
    /// A card whose crystal is off by so many parts per million.
    fn new(ppm: i64) -> Result<Self, Error> {
        let blocks = Rate::try_from(SAMPLE_RATE as f64 / BLOCK as f64 * (1.0 + ppm as f64 / 1e6))?;
        Ok(Self { blocks, blocks_taken: 0, queued: QUEUE_SAMPLES, most_queued: 0, underruns: 0 })
    }

    fn play_until(&mut self, now: Duration) {
        while self.blocks_taken < self.blocks.count_in(now) {
            self.blocks_taken += 1;
            self.underruns += u64::from(self.queued < BLOCK);
            self.queued = self.queued.saturating_sub(BLOCK);
        }
    }

    fn queue(&mut self, samples: u64) {
        self.queued += samples;
        self.most_queued = self.most_queued.max(self.queued);
    }
}

/// Emulates an hour, and returns the card as it is then.
fn emulate(mut card: SoundCard, mut follower: Option<Follower>) -> Result<SoundCard, Error> {
    let (clock, samples) = (ManualClock::new(), Rate::new(SAMPLE_RATE, 1)?);
    let game_boy = Rate::new(4_194_304, 70_224)?;
    let samples_before = |tick| samples.count_in(game_boy.time_of(tick));
    Runner::new(Loop::builder().tick_rate(game_boy).build()?)
        .on_tick(|card: &mut SoundCard, step, _| {
            // Emulating takes time, and now and then far more.
            clock.advance(Duration::from_millis(if step.number() % 1000 == 999 { 15 } else { 3 }));
            card.play_until(clock.now());
            card.queue(samples_before(step.number() + 1) - samples_before(step.number()));
        })
        .on_update(|card, _, context| {
            if let Some(follower) = &mut follower {
                let played = samples.time_of(card.blocks_taken * BLOCK);
                follower.follow(context.game_loop_mut(), played);
            }
            if clock.now() >= Duration::from_secs(3600) {
                context.stop();
            }
        })
        .run_on(&clock, &mut card)?;
    Ok(card)
}

fn main() -> Result<(), Error> {
    for ppm in [-300, 300] {
        for (name, follower) in [("on its own clock", None), ("following", Some(Follower::new()))] {
            let SoundCard { underruns, most_queued, .. } = emulate(SoundCard::new(ppm)?, follower)?;
            let delay = most_queued * 1000 / SAMPLE_RATE;
            println!("{ppm:+} ppm, {name}: {underruns} underruns, at most {delay} ms queued");
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_hour_has_no_underrun_and_no_growing_delay_only_with_a_follower() {
        let hour = |ppm, follower| emulate(SoundCard::new(ppm).unwrap(), follower).unwrap();
        for ppm in [-300, 5000] {
            let card = hour(ppm, Some(Follower::new()));
            assert!(card.underruns == 0 && card.most_queued < QUEUE_SAMPLES + 2 * BLOCK, "{ppm}");
        }
        assert!(hour(300, None).underruns > 0);
    }
}
