//! A tokio server with a thousand rooms on one thread. Each is a task with its own loop, which sleeps
//! until a packet or a command comes, or its next tick is due.
//!
//!     cargo run --release -p evenstep-loop --example rooms
//!
//! Every room is traced. The log shows the first, or what `RUST_LOG` asks for.

use std::time::Duration;

use evenstep_loop::{Clock, Error, FrameStats, Handle, Loop, State, Tracer};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout_at};
use tracing::{Instrument, info_span};
use tracing_subscriber::EnvFilter;

/// tokio's time, which its tests can skip through.
struct TokioClock(Instant);

impl Clock for TokioClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn sleep(&self, duration: Duration) {
        std::thread::sleep(duration);
    }
}

enum Message {
    /// Stands in for a packet from a player.
    Push(f32),
    /// A handle has sent a command.
    Wake,
}

/// What a room's game came to.
struct World {
    position: f32,
    velocity: f32,
    lateness: FrameStats,
    tracer: Tracer,
}

/// The outside of a room.
struct Room {
    packets: mpsc::UnboundedSender<Message>,
    handle: Handle,
    task: JoinHandle<World>,
}

impl Room {
    fn open((number, tick_rate): (usize, u32)) -> Result<Self, Error> {
        let mut game_loop = Loop::builder().tick_rate(tick_rate).build()?;
        let (packets, inbox) = mpsc::unbounded_channel();
        let waker = packets.clone();
        game_loop.set_waker(move || _ = waker.send(Message::Wake));
        game_loop.start()?;
        let handle = game_loop.handle();
        let task = tokio::spawn(play(game_loop, inbox).instrument(info_span!("room", number)));
        Ok(Self { packets, handle, task })
    }

    async fn close(self) -> Result<World, Error> {
        self.handle.stop()?;
        Ok(self.task.await.expect("a room does not panic"))
    }
}

async fn play(mut game_loop: Loop, mut inbox: mpsc::UnboundedReceiver<Message>) -> World {
    let clock = TokioClock(Instant::now());
    let (mut position, mut velocity) = (0.0, 0.0);
    let (mut lateness, mut tracer) = (FrameStats::new(), Tracer::new());
    while game_loop.state() != State::Stopped {
        let due = game_loop.next_tick_due();
        tracer.leave_frame(clock.now(), due);
        let message = match due {
            Some(due) => timeout_at(clock.0 + due, inbox.recv()).await.ok().flatten(),
            None => inbox.recv().await,
        };
        if let Some(Message::Push(impulse)) = message {
            velocity += impulse;
        }
        let Some(timestamp) = game_loop.poll_tick(clock.now()) else { continue };
        game_loop.begin_frame(timestamp);
        tracer.begin_frame(&game_loop, clock.now());
        while let Some(step) = game_loop.next_tick(clock.now()) {
            let _tick = tracer.tick(step, &clock);
            position += velocity * step.dt();
            lateness.record(due.map_or(Duration::ZERO, |due| clock.now().saturating_sub(due)));
        }
        game_loop.end_frame();
    }
    tracer.finish(clock.now());
    World { position, velocity, lateness, tracer }
}

/// Runs rooms at 20, 30 and 64 Hz for a little over 3 s, with a packet for each every 50 ms. The first
/// is paused for a second, and the second runs at twice the speed.
async fn serve(count: usize) -> Result<Vec<World>, Error> {
    let rates = [20, 30, 64].into_iter().cycle();
    let rooms = rates.take(count).enumerate().map(Room::open).collect::<Result<Vec<_>, _>>()?;
    rooms[1].handle.set_speed(2)?;
    sleep(Duration::from_millis(7)).await;
    for packet in 0..60 {
        match packet {
            20 => rooms[0].handle.pause()?,
            40 => rooms[0].handle.resume()?,
            _ => {}
        }
        rooms.iter().for_each(|room| _ = room.packets.send(Message::Push(1.0)));
        sleep(Duration::from_millis(50)).await;
    }
    sleep(Duration::from_millis(5)).await;
    let mut worlds = Vec::new();
    for room in rooms {
        worlds.push(room.close().await?);
    }
    Ok(worlds)
}

fn runtime() -> tokio::runtime::Builder {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_time();
    builder
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let filter = EnvFilter::try_from_default_env().or("warn,[room{number=0}]=info".parse())?;
    tracing_subscriber::fmt().with_env_filter(filter).init();
    let worlds = runtime().build()?.block_on(serve(1000))?;
    for (number, world) in worlds.iter().enumerate().take(3) {
        let World { position, velocity, lateness, tracer } = world;
        let late = lateness.overall().map(|late| late.p50).unwrap_or_default();
        println!(
            "\nroom {number}: at {position:.1} px, {velocity} px/s, late by {late:.1?} (median)"
        );
        println!("{}", tracer.summary());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_room_ticks_at_its_rate_and_is_late_only_by_the_timers_millisecond() {
        let runtime = runtime().start_paused(true).build().unwrap();
        let worlds = runtime.block_on(serve(300)).unwrap();
        let ticks: Vec<_> = worlds.iter().map(|world| world.tracer.summary().ticks).collect();
        assert_eq!(ticks[..3], [40, 180, 192]);
        assert!(ticks[3..].chunks(3).all(|ticks| ticks == [60, 90, 192]));
        for world in worlds {
            assert!(world.lateness.overall().unwrap().max <= Duration::from_millis(1));
            assert_eq!((world.velocity, world.tracer.summary().hitch_count), (60.0, 0));
        }
    }
}
