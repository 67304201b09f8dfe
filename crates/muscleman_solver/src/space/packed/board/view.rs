//! The packed board as the rules read and write it.

use muscleman_core::{Catalog, Dir, Id, Kind, Pos, Route, Ruleset, Size, Tags};
use muscleman_rules::{Board, BoardMut, Ids, Tally};

use crate::space::packed::{
    board::PackedBoard,
    layout::{Slot, WALL},
    own::{LayoutMiss, PRESENT},
};

impl Board for PackedBoard {
    #[inline]
    fn rules(&self) -> Ruleset {
        self.layout.rules
    }

    #[inline]
    fn bounds(&self) -> Option<Size> {
        self.layout.size
    }

    #[inline]
    fn terrain(&self, cell: Pos) -> Tags {
        self.terrain_at(self.layout.cell(cell)) - PRESENT
    }

    /// In the built-in game only switches, as its rules name other fixtures in events alone.
    #[inline]
    fn fixtures(&self, cell: Pos) -> impl Iterator<Item = Id> {
        let listed = self.listed_fixtures(cell).iter().copied();
        listed
            .filter(|&id| !self.slot(id).tags.is_empty())
            .chain(self.sunk_piece(cell))
    }

    #[inline]
    fn occupant(&self, cell: Pos) -> Option<Id> {
        self.occupant_at(self.layout.cell(cell))
    }

    #[inline]
    fn tags(&self, id: Id) -> Tags {
        self.slot(id).tags - PRESENT
    }

    #[inline]
    fn position(&self, id: Id) -> Option<Pos> {
        let slot = self.slot(id);
        (!slot.tags.is_empty()).then_some(slot.pos)
    }

    #[inline]
    fn size(&self, id: Id) -> Size {
        self.slot(id).size
    }

    #[inline]
    fn facing(&self, id: Id) -> Option<Dir> {
        self.slot(id).facing
    }

    #[inline]
    fn holding(&self, player: Id) -> Option<Id> {
        self.slot(player).holding
    }

    fn contents(&self, id: Id) -> Option<Kind> {
        let slot = Some(self.slot(id)).filter(|slot| slot.tags.contains(Tags::PUSHABLE))?;
        self.layout.classes[usize::from(slot.class)].contents
    }

    #[inline]
    fn route(&self, patrol: Id) -> Option<(&Route, u32)> {
        let rank = patrol.index().checked_sub(1 + self.layout.players.len())?;
        let slot = Some(self.slot(patrol)).filter(|slot| slot.cell != WALL)?;
        Some((self.layout.routes.get(rank)?.as_ref()?, slot.route_step))
    }

    #[inline]
    fn players(&self) -> &[Id] {
        &self.players
    }

    #[inline]
    fn patrols(&self) -> &[Id] {
        &self.patrols
    }

    #[inline]
    fn loaded_conveyors(&self) -> impl Iterator<Item = Id> {
        let is_loaded =
            |&id: &Id| (self.occupant_tags(self.slot(id).cell)).contains(Tags::PUSHABLE);
        self.layout.conveyors.iter().copied().filter(is_loaded)
    }

    fn plates_of(&self, door: Id) -> Tally {
        self.channel_of(door)
            .map_or_else(Tally::default, |channel| Tally {
                total: self.layout.channels[channel].plates,
                met: self.pressed[channel],
            })
    }

    #[inline]
    fn goals(&self) -> Tally {
        Tally {
            total: self.layout.goals.len() as u32,
            met: self.covered_goals,
        }
    }

    #[inline]
    fn has_exit(&self) -> bool {
        self.layout.has_exit
    }

    #[inline]
    fn is_won(&self) -> bool {
        self.won
    }

    #[inline]
    fn is_lost(&self) -> bool {
        self.lost
    }

    #[inline]
    fn seats(&self) -> &[Id] {
        &self.layout.seats
    }

    #[inline]
    fn started_covered(&self) -> bool {
        self.layout.started_covered
    }

    #[inline]
    fn catalog(&self) -> &Catalog {
        &self.layout.catalog
    }

    #[inline]
    fn kind(&self, id: Id) -> Option<Kind> {
        self.kind_of(id)
    }

    fn things_of(&self, kind: Kind) -> Ids {
        self.all_of(kind)
    }

    #[inline]
    fn stored_code(&self, id: Id, place: usize) -> Option<i32> {
        Some(
            self.layout
                .own
                .as_ref()?
                .fields(id)
                .get(self.slot(id).values, place),
        )
    }

    #[inline]
    fn seniority(&self, id: Id) -> Id {
        self.layout.first_ids.get(id.index()).copied().unwrap_or(id)
    }

    fn facing_for_own_rule(&self, id: Id) -> Option<Dir> {
        if self.tags(id).is_actor() && self.layout.own.as_ref().is_some_and(|it| !it.keeps_facings)
        {
            self.be_surprised(LayoutMiss::Facing);
        }
        self.facing(id)
    }

    fn fixtures_for_own_rule(&self, cell: Pos) -> Ids {
        self.stacked_fixtures(cell)
    }
}

impl BoardMut for PackedBoard {
    #[inline]
    fn move_all(&mut self, moves: impl Iterator<Item = (Id, Pos)> + Clone) {
        for (id, _) in moves.clone() {
            self.note_change(id);
            self.lift(id.index());
        }
        for (id, to) in moves {
            let cell = self.layout.cell(to);
            let slot = self.edit(id);
            (slot.pos, slot.cell) = (to, cell);
            self.put(id.index());
            self.note_change(id);
        }
    }

    #[inline]
    fn set_facing(&mut self, id: Id, dir: Dir) {
        if id.index() < self.layout.pieces.start || !self.is_fixed(id) {
            self.edit(id).facing = Some(dir);
        }
    }

    #[inline]
    fn set_holding(&mut self, player: Id, piece: Option<Id>) {
        self.edit(player).holding = piece;
    }

    #[inline]
    fn set_route_step(&mut self, patrol: Id, step: u32) {
        self.edit(patrol).route_step = step;
    }

    /// The rules retag only switches.
    fn set_tags(&mut self, id: Id, tags: Tags) {
        self.edit(id);
        self.note_change(id);
        if self.set_switch(id.index(), tags)
            && let Some(channel) = self.channel_of(id)
        {
            (self.changed).extend_from_slice(&self.layout.channels[channel].doors);
        }
    }

    fn set_kind(&mut self, id: Id, kind: Kind) {
        let Slot {
            cell,
            values,
            class,
            ..
        } = *self.slot(id);
        let layout = &self.layout;
        let class = layout.class_after_change(layout.classes[usize::from(class)], &kind);
        let class = layout
            .number_of(class)
            .expect("the class of a sunk piece is listed");
        let own = self.layout.own.as_ref().zip(self.kind_of(id));
        let values = own.map_or(0, |(own, from)| {
            own.word_after_change(values, from, kind.into())
        });
        self.replace_piece(id, class, cell, values);
    }

    fn remove(&mut self, id: Id) {
        if id.index() < self.layout.pieces.start {
            self.edit(id);
            self.note_change(id);
            self.lift(id.index());
            self.slots[id.index()] = Slot {
                is_saved: true,
                ..Slot::GONE
            };
            self.list_actors();
        } else if id.index() < self.layout.pieces.end {
            self.replace_piece(id, 0, WALL, 0);
        } else if self.tags(id).intersects(Tags::PLATE | Tags::DOOR) {
            self.be_surprised(LayoutMiss::ChangedForGood(
                self.kind_of(id).unwrap_or(Kind::Wall),
            ));
        } else if !self.is_fixed(id) {
            self.remove_fixture(id);
        }
    }

    #[inline]
    fn set_won(&mut self) {
        self.won = true;
    }

    fn set_lost(&mut self, _: &str) {
        self.lost = true;
    }

    fn store_code(&mut self, id: Id, place: usize, code: i32) {
        let before = self.slot(id).values;
        let after = self
            .layout
            .own
            .as_ref()
            .map_or(before, |it| it.fields(id).with(before, place, code));
        if after != before && !self.is_fixed(id) {
            self.edit(id).values = after;
        }
    }

    fn add_thing(&mut self, kind: Kind, at: Pos) -> Option<Id> {
        let id = self
            .add_piece(kind, at)
            .or_else(|| self.add_fixture(kind, at));
        if id.is_none() {
            self.be_surprised(LayoutMiss::Added(kind));
        }
        id
    }

    #[inline]
    fn take_changed_cells(&mut self, cells: &mut Vec<Pos>) {
        if !self.changed.is_empty() {
            cells.append(&mut self.changed);
        }
    }
}
