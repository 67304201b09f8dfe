//! The packed board as the rules write it.

use muscleman_core::{Dir, Id, Kind, Pos, Size, Tags};
use muscleman_rules::{Board, BoardMut};

use crate::space::packed::{
    board::PackedBoard,
    layout::{Class, Slot, WALL},
    miss::LayoutMiss,
};

impl BoardMut for PackedBoard {
    #[inline]
    fn move_all(&mut self, moves: impl Iterator<Item = (Id, Pos)> + Clone) {
        if self.layout.own.is_some()
            && let Some((fixed, _)) =
                (moves.clone()).find(|(id, _)| id.index() >= self.layout.pieces.end)
        {
            return self.miss_on(fixed, LayoutMiss::Loosened);
        }
        let mut all = moves.clone();
        if let (Some((id, to)), None) = (all.next(), all.next())
            && self.move_lone_actor(id, to)
        {
            return;
        }
        self.move_several(moves);
    }

    #[inline]
    fn set_facing(&mut self, id: Id, dir: Dir) {
        match id.index() < self.layout.pieces.end {
            true => self.edit(id).facing = Some(dir),
            false => self.miss_on(id, LayoutMiss::Loosened),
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

    /// The rules retag only plates and doors.
    fn set_tags(&mut self, id: Id, tags: Tags) {
        if self.is_piece(id) {
            let class = self.class_of(id);
            return self.change_class(id, class.with(class.kind, tags));
        }
        self.edit(id);
        self.note_change(id);
        if self.set_switch(id.index(), tags)
            && let Some(channel) = self.channel_of(id)
        {
            (self.changed).extend_from_slice(&self.layout.channels[channel].doors);
        }
    }

    fn set_kind(&mut self, id: Id, kind: Kind) {
        if !self.is_piece(id) {
            return self.miss_on(id, LayoutMiss::Loosened);
        }
        let tags = self.layout.catalog.tags_of(kind).unwrap_or_default();
        // A conveyor's facing counts, whether or not an actor's does.
        let facing = match tags.contains(Tags::CONVEYOR) {
            true => self.facing_for_own_rule(id),
            false => self.facing(id),
        };
        self.change_class(id, self.class_of(id).with(kind, tags));
        self.edit(id).facing = tags.has_facing().then(|| facing.unwrap_or(Dir::Down));
    }

    fn sink(&mut self, piece: Id) {
        self.change_class(
            piece,
            self.class_of(piece).with(Kind::Bridge, Kind::Bridge.tags()),
        );
    }

    fn remove(&mut self, id: Id) {
        if id.index() < self.layout.pieces.end {
            self.replace(id, Slot::GONE);
        } else if self
            .tags(id)
            .intersects(Tags::PLATE | Tags::DOOR | Tags::CONVEYOR)
        {
            self.miss_on(id, LayoutMiss::Loosened);
        } else if self.layout.switch_ids().contains(&id.index()) {
            self.set_tags(id, Tags::empty());
            if !self.has_fixed_values(id) {
                self.edit(id).values = 0;
            }
        } else {
            self.miss_on(id, LayoutMiss::Removed);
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
        if id == Id::LEVEL {
            self.level[place] = code;
            return;
        }
        let Slot { kind, values, .. } = *self.slot(id);
        let Some(field) = self.layout.kinds[usize::from(kind)].fields.field(place) else {
            return;
        };
        let is_switch = self.layout.switch_ids().contains(&id.index());
        if id.index() < self.layout.pieces.end || is_switch && !self.has_fixed_values(id) {
            self.edit(id).values = field.with(values, code);
            // Stackable things in one cell are listed by their variables.
            self.forget_list_of(id.index());
        } else {
            self.miss_on(id, LayoutMiss::Changed);
        }
    }

    fn add_thing(&mut self, kind: Kind, at: Pos) -> Option<Id> {
        let is_in_every_cell =
            (self.layout.own.as_ref()).is_some_and(|own| own.new_fixtures.contains(&kind));
        let added = match is_in_every_cell {
            true => self.switch_on(kind, at).ok_or(LayoutMiss::Added(kind)),
            false => self.add_piece(kind, at),
        };
        added.map_err(|miss| self.note_miss(miss)).ok()
    }

    #[inline]
    fn take_changed_cells(&mut self, cells: &mut Vec<Pos>) {
        if !self.changed.is_empty() {
            self.hand_over_changes(cells);
        }
        if self.has_other_actors {
            self.check_actors();
        }
    }
}

impl PackedBoard {
    /// The fast path for most steps, which move just one actor that covers one cell. Says whether
    /// `id` is such an actor, and so has been moved.
    #[inline(always)]
    fn move_lone_actor(&mut self, id: Id, to: Pos) -> bool {
        let Slot {
            tags,
            size,
            cell: from,
            pos,
            ..
        } = self.slots[id.index()];
        let is_plain = tags.is_actor() && size == Size::ONE;
        if is_plain {
            let cell = self.layout.cell(to);
            self.place_at(id, cell, to);
            for (cell, pos) in [(from, pos), (cell, to)] {
                if self.layout.is_reactive[cell as usize] {
                    self.changed.push(pos);
                }
            }
        }
        is_plain
    }

    #[inline]
    fn move_several(&mut self, moves: impl Iterator<Item = (Id, Pos)> + Clone) {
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

    #[cold]
    fn miss_on(&self, id: Id, miss: fn(Kind) -> LayoutMiss) {
        if let Some(kind) = self.kind(id) {
            self.note_miss(miss(kind));
        }
    }

    fn has_fixed_values(&self, id: Id) -> bool {
        self.layout.kinds[usize::from(self.slot(id).kind)].has_fixed_values
    }

    fn hand_over_changes(&mut self, cells: &mut Vec<Pos>) {
        cells.append(&mut self.changed);
        // Nothing counts the plates among the pieces, so any door may have to switch.
        if self.layout.has_loose_wiring {
            cells.extend(
                self.layout
                    .channels
                    .iter()
                    .flat_map(|channel| &channel.doors),
            );
            let doors = self
                .pieces()
                .iter()
                .filter(|slot| slot.tags.contains(Tags::DOOR));
            cells.extend(doors.map(|door| door.pos));
        }
    }

    fn class_of(&self, piece: Id) -> Class {
        self.layout.classes[usize::from(self.slot(piece).class)]
    }

    /// Puts `new` in the slot of an actor or a piece.
    fn replace(&mut self, id: Id, new: Slot) {
        let is_of_actors = (self.edit(id).tags | new.tags).is_actor();
        self.note_change(id);
        self.lift(id.index());
        self.slots[id.index()] = Slot {
            is_saved: true,
            ..new
        };
        self.put(id.index());
        self.note_change(id);
        if is_of_actors || self.layout.first_players.contains(&id) {
            self.has_other_actors = true;
            self.list_actors();
        }
    }

    /// Gives `piece` another class. It keeps the variables that both kinds have.
    fn change_class(&mut self, piece: Id, class: Class) {
        let Some(number) = self.layout.number_of(class) else {
            return self.note_miss(LayoutMiss::Made(class.kind));
        };
        let mut slot = *self.slot(piece);
        let cell = slot.cell;
        Self::fill(&self.layout, &mut slot, number, cell);
        let fields = &self.layout.kinds[usize::from(slot.kind)].fields;
        slot.values = fields.word(|place| self.stored_code(piece, place));
        self.replace(piece, slot);
    }

    fn add_piece(&mut self, kind: Kind, at: Pos) -> Result<Id, LayoutMiss> {
        let layout = &*self.layout;
        let class = layout
            .new_class(kind)
            .and_then(|class| layout.number_of(class));
        let class = class.ok_or(LayoutMiss::Added(kind))?;
        let is_free = |&id: &usize| !self.slots[id].is_present();
        let free = match layout.keeps_order {
            true => (layout.first_spare..layout.pieces.end)
                .rev()
                .take_while(is_free)
                .last(),
            false => layout.pieces.clone().find(is_free),
        };
        let (id, mut slot) = (Id(free.ok_or(LayoutMiss::Full)? as u32), Slot::GONE);
        Self::fill(layout, &mut slot, class, layout.cell(at));
        slot.values = layout.kinds[usize::from(slot.kind)].fields.initial;
        slot.facing = slot.tags.has_facing().then_some(Dir::Down);
        self.replace(id, slot);
        Ok(id)
    }

    /// Brings back the switch of that kind at `at`.
    fn switch_on(&mut self, kind: Kind, at: Pos) -> Option<Id> {
        let layout = &*self.layout;
        let (number, cell) = (
            layout.kind_number(kind)?,
            Some(layout.cell(at)).filter(|&cell| cell != WALL)?,
        );
        let is_free = |&&id: &&Id| self.slot(id).kind == number && !self.slot(id).is_present();
        let id = *layout.switches_at[cell as usize].iter().find(is_free)?;
        let [tags, _] = layout.switches[id.index() - layout.first_switch].states;
        let initial = layout.kinds[usize::from(number)].fields.initial;
        self.edit(id).values = initial;
        self.set_tags(id, tags);
        Some(id)
    }
}
