//! Giving each thing its slot.

use muscleman_core::{Dir, Id, Kind, Name, Pos, Size, Tags, Thing};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{
    Cell, Class, Layout, WALL,
    roles::{Role, SWITCH, is_in_every_cell},
    unpackable,
};
use crate::{
    error::SolveError,
    space::packed::miss::{LayoutMiss, MAX_DOUBLINGS},
};

/// Keeps a thing without tags from passing for one that is gone. Rules never see it.
pub(crate) const PRESENT: Tags = Tags::from_bits_retain(1 << 31);

/// One thing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub pos: Pos,
    pub cell: Cell,
    /// The thing's tags, which are empty if it is not on the board.
    pub tags: Tags,
    pub size: Size,
    pub holding: Option<Id>,
    pub route_step: u32,
    /// The thing's variables, in the [`Fields`](crate::space::packed::fields::Fields) of its kind.
    pub values: u64,
    /// A piece's place in [`Layout::classes`].
    pub class: u16,
    /// The index of the thing's kind in [`Layout::kinds`].
    pub kind: u16,
    pub facing: Option<Dir>,
    /// Whether the board's undo trail already has the slot's old value.
    pub is_saved: bool,
}

impl Slot {
    pub const GONE: Self = Self {
        pos: Pos::new(-1, -1),
        cell: WALL,
        tags: Tags::empty(),
        size: Size::ONE,
        holding: None,
        route_step: 0,
        values: 0,
        class: 0,
        kind: 0,
        facing: None,
        is_saved: false,
    };

    #[inline(always)]
    pub fn is_present(&self) -> bool {
        !self.tags.is_empty()
    }
}

/// A fixture with two states: a plate, a door, a lock, or one that own rules add or remove.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Switch {
    /// The switch's tags at rest, and when pressed, open or gone.
    pub states: [Tags; 2],
}

/// The switches that are wired together.
#[derive(Clone, Debug, Default)]
pub(crate) struct Channel {
    pub plates: u32,
    pub doors: Vec<Pos>,
}

impl Layout {
    pub(super) fn add_things(
        &mut self,
        things: &[(&Thing, Role)],
        known_misses: &[LayoutMiss],
    ) -> Result<(), SolveError> {
        let in_role = |wanted| {
            let fitting = things.iter().filter(move |(_, role)| *role == wanted);
            fitting.map(|&(thing, _)| thing)
        };
        self.players = self.add_all(in_role(Role::Player))?;
        self.patrols = self.add_all(in_role(Role::Patrol))?;
        let last_id = things.last().map_or(Id::LEVEL, |(thing, _)| thing.id);
        self.add_pieces(in_role(Role::Piece), last_id, known_misses)?;
        self.conveyors = self.add_all(in_role(Role::Conveyor))?;

        self.first_switch = self.start.len();
        self.switches_at = vec![SmallVec::new(); self.cell_count()];
        for thing in in_role(Role::Switch).chain(in_role(Role::Changing)) {
            self.add_switch(thing)?;
        }
        self.add_new_fixtures(known_misses)?;
        for thing in in_role(Role::Changing) {
            let may_vary = [LayoutMiss::Changed, LayoutMiss::Added]
                .map(|miss| known_misses.contains(&miss(thing.kind)));
            let number = self.add_kind(thing.kind)?;
            self.kinds[usize::from(number)].has_fixed_values = may_vary == [false; 2];
        }
        if self.own.is_some() {
            self.add_all(in_role(Role::Ground))?;
        }

        self.may_convey.clone_from(&self.conveyors);
        if self.has_class_with(Tags::CONVEYOR) {
            (self.may_convey).extend(self.pieces.clone().map(|id| Id(id as u32)));
        }
        if self.has_class_with(SWITCH | Tags::WATER) {
            self.is_reactive.fill(true);
        }
        self.has_loose_actors = self.has_class_with(Tags::PLAYER | Tags::PATROL);
        self.link_things(things)
    }

    /// Whether rules could tell two pieces apart by more than their classes, cells and variables.
    pub(super) fn needs_order(&self) -> bool {
        let has_route = |id| self.route_of.get(id).is_some_and(Option::is_some);
        let mut seen = FxHashSet::default();
        let mut fixtures = (self.start[self.pieces.clone()].iter())
            .filter(|slot| slot.is_present() && !slot.tags.is_occupant());
        let is_stackable = |slot: &Slot| {
            let class = self.classes[usize::from(slot.class)];
            self.catalog.layer_of(class.kind, class.tags).is_none()
        };
        let may_sink_on_its_like =
            self.catalog.kind(Kind::Bridge).is_some() && self.has_class_with(Tags::SINKABLE);
        self.has_loose_wiring
            || self.has_class_with(Tags::CONVEYOR | Tags::LOCK)
            || self.pieces.clone().any(has_route)
            || fixtures.any(|slot| !is_stackable(slot) && !seen.insert((slot.cell, slot.kind)))
            || may_sink_on_its_like
    }

    fn add_all<'a>(
        &mut self,
        things: impl Iterator<Item = &'a Thing>,
    ) -> Result<Vec<Id>, SolveError> {
        things.map(|thing| self.add_listed(thing)).collect()
    }

    fn add(&mut self, thing: &Thing) -> Result<Id, SolveError> {
        let kind = self.add_kind(thing.kind)?;
        self.start.push(Slot {
            pos: thing.pos,
            cell: self.cell(thing.pos),
            tags: Class::of(thing).tags,
            size: thing.size,
            facing: thing.facing,
            route_step: thing.route_step,
            values: (self.kinds[usize::from(kind)].fields).word_of(&self.catalog, &thing.values),
            kind,
            ..Slot::GONE
        });
        self.first_ids.push(thing.id);
        Ok(Id(self.start.len() as u32 - 1))
    }

    /// Adds a thing that keeps its kind, and so can be listed for rules to find.
    fn add_listed(&mut self, thing: &Thing) -> Result<Id, SolveError> {
        let id = self.add(thing)?;
        let kind = self.start[id.index()].kind;
        self.kinds[usize::from(kind)].slots.push(id);
        if !thing.tags.is_occupant()
            && let Some(own) = &mut self.own
            && let Some(index) = self.size.and_then(|size| size.index_of(thing.pos))
        {
            own.fixtures_at[index].push(id);
        }
        Ok(id)
    }

    fn add_pieces<'a>(
        &mut self,
        pieces: impl Iterator<Item = &'a Thing>,
        last_id: Id,
        known_misses: &[LayoutMiss],
    ) -> Result<(), SolveError> {
        let first = self.start.len();
        for piece in pieces {
            let id = self.add(piece)?;
            self.start[id.index()].class = self.add_class(Class::of(piece))?;
        }
        for &miss in known_misses {
            match miss {
                LayoutMiss::Added(kind) if is_in_every_cell(kind, &self.catalog, known_misses) => {}
                LayoutMiss::Added(kind) | LayoutMiss::Made(kind) => self.add_classes_of(kind)?,
                _ => {}
            }
        }
        let doublings = known_misses
            .iter()
            .filter(|&&miss| miss == LayoutMiss::Full)
            .count() as u32;
        if doublings > MAX_DOUBLINGS {
            let why = format!("rules add more than {} things", 1 << MAX_DOUBLINGS);
            return Err(SolveError::Unpackable(why));
        }
        let spares: u32 = if doublings == 0 { 0 } else { 1 << doublings };
        self.first_spare = self.start.len();
        (self.start).resize(self.first_spare + spares as usize, Slot::GONE);
        (self.first_ids).extend((1..=spares).map(|later| Id(last_id.0 + later)));
        self.pieces = first..self.start.len();
        Ok(())
    }

    fn add_switch(&mut self, thing: &Thing) -> Result<Id, SolveError> {
        let (id, cell) = (self.add_listed(thing)?, self.cell(thing.pos));
        let tags = self.start[id.index()].tags;
        let states = match tags & SWITCH {
            Tags::PLATE => [tags - Tags::PRESSED, tags | Tags::PRESSED],
            Tags::DOOR => [tags | Tags::SOLID_WALL, tags - Tags::SOLID_WALL],
            _ => [tags, Tags::empty()],
        };
        self.switches.push(Switch { states });
        self.switches_at[cell as usize].push(id);
        self.is_reactive[cell as usize] |= tags.intersects(SWITCH | Tags::WATER);
        for next in self.beside[cell as usize] {
            self.is_reactive[next as usize] |= tags.contains(Tags::LOCK) && next != WALL;
        }
        Ok(id)
    }

    /// Adds a switch for each plain fixture that may appear.
    fn add_new_fixtures(&mut self, known_misses: &[LayoutMiss]) -> Result<(), SolveError> {
        for &miss in known_misses {
            let LayoutMiss::Added(kind) = miss else {
                continue;
            };
            let new = self.catalog.new_thing(Id::LEVEL, kind, Pos::default());
            let Some(mut thing) =
                new.filter(|_| is_in_every_cell(kind, &self.catalog, known_misses))
            else {
                continue;
            };
            let number = self.add_kind(kind)?;
            self.own
                .iter_mut()
                .for_each(|own| own.new_fixtures.push(kind));
            for cell in WALL as usize + 1..self.cell_count() {
                thing.pos = self.positions[cell];
                if (self.switches_at[cell].iter()).all(|id| self.start[id.index()].kind != number) {
                    let id = self.add_switch(&thing)?;
                    let slot = &mut self.start[id.index()];
                    (slot.tags, slot.values) = (Tags::empty(), 0);
                }
            }
        }
        Ok(())
    }

    /// Takes over what ties things to each other: seats, grips, channels and routes.
    fn link_things(&mut self, things: &[(&Thing, Role)]) -> Result<(), SolveError> {
        let is_linked = |thing: &&Thing| {
            thing.tags.is_occupant() || thing.channel.is_some() || thing.route.is_some()
        };
        let slots = self.first_ids.iter().zip(0..).take(self.start.len());
        let slots: FxHashMap<Id, Id> = slots
            .map(|(&first_id, slot)| (first_id, Id(slot)))
            .collect();
        let mut channels = FxHashMap::<&Name, usize>::default();
        let (mut covered, mut held) = (FxHashSet::default(), FxHashSet::default());
        for thing in things.iter().map(|&(thing, _)| thing).filter(is_linked) {
            let Some(&id) = slots.get(&thing.id) else {
                continue;
            };
            if thing.tags.is_occupant() && !thing.cells().all(|cell| covered.insert(cell)) {
                return Err(unpackable(thing, "shares its cell"));
            }
            self.first_players
                .extend(thing.tags.contains(Tags::PLAYER).then_some(id));
            if let Some(piece) = thing.holding {
                let is_in_reach = |piece: &&Id| {
                    let slot = &self.start[piece.index()];
                    slot.tags.contains(Tags::PUSHABLE)
                        && slot.size == Size::ONE
                        && thing.pos.dir_to(slot.pos).is_some()
                };
                let piece =
                    (slots.get(&piece).filter(is_in_reach)).filter(|&&piece| held.insert(piece));
                let no_grip = || unpackable(thing, "has a grip that it can't have");
                self.start[id.index()].holding = Some(*piece.ok_or_else(no_grip)?);
            }
            match &thing.route {
                Some(route) if (thing.route_step as usize) < route.moves().len() => {
                    set_by_id(&mut self.route_of, id, route.clone());
                }
                None if self.own.is_some() || !thing.tags.contains(Tags::PATROL) => {}
                _ => return Err(unpackable(thing, "has no next move")),
            }
            if let Some(name) = &thing.channel {
                let next = channels.len();
                self.wire(id, thing, *channels.entry(name).or_insert(next));
            }
        }
        Ok(())
    }

    fn wire(&mut self, id: Id, thing: &Thing, number: usize) {
        set_by_id(&mut self.channel_of, id, number);
        (self.channels).resize_with(self.channels.len().max(number + 1), Channel::default);
        if self.pieces.contains(&id.index()) {
            self.has_loose_wiring = true;
        } else {
            let channel = &mut self.channels[number];
            channel.plates += u32::from(thing.tags.contains(Tags::PLATE));
            (channel.doors).extend(thing.tags.contains(Tags::DOOR).then_some(thing.pos));
        }
    }
}

fn set_by_id<T: Clone>(table: &mut Vec<Option<T>>, id: Id, value: T) {
    table.resize(table.len().max(id.index() + 1), None);
    table[id.index()] = Some(value);
}
