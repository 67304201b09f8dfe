//! The operations of a column, behind a trait object.

use std::any::Any;

use bevy_ecs::{component::ComponentMutability, prelude::*};
use muscleman_core::{Id, Name};

use crate::{
    board::{
        components::{Position, SimComponent, SimId},
        view::{BoardRef, Store},
        world_board::{WorldBoard, write_position},
    },
    history::{
        codec::Codec,
        column::{Change, Column, same},
        column_text::AsText,
        timeline::Direction,
    },
};

/// A [`Column`] of any component type.
pub(crate) trait AnyColumn: Any + AsText + Codec + Send + Sync {
    fn name(&self) -> &Name;

    fn component(&self) -> std::any::TypeId;

    /// Reports the ids whose component was changed in place, which runs no hook or observer.
    fn find_mutations(&mut self, world: &mut World, found: &mut dyn FnMut(Id));

    /// Whether the world has another value than the recorded one for any of `ids`.
    fn differs(&self, board: BoardRef, ids: &[Id]) -> bool;

    /// Logs and takes over the values of `ids` that differ in the world, and counts them.
    fn record(&mut self, board: BoardRef, ids: &[Id]) -> usize;

    /// Makes the present values those that a restart goes back to.
    fn start_here(&mut self);

    /// Has a restart go back to the values as they are now. Snapshots still count from the start.
    fn checkpoint_here(&mut self);

    /// Whether all values are those that a restart goes back to.
    fn is_at_start(&self) -> bool;

    /// Forgets the changes that have been undone.
    fn discard_future(&mut self);

    /// Undoes or redoes the next `count` changes of the log.
    fn swap(&mut self, count: usize, direction: Direction);

    /// Goes back to the start by logged changes, and counts them.
    fn restart(&mut self) -> usize;

    /// The ids whose recorded value has yet to be written to the world.
    fn stale(&mut self) -> &mut Vec<Id>;

    /// Marks every id that has ever changed as stale.
    fn mark_all_stale(&mut self);

    /// Takes from the world the stale components that the record doesn't have.
    fn write_removals(&self, board: &mut WorldBoard);

    /// Gives the world the stale components that the record has.
    fn write_insertions(&self, board: &mut WorldBoard);

    fn log_size(&self) -> usize;
}

impl<C: SimComponent> AnyColumn for Column<C> {
    fn name(&self) -> &Name {
        &self.name
    }

    fn component(&self) -> std::any::TypeId {
        std::any::TypeId::of::<C>()
    }

    fn find_mutations(&mut self, world: &mut World, found: &mut dyn FnMut(Id)) {
        if !C::Mutability::MUTABLE {
            return;
        }
        let query = self.query.get_or_insert_with(|| world.query_filtered());
        for (&SimId(id), value) in query.iter(world) {
            if !same(
                self.now.get(id.index()).and_then(Option::as_ref),
                Some(value),
            ) {
                found(id);
            }
        }
    }

    fn differs(&self, board: BoardRef, ids: &[Id]) -> bool {
        ids.iter()
            .any(|&id| !same(board.get::<C>(id), self.get(id)))
    }

    fn record(&mut self, board: BoardRef, ids: &[Id]) -> usize {
        let before = self.cursor;
        for &id in ids {
            let mirrored = self.mirror.map(|read| read(board.index().slot(id)));
            let value = (mirrored.as_ref()).map_or_else(|| board.get(id), Option::as_ref);
            if !same(value, self.get(id)) {
                self.change(id, value.cloned());
            }
        }
        self.cursor - before
    }

    fn start_here(&mut self) {
        self.start = self.cursor;
        for (id, _) in self.start_values.drain(..) {
            self.has_start_value[id.index()] = false;
        }
    }

    fn checkpoint_here(&mut self) {
        self.checkpoint = Some(self.cursor);
    }

    fn is_at_start(&self) -> bool {
        self.changed_since_start().is_empty()
    }

    fn discard_future(&mut self) {
        self.log.truncate(self.cursor);
    }

    fn swap(&mut self, count: usize, direction: Direction) {
        let (first, cursor) = match direction {
            Direction::Back => (self.cursor - count, self.cursor - count),
            Direction::Forward => (self.cursor, self.cursor + count),
        };
        self.cursor = cursor;
        for place in first..first + count {
            let (id, value) = (self.log[place].0, self.log[place].1.take());
            self.log[place].1 = self.set(id, value);
            self.stale.push(id);
        }
    }

    fn restart(&mut self) -> usize {
        let values = self.restart_values();
        let count = values.len();
        for (id, value) in values {
            self.change(id, value);
            self.stale.push(id);
        }
        count
    }

    fn stale(&mut self) -> &mut Vec<Id> {
        &mut self.stale
    }

    fn mark_all_stale(&mut self) {
        let settled_at_load = self.log[..self.start].iter();
        self.stale
            .extend(settled_at_load.chain(&self.start_values).map(|(id, _)| *id));
    }

    fn write_removals(&self, board: &mut WorldBoard) {
        for &id in self.stale.iter().filter(|&&id| self.get(id).is_none()) {
            if let Some(mut entity) = board.entity_mut(id) {
                write::<C>(&mut entity, None);
            }
        }
    }

    fn write_insertions(&self, board: &mut WorldBoard) {
        for &id in &self.stale {
            if let Some(value) = self.get(id) {
                write(&mut board.entity_or_new(id), Some(value));
            }
        }
    }

    fn log_size(&self) -> usize {
        (self.log.capacity() + self.start_values.capacity()) * size_of::<Change<C>>()
    }
}

#[inline]
fn write<C: SimComponent>(entity: &mut EntityWorldMut, value: Option<&C>) {
    if same(entity.get::<C>(), value) {
        return;
    }
    if std::any::TypeId::of::<C>() == std::any::TypeId::of::<Position>() {
        let position = value.and_then(|value| (value as &dyn Any).downcast_ref());
        return write_position(entity, position.cloned());
    }
    match value {
        Some(value) => entity.insert(value.clone()),
        None => entity.remove::<C>(),
    };
}
