//! A 128 Hz server that logs its lateness once a second, while another thread controls it.
//!
//!     cargo run --release -p evenstep-loop --example server

use std::thread;
use std::time::Duration;

use evenstep_loop::{Context, Error, Frame, FrameStats, Handle, Loop, Runner, Step, Timer};

const SECOND: Duration = Duration::from_secs(1);

struct Server {
    /// Stands in for the world: something that moves at 10 pixels a second.
    position: f32,
    lateness: FrameStats,
    log_timer: Timer,
}

impl Server {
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
    let game_loop = Loop::builder().tick_rate(128).build()?;
    let (handle, events) = (game_loop.handle(), game_loop.subscribe());
    let admin = thread::spawn(move || administer(&handle));
    let watcher = thread::spawn(move || events.iter().for_each(|event| println!("{event:?}")));

    let log_timer = Timer::repeating(SECOND)?;
    let mut server = Server { position: 0.0, lateness: FrameStats::new(), log_timer };
    let runner = Runner::new(game_loop).on_tick(Server::tick).on_update(Server::log);
    // The loop is dropped with this statement, which ends the watcher's channel.
    let ledger = runner.run(&mut server)?.game_loop().ledger();

    watcher.join().expect("the watcher does not panic");
    println!("ended at {:.1} px with {ledger:#?}", server.position);
    admin.join().expect("the admin does not panic")
}
