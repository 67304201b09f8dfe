//! The plainest board that the rules can run on.

use muscleman_core::{Catalog, Dir, Id, Kind, Picture, Pos, Route, Ruleset, Size, Tags, Thing};

use muscleman_rules::{Board, BoardMut, Ids, Tally};

/// A [`Picture`] with an array of its cells: a board without an ECS, to compare with that.
/// It favours plainness over speed, and rescans what others index.
#[derive(Clone, Debug)]
pub struct ArrayBoard {
    picture: Picture,
    size: Size,
    cells: Vec<Vec<Id>>,
    players: Vec<Id>,
    seats: Vec<Id>,
    patrols: Vec<Id>,
    started_covered: bool,
    last_id: Id,
}

impl ArrayBoard {
    /// The board that `picture` shows, which has a map. It is not settled.
    pub fn new(picture: &Picture) -> Self {
        let size = picture.bounds.expect("a map");
        let last_id = picture.things.last().map_or(Id::LEVEL, |thing| thing.id);
        let cells = vec![Vec::new(); size.area()];
        let (players, patrols) = (Vec::new(), Vec::new());
        let mut board = Self {
            picture: picture.clone(),
            size,
            cells,
            players,
            seats: picture.tagged(Tags::PLAYER).map(|it| it.id).collect(),
            patrols,
            started_covered: false,
            last_id,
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
        self.cells.iter_mut().for_each(Vec::clear);
        for thing in &self.picture.things {
            for index in thing.cells().filter_map(|cell| self.size.index_of(cell)) {
                self.cells[index].push(thing.id);
            }
        }
        self.players = self
            .picture
            .tagged(Tags::PLAYER)
            .map(|thing| thing.id)
            .collect();
        self.patrols = self
            .picture
            .tagged(Tags::PATROL)
            .map(|thing| thing.id)
            .collect();
    }

    fn things_at(&self, cell: Pos) -> impl Iterator<Item = Id> {
        self.size
            .index_of(cell)
            .into_iter()
            .flat_map(|index| self.cells[index].iter().copied())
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

impl Board for ArrayBoard {
    fn rules(&self) -> Ruleset {
        self.picture.rules
    }

    fn bounds(&self) -> Option<Size> {
        Some(self.size)
    }

    fn terrain(&self, cell: Pos) -> Tags {
        match self.size.contains(cell) {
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
        (self.size.cells(Pos::default()))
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
            .map_or(&self.picture.values, |it| &it.values);
        self.catalog().code(place, values)
    }

    fn started_covered(&self) -> bool {
        self.started_covered
    }
}

impl BoardMut for ArrayBoard {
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
        self.set_tags(id, kind.tags());
        self.change(id, |thing| thing.kind = kind);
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
        self.seats
            .extend(thing.tags.contains(Tags::PLAYER).then_some(thing.id));
        self.picture.things.push(thing);
        self.reindex();
        Some(self.last_id)
    }

    fn take_changed_cells(&mut self, cells: &mut Vec<Pos>) {
        cells.extend(self.picture.things.iter().map(|thing| thing.pos));
    }
}
