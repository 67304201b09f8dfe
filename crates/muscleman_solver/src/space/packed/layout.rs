//! What no step can change: the map, and what sorts of things are on it.

mod classes;
mod roles;
mod slots;

use std::{ops::Range, sync::Arc};

use muscleman_core::{
    Catalog, Dir, Id, Kind, Picture, Pos, Route, Ruleset, Size, StandardRules, Tags, Thing,
};
use muscleman_rules::Board;
use muscleman_sim::BoardRef;
use smallvec::SmallVec;

use self::roles::Role;
pub(crate) use self::{
    classes::{Class, KindLayout},
    roles::has_one_role,
    slots::{Channel, PRESENT, Slot, Switch},
};
use crate::{
    error::SolveError,
    space::packed::{fields::Field, miss::LayoutMiss},
};

/// The number of a cell. Plain walls and all that is off the map share [`WALL`].
pub(crate) type Cell = u32;

pub(crate) const WALL: Cell = 0;

/// The fixed part of a board.
///
/// Things get new ids from 1: players, patrols, pieces, conveyors and then switches, each in their
/// old order. Other fixtures are only tags in `ground`, but for own rules, which get them as the last slots.
///
/// The slot of a *piece* can hold a thing of any class in any cell. So besides pieces proper, they are for whatever
/// own rules have been seen to move or to change into another kind.
#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub rules: Ruleset,
    pub catalog: Arc<Catalog>,
    /// Whether players can grab.
    pub has_hands: bool,
    pub size: Option<Size>,
    /// The map's width, for a quick [`cell`](Self::cell).
    pub width: u32,
    numbers: Vec<Cell>,
    /// By cell: where it is.
    pub positions: Vec<Pos>,
    /// By cell: its neighbours, by `Dir as usize`.
    pub beside: Vec<[Cell; 4]>,
    /// By cell: the tags of its fixtures that never change.
    pub ground: Vec<Tags>,
    /// By cell: its switches.
    pub switches_at: Vec<SmallVec<[Id; 2]>>,
    /// The players that are not among the pieces.
    pub players: Vec<Id>,
    /// The players that the level started with. One that had gone before the picture is an id of no thing.
    pub first_players: Vec<Id>,
    pub patrols: Vec<Id>,
    pub pieces: Range<usize>,
    /// The first of the pieces' slots that the picture leaves empty.
    pub first_spare: usize,
    pub conveyors: Vec<Id>,
    /// The conveyors, and the pieces' slots if one of those can hold a conveyor.
    pub may_convey: Vec<Id>,
    pub first_switch: usize,
    pub switches: Vec<Switch>,
    pub channels: Vec<Channel>,
    /// Each thing's channel, by id, up to the last thing that has one.
    pub channel_of: Vec<Option<usize>>,
    pub route_of: Vec<Option<Route>>,
    /// The classes of the pieces at the start, and all that they can turn into.
    pub classes: Vec<Class>,
    /// By class: its place in `kinds`.
    pub kind_of_class: Vec<u16>,
    /// The kinds that slots can hold. The first is no kind, for empty slots.
    pub kinds: Vec<KindLayout>,
    /// The `Kind::key` of each of `kinds`, side by side for a quick search.
    pub kind_keys: Vec<u64>,
    /// The cells whose `ground` has a goal.
    pub goals: Vec<Cell>,
    pub has_exit: bool,
    /// By cell: whether a change there can give settling anything to do.
    pub is_reactive: Vec<bool>,
    /// By id: each thing as the picture has it.
    pub start: Vec<Slot>,
    /// By id: the id that the thing has in the picture. The spare slots have higher ones.
    pub first_ids: Vec<Id>,
    pub starts_won: bool,
    pub started_covered: bool,
    /// Whether each piece keeps its slot, and new ones their order. If not they are sorted, so that like ones are
    /// interchangeable.
    pub keeps_order: bool,
    /// Whether a piece's slot can hold an actor.
    pub has_loose_actors: bool,
    /// Whether a piece's slot holds a plate or a door with a channel.
    pub has_loose_wiring: bool,
    pub own: Option<Own>,
}

/// The further parts of a [`Layout`] under a game's own rules.
#[derive(Debug)]
pub(crate) struct Own {
    /// By place in the catalog: each variable of the level that rules can read.
    pub level_fields: Vec<Option<Field>>,
    /// The codes of the level's variables in the picture.
    pub level_start: Vec<i32>,
    /// By place on the map: its fixtures that are not among the pieces, those that a rule may add included.
    pub fixtures_at: Vec<SmallVec<[Id; 2]>>,
    /// The kinds that have a switch in every cell.
    pub new_fixtures: Vec<Kind>,
    pub keeps_facings: bool,
}

impl Layout {
    /// The layout with room for what the game's own rules have been seen to do.
    pub fn with_room_for(
        picture: &Picture,
        known_misses: &[LayoutMiss],
    ) -> Result<Self, SolveError> {
        let size = (picture.bounds)
            .filter(|size| size.area() <= Size::MAX.area())
            .ok_or(SolveError::NoMap)?;
        let game = &picture.catalog;
        for thing in &picture.things {
            let Size { width, height } = thing.size;
            let corner = thing.pos + Pos::new(i32::from(width) - 1, i32::from(height) - 1);
            if thing.size.area() == 0 || !size.contains(thing.pos) || !size.contains(corner) {
                return Err(unpackable(thing, "is off the map"));
            } else if !game.has_own_rules && !has_one_role(thing) {
                return Err(unpackable(thing, "is of several sorts of thing at once"));
            }
        }

        let mut layout = Self {
            rules: picture.rules,
            size: Some(size),
            width: size.width.into(),
            start: vec![Slot::GONE],
            first_ids: vec![Id::LEVEL],
            kinds: vec![KindLayout::none()],
            kind_keys: vec![0],
            catalog: game.clone(),
            has_hands: picture.rules != Ruleset::Classic
                && game.standard.contains(StandardRules::GRAB),
            starts_won: picture.won,
            started_covered: true,
            keeps_order: known_misses.contains(&LayoutMiss::Order),
            own: game
                .has_own_rules
                .then(|| Own::new(picture, size, known_misses)),
            ..Self::default()
        };
        let with_role = |thing| (thing, Role::of(thing, game, known_misses));
        let things = Vec::from_iter(picture.things.iter().map(with_role));
        layout.number_cells(&things, size);
        layout.add_things(&things, known_misses)?;
        if !layout.keeps_order && layout.needs_order() {
            return Self::with_room_for(picture, &[known_misses, &[LayoutMiss::Order]].concat());
        }
        Ok(layout)
    }

    /// Takes from the game's own `board` what its picture leaves out.
    pub fn continuing(mut self, board: &BoardRef) -> Self {
        const OF_NO_THING: u32 = 1 << 30;
        let slot_of = |&player: &Id| {
            let slot = self
                .first_ids
                .iter()
                .zip(&self.start)
                .position(|(&id, slot)| id == player && slot.is_present());
            Id(slot.map_or(player.0 | OF_NO_THING, |slot| slot as u32))
        };
        self.first_players = board.first_players().iter().map(slot_of).collect();
        self.started_covered = board.started_covered();
        self
    }

    #[inline]
    pub fn switch_ids(&self) -> Range<usize> {
        self.first_switch..self.first_switch + self.switches.len()
    }

    #[inline]
    pub fn cell(&self, pos: Pos) -> Cell {
        self.cell_within(self.width, pos).unwrap_or(WALL)
    }

    /// The number of the cell at `pos`, if that is on the map. `width` is the map's, or 0 to force
    /// `None`.
    #[inline(always)]
    pub fn cell_within(&self, width: u32, pos: Pos) -> Option<Cell> {
        let (x, y) = (pos.x.cast_unsigned(), pos.y.cast_unsigned());
        let index = u64::from(y) * u64::from(width) + u64::from(x);
        self.numbers
            .get(usize::try_from(index).ok().filter(|_| x < width)?)
            .copied()
    }

    #[inline]
    pub fn next_to(&self, cell: Cell, dir: Dir) -> Cell {
        self.beside[cell as usize][dir as usize]
    }

    pub fn cell_count(&self) -> usize {
        self.positions.len()
    }

    /// Whether the level has just one player, and has never had another.
    pub fn has_lone_player(&self) -> bool {
        self.players.len() == 1 && self.first_players == self.players
    }

    /// Roughly the bytes that the layout and one board take.
    pub fn bytes(&self) -> usize {
        const BYTES_PER_CELL: usize = 84;
        4 * self.numbers.len()
            + BYTES_PER_CELL * self.cell_count()
            + 2 * size_of_val(&self.start[..])
    }

    fn number_cells(&mut self, things: &[(&Thing, Role)], size: Size) {
        let mut terrain = vec![Tags::empty(); size.area()];
        let mut in_use = vec![false; size.area()];
        for (thing, role) in things {
            for index in thing.cells().filter_map(|cell| size.index_of(cell)) {
                match role {
                    Role::Conveyor | Role::Ground => terrain[index] |= thing.tags,
                    _ => in_use[index] = true,
                }
            }
        }
        self.positions.push(Pos::new(-1, -1));
        self.ground.push(Tags::SOLID_WALL);
        for ((pos, tags), in_use) in size.cells(Pos::default()).zip(terrain).zip(in_use) {
            if tags == Tags::SOLID_WALL && !in_use {
                self.numbers.push(WALL);
                continue;
            }
            let cell = self.positions.len() as Cell;
            self.numbers.push(cell);
            self.positions.push(pos);
            self.ground.push(tags);
            self.goals.extend(tags.contains(Tags::GOAL).then_some(cell));
            self.has_exit |= tags.contains(Tags::EXIT);
        }
        self.is_reactive = (self.ground.iter().map(|tags| tags.contains(Tags::WATER))).collect();
        let around = |&pos: &Pos| Dir::ALL.map(|dir| self.cell(pos + dir));
        self.beside = self.positions.iter().map(around).collect();
    }
}

impl Own {
    fn new(picture: &Picture, size: Size, known_misses: &[LayoutMiss]) -> Self {
        let game = &picture.catalog;
        let places = 0..game.variables.len();
        let field =
            |place| Field::new(game, place, 0).filter(|_| game.level_variables.contains(&place));
        let code =
            |place| (game.code(place, &picture.values)).unwrap_or(game.variables[place].initial());
        Self {
            level_fields: places.clone().map(field).collect(),
            level_start: places.map(code).collect(),
            fixtures_at: vec![SmallVec::new(); size.area()],
            new_fixtures: Vec::new(),
            keeps_facings: known_misses.contains(&LayoutMiss::Facing),
        }
    }
}

fn unpackable(thing: &Thing, why: &str) -> SolveError {
    SolveError::Unpackable(format!("the {} at {} {why}", thing.kind, thing.pos))
}
