//! What no step can change: the map, and what sorts of things are on it.

mod own_things;

use std::ops::Range;

use std::sync::Arc;

use muscleman_core::{
    Catalog, Dir, Id, Kind, Name, Picture, Pos, Route, Ruleset, Size, StandardRules, Tags, Thing,
};
use muscleman_rules::Board;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::own_things::is_changing;
use crate::{
    error::SolveError,
    space::packed::own::{LayoutMiss, Own},
};

/// The number of a cell. Plain walls and all that is off the map share [`WALL`].
pub(crate) type Cell = u32;

pub(crate) const WALL: Cell = 0;

/// A class and a cell have to fit in 32 bits together.
const MAX_CLASSES: usize = 1 << 11;

/// What makes a fixture a *switch*: one with two states.
const SWITCH: Tags = Tags::PLATE.union(Tags::DOOR).union(Tags::LOCK);

/// All that the rules can ask about a piece but its cell and its variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Class {
    pub tags: Tags,
    pub size: Size,
    pub contents: Option<Kind>,
    pub kind: Kind,
    /// Its id in the picture, if that decides where it lies among the fixtures once it has sunk.
    pub first_id: Option<Id>,
}

/// A plate, a door, a lock, or a fixture that own rules change.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Switch {
    /// Its tags at rest, and when pressed, open or gone.
    pub states: [Tags; 2],
    pub channel: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Channel {
    pub plates: u32,
    pub doors: Vec<Pos>,
}

/// The fixed part of a board.
///
/// Things get new ids from 1: players, patrols, pieces, conveyors and then switches, each in their
/// old order. Other fixtures are only tags in `ground`,
/// but for own rules, which get them as the last slots.
#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub rules: Ruleset,
    pub catalog: Arc<Catalog>,
    /// Whether players can grab.
    pub has_hands: bool,
    pub size: Option<Size>,
    numbers: Vec<Cell>,
    /// By cell: where it is.
    pub places: Vec<Pos>,
    /// By cell: its neighbours, by `Dir as usize`.
    pub beside: Vec<[Cell; 4]>,
    /// By cell: the tags of its fixtures other than switches.
    pub ground: Vec<Tags>,
    /// By cell: its switches.
    pub switches_at: Vec<SmallVec<[Id; 2]>>,
    pub players: Vec<Id>,
    /// The players, and an id of no thing for each that had gone before the start.
    pub seats: Vec<Id>,
    pub patrols: Vec<Id>,
    pub routes: Vec<Option<Route>>,
    pub pieces: Range<usize>,
    pub conveyors: Vec<Id>,
    pub first_switch: usize,
    pub switches: Vec<Switch>,
    pub channels: Vec<Channel>,
    /// Those of the pieces at the start, and all that they can turn into.
    pub classes: Vec<Class>,
    pub goals: Vec<Cell>,
    pub has_exit: bool,
    /// By cell: whether a change there can give settling anything to do.
    pub is_reactive: Vec<bool>,
    /// By id: each thing as the picture has it.
    pub start: Vec<Slot>,
    /// By id: the id that the thing has in the picture.
    pub first_ids: Vec<Id>,
    pub starts_won: bool,
    pub started_covered: bool,
    pub own: Option<Own>,
}

impl Layout {
    /// The layout with room for what the game's own rules have been seen to do.
    pub fn foreseeing(picture: &Picture, foreseen: &[LayoutMiss]) -> Result<Self, SolveError> {
        let size = (picture.bounds)
            .filter(|size| size.area() <= Size::MAX.area())
            .ok_or(SolveError::NoMap)?;
        let corner = |thing: &Thing| {
            thing.pos + Pos::new(thing.size.width.into(), thing.size.height.into()) - Pos::new(1, 1)
        };
        let is_on_map = |thing: &Thing| {
            thing.size.area() > 0 && size.contains(thing.pos) && size.contains(corner(thing))
        };
        for thing in &picture.things {
            if !is_on_map(thing) {
                return Err(unpackable(thing, "is off the map"));
            } else if !has_one_role(thing) {
                return Err(unpackable(thing, "is of several sorts of thing at once"));
            }
        }

        let mut layout = Self {
            rules: picture.rules,
            size: Some(size),
            start: vec![Slot::GONE],
            first_ids: vec![Id::LEVEL],
            catalog: picture.catalog.clone(),
            has_hands: picture.rules != Ruleset::Classic
                && picture.catalog.standard.contains(StandardRules::GRAB),
            starts_won: picture.won,
            started_covered: true,
            ..Self::default()
        };
        if picture.catalog.has_own_rules {
            layout.begin_own(picture, &picture.catalog, foreseen)?;
        }
        layout.number_cells(picture, size, foreseen);
        layout.add_occupants(picture, foreseen)?;
        for conveyor in picture.tagged(Tags::CONVEYOR) {
            let id = layout.add(conveyor);
            layout.conveyors.push(id);
        }
        layout.add_switches(picture)?;
        layout.add_plain_fixtures(picture, foreseen)?;
        Ok(layout)
    }

    /// Takes from the game's own `board` what its picture leaves out.
    pub fn continuing(mut self, board: &impl Board) -> Self {
        const VACANT: u32 = 1 << 31;
        let seat = |&player: &Id| {
            let present = self
                .players
                .iter()
                .find(|id| self.first_ids[id.index()] == player);
            present.copied().unwrap_or(Id(player.0 | VACANT))
        };
        self.seats = board.seats().iter().map(seat).collect();
        self.started_covered = board.started_covered();
        self
    }

    #[inline]
    pub fn switch_ids(&self) -> Range<usize> {
        self.first_switch..self.first_switch + self.switches.len()
    }

    #[inline]
    pub fn cell(&self, pos: Pos) -> Cell {
        let index = self.size.and_then(|size| size.index_of(pos));
        index.map_or(WALL, |index| self.numbers[index])
    }

    #[inline]
    pub fn next_to(&self, cell: Cell, dir: Dir) -> Cell {
        self.beside[cell as usize][dir as usize]
    }

    pub fn cell_count(&self) -> usize {
        self.places.len()
    }

    /// The place of `wanted` among the classes, if it has been foreseen.
    pub fn number_of(&self, wanted: Class) -> Option<u16> {
        Some(self.classes.iter().position(|class| *class == wanted)? as u16)
    }

    /// The class of a new piece of a built-in `kind`.
    pub fn plain_class(&self, kind: &Kind) -> Class {
        self.class_for(&Thing::new(Id::LEVEL, &kind.clone().into(), Pos::default()))
    }

    /// The class of a piece that has turned into a built-in `kind`.
    pub fn class_after_change(&self, before: Class, kind: &Kind) -> Class {
        Class {
            first_id: before.first_id,
            ..self.plain_class(kind)
        }
    }

    /// Whether a player could ever grab anything.
    pub fn allows_grabs(&self) -> bool {
        self.has_hands && (self.classes.iter()).any(|class| class.tags.contains(Tags::LIFTABLE))
    }

    pub fn has_big_pieces(&self) -> bool {
        self.classes.iter().any(|class| class.size != Size::ONE)
    }

    /// Roughly what this and one board take.
    pub fn bytes(&self) -> usize {
        const A_CELL: usize = 80;
        4 * self.numbers.len() + A_CELL * self.cell_count() + 2 * size_of_val(&self.start[..])
    }

    fn number_cells(&mut self, picture: &Picture, size: Size, foreseen: &[LayoutMiss]) {
        let mut terrain = vec![Tags::empty(); size.area()];
        let mut in_use = vec![false; size.area()];
        for thing in &picture.things {
            let is_ground = !thing.tags.is_occupant()
                && !thing.tags.intersects(SWITCH)
                && !is_changing(thing, foreseen);
            for index in thing.cells().filter_map(|cell| size.index_of(cell)) {
                match is_ground {
                    true => terrain[index] |= thing.tags,
                    false => in_use[index] = true,
                }
            }
        }
        self.places.push(Pos::new(-1, -1));
        self.ground.push(Tags::SOLID_WALL);
        for ((pos, tags), in_use) in size.cells(Pos::default()).zip(terrain).zip(in_use) {
            if tags == Tags::SOLID_WALL && !in_use {
                self.numbers.push(WALL);
                continue;
            }
            let cell = self.places.len() as Cell;
            self.numbers.push(cell);
            self.places.push(pos);
            self.ground.push(tags);
            self.goals.extend(tags.contains(Tags::GOAL).then_some(cell));
            self.has_exit |= tags.contains(Tags::EXIT);
        }
        self.is_reactive = self
            .ground
            .iter()
            .map(|tags| tags.contains(Tags::WATER))
            .collect();
        let around = |&pos: &Pos| Dir::ALL.map(|dir| self.cell(pos + dir));
        self.beside = self.places.iter().map(around).collect();
    }

    fn add(&mut self, thing: &Thing) -> Id {
        self.start.push(Slot {
            pos: thing.pos,
            cell: self.cell(thing.pos),
            tags: thing.tags,
            size: thing.size,
            facing: thing.facing,
            route_step: thing.route_step,
            ..Slot::GONE
        });
        self.first_ids.push(thing.id);
        self.note_own(thing);
        Id(self.start.len() as u32 - 1)
    }

    fn add_occupants(
        &mut self,
        picture: &Picture,
        foreseen: &[LayoutMiss],
    ) -> Result<(), SolveError> {
        let mut covered = vec![false; self.cell_count()];
        for thing in (picture.things.iter()).filter(|thing| thing.tags.is_occupant()) {
            if (thing.cells())
                .any(|pos| std::mem::replace(&mut covered[self.cell(pos) as usize], true))
            {
                return Err(unpackable(thing, "shares its cell"));
            }
        }
        for player in picture.tagged(Tags::PLAYER) {
            let id = self.add(player);
            self.players.push(id);
            self.seats.push(id);
        }
        for patrol in picture.tagged(Tags::PATROL) {
            let route = patrol
                .route
                .clone()
                .filter(|route| (patrol.route_step as usize) < route.moves().len());
            if route.is_none() && (self.own.is_none() || patrol.route.is_some()) {
                return Err(unpackable(patrol, "has no next move"));
            }
            let id = self.add(patrol);
            self.patrols.push(id);
            self.routes.push(route);
        }

        let first = self.start.len();
        let mut new_ids = FxHashMap::default();
        for piece in picture.tagged(Tags::PUSHABLE) {
            let id = self.add(piece);
            new_ids.insert(piece.id, id);
            self.start[id.index()].class = self.add_class(self.class_for(piece));
            if self.classes.len() > MAX_CLASSES {
                return Err(unpackable(piece, "is one sort of piece too many"));
            }
        }
        self.add_spare_pieces(foreseen)?;
        self.pieces = first..self.start.len();

        for (player, slot) in picture.tagged(Tags::PLAYER).zip(1..) {
            let Some(held) = player.holding else { continue };
            let is_in_reach = |id: &Id| {
                let piece = &self.start[id.index()];
                piece.size == Size::ONE && player.pos.dir_to(piece.pos).is_some()
            };
            let held = new_ids.remove(&held).filter(is_in_reach);
            self.start[slot].holding =
                Some(held.ok_or_else(|| unpackable(player, "has a grip that it can't have"))?);
        }
        Ok(())
    }

    /// Lists `class`, and those that the rules can make of it.
    fn add_class(&mut self, class: Class) -> u16 {
        if let Some(known) = self.number_of(class) {
            return known;
        }
        self.classes.push(class);
        let number = self.classes.len() as u16 - 1;
        let products = [
            class
                .contents
                .filter(|&inside| self.catalog.kind(inside).is_none()),
            class.tags.contains(Tags::KEY_HALF).then_some(Kind::Key),
        ];
        for kind in products.iter().flatten() {
            self.add_class(self.plain_class(kind));
        }
        if class.tags.contains(Tags::SINKABLE) {
            self.add_class(self.class_after_change(class, &Kind::Bridge));
        }
        number
    }

    fn add_switches(&mut self, picture: &Picture) -> Result<(), SolveError> {
        self.first_switch = self.start.len();
        self.switches_at = vec![SmallVec::new(); self.cell_count()];
        let mut channels = FxHashMap::<&Name, usize>::default();
        for thing in (picture.things.iter()).filter(|thing| thing.tags.intersects(SWITCH)) {
            let tags = thing.tags;
            let states = match tags & SWITCH {
                Tags::PLATE => [tags - Tags::PRESSED, tags | Tags::PRESSED],
                Tags::DOOR => [tags | Tags::SOLID_WALL, tags - Tags::SOLID_WALL],
                _ => [tags, Tags::empty()],
            };
            if !states.contains(&tags) {
                return Err(unpackable(thing, "is neither open nor shut"));
            }
            let channel = thing.channel.as_ref().map(|name| {
                let next = channels.len();
                *channels.entry(name).or_insert(next)
            });
            self.channels.resize_with(channels.len(), Channel::default);
            if let Some(channel) = channel.map(|channel| &mut self.channels[channel]) {
                channel.plates += u32::from(tags.contains(Tags::PLATE));
                (channel.doors).extend(tags.contains(Tags::DOOR).then_some(thing.pos));
            }
            self.add_switch(thing, states, channel);
            let cell = self.cell(thing.pos);
            self.is_reactive[cell as usize] = true;
            for next in self.beside[cell as usize] {
                self.is_reactive[next as usize] |= tags.contains(Tags::LOCK) && next != WALL;
            }
        }
        Ok(())
    }

    fn add_switch(&mut self, thing: &Thing, states: [Tags; 2], channel: Option<usize>) -> Id {
        let (id, cell) = (self.add(thing), self.cell(thing.pos));
        self.switches.push(Switch { states, channel });
        self.switches_at[cell as usize].push(id);
        id
    }
}

fn unpackable(thing: &Thing, why: &str) -> SolveError {
    SolveError::Unpackable(format!("the {} at {} {why}", thing.kind, thing.pos))
}

/// Whether a thing is just one of the sorts that are packed. Tags of your own choosing can make it
/// several, such as a door that is also a piece.
fn has_one_role(thing: &Thing) -> bool {
    const ROLES: Tags = SWITCH
        .union(Tags::PLAYER)
        .union(Tags::PATROL)
        .union(Tags::PUSHABLE)
        .union(Tags::CONVEYOR);
    const GROUND: Tags = Tags::GOAL
        .union(Tags::EXIT)
        .union(Tags::WATER)
        .union(Tags::WALKABLE);
    let (tags, is_small) = (thing.tags, thing.size == Size::ONE);
    match tags & ROLES {
        role if role.is_empty() => true,
        Tags::PUSHABLE => !tags.intersects(GROUND) && thing.facing.is_none(),
        Tags::CONVEYOR => is_small,
        Tags::PLAYER | Tags::PATROL | Tags::PLATE | Tags::DOOR | Tags::LOCK => {
            is_small && !tags.intersects(GROUND | Tags::LIFTABLE | Tags::SINKABLE | Tags::KEY)
        }
        _ => false,
    }
}

/// One thing. It is on the board unless its cell is [`WALL`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub pos: Pos,
    pub cell: Cell,
    pub tags: Tags,
    pub size: Size,
    pub holding: Option<Id>,
    pub route_step: u32,
    /// Its variables. The first slot has those of the level.
    pub values: u32,
    /// A piece's place in [`Layout::classes`].
    pub class: u16,
    /// A new fixture's place among the new ones in its cell, from 1, if a rule can tell.
    pub layer: u8,
    pub facing: Option<Dir>,
    /// Whether the trail has what it was before.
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
        layer: 0,
        facing: None,
        is_saved: false,
    };
}
