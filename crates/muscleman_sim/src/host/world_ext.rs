//! Reaching the sim from a `World`.

use bevy_ecs::prelude::*;
use muscleman_core::Picture;
use muscleman_level::{Level, Reader};

use crate::{
    board::view::BoardRef,
    error::SimError,
    history::{registry::Registry, snapshot::state_hash},
    level::edit::{Editor, edit},
    save::{capture::SaveDraft, file::Save},
    step::{runner::check_playing, state::Loaded},
};

/// An extension that reads, saves and edits the board in a [`World`] that has the
/// [`MusclemanPlugin`](crate::MusclemanPlugin).
pub trait SimWorld {
    /// A view of the board; `None` without the plugin.
    fn sim_board(&self) -> Option<BoardRef<'_>>;

    /// A copy of the whole board, which is empty while no level is loaded.
    fn sim_picture(&self) -> Picture;

    /// The level that the current game started from. `None` if it started from a picture, or from a
    /// scene that is more than a drawing.
    fn sim_level(&self) -> Option<&Level>;

    /// A reader of level files that knows the kinds and actions that are registered.
    fn sim_reader(&self) -> Reader;

    /// Saves the game as of its last batch, history included.
    ///
    /// # Errors
    ///
    /// As for [`Sim::save`](crate::Sim::save).
    fn sim_save(&self) -> Result<Save, SimError>;

    /// See [`Sim::state_hash`](crate::Sim::state_hash).
    ///
    /// # Errors
    ///
    /// As for [`Sim::state_hash`](crate::Sim::state_hash).
    fn sim_state_hash(&self) -> Result<u64, SimError>;

    /// Changes the board at once. Between steps, the plugin settles and reports the change the
    /// next time it runs.
    ///
    /// # Errors
    ///
    /// Any error that `edit` returns, in which case its earlier changes stay. [`SimError::Busy`] in
    /// the sets `Resolve`, `Judge` and `Publish`, and in observers of the sim's own writes.
    fn sim_edit<T>(
        &mut self,
        edit: impl FnOnce(&mut Editor) -> Result<T, SimError>,
    ) -> Result<T, SimError>;
}

impl SimWorld for World {
    fn sim_board(&self) -> Option<BoardRef<'_>> {
        BoardRef::of(self)
    }

    fn sim_picture(&self) -> Picture {
        self.sim_board()
            .map(|board| board.picture())
            .unwrap_or_default()
    }

    fn sim_level(&self) -> Option<&Level> {
        self.get_resource::<Loaded>()?.level.as_deref()
    }

    fn sim_reader(&self) -> Reader {
        self.get_resource()
            .map_or_else(Reader::new, Registry::reader)
    }

    fn sim_save(&self) -> Result<Save, SimError> {
        SaveDraft::of(self)?.finish()
    }

    fn sim_state_hash(&self) -> Result<u64, SimError> {
        check_playing(self)?;
        state_hash(self)
    }

    fn sim_edit<T>(
        &mut self,
        change: impl FnOnce(&mut Editor) -> Result<T, SimError>,
    ) -> Result<T, SimError> {
        edit(self, change)
    }
}
