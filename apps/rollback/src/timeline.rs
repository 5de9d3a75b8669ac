//! Where GGRS meets the game: saving, loading and advancing on request.

use std::net::SocketAddr;

use ggrs::{Config, Frame, GgrsRequest, PredictRepeatLast};

use crate::Result;
use crate::football::{Buttons, Football};

/// The types that a session works with.
#[derive(Debug)]
pub(crate) struct SessionConfig;

impl Config for SessionConfig {
    type Input = Buttons;
    type InputPredictor = PredictRepeatLast;
    type State = Football;
    type Address = SocketAddr;
}

/// A game that can be rolled back.
pub(crate) struct Timeline {
    pub(crate) game: Football,
    pub(crate) rollbacks: u32,
    /// The tick at which the match ends.
    pub(crate) last_tick: Frame,
    /// The game at that tick, as last simulated. A rollback can still change it.
    pub(crate) final_state: Option<Football>,
}

impl Timeline {
    pub(crate) fn new(last_tick: Frame) -> Result<Self> {
        Ok(Self { game: Football::new()?, rollbacks: 0, last_tick, final_state: None })
    }

    pub(crate) fn handle_request(&mut self, request: GgrsRequest<SessionConfig>) -> Result<()> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(self.game.clone()), Some(self.game.checksum()));
                if frame == self.last_tick {
                    self.final_state = Some(self.game.clone());
                }
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                self.game = cell.load().ok_or("GGRS asked for a state that was never saved")?;
                self.rollbacks += 1;
            }
            GgrsRequest::AdvanceFrame { inputs } => self.game.tick([inputs[0].0, inputs[1].0])?,
        }
        Ok(())
    }
}
