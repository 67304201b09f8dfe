//! Changing the board other than by a move.

use bevy_ecs::prelude::*;
use muscleman_core::{Cause, Dir, EventBatch, Id, Item, Pos, Report, Tags, Thing};
use muscleman_rules::{Board, BoardMut, break_grip, can_hold, split_off};

use crate::{
    board::{
        check::{check_cell, check_grip, check_room, check_shape, misfit},
        components::Position,
        view::{BoardRef, Store},
        world_board::WorldBoard,
    },
    error::SimError,
    history::registry::Registry,
    step::state::{Loaded, Phase, Step},
};

/// Spawns, removes and changes things, refusing whatever would leave the board impossible.
///
/// Get one from [`Sim::edit`](crate::Sim::edit), or through [`SimWorld`](crate::SimWorld) or
/// [`SimCommands`](crate::SimCommands). Within a step, an edit is part of that step. Between steps
/// it is settled and reported like one, and is an entry of its own in the history.
pub struct Editor<'w> {
    board: WorldBoard<'w>,
    events: EventBatch,
}

/// Runs `edit`, if the board may be edited now.
pub(crate) fn edit<T>(
    world: &mut World,
    edit: impl FnOnce(&mut Editor) -> Result<T, SimError>,
) -> Result<T, SimError> {
    let phase = world
        .get_resource::<Step>()
        .ok_or(SimError::NotInstalled)?
        .phase;
    if matches!(phase, Phase::Writing | Phase::Finished) {
        return Err(SimError::Busy);
    }
    if !world.contains_resource::<Loaded>() {
        return Err(SimError::NoLevel);
    }
    let mut editor = Editor {
        board: WorldBoard(world),
        events: EventBatch::default(),
    };
    let result = edit(&mut editor);
    // Between steps the events come from the history, which also sees changes made without an
    // editor.
    if phase == Phase::Open {
        let mut step = editor.board.0.resource_mut::<Step>();
        step.batch.append(&mut editor.events);
        step.round.note_edit();
    }
    result
}

impl Editor<'_> {
    /// The board as it is now.
    pub fn board(&self) -> BoardRef<'_> {
        BoardRef::of(self.board.0).expect("an editor is only made for a sim")
    }

    /// The entity with that id, for your own components.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn entity_mut(&mut self, id: Id) -> Result<EntityWorldMut<'_>, SimError> {
        self.board.entity_mut(id).ok_or(SimError::NoSuchThing(id))
    }

    /// Puts a new thing on the board, and gives its id.
    ///
    /// # Errors
    ///
    /// If its kind is not registered, or it doesn't fit there.
    pub fn spawn(&mut self, item: impl Into<Item>, at: impl Into<Pos>) -> Result<Id, SimError> {
        let id = self.board.next_id();
        let (thing, attach) =
            self.board
                .0
                .resource::<Registry>()
                .make(id, &item.into(), at.into())?;
        self.check(&thing)?;
        self.board.add(&thing, |entity| {
            attach.into_iter().for_each(|attach| attach(entity))
        });
        self.report(None, Some(&thing));
        Ok(id)
    }

    /// Takes a thing off the board. Its entity stays, disabled, for an undo to bring back.
    ///
    /// # Errors
    ///
    /// If it isn't on the board, or is the bridge under an actor.
    #[doc(alias = "despawn")]
    pub fn remove(&mut self, id: Id) -> Result<(), SimError> {
        self.check_leaving(&self.thing(id)?)?;
        break_grip(&mut self.board, id, &mut self.events);
        split_off(&mut self.board, id, &mut self.events);
        let thing = self.thing(id)?;
        self.board.remove(id);
        self.report(Some(&thing), None);
        Ok(())
    }

    /// Picks a thing up and puts it down at `to`, as a level editor would. A rule proposes a move
    /// instead, so that it can be contested.
    ///
    /// # Errors
    ///
    /// If it isn't on the board, or doesn't fit there.
    #[doc(alias = "teleport")]
    pub fn place(&mut self, id: Id, to: impl Into<Pos>) -> Result<(), SimError> {
        let to = to.into();
        let thing = self.thing(id)?;
        if thing.pos != to {
            self.check_leaving(&thing)?;
            let mut moved = thing;
            moved.pos = to;
            self.check(&moved)?;
            split_off(&mut self.board, id, &mut self.events);
        }
        self.change(
            id,
            |thing| thing.pos = to,
            |board| board.insert(id, Position(to)),
        )
    }

    /// Turns an actor or a conveyor.
    ///
    /// # Errors
    ///
    /// If it isn't on the board.
    pub fn set_facing(&mut self, id: Id, dir: Dir) -> Result<(), SimError> {
        self.change(
            id,
            |thing| thing.facing = Some(dir),
            |board| board.set_facing(id, dir),
        )
    }

    /// Makes a player hold a piece beside them, or nothing.
    ///
    /// # Errors
    ///
    /// If the player isn't on the board, or can't hold that.
    pub fn set_holding(&mut self, player: Id, piece: Option<Id>) -> Result<(), SimError> {
        let mut thing = self.thing(player)?;
        thing.holding = piece;
        check_grip(&self.board, &thing)?;
        self.change(
            player,
            |after| *after = thing,
            |board| board.set_holding(player, piece),
        )
    }

    /// Replaces a thing's tags.
    ///
    /// # Errors
    ///
    /// If it isn't on the board, or would no longer fit in its cell.
    pub fn set_tags(&mut self, id: Id, tags: Tags) -> Result<(), SimError> {
        self.change(
            id,
            |thing| thing.tags = tags,
            |board| board.set_tags(id, tags),
        )
    }

    /// Gives a thing more tags.
    ///
    /// # Errors
    ///
    /// As for [`Editor::set_tags`].
    pub fn add_tags(&mut self, id: Id, tags: Tags) -> Result<(), SimError> {
        self.set_tags(id, self.thing(id)?.tags.union(tags))
    }

    /// Takes tags from a thing.
    ///
    /// # Errors
    ///
    /// As for [`Editor::set_tags`].
    pub fn remove_tags(&mut self, id: Id, tags: Tags) -> Result<(), SimError> {
        self.set_tags(id, self.thing(id)?.tags.difference(tags))
    }

    fn thing(&self, id: Id) -> Result<Thing, SimError> {
        self.board.read_thing(id).ok_or(SimError::NoSuchThing(id))
    }

    fn check(&self, thing: &Thing) -> Result<(), SimError> {
        check_shape(self.board.index(), thing)?;
        check_room(self.board.index(), thing)
    }

    /// Checks that what stays in the cell of `thing` can do without it.
    fn check_leaving(&self, thing: &Thing) -> Result<(), SimError> {
        let index = self.board.index();
        let others = index
            .things_at(thing.pos)
            .iter()
            .filter(|&&id| id != thing.id);
        check_cell(others.map(|&id| index.slot(id).tags))
            .map_err(|problem| misfit(thing, thing.pos, problem))
    }

    /// Checks a copy of the thing as `preview` changes it, and only then has `write` make the
    /// change on the board.
    fn change(
        &mut self,
        id: Id,
        preview: impl FnOnce(&mut Thing),
        write: impl FnOnce(&mut WorldBoard),
    ) -> Result<(), SimError> {
        let before = self.thing(id)?;
        let mut after = before.clone();
        preview(&mut after);
        self.check(&after)?;

        let grip = match after.holding {
            Some(piece) => Some((id, piece)),
            None => self.board.holder(id).map(|player| (player, id)),
        };
        write(&mut self.board);
        self.report(Some(&before), Some(&after));
        if let Some((player, _)) = grip.filter(|&(by, piece)| !can_hold(&self.board, by, piece)) {
            break_grip(&mut self.board, player, &mut self.events);
        }
        Ok(())
    }

    fn report(&mut self, before: Option<&Thing>, after: Option<&Thing>) {
        Thing::difference(before, after, Cause::Edit, |event| self.events.event(event));
    }
}
