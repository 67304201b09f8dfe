//! A picture as a board: the plainest that the rules can run on.

use muscleman_core::{Catalog, Dir, Id, Kind, Picture, Pos, Route, Ruleset, Size, Tags, Thing};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{
    board::{Board, BoardMut, Ids, Tally},
    seats::assign_seats,
};

/// A [`Picture`] with an index of its cells, for asking rules about a board that is not in play. It
/// favours plainness over speed, and rescans what other boards index, so tests compare those with
/// it.
#[derive(Clone, Debug)]
pub struct PictureBoard {
    picture: Picture,
    cells: FxHashMap<Pos, SmallVec<[Id; 2]>>,
    players: Vec<Id>,
    first_players: Vec<Id>,
    seats: Vec<Id>,
    patrols: Vec<Id>,
    started_covered: bool,
    last_id: Id,
}

impl PictureBoard {
    /// The board that `picture` shows. It is not settled.
    pub fn new(picture: Picture) -> Self {
        let mut board = Self {
            cells: FxHashMap::default(),
            players: Vec::new(),
            first_players: ids_tagged(&picture, Tags::PLAYER),
            seats: Vec::new(),
            patrols: Vec::new(),
            started_covered: false,
            last_id: picture.things.last().map_or(Id::LEVEL, |thing| thing.id),
            picture,
        };
        board.reindex();
        board.started_covered = board.goals().is_complete();
        board
    }

    /// The board as it is now.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    fn reindex(&mut self) {
        let picture = &self.picture;
        self.cells.clear();
        for thing in &picture.things {
            for cell in thing.cells() {
                self.cells.entry(cell).or_default().push(thing.id);
            }
        }
        self.players = ids_tagged(picture, Tags::PLAYER);
        self.patrols = ids_tagged(picture, Tags::PATROL);
        let tags = |id| picture.thing(id).map(|thing| thing.tags);
        assign_seats(
            &picture.catalog,
            &self.first_players,
            &self.players,
            tags,
            &mut self.seats,
        );
    }

    fn things_at(&self, cell: Pos) -> impl Iterator<Item = Id> {
        self.cells.get(&cell).into_iter().flatten().copied()
    }

    fn change(&mut self, id: Id, change: impl FnOnce(&mut Thing)) {
        if let Ok(place) = self
            .picture
            .things
            .binary_search_by_key(&id, |thing| thing.id)
        {
            change(&mut self.picture.things[place]);
        }
    }
}

fn ids_tagged(picture: &Picture, tags: Tags) -> Vec<Id> {
    picture.tagged(tags).map(|thing| thing.id).collect()
}

impl Board for PictureBoard {
    fn ruleset(&self) -> Ruleset {
        self.picture.rules
    }

    fn bounds(&self) -> Option<Size> {
        self.picture.bounds
    }

    fn terrain(&self, cell: Pos) -> Tags {
        match self.picture.bounds.is_none_or(|map| map.contains(cell)) {
            true => self.fixtures(cell).map(|id| self.tags(id)).collect(),
            false => Tags::SOLID_WALL,
        }
    }

    fn fixtures(&self, cell: Pos) -> impl Iterator<Item = Id> {
        self.things_at(cell)
            .filter(|&id| !self.tags(id).is_occupant())
    }

    fn occupant(&self, cell: Pos) -> Option<Id> {
        self.things_at(cell).find(|&id| self.tags(id).is_occupant())
    }

    fn tags(&self, id: Id) -> Tags {
        self.picture
            .thing(id)
            .map_or(Tags::empty(), |thing| thing.tags)
    }

    fn position(&self, id: Id) -> Option<Pos> {
        Some(self.picture.thing(id)?.pos)
    }

    fn size(&self, id: Id) -> Size {
        self.picture.thing(id).map_or(Size::ONE, |thing| thing.size)
    }

    fn facing(&self, id: Id) -> Option<Dir> {
        self.picture.thing(id)?.facing
    }

    fn holding(&self, player: Id) -> Option<Id> {
        self.picture.thing(player)?.holding
    }

    fn contents(&self, id: Id) -> Option<Kind> {
        self.picture.thing(id)?.contains
    }

    fn route(&self, patrol: Id) -> Option<(&Route, u32)> {
        let patrol = self.picture.thing(patrol)?;
        Some((patrol.route.as_ref()?, patrol.route_step))
    }

    fn players(&self) -> &[Id] {
        &self.players
    }

    fn patrols(&self) -> &[Id] {
        &self.patrols
    }

    fn loaded_conveyors(&self) -> impl Iterator<Item = Id> {
        self.picture.tagged(Tags::CONVEYOR).map(|thing| thing.id)
    }

    fn plates_of(&self, door: Id) -> Tally {
        let channel = self
            .picture
            .thing(door)
            .and_then(|door| door.channel.as_ref());
        (self.picture.tagged(Tags::PLATE))
            .filter(|plate| channel.is_some() && plate.channel.as_ref() == channel)
            .map(|plate| plate.tags.contains(Tags::PRESSED))
            .collect()
    }

    fn goals(&self) -> Tally {
        (self.cells.keys().copied())
            .filter(|&cell| self.terrain(cell).contains(Tags::GOAL))
            .map(|cell| {
                self.occupant(cell)
                    .is_some_and(|id| !self.tags(id).is_actor())
            })
            .collect()
    }

    fn has_exit(&self) -> bool {
        self.picture.tagged(Tags::EXIT).next().is_some()
    }

    fn is_won(&self) -> bool {
        self.picture.won
    }

    fn seats(&self) -> &[Id] {
        &self.seats
    }

    fn is_lost(&self) -> bool {
        self.picture.lost.is_some()
    }

    fn catalog(&self) -> &Catalog {
        &self.picture.catalog
    }

    fn kind(&self, id: Id) -> Option<Kind> {
        Some(self.picture.thing(id)?.kind)
    }

    fn things_of(&self, kind: Kind) -> Ids {
        let ids = self.picture.things.iter().map(|thing| thing.id);
        ids.filter(|&id| self.is(id, kind)).collect()
    }

    fn stored_code(&self, id: Id, place: usize) -> Option<i32> {
        let values = self
            .picture
            .thing(id)
            .map_or(&self.picture.values, |thing| &thing.values);
        self.catalog().code(place, values)
    }

    fn started_covered(&self) -> bool {
        self.started_covered
    }
}

impl BoardMut for PictureBoard {
    fn move_all(&mut self, moves: impl Iterator<Item = (Id, Pos)> + Clone) {
        moves.for_each(|(id, to)| self.change(id, |thing| thing.pos = to));
        self.reindex();
    }

    fn set_facing(&mut self, id: Id, dir: Dir) {
        self.change(id, |thing| thing.facing = Some(dir));
    }

    fn set_holding(&mut self, player: Id, piece: Option<Id>) {
        self.change(player, |thing| thing.holding = piece);
    }

    fn set_route_step(&mut self, patrol: Id, step: u32) {
        self.change(patrol, |thing| thing.route_step = step);
    }

    fn set_tags(&mut self, id: Id, tags: Tags) {
        self.change(id, |thing| thing.tags = tags);
        self.reindex();
    }

    fn set_kind(&mut self, id: Id, kind: Kind) {
        let game = &self.picture.catalog;
        if let Some(changed) =
            (self.picture.thing(id)).and_then(|thing| game.changed_into(thing, kind))
        {
            self.change(id, |thing| *thing = changed);
            self.reindex();
        }
    }

    fn sink(&mut self, piece: Id) {
        self.set_tags(piece, Kind::Bridge.tags());
        self.change(piece, |thing| thing.kind = Kind::Bridge);
    }

    fn remove(&mut self, id: Id) {
        self.picture.things.retain(|thing| thing.id != id);
        self.reindex();
    }

    fn set_won(&mut self) {
        self.picture.won = true;
    }

    fn set_lost(&mut self, why: &str) {
        self.picture.lost = Some(why.into());
    }

    fn store_code(&mut self, id: Id, place: usize, code: i32) {
        let entry = Some(self.catalog().entry(place, code));
        match id {
            Id::LEVEL => self.picture.values.extend(entry),
            _ => self.change(id, |thing| thing.values.extend(entry)),
        }
    }

    fn add_thing(&mut self, kind: Kind, at: Pos) -> Option<Id> {
        let thing = self.catalog().new_thing(Id(self.last_id.0 + 1), kind, at)?;
        self.last_id = thing.id;

        self.picture.things.push(thing);
        self.reindex();
        Some(self.last_id)
    }

    fn take_changed_cells(&mut self, cells: &mut Vec<Pos>) {
        cells.extend(self.picture.things.iter().map(|thing| thing.pos));
    }
}
