//! Copies of a game, for a game that has opted in.

use std::any::{self, Any, TypeId};

use evenstep_audio::SoundtrackState;
use glam::Vec2;

use super::Sim;
use crate::game::{Error, Game, GameSettings, Position, RunKind, WindowSettings};

/// Clones a game whose type has been erased.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cloner {
    game_type: TypeId,
    game_name: &'static str,
    clone: fn(&dyn Game) -> Box<dyn Game>,
    clone_from: fn(&mut dyn Game, &dyn Game),
}

impl Cloner {
    pub(crate) fn of<G: Game + Clone>() -> Self {
        const CHECKED: &str = "the game's type is checked before the run";
        fn typed<G: Game>(game: &dyn Any) -> &G {
            game.downcast_ref().expect(CHECKED)
        }
        Self {
            game_type: TypeId::of::<G>(),
            game_name: any::type_name::<G>(),
            clone: |game| Box::new(typed::<G>(game).clone()),
            clone_from: |game, source| {
                (game as &mut dyn Any)
                    .downcast_mut::<G>()
                    .expect(CHECKED)
                    .clone_from(typed(source));
            },
        }
    }

    /// Refuses a game of another type.
    pub(crate) fn check(&self, game: &dyn Game) -> Result<(), Error> {
        if (game as &dyn Any).type_id() == self.game_type {
            return Ok(());
        }
        let name = self.game_name;
        Err(Error::setting(format!("`with_rewind` names `{name}`, but another game was built")))
    }
}

/// All that goes back in time: the game, and what it has asked for.
pub(crate) struct Snapshot {
    game: Box<dyn Game>,
    position: Position,
    pointer: Option<Vec2>,
    settings: GameSettings,
    window: WindowSettings,
    sound: SoundtrackState,
}

impl Snapshot {
    pub(crate) fn position(&self) -> &Position {
        &self.position
    }
}

impl Sim {
    /// Takes a snapshot, in the memory of `spare` as far as the game's `clone_from` can use it.
    pub(crate) fn snapshot(&self, cloner: &Cloner, spare: Option<Snapshot>) -> Snapshot {
        let game = match spare {
            Some(Snapshot { mut game, .. }) => {
                (cloner.clone_from)(&mut *game, self.game());
                game
            }
            None => (cloner.clone)(self.game()),
        };
        let Self { position, pointer, settings, .. } = *self;
        let (window, sound) = (self.control.window.clone(), self.soundtrack.state().clone());
        Snapshot { game, position, pointer, settings, window, sound }
    }

    pub(crate) fn restore(&mut self, cloner: &Cloner, snapshot: &Snapshot) {
        (cloner.clone_from)(&mut *self.game, &*snapshot.game);
        self.position = snapshot.position;
        self.pointer = snapshot.pointer;
        self.settings = snapshot.settings;
        self.control.window.clone_from(&snapshot.window);
        self.soundtrack.restore(&snapshot.sound);
    }

    /// A second game in the same state, which nobody sees.
    pub(crate) fn fork(&self, cloner: &Cloner) -> Self {
        Self::new((cloner.clone)(self.game()), self.control.window.clone(), RunKind::Rerun)
    }
}
