//! Four seconds of a beat that stays even, though the frames come only 17 times a second.

use std::time::Duration;

use evenstep_audio::{Playback, SAMPLE_RATE, Sound, Soundtrack, Speaker};
use evenstep_loop::Loop;
use evenstep_time::{Clock, Limiter, Rate, RealClock};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ping = (0..2400).map(|i| (i as f32 * 0.12).cos() * (1.0 - i as f32 / 2400.0) * 0.5);
    let ping = Sound::from_mono("ping", SAMPLE_RATE, ping)?;
    let (mut soundtrack, mut speaker) = (Soundtrack::new(), Speaker::open("Metronome"));

    let (clock, mut limiter) = (RealClock::new(), Limiter::new(Some(Rate::try_from(17)?)));
    let mut game_loop = Loop::builder().build()?;
    game_loop.start()?;
    while clock.now() < Duration::from_secs(4) {
        game_loop.begin_frame(limiter.wait(&clock).timestamp());
        while let Some(step) = game_loop.next_tick(clock.now()) {
            let mut audio = soundtrack.tick(step.span());
            match step.number() % 60 {
                0 => _ = audio.play(&ping.with_pitch(1.5)),
                15 | 30 | 45 => _ = audio.play(&ping),
                _ => {}
            }
        }
        game_loop.end_frame();
        let playback = Playback::default().with_alpha(game_loop.moment().alpha());
        speaker.send(soundtrack.end_frame(game_loop.frame().length, playback));
        if let Some(error) = speaker.take_error() {
            eprintln!("{error}");
        }
    }
    Ok(())
}
