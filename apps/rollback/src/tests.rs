use evenstep_loop::ManualClock;
use ggrs::{GgrsError, GgrsRequest, SessionBuilder};

use super::*;
use crate::football::{Football, bot};
use crate::timeline::{SessionConfig, Timeline};

/// The match with no network, no prediction and no snapshot.
fn played_offline() -> Football {
    let mut game = Football::new().unwrap();
    for tick in 0..MATCH_TICKS {
        game.tick([bot(0, tick), bot(1, tick)]).unwrap();
    }
    game
}

/// In every tick, GGRS rolls back seven ticks, runs them again, and compares the checksums.
fn sync_test(is_handled: fn(&GgrsRequest<SessionConfig>) -> bool) -> Result<Timeline> {
    let mut session = SessionBuilder::new().with_check_distance(7).start_synctest_session()?;
    let mut timeline = Timeline::new(MATCH_TICKS)?;
    for tick in 0..MATCH_TICKS {
        for player in 0..2 {
            session.add_local_input(player, bot(player, tick))?;
        }
        for request in session.advance_frame()?.into_iter().filter(is_handled) {
            timeline.handle_request(request)?;
        }
    }
    Ok(timeline)
}

fn on_a_manual_clock() -> ([Peer; 2], Rc<dyn Clock>) {
    let clock: Rc<dyn Clock> = Rc::new(ManualClock::new());
    (connect(&clock).unwrap(), clock)
}

#[test]
fn the_game_passes_the_sync_test_with_goals_in_it() {
    let timeline = sync_test(|_| true).unwrap();
    assert!(timeline.rollbacks > 590, "{} rollbacks", timeline.rollbacks);
    assert_eq!(timeline.game.checksum(), played_offline().checksum());
    assert_ne!(timeline.game.score, [0, 0], "no ball was removed and added");
}

#[test]
fn a_game_that_does_not_load_its_snapshots_fails_the_sync_test() {
    let result = sync_test(|request| !matches!(request, GgrsRequest::LoadGameState { .. }));
    let error = result.err().expect("the sync test passed");
    assert!(matches!(error.downcast_ref(), Some(GgrsError::MismatchedChecksum { .. })), "{error}");
}

#[test]
fn two_peers_roll_back_and_end_as_the_match_does_with_no_network() {
    let (mut peers, clock) = on_a_manual_clock();
    assert_eq!(play(&mut peers, &*clock).unwrap(), [played_offline().checksum(); 2]);
    for rollbacks in peers.map(|peer| peer.timeline.rollbacks) {
        assert!(rollbacks >= 10, "{rollbacks} rollbacks");
    }
}

#[test]
fn peers_that_start_from_different_worlds_are_detected() {
    let (mut peers, clock) = on_a_manual_clock();
    peers[1].timeline.game.tick([0, 0]).unwrap();
    let error = play(&mut peers, &*clock).unwrap_err().to_string();
    assert!(error.starts_with("the peers disagree about tick"), "{error}");
}
