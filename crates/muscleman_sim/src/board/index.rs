//! The spatial index: what is in each cell, and the counts that let a step ignore the rest.
//!
//! It is a cache of the components, written by their hooks and by a step's own board. It holds the
//! game's rules too, so that a system needs only this one resource.

mod cells;
mod channels;
pub mod dirty;
mod kinds;

use bevy_ecs::prelude::*;
use muscleman_core::{Dir, Id, Kind, Name, Pos, Route, Ruleset, Size, Tags};
use muscleman_rules::{Rules, Settler, Tally, assign_seats};
use rustc_hash::FxBuildHasher;

use crate::board::index::{
    cells::{CellTags, Cells},
    channels::{Channels, set_member},
    dirty::Dirty,
    kinds::Kinds,
};

/// What the index knows of one id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slot {
    pub entity: Option<Entity>,
    pub pos: Option<Pos>,
    pub tags: Tags,
    pub size: Size,
    pub facing: Option<Dir>,
    pub holding: Option<Id>,
    pub route_step: Option<u32>,
    channel: Option<u32>,
}

impl Slot {
    const EMPTY: Self = Self {
        entity: None,
        pos: None,
        tags: Tags::empty(),
        size: Size::ONE,
        facing: None,
        holding: None,
        route_step: None,
        channel: None,
    };

    /// The thing's tags while it is on the board, and otherwise none.
    fn roles(&self) -> Tags {
        if self.pos.is_some() {
            self.tags
        } else {
            Tags::empty()
        }
    }

    fn cells(&self) -> impl Iterator<Item = Pos> + use<> {
        match self.pos {
            Some(anchor) => self.size.cells(anchor),
            None => Size::new(0, 0).cells(Pos::default()),
        }
    }
}

/// The [`Index`] as a resource. It is boxed so that it is quick to take out of the world.
#[derive(Resource, Debug, Default)]
pub(crate) struct SpatialIndex(Box<Index>);

impl SpatialIndex {
    pub fn new(bounds: Option<Size>, rules: Ruleset) -> Self {
        let mut index = Self::default();
        (index.rules, index.cells) = (rules, Cells::new(bounds));
        index
    }
}

impl std::ops::Deref for SpatialIndex {
    type Target = Index;

    #[inline]
    fn deref(&self) -> &Index {
        &self.0
    }
}

impl std::ops::DerefMut for SpatialIndex {
    #[inline]
    fn deref_mut(&mut self) -> &mut Index {
        &mut self.0
    }
}

#[derive(Debug, Default)]
pub(crate) struct Index {
    pub rules: Ruleset,
    pub players: Vec<Id>,
    pub seats: Vec<Id>,
    /// The players that the level started with. `None` while it loads.
    pub first_players: Option<Vec<Id>>,
    pub patrols: Vec<Id>,
    pub goals: Tally,
    pub exits: u32,
    pub won: bool,
    pub lost: bool,
    /// Whether the level started with its goals met, and so has to be won by a push.
    pub started_covered: bool,
    pub game: Rules,
    kinds: Kinds,
    /// Goes up whenever something comes, goes, moves or is retagged.
    pub revision: u64,
    /// The cells that have changed since settling last ran.
    pub changed: Vec<Pos>,
    /// The writes that the history has not recorded. They are here so that a hook needs only one
    /// resource.
    pub dirty: Dirty,
    loaded_conveyors: indexmap::IndexSet<Pos, FxBuildHasher>,
    slots: Vec<Slot>,
    /// The routes by id, up to the last patrol.
    routes: Vec<Option<Route>>,
    cells: Cells,
    channels: Channels,
}

impl Index {
    #[inline]
    pub fn bounds(&self) -> Option<Size> {
        self.cells.bounds()
    }

    #[inline]
    pub fn contains(&self, cell: Pos) -> bool {
        self.cells.contains(cell)
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.won || self.lost
    }

    /// Whether `id` is, or has been, in use in this level.
    #[inline]
    pub fn knows(&self, id: Id) -> bool {
        id.index() < self.slots.len()
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = Id> + use<> {
        self.ids_from(Id::LEVEL)
    }

    pub fn ids_from(&self, first: Id) -> impl ExactSizeIterator<Item = Id> + use<> {
        (first.0..self.slots.len() as u32).map(Id)
    }

    #[inline]
    pub fn slot(&self, id: Id) -> &Slot {
        self.slots.get(id.index()).unwrap_or(&Slot::EMPTY)
    }

    /// The slot of `id` if it is on the board, and otherwise an empty one.
    #[inline]
    pub fn on_board(&self, id: Id) -> &Slot {
        Some(self.slot(id))
            .filter(|slot| slot.pos.is_some())
            .unwrap_or(&Slot::EMPTY)
    }

    #[inline]
    pub fn entity(&self, id: Id) -> Option<Entity> {
        self.slot(id).entity
    }

    /// All that is in `cell`, in order of id.
    #[inline]
    pub fn things_at(&self, cell: Pos) -> &[Id] {
        self.cells.get(cell).map_or(&[], |cell| &cell.things)
    }

    #[inline]
    pub fn fixtures(&self, cell: Pos) -> impl Iterator<Item = Id> {
        self.things_at(cell)
            .iter()
            .copied()
            .filter(|&id| !self.slot(id).tags.is_occupant())
    }

    #[inline]
    pub fn terrain(&self, cell: Pos) -> Tags {
        match self.cells.get(cell) {
            Some(cell) => cell.terrain,
            None if self.contains(cell) => Tags::empty(),
            None => Tags::SOLID_WALL,
        }
    }

    #[inline]
    pub fn occupant(&self, cell: Pos) -> Option<Id> {
        self.cells.get(cell)?.occupant()
    }

    pub fn loaded_conveyors(&self) -> impl Iterator<Item = Id> {
        (self
            .loaded_conveyors
            .iter()
            .flat_map(|&cell| self.fixtures(cell)))
        .filter(|&id| self.slot(id).tags.contains(Tags::CONVEYOR))
    }

    #[inline]
    pub fn route(&self, patrol: Id) -> Option<(&Route, u32)> {
        let step = self.on_board(patrol).route_step?;
        Some((self.routes.get(patrol.index())?.as_ref()?, step))
    }

    pub fn plates_of(&self, door: Id) -> Tally {
        self.on_board(door)
            .channel
            .map(|channel| self.channels.plates(channel))
            .unwrap_or_default()
    }

    /// Records the players that the level started with, and assigns the seats.
    pub fn seat(&mut self, first_players: Vec<Id>) {
        self.first_players = Some(first_players);
        self.assign_seats();
    }

    fn was_first_player(&self, id: Id) -> bool {
        (self.first_players.as_ref()).is_some_and(|first| first.binary_search(&id).is_ok())
    }

    fn assign_seats(&mut self) {
        if let Some(first) = &self.first_players {
            let slot = |id: Id| self.slots.get(id.index()).filter(|slot| slot.pos.is_some());
            let tags = |id| slot(id).map(|slot| slot.tags);
            assign_seats(
                self.game.catalog(),
                first,
                &self.players,
                tags,
                &mut self.seats,
            );
        }
    }

    pub fn set_entity(&mut self, id: Id, entity: Option<Entity>) {
        self.slot_mut(id).entity = entity;
    }

    #[inline]
    pub fn set_position(&mut self, id: Id, pos: Option<&Pos>) {
        let slot = self.slot_mut(id);
        match (slot.pos, pos) {
            // The commonest change of all, which alters no role.
            (Some(from), Some(&to)) if slot.size == Size::ONE && from != to => {
                slot.pos = Some(to);
                self.revision += 1;
                self.leave(from, id);
                self.enter(to, id);
            }
            _ => self.update_slot(id, |slot| slot.pos = pos.copied()),
        }
    }

    pub fn set_tags(&mut self, id: Id, tags: Option<&Tags>) {
        self.update_slot(id, |slot| slot.tags = tags.copied().unwrap_or_default());
    }

    pub fn set_size(&mut self, id: Id, size: Option<&Size>) {
        self.update_slot(id, |slot| slot.size = size.copied().unwrap_or(Size::ONE));
    }

    pub fn set_channel(&mut self, id: Id, name: Option<&Name>) {
        let channel = name.map(|name| self.channels.number(name));
        self.update_slot(id, |slot| slot.channel = channel);
    }

    #[inline]
    pub fn set_facing(&mut self, id: Id, dir: Option<&Dir>) {
        self.slot_mut(id).facing = dir.copied();
    }

    pub fn set_holding(&mut self, id: Id, piece: Option<&Option<Id>>) {
        self.slot_mut(id).holding = piece.copied().flatten();
    }

    pub fn set_route(&mut self, id: Id, route: Option<&Route>) {
        if route.is_some() && id.index() >= self.routes.len() {
            self.routes.resize(id.index() + 1, None);
        }
        if let Some(known) = self.routes.get_mut(id.index()) {
            *known = route.cloned();
        }
    }

    #[inline]
    pub fn set_route_step(&mut self, id: Id, step: Option<&u32>) {
        self.slot_mut(id).route_step = step.copied();
    }

    pub fn set_kind(&mut self, id: Id, kind: Option<&Kind>) {
        let is_on_board = self.slot(id).pos.is_some();
        self.kinds.set_kind(id, kind.copied(), is_on_board);
    }

    #[inline]
    pub fn kind(&self, id: Id) -> Option<Kind> {
        self.kinds.kind_of(id)
    }

    pub fn things_of(&self, kind: Kind) -> &[Id] {
        self.kinds.things_of(kind)
    }

    pub fn set_lost(&mut self, id: Id, why: Option<&Name>) {
        if id == Id::LEVEL {
            self.lost = why.is_some();
        }
    }

    pub fn set_won(&mut self, id: Id, won: Option<&bool>) {
        if id == Id::LEVEL {
            self.won = won == Some(&true);
        }
    }

    #[inline]
    fn slot_mut(&mut self, id: Id) -> &mut Slot {
        if !self.knows(id) {
            self.slots.resize(id.index() + 1, Slot::EMPTY);
        }
        &mut self.slots[id.index()]
    }

    /// Changes a slot, and all that is derived from it.
    #[inline(always)]
    fn update_slot(&mut self, id: Id, change: impl FnOnce(&mut Slot)) {
        let slot = self.slot_mut(id);
        let old = *slot;
        change(slot);
        let new = *slot;
        if old != new {
            self.reindex_slot(id, old, new);
        }
    }

    fn reindex_slot(&mut self, id: Id, old: Slot, new: Slot) {
        self.revision += 1;
        self.kinds.set_on_board(id, new.pos.is_some());
        old.cells().for_each(|cell| self.leave(cell, id));
        new.cells().for_each(|cell| self.enter(cell, id));
        let role = |slot: &Slot| (slot.pos.is_some(), slot.roles(), slot.channel);
        if role(&old) != role(&new) {
            self.change_roles(id, &old, &new);
        }
    }

    #[inline]
    fn leave(&mut self, cell: Pos, id: Id) {
        self.change_cell(cell, |things| match things.last() == Some(&id) {
            true => _ = things.pop(),
            false => things.retain(|other| *other != id),
        });
    }

    #[inline]
    fn enter(&mut self, cell: Pos, id: Id) {
        self.change_cell(cell, |things| match things.last() < Some(&id) {
            true => things.push(id),
            false => things.insert(things.partition_point(|&other| other < id), id),
        });
    }

    #[inline(always)]
    fn change_cell(&mut self, at: Pos, change: impl FnOnce(&mut cells::Things)) {
        let Some(cell) = self.cells.get_or_add(at) else {
            return;
        };
        let old = cell.tags();
        change(&mut cell.things);
        cell.summarise(|id| self.slots[id.index()].tags);
        let new = cell.tags();
        if cell.things.is_empty() {
            self.cells.release(at);
        }

        if Settler::watches(new.terrain, new.occupant) {
            self.changed.push(at);
        }
        if (old.terrain | new.terrain).intersects(Tags::GOAL | Tags::EXIT | Tags::CONVEYOR) {
            self.recount(at, old, new);
        }
    }

    /// Updates the counts for a cell whose terrain and occupant went from `old` to `new`.
    fn recount(&mut self, at: Pos, old: CellTags, new: CellTags) {
        let adjust = |count: &mut u32, counts: &dyn Fn(CellTags) -> bool| {
            *count = *count + u32::from(counts(new)) - u32::from(counts(old));
        };
        let has = |tag| move |cell: CellTags| cell.terrain.contains(tag);
        let covered = |tag| move |cell: CellTags| has(tag)(cell) && cell.has_piece();
        adjust(&mut self.goals.total, &has(Tags::GOAL));
        adjust(&mut self.goals.met, &covered(Tags::GOAL));
        adjust(&mut self.exits, &has(Tags::EXIT));
        if covered(Tags::CONVEYOR)(new) {
            self.loaded_conveyors.insert(at);
        } else if covered(Tags::CONVEYOR)(old) {
            self.loaded_conveyors.swap_remove(&at);
        }
    }

    fn change_roles(&mut self, id: Id, old: &Slot, new: &Slot) {
        for (list, tag) in [
            (&mut self.players, Tags::PLAYER),
            (&mut self.patrols, Tags::PATROL),
        ] {
            if (old.roles() ^ new.roles()).contains(tag) {
                set_member(list, id, new.roles().contains(tag));
            }
        }
        if (old.roles() ^ new.roles()).contains(Tags::PLAYER) || self.was_first_player(id) {
            self.assign_seats();
        }
        let link = |slot: &Slot| slot.channel.map(|channel| (channel, slot.roles()));
        self.channels.relink(id, link(old), link(new), |door| {
            self.changed.extend(self.slots[door.index()].pos);
        });
    }
}
