//! A 128 Hz server that logs its lateness once a second, while another thread controls it.
//!
//!     cargo run --release -p evenstep-loop --example server

use std::thread;
use std::time::Duration;

use evenstep_loop::{Context, Error, Frame, FrameStats, Handle, Loop, Runner, Step, Timer};

const SECOND: Duration = Duration::from_secs(1);

struct GameServer {
    /// Stands in for the world: something that moves at 10 pixels a second.
    position: f32,
    lateness: FrameStats,
    log_timer: Timer,
}

impl GameServer {
    fn new() -> Result<Self, Error> {
        Ok(Self {
            position: 0.0,
            lateness: FrameStats::new(),
            log_timer: Timer::repeating(SECOND)?,
        })
    }

    /// The loop that runs it, and a handle for other threads.
    fn runner<'a>() -> Result<(Runner<'a, Self>, Handle), Error> {
        let game_loop = Loop::builder().tick_rate(128).build()?;
        let handle = game_loop.handle();
        Ok((Runner::new(game_loop).on_tick(Self::tick).on_update(Self::log), handle))
    }

    fn tick(&mut self, step: Step, _: &mut Context) {
        self.position += 10.0 * step.dt();
    }

    fn log(&mut self, frame: &Frame, context: &mut Context) {
        self.lateness.record(context.lateness());
        // Fed with real time, the timer runs on during a pause and ignores the speed.
        if self.log_timer.advance(frame.length) > 0
            && let Some(late) = self.lateness.overall()
        {
            let (state, ticks) = (frame.state, context.game_loop().ticks());
            println!(
                "{state:<7} {ticks:>4} ticks, late by {:.1?} (median), {:.1?} (p99), {:.1?} (most)",
                late.p50, late.p99, late.max
            );
            self.lateness.reset();
        }
    }
}

/// What an admin console might do.
fn administer(server: &Handle) -> Result<(), Error> {
    thread::sleep(2 * SECOND);
    server.pause()?;
    server.step()?;
    thread::sleep(SECOND);
    server.set_speed(2)?;
    server.resume()?;
    thread::sleep(2 * SECOND);
    server.stop()
}

fn main() -> Result<(), Error> {
    let (runner, handle) = GameServer::runner()?;
    let events = handle.subscribe();
    let admin = thread::spawn(move || administer(&handle));
    let watcher = thread::spawn(move || events.iter().for_each(|event| println!("{event:?}")));

    let mut server = GameServer::new()?;
    // The loop is dropped with this statement, which ends the watcher's channel.
    let ledger = runner.run(&mut server)?.game_loop().ledger();

    watcher.join().expect("the watcher does not panic");
    println!("ended at {:.1} px with {ledger:#?}", server.position);
    admin.join().expect("the admin does not panic")
}

#[cfg(test)]
mod tests {
    use evenstep_loop::{Clock, ManualClock};

    use super::*;

    #[test]
    fn it_ticks_128_times_a_second_until_another_thread_stops_it() {
        let (runner, handle) = GameServer::runner().unwrap();
        let (clock, mut server) = (ManualClock::new(), GameServer::new().unwrap());
        let stop_after_three_seconds = |_: &mut GameServer, _: &Frame, _: &mut Context| {
            if clock.now() >= 3 * SECOND {
                thread::scope(|scope| scope.spawn(|| handle.stop()).join()).unwrap().unwrap();
            }
        };
        let context = runner.on_update(stop_after_three_seconds).run_on(&clock, &mut server);
        assert_eq!((context.unwrap().game_loop().ticks(), server.position), (3 * 128, 30.0));
    }
}
