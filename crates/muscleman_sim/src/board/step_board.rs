//! The board that actors turn and move on.
//!
//! Finding a resource costs more than most rules do. So unless the host observes these writes, the
//! index is taken out of the world for as long as they go on, and told of them directly.

use bevy_ecs::{
    event::EventKey,
    lifecycle::{ADD, DESPAWN, DISCARD, INSERT, REMOVE},
    observer::CachedObservers,
    prelude::*,
};
use muscleman_core::{Dir, Id, Kind, Pos, Tags};
use muscleman_rules::BoardMut;

use crate::board::{
    components::{Facing, FastComponent, Position, RouteStep, any_fast_component, replace_indexed},
    index::SpatialIndex,
    parts::Parts,
    view::{BoardRef, LevelParts, Store, impl_board},
    world_board::WorldBoard,
};

pub(crate) struct StepBoard<'w> {
    pub world: &'w mut World,
    /// The index, while it is out of the world.
    taken: Option<&'w mut SpatialIndex>,
}

impl<'w> StepBoard<'w> {
    /// `spare` stands in for the index until this is dropped. Where few writes are likely, give
    /// none.
    #[inline]
    pub fn new(world: &'w mut World, spare: Option<&'w mut SpatialIndex>) -> Self {
        // What the host has queued would otherwise run at the first write, without the index.
        world.flush();
        let taken = spare.filter(|_| !is_observed(world));
        let mut board = Self { world, taken };
        board.swap_index();
        board
    }

    #[inline]
    fn swap_index(&mut self) {
        if let Some(taken) = &mut self.taken {
            std::mem::swap(*taken, &mut self.world.resource_mut());
        }
    }

    /// Makes a write that hooks and observers must see.
    fn in_world<T>(&mut self, write: impl FnOnce(&mut WorldBoard) -> T) -> T {
        self.swap_index();
        let result = write(&mut WorldBoard(self.world));
        self.swap_index();
        result
    }

    #[inline]
    fn replace<C: FastComponent>(&mut self, id: Id, component: C) {
        let taken = self.taken.as_deref_mut();
        if !taken.is_some_and(|index| replace_indexed(self.world, index, id, &component)) {
            self.in_world(|board| board.insert(id, component));
        }
    }
}

impl Drop for StepBoard<'_> {
    #[inline]
    fn drop(&mut self) {
        self.swap_index();
    }
}

#[inline]
fn observers<const N: usize>(
    world: &World,
    events: [EventKey; N],
) -> impl Iterator<Item = &CachedObservers> {
    (events.into_iter()).filter_map(|event| world.observers().try_get_observers(event))
}

#[inline]
fn has_general_observer(observers: &CachedObservers) -> bool {
    !observers.global_observers().is_empty() || !observers.entity_observers().is_empty()
}

/// Whether anything observes any component, and so may have a hand in a step.
pub(crate) fn has_observers(world: &World) -> bool {
    observers(world, [ADD, INSERT, DISCARD, REMOVE, DESPAWN])
        .any(|cached| has_general_observer(cached) || !cached.component_observers().is_empty())
}

/// Whether an observer may run when a [`FastComponent`] is replaced.
#[inline]
fn is_observed(world: &World) -> bool {
    observers(world, [INSERT, DISCARD]).any(|cached| {
        let by_component = cached.component_observers();
        has_general_observer(cached)
            || !by_component.is_empty()
                && any_fast_component(world, |id| by_component.contains_key(&id))
    })
}

impl Store for StepBoard<'_> {
    #[inline]
    fn index(&self) -> &SpatialIndex {
        (self.taken.as_deref()).unwrap_or_else(|| self.world.resource())
    }

    fn parts(&self, id: Id) -> Option<Parts<'_>> {
        BoardRef::new(self.world, self.index()).into_parts(id)
    }

    fn level_parts(&self) -> LevelParts<'_> {
        BoardRef::new(self.world, self.index()).into_level_parts()
    }
}

impl_board!(StepBoard<'_>);

impl BoardMut for StepBoard<'_> {
    #[inline]
    fn move_all(&mut self, moves: impl Iterator<Item = (Id, Pos)> + Clone) {
        moves.for_each(|(id, to)| self.replace(id, Position(to)));
    }

    #[inline]
    fn set_facing(&mut self, id: Id, dir: Dir) {
        self.replace(id, Facing(dir));
    }

    #[inline]
    fn set_route_step(&mut self, patrol: Id, step: u32) {
        self.replace(patrol, RouteStep(step));
    }

    fn set_holding(&mut self, player: Id, piece: Option<Id>) {
        self.in_world(|board| board.set_holding(player, piece));
    }

    fn set_tags(&mut self, id: Id, tags: Tags) {
        self.in_world(|board| board.set_tags(id, tags));
    }

    fn set_kind(&mut self, id: Id, kind: Kind) {
        self.in_world(|board| board.set_kind(id, kind));
    }

    fn sink(&mut self, piece: Id) {
        self.in_world(|board| board.sink(piece));
    }

    fn remove(&mut self, id: Id) {
        self.in_world(|board| board.remove(id));
    }

    fn set_won(&mut self) {
        self.in_world(|board| board.set_won());
    }

    fn set_lost(&mut self, why: &str) {
        self.in_world(|board| board.set_lost(why));
    }

    fn store_code(&mut self, id: Id, place: usize, code: i32) {
        self.in_world(|board| board.store_code(id, place, code));
    }

    fn add_thing(&mut self, kind: Kind, at: Pos) -> Option<Id> {
        self.in_world(|board| board.add_thing(kind, at))
    }

    fn take_changed_cells(&mut self, cells: &mut Vec<Pos>) {
        self.in_world(|board| board.take_changed_cells(cells));
    }
}
