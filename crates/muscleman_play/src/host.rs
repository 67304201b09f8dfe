//! Where a game is played: in a `Sim`, or in an app's `World`.

use bevy_ecs::world::World;
use muscleman_sim::prelude::*;

/// The owner of the sim, through which the play layer loads levels. The front end plays the steps
/// itself.
pub trait Host {
    /// The world that holds the current game.
    fn world(&self) -> &World;

    /// Starts a game on `level`, or goes on with a `save` of it. After an error, the current game is
    /// unchanged.
    fn start(&mut self, level: &Level, save: Option<&Save>) -> Result<(), SimError>;
}

impl Host for Sim {
    fn world(&self) -> &World {
        self.world()
    }

    fn start(&mut self, level: &Level, save: Option<&Save>) -> Result<(), SimError> {
        match save {
            Some(save) => self.load_save(save),
            None => self.load(level).map(drop),
        }
    }
}

impl Host for World {
    fn world(&self) -> &World {
        self
    }

    fn start(&mut self, level: &Level, save: Option<&Save>) -> Result<(), SimError> {
        let load = || SimCommand::load(level.clone());
        save.cloned()
            .map_or_else(load, SimCommand::load_save)
            .run(self)
    }
}
