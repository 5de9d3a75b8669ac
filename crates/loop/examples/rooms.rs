//! A tokio server with a thousand rooms on one thread. Each is a task with its own loop, which sleeps
//! until a packet or a command comes, or its next tick is due.
//!
//!     cargo run --release -p evenstep-loop --example rooms

use std::time::Duration;

use evenstep_loop::{Error, FrameStats, Handle, Loop, State};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout_at};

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
    ticks: u64,
    lateness: FrameStats,
}

/// The outside of a room.
struct Room {
    packets: mpsc::UnboundedSender<Message>,
    handle: Handle,
    task: JoinHandle<World>,
}

impl Room {
    fn open(tick_rate: u32) -> Result<Self, Error> {
        let mut game_loop = Loop::builder().tick_rate(tick_rate).build()?;
        let (packets, inbox) = mpsc::unbounded_channel();
        let waker = packets.clone();
        game_loop.set_waker(move || _ = waker.send(Message::Wake));
        game_loop.start()?;
        Ok(Self { packets, handle: game_loop.handle(), task: tokio::spawn(play(game_loop, inbox)) })
    }

    async fn close(self) -> Result<World, Error> {
        self.handle.stop()?;
        Ok(self.task.await.expect("a room does not panic"))
    }
}

async fn play(mut game_loop: Loop, mut inbox: mpsc::UnboundedReceiver<Message>) -> World {
    let origin = Instant::now();
    let mut world = World { position: 0.0, velocity: 0.0, ticks: 0, lateness: FrameStats::new() };
    while game_loop.state() != State::Stopped {
        let due = game_loop.next_tick_due();
        let message = match due {
            Some(due) => timeout_at(origin + due, inbox.recv()).await.ok().flatten(),
            None => inbox.recv().await,
        };
        if let Some(Message::Push(impulse)) = message {
            world.velocity += impulse;
        }
        let Some(timestamp) = game_loop.poll_tick(origin.elapsed()) else { continue };
        game_loop.begin_frame(timestamp);
        while let Some(step) = game_loop.next_tick(origin.elapsed()) {
            world.position += world.velocity * step.dt();
            world.ticks += 1;
            world
                .lateness
                .record(due.map_or(Duration::ZERO, |due| origin.elapsed().saturating_sub(due)));
        }
        game_loop.end_frame();
    }
    world
}

/// Runs rooms at 20, 30 and 64 Hz for a little over 3 s, with a packet for each every 50 ms. The first
/// is paused for a second, and the second runs at twice the speed.
async fn serve(count: usize) -> Result<Vec<World>, Error> {
    let rates = [20, 30, 64].into_iter().cycle();
    let rooms = rates.take(count).map(Room::open).collect::<Result<Vec<_>, _>>()?;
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
    let worlds = runtime().build()?.block_on(serve(1000))?;
    for (number, World { position, ticks, lateness, .. }) in worlds.iter().enumerate().take(6) {
        let late = lateness.overall().map(|late| late.p50).unwrap_or_default();
        println!("room {number}: {ticks} ticks, at {position:.1} px, late by {late:.1?} (median)");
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
        let ticks: Vec<_> = worlds.iter().map(|world| world.ticks).collect();
        assert_eq!(ticks[..3], [40, 180, 192]);
        assert!(ticks[3..].chunks(3).all(|ticks| ticks == [60, 90, 192]));
        for world in worlds {
            assert!(world.lateness.overall().unwrap().max <= Duration::from_millis(1));
            assert_eq!(world.velocity, 60.0);
        }
    }
}
