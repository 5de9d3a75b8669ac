//! Rollback networking with GGRS, on the `physics` and `loop` crates alone. Two bots play ten
//! seconds of football over UDP on loopback. Each predicts the other's input, and rolls its world
//! back when it was wrong; both must end on the same checksum.

mod football;
mod peer;
mod socket;
#[cfg(test)]
mod tests;
mod timeline;

use std::process::ExitCode;
use std::rc::Rc;

use evenstep_loop::{Clock, RealClock};

use peer::Peer;
use socket::DelayedSocket;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const MATCH_TICKS: i32 = 600;

fn connect(clock: &Rc<dyn Clock>) -> Result<[Peer; 2]> {
    let [first, second] = DelayedSocket::pair(clock)?;
    Ok([Peer::new(0, first, MATCH_TICKS)?, Peer::new(1, second, MATCH_TICKS)?])
}

/// Gives the peers a frame each in turn, and returns the checksums on which they end.
fn play(peers: &mut [Peer; 2], clock: &dyn Clock) -> Result<[u128; 2]> {
    loop {
        if let [Some(first), Some(second)] = peers.each_ref().map(Peer::final_state) {
            return Ok([first.checksum(), second.checksum()]);
        }
        peers.iter_mut().try_for_each(|peer| peer.frame(clock))?;
    }
}

fn run() -> Result<()> {
    println!("Playing {MATCH_TICKS} ticks in real time...");
    let clock: Rc<dyn Clock> = Rc::new(RealClock::new());
    let mut peers = connect(&clock)?;
    let checksums = play(&mut peers, &*clock)?;
    for (player, peer) in peers.iter().enumerate() {
        let [home, away] = peer.final_state().ok_or("the match has not ended")?.score;
        let (rollbacks, checksum) = (peer.timeline.rollbacks, checksums[player]);
        println!("peer {player}: {home}-{away}, {rollbacks} rollbacks, checksum {checksum:032x}");
    }
    if checksums[0] == checksums[1] { Ok(()) } else { Err("the peers disagree".into()) }
}

fn main() -> ExitCode {
    if std::env::args_os().len() > 1 {
        eprintln!("rollback takes no arguments. Two bots play a match over UDP on loopback.");
        return ExitCode::from(2);
    }
    run()
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
