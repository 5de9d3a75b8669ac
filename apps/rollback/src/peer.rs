//! One player's side of a match. The loop says when to tick, and the session with which inputs.

use std::time::Duration;

use evenstep_loop::{Clock, Loop};
use ggrs::{DesyncDetection, Frame, GgrsError, GgrsEvent, P2PSession, PlayerType};
use ggrs::{SessionBuilder, SessionState};

use crate::Result;
use crate::football::{Football, TICK_RATE, bot};
use crate::socket::DelayedSocket;
use crate::timeline::{SessionConfig, Timeline};

/// A peer that is ahead does most of the rolling back, so it slows until the other catches up.
const SPEED_WHEN_AHEAD: f64 = 0.98;
/// GGRS's default of 2 s would end a match whenever a busy computer stalled the process.
const DISCONNECT_TIMEOUT: Duration = Duration::from_secs(30);

pub(crate) struct Peer {
    player: usize,
    game_loop: Loop,
    session: P2PSession<SessionConfig>,
    pub(crate) timeline: Timeline,
    /// The inputs of both players are known, and simulated, up to here.
    confirmed: Frame,
}

impl Peer {
    pub(crate) fn new(player: usize, socket: DelayedSocket, last_tick: Frame) -> Result<Self> {
        let session = SessionBuilder::new()
            .with_fps(TICK_RATE as usize)?
            .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
            .with_disconnect_timeout(DISCONNECT_TIMEOUT)
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(socket.remote), 1 - player)?
            .start_p2p_session(socket)?;
        let mut game_loop = Loop::builder().tick_rate(TICK_RATE).frame_cap(TICK_RATE).build()?;
        game_loop.start()?;
        let timeline = Timeline::new(last_tick)?;
        Ok(Self { player, game_loop, session, timeline, confirmed: ggrs::NULL_FRAME })
    }

    /// Waits for the next frame, and runs its ticks.
    pub(crate) fn frame(&mut self, clock: &dyn Clock) -> Result<()> {
        let Some(wake) = self.game_loop.wait(clock) else { return Ok(()) };
        self.game_loop.begin_frame(wake);
        self.session.poll_remote_clients();
        while self.game_loop.next_tick(clock.now()).is_some() {
            if self.session.current_state() == SessionState::Running {
                self.tick()?;
            }
        }
        self.game_loop.end_frame();

        let is_ahead = self.session.frames_ahead() > 0;
        self.game_loop.set_speed(if is_ahead { SPEED_WHEN_AHEAD } else { 1.0 })?;
        self.session.events().try_for_each(|event| match event {
            GgrsEvent::DesyncDetected { frame, .. } => {
                Err(format!("the peers disagree about tick {frame}").into())
            }
            GgrsEvent::Disconnected { .. } => Err("the other peer has gone".into()),
            _ => Ok(()),
        })
    }

    fn tick(&mut self) -> Result<()> {
        let buttons = bot(self.player, self.session.current_frame());
        self.session.add_local_input(self.player, buttons)?;
        let requests = match self.session.advance_frame() {
            Err(GgrsError::PredictionThreshold) => return Ok(()),
            requests => requests?,
        };
        self.confirmed = self.session.confirmed_frame();
        requests.into_iter().try_for_each(|request| self.timeline.handle_request(request))
    }

    /// The game at the last tick, once no rollback can change it.
    pub(crate) fn final_state(&self) -> Option<&Football> {
        self.timeline.final_state.as_ref().filter(|_| self.confirmed >= self.timeline.last_tick)
    }
}
