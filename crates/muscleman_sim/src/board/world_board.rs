//! Writing the rules' results to the `World`.

use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use muscleman_core::{Dir, Id, Kind, Pos, Tags, Thing};
use muscleman_rules::{Board, BoardMut};

use crate::board::{
    components::{
        Facing, Holding, LastId, Lost, OfKind, Position, RouteStep, SimId, Tagged, Variables, Won,
    },
    index::SpatialIndex,
    parts::{Parts, put_optional_parts},
    view::{BoardRef, LevelParts, Store, impl_board},
};

pub(crate) struct WorldBoard<'w>(pub &'w mut World);

impl WorldBoard<'_> {
    /// The entity with that id, if there is one.
    #[inline]
    pub fn entity_mut(&mut self, id: Id) -> Option<EntityWorldMut<'_>> {
        let entity = self.index().entity(id)?;
        self.0.get_entity_mut(entity).ok()
    }

    /// The entity with that id, or else a new one that is off the board.
    pub fn entity_or_new(&mut self, id: Id) -> EntityWorldMut<'_> {
        match self.index().entity(id) {
            Some(entity) => self.0.entity_mut(entity),
            None if id == Id::LEVEL => self.0.spawn(SimId(id)),
            None => self.0.spawn((SimId(id), Disabled)),
        }
    }

    #[inline]
    pub fn insert<C: Component>(&mut self, id: Id, component: C) {
        if let Some(mut entity) = self.entity_mut(id) {
            write(&mut entity, component);
        }
    }

    /// The id that the next new thing takes.
    pub fn next_id(&self) -> Id {
        let last = BoardRef::of(self.0).and_then(|board| board.get::<LastId>(Id::LEVEL));
        Id(last.map_or(self.index().ids().len() as u32, |last| last.0.0 + 1))
    }

    /// Puts a new thing on the board. `extras` adds components before anyone is told of it.
    pub fn add(&mut self, thing: &Thing, extras: impl FnOnce(&mut EntityWorldMut)) {
        // An entity may still have this id, from a step that has been undone.
        if let Some(undone) = self.entity_mut(thing.id) {
            despawn_alone(undone);
        }
        self.insert(Id::LEVEL, LastId(thing.id));
        let game = self.index().game.catalog().clone();
        let mut entity = self.entity_or_new(thing.id);
        entity.insert((OfKind(thing.kind), Tagged(thing.tags)));
        put_optional_parts(thing, &game, &mut entity);
        extras(&mut entity);
        write_position(&mut entity, Some(Position(thing.pos)));
    }
}

/// Despawns a sim entity without the host's children, which despawning would take along.
pub(crate) fn despawn_alone(mut entity: EntityWorldMut) {
    entity.remove::<Children>();
    entity.despawn();
}

/// Inserts `component`. One that is already there is replaced in place, which runs the same hooks
/// and observers and is quicker.
#[inline]
pub(crate) fn write<C: Component>(entity: &mut EntityWorldMut, component: C) {
    let mut new = Some(component);
    entity.modify_component(|old: &mut C| new.take().map(|new| *old = new));
    if let Some(new) = new {
        entity.insert(new);
    }
}

/// Puts an entity on the board or takes it off. It is enabled whenever observers of its position
/// run, so that their queries find it.
#[inline]
pub(crate) fn write_position(entity: &mut EntityWorldMut, position: Option<Position>) {
    match position {
        Some(position) => {
            if entity.contains::<Disabled>() {
                entity.remove::<Disabled>();
            }
            entity.insert(position);
        }
        None => {
            entity.remove::<Position>();
            // An observer may have despawned it.
            if entity.is_spawned() {
                entity.insert(Disabled);
            }
        }
    }
}

impl Store for WorldBoard<'_> {
    #[inline]
    fn index(&self) -> &SpatialIndex {
        self.0.resource()
    }

    fn parts(&self, id: Id) -> Option<Parts<'_>> {
        BoardRef::of(self.0)?.into_parts(id)
    }

    fn level_parts(&self) -> LevelParts<'_> {
        BoardRef::of(self.0)
            .map(BoardRef::into_level_parts)
            .unwrap_or_default()
    }
}

impl_board!(WorldBoard<'_>);

impl BoardMut for WorldBoard<'_> {
    #[inline]
    fn move_all(&mut self, moves: impl Iterator<Item = (Id, Pos)> + Clone) {
        moves.for_each(|(id, to)| self.insert(id, Position(to)));
    }

    #[inline]
    fn set_facing(&mut self, id: Id, dir: Dir) {
        self.insert(id, Facing(dir));
    }

    fn set_holding(&mut self, player: Id, piece: Option<Id>) {
        self.insert(player, Holding(piece));
    }

    #[inline]
    fn set_route_step(&mut self, patrol: Id, step: u32) {
        self.insert(patrol, RouteStep(step));
    }

    fn set_tags(&mut self, id: Id, tags: Tags) {
        self.insert(id, Tagged(tags));
    }

    fn set_kind(&mut self, id: Id, kind: Kind) {
        let game = self.index().game.catalog().clone();
        let changed = (self.read_thing(id)).and_then(|thing| game.changed_into(&thing, kind));
        if let (Some(thing), Some(mut entity)) = (changed, self.entity_mut(id)) {
            entity.remove::<(Facing, Holding, Variables)>();
            put_optional_parts(&thing, &game, &mut entity);
            entity.insert((OfKind(kind), Tagged(thing.tags)));
        }
    }

    fn sink(&mut self, piece: Id) {
        self.set_tags(piece, Kind::Bridge.tags());
        self.insert(piece, OfKind(Kind::Bridge));
    }

    fn remove(&mut self, id: Id) {
        if let Some(mut entity) = self.entity_mut(id) {
            write_position(&mut entity, None);
        }
    }

    fn set_won(&mut self) {
        self.insert(Id::LEVEL, Won(true));
    }

    fn set_lost(&mut self, why: &str) {
        self.insert(Id::LEVEL, Lost(why.into()));
    }

    fn store_code(&mut self, id: Id, place: usize, code: i32) {
        let stored = BoardRef::of(self.0).and_then(|board| board.get::<Variables>(id));
        let mut values = stored.map(|stored| stored.0.clone()).unwrap_or_default();
        values.extend([self.catalog().entry(place, code)]);
        self.insert(id, Variables(values));
    }

    fn add_thing(&mut self, kind: Kind, at: Pos) -> Option<Id> {
        let thing = self.catalog().new_thing(self.next_id(), kind, at)?;
        self.add(&thing, |_| {});
        Some(thing.id)
    }

    fn take_changed_cells(&mut self, cells: &mut Vec<Pos>) {
        cells.append(&mut self.0.resource_mut::<SpatialIndex>().changed);
    }
}

/// Runs `f` with a resource out of the world, leaving its default in its place. This is much
/// cheaper than `World::resource_scope`, which moves the resource's entity between archetypes.
#[inline]
pub(crate) fn with_taken<R, T>(world: &mut World, f: impl FnOnce(&mut World, &mut R) -> T) -> T
where
    R: Resource<Mutability = bevy_ecs::component::Mutable> + Default,
{
    let mut resource = std::mem::take(&mut *world.resource_mut::<R>());
    let result = f(world, &mut resource);
    *world.resource_mut::<R>() = resource;
    result
}
