//! Reaching the sim from `Commands`.

use bevy_ecs::prelude::*;

use crate::{
    error::SimError,
    host::{plugin::SimFailed, world_ext::SimWorld},
    level::edit::Editor,
    step::state::Step,
};

/// An extension of [`Commands`] that edits the board.
pub trait SimCommands {
    /// Queues a [`SimWorld::sim_edit`]. Within a step, an error fails the whole step, which is
    /// taken back. Otherwise it is written as a [`SimFailed`] message.
    fn sim_edit(&mut self, edit: impl FnOnce(&mut Editor) -> Result<(), SimError> + Send + 'static);
}

impl SimCommands for Commands<'_, '_> {
    fn sim_edit(
        &mut self,
        edit: impl FnOnce(&mut Editor) -> Result<(), SimError> + Send + 'static,
    ) {
        self.queue(|world: &mut World| {
            let Err(error) = world.sim_edit(edit) else {
                return;
            };
            match world
                .get_resource_mut::<Step>()
                .filter(|step| step.is_running)
            {
                Some(mut step) => _ = step.error.get_or_insert(error),
                None => _ = world.write_message(SimFailed(error)),
            }
        });
    }
}
