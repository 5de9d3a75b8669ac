//! Tests of `evenstep-loop` through its public API.

mod alignment;
mod changing;
mod errors;
mod following;
mod handles;
mod hitches;
mod hosts;
mod properties;
mod runner;
mod smoothing;
mod stalls;
mod states;
mod stepping;
mod tracer;

use std::time::Duration;

use evenstep_loop::{Frame, Loop, LoopBuilder, Rate, Step};

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn hz(hertz: u64) -> Rate {
    Rate::new(hertz, 1).unwrap()
}

/// 60 Hz, with no smoothing.
fn unsmoothed() -> LoopBuilder {
    Loop::builder().smoothing(false)
}

/// A started loop and its clock. Every frame checks the ledger and the alpha.
struct TestLoop {
    game_loop: Loop,
    now: Duration,
    steps: Vec<Step>,
}

impl TestLoop {
    fn new(builder: LoopBuilder) -> Self {
        let mut game_loop = builder.build().unwrap();
        game_loop.start().unwrap();
        assert!(!game_loop.begin_frame(Duration::ZERO));
        Self { game_loop, now: Duration::ZERO, steps: Vec::new() }
    }

    fn frame(&mut self, length: Duration) -> Frame {
        self.frame_at(self.now + length)
    }

    fn frame_at(&mut self, now: Duration) -> Frame {
        self.now = now;
        self.game_loop.begin_frame(now);
        self.finish()
    }

    fn finish(&mut self) -> Frame {
        self.steps.extend(std::iter::from_fn(|| self.game_loop.next_tick(self.now)));
        let frame = self.game_loop.end_frame();
        assert!(self.game_loop.ledger().is_balanced(), "{:?}", self.game_loop.ledger());
        match self.game_loop.tick_rate() {
            Some(_) => assert!((0.0..1.0).contains(&frame.alpha()), "{frame:?}"),
            None => assert_eq!(frame.alpha(), 1.0),
        }
        frame
    }
}
